//! Each function lets an `Ai` fire, and prints whether it kept the rules.
//! Which of the good points it chooses is its own affair, so no line depends on that.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::ai::{Ai, Level};
use ship_sinking::battleship::board::{Board, Shot};
use ship_sinking::battleship::ship::Ship;
use ship_sinking::battleship::size::Size;

const BOARDS: [Size; 2] = [
    Size {
        width: 9,
        height: 6,
    },
    Size {
        width: 5,
        height: 17,
    },
];

/// `normal` must need at most this many shots on average, on 10x10.
const MOST_SHOTS: f64 = 65.0;
/// How far one game is from the mean, generously: the model answer's standard deviation is 9.
const SPREAD: f64 = 16.0;
/// A mean is this many standard errors too high less than once in four million tries.
const MARGIN: f64 = 5.1;

type Point = (usize, usize);

fn random_board(size: Size, lengths: &[usize], rng: &mut ChaCha8Rng) -> Board {
    let fleet: Vec<_> = lengths
        .iter()
        .map(|&length| ("Ship".into(), length))
        .collect();
    let mut board = Board::new(size);
    board.place_at_random(&fleet, rng).unwrap();
    board
}

/// Every shot of one game, or else the rule that the `Ai` broke.
fn game(
    level: Level,
    mut board: Board,
    rng: &mut ChaCha8Rng,
) -> Result<Vec<(Point, Shot)>, String> {
    let lengths: Vec<usize> = board.ships().all().iter().map(Ship::length).collect();
    let (mut ai, mut shots) = (Ai::new(level, board.size(), &lengths), Vec::new());
    while !board.ships().all_sunk() {
        let when = |what: String| format!("after {} shots, {what}", shots.len());
        let (x, y) = ai
            .choose(rng)
            .ok_or_else(|| when("choose is None".into()))?;
        let shot = board.shoot(x, y);
        let shot = shot.map_err(|error| when(format!("it chose ({x},{y}): {error}")))?;
        ai.record(x, y, &shot);
        shots.push(((x, y), shot));
    }
    Ok(shots)
}

/// A ship of length 1 can hide from a checkerboard.
fn finishes(level: Level, seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for size in BOARDS {
        println!(
            "{level:?}, on a board {} wide and {} high:",
            size.width, size.height
        );
        for lengths in [&[2, 3, 3, 4, 5][..], &[1, 1, 2]] {
            let mut one = |_| game(level, random_board(size, lengths, &mut rng), &mut rng).err();
            let fault = (0..4).find_map(&mut one);
            println!(
                "  lengths {lengths:?}: {}",
                fault.unwrap_or("it sinks them all".into())
            );
        }
        let (mut ai, last) = (
            Ai::new(level, size, &[1]),
            (size.width - 2, size.height - 1),
        );
        for (x, y) in
            (0..size.width * size.height).map(|cell| (cell % size.width, cell / size.width))
        {
            if (x, y) != last {
                ai.record(x, y, &Shot::Miss);
            }
        }
        println!(
            "  with only {last:?} left, choose is {:?}",
            ai.choose(&mut rng)
        );
        let name = "Ship".into();
        ai.record(last.0, last.1, &Shot::Sunk { name, length: 1 });
        println!("  with no point left, choose is {:?}", ai.choose(&mut rng));
    }
}

pub fn easy(seed: u64) {
    finishes(Level::Easy, seed);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let ai = Ai::new(Level::Easy, Size::new(6, 5), &[2]);
    // So many that a fair draw misses a point less than once in a billion runs.
    let points: BTreeSet<_> = (0..800).map(|_| ai.choose(&mut rng)).collect();
    println!("On 6x5, the first shot can go to {} points.", points.len());
}

pub fn normal(seed: u64) {
    finishes(Level::Normal, seed);
}

fn has_touching_ships(board: &Board) -> bool {
    let ship = |x, y| board.cell(x, y).and_then(|cell| cell.ship());
    let Size { width, height } = board.size();
    let mut points = (0..width * height).map(|cell| (cell % width, cell / width));
    points.any(|(x, y)| {
        let mut beside = [ship(x + 1, y), ship(x, y + 1)].into_iter().flatten();
        ship(x, y).is_some_and(|own| beside.any(|other| other != own))
    })
}

fn misses_while_a_ship_is_damaged(shots: &[(Point, Shot)]) -> usize {
    let (mut open_hits, mut misses) = (0, 0);
    for (_, shot) in shots {
        match shot {
            Shot::Miss => misses += usize::from(open_hits > 0),
            Shot::Hit => open_hits += 1,
            Shot::Sunk { length, .. } => open_hits -= length - 1,
        }
    }
    misses
}

pub fn follow_up(seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let size = Size::new(9, 9);
    for lengths in [&[2][..], &[4], &[2, 3]] {
        // Only so many cells lie beside these ships.
        let most: usize = lengths.iter().map(|length| 2 * length + 2).sum();
        let mut one = |_| {
            let board = random_board(size, lengths, &mut rng);
            if has_touching_ships(&board) {
                return None;
            }
            let misses = game(Level::Normal, board, &mut rng)
                .map(|shots| misses_while_a_ship_is_damaged(&shots));
            match misses {
                Ok(misses) => {
                    (misses > most).then(|| format!("{misses} misses while a ship was damaged"))
                }
                Err(fault) => Some(fault),
            }
        };
        let fault = (0..15).find_map(&mut one);
        let well = format!("at most {most} misses while a ship was damaged");
        println!("lengths {lengths:?}: {}", fault.unwrap_or(well));
    }
}

/// Plays 100 games at a time, until the mean is good, or is too bad for chance, or 400 leave it open.
pub fn strength(seed: u64) {
    let (mut fleets, mut rng) = (
        ChaCha8Rng::seed_from_u64(seed),
        ChaCha8Rng::seed_from_u64(!seed),
    );
    let (mut total, mut games) = (0, 0.0_f64);
    let (mean, error) = loop {
        for _ in 0..100 {
            let board = random_board(Size::new(10, 10), &[2, 3, 3, 4, 5], &mut fleets);
            match game(Level::Normal, board, &mut rng) {
                Ok(shots) => total += shots.len(),
                Err(fault) => return println!("{fault}"),
            }
        }
        games += 100.0;
        let (mean, error) = (total as f64 / games, SPREAD / games.sqrt());
        if mean <= MOST_SHOTS || mean > MOST_SHOTS + MARGIN * error || games == 400.0 {
            break (mean, error);
        }
    };
    eprintln!(
        "Figure: Your normal level needs about {mean:.0} shots on 10x10 (the mean of {games} games). \
         The model answer needs 95 at easy, 61 at normal and 44 at hard."
    );
    if mean <= MOST_SHOTS + MARGIN * error {
        println!("The mean is at most {MOST_SHOTS} shots, give or take chance.");
    } else {
        println!("The mean is {mean:.1} shots.");
    }
}

pub fn hard(seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    // So many that each of a few best points comes up.
    let mut choices = |ai: &Ai| BTreeSet::from_iter((0..100).flat_map(|_| ai.choose(&mut rng)));
    let first = choices(&Ai::new(Level::Hard, Size::new(7, 3), &[2, 4]));
    println!("On 7x3, Hard starts at one of {first:?}");
    for level in [Level::Hard, Level::Easy, Level::Normal] {
        let mut ai = Ai::new(level, Size::new(7, 3), &[2, 4]);
        let name = "Raft".into();
        let sunk = Shot::Sunk { name, length: 2 };
        for (x, y, shot) in [
            (6, 0, Shot::Hit),
            (6, 1, sunk),
            (1, 2, Shot::Miss),
            (2, 2, Shot::Hit),
            (3, 2, Shot::Hit),
            (5, 2, Shot::Hit),
        ] {
            ai.record(x, y, &shot);
        }
        println!("{level:?}, after six shots, has this heat map:");
        ai.heat_map().iter().for_each(|row| println!("  {row:.1?}"));
        if level == Level::Hard {
            println!("  and chooses {:?}", choices(&ai));
        }
    }
}

pub fn record(seed: u64) {
    for level in [Level::Easy, Level::Normal] {
        for (x, y) in [(9, 0), (0, 6), (1000, 1000), (2, 2)] {
            let mut ai = Ai::new(level, Size::new(9, 6), &[3]);
            ai.record(2, 2, &Shot::Miss);
            let choices = |ai: &Ai| {
                let mut rng = ChaCha8Rng::seed_from_u64(seed);
                Vec::from_iter((0..10).map(|_| ai.choose(&mut rng).expect("there are open points")))
            };
            let before = choices(&ai);
            // The check of the seed speaks for an `Ai` that cannot repeat its own choices.
            let is_steady = before == choices(&ai);
            print!("{level:?} on 9x6, after a miss at (2,2): a hit at ({x},{y}) changes nothing: ");
            ai.record(x, y, &Shot::Hit);
            println!("{}", !is_steady || before == choices(&ai));
        }
    }
}

pub fn seed(seed: u64) {
    let shots = |level, own_seed| {
        let board = random_board(
            Size::new(7, 7),
            &[2, 3],
            &mut ChaCha8Rng::seed_from_u64(seed),
        );
        game(level, board, &mut ChaCha8Rng::seed_from_u64(own_seed))
    };
    for level in [Level::Easy, Level::Normal] {
        let same = (0..3).all(|seed| shots(level, seed) == shots(level, seed));
        println!("{level:?}: the same seed gives the same shots: {same}");
    }
    let other = (1..4).any(|seed| shots(Level::Easy, seed) != shots(Level::Easy, 0));
    println!("Easy: another seed gives other shots: {other}");
}
