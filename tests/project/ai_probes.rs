//! Each function lets an `Ai` fire, and prints whether it kept the rules.
//! Which of the good points it chooses is its own affair, so no line depends on that.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::ai::{Ai, Level};
use ship_sinking::battleship::board::Shot;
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

/// The points of each ship. An `Ai` is written before the `Board`, so these probes do without one.
type Fleet = Vec<Vec<Point>>;

/// Draws until no two ships are nearer than `distance`. At 1, they may touch.
fn random_fleet(size: Size, lengths: &[usize], distance: usize, rng: &mut ChaCha8Rng) -> Fleet {
    let mut fleet = Fleet::new();
    while let Some(&length) = lengths.get(fleet.len()) {
        let (x, y) = (
            rng.random_range(0..size.width),
            rng.random_range(0..size.height),
        );
        let (right, down) = if rng.random_bool(0.5) { (1, 0) } else { (0, 1) };
        let ship: Vec<Point> = (0..length)
            .map(|step| (x + right * step, y + down * step))
            .collect();
        let is_near = |&(x, y): &Point| {
            let mut others = fleet.iter().flatten();
            others.any(|other| x.abs_diff(other.0) + y.abs_diff(other.1) < distance)
        };
        if ship.iter().any(is_near) {
            fleet.clear();
        } else if ship.iter().all(|&(x, y)| size.contains(x, y)) {
            fleet.push(ship);
        }
    }
    fleet
}

fn sunk(length: usize) -> Shot {
    let name = "Ship".to_string();
    Shot::Sunk { name, length }
}

/// Every shot of one game, or else the rule that the `Ai` broke.
fn game(
    level: Level,
    size: Size,
    mut fleet: Fleet,
    rng: &mut ChaCha8Rng,
) -> Result<Vec<(Point, Shot)>, String> {
    let lengths: Vec<usize> = fleet.iter().map(Vec::len).collect();
    let (mut ai, mut shots) = (Ai::new(level, size, &lengths), Vec::new());
    while fleet.iter().any(|afloat| !afloat.is_empty()) {
        let fault = |what: &str| Err(format!("after {} shots, {what}", shots.len()));
        let Some((x, y)) = ai.choose(rng) else {
            return fault("choose is None");
        };
        if !size.contains(x, y) {
            return fault(&format!("it chose ({x},{y}), off the board"));
        } else if shots.iter().any(|(point, _)| *point == (x, y)) {
            return fault(&format!("it chose ({x},{y}) again"));
        }
        let target = fleet.iter().position(|afloat| afloat.contains(&(x, y)));
        let shot = match target.map(|index| (fleet[index].len(), lengths[index])) {
            None => Shot::Miss,
            Some((1, length)) => sunk(length),
            Some(_) => Shot::Hit,
        };
        if let Some(index) = target {
            fleet[index].retain(|&point| point != (x, y));
        }
        ai.record(x, y, &shot);
        shots.push(((x, y), shot));
    }
    // If the time runs out, this tells a slow `Ai` from one that is stuck.
    eprintln!("(A game is over.)");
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
            let mut one = |_| {
                game(
                    level,
                    size,
                    random_fleet(size, lengths, 1, &mut rng),
                    &mut rng,
                )
                .err()
            };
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
        ai.record(last.0, last.1, &sunk(1));
        println!("  with no point left, choose is {:?}", ai.choose(&mut rng));
        let mut ai = Ai::new(level, size, &[1]);
        ai.record(0, 0, &sunk(1));
        println!(
            "  with no ship left, it still has a point: {}",
            ai.choose(&mut rng).is_some()
        );
    }
}

pub fn easy(seed: u64) {
    finishes(Level::Easy, seed);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut ai = Ai::new(Level::Easy, Size::new(6, 5), &[2]);
    ai.record(2, 2, &Shot::Hit);
    ai.record(3, 2, &Shot::Miss);
    let mut counts = BTreeMap::new();
    for _ in 0..2800 {
        *counts.entry(ai.choose(&mut rng)).or_insert(0) += 1;
    }
    // Each is due 100 times. Fair draws leave these bounds less than once in 100 million runs.
    let is_fair = counts.values().all(|count| (40..170).contains(count));
    println!(
        "On 6x5, after a hit and a miss, it can go to {} points.",
        counts.len()
    );
    println!("  They come up about equally often: {is_fair}");
}

pub fn normal(seed: u64) {
    finishes(Level::Normal, seed);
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
    let (mut rng, size) = (ChaCha8Rng::seed_from_u64(seed), Size::new(9, 9));
    let mut drawn =
        |lengths| Vec::from_iter((0..12).map(|_| random_fleet(size, lengths, 2, &mut rng)));
    let at_the_edges = [3, 4].into_iter().flat_map(|at| {
        [
            [(0, at), (1, at)],
            [(7, at), (8, at)],
            [(at, 0), (at, 1)],
            [(at, 7), (at, 8)],
        ]
    });
    for (what, fleets) in [
        ("a ship of length 4", drawn(&[4])),
        ("ships of length 2 and 3", drawn(&[2, 3])),
        (
            "a ship of length 2 at an edge",
            at_the_edges.map(|ship| vec![ship.to_vec()]).collect(),
        ),
    ] {
        // Only so many cells lie beside these ships.
        let most: usize = fleets[0].iter().map(|ship| 2 * ship.len() + 2).sum();
        let mut fault = |fleet| match game(Level::Normal, size, fleet, &mut rng) {
            Ok(shots) => {
                let misses = misses_while_a_ship_is_damaged(&shots);
                (misses > most).then(|| format!("{misses} misses while damaged"))
            }
            Err(fault) => Some(fault),
        };
        let well = format!("at most {most} misses while damaged");
        println!(
            "{what}: {}",
            fleets.into_iter().find_map(&mut fault).unwrap_or(well)
        );
    }
}

/// Whether this mean of so many games is good enough, or `None` if more games must tell.
fn is_strong(mean: f64, games: usize) -> Option<bool> {
    let error = SPREAD / (games as f64).sqrt();
    let is_too_weak = mean > MOST_SHOTS + MARGIN * error;
    match games {
        400 => Some(!is_too_weak),
        100 | 200 | 300 if is_too_weak || mean <= MOST_SHOTS => Some(!is_too_weak),
        // A clever `Ai` may be slow, so a clear case is settled early.
        _ => (games >= 20 && mean + 3.0 * error <= MOST_SHOTS).then_some(true),
    }
}

pub fn strength(seed: u64) {
    let (size, mut fleets) = (Size::new(10, 10), ChaCha8Rng::seed_from_u64(seed));
    let mut rng = ChaCha8Rng::seed_from_u64(!seed);
    let (mut total, mut games, mut mean, mut verdict) = (0, 0, 0.0, None);
    while verdict.is_none() {
        let fleet = random_fleet(size, &[2, 3, 3, 4, 5], 1, &mut fleets);
        match game(Level::Normal, size, fleet, &mut rng) {
            Ok(shots) => (total, games) = (total + shots.len(), games + 1),
            Err(fault) => return println!("{fault}"),
        }
        mean = total as f64 / games as f64;
        verdict = is_strong(mean, games);
    }
    let remark = if mean > MOST_SHOTS && verdict != Some(false) {
        format!(
            "That is over {MOST_SHOTS}, and passes only because it might be bad luck. Look at your checkerboard."
        )
    } else {
        "The model answer needs 95 at easy, 61 at normal and 44 at hard.".to_string()
    };
    eprintln!(
        "Figure: Your normal level needs about {mean:.0} shots on 10x10 (the mean of {games} games). {remark}"
    );
    if verdict == Some(false) {
        println!("The mean is {mean:.1} shots.");
    } else if (0..2).all(|game| follows_the_expert(seed, game)) {
        println!("Normal only asks the expert. It must choose in a way of its own.");
    } else {
        println!("The mean is at most {MOST_SHOTS} shots, give or take chance.");
    }
}

/// Whether each of `Normal`'s shots in one game is one that `Hard` would choose in its place.
fn follows_the_expert(of_fleet: u64, seed: u64) -> bool {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut hard = Ai::new(Level::Hard, Size::new(8, 8), &[2, 3, 4]);
    for ((x, y), shot) in shots(Level::Normal, of_fleet + seed, seed).unwrap_or_default() {
        // So many tries that each of a few best points comes up.
        if !(0..100).any(|_| hard.choose(&mut rng) == Some((x, y))) {
            return false;
        }
        hard.record(x, y, &shot);
    }
    true
}

pub fn hard(seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    // So many that each of a few best points comes up.
    let mut choices = |ai: &Ai| BTreeSet::from_iter((0..100).flat_map(|_| ai.choose(&mut rng)));
    let first = choices(&Ai::new(Level::Hard, Size::new(7, 3), &[2, 4]));
    println!("On 7x3, Hard starts at one of {first:?}");
    for level in [Level::Hard, Level::Easy, Level::Normal] {
        let mut ai = Ai::new(level, Size::new(7, 3), &[2, 2, 4]);
        for (x, y, shot) in [
            (6, 0, Shot::Hit),
            (6, 1, sunk(2)),
            (0, 2, Shot::Miss),
            (2, 2, Shot::Hit),
            (3, 2, Shot::Hit),
        ] {
            ai.record(x, y, &shot);
        }
        println!("{level:?}, after five shots, has this heat map:");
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

/// The game of one seed against the fleet of another.
fn shots(level: Level, of_fleet: u64, seed: u64) -> Result<Vec<(Point, Shot)>, String> {
    let size = Size::new(8, 8);
    let fleet = random_fleet(
        size,
        &[2, 3, 4],
        1,
        &mut ChaCha8Rng::seed_from_u64(of_fleet),
    );
    game(level, size, fleet, &mut ChaCha8Rng::seed_from_u64(seed))
}

pub fn seed(of_fleet: u64) {
    let shots = |level, seed| shots(level, of_fleet, seed);
    for level in [Level::Easy, Level::Normal] {
        let same = (0..3).all(|seed| shots(level, seed) == shots(level, seed));
        println!("{level:?}: the same seed gives the same shots: {same}");
    }
    let other = (1..4).any(|seed| shots(Level::Easy, seed) != shots(Level::Easy, 0));
    println!("Easy: another seed gives other shots: {other}");
}

/// Runs a probe with a seed. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(u64)) {
    probe(7);
}

/// The name of each probe's snapshot, and a function that prints its log.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_ai_easy", || run(easy)),
        ("project_ai_normal", || run(normal)),
        ("project_ai_record", || run(record)),
        ("project_ai_hard", || run(hard)),
        ("project_ai_seed", || run(seed)),
        ("project_ai_follow_up", || run(follow_up)),
        ("project_ai_strength", || run(strength)),
    ]
}
