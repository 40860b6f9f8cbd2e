//! Each probe tries some methods of `Board` on one size, and writes down what they do.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::board::Board;
use ship_sinking::battleship::ship::Ship;
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{call, gives, shows};

const AT_RANDOM: &str = "Board::place_at_random";

type Point = (usize, usize);

fn points(size: Size) -> Vec<Point> {
    let mut points = Vec::new();
    for y in 0..size.height {
        for x in 0..size.width {
            points.push((x, y));
        }
    }
    points
}

fn new_text(size: Size) -> String {
    format!("Board::new(Size::new({}, {}))", size.width, size.height)
}

fn empty_text(size: Size) -> String {
    format!("let mut board = {};", new_text(size))
}

/// Describes the board of `with_two_ships`.
fn two_ships_text(size: Size) -> String {
    let Size { width, height } = size;
    let raft = format!("({0},{1}) to ({0},{2})", width - 1, height - 2, height - 1);
    format!("// The board is {width}x{height}, with ships on (1,0) to (3,0) and {raft}.")
}

/// The ship is made for a larger board, so that only `place` can refuse it.
fn ship(name: &str, x: usize, y: usize, length: usize, is_horizontal: bool) -> Ship {
    Ship::new(name, x, y, length, is_horizontal, Size::new(99, 99)).unwrap()
}

fn describe(ship: &Ship) -> String {
    let way = if ship.is_horizontal() {
        "horizontal"
    } else {
        "vertical"
    };
    let (x, y) = (ship.x_position(), ship.y_position());
    format!(
        "{} at ({x},{y}), {way}, length {}",
        ship.name(),
        ship.length()
    )
}

/// Places the ship, and returns the text of that call.
fn try_place(board: &mut Board, set_up: &str, ship: Ship) -> String {
    let text = format!("{set_up}\nboard.place(ship) // {}", describe(&ship));
    call("Board::place", &text);
    gives(board.place(ship));
    text
}

fn canoe() -> Ship {
    ship("Canoe", 1, 0, 3, true)
}

fn raft(size: Size) -> Ship {
    ship("Raft", size.width - 1, size.height - 2, 2, false)
}

fn with_two_ships(size: Size) -> Board {
    call("Board::new", &new_text(size));
    let mut board = Board::new(size);
    try_place(&mut board, &empty_text(size), canoe());
    let set_up = format!(
        "// The board is {}x{}, with a ship on (1,0) to (3,0).",
        size.width, size.height
    );
    try_place(&mut board, &set_up, raft(size));
    board
}

/// All that can be seen of a board.
fn state(board: &Board) -> String {
    let mut text = format!("{:?}", board.ships());
    for (x, y) in points(board.size()) {
        text += &format!("{:?}", board.cell(x, y));
    }
    text
}

/// Follows a call that has been refused. `before` is the board's state before it.
fn show_whether_changed(function: &str, text: &str, board: &Board, before: &str) {
    call(
        function,
        &format!("{text}\n// That is refused, and afterwards:"),
    );
    if state(board) == before {
        shows("the board is as before");
    } else {
        shows("the board has changed");
    }
}

/// The points whose cells hold this index.
fn points_with(board: &Board, index: usize) -> Vec<Point> {
    let mut found = Vec::new();
    for (x, y) in points(board.size()) {
        if let Some(cell) = board.cell(x, y)
            && cell.ship() == Some(index)
        {
            found.push((x, y));
        }
    }
    found
}

pub fn new(size: Size) {
    let text = new_text(size);
    call("Board::new", &text);
    let board = Board::new(size);
    call("Board::size or Board::new", &format!("{text}.size()"));
    gives(board.size());
    call("Board::ships", &format!("{text}.ships().all().len()"));
    gives(board.ships().all().len());

    call("Board::cell", &format!("{text}.cell(1000, 1000)"));
    gives(board.cell(1000, 1000));
    // A grid of the wrong shape looks just like one that is read in the wrong way.
    let Size { width, height } = size;
    for (x, y) in [
        (0, 0),
        (width - 1, 0),
        (0, height - 1),
        (width - 1, height - 1),
        (width, 0),
        (0, height),
    ] {
        call(
            "Board::cell or Board::new",
            &format!("{text}.cell({x}, {y})"),
        );
        match board.cell(x, y) {
            Some(_) => shows("Some cell"),
            None => shows("None"),
        }
    }
    for (x, y) in [(0, 0), (width - 1, 0), (0, height - 1)] {
        let cell_text = format!("let board = {text};\nlet cell = board.cell({x}, {y}).unwrap();");
        call(
            "Board::new",
            &format!("{cell_text}\n(cell.ship(), cell.is_hit())"),
        );
        let cell = board.cell(x, y).unwrap();
        gives((cell.ship(), cell.is_hit()));
    }
}

pub fn place(size: Size) {
    call("Board::new", &new_text(size));
    let mut board = Board::new(size);
    let mut set_up = empty_text(size);
    // The Kayak touches the Canoe, and the Dinghy touches the Raft.
    let kayak = ship("Kayak", 1, 1, 2, false);
    let dinghy = ship("Dinghy", size.width - 3, size.height - 1, 2, true);
    for (index, ship) in [canoe(), raft(size), kayak, dinghy].into_iter().enumerate() {
        let text = try_place(&mut board, &set_up, ship);
        call(
            "Board::place",
            &format!("{text}\n// Afterwards, the names in board.ships():"),
        );
        let mut names = Vec::new();
        for ship in board.ships().all() {
            names.push(ship.name());
        }
        gives(names);
        // An earlier ship must keep its cells, and no cell may hold the next index yet.
        for held in 0..=index + 1 {
            call(
                "Board::place",
                &format!("{text}\n// Afterwards, the points whose cells hold Some({held}):"),
            );
            gives(points_with(&board, held));
        }
        set_up = format!(
            "// The board is {}x{}, and no earlier ship is in the way.",
            size.width, size.height
        );
    }
}

pub fn refusals(size: Size) {
    let (right, bottom) = (size.width - 1, size.height - 1);
    let mut board = with_two_ships(size);
    try_place(
        &mut board,
        &two_ships_text(size),
        ship("Kayak", 1, 2, 2, true),
    );
    let set_up = format!(
        "{}\n// A third ship is on (1,2) and (2,2).",
        two_ships_text(size)
    );
    for (x, y, is_horizontal) in [
        (3, 0, false),
        (2, 1, false),
        (right - 2, bottom, true),
        (right - 1, 1, true),
        (0, bottom - 1, false),
        (50, 50, true),
        // This one both crosses a ship and sticks out.
        (right - 1, bottom, true),
    ] {
        let before = state(&board);
        let text = try_place(&mut board, &set_up, ship("Stray", x, y, 3, is_horizontal));
        show_whether_changed("Board::place", &text, &board, &before);
    }
}

fn hit_points(board: &Board) -> Vec<Point> {
    let mut found = Vec::new();
    for (x, y) in points(board.size()) {
        if let Some(cell) = board.cell(x, y)
            && cell.is_hit()
        {
            found.push((x, y));
        }
    }
    found
}

pub fn shoot(size: Size) {
    let (right, bottom) = (size.width - 1, size.height - 1);
    let mut board = with_two_ships(size);
    let mut earlier = String::new();
    for (x, y) in [
        (0, 1),
        (3, 0),
        (right, bottom),
        (1, 0),
        (2, 0),
        (4, 0),
        (right, bottom - 1),
    ] {
        let mut text = two_ships_text(size);
        if !earlier.is_empty() {
            text += &format!("\n// The shots so far:{earlier}");
        }
        text += &format!("\nboard.shoot({x}, {y})");
        call("Board::shoot", &text);
        gives(board.shoot(x, y));

        call(
            "Board::shoot",
            &format!("{text}\n// Afterwards, the points whose cells are hit:"),
        );
        gives(hit_points(&board));
        call(
            "Board::shoot",
            &format!("{text}\n// Afterwards, the hits() of the two ships in board.ships():"),
        );
        let mut hits = Vec::new();
        for ship in board.ships().all() {
            hits.push(ship.hits());
        }
        gives(hits);
        earlier += &format!(" ({x},{y})");
    }
}

pub fn bad_shots(size: Size) {
    let mut board = with_two_ships(size);
    let set_up = format!(
        "{}\nboard.shoot(0, 1); board.shoot(1, 0);",
        two_ships_text(size)
    );
    call("Board::shoot", &set_up);
    let _ = board.shoot(0, 1);
    let _ = board.shoot(1, 0);
    for (x, y) in [
        (size.width, 0),
        (0, size.height),
        (1000, 1000),
        (0, 1),
        (1, 0),
    ] {
        let text = format!("{set_up}\nboard.shoot({x}, {y})");
        call("Board::shoot", &text);
        let before = state(&board);
        gives(board.shoot(x, y));
        show_whether_changed("Board::shoot", &text, &board, &before);
    }
}

/// Ships of these lengths, with the names A, B, C and so on.
fn fleet(lengths: &[usize]) -> Vec<(String, usize)> {
    let mut fleet = Vec::new();
    for (name, &length) in ('A'..).zip(lengths) {
        fleet.push((name.to_string(), length));
    }
    fleet
}

fn at_random_text(set_up: &str, lengths: &[usize]) -> String {
    format!("{set_up}\n// Lengths: {lengths:?}\nboard.place_at_random(&fleet, rng)")
}

fn names_and_lengths(board: &Board) -> Vec<(String, usize)> {
    let mut list = Vec::new();
    for ship in board.ships().all() {
        list.push((ship.name().to_string(), ship.length()));
    }
    list
}

/// Fills a copy of the board, and returns what is wrong with the result.
fn fault_of_filling(old: &Board, lengths: &[usize], rng: &mut ChaCha8Rng) -> Option<String> {
    let mut board = old.clone();
    if let Err(error) = board.place_at_random(&fleet(lengths), rng) {
        return Some(format!("Err({error:?})"));
    }
    let listed = names_and_lengths(&board);
    if listed != [names_and_lengths(old), fleet(lengths)].concat() {
        return Some(format!("Ok(()), with the ships {listed:?}"));
    }
    for (before, after) in old.ships().all().iter().zip(board.ships().all()) {
        if describe(before) != describe(after) {
            return Some(format!("Ok(()), but the {} has moved", before.name()));
        }
    }
    for (index, ship) in board.ships().all().iter().enumerate() {
        let cells = points_with(&board, index);
        let mut is_right = cells.len() == ship.length();
        for &(x, y) in &cells {
            is_right = is_right && ship.has_point(x, y);
        }
        if !is_right {
            return Some(format!(
                "Ok(()), but the index of {} is on {cells:?}",
                ship.name()
            ));
        }
    }
    None
}

fn try_filling(board: &Board, set_up: &str, lengths: &[usize], tries: usize) {
    call(AT_RANDOM, &at_random_text(set_up, lengths));
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..tries {
        if let Some(fault) = fault_of_filling(board, lengths, &mut rng) {
            return shows(fault);
        }
    }
    shows("Ok(()), with each ship added in order, on cells of its own");
}

fn state_after_drawing(size: Size, seed: u64) -> String {
    let mut board = Board::new(size);
    let _ = board.place_at_random(&fleet(&[2, 3, 4]), &mut ChaCha8Rng::seed_from_u64(seed));
    state(&board)
}

pub fn random_fleet(size: Size) {
    let mut board = with_two_ships(size);
    for lengths in [&[1][..], &[2, 3, 3, 4, 5], &[]] {
        try_filling(&Board::new(size), &empty_text(size), lengths, 10);
    }
    try_filling(&board, &two_ships_text(size), &[4, 2], 10);

    let set_up = format!("{}\nboard.shoot(1, 0);", two_ships_text(size));
    call("Board::shoot", &set_up);
    let _ = board.shoot(1, 0);
    let before = hit_points(&board);
    call(AT_RANDOM, &at_random_text(&set_up, &[2]));
    let _ = board.place_at_random(&fleet(&[2]), &mut ChaCha8Rng::seed_from_u64(1));
    if hit_points(&board) == before {
        shows("a board that has kept its shot");
    } else {
        shows(format!(
            "a board whose hit cells are {:?}",
            hit_points(&board)
        ));
    }

    for seed in 0..3 {
        let text = at_random_text(&empty_text(size), &[2, 3, 4]);
        call(
            AT_RANDOM,
            &format!(
                "{text}\n// All of this is done twice, each time with a new rng of the seed {seed}."
            ),
        );
        if state_after_drawing(size, seed) == state_after_drawing(size, seed) {
            shows("the same board both times");
        } else {
            shows("two different boards");
        }
    }
}

fn count_places(size: Size, length: usize) -> usize {
    (size.width + 1 - length) * size.height + (size.height + 1 - length) * size.width
}

pub fn random_places(size: Size) {
    // A smaller board of the same shape has fewer places to wait for.
    let size = Size::new(size.width / 4 + 3, size.height / 4 + 3);
    let text = at_random_text(&empty_text(size), &[2, 3]);
    call(
        AT_RANDOM,
        &format!("{text}\n// All of this is done very often."),
    );
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let (mut short, mut long) = (BTreeSet::new(), BTreeSet::new());
    let all = (count_places(size, 2), count_places(size, 3));
    // With so many tries, a correct board misses a place less than once in a billion runs.
    for _ in 0..200 * size.width * size.height {
        let mut board = Board::new(size);
        let _ = board.place_at_random(&fleet(&[2, 3]), &mut rng);
        for ship in board.ships().all() {
            let place = (ship.x_position(), ship.y_position(), ship.is_horizontal());
            if ship.length() == 2 {
                short.insert(place);
            } else {
                long.insert(place);
            }
        }
        if (short.len(), long.len()) == all {
            break;
        }
    }
    shows(format!(
        "{} places for the short ship, and {} for the long one",
        short.len(),
        long.len()
    ));
}

/// A size with these two sides, which is wide or high as `like` is.
fn shaped(like: Size, long: usize, short: usize) -> Size {
    if like.width > like.height {
        Size::new(long, short)
    } else {
        Size::new(short, long)
    }
}

pub fn crowded(size: Size) {
    let small = shaped(size, 6, 4);
    let mut board = with_two_ships(small);

    let full = shaped(size, 9, 6);
    let set_up = format!("{} // No water will be left.", empty_text(full));
    try_filling(&Board::new(full), &set_up, &[3; 18], 1);

    for lengths in [[2, 7, 2, 2], [5, 5, 5, 5]] {
        let text = format!(
            "{}\nboard.place_at_random(&fleet, rng) // The lengths are {lengths:?}.",
            two_ships_text(small)
        );
        call(AT_RANDOM, &text);
        let before = state(&board);
        gives(board.place_at_random(&fleet(&lengths), &mut ChaCha8Rng::seed_from_u64(3)));
        show_whether_changed(AT_RANDOM, &text, &board, &before);
    }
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
