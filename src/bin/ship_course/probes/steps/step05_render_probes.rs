//! Tries `render` without marks, then `mark`, and then `render` with marks.
//! No earlier step can show a mark, so this probe also tries whether removing a ship keeps its marks.

use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Sea};
use ship_sinking::ship::Ship;

use crate::harness::probing::{case, does, gives, shows, tries};

pub fn run() {
    render_an_empty_sea();
    try_sea(5, 8);
    try_sea(7, 6);
    render_a_broken_ship();
    remove_part_keeps_the_mark(1, 3);
    remove_part_keeps_the_mark(0, 0);
    remove_ship_keeps_the_marks();
}

fn render_an_empty_sea() {
    case("render_an_empty_sea", &[]);
    tries("Sea::render");
    let sea = Sea::new(10, 10);
    shows(sea.render(Mode::Play));
}

/// The sea must have at least 5 rows and 6 columns, for the ships K and B.
fn try_sea(rows: usize, columns: usize) {
    render_ships(rows, columns);
    for (row, column) in [(rows - 1, 0), (1, 3), (0, columns - 1)] {
        mark(rows, columns, row, column);
    }
    render_marks(rows, columns);
    // A second mark changes nothing, and neither does one off the sea.
    for (row, column) in [(1, 3), (rows, 0), (0, columns)] {
        mark_in_vain(rows, columns, row, column);
    }
}

fn render_ships(rows: usize, columns: usize) {
    case("render_ships", &[&rows, &columns]);
    tries("Sea::render");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 4, 'K'))
        .unwrap();
    sea.place(Ship::with_letter(3, 5, Vertical, 2, 'B'))
        .unwrap();
    shows(sea.render(Mode::Cheat));
    shows(sea.render(Mode::Play));
}

/// A mark can only be seen through `render`. A mark in the wrong place is blamed on `mark`, and a wrong sign on `render`.
fn mark(rows: usize, columns: usize, row: usize, column: usize) {
    case("mark", &[&rows, &columns, &row, &column]);
    tries("Sea::mark");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 4, 'K'))
        .unwrap();
    let unmarked = [sea.render(Mode::Cheat), sea.render(Mode::Play)];
    does(sea.mark(Position::new(row, column)));
    gives(sea.is_free(Position::new(row, column)));
    gives(sea.ships()[0].hits());
    tries("Sea::mark or Sea::render");
    gives([sea.render(Mode::Cheat), sea.render(Mode::Play)] != unmarked);
    // These two results are the same wherever the mark is.
    tries("Sea::render");
    gives(sea.render(Mode::Play).contains(['x', '*']));
    shows(sea.render(Mode::Play).replace(['x', '*'], "."));
    // This result is the same whichever sign the mark has.
    tries("Sea::mark");
    shows(sea.render(Mode::Play).replace(['x', '*'], "#"));
}

fn render_marks(rows: usize, columns: usize) {
    case("render_marks", &[&rows, &columns]);
    tries("Sea::mark");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 4, 'K'))
        .unwrap();
    sea.place(Ship::with_letter(3, 5, Vertical, 2, 'B'))
        .unwrap();
    sea.mark(Position::new(1, 3)).unwrap();
    sea.mark(Position::new(4, 0)).unwrap();
    tries("Sea::render");
    shows(sea.render(Mode::Cheat));
    shows(sea.render(Mode::Play));
}

fn mark_in_vain(rows: usize, columns: usize, row: usize, column: usize) {
    case("mark_in_vain", &[&rows, &columns, &row, &column]);
    tries("Sea::mark");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 4, 'K'))
        .unwrap();
    sea.mark(Position::new(1, 3)).unwrap();
    does(sea.mark(Position::new(row, column)));
    shows(sea.render(Mode::Play));
}

/// `render` must ask the cell for its ship. Otherwise a right `remove_part` would look wrong in the next case.
fn render_a_broken_ship() {
    case("render_a_broken_ship", &[]);
    tries("Sea::render");
    let mut sea = Sea::new(2, 6);
    sea.place(Ship::with_letter(1, 2, Horizontal, 4, 'K'))
        .unwrap();
    sea.remove_part(Position::new(1, 3)).unwrap();
    shows(sea.render(Mode::Cheat));
}

fn remove_part_keeps_the_mark(row: usize, column: usize) {
    case("remove_part_keeps_the_mark", &[&row, &column]);
    tries("Sea::remove_part");
    let mut sea = Sea::new(2, 6);
    sea.place(Ship::with_letter(1, 2, Horizontal, 4, 'K'))
        .unwrap();
    sea.mark(Position::new(row, column)).unwrap();
    sea.remove_part(Position::new(row, column)).unwrap();
    shows(sea.render(Mode::Play));
}

fn remove_ship_keeps_the_marks() {
    case("remove_ship_keeps_the_marks", &[]);
    tries("Sea::remove_ship");
    let mut sea = Sea::new(2, 6);
    sea.place(Ship::with_letter(1, 2, Horizontal, 4, 'K'))
        .unwrap();
    sea.mark(Position::new(1, 3)).unwrap();
    sea.remove_ship(0).unwrap();
    shows(sea.render(Mode::Play));
}
