//! Each public function tries some methods of `Ship` or `Cell` on one board. Its cases follow it.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::descriptions::Descriptions;
use ship_sinking::battleship::ship::{Ship, ShipError};
use ship_sinking::battleship::size::Size;
use ship_sinking::cell::Cell;

use crate::harness::probing::{case, does, gives, tries};

pub fn cell(board: Size) {
    let ship = Some(board.width);
    cell_stores_a_ship(ship);
    cell_stores_a_hit(None);
    cell_stores_a_hit(ship);
    for hit in [true, false] {
        for (before, after) in [(None, ship), (ship, Some(0)), (Some(0), None)] {
            cell_keeps_its_other_field(before, hit, after);
        }
    }
    // `new` calls the mutators, so its result is checked after theirs.
    new_cell();
}

fn cell_stores_a_ship(ship: Option<usize>) {
    case("cell_stores_a_ship", &[&ship]);
    tries("Cell::new");
    let mut cell = Cell::new();
    tries("Cell::set_ship or Cell::ship");
    cell.set_ship(ship);
    gives(cell.ship());
    cell.set_ship(Some(0));
    gives(cell.ship());
    cell.set_ship(None);
    gives(cell.ship());
}

fn cell_stores_a_hit(ship: Option<usize>) {
    case("cell_stores_a_hit", &[&ship]);
    tries("Cell::set_hit or Cell::is_hit");
    let mut cell = Cell::new();
    cell.set_ship(ship);
    cell.set_hit(true);
    gives(cell.is_hit());
    cell.set_hit(true);
    gives(cell.is_hit());
    cell.set_hit(false);
    gives(cell.is_hit());
    cell.set_hit(false);
    gives(cell.is_hit());
}

fn cell_keeps_its_other_field(before: Option<usize>, hit: bool, after: Option<usize>) {
    case("cell_keeps_its_other_field", &[&before, &hit, &after]);
    tries("Cell::set_ship or Cell::ship");
    let mut cell = Cell::new();
    cell.set_ship(before);
    cell.set_hit(hit);
    cell.set_ship(after);
    gives(cell.ship());
    tries("Cell::set_ship");
    gives(cell.is_hit());
    tries("Cell::set_hit");
    cell.set_hit(hit);
    gives(cell.ship());
}

fn new_cell() {
    case("new_cell", &[]);
    tries("Cell::new");
    gives(Cell::new().ship());
    gives(Cell::new().is_hit());
}

/// `new` goes through the mutators, so each value is first given to its mutator. The mutators
/// are asked for no more than `new` needs of them, since they have checks of their own.
pub fn new(board: Size) {
    smallest_ship(board);
    accessors_return(board);
    for (name, x, y, length, is_horizontal) in [
        ("Catalan", 1, 2, 2, true),
        ("Kayak", 0, 1, 3, false),
        ("Raft", 0, 0, 1, false),
        // These two ships span the board, so they may not fit in the other orientation.
        ("Barge", 0, 0, board.width, true),
        ("Tower", 0, 0, board.height, false),
    ] {
        new_accepts(name, x, y, length, is_horizontal, board);
    }
    new_refuses("", 0, 0, 2, true, board);
    new_refuses("Ghost", 1, 1, 0, true, board);
    new_refuses("Stray", 1000, 0, 2, false, board);
    new_refuses("Stray", 0, 1000, 2, true, board);
}

/// A mutator can only be called on a ship. So if `new` refuses even the smallest ship, only its error tells which mutator is wrong.
fn smallest_ship(size: Size) {
    case("smallest_ship", &[&size]);
    tries("Ship::new");
    let board = size;
    let error = Ship::new("Raft", 0, 0, 1, true, board).err();
    tries("Ship::set_name or Ship::new");
    gives(!matches!(error, Some(ShipError::EmptyName)));
    tries("Ship::set_length or Ship::new");
    gives(!matches!(error, Some(ShipError::ZeroLength)));
    tries("Ship::set_length or Ship::set_hits");
    gives(!matches!(error, Some(ShipError::TooManyHits)));
    tries("Ship::new");
    gives(error);
}

/// Each accessor must return, and print nothing. What they give is compared later.
fn accessors_return(size: Size) {
    case("accessors_return", &[&size]);
    tries("Ship::name");
    let board = size;
    let ship = Ship::new("Raft", 0, 0, 1, true, board).unwrap();
    let _ = ship.name();
    tries("Ship::is_horizontal");
    let _ = ship.is_horizontal();
    tries("Ship::length");
    let _ = ship.length();
    tries("Ship::x_position");
    let _ = ship.x_position();
    tries("Ship::y_position");
    let _ = ship.y_position();
    tries("Ship::hits");
    let _ = ship.hits();
}

/// The function to blame if `new` does not keep these values. `new` calls the mutators, so each mutator is tried alone.
fn spoils(name: &str, x: usize, y: usize, length: usize, across: bool, size: Size) -> &'static str {
    let is_right = Ship::new(name, x, y, length, across, size).is_ok_and(|ship| {
        let place = (ship.x_position(), ship.y_position(), ship.is_horizontal());
        ship.name() == name && ship.length() == length && place == (x, y, across)
    });
    let mut ship = Ship::new("Raft", 0, 0, 1, true, size).unwrap();
    if is_right {
        "Ship::new"
    } else if ship.set_name(name).is_err() {
        "Ship::set_name"
    } else if ship.name() != name {
        "Ship::set_name or Ship::name"
    } else if ship.set_horizontal(across).is_err() {
        "Ship::set_horizontal"
    } else if ship.is_horizontal() != across {
        "Ship::set_horizontal or Ship::is_horizontal"
    } else if ship.set_length(length).is_err() {
        "Ship::set_length"
    } else if ship.length() != length {
        "Ship::set_length or Ship::length"
    } else if ship.set_x_position(x).is_err() {
        "Ship::set_x_position"
    } else if ship.x_position() != x {
        "Ship::set_x_position or Ship::x_position"
    } else if ship.set_y_position(y).is_err() {
        "Ship::set_y_position"
    } else if ship.y_position() != y {
        "Ship::set_y_position or Ship::y_position"
    } else {
        "Ship::new"
    }
}

fn new_accepts(name: &str, x: usize, y: usize, length: usize, across: bool, size: Size) {
    case("new_accepts", &[&name, &x, &y, &length, &across, &size]);
    tries("Ship::new");
    tries(spoils(name, x, y, length, across, size));
    let board = size;
    let ship = Ship::new(name, x, y, length, across, board).unwrap();
    gives(ship.name());
    gives((ship.x_position(), ship.y_position()));
    gives((ship.length(), ship.is_horizontal()));
    tries("Ship::new or Ship::hits");
    gives(ship.hits());
}

/// The function to blame if `new` does not refuse the one bad value among these.
fn accepts(
    name: &str,
    x: usize,
    y: usize,
    length: usize,
    across: bool,
    size: Size,
) -> &'static str {
    let error = Ship::new(name, x, y, length, across, size).err();
    let mut ship = Ship::new("Raft", 0, 0, 1, across, size).unwrap();
    if name.is_empty() {
        let due = Some(ShipError::EmptyName);
        if error != due && ship.set_name(name).err() != due {
            return "Ship::set_name";
        }
    } else if length == 0 {
        let due = Some(ShipError::ZeroLength);
        if error != due && ship.set_length(length).err() != due {
            return "Ship::set_length";
        }
    } else if error != Some(ShipError::OffBoard) {
        if x > y && ship.set_x_position(x) != Err(ShipError::OffBoard) {
            return "Ship::set_x_position";
        }
        if y > x && ship.set_y_position(y) != Err(ShipError::OffBoard) {
            return "Ship::set_y_position";
        }
    }
    "Ship::new"
}

fn new_refuses(name: &str, x: usize, y: usize, length: usize, across: bool, size: Size) {
    case("new_refuses", &[&name, &x, &y, &length, &across, &size]);
    tries("Ship::new");
    tries(accepts(name, x, y, length, across, size));
    let board = size;
    let result = Ship::new(name, x, y, length, across, board);
    gives(result.err());
}

fn new_error(name: &str, x: usize, y: usize, length: usize, across: bool, size: Size) {
    case("new_error", &[&name, &x, &y, &length, &across, &size]);
    tries("Ship::new");
    let board = size;
    let result = Ship::new(name, x, y, length, across, board);
    gives(result.err());
}

pub fn display(board: Size) {
    as_text(square(board).height / 2, board);
}

/// The largest square on the board. Within it, a mixed-up width and height does no harm.
fn square(board: Size) -> Size {
    let side = board.width.min(board.height);
    Size::new(side, side)
}

fn as_text(y: usize, size: Size) {
    case("as_text", &[&y, &size]);
    tries("Ship::fmt");
    let board = size;
    let ship = Ship::new("Canoe", 1, y, 3, true, board).unwrap();
    gives(ship.to_string());
}

pub fn name_and_length(board: Size) {
    rename("Old Raft", board);
    rename("", board);
    for length in [1, 0, 4] {
        resize(0, true, length, board);
    }
}

fn rename(name: &str, size: Size) {
    case("rename", &[&name, &size]);
    tries("Ship::set_name");
    let board = size;
    let mut ship = Ship::new("Canoe", 1, 0, 3, true, board).unwrap();
    does(ship.set_name(name));
    gives((ship.name(), ship.hits()));
    gives((ship.x_position(), ship.y_position()));
    gives((ship.length(), ship.is_horizontal()));
}

fn resize(y: usize, across: bool, length: usize, size: Size) {
    case("resize", &[&y, &across, &length, &size]);
    tries("Ship::set_length");
    let board = size;
    let mut ship = Ship::new("Canoe", 1, y, 3, across, board).unwrap();
    does(ship.set_length(length));
    gives((ship.length(), ship.is_horizontal()));
    gives((ship.x_position(), ship.y_position()));
    gives((ship.name(), ship.hits()));
}

pub fn edges(board: Size) {
    let Size { width, height } = board;
    for (is_horizontal, last_x, last_y, side) in [
        (true, width - 3, height - 1, width),
        (false, width - 1, height - 3, height),
    ] {
        for x in [last_x, last_x + 1, 0] {
            move_to_column(is_horizontal, x, board);
        }
        for y in [last_y, last_y + 1, 0] {
            move_to_row(is_horizontal, y, board);
        }
        for length in [side - 1, side, side + 1] {
            resize(1, is_horizontal, length, board);
        }
    }

    // The mutators have passed at the edges by now, so a mistake here is in `new` itself.
    new_error("Barge", 0, 0, width, true, board);
    new_error("Barge", 0, 0, width + 1, true, board);
    new_error("Canoe", width - 3, height - 1, 3, true, board);
    new_error("Canoe", width - 2, 0, 3, true, board);
    new_error("Canoe", 0, height, 3, true, board);
    new_error("Tower", 0, 0, height, false, board);
    new_error("Tower", 0, 0, height + 1, false, board);
    new_error("Canoe", width - 1, height - 3, 3, false, board);
    new_error("Canoe", width, 0, 3, false, board);
    new_error("Canoe", 0, height - 2, 3, false, board);

    turn(1, 1, true, false, board);
    turn(1, 1, false, true, board);
    turn(1, 1, true, true, board);
    // Once they are turned, these ships just fit.
    turn(0, height - 3, true, false, board);
    turn(width - 3, 0, false, true, board);
    // Once they are turned, these ships would stick out.
    turn(0, height - 2, true, false, board);
    turn(width - 2, 0, false, true, board);
    turn(width - 3, height - 1, true, false, board);
    turn(width - 1, height - 3, false, true, board);

    // A constructor that starts from a longer ship finds no room for it here.
    new_error("Raft", 0, 0, 1, false, Size::new(1, 1));
}

fn move_to_column(across: bool, x: usize, size: Size) {
    case("move_to_column", &[&across, &x, &size]);
    tries("Ship::set_x_position");
    let board = size;
    let mut ship = Ship::new("Canoe", 1, 1, 3, across, board).unwrap();
    does(ship.set_x_position(x));
    gives((ship.x_position(), ship.y_position()));
    gives((ship.length(), ship.is_horizontal()));
    gives((ship.name(), ship.hits()));
}

fn move_to_row(across: bool, y: usize, size: Size) {
    case("move_to_row", &[&across, &y, &size]);
    tries("Ship::set_y_position");
    let board = size;
    let mut ship = Ship::new("Canoe", 1, 1, 3, across, board).unwrap();
    does(ship.set_y_position(y));
    gives((ship.x_position(), ship.y_position()));
    gives((ship.length(), ship.is_horizontal()));
    gives((ship.name(), ship.hits()));
}

fn turn(x: usize, y: usize, before: bool, after: bool, size: Size) {
    case("turn", &[&x, &y, &before, &after, &size]);
    tries("Ship::set_horizontal");
    let board = size;
    let mut ship = Ship::new("Canoe", x, y, 3, before, board).unwrap();
    does(ship.set_horizontal(after));
    gives((ship.length(), ship.is_horizontal()));
    gives((ship.x_position(), ship.y_position()));
    gives((ship.name(), ship.hits()));
}

pub fn hits(board: Size) {
    stores_hits(board);
    for (before, after) in [(0, 1), (2, 3), (2, 4), (3, 0)] {
        change_hits(before, after, board);
    }
    // `hit` may use both `set_hits` and `is_sunk`, so it comes after them.
    for count in 0..=3 {
        sunk_with(count, board);
    }
    for before in 0..=3 {
        one_hit(before, board);
    }
    hits_in_a_row(board);
    for (count, length) in [(3, 2), (3, 4), (3, 3), (2, 2)] {
        resize_with_hits(count, length, board);
    }
    other_mutators_keep_the_hits(board);
}

fn stores_hits(size: Size) {
    case("stores_hits", &[&size]);
    tries("Ship::set_hits or Ship::hits");
    let board = size;
    let mut ship = Ship::new("Canoe", 0, 1, 3, true, board).unwrap();
    does(ship.set_hits(2));
    gives(ship.hits());
}

fn change_hits(before: usize, after: usize, size: Size) {
    case("change_hits", &[&before, &after, &size]);
    tries("Ship::set_hits");
    let board = size;
    let mut ship = Ship::new("Canoe", 0, 1, 3, true, board).unwrap();
    does(ship.set_hits(before));
    does(ship.set_hits(after));
    gives((ship.name(), ship.hits()));
    gives((ship.x_position(), ship.y_position()));
    gives((ship.length(), ship.is_horizontal()));
}

fn sunk_with(count: usize, size: Size) {
    case("sunk_with", &[&count, &size]);
    tries("Ship::is_sunk");
    let board = size;
    let mut ship = Ship::new("Canoe", 0, 1, 3, true, board).unwrap();
    ship.set_hits(count).unwrap();
    gives(ship.is_sunk());
}

fn one_hit(before: usize, size: Size) {
    case("one_hit", &[&before, &size]);
    tries("Ship::hit");
    let board = size;
    let mut ship = Ship::new("Canoe", 0, 1, 3, true, board).unwrap();
    ship.set_hits(before).unwrap();
    ship.hit();
    gives((ship.name(), ship.hits()));
    gives((ship.x_position(), ship.y_position()));
    gives((ship.length(), ship.is_horizontal()));
}

fn hits_in_a_row(size: Size) {
    case("hits_in_a_row", &[&size]);
    tries("Ship::hit");
    let board = size;
    let mut ship = Ship::new("Canoe", 0, 1, 3, true, board).unwrap();
    ship.hit();
    gives((ship.hits(), ship.is_sunk()));
    ship.hit();
    gives((ship.hits(), ship.is_sunk()));
    ship.hit();
    gives((ship.hits(), ship.is_sunk()));
    ship.hit();
    gives((ship.hits(), ship.is_sunk()));
}

fn resize_with_hits(count: usize, length: usize, size: Size) {
    case("resize_with_hits", &[&count, &length, &size]);
    tries("Ship::set_length");
    let board = size;
    let mut ship = Ship::new("Canoe", 0, 1, 3, true, board).unwrap();
    ship.set_hits(count).unwrap();
    does(ship.set_length(length));
    gives((ship.length(), ship.hits()));
    gives((ship.x_position(), ship.y_position()));
    gives((ship.name(), ship.is_horizontal()));
}

/// What these mutators return is left to their own checks.
fn other_mutators_keep_the_hits(size: Size) {
    case("other_mutators_keep_the_hits", &[&size]);
    tries("Ship::set_name");
    let board = size;
    let mut ship = Ship::new("Canoe", 0, 1, 3, true, board).unwrap();
    ship.set_hits(1).unwrap();
    let _ = ship.set_name("Kayak");
    gives(ship.hits());
    tries("Ship::set_x_position");
    let _ = ship.set_x_position(1);
    gives(ship.hits());
    tries("Ship::set_y_position");
    let _ = ship.set_y_position(2);
    gives(ship.hits());
    tries("Ship::set_horizontal");
    let _ = ship.set_horizontal(false);
    gives(ship.hits());
}

pub fn has_point(board: Size) {
    let row = square(board).height - 3;
    // These points lie along each ship, from the point before its start to the point after its end.
    for step in 0..5 {
        one_point(row, true, step, row, board);
        one_point(row, false, 1, row - 1 + step, board);
    }
    all_points(1, row, true, board);
    all_points(1, row, false, board);
    all_points(0, 0, true, board);
    point_of_a_sunk_ship(board);
}

fn one_point(row: usize, across: bool, x: usize, y: usize, size: Size) {
    case("one_point", &[&row, &across, &x, &y, &size]);
    tries("Ship::has_point");
    let board = size;
    let ship = Ship::new("Canoe", 1, row, 3, across, board).unwrap();
    gives(ship.has_point(x, y));
}

fn all_points(column: usize, row: usize, across: bool, size: Size) {
    case("all_points", &[&column, &row, &across, &size]);
    tries("Ship::has_point");
    let board = size;
    let ship = Ship::new("Canoe", column, row, 3, across, board).unwrap();
    let mut points = Vec::new();
    for y in 0..=board.height {
        points.extend((0..=board.width).map(|x| (x, y)));
    }
    points.retain(|&(x, y)| ship.has_point(x, y));
    gives(points);
}

/// What `set_hits` returns is left to its own check.
fn point_of_a_sunk_ship(size: Size) {
    case("point_of_a_sunk_ship", &[&size]);
    tries("Ship::has_point");
    let board = size;
    let mut ship = Ship::new("Canoe", 0, 0, 3, true, board).unwrap();
    let _ = ship.set_hits(3);
    gives(ship.has_point(1, 0));
}

pub fn random_names(board: Size) {
    for count in 1..=board.width.min(12) {
        last_random_ship(count, square(board));
    }
}

fn last_random_ship(count: usize, size: Size) {
    case("last_random_ship", &[&count, &size]);
    tries("Ship::random");
    let board = size;
    let mut fleet = Descriptions::new();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut ships = Vec::new();
    for _ in 0..count {
        ships.push(Ship::random(&mut fleet, board, &mut rng).unwrap());
    }
    let last = ships.pop().unwrap();
    gives((last.name(), last.length()));
    gives(last.hits());
}

pub fn random_places(board: Size) {
    // With so many ships, a correct constructor misses a place less than once in a billion runs.
    places_of_length_4(80 * board.width * board.height, board);
}

/// Moves on through the descriptions until a ship has length 4. So a `random` that takes the wrong description fails only `random_names`.
fn places_of_length_4(count: usize, size: Size) {
    case("places_of_length_4", &[&count, &size]);
    tries("Ship::random");
    let board = size;
    let mut fleet = Descriptions::new();
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let (mut horizontal, mut vertical) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..count {
        let ship = Ship::random(&mut fleet.clone(), board, &mut rng).unwrap();
        if ship.length() != 4 {
            fleet.next_ship();
        } else if ship.is_horizontal() {
            horizontal.insert((ship.x_position(), ship.y_position()));
        } else {
            vertical.insert((ship.x_position(), ship.y_position()));
        }
    }
    gives(horizontal.first().copied());
    gives(horizontal.last().copied());
    gives(horizontal.len());
    gives(vertical.first().copied());
    gives(vertical.last().copied());
    gives(vertical.len());
}

pub fn random_seed(board: Size) {
    seeds(square(board));
}

fn forty_ships(board: Size, seed: u64) -> Vec<(String, usize, usize, bool)> {
    let mut fleet = Descriptions::new();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut ships = Vec::new();
    for _ in 0..40 {
        let ship = Ship::random(&mut fleet, board, &mut rng).unwrap();
        let (x, y) = (ship.x_position(), ship.y_position());
        ships.push((ship.name().to_string(), x, y, ship.is_horizontal()));
    }
    ships
}

fn seeds(size: Size) {
    case("seeds", &[&size]);
    tries("Ship::random");
    let board = size;
    gives(forty_ships(board, 3) == forty_ships(board, 3));
    gives(forty_ships(board, 3) != forty_ships(board, 4));
    // Each of the ten ships comes four times, and must not always come at the same place.
    let different_ships = BTreeSet::from_iter(forty_ships(board, 3));
    gives(different_ships.len() > 20);
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    for (width, height) in [(9, 6), (5, 17), (22, 7)] {
        probe(Size::new(width, height));
    }
}
