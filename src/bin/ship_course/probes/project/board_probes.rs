//! Tries the methods of `Board` on boards of one size.

// A pasted case needs its `use BoardError::*`, since other enums have an `OffBoard` too.
#![allow(unused_imports)]

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::board::{Board, BoardError};
use ship_sinking::battleship::ship::Ship;
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{case, does, gives, tries};

const AT_RANDOM: &str = "Board::place_at_random";

fn points_with(board: &Board, index: usize) -> Vec<(usize, usize)> {
    let mut points = Vec::new();
    for y in 0..board.size().height {
        for x in 0..board.size().width {
            if board.cell(x, y).and_then(|cell| cell.ship()) == Some(index) {
                points.push((x, y));
            }
        }
    }
    points
}

fn hit_points(board: &Board) -> Vec<(usize, usize)> {
    let mut points = Vec::new();
    for y in 0..board.size().height {
        for x in 0..board.size().width {
            if board.cell(x, y).is_some_and(|cell| cell.is_hit()) {
                points.push((x, y));
            }
        }
    }
    points
}

fn names(board: &Board) -> Vec<&str> {
    board.ships().all().iter().map(Ship::name).collect()
}

fn fleet(lengths: &[usize]) -> Vec<(String, usize)> {
    let letters = ('A'..='Z').map(String::from);
    letters.zip(lengths.to_vec()).collect()
}

fn each_ship_has_its_cells(board: &Board) -> bool {
    let mut ships = board.ships().all().iter().enumerate();
    ships.all(|(index, ship)| {
        let points = points_with(board, index);
        let are_on_it = points.iter().all(|&(x, y)| ship.has_point(x, y));
        are_on_it && points.len() == ship.length()
    })
}

pub fn new(Size { width, height }: Size) {
    empty_board(width, height);
    let (right, bottom) = (width - 1, height - 1);
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
    for (x, y) in corners.into_iter().chain([(width, 0), (0, height)]) {
        has_cell(width, height, x, y);
    }
    for (x, y) in corners {
        new_cell(width, height, x, y);
    }
}

fn empty_board(width: usize, height: usize) {
    case("empty_board", &[&width, &height]);
    tries("Board::new");
    let board = Board::new(Size::new(width, height));
    tries("Board::size or Board::new");
    gives(board.size());
    tries("Board::ships");
    gives(board.ships().all().len());
    tries("Board::cell");
    gives(board.cell(1000, 1000).is_none());
}

fn has_cell(width: usize, height: usize, x: usize, y: usize) {
    case("has_cell", &[&width, &height, &x, &y]);
    // A grid of the wrong shape looks just like one that is read in the wrong way.
    tries("Board::cell or Board::new");
    let board = Board::new(Size::new(width, height));
    gives(board.cell(x, y).is_some());
}

fn new_cell(width: usize, height: usize, x: usize, y: usize) {
    case("new_cell", &[&width, &height, &x, &y]);
    tries("Board::new");
    let board = Board::new(Size::new(width, height));
    gives(board.cell(x, y).unwrap().ship());
    gives(board.cell(x, y).unwrap().is_hit());
}

pub fn place(Size { width, height }: Size) {
    one_ship(width, height, 1, 0, true);
    one_ship(width, height, width - 1, height - 3, false);
    one_ship(width, height, width - 3, height - 1, true);
    touching_ships(width, height);
}

fn one_ship(width: usize, height: usize, x: usize, y: usize, is_horizontal: bool) {
    case("one_ship", &[&width, &height, &x, &y, &is_horizontal]);
    tries("Board::new");
    let size = Size::new(width, height);
    let mut board = Board::new(size);
    tries("Board::place");
    let canoe = Ship::new("Canoe", x, y, 3, is_horizontal, size).unwrap();
    does(board.place(canoe));
    gives(board.ships().all().len());
    gives(board.cell(x, y).and_then(|cell| cell.ship()));
    gives(points_with(&board, 0));
    gives(points_with(&board, 1));
}

fn touching_ships(width: usize, height: usize) {
    case("touching_ships", &[&width, &height]);
    tries("Board::place");
    let size = Size::new(width, height);
    let mut board = Board::new(size);
    let canoe = Ship::new("Canoe", 2, 0, 3, true, size).unwrap();
    does(board.place(canoe));
    let kayak = Ship::new("Kayak", 2, 1, 2, false, size).unwrap();
    does(board.place(kayak));
    gives(board.cell(2, 1).and_then(|cell| cell.ship()));
    let raft = Ship::new("Raft", 0, 2, 2, true, size).unwrap();
    does(board.place(raft));
    gives(names(&board));
    gives(points_with(&board, 0));
    gives(points_with(&board, 1));
    gives(points_with(&board, 2));
    gives(points_with(&board, 3));
}

pub fn refusals(Size { width, height }: Size) {
    let (right, bottom) = (width - 1, height - 1);
    for (x, y, is_horizontal) in [
        (3, 1, false),
        (2, 0, false),
        (right - 2, bottom, true),
        (right - 1, 2, true),
        (0, bottom - 1, false),
        (50, 50, true),
        // This ship both crosses a ship and sticks out.
        (right - 1, bottom, true),
    ] {
        refusal(width, height, right, bottom - 1, x, y, is_horizontal);
    }
}

/// The stray ship is made for a larger board, so that only `place` can refuse it.
fn refusal(
    width: usize,
    height: usize,
    raft_x: usize,
    raft_y: usize,
    x: usize,
    y: usize,
    is_horizontal: bool,
) {
    case(
        "refusal",
        &[&width, &height, &raft_x, &raft_y, &x, &y, &is_horizontal],
    );
    use BoardError::*;
    tries("Board::new");
    let mut board = Board::new(Size::new(width, height));
    tries("Board::place");
    let large = Size::new(99, 99);
    board
        .place(Ship::new("Canoe", 1, 1, 3, true, large).unwrap())
        .unwrap();
    board
        .place(Ship::new("Raft", raft_x, raft_y, 2, false, large).unwrap())
        .unwrap();
    let before = format!("{board:?}");
    let stray = Ship::new("Stray", x, y, 3, is_horizontal, large).unwrap();
    does(board.place(stray));
    gives(board.ships().all().len());
    gives(format!("{board:?}") == before);
}

pub fn shoot(Size { width, height }: Size) {
    first_shot(width, height, 0, 1);
    first_shot(width, height, 3, 0);
    sinking(width, height);
    let (right, bottom) = (width - 1, height - 1);
    let shots = [
        (0, 1),
        (3, 0),
        (right, bottom),
        (1, 0),
        (2, 0),
        (4, 0),
        (right, bottom - 1),
    ];
    for (index, &(x, y)) in shots.iter().enumerate().skip(1) {
        later_shot(width, height, right, bottom - 1, &shots[..index], x, y);
    }
}

fn first_shot(width: usize, height: usize, x: usize, y: usize) {
    case("first_shot", &[&width, &height, &x, &y]);
    tries("Board::new");
    let size = Size::new(width, height);
    let mut board = Board::new(size);
    tries("Board::place");
    board
        .place(Ship::new("Canoe", 1, 0, 3, true, size).unwrap())
        .unwrap();
    tries("Board::shoot");
    does(board.shoot(x, y));
    gives(board.cell(x, y).is_some_and(|cell| cell.is_hit()));
    gives(board.ships().all()[0].hits());
    gives(hit_points(&board));
}

/// A `Sunk` is compared as a text, since its name is a `String`, which has no literal.
fn sinking(width: usize, height: usize) {
    case("sinking", &[&width, &height]);
    tries("Board::place");
    let size = Size::new(width, height);
    let mut board = Board::new(size);
    board
        .place(Ship::new("Raft", 1, 0, 2, true, size).unwrap())
        .unwrap();
    tries("Board::shoot");
    does(board.shoot(1, 0));
    let shot = format!("{:?}", board.shoot(2, 0));
    gives(shot);
}

fn later_shot(
    width: usize,
    height: usize,
    raft_x: usize,
    raft_y: usize,
    earlier: &[(usize, usize)],
    x: usize,
    y: usize,
) {
    case(
        "later_shot",
        &[&width, &height, &raft_x, &raft_y, &earlier, &x, &y],
    );
    tries("Board::place");
    let size = Size::new(width, height);
    let mut board = Board::new(size);
    board
        .place(Ship::new("Canoe", 1, 0, 3, true, size).unwrap())
        .unwrap();
    board
        .place(Ship::new("Raft", raft_x, raft_y, 2, false, size).unwrap())
        .unwrap();
    tries("Board::shoot");
    for point in earlier {
        board.shoot(point.0, point.1).unwrap();
    }
    let shot = format!("{:?}", board.shoot(x, y));
    gives(shot);
    gives(board.ships().all()[0].hits());
    gives(board.ships().all()[1].hits());
    gives(hit_points(&board));
}

pub fn bad_shots(Size { width, height }: Size) {
    for (x, y) in [(width, 0), (0, height), (1000, 1000), (0, 1), (1, 0)] {
        bad_shot(width, height, x, y);
    }
}

fn bad_shot(width: usize, height: usize, x: usize, y: usize) {
    case("bad_shot", &[&width, &height, &x, &y]);
    use BoardError::*;
    tries("Board::new");
    let size = Size::new(width, height);
    let mut board = Board::new(size);
    tries("Board::place");
    board
        .place(Ship::new("Canoe", 1, 0, 3, true, size).unwrap())
        .unwrap();
    tries("Board::shoot");
    let _ = board.shoot(0, 1);
    let _ = board.shoot(1, 0);
    let before = format!("{board:?}");
    does(board.shoot(x, y));
    gives(format!("{board:?}") == before);
}

pub fn random_fleet(Size { width, height }: Size) {
    for lengths in [&[1][..], &[2, 3, 3, 4, 5], &[]] {
        for seed in 0..10 {
            fill(width, height, lengths, seed);
        }
    }
    for seed in 0..10 {
        fill_around_ships(width, height, seed);
    }
    fill_after_a_shot(width, height);
    for seed in 0..3 {
        fill_twice(width, height, seed);
    }
}

fn fill(width: usize, height: usize, lengths: &[usize], seed: u64) {
    case("fill", &[&width, &height, &lengths, &seed]);
    tries("Board::new");
    let mut board = Board::new(Size::new(width, height));
    tries(AT_RANDOM);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let wanted = fleet(lengths);
    does(board.place_at_random(&wanted, &mut rng));
    gives(names(&board).concat());
    gives(Vec::from_iter(board.ships().all().iter().map(Ship::length)));
    gives(each_ship_has_its_cells(&board));
}

fn fill_around_ships(width: usize, height: usize, seed: u64) {
    case("fill_around_ships", &[&width, &height, &seed]);
    tries("Board::place");
    let size = Size::new(width, height);
    let mut board = Board::new(size);
    board
        .place(Ship::new("Canoe", 1, 0, 3, true, size).unwrap())
        .unwrap();
    board
        .place(Ship::new("Raft", 4, 3, 2, false, size).unwrap())
        .unwrap();
    tries(AT_RANDOM);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let wanted = [("A".to_string(), 4), ("B".to_string(), 2)];
    does(board.place_at_random(&wanted, &mut rng));
    gives(names(&board));
    gives(Vec::from_iter(board.ships().all().iter().map(Ship::length)));
    gives(points_with(&board, 0));
    gives(points_with(&board, 1));
    gives(each_ship_has_its_cells(&board));
}

/// Whether a shot marks its cell has a check of its own, so here it only matters that nothing changes.
fn fill_after_a_shot(width: usize, height: usize) {
    case("fill_after_a_shot", &[&width, &height]);
    tries("Board::place");
    let size = Size::new(width, height);
    let mut board = Board::new(size);
    board
        .place(Ship::new("Canoe", 1, 0, 3, true, size).unwrap())
        .unwrap();
    tries("Board::shoot");
    let _ = board.shoot(1, 0);
    tries(AT_RANDOM);
    let before = board.clone();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    does(board.place_at_random(&[("A".into(), 2)], &mut rng));
    gives(hit_points(&board) == hit_points(&before));
}

fn fill_twice(width: usize, height: usize, seed: u64) {
    case("fill_twice", &[&width, &height, &seed]);
    tries(AT_RANDOM);
    let wanted = [("A".into(), 2), ("B".into(), 3), ("C".into(), 4)];
    let mut results = Vec::new();
    for _ in 0..2 {
        let mut board = Board::new(Size::new(width, height));
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        board.place_at_random(&wanted, &mut rng).unwrap();
        results.push(format!("{:?}", board.ships().all()));
    }
    gives(results[0] == results[1]);
}

pub fn random_places(size: Size) {
    // A smaller board of the same shape has fewer places to wait for.
    let (width, height) = (size.width / 4 + 3, size.height / 4 + 3);
    let mut all = 0;
    for length in [2, 3] {
        all += (width + 1 - length) * height + (height + 1 - length) * width;
    }
    // With so many draws, a correct board misses a place less than once in a billion runs.
    every_place(width, height, 200 * width * height, all);
}

fn every_place(width: usize, height: usize, draws: usize, all: usize) {
    case("every_place", &[&width, &height, &draws, &all]);
    tries(AT_RANDOM);
    let wanted = [("A".into(), 2), ("B".into(), 3)];
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut places = BTreeSet::new();
    for _ in 0..draws {
        let mut board = Board::new(Size::new(width, height));
        let _ = board.place_at_random(&wanted, &mut rng);
        for ship in board.ships().all() {
            let (x, y) = (ship.x_position(), ship.y_position());
            places.insert((ship.length(), x, y, ship.is_horizontal()));
        }
        if places.len() == all {
            break;
        }
    }
    gives(places.len());
}

pub fn crowded(size: Size) {
    let is_wide = size.width > size.height;
    // These ships leave no water.
    let (width, height) = if is_wide { (9, 6) } else { (6, 9) };
    fill(width, height, &[3; 18], 1);
    let (width, height) = if is_wide { (6, 4) } else { (4, 6) };
    no_room(width, height, &[2, 7, 2, 2]);
    no_room(width, height, &[5, 5, 5, 5]);
}

fn no_room(width: usize, height: usize, lengths: &[usize]) {
    case("no_room", &[&width, &height, &lengths]);
    tries("Board::place");
    let size = Size::new(width, height);
    let mut board = Board::new(size);
    board
        .place(Ship::new("Canoe", 1, 0, 3, true, size).unwrap())
        .unwrap();
    board
        .place(Ship::new("Raft", 3, 2, 2, false, size).unwrap())
        .unwrap();
    tries(AT_RANDOM);
    let before = format!("{board:?}");
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let wanted = fleet(lengths);
    does(board.place_at_random(&wanted, &mut rng));
    gives(format!("{board:?}") == before);
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    probe(Size::new(9, 6));
    probe(Size::new(5, 17));
}

/// The name of each probe's snapshot, and the function that runs it.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_board_new", || run(new)),
        ("project_board_place", || run(place)),
        ("project_board_refusals", || run(refusals)),
        ("project_board_shoot", || run(shoot)),
        ("project_board_bad_shots", || run(bad_shots)),
        ("project_board_random_fleet", || run(random_fleet)),
        ("project_board_random_places", || run(random_places)),
        ("project_board_crowded", || run(crowded)),
    ]
}
