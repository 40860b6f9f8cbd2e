//! Each probe lets an `Ai` fire, and writes down whether it keeps the rules.
//! Which of the good points it chooses is its own affair, so no result depends on that.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::ai::{Ai, Level};
use ship_sinking::battleship::board::Shot;
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{call, gives, shows};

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

/// Every shot of one game, or else the rule that the `Ai` broke.
type Game = Result<Vec<(Point, Shot)>, String>;

const BEST_POINTS: &str = "ai.choose(rng) // all the points that come up in 100 tries";

fn new_text(level: Level, size: Size, lengths: &[usize]) -> String {
    let Size { width, height } = size;
    format!("let mut ai = Ai::new(Level::{level:?}, Size::new({width}, {height}), &{lengths:?});")
}

fn record_text(x: usize, y: usize, shot: &Shot) -> String {
    match shot {
        Shot::Sunk { length, .. } => {
            format!("ai.record({x}, {y}, &Shot::Sunk {{ name, length: {length} }});")
        }
        _ => format!("ai.record({x}, {y}, &Shot::{shot:?});"),
    }
}

fn sunk(length: usize) -> Shot {
    let name = "Ship".to_string();
    Shot::Sunk { name, length }
}

/// Records a miss at every point but these.
fn miss_all_but(ai: &mut Ai, size: Size, spared: &[Point]) {
    for y in 0..size.height {
        for x in 0..size.width {
            if !spared.contains(&(x, y)) {
                ai.record(x, y, &Shot::Miss);
            }
        }
    }
}

/// What an `Ai` chooses when it is asked so many times.
fn choices(ai: &Ai, count: usize, seed: u64) -> Vec<Option<Point>> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut choices = Vec::new();
    for _ in 0..count {
        choices.push(ai.choose(&mut rng));
    }
    choices
}

fn show_whether_some(choice: Option<Point>) {
    match choice {
        Some(_) => shows("Some point"),
        None => shows("None"),
    }
}

/// `record` can only be seen through `choose`, so that is tried first, before any shot.
fn try_first_choice(level: Level, seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    // On a square board, it does not matter yet which way round `new` has built its grid.
    let square = Size::new(6, 6);
    let text = new_text(level, square, &[3]);
    call("Ai::new", &text);
    let ai = Ai::new(level, square, &[3]);
    call("Ai::choose", &format!("{text}\nai.choose(rng)"));
    ai.choose(&mut rng);

    let text = new_text(level, BOARDS[0], &[3]);
    call("Ai::new", &text);
    let ai = Ai::new(level, BOARDS[0], &[3]);
    call("Ai::choose or Ai::new", &format!("{text}\nai.choose(rng)"));
    show_whether_some(ai.choose(&mut rng));
}

/// An `Ai` that has this shot at (2,2), and a miss at every other point but (4,4).
fn with_one_point_open(level: Level, shot: &Shot) -> Ai {
    let mut ai = Ai::new(level, BOARDS[0], &[1, 2]);
    miss_all_but(&mut ai, BOARDS[0], &[(2, 2), (4, 4)]);
    ai.record(2, 2, shot);
    ai
}

/// A point that an `Ai` of `with_one_point_open` chooses, although it has been told of it.
fn forgotten_point(ai: &Ai, seed: u64) -> Option<Point> {
    for choice in choices(ai, 40, seed) {
        if let Some((x, y)) = choice
            && BOARDS[0].contains(x, y)
            && (x, y) != (4, 4)
        {
            return choice;
        }
    }
    None
}

fn try_remembering(function: &str, shot: &Shot, seed: u64) {
    let new = new_text(Level::Easy, BOARDS[0], &[1, 2]);
    let misses = "// A miss is recorded at every point but (2,2) and (4,4).";
    let text = format!("{new}\n{misses}\n{}", record_text(2, 2, shot));
    call("Ai::record", &text);
    let easy = with_one_point_open(Level::Easy, shot);
    call(function, &format!("{text}\nai.choose(rng)"));
    // If only one level repeats a shot, `record` has done its work, and that level's own check fails.
    if let Some((x, y)) = forgotten_point(&easy, seed)
        && forgotten_point(&with_one_point_open(Level::Normal, shot), seed).is_some()
    {
        shows(format!(
            "Some(({x}, {y})), as if that shot had not been recorded"
        ));
    } else {
        shows("no point that has been recorded");
    }
}

/// Every game has sinkings, so each probe that plays games tries one first.
fn try_a_sinking(level: Level, seed: u64) {
    let new = new_text(level, BOARDS[0], &[1, 2]);
    let misses = "// A miss is recorded at every point but (2,2) and (4,4).";
    let text = format!("{new}\n{misses}\n{}", record_text(2, 2, &sunk(1)));
    call("Ai::record", &text);
    let ai = with_one_point_open(level, &sunk(1));
    call(
        "Ai::record or Ai::choose",
        &format!("{text}\nai.choose(rng)"),
    );
    let mut points = choices(&ai, 40, seed);
    points.retain(|point| *point != Some((4, 4)));
    if !points.is_empty() && points.iter().all(|point| *point == Some((2, 2))) {
        shows("Some((2, 2)), as if that shot had not been recorded");
    } else {
        shows("another point than (2,2)");
    }
}

fn try_ignoring(level: Level, x: usize, y: usize, seed: u64) {
    let text = new_text(level, BOARDS[0], &[3]) + "\n" + &record_text(2, 2, &Shot::Miss);
    call("Ai::record", &text);
    let mut ai = Ai::new(level, BOARDS[0], &[3]);
    ai.record(2, 2, &Shot::Miss);
    call("Ai::choose", &format!("{text}\nai.choose(rng)"));
    let before = choices(&ai, 10, seed);
    show_whether_some(before[0]);
    // The check of the seed speaks for an `Ai` that cannot repeat its own choices.
    let is_steady = before == choices(&ai, 10, seed);

    call(
        "Ai::record",
        &format!("{text}\n{}", record_text(x, y, &Shot::Hit)),
    );
    ai.record(x, y, &Shot::Hit);
    if is_steady && before != choices(&ai, 10, seed) {
        shows("an Ai whose choices the second shot has changed");
    } else {
        shows("an Ai that has ignored the second shot");
    }
}

pub fn record(seed: u64) {
    try_first_choice(Level::Easy, seed);
    try_first_choice(Level::Normal, seed);
    try_remembering("Ai::record or Ai::choose", &Shot::Miss, seed);
    try_remembering("Ai::record or Ai::choose", &Shot::Hit, seed);
    // By now, `choose` is known to avoid both misses and hits.
    try_remembering("Ai::record", &sunk(1), seed);
    for level in [Level::Easy, Level::Normal] {
        for (x, y) in [(9, 0), (0, 6), (1000, 1000), (2, 2)] {
            try_ignoring(level, x, y, seed);
        }
    }
}

fn is_near(ship: &[Point], fleet: &Fleet, distance: usize) -> bool {
    for &(x, y) in ship {
        for &(other_x, other_y) in fleet.iter().flatten() {
            if x.abs_diff(other_x) + y.abs_diff(other_y) < distance {
                return true;
            }
        }
    }
    false
}

/// Draws until no two ships are nearer than `distance`. At 1, they may touch.
fn random_fleet(size: Size, lengths: &[usize], distance: usize, rng: &mut ChaCha8Rng) -> Fleet {
    let mut fleet = Fleet::new();
    while let Some(&length) = lengths.get(fleet.len()) {
        let x = rng.random_range(0..size.width);
        let y = rng.random_range(0..size.height);
        let (right, down) = if rng.random_bool(0.5) { (1, 0) } else { (0, 1) };
        let mut ship = Vec::new();
        for step in 0..length {
            ship.push((x + right * step, y + down * step));
        }
        let (last_x, last_y) = ship[length - 1];
        if is_near(&ship, &fleet, distance) {
            fleet.clear();
        } else if size.contains(last_x, last_y) {
            fleet.push(ship);
        }
    }
    fleet
}

/// Takes the point away from the ship that has it.
fn fire(fleet: &mut Fleet, lengths: &[usize], point: Point) -> Shot {
    for (ship, &length) in fleet.iter_mut().zip(lengths) {
        if ship.contains(&point) {
            ship.retain(|&other| other != point);
            return if ship.is_empty() {
                sunk(length)
            } else {
                Shot::Hit
            };
        }
    }
    Shot::Miss
}

fn game(level: Level, size: Size, mut fleet: Fleet, rng: &mut ChaCha8Rng) -> Game {
    let lengths: Vec<usize> = fleet.iter().map(Vec::len).collect();
    let mut ai = Ai::new(level, size, &lengths);
    let mut is_fired_at = vec![vec![false; size.width]; size.height];
    let mut shots = Vec::new();
    let mut afloat = fleet.len();
    while afloat > 0 {
        let number = shots.len() + 1;
        let Some((x, y)) = ai.choose(rng) else {
            return Err(format!("None for shot {number}, although points are open"));
        };
        if !size.contains(x, y) {
            return Err(format!(
                "({x}, {y}) for shot {number}, which is off the board"
            ));
        }
        if is_fired_at[y][x] {
            return Err(format!(
                "({x}, {y}) for shot {number}, which it has fired at before"
            ));
        }
        is_fired_at[y][x] = true;
        let shot = fire(&mut fleet, &lengths, (x, y));
        if let Shot::Sunk { .. } = shot {
            afloat -= 1;
        }
        ai.record(x, y, &shot);
        shots.push(((x, y), shot));
    }
    Ok(shots)
}

fn games_text(level: Level, size: Size, lengths: &[usize]) -> String {
    let new = new_text(level, size, lengths);
    format!(
        "{new}\n// It plays whole games, in which each of its shots is recorded.\nai.choose(rng)"
    )
}

fn try_games(level: Level, size: Size, lengths: &[usize], rng: &mut ChaCha8Rng) {
    call("Ai::choose", &games_text(level, size, lengths));
    for _ in 0..4 {
        let fleet = random_fleet(size, lengths, 1, rng);
        if let Err(fault) = game(level, size, fleet, rng) {
            return shows(fault);
        }
    }
    shows("an open point each time");
}

/// A game would not tell which of the two methods fails at an edge, so these shots come before it.
fn try_corners(level: Level, size: Size, rng: &mut ChaCha8Rng) {
    let (right, bottom) = (size.width - 1, size.height - 1);
    let mut set_up = new_text(level, size, &[2, 2, 3]);
    call("Ai::new", &set_up);
    let mut ai = Ai::new(level, size, &[2, 2, 3]);
    let mut earlier = String::new();
    for (x, y, shot) in [
        (0, 0, Shot::Hit),
        (1, 0, sunk(2)),
        (right, bottom, Shot::Hit),
        (right, bottom - 1, sunk(2)),
    ] {
        let text = format!("{set_up}\n{}", record_text(x, y, &shot));
        call("Ai::record", &text);
        ai.record(x, y, &shot);
        call("Ai::choose", &format!("{text}\nai.choose(rng)"));
        show_whether_some(ai.choose(rng));
        earlier += &format!(" ({x},{y})");
        set_up = format!(
            "{}\n// The hits so far:{earlier}",
            new_text(level, size, &[2, 2, 3])
        );
    }
}

fn try_endings(level: Level, size: Size, rng: &mut ChaCha8Rng) {
    let new = new_text(level, size, &[1]);
    let (x, y) = (size.width - 2, size.height - 1);
    let text = format!("{new}\n// A miss is recorded at every point but ({x},{y}).");
    call("Ai::record", &text);
    let mut ai = Ai::new(level, size, &[1]);
    miss_all_but(&mut ai, size, &[(x, y)]);
    call("Ai::choose", &format!("{text}\nai.choose(rng)"));
    gives(ai.choose(rng));

    let text = format!("{text}\n{}", record_text(x, y, &sunk(1)));
    call("Ai::record", &text);
    ai.record(x, y, &sunk(1));
    call(
        "Ai::choose",
        &format!("{text}\nai.choose(rng) // No point is open."),
    );
    gives(ai.choose(rng));

    let text = format!("{new}\n{}", record_text(0, 0, &sunk(1)));
    call("Ai::record", &text);
    let mut ai = Ai::new(level, size, &[1]);
    ai.record(0, 0, &sunk(1));
    call(
        "Ai::choose",
        &format!("{text}\nai.choose(rng) // No ship is left."),
    );
    show_whether_some(ai.choose(rng));
}

/// The rules that hold for `Easy` and for `Normal`.
fn try_finishing(level: Level, seed: u64) {
    try_first_choice(level, seed);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for size in BOARDS {
        try_corners(level, size, &mut rng);
        try_a_sinking(level, seed);
        try_endings(level, size, &mut rng);
        try_games(level, size, &[2, 3, 3, 4, 5], &mut rng);
        // A ship of length 1 can hide from a checkerboard.
        try_games(level, size, &[1, 1, 2], &mut rng);
    }
}

pub fn easy(seed: u64) {
    try_finishing(Level::Easy, seed);
    let size = Size::new(6, 5);
    let new = new_text(Level::Easy, size, &[2]);
    let shots = "ai.record(2, 2, &Shot::Hit); ai.record(3, 2, &Shot::Miss);";
    call(
        "Ai::choose",
        &format!("{new}\n{shots}\nai.choose(rng) // 2,800 times"),
    );
    let mut ai = Ai::new(Level::Easy, size, &[2]);
    ai.record(2, 2, &Shot::Hit);
    ai.record(3, 2, &Shot::Miss);
    let mut counts = BTreeMap::new();
    for choice in choices(&ai, 2800, seed) {
        *counts.entry(choice).or_insert(0) += 1;
    }
    // Each is due 100 times. Fair draws leave these bounds less than once in 100 million runs.
    let mut how_often = "each about equally often";
    for count in counts.values() {
        if !(40..170).contains(count) {
            how_often = "some far more often than others";
        }
    }
    shows(format!("{} different points, {how_often}", counts.len()));
}

pub fn normal(seed: u64) {
    try_finishing(Level::Normal, seed);
}

fn show_heat_map(map: Vec<Vec<f64>>) {
    let mut rows = Vec::new();
    for row in map {
        rows.push(format!("{row:.1?}"));
    }
    shows(rows.join("\n"));
}

/// With so many tries, each of a few best points comes up.
fn best_points(ai: &Ai, seed: u64) -> BTreeSet<Point> {
    choices(ai, 100, seed).into_iter().flatten().collect()
}

pub fn hard(seed: u64) {
    let (size, lengths) = (Size::new(7, 3), [2, 2, 4]);
    for level in [Level::Hard, Level::Easy, Level::Normal] {
        let new = new_text(level, size, &lengths);
        call("Ai::new", &new);
        let mut ai = Ai::new(level, size, &lengths);
        call("Ai::heat_map or Ai::new", &format!("{new}\nai.heat_map()"));
        show_heat_map(ai.heat_map());

        // The heat map is right so far, so it now shows what `record` tells the expert.
        let mut set_up = new.clone();
        let mut earlier = String::new();
        for (x, y, shot) in [
            (6, 0, Shot::Hit),
            (6, 1, sunk(2)),
            (0, 2, Shot::Miss),
            (2, 2, Shot::Hit),
            (3, 2, Shot::Hit),
        ] {
            let record = record_text(x, y, &shot);
            call(
                "Ai::record",
                &format!(
                    "{set_up}\n{record}\nai.heat_map() // It shows what the expert has been told."
                ),
            );
            ai.record(x, y, &shot);
            show_heat_map(ai.heat_map());
            earlier += &format!(" ({x},{y})");
            set_up = format!("{new}\n// The shots so far:{earlier}");
        }
        if level == Level::Hard {
            call("Ai::choose", &format!("{set_up}\n{BEST_POINTS}"));
            gives(best_points(&ai, seed));
        }
    }
    let new = new_text(Level::Hard, size, &[2, 4]);
    call("Ai::choose", &format!("{new}\n{BEST_POINTS}"));
    gives(best_points(&Ai::new(Level::Hard, size, &[2, 4]), seed));
}

/// The game of one seed against the fleet of another.
fn seeded_game(level: Level, of_fleet: u64, seed: u64) -> Game {
    let size = Size::new(8, 8);
    let mut rng = ChaCha8Rng::seed_from_u64(of_fleet);
    let fleet = random_fleet(size, &[2, 3, 4], 1, &mut rng);
    game(level, size, fleet, &mut ChaCha8Rng::seed_from_u64(seed))
}

pub fn seed(of_fleet: u64) {
    for level in [Level::Easy, Level::Normal] {
        let text = games_text(level, Size::new(8, 8), &[2, 3, 4]);
        for seed in 0..3 {
            call(
                "Ai::choose",
                &format!("{text} // Each of two games has a new rng of the seed {seed}."),
            );
            if seeded_game(level, of_fleet, seed) == seeded_game(level, of_fleet, seed) {
                shows("the same shots in both games");
            } else {
                shows("other shots in the second game");
            }
        }
    }

    let text = games_text(Level::Easy, Size::new(8, 8), &[2, 3, 4]);
    call(
        "Ai::choose",
        &format!("{text} // Each of four games has another seed."),
    );
    let first = seeded_game(Level::Easy, of_fleet, 0);
    for seed in 1..4 {
        if seeded_game(Level::Easy, of_fleet, seed) != first {
            return shows("shots that depend on the seed");
        }
    }
    shows("the same shots in every game");
}

fn misses_while_a_ship_is_damaged(shots: &[(Point, Shot)]) -> usize {
    let (mut open_hits, mut misses) = (0, 0);
    for (_, shot) in shots {
        match shot {
            Shot::Miss if open_hits > 0 => misses += 1,
            Shot::Miss => {}
            Shot::Hit => open_hits += 1,
            Shot::Sunk { length, .. } => open_hits -= length - 1,
        }
    }
    misses
}

fn try_following_up(function: &str, size: Size, fleets: Vec<Fleet>, rng: &mut ChaCha8Rng) {
    let lengths: Vec<usize> = fleets[0].iter().map(Vec::len).collect();
    call(function, &games_text(Level::Normal, size, &lengths));
    // Only so many cells lie beside these ships.
    let mut most = 0;
    for length in lengths {
        most += 2 * length + 2;
    }
    for fleet in fleets {
        let misses = match game(Level::Normal, size, fleet.clone(), rng) {
            Ok(shots) => misses_while_a_ship_is_damaged(&shots),
            Err(fault) => return shows(fault),
        };
        if misses > most {
            return shows(format!(
                "{misses} such misses, with a ship on {:?}",
                fleet[0]
            ));
        }
    }
    shows(format!(
        "at most {most} misses in a game while a ship is hit but afloat"
    ));
}

pub fn follow_up(seed: u64) {
    try_first_choice(Level::Normal, seed);
    try_a_sinking(Level::Normal, seed);
    let (mut rng, size) = (ChaCha8Rng::seed_from_u64(seed), Size::new(9, 9));
    let (mut one_ship, mut two_ships, mut at_an_edge) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..12 {
        one_ship.push(random_fleet(size, &[4], 2, &mut rng));
    }
    for _ in 0..12 {
        two_ships.push(random_fleet(size, &[2, 3], 2, &mut rng));
    }
    for at in [3, 4] {
        at_an_edge.push(vec![vec![(0, at), (1, at)]]);
        at_an_edge.push(vec![vec![(7, at), (8, at)]]);
        at_an_edge.push(vec![vec![(at, 0), (at, 1)]]);
        at_an_edge.push(vec![vec![(at, 7), (at, 8)]]);
    }
    // Only following up shows whether `record` tells a hit from a miss.
    try_following_up("Ai::choose or Ai::record", size, one_ship, &mut rng);
    try_following_up("Ai::choose", size, two_ships, &mut rng);
    try_following_up("Ai::choose", size, at_an_edge, &mut rng);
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
    try_first_choice(Level::Normal, seed);
    try_a_sinking(Level::Normal, seed);
    let (size, lengths) = (Size::new(10, 10), [2, 3, 3, 4, 5]);
    call("Ai::choose", &games_text(Level::Normal, size, &lengths));
    let mut fleets = ChaCha8Rng::seed_from_u64(seed);
    let mut rng = ChaCha8Rng::seed_from_u64(!seed);
    let (mut total, mut games, mut mean, mut verdict) = (0, 0, 0.0, None);
    while verdict.is_none() {
        let fleet = random_fleet(size, &lengths, 1, &mut fleets);
        match game(Level::Normal, size, fleet, &mut rng) {
            Ok(shots) => total += shots.len(),
            Err(fault) => return shows(fault),
        }
        games += 1;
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
        return shows(format!("games of {mean:.1} shots on average"));
    }
    shows(format!(
        "games of at most {MOST_SHOTS} shots on average, give or take chance"
    ));

    call(
        "Ai::choose",
        &games_text(Level::Normal, Size::new(8, 8), &[2, 3, 4]),
    );
    if follows_the_expert(seed, 0) && follows_the_expert(seed, 1) {
        shows("only the points that the expert would choose");
    } else {
        shows("points that it has chosen in a way of its own");
    }
}

/// Whether each of `Normal`'s shots in one game is one that `Hard` would choose in its place.
fn follows_the_expert(of_fleet: u64, seed: u64) -> bool {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut hard = Ai::new(Level::Hard, Size::new(8, 8), &[2, 3, 4]);
    for ((x, y), shot) in seeded_game(Level::Normal, of_fleet + seed, seed).unwrap_or_default() {
        if !would_choose(&hard, (x, y), &mut rng) {
            return false;
        }
        hard.record(x, y, &shot);
    }
    true
}

fn would_choose(ai: &Ai, point: Point, rng: &mut ChaCha8Rng) -> bool {
    // With so many tries, each of a few best points comes up.
    for _ in 0..100 {
        if ai.choose(rng) == Some(point) {
            return true;
        }
    }
    false
}

/// Runs a probe with a seed. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(u64)) {
    probe(7);
}

/// The name of each probe's snapshot, and the function that runs it.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    // The games of the other probes can only be played once `record` is right.
    vec![
        ("project_ai_record", || run(record)),
        ("project_ai_easy", || run(easy)),
        ("project_ai_normal", || run(normal)),
        ("project_ai_hard", || run(hard)),
        ("project_ai_seed", || run(seed)),
        ("project_ai_follow_up", || run(follow_up)),
        ("project_ai_strength", || run(strength)),
    ]
}
