//! Each function tries some methods of `Ship` or `Cell` on one board, and writes down what they did.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::descriptions::Descriptions;
use ship_sinking::battleship::ship::{Ship, ShipError};
use ship_sinking::battleship::size::Size;
use ship_sinking::cell::Cell;

pub const BOARDS: [(usize, usize); 3] = [(9, 6), (5, 17), (22, 7)];

type Probe = fn(Size) -> Vec<String>;

/// The probe's lines for each of these widths and heights.
pub fn on_boards(probe: Probe, boards: &[(usize, usize)]) -> String {
    let mut text = String::new();
    for &(width, height) in boards {
        let lines = probe(Size::new(width, height)).join("\n");
        text += &format!("On a board {width} wide and {height} high:\n{lines}\n\n");
    }
    text
}

/// The largest square on the board. Within it, a mixed-up width and height does no harm.
fn square(board: Size) -> Size {
    let side = board.width.min(board.height);
    Size::new(side, side)
}

fn describe(ship: &Ship) -> String {
    let way = if ship.is_horizontal() {
        "horizontal"
    } else {
        "vertical"
    };
    let (name, x, y) = (ship.name(), ship.x_position(), ship.y_position());
    format!(
        "{name:?} at {x},{y}, {way}, length {}, hits {}",
        ship.length(),
        ship.hits()
    )
}

fn canoe(x: usize, y: usize, is_horizontal: bool, board: Size) -> Ship {
    Ship::new("Canoe", x, y, 3, is_horizontal, board).expect("this ship is on the board")
}

/// Calls a mutator with each value in turn, on one ship.
fn try_each<Value: Copy + std::fmt::Debug>(
    mut ship: Ship,
    name: &str,
    mutator: fn(&mut Ship, Value) -> Result<(), ShipError>,
    values: &[Value],
) -> Vec<String> {
    let mut lines = vec![describe(&ship)];
    for &value in values {
        let result = mutator(&mut ship, value);
        lines.push(format!(
            "  {name}({value:?}) is {result:?}: {}",
            describe(&ship)
        ));
    }
    lines
}

pub fn cell(board: Size) -> Vec<String> {
    let mut cell = Cell::new();
    let state = |cell: &Cell| format!("ship {:?}, hit {}", cell.ship(), cell.is_hit());
    let mut lines = vec![format!("new: {}", state(&cell))];
    for (ship, hit) in [(Some(board.width), true), (Some(0), false), (None, true)] {
        cell.set_ship(ship);
        lines.push(format!("set_ship({ship:?}): {}", state(&cell)));
        cell.set_hit(hit);
        lines.push(format!("set_hit({hit}): {}", state(&cell)));
    }
    lines
}

pub fn new(board: Size) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, x, y, length, is_horizontal) in [
        ("Catalan", 1, 2, 2, true),
        ("Kayak", 0, 1, 3, false),
        ("Raft", 0, 0, 1, false),
        // Each of these fits only the way that it lies.
        ("Barge", 0, 0, board.width, true),
        ("Tower", 0, 0, board.height, false),
        ("", 0, 0, 2, true),
        ("Ghost", 1, 1, 0, true),
        ("Stray", 1000, 0, 2, false),
        ("Stray", 0, 1000, 2, true),
    ] {
        let ship = Ship::new(name, x, y, length, is_horizontal, board);
        let ship = ship
            .as_ref()
            .map(describe)
            .unwrap_or_else(|error| format!("Err({error:?})"));
        lines.push(format!(
            "new({name:?}, {x}, {y}, {length}, {is_horizontal}): {ship}"
        ));
    }
    lines
}

pub fn display(board: Size) -> Vec<String> {
    let ship = canoe(1, square(board).height / 2, true, board);
    vec![format!("[{ship}]")]
}

pub fn name_and_length(board: Size) -> Vec<String> {
    let names = try_each(
        canoe(1, 0, true, board),
        "set_name",
        Ship::set_name,
        &["Old Raft", ""],
    );
    let lengths = try_each(
        canoe(1, 0, true, board),
        "set_length",
        Ship::set_length,
        &[1, 0, 4],
    );
    [names, lengths].concat()
}

pub fn edges(board: Size) -> Vec<String> {
    let Size { width, height } = board;
    let mut lines = Vec::new();
    for (way, last_x, last_y, longest) in [
        (true, width - 3, height - 1, width),
        (false, width - 1, height - 3, height),
    ] {
        let ship = || canoe(1, 1, way, board);
        lines.extend(try_each(
            ship(),
            "set_x_position",
            Ship::set_x_position,
            &[last_x, last_x + 1, 0],
        ));
        lines.extend(try_each(
            ship(),
            "set_y_position",
            Ship::set_y_position,
            &[last_y, last_y + 1, 0],
        ));
        lines.extend(try_each(
            ship(),
            "set_length",
            Ship::set_length,
            &[longest - 1, longest, longest + 1],
        ));
        lines.extend(try_each(
            ship(),
            "set_horizontal",
            Ship::set_horizontal,
            &[!way, way],
        ));
        lines.extend(try_each(
            canoe(last_x, last_y, way, board),
            "set_horizontal",
            Ship::set_horizontal,
            &[!way],
        ));
        for (x, y, length) in [
            (0, 0, longest),
            (0, 0, longest + 1),
            (last_x + 1, 0, 3),
            (0, last_y + 1, 3),
        ] {
            let error = Ship::new("Canoe", x, y, length, way, board).err();
            lines.push(format!(
                "new(\"Canoe\", {x}, {y}, {length}, {way}) has the error {error:?}"
            ));
        }
    }
    lines
}

pub fn hits(board: Size) -> Vec<String> {
    let mut ship = canoe(0, square(board).height / 2, true, board);
    let mut lines = try_each(
        canoe(0, 0, true, board),
        "set_hits",
        Ship::set_hits,
        &[2, 4, 3, 0],
    );
    for _ in 0..4 {
        let was_sunk = ship.is_sunk();
        ship.hit();
        lines.push(format!("sunk {was_sunk}; after a hit: {}", describe(&ship)));
    }
    lines.extend(try_each(ship, "set_length", Ship::set_length, &[2, 4, 3]));

    let mut ship = canoe(0, 0, true, board);
    ship.hit();
    let _ = (ship.set_name("Kayak"), ship.set_horizontal(false));
    let _ = (ship.set_x_position(1), ship.set_y_position(1));
    lines.push(format!(
        "hit once, renamed, turned and moved: hits {}",
        ship.hits()
    ));
    lines
}

pub fn has_point(board: Size) -> Vec<String> {
    let mut lines = Vec::new();
    let (x, y) = (1, square(board).height - 3);
    for ship in [
        canoe(x, y, true, board),
        canoe(x, y, false, board),
        canoe(0, 0, true, board),
    ] {
        let mut points = Vec::new();
        for y in 0..=board.height {
            points.extend(
                (0..=board.width)
                    .filter(|&x| ship.has_point(x, y))
                    .map(|x| (x, y)),
            );
        }
        lines.push(format!("{} has {points:?}", describe(&ship)));
    }
    let mut sunk = canoe(0, 0, true, board);
    let _ = sunk.set_hits(3);
    lines.push(format!(
        "once sunk, it still has (1, 0): {}",
        sunk.has_point(1, 0)
    ));
    lines
}

fn random_ships(
    count: usize,
    descriptions: &mut Descriptions,
    board: Size,
    seed: u64,
) -> Vec<Ship> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut draw =
        || Ship::random(descriptions, board, &mut rng).expect("this ship fits on the board");
    (0..count).map(|_| draw()).collect()
}

pub fn random_names(board: Size) -> Vec<String> {
    let ships = random_ships(
        board.width.min(12),
        &mut Descriptions::new(),
        square(board),
        1,
    );
    let line = |ship: &Ship| {
        format!(
            "{}, length {}, hits {}",
            ship.name(),
            ship.length(),
            ship.hits()
        )
    };
    ships.iter().map(line).collect()
}

/// The standard descriptions, moved on until `Ship::random` takes a length of 4 from them.
fn before_length_4(board: Size) -> Descriptions {
    let mut descriptions = Descriptions::new();
    for _ in 0..10 {
        if random_ships(1, &mut descriptions.clone(), square(board), 1)[0].length() == 4 {
            break;
        }
        descriptions.next_ship();
    }
    descriptions
}

pub fn random_places(board: Size) -> Vec<String> {
    let descriptions = before_length_4(board);
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut ships = Vec::new();
    // So many that a correct constructor misses a place less than once in a billion runs.
    for _ in 0..80 * board.width * board.height {
        let ship = Ship::random(&mut descriptions.clone(), board, &mut rng);
        ships.push(ship.expect("this ship fits on the board"));
    }
    let mut lines = Vec::new();
    for (is_horizontal, way) in [(true, "horizontal"), (false, "vertical")] {
        let ships = ships
            .iter()
            .filter(|ship| ship.is_horizontal() == is_horizontal);
        let places: BTreeSet<_> = ships
            .map(|ship| (ship.x_position(), ship.y_position()))
            .collect();
        let (first, last) = (places.first(), places.last());
        lines.push(format!(
            "length 4, {way}: {} places, from {first:?} to {last:?}",
            places.len()
        ));
    }
    lines
}

pub fn random_seed(board: Size) -> Vec<String> {
    let fleet = |seed| {
        Vec::from_iter(
            random_ships(40, &mut Descriptions::new(), square(board), seed)
                .iter()
                .map(describe),
        )
    };
    let places = |seed| BTreeSet::from_iter(fleet(seed)).len();
    vec![
        format!(
            "the same seed gives the same ships: {}",
            fleet(3) == fleet(3)
        ),
        format!("another seed gives other ships: {}", fleet(3) != fleet(4)),
        format!("one generator gives ever new places: {}", places(3) > 20),
    ]
}
