//! Tries `render` without marks, then `mark`, and then `render` with marks.

use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Sea};
use ship_sinking::ship::Ship;

use crate::harness::probing::{call, gives, shows};

pub fn run() {
    call("Sea::render", "Sea::new(10, 10).render(Mode::Play)");
    shows(Sea::new(10, 10).render(Mode::Play));
    try_sea(5, 8);
}

fn try_sea(rows: usize, columns: usize) {
    let set_up = two_ships_text(rows, columns);
    call("Sea::render", &set_up);
    let mut sea = two_ships(rows, columns);
    try_render(&sea, &set_up);

    try_mark(rows, columns, rows - 1, 0);
    try_mark(rows, columns, 1, 3);
    try_mark(rows, columns, 0, columns - 1);

    let set_up = format!("{set_up}\nWith marks on (1, 3) and ({}, 0):", rows - 1);
    call("Sea::mark", &set_up);
    sea.mark(Position::new(1, 3)).unwrap();
    sea.mark(Position::new(rows - 1, 0)).unwrap();
    try_render(&sea, &set_up);

    // A second mark changes nothing, and neither does one off the sea.
    for (row, column) in [(1, 3), (rows, 0), (0, columns)] {
        let text = format!("{set_up}\nsea.mark(Position::new({row}, {column}))");
        call("Sea::mark", &text);
        gives(sea.mark(Position::new(row, column)));
        call(
            "Sea::mark",
            &format!("{text}\nand then sea.render(Mode::Play)"),
        );
        shows(sea.render(Mode::Play));
    }
}

fn try_render(sea: &Sea, set_up: &str) {
    for mode in [Mode::Cheat, Mode::Play] {
        call(
            "Sea::render",
            &format!("{set_up}\nsea.render(Mode::{mode:?})"),
        );
        shows(sea.render(mode));
    }
}

/// A mark can only be seen through `render`. Where it shows is up to `mark`, and how is up to `render`.
fn try_mark(rows: usize, columns: usize, row: usize, column: usize) {
    let set_up = two_ships_text(rows, columns);
    let text = format!("{set_up}\nsea.mark(Position::new({row}, {column}))");
    let position = Position::new(row, column);
    call("Sea::mark", &text);
    let mut sea = two_ships(rows, columns);
    let before = [sea.render(Mode::Cheat), sea.render(Mode::Play)];
    gives(sea.mark(position));

    call(
        "Sea::mark",
        &format!("{text}\nand then the ship at that position"),
    );
    match sea.ship_at(position) {
        Some(ship) => shows(format!("{}, with hits() at {}", ship.letter(), ship.hits())),
        None => shows("no ship"),
    }

    let text = format!("{text}\nand then sea.render in both modes");
    call("Sea::mark or Sea::render", &text);
    let after = [sea.render(Mode::Cheat), sea.render(Mode::Play)];
    if after == before {
        shows("a sea without any mark");
    } else {
        shows("a sea with a mark");
    }

    call("Sea::mark", &text);
    let mut others = changed_cells(&before[1], &after[1]);
    others.retain(|cell| *cell != (row, column));
    if others.is_empty() {
        shows("no mark on any other cell");
    } else {
        shows(format!("a mark on {:?}", others[0]));
    }
}

fn changed_cells(before: &str, after: &str) -> Vec<(usize, usize)> {
    let mut changed = Vec::new();
    // Only `render` can spoil the layout, and its own calls will show that.
    if before.len() != after.len() {
        return changed;
    }
    let (before, after) = (signs(before), signs(after));
    for row in 0..before.len().min(after.len()) {
        for column in 0..before[row].len().min(after[row].len()) {
            if before[row][column] != after[row][column] {
                changed.push((row, column));
            }
        }
    }
    changed
}

/// The sign of each cell, without the numbers of the rows and columns.
fn signs(drawing: &str) -> Vec<Vec<&str>> {
    let mut rows = Vec::new();
    for line in drawing.lines().skip(1) {
        rows.push(line.split(' ').skip(1).collect());
    }
    rows
}

fn two_ships(rows: usize, columns: usize) -> Sea {
    let mut sea = Sea::new(rows, columns);
    let first = Ship::with_letter(1, 2, Horizontal, 4, 'K');
    let second = Ship::with_letter(rows - 2, columns - 1, Vertical, 2, 'B');
    sea.place(first).unwrap();
    sea.place(second).unwrap();
    sea
}

fn two_ships_text(rows: usize, columns: usize) -> String {
    let (start, end) = ((rows - 2, columns - 1), (rows - 1, columns - 1));
    format!(
        "On a {rows} by {columns} sea, with K on (1, 2) to (1, 5) and B on {start:?} to {end:?}:"
    )
}
