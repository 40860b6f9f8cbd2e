//! Each public function tries some methods of `Ship` or `Cell` on one board.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::descriptions::Descriptions;
use ship_sinking::battleship::ship::{Ship, ShipError};
use ship_sinking::battleship::size::Size;
use ship_sinking::cell::Cell;

use crate::harness::probing::{call, gives, shows};

/// A ship's name, x, y, length and orientation, in the order in which `Ship::new` takes them.
type Values = (&'static str, usize, usize, usize, bool);

/// A mutator of `Ship` that takes a number.
type Mutator = fn(&mut Ship, usize) -> Result<(), ShipError>;

/// The smallest ship, which fits on every board.
const RAFT: Values = ("Raft", 0, 0, 1, true);

fn canoe(x: usize, y: usize, is_horizontal: bool) -> Values {
    ("Canoe", x, y, 3, is_horizontal)
}

/// The largest square on the board. Within it, a mixed-up width and height does no harm.
fn square(board: Size) -> Size {
    let side = board.width.min(board.height);
    Size::new(side, side)
}

fn build(values: Values, board: Size) -> Result<Ship, ShipError> {
    let (name, x, y, length, is_horizontal) = values;
    Ship::new(name, x, y, length, is_horizontal, board)
}

fn valid_ship(values: Values, board: Size) -> Ship {
    build(values, board).expect("Ship::new must accept this ship")
}

fn size_text(board: Size) -> String {
    format!("Size::new({}, {})", board.width, board.height)
}

fn new_text(values: Values, board: Size) -> String {
    let (name, x, y, length, is_horizontal) = values;
    let board = size_text(board);
    format!("Ship::new({name:?}, {x}, {y}, {length}, {is_horizontal}, {board})")
}

fn set_up(values: Values, board: Size) -> String {
    format!("let mut ship = {}?;", new_text(values, board))
}

fn way(is_horizontal: bool) -> &'static str {
    if is_horizontal {
        "horizontal"
    } else {
        "vertical"
    }
}

fn in_words(values: (&str, usize, usize, usize, bool), hits: usize) -> String {
    let (name, x, y, length, is_horizontal) = values;
    let way = way(is_horizontal);
    format!("{name:?} at ({x},{y}) {way}, length {length}, hits {hits}")
}

/// What the six accessors say about a ship.
fn describe(ship: &Ship) -> String {
    let (x, y) = (ship.x_position(), ship.y_position());
    let values = (ship.name(), x, y, ship.length(), ship.is_horizontal());
    in_words(values, ship.hits())
}

fn outcome(result: Result<Ship, ShipError>) -> String {
    match result {
        Ok(ship) => format!("Ok: {}", describe(&ship)),
        Err(error) => format!("Err({error:?})"),
    }
}

/// Says that a mutator is tried next. `show_change` then gives the result.
fn call_mutator(set_up: &str, mutator: &str, value: &str) {
    let text = format!("{set_up}\nship.{mutator}({value})  // and then the ship");
    call(&format!("Ship::{mutator}"), &text);
}

fn show_change(result: Result<(), ShipError>, ship: &Ship) {
    shows(format!("{result:?}: {}", describe(ship)));
}

/// Gives each number to a mutator, each time on a new ship.
fn try_numbers(values: Values, board: Size, name: &str, mutator: Mutator, numbers: &[usize]) {
    for &number in numbers {
        call_mutator(&set_up(values, board), name, &number.to_string());
        let mut ship = valid_ship(values, board);
        show_change(mutator(&mut ship, number), &ship);
    }
}

pub fn cell(board: Size) {
    call("Cell::new", "Cell::new()");
    let mut cell = Cell::new();

    // `new` goes through the mutators, so what it gives is looked at last.
    for ship in [Some(board.width), Some(0), None] {
        let text = format!("cell.set_ship({ship:?});\ncell.ship()");
        call("Cell::set_ship or Cell::ship", &text);
        cell.set_ship(ship);
        gives(cell.ship());
    }
    for ship in [None, Some(board.width)] {
        for hit in [true, true, false, false] {
            let text = format!("cell.set_ship({ship:?});\ncell.set_hit({hit});\ncell.is_hit()");
            call("Cell::set_hit or Cell::is_hit", &text);
            cell.set_ship(ship);
            cell.set_hit(hit);
            gives(cell.is_hit());
        }
    }
    for hit in [true, false] {
        for ship in [Some(board.width), Some(0), None] {
            let set_ship = format!("cell.set_ship({ship:?});");
            let set_hit = format!("cell.set_hit({hit});");
            let text = format!("{set_hit}\n{set_ship}\ncell.ship()");
            call("Cell::set_ship or Cell::ship", &text);
            cell.set_hit(hit);
            cell.set_ship(ship);
            gives(cell.ship());

            let text = format!("{set_hit}\n{set_ship}\ncell.is_hit()");
            call("Cell::set_ship", &text);
            gives(cell.is_hit());

            let text = format!("{set_ship}\n{set_hit}\ncell.ship()");
            call("Cell::set_hit", &text);
            cell.set_hit(hit);
            gives(cell.ship());
        }
    }
    call("Cell::new", "Cell::new().ship()");
    gives(Cell::new().ship());
    call("Cell::new", "Cell::new().is_hit()");
    gives(Cell::new().is_hit());
}

/// Without any ship, no mutator can be tried alone. Only the error tells which one has refused.
fn try_smallest_ship(board: Size) {
    let text = new_text(RAFT, board) + ".err()";
    call("Ship::new", &text);
    let error = build(RAFT, board).err();
    let function = match error {
        Some(ShipError::EmptyName) => "Ship::set_name or Ship::new",
        Some(ShipError::ZeroLength) => "Ship::set_length or Ship::new",
        Some(ShipError::TooManyHits) => "Ship::set_length or Ship::set_hits",
        _ => "Ship::new",
    };
    let note = "// This ship is valid, so no mutator that new calls may refuse it.";
    call(function, &format!("{note}\n{text}"));
    gives(error);
}

/// Each accessor must return, and print nothing. What they give is compared later.
fn try_accessors(board: Size) {
    call("Ship::new", &set_up(RAFT, board));
    let ship = valid_ship(RAFT, board);
    call("Ship::name", "ship.name()");
    let _ = ship.name();
    call("Ship::is_horizontal", "ship.is_horizontal()");
    let _ = ship.is_horizontal();
    call("Ship::length", "ship.length()");
    let _ = ship.length();
    call("Ship::x_position", "ship.x_position()");
    let _ = ship.x_position();
    call("Ship::y_position", "ship.y_position()");
    let _ = ship.y_position();
    call("Ship::hits", "ship.hits()");
    let _ = ship.hits();
}

fn call_new(function: &str, values: Values, board: Size) {
    let mut text = new_text(values, board);
    if function.starts_with("Ship::set_") {
        text += "\n// This also goes wrong if the mutator is called without new.";
    }
    call(function, &text);
}

/// `new` goes through the mutators. So if it gives something wrong, the same values are given to
/// the mutators one by one, to see whose mistake it is. A right `new` passes without them.
pub fn new(board: Size) {
    fn who_spoils(values: Values, mut ship: Ship) -> &'static str {
        let (name, x, y, length, is_horizontal) = values;
        if ship.set_name(name).is_err() {
            "Ship::set_name"
        } else if ship.name() != name {
            "Ship::set_name or Ship::name"
        } else if ship.set_horizontal(is_horizontal).is_err() {
            "Ship::set_horizontal"
        } else if ship.is_horizontal() != is_horizontal {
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
        } else if ship.hits() != 0 {
            "Ship::new or Ship::hits"
        } else {
            "Ship::new"
        }
    }

    fn set_all(values: Values, mut ship: Ship) -> Result<Ship, ShipError> {
        let (name, x, y, length, is_horizontal) = values;
        ship.set_name(name)?;
        ship.set_horizontal(is_horizontal)?;
        ship.set_length(length)?;
        ship.set_x_position(x)?;
        ship.set_y_position(y)?;
        Ok(ship)
    }

    try_smallest_ship(board);
    try_accessors(board);
    for values in [
        ("Catalan", 1, 2, 2, true),
        ("Kayak", 0, 1, 3, false),
        ("Raft", 0, 0, 1, false),
        // Each of these fits only the way that it lies.
        ("Barge", 0, 0, board.width, true),
        ("Tower", 0, 0, board.height, false),
    ] {
        call("Ship::new", &new_text(values, board));
        let result = outcome(build(values, board));
        let mut function = "Ship::new";
        if result != format!("Ok: {}", in_words(values, 0)) {
            function = who_spoils(values, valid_ship(RAFT, board));
        }
        call_new(function, values, board);
        shows(result);
    }
    for (values, error, mutator) in [
        (("", 0, 0, 2, true), "Err(EmptyName)", "Ship::set_name"),
        (
            ("Ghost", 1, 1, 0, true),
            "Err(ZeroLength)",
            "Ship::set_length",
        ),
        (
            ("Stray", 1000, 0, 2, false),
            "Err(OffBoard)",
            "Ship::set_x_position",
        ),
        (
            ("Stray", 0, 1000, 2, true),
            "Err(OffBoard)",
            "Ship::set_y_position",
        ),
    ] {
        call("Ship::new", &new_text(values, board));
        let result = outcome(build(values, board));
        let mut function = "Ship::new";
        if result != error && outcome(set_all(values, valid_ship(RAFT, board))) != error {
            function = mutator;
        }
        call_new(function, values, board);
        shows(result);
    }
}

pub fn display(board: Size) {
    let values = canoe(1, square(board).height / 2, true);
    let text = set_up(values, board) + "\nship.to_string()";
    call("Ship::fmt", &text);
    gives(valid_ship(values, board).to_string());
}

pub fn name_and_length(board: Size) {
    let values = canoe(1, 0, true);
    for name in ["Old Raft", ""] {
        call_mutator(&set_up(values, board), "set_name", &format!("{name:?}"));
        let mut ship = valid_ship(values, board);
        show_change(ship.set_name(name), &ship);
    }
    try_numbers(values, board, "set_length", Ship::set_length, &[1, 0, 4]);
}

pub fn edges(board: Size) {
    let Size { width, height } = board;
    for (is_horizontal, last_x, last_y, side) in [
        (true, width - 3, height - 1, width),
        (false, width - 1, height - 3, height),
    ] {
        let values = canoe(1, 1, is_horizontal);
        let xs = [last_x, last_x + 1, 0];
        try_numbers(values, board, "set_x_position", Ship::set_x_position, &xs);
        let ys = [last_y, last_y + 1, 0];
        try_numbers(values, board, "set_y_position", Ship::set_y_position, &ys);
        let lengths = [side - 1, side, side + 1];
        try_numbers(values, board, "set_length", Ship::set_length, &lengths);
    }
    // These mutators know the edges by now, so a mistake here is the constructor's own.
    for values in [
        ("Barge", 0, 0, width, true),
        ("Barge", 0, 0, width + 1, true),
        canoe(width - 3, height - 1, true),
        canoe(width - 2, 0, true),
        canoe(0, height, true),
        ("Tower", 0, 0, height, false),
        ("Tower", 0, 0, height + 1, false),
        canoe(width - 1, height - 3, false),
        canoe(width, 0, false),
        canoe(0, height - 2, false),
    ] {
        call("Ship::new", &(new_text(values, board) + ".err()"));
        gives(build(values, board).err());
    }
    for (values, is_horizontal) in [
        (canoe(1, 1, true), false),
        (canoe(1, 1, false), true),
        (canoe(1, 1, true), true),
        // Once they are turned, these just fit.
        (canoe(0, height - 3, true), false),
        (canoe(width - 3, 0, false), true),
        // These would stick out.
        (canoe(0, height - 2, true), false),
        (canoe(width - 2, 0, false), true),
        (canoe(width - 3, height - 1, true), false),
        (canoe(width - 1, height - 3, false), true),
    ] {
        let value = is_horizontal.to_string();
        call_mutator(&set_up(values, board), "set_horizontal", &value);
        let mut ship = valid_ship(values, board);
        show_change(ship.set_horizontal(is_horizontal), &ship);
    }
}

pub fn hits(board: Size) {
    /// Makes the call, and returns a canoe that has these hits.
    fn begin(function: &str, hits: usize, last_lines: &str, board: Size) -> Ship {
        let values = canoe(0, 1, true);
        let set_up = set_up(values, board);
        let text = format!("{set_up}\nship.set_hits({hits})?;\n{last_lines}");
        call(function, &text);
        let mut ship = valid_ship(values, board);
        ship.set_hits(hits).expect("set_hits must accept this");
        ship
    }

    let ship = begin("Ship::set_hits or Ship::hits", 2, "ship.hits()", board);
    gives(ship.hits());
    for (before, hits) in [(0, 1), (2, 3), (2, 4), (3, 0)] {
        let text = format!("ship.set_hits({hits})  // and then the ship");
        let mut ship = begin("Ship::set_hits", before, &text, board);
        show_change(ship.set_hits(hits), &ship);
    }

    // `hit` may use both `set_hits` and `is_sunk`, so it comes after them.
    for hits in 0..=3 {
        gives(begin("Ship::is_sunk", hits, "ship.is_sunk()", board).is_sunk());
    }
    for hits in 0..=3 {
        let mut ship = begin(
            "Ship::hit",
            hits,
            "ship.hit();  // and then the ship",
            board,
        );
        ship.hit();
        shows(describe(&ship));
    }
    for count in 1..=4 {
        let text = format!("for _ in 0..{count} {{ ship.hit(); }}\n(ship.hits(), ship.is_sunk())");
        let mut ship = begin("Ship::hit", 0, &text, board);
        for _ in 0..count {
            ship.hit();
        }
        gives((ship.hits(), ship.is_sunk()));
    }

    for (hits, length) in [(3, 2), (3, 4), (3, 3), (2, 2)] {
        let text = format!("ship.set_length({length})  // and then the ship");
        let mut ship = begin("Ship::set_length", hits, &text, board);
        show_change(ship.set_length(length), &ship);
    }

    // No other mutator may change the hits.
    let text = "ship.set_name(\"Kayak\");\nship.hits()";
    let mut ship = begin("Ship::set_name", 1, text, board);
    let _ = ship.set_name("Kayak");
    gives(ship.hits());
    let text = "ship.set_horizontal(false);\nship.hits()";
    let mut ship = begin("Ship::set_horizontal", 1, text, board);
    let _ = ship.set_horizontal(false);
    gives(ship.hits());
    let text = "ship.set_x_position(1);\nship.hits()";
    let mut ship = begin("Ship::set_x_position", 1, text, board);
    let _ = ship.set_x_position(1);
    gives(ship.hits());
    let text = "ship.set_y_position(2);\nship.hits()";
    let mut ship = begin("Ship::set_y_position", 1, text, board);
    let _ = ship.set_y_position(2);
    gives(ship.hits());
}

pub fn has_point(board: Size) {
    let row = square(board).height - 3;
    for values in [canoe(1, row, true), canoe(1, row, false), canoe(0, 0, true)] {
        let question = "// every (x, y) for which ship.has_point(x, y) is true";
        let text = format!("{}\n{question}", set_up(values, board));
        call("Ship::has_point", &text);
        let ship = valid_ship(values, board);
        let mut points = Vec::new();
        for y in 0..=board.height {
            for x in 0..=board.width {
                if ship.has_point(x, y) {
                    points.push((x, y));
                }
            }
        }
        gives(points);
    }

    let values = canoe(0, 0, true);
    let text = set_up(values, board) + "\nship.set_hits(3)?;\nship.has_point(1, 0)";
    call("Ship::has_point", &text);
    let mut ship = valid_ship(values, board);
    let _ = ship.set_hits(3);
    gives(ship.has_point(1, 0));
}

fn random_text(board: Size) -> String {
    let board = size_text(board);
    format!("Ship::random(&mut descriptions, {board}, &mut rng)")
}

fn random_ship(descriptions: &mut Descriptions, board: Size, rng: &mut ChaCha8Rng) -> Ship {
    Ship::random(descriptions, board, rng).expect("the ship fits, so this must not be an error")
}

pub fn random_names(board: Size) {
    call(
        "Ship::random",
        "let mut descriptions = Descriptions::new();",
    );
    let mut descriptions = Descriptions::new();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for number in 1..=board.width.min(12) {
        let note = format!("// call number {number} with the same Descriptions::new()");
        let text = format!("{note}\n{}", random_text(square(board)));
        call("Ship::random", &text);
        match Ship::random(&mut descriptions, square(board), &mut rng) {
            Ok(ship) => {
                let (name, length, hits) = (ship.name(), ship.length(), ship.hits());
                shows(format!("Ok: {name:?}, length {length}, hits {hits}"));
            }
            Err(error) => shows(format!("Err({error:?})")),
        }
    }
}

/// The standard descriptions, moved on until `Ship::random` takes a length of 4 from them.
fn before_length_4(board: Size) -> Descriptions {
    let mut descriptions = Descriptions::new();
    for _ in 0..10 {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        if random_ship(&mut descriptions.clone(), square(board), &mut rng).length() == 4 {
            break;
        }
        descriptions.next_ship();
    }
    descriptions
}

fn extent(places: &BTreeSet<(usize, usize)>) -> String {
    if places.is_empty() {
        return "no such ship at all".into();
    }
    let (mut left, mut top) = (usize::MAX, usize::MAX);
    let (mut right, mut bottom) = (0, 0);
    for &(x, y) in places {
        (left, right) = (left.min(x), right.max(x));
        (top, bottom) = (top.min(y), bottom.max(y));
    }
    let count = places.len();
    format!("x from {left} to {right}, y from {top} to {bottom}: {count} places")
}

pub fn random_places(board: Size) {
    // So many that a correct constructor misses a place less than once in a billion runs.
    let count = 80 * board.width * board.height;
    let note = format!("// {count} times, always for a ship of length 4");
    let text = format!("{note}\n{}", random_text(board));
    call("Ship::random", &text);
    let descriptions = before_length_4(board);
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let (mut horizontal, mut vertical) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..count {
        let ship = random_ship(&mut descriptions.clone(), board, &mut rng);
        let place = (ship.x_position(), ship.y_position());
        if ship.is_horizontal() {
            horizontal.insert(place);
        } else {
            vertical.insert(place);
        }
    }
    for (way, places) in [("horizontal", horizontal), ("vertical", vertical)] {
        let question = format!("// the positions of the {way} ones");
        call("Ship::random", &format!("{text}\n{question}"));
        shows(extent(&places));
    }
}

fn fleet(board: Size, seed: u64) -> Vec<String> {
    let mut descriptions = Descriptions::new();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut ships = Vec::new();
    for _ in 0..40 {
        ships.push(describe(&random_ship(&mut descriptions, board, &mut rng)));
    }
    ships
}

pub fn random_seed(board: Size) {
    let board = square(board);
    let text = random_text(board);
    for seed in [3, 4] {
        let note = format!("// 40 times with the seed 3, and then 40 times with the seed {seed}");
        call("Ship::random", &format!("{note}\n{text}"));
        if fleet(board, 3) == fleet(board, seed) {
            shows("the same ships both times");
        } else {
            shows("other ships the second time");
        }
    }
    let note = "// 40 times with one rng, so that each of the ten ships comes four times";
    call("Ship::random", &format!("{note}\n{text}"));
    if BTreeSet::from_iter(fleet(board, 3)).len() > 20 {
        shows("ever new places");
    } else {
        shows("the same places again and again");
    }
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    for (width, height) in [(9, 6), (5, 17), (22, 7)] {
        probe(Size::new(width, height));
    }
}
