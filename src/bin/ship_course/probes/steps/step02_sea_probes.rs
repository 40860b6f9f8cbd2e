//! Tries each function of `Cell`, and then each of `Sea`, also just off the edges.

use ship_sinking::cell::Cell;
use ship_sinking::position::Orientation::{self, Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

use crate::harness::probing::{case, does, gives, shows, tries};

pub fn run() {
    try_cell(3);
    // One sea is wide and one is tall, so that rows and columns cannot stand in for each other.
    try_empty_sea(4, 6);
    try_empty_sea(7, 6);
    try_ships(4, 6);
    try_ships(7, 6);
}

fn try_cell(index: usize) {
    for ship in [Some(index), None] {
        set_ship(ship);
    }
    for hit in [true, false] {
        set_hit(hit);
    }
    for (old, new) in [(true, false), (false, true)] {
        change_hit(index, old, new);
        change_ship(index, new, None);
        change_ship(index, new, Some(0));
    }
    // `new` may call the mutators, so its result is checked after theirs.
    new_cell();
}

fn set_ship(ship: Option<usize>) {
    case("set_ship", &[&ship]);
    tries("Cell::new");
    let mut cell = Cell::new();
    tries("Cell::set_ship or Cell::ship");
    cell.set_ship(ship);
    gives(cell.ship());
}

fn set_hit(hit: bool) {
    case("set_hit", &[&hit]);
    tries("Cell::set_hit or Cell::is_hit");
    let mut cell = Cell::new();
    cell.set_hit(hit);
    gives(cell.is_hit());
}

fn change_hit(index: usize, old: bool, new: bool) {
    case("change_hit", &[&index, &old, &new]);
    tries("Cell::set_hit");
    let mut cell = Cell::new();
    cell.set_ship(Some(index));
    cell.set_hit(old);
    cell.set_hit(new);
    gives(cell.is_hit());
    gives(cell.ship());
}

fn change_ship(index: usize, hit: bool, ship: Option<usize>) {
    case("change_ship", &[&index, &hit, &ship]);
    tries("Cell::set_ship");
    let mut cell = Cell::new();
    cell.set_ship(Some(index));
    cell.set_hit(hit);
    cell.set_ship(ship);
    gives(cell.ship());
    gives(cell.is_hit());
}

fn new_cell() {
    case("new_cell", &[]);
    tries("Cell::new");
    let cell = Cell::new();
    gives(cell.ship());
    gives(cell.is_hit());
}

/// The sea must have at least 4 rows and 6 columns, for the ships K and B.
fn try_ships(rows: usize, columns: usize) {
    for (row, column) in [(0, 0), (rows - 1, columns - 1), (rows, 0), (0, columns)] {
        no_ship(rows, columns, row, column);
    }
    empty_display(rows, columns);
    try_place(rows, columns);
    try_remove_part(rows, columns);
    for index in [0, 1, 2, 9] {
        remove_ship(rows, columns, index);
    }
    reuse_a_cell(rows, columns);
}

fn try_empty_sea(rows: usize, columns: usize) {
    let (bottom, right) = (rows - 1, columns - 1);
    let corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)];
    let outside = [(rows, 0), (0, columns)];
    size_of_the_sea(rows, columns);
    for (row, column) in corners {
        free_corner(rows, columns, row, column);
    }
    for (row, column) in outside {
        not_free_outside(rows, columns, row, column);
    }
    for (row, column) in corners.into_iter().chain(outside) {
        remove_nothing(rows, columns, row, column);
    }
}

fn size_of_the_sea(rows: usize, columns: usize) {
    case("size_of_the_sea", &[&rows, &columns]);
    tries("Sea::new");
    let sea = Sea::new(rows, columns);
    tries("Sea::new or Sea::rows");
    gives(sea.rows());
    tries("Sea::columns or Sea::new");
    gives(sea.columns());
}

/// The corners show whether the grid is really as large as `rows` and `columns` say.
fn free_corner(rows: usize, columns: usize, row: usize, column: usize) {
    case("free_corner", &[&rows, &columns, &row, &column]);
    tries("Sea::is_free or Sea::new");
    let sea = Sea::new(rows, columns);
    gives(sea.is_free(Position::new(row, column)));
}

fn not_free_outside(rows: usize, columns: usize, row: usize, column: usize) {
    case("not_free_outside", &[&rows, &columns, &row, &column]);
    tries("Sea::is_free");
    let sea = Sea::new(rows, columns);
    gives(sea.is_free(Position::new(row, column)));
}

fn remove_nothing(rows: usize, columns: usize, row: usize, column: usize) {
    case("remove_nothing", &[&rows, &columns, &row, &column]);
    tries("Sea::remove_part");
    let mut sea = Sea::new(rows, columns);
    does(sea.remove_part(Position::new(row, column)));
}

fn no_ship(rows: usize, columns: usize, row: usize, column: usize) {
    case("no_ship", &[&rows, &columns, &row, &column]);
    tries("Sea::ships");
    let sea = Sea::new(rows, columns);
    gives(sea.ships().len());
    tries("Sea::ship_at");
    gives(sea.ship_at(Position::new(row, column)).is_none());
}

fn empty_display(rows: usize, columns: usize) {
    case("empty_display", &[&rows, &columns]);
    tries("Sea::fmt");
    let sea = Sea::new(rows, columns);
    shows(sea.to_string());
}

/// `place` can only be tested by calling other functions, so the cases bring in those functions one at a time.
fn try_place(rows: usize, columns: usize) {
    first_ship(rows, columns);
    second_ship(rows, columns);
    for row in 0..rows {
        for column in 0..columns {
            free_beside_ships(rows, columns, row, column);
        }
    }
    // Only now does it show which index `place` has put into the cells.
    for (row, column) in [(1, 2), (1, 4), (2, 1), (3, 5)] {
        ship_at(rows, columns, row, column);
    }
    display(rows, columns);
    let places = [
        // These ships fit, flush with an edge.
        (0, columns - 3, Horizontal, 3),
        (rows - 1, columns - 4, Horizontal, 3),
        (0, 0, Vertical, rows),
        // These ships cross K with their last, first, middle or only cell.
        (0, 3, Vertical, 2),
        (1, 0, Horizontal, 3),
        (1, 4, Vertical, 2),
        (0, 2, Vertical, 3),
        (1, 3, Vertical, 1),
        // These ships end or start off the sea.
        (rows - 1, 0, Vertical, 2),
        (0, columns - 1, Horizontal, 2),
        (rows, 0, Horizontal, 2),
        (rows, 0, Vertical, 2),
        (0, columns, Horizontal, 2),
        (0, columns, Vertical, 2),
    ];
    for (row, column, way, size) in places {
        third_ship(rows, columns, row, column, way, size);
    }
}

fn first_ship(rows: usize, columns: usize) {
    case("first_ship", &[&rows, &columns]);
    tries("Sea::place");
    let mut sea = Sea::new(rows, columns);
    does(sea.place(Ship::with_letter(1, 2, Horizontal, 3, 'K')));
    tries("Sea::place or Sea::ships");
    gives(String::from_iter(sea.ships().iter().map(Ship::letter)));
    tries("Sea::is_free or Sea::place");
    let mut taken = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            if !sea.is_free(Position::new(row, column)) {
                taken.push((row, column));
            }
        }
    }
    gives(taken.is_empty());
    tries("Sea::place");
    gives(taken);
}

fn second_ship(rows: usize, columns: usize) {
    case("second_ship", &[&rows, &columns]);
    tries("Sea::place");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 3, 'K'))
        .unwrap();
    does(sea.place(Ship::with_letter(2, 5, Vertical, 2, 'B')));
    tries("Sea::place or Sea::ships");
    gives(String::from_iter(sea.ships().iter().map(Ship::letter)));
}

fn free_beside_ships(rows: usize, columns: usize, row: usize, column: usize) {
    case("free_beside_ships", &[&rows, &columns, &row, &column]);
    tries("Sea::place");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 3, 'K'))
        .unwrap();
    sea.place(Ship::with_letter(2, 5, Vertical, 2, 'B'))
        .unwrap();
    gives(sea.is_free(Position::new(row, column)));
}

fn ship_at(rows: usize, columns: usize, row: usize, column: usize) {
    case("ship_at", &[&rows, &columns, &row, &column]);
    tries("Sea::ship_at or Sea::place");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 3, 'K'))
        .unwrap();
    sea.place(Ship::with_letter(2, 5, Vertical, 2, 'B'))
        .unwrap();
    let found = sea.ship_at(Position::new(row, column));
    gives(found.map(Ship::letter));
}

fn display(rows: usize, columns: usize) {
    case("display", &[&rows, &columns]);
    tries("Sea::fmt");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 3, 'K'))
        .unwrap();
    sea.place(Ship::with_letter(2, 5, Vertical, 2, 'B'))
        .unwrap();
    shows(sea.to_string());
}

fn third_ship(
    rows: usize,
    columns: usize,
    row: usize,
    column: usize,
    way: Orientation,
    size: usize,
) {
    case("third_ship", &[&rows, &columns, &row, &column, &way, &size]);
    tries("Sea::place");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 3, 'K'))
        .unwrap();
    sea.place(Ship::with_letter(2, 5, Vertical, 2, 'B'))
        .unwrap();
    let third = Ship::with_letter(row, column, way, size, 'C');
    does(sea.place(third));
    gives(String::from_iter(sea.ships().iter().map(Ship::letter)));
    shows(sea.to_string());
    // A refused ship must not use up an index.
    does(sea.place(Ship::with_letter(2, 1, Vertical, 2, 'D')));
    shows(sea.to_string());
}

fn try_remove_part(rows: usize, columns: usize) {
    for removed in [Position::new(0, 0), Position::new(1, 3)] {
        for row in 0..rows {
            for column in 0..columns {
                free_after_removing(rows, columns, removed, row, column);
            }
        }
        remove_part(rows, columns, removed.row, removed.column);
    }
}

fn free_after_removing(rows: usize, columns: usize, part: Position, row: usize, column: usize) {
    case(
        "free_after_removing",
        &[&rows, &columns, &part, &row, &column],
    );
    tries("Sea::remove_part");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 3, 'K'))
        .unwrap();
    sea.place(Ship::with_letter(2, 5, Vertical, 2, 'B'))
        .unwrap();
    does(sea.remove_part(part));
    gives(sea.is_free(Position::new(row, column)));
}

fn remove_part(rows: usize, columns: usize, row: usize, column: usize) {
    case("remove_part", &[&rows, &columns, &row, &column]);
    tries("Sea::remove_part");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 3, 'K'))
        .unwrap();
    sea.place(Ship::with_letter(2, 5, Vertical, 2, 'B'))
        .unwrap();
    does(sea.remove_part(Position::new(row, column)));
    gives(String::from_iter(sea.ships().iter().map(Ship::letter)));
    // `ship_at` and `fmt` must ask the cell, since the `Ship` does not know that it has lost a part.
    tries("Sea::ship_at");
    gives(sea.ship_at(Position::new(row, column)).is_none());
    tries("Sea::fmt");
    shows(sea.to_string());
}

fn remove_ship(rows: usize, columns: usize, index: usize) {
    case("remove_ship", &[&rows, &columns, &index]);
    tries("Sea::remove_ship");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 3, 'K'))
        .unwrap();
    sea.place(Ship::with_letter(2, 5, Vertical, 2, 'B'))
        .unwrap();
    does(sea.remove_ship(index));
    gives(String::from_iter(sea.ships().iter().map(Ship::letter)));
    shows(sea.to_string());
}

fn reuse_a_cell(rows: usize, columns: usize) {
    case("reuse_a_cell", &[&rows, &columns]);
    tries("Sea::remove_part");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 3, 'K'))
        .unwrap();
    sea.place(Ship::with_letter(2, 5, Vertical, 2, 'B'))
        .unwrap();
    sea.remove_part(Position::new(1, 3)).unwrap();
    tries("Sea::place");
    does(sea.place(Ship::with_letter(0, 3, Vertical, 2, 'C')));
    shows(sea.to_string());
    tries("Sea::remove_ship");
    does(sea.remove_ship(0));
    gives(String::from_iter(sea.ships().iter().map(Ship::letter)));
    shows(sea.to_string());
}
