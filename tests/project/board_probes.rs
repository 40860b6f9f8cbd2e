//! Each function tries some methods of `Board` on one size, and prints what they did.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::board::Board;
use ship_sinking::battleship::ship::Ship;
use ship_sinking::battleship::size::Size;

fn points(size: Size) -> impl Iterator<Item = (usize, usize)> {
    (0..size.width * size.height).map(move |cell| (cell % size.width, cell / size.width))
}

/// The ship is made for a larger board, so that only `place` can refuse it.
fn ship(name: &str, x: usize, y: usize, length: usize, is_horizontal: bool) -> Ship {
    Ship::new(name, x, y, length, is_horizontal, Size::new(99, 99)).unwrap()
}

fn describe(ship: &Ship) -> String {
    let way = if ship.is_horizontal() {
        "across"
    } else {
        "down"
    };
    format!("{ship}, length {} {way}", ship.length())
}

fn place_and_tell(board: &mut Board, ship: Ship) {
    print!("place({}) is ", describe(&ship));
    println!("{:?}", board.place(ship));
}

/// All that can be seen of a board.
fn state(board: &Board) -> String {
    let cells: Vec<_> = points(board.size())
        .map(|(x, y)| board.cell(x, y))
        .collect();
    format!("{cells:?} {:?}", board.ships())
}

fn with_two_ships(size: Size) -> Board {
    let mut board = Board::new(size);
    place_and_tell(&mut board, ship("Canoe", 1, 0, 3, true));
    place_and_tell(
        &mut board,
        ship("Raft", size.width - 1, size.height - 2, 2, false),
    );
    board
}

pub fn new(size: Size) {
    let (board, Size { width, height }) = (Board::new(size), size);
    println!(
        "size is {:?}, and it has {} ships",
        board.size(),
        board.ships().all().len()
    );
    for (x, y) in [
        (0, 0),
        (width - 1, 0),
        (0, height - 1),
        (width, 0),
        (0, height),
        (1000, 1000),
    ] {
        print!("cell({x}, {y}) is ");
        match board.cell(x, y) {
            Some(cell) => println!("a cell with ship {:?}, hit {}", cell.ship(), cell.is_hit()),
            None => println!("None"),
        }
    }
}

pub fn place(size: Size) {
    let mut board = with_two_ships(size);
    place_and_tell(&mut board, ship("Kayak", 1, 1, 2, false));
    place_and_tell(
        &mut board,
        ship("Dinghy", size.width - 3, size.height - 1, 2, true),
    );
    let names: Vec<&str> = board.ships().all().iter().map(Ship::name).collect();
    println!("the ships are {names:?}, and these cells hold their indexes:");
    for (x, y) in points(size) {
        if let Some(index) = board.cell(x, y).and_then(|cell| cell.ship()) {
            println!("  ({x},{y}) has {index}");
        }
    }
}

pub fn refusals(size: Size) {
    let (right, bottom) = (size.width - 1, size.height - 1);
    let mut board = with_two_ships(size);
    place_and_tell(&mut board, ship("Kayak", 1, 2, 2, true));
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
        place_and_tell(&mut board, ship("Stray", x, y, 3, is_horizontal));
        println!("  the board is as before: {}", state(&board) == before);
    }
}

pub fn shoot(size: Size) {
    let (right, bottom) = (size.width - 1, size.height - 1);
    let mut board = with_two_ships(size);
    for (x, y) in [
        (0, 1),
        (3, 0),
        (right, bottom),
        (1, 0),
        (2, 0),
        (4, 0),
        (right, bottom - 1),
    ] {
        print!("shoot({x}, {y}) is ");
        println!("{:?}", board.shoot(x, y));
        let hits: Vec<usize> = board.ships().all().iter().map(Ship::hits).collect();
        let is_hit = |&(x, y): &(usize, usize)| board.cell(x, y).is_some_and(|cell| cell.is_hit());
        let (this, all) = (is_hit(&(x, y)), points(size).filter(is_hit).count());
        println!(
            "  the ships' hits are {hits:?}; this cell is hit: {this}; cells hit in all: {all}"
        );
    }
}

pub fn bad_shots(size: Size) {
    let mut board = with_two_ships(size);
    println!("Shots go to (0,1) and (1,0).");
    let _ = (board.shoot(0, 1), board.shoot(1, 0));
    for (x, y) in [
        (size.width, 0),
        (0, size.height),
        (1000, 1000),
        (0, 1),
        (1, 0),
    ] {
        let before = state(&board);
        print!("shoot({x}, {y}) is ");
        let result = board.shoot(x, y);
        println!(
            "{result:?}; the board is as before: {}",
            state(&board) == before
        );
    }
}

fn fleet(lengths: &[usize]) -> Vec<(String, usize)> {
    let names = ('A'..).map(String::from);
    names.zip(lengths.iter().copied()).collect()
}

/// Fills the board, and returns what is wrong with the result.
fn fault_of_filling(mut board: Board, lengths: &[usize], rng: &mut ChaCha8Rng) -> Option<String> {
    let entry = |ship: &Ship| (ship.name().to_string(), ship.length());
    let old: Vec<Ship> = board.ships().all().to_vec();
    let due = [old.iter().map(entry).collect(), fleet(lengths)].concat();
    if let Err(error) = board.place_at_random(&fleet(lengths), rng) {
        return Some(format!("place_at_random is Err({error:?})"));
    }
    let ships = board.ships().all();
    let listed: Vec<_> = ships.iter().map(entry).collect();
    if listed != due
        || old
            .iter()
            .zip(ships)
            .any(|(old, new)| describe(old) != describe(new))
    {
        return Some(format!("the board has the ships {listed:?}"));
    }
    let on_cell = |&(x, y): &(usize, usize)| board.cell(x, y).and_then(|cell| cell.ship());
    for (index, ship) in ships.iter().enumerate() {
        let cells: Vec<_> = points(board.size())
            .filter(|point| on_cell(point) == Some(index))
            .collect();
        if cells.len() != ship.length() || cells.iter().any(|&(x, y)| !ship.has_point(x, y)) {
            return Some(format!("{} has its index on {cells:?}", describe(ship)));
        }
    }
    None
}

fn tell_whether_legal(board: &Board, lengths: &[usize], tries: usize) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    println!("lengths {lengths:?}:");
    let fault = (0..tries).find_map(|_| fault_of_filling(board.clone(), lengths, &mut rng));
    println!(
        "  {}",
        fault.unwrap_or("all are placed, in order, on cells of their own".into())
    );
}

pub fn random_fleet(size: Size) {
    for lengths in [&[2, 3, 3, 4, 5][..], &[1], &[]] {
        tell_whether_legal(&Board::new(size), lengths, 10);
    }
    let mut board = with_two_ships(size);
    tell_whether_legal(&board, &[4, 2], 10);
    let _ = board.shoot(1, 0);
    let _ = board.place_at_random(&fleet(&[2]), &mut ChaCha8Rng::seed_from_u64(1));
    println!(
        "a cell that was hit before is still hit: {:?}",
        board.cell(1, 0).map(|cell| cell.is_hit())
    );

    let drawn = |seed| {
        let mut board = Board::new(size);
        let _ = board.place_at_random(&fleet(&[2, 3, 4]), &mut ChaCha8Rng::seed_from_u64(seed));
        state(&board)
    };
    println!(
        "the same seed gives the same fleet: {}",
        (0..3).all(|seed| drawn(seed) == drawn(seed))
    );
}

pub fn random_places(size: Size) {
    // A smaller board of the same shape has fewer places to wait for.
    let (width, height) = (size.width / 4 + 3, size.height / 4 + 3);
    let (mut rng, mut places) = (
        ChaCha8Rng::seed_from_u64(2),
        [BTreeSet::new(), BTreeSet::new()],
    );
    let all = [2, 3].map(|length| (width + 1 - length) * height + (height + 1 - length) * width);
    // So many that a correct board misses a place less than once in a billion runs.
    for _ in 0..200 * width * height {
        let mut board = Board::new(Size::new(width, height));
        let _ = board.place_at_random(&fleet(&[2, 3]), &mut rng);
        for ship in board.ships().all() {
            let place = (ship.x_position(), ship.y_position(), ship.is_horizontal());
            places[ship.length() % 2].insert(place);
        }
        if [places[0].len(), places[1].len()] == all {
            break;
        }
    }
    for (index, length) in [2, 3].into_iter().enumerate() {
        let (reached, all) = (places[index].len(), all[index]);
        println!(
            "on {width}x{height}, a ship of length {length} reaches {reached} of its {all} places"
        );
    }
}

pub fn crowded(size: Size) {
    let shaped = |long, short| {
        if size.width > size.height {
            Size::new(long, short)
        } else {
            Size::new(short, long)
        }
    };
    println!("On {:?}, without any water:", shaped(9, 6));
    tell_whether_legal(&Board::new(shaped(9, 6)), &[3; 18], 1);

    let size = shaped(6, 4);
    println!("On {size:?}:");
    let mut board = with_two_ships(size);
    for lengths in [[2, 7, 2, 2], [5, 5, 5, 5]] {
        let before = state(&board);
        print!("lengths {lengths:?}: ");
        let result = board.place_at_random(&fleet(&lengths), &mut ChaCha8Rng::seed_from_u64(3));
        println!(
            "{result:?}; the board is as before: {}",
            state(&board) == before
        );
    }
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    for (width, height) in [(9, 6), (5, 17)] {
        println!("On a board {width} wide and {height} high:");
        probe(Size::new(width, height));
        println!();
    }
}

/// The name of each probe's snapshot, and a function that prints its log.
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
