//! Tries each function of `Cell`, and then each of `Sea`, also just off the edges.

use ship_sinking::cell::Cell;
use ship_sinking::position::Orientation::{self, Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

use crate::harness::probing::{call, gives, shows};

pub fn run() {
    try_cell(3);
    try_sea(4, 6);
}

fn try_cell(index: usize) {
    call("Cell::new", "Cell::new()");
    Cell::new();

    // `new` may go through the mutators, so its values are looked at after theirs.
    for ship in [Some(index), None] {
        call(
            "Cell::set_ship or Cell::ship",
            &format!("let mut cell = Cell::new();\ncell.set_ship({ship:?});\ncell.ship()"),
        );
        let mut cell = Cell::new();
        cell.set_ship(ship);
        gives(cell.ship());
    }
    for hit in [true, false] {
        call(
            "Cell::set_hit or Cell::is_hit",
            &format!("let mut cell = Cell::new();\ncell.set_hit({hit});\ncell.is_hit()"),
        );
        let mut cell = Cell::new();
        cell.set_hit(hit);
        gives(cell.is_hit());
    }
    try_changing_a_cell(index);

    call("Cell::new", "Cell::new()");
    describe(&Cell::new());
}

fn try_changing_a_cell(index: usize) {
    for hit in [false, true] {
        call(
            "Cell::set_hit",
            &format!(
                "cell.set_ship(Some({index}));\ncell.set_hit({});\ncell.set_hit({hit});",
                !hit
            ),
        );
        let mut cell = Cell::new();
        cell.set_ship(Some(index));
        cell.set_hit(!hit);
        cell.set_hit(hit);
        describe(&cell);

        for ship in [None, Some(0)] {
            let before = cell.ship();
            call(
                "Cell::set_ship",
                &format!(
                    "Where ship() is {before:?} and is_hit() is {hit}:\ncell.set_ship({ship:?});"
                ),
            );
            cell.set_ship(ship);
            describe(&cell);
        }
    }
}

fn describe(cell: &Cell) {
    shows(format!(
        "ship() is {:?}, and is_hit() is {}",
        cell.ship(),
        cell.is_hit()
    ));
}

fn try_sea(rows: usize, columns: usize) {
    try_grid(rows, columns);
    try_sea_without_ships(rows, columns);
    try_first_ships(rows, columns);
    try_more_ships(rows, columns);
    try_remove_part(rows, columns);
    try_remove_ship(rows, columns);
}

fn try_grid(rows: usize, columns: usize) {
    let new = format!("Sea::new({rows}, {columns})");
    call("Sea::new", &new);
    let mut sea = Sea::new(rows, columns);
    call("Sea::new or Sea::rows", &format!("{new}.rows()"));
    gives(sea.rows());
    call("Sea::columns or Sea::new", &format!("{new}.columns()"));
    gives(sea.columns());

    // The corners show whether the grid is really as large as `rows` and `columns` say.
    let corners = [
        (0, 0),
        (0, columns - 1),
        (rows - 1, 0),
        (rows - 1, columns - 1),
    ];
    let outside = [(rows, 0), (0, columns)];
    for (row, column) in corners {
        call(
            "Sea::is_free or Sea::new",
            &format!("{new}.is_free({})", at(row, column)),
        );
        gives(sea.is_free(Position::new(row, column)));
    }
    for (row, column) in outside {
        call(
            "Sea::is_free",
            &format!("{new}.is_free({})", at(row, column)),
        );
        gives(sea.is_free(Position::new(row, column)));
    }
    for (row, column) in [&corners[..], &outside].concat() {
        call(
            "Sea::remove_part",
            &format!("{new}.remove_part({})", at(row, column)),
        );
        gives(sea.remove_part(Position::new(row, column)));
    }
}

fn try_sea_without_ships(rows: usize, columns: usize) {
    let new = format!("Sea::new({rows}, {columns})");
    call("Sea::ships", &format!("{new}.ships().len()"));
    let sea = Sea::new(rows, columns);
    gives(sea.ships().len());

    for (row, column) in [(0, 0), (rows - 1, columns - 1), (rows, 0), (0, columns)] {
        call(
            "Sea::ship_at",
            &format!("{new}.ship_at({})", at(row, column)),
        );
        gives(letter_at(&sea, row, column));
    }
    call("Sea::fmt", &format!("{new}.to_string()"));
    shows(&sea);
}

/// What `place` does can only be seen through other functions, so they join in one by one.
fn try_first_ships(rows: usize, columns: usize) {
    let first = format!(
        "let mut sea = Sea::new({rows}, {columns});\n{}",
        placing(1, 2, Horizontal, 3, 'K')
    );
    call("Sea::place", &first);
    let mut sea = Sea::new(rows, columns);
    gives(sea.place(Ship::with_letter(1, 2, Horizontal, 3, 'K')));
    call("Sea::place or Sea::ships", &format!("{first}\n{LETTERS}"));
    gives(letters(&sea));
    call(
        "Sea::is_free or Sea::place",
        &format!("{first}\nand then is_free for every cell"),
    );
    if taken_cells(&sea).is_empty() {
        shows("true for all of them");
    } else {
        shows("false for some of them");
    }
    call("Sea::place", &format!("{first}\n{TAKEN_CELLS}"));
    gives(taken_cells(&sea));

    let second = format!(
        "{first};\n{}",
        placing(rows - 2, columns - 1, Vertical, 2, 'B')
    );
    call("Sea::place", &second);
    gives(sea.place(Ship::with_letter(rows - 2, columns - 1, Vertical, 2, 'B')));
    call("Sea::place or Sea::ships", &format!("{second}\n{LETTERS}"));
    gives(letters(&sea));
    call("Sea::place", &format!("{second}\n{TAKEN_CELLS}"));
    gives(taken_cells(&sea));

    // Only now does it show which index `place` has put into the cells.
    let set_up = two_ships_text(rows, columns);
    for (row, column) in [(1, 2), (1, 4), (2, 1), (rows - 1, columns - 1)] {
        call(
            "Sea::ship_at or Sea::place",
            &format!(
                "{set_up}\nsea.ship_at({}).map(Ship::letter)",
                at(row, column)
            ),
        );
        gives(letter_at(&sea, row, column));
    }
    call("Sea::fmt", &format!("{set_up}\nsea.to_string()"));
    shows(&sea);
}

fn try_more_ships(rows: usize, columns: usize) {
    let set_up = two_ships_text(rows, columns);
    let fitting = [
        (0, columns - 3, Horizontal, 3),
        (rows - 1, columns - 4, Horizontal, 3),
        (0, 0, Vertical, rows),
    ];
    for (row, column, way, size) in fitting {
        call("Sea::place", &set_up);
        try_place(
            &mut two_ships(rows, columns),
            &set_up,
            row,
            column,
            way,
            size,
        );
    }

    call("Sea::place", &set_up);
    let mut sea = two_ships(rows, columns);
    let refused = [
        // These cross K with their last, first, middle or only cell.
        (0, 3, Vertical, 2),
        (1, 0, Horizontal, 3),
        (1, 4, Vertical, 2),
        (0, 2, Vertical, 3),
        (1, 3, Vertical, 1),
        // These end or start off the sea.
        (rows - 1, 0, Vertical, 2),
        (0, columns - 1, Horizontal, 2),
        (rows, 0, Horizontal, 2),
        (rows, 0, Vertical, 2),
        (0, columns, Horizontal, 2),
        (0, columns, Vertical, 2),
    ];
    for (row, column, way, size) in refused {
        try_place(&mut sea, &set_up, row, column, way, size);
    }
    let set_up = format!("{set_up}\nAfter some ships have been refused:");
    try_place(&mut sea, &set_up, 2, 0, Vertical, 2);
}

fn try_place(
    sea: &mut Sea,
    set_up: &str,
    row: usize,
    column: usize,
    way: Orientation,
    size: usize,
) {
    let text = format!("{set_up}\n{}", placing(row, column, way, size, 'C'));
    call("Sea::place", &text);
    gives(sea.place(Ship::with_letter(row, column, way, size, 'C')));
    show_what_is_left(sea, "Sea::place", &text);
}

fn try_remove_part(rows: usize, columns: usize) {
    let set_up = two_ships_text(rows, columns);
    for (row, column) in [(0, 0), (1, 3)] {
        let text = format!("{set_up}\nsea.remove_part({})", at(row, column));
        call("Sea::remove_part", &text);
        let mut sea = two_ships(rows, columns);
        gives(sea.remove_part(Position::new(row, column)));
        call("Sea::remove_part", &format!("{text}\n{LETTERS}"));
        gives(letters(&sea));
        call("Sea::remove_part", &format!("{text}\n{TAKEN_CELLS}"));
        gives(taken_cells(&sea));

        // These two must ask the cell, since the `Ship` does not know that it has lost a part.
        call(
            "Sea::ship_at",
            &format!(
                "{text};\nsea.ship_at({}).map(Ship::letter)",
                at(row, column)
            ),
        );
        gives(letter_at(&sea, row, column));
        call("Sea::fmt", &format!("{text};\nsea.to_string()"));
        shows(&sea);
    }

    let cleared = format!("{set_up}\nsea.remove_part({});", at(1, 3));
    call("Sea::remove_part", &cleared);
    let mut sea = two_ships(rows, columns);
    sea.remove_part(Position::new(1, 3)).unwrap();
    try_place(&mut sea, &cleared, 0, 3, Vertical, 2);
}

fn try_remove_ship(rows: usize, columns: usize) {
    let set_up = two_ships_text(rows, columns);
    for index in [0, 1, 2, 9] {
        let text = format!("{set_up}\nsea.remove_ship({index})");
        call("Sea::remove_ship", &text);
        let mut sea = two_ships(rows, columns);
        gives(sea.remove_ship(index));
        show_what_is_left(&sea, "Sea::remove_ship", &text);
    }

    let text = format!(
        "{set_up}\nAfter K has lost (1, 3), and C has been placed there:\nsea.remove_ship(0)"
    );
    call("Sea::remove_ship", &text);
    let mut sea = two_ships(rows, columns);
    sea.remove_part(Position::new(1, 3)).unwrap();
    sea.place(Ship::with_letter(0, 3, Vertical, 2, 'C'))
        .unwrap();
    gives(sea.remove_ship(0));
    show_what_is_left(&sea, "Sea::remove_ship", &text);
}

fn show_what_is_left(sea: &Sea, function: &str, text: &str) {
    call(function, &format!("{text}\n{LETTERS}"));
    gives(letters(sea));
    call(function, &format!("{text}\nand then sea.to_string()"));
    shows(sea);
}

fn two_ships(rows: usize, columns: usize) -> Sea {
    let mut sea = Sea::new(rows, columns);
    let first = Ship::with_letter(1, 2, Horizontal, 3, 'K');
    let second = Ship::with_letter(rows - 2, columns - 1, Vertical, 2, 'B');
    sea.place(first).unwrap();
    sea.place(second).unwrap();
    sea
}

fn two_ships_text(rows: usize, columns: usize) -> String {
    let (start, end) = ((rows - 2, columns - 1), (rows - 1, columns - 1));
    format!(
        "On a {rows} by {columns} sea, with K on (1, 2) to (1, 4) and B on {start:?} to {end:?}:"
    )
}

fn at(row: usize, column: usize) -> String {
    format!("Position::new({row}, {column})")
}

fn placing(row: usize, column: usize, way: Orientation, size: usize, letter: char) -> String {
    format!("sea.place(Ship::with_letter({row}, {column}, {way:?}, {size}, {letter:?}))")
}

fn letter_at(sea: &Sea, row: usize, column: usize) -> Option<char> {
    sea.ship_at(Position::new(row, column)).map(Ship::letter)
}

const LETTERS: &str = "and then the letters of sea.ships()";

fn letters(sea: &Sea) -> Vec<char> {
    let mut letters = Vec::new();
    for ship in sea.ships() {
        letters.push(ship.letter());
    }
    letters
}

const TAKEN_CELLS: &str = "and then each (row, column) that is not free";

fn taken_cells(sea: &Sea) -> Vec<(usize, usize)> {
    let mut taken = Vec::new();
    for row in 0..sea.rows() {
        for column in 0..sea.columns() {
            if !sea.is_free(Position::new(row, column)) {
                taken.push((row, column));
            }
        }
    }
    taken
}
