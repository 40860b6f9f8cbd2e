//! Lets an `Ai` fire, and writes down whether it keeps the rules.
//! Where several points are allowed, no result depends on which of them the `Ai` chooses.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::ai::{Ai, Level, Level::*};
use ship_sinking::battleship::board::{Shot, Shot::*};
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{case, does, gives, shows, tries};

/// A shot as a case shows it. The `Debug` text of a `Sunk` is not Rust, since its name must be a `String`.
fn as_rust(shot: &Shot) -> String {
    format!("{shot:?}").replace("\",", "\".into(),")
}

fn choices(ai: &Ai, count: usize, seed: u64) -> Vec<Option<(usize, usize)>> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    (0..count).map(|_| ai.choose(&mut rng)).collect()
}

fn miss_all_but(ai: &mut Ai, size: Size, spared: &[(usize, usize)]) {
    for y in 0..size.height {
        for x in (0..size.width).filter(|&x| !spared.contains(&(x, y))) {
            ai.record(x, y, &Miss);
        }
    }
}

/// Every shot of one game, or else the rule that the `Ai` broke.
/// An `Ai` is written before the `Board`, so a ship is only the columns and the rows that it covers.
fn play(
    level: Level,
    size: Size,
    ships: &[(Range<usize>, Range<usize>)],
    seed: u64,
) -> Result<Vec<(usize, usize, Shot)>, String> {
    let lengths = Vec::from_iter(ships.iter().map(|(xs, ys)| xs.len() * ys.len()));
    let mut ai = Ai::new(level, size, &lengths);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (mut unhit, mut shots) = (lengths.clone(), Vec::new());
    let mut is_open = vec![vec![true; size.width]; size.height];
    while unhit.iter().any(|&cells| cells > 0) {
        let (x, y) = ai.choose(&mut rng).ok_or("choose gave None too early")?;
        if !size.contains(x, y) || !is_open[y][x] {
            return Err(format!("choose gave ({x}, {y}), which is not open"));
        }
        is_open[y][x] = false;
        let mut shot = Miss;
        for (index, (xs, ys)) in ships.iter().enumerate() {
            if xs.contains(&x) && ys.contains(&y) {
                unhit[index] -= 1;
                let (name, length) = ("Ship".to_string(), lengths[index]);
                let sinking = Sunk { name, length };
                shot = if unhit[index] > 0 { Hit } else { sinking };
            }
        }
        ai.record(x, y, &shot);
        shots.push((x, y, shot));
    }
    Ok(shots)
}

/// Draws fleets until one has at least `gap` cells of water between any two ships.
fn random_ships(
    size: Size,
    lengths: &[usize],
    gap: usize,
    rng: &mut ChaCha8Rng,
) -> Vec<(Range<usize>, Range<usize>)> {
    let meet = |a: &Range<usize>, b: &Range<usize>| a.start < b.end + gap && b.start < a.end + gap;
    let mut ships = Vec::new();
    while let Some(&length) = lengths.get(ships.len()) {
        let (wide, high) = [(length, 1), (1, length)][rng.random_range(0..2)];
        let x = rng.random_range(0..=size.width - wide);
        let y = rng.random_range(0..=size.height - high);
        let new = (x..x + wide, y..y + high);
        if ships
            .iter()
            .any(|(xs, ys)| meet(xs, &new.0) && meet(ys, &new.1))
        {
            ships.clear();
        } else {
            ships.push(new);
        }
    }
    ships
}

/// `record` can only be seen through `choose`, so `choose` is tried first, before any shot.
fn first_choices(level: Level, seed: u64) {
    // On a square board, it does not matter yet which way round `new` has built its grid.
    first_choice("Ai::choose", level, 6, 6, seed);
    first_choice("Ai::choose or Ai::new", level, 9, 6, seed);
}

fn first_choice(function: &str, level: Level, width: usize, height: usize, seed: u64) {
    case("first_choice", &[&function, &level, &width, &height, &seed]);
    tries("Ai::new");
    let ai = Ai::new(level, Size::new(width, height), &[3]);
    tries(function);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let choice = ai.choose(&mut rng);
    // Only a panic says that `choose` is to blame. It may also find no point because `new` has left none open.
    tries("Ai::choose or Ai::new");
    gives(choice.is_some());
}

pub fn record(seed: u64) {
    first_choices(Easy, seed);
    first_choices(Normal, seed);
    let name = "Buoy".to_string();
    for (function, shot) in [
        ("Ai::record or Ai::choose", Miss),
        ("Ai::record or Ai::choose", Hit),
        // By now, `choose` is known to avoid both misses and hits.
        ("Ai::record", Sunk { name, length: 1 }),
    ] {
        remembers_one(function, shot.clone(), seed);
        remembers_many(function, shot, seed);
    }
    for level in [Easy, Normal] {
        for (x, y) in [(9, 0), (0, 6), (1000, 1000), (2, 2)] {
            ignores(level, x, y, seed);
        }
    }
}

/// If only one level repeats a shot, `record` has done its work, and that level's own check fails.
fn remembers_one(function: &str, result: Shot, seed: u64) {
    case(
        "remembers_one",
        &[&function, &format_args!("{}", as_rust(&result)), &seed],
    );
    tries("Ai::new");
    let mut easy = Ai::new(Easy, Size::new(2, 2), &[1, 2]);
    let mut normal = Ai::new(Normal, Size::new(2, 2), &[1, 2]);
    tries("Ai::record");
    easy.record(0, 0, &result);
    normal.record(0, 0, &result);
    tries(function);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut avoids = |ai: Ai| (0..40).all(|_| ai.choose(&mut rng) != Some((0, 0)));
    gives(avoids(easy) || avoids(normal));
}

fn remembers_many(function: &str, result: Shot, seed: u64) {
    case(
        "remembers_many",
        &[&function, &format_args!("{}", as_rust(&result)), &seed],
    );
    tries("Ai::record");
    let size = Size::new(9, 6);
    let mut ais = [Easy, Normal].map(|level| Ai::new(level, size, &[1, 2]));
    for ai in &mut ais {
        miss_all_but(ai, size, &[(2, 2), (4, 4)]);
        ai.record(2, 2, &result);
    }
    tries(function);
    let is_recorded = |(x, y)| size.contains(x, y) && (x, y) != (4, 4);
    let repeats = |ai| choices(ai, 40, seed).into_iter().flatten().any(is_recorded);
    gives(!repeats(&ais[0]) || !repeats(&ais[1]));
}

fn ignores(level: Level, x: usize, y: usize, seed: u64) {
    case("ignores", &[&level, &x, &y, &seed]);
    tries("Ai::record");
    let mut ai = Ai::new(level, Size::new(9, 6), &[3]);
    ai.record(2, 2, &Miss);
    tries("Ai::choose");
    let before = choices(&ai, 10, seed);
    gives(before[0].is_some());
    // An `Ai` that cannot repeat its own choices fails the probe `seed`, so it must not fail here too.
    let is_steady = choices(&ai, 10, seed) == before;
    tries("Ai::record");
    ai.record(x, y, &Hit);
    gives(choices(&ai, 10, seed) == before || !is_steady);
}

/// The rules that hold for `Easy` and for `Normal`.
fn finishing(level: Level, seed: u64) {
    first_choices(level, seed);
    first_choice("Ai::choose or Ai::new", level, 5, 17, seed);
    let mut rng = ChaCha8Rng::seed_from_u64(!seed);
    for (width, height) in [(9, 6), (5, 17)] {
        let (right, bottom) = (width - 1, height - 1);
        corner(level, width, height, 0, 0, 1, 0);
        corner(level, width, height, right, bottom, right, bottom - 1);
        sinking_is_kept(level, seed);
        last_point(level, width, height, right - 1, bottom);
        no_ship_left(level, width, height);
        // A ship of length 1 can hide from a checkerboard.
        for lengths in [&[2, 3, 3, 4, 5][..], &[1, 1, 2]] {
            for game in 0..4 {
                let ships = random_ships(Size::new(width, height), lengths, 0, &mut rng);
                whole_game(level, width, height, &ships, seed + game);
            }
        }
    }
}

/// A whole game would not tell whether `record` or `choose` fails at an edge, so this case comes before the games.
fn corner(
    level: Level,
    width: usize,
    height: usize,
    x: usize,
    y: usize,
    next_x: usize,
    next_y: usize,
) {
    case(
        "corner",
        &[&level, &width, &height, &x, &y, &next_x, &next_y],
    );
    tries("Ai::new");
    let mut ai = Ai::new(level, Size::new(width, height), &[2, 2, 3]);
    tries("Ai::record");
    ai.record(x, y, &Hit);
    tries("Ai::choose");
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    does(ai.choose(&mut rng).is_some());
    tries("Ai::record");
    let name = "Raft".to_string();
    ai.record(next_x, next_y, &Sunk { name, length: 2 });
    tries("Ai::choose");
    does(ai.choose(&mut rng).is_some());
}

/// Every game has sinkings, so each probe that plays games tries one first.
fn sinking_is_kept(level: Level, seed: u64) {
    case("sinking_is_kept", &[&level, &seed]);
    tries("Ai::record");
    let mut ai = Ai::new(level, Size::new(9, 6), &[1, 2]);
    miss_all_but(&mut ai, Size::new(9, 6), &[(2, 2), (4, 4)]);
    let name = "Buoy".to_string();
    ai.record(2, 2, &Sunk { name, length: 1 });
    tries("Ai::record or Ai::choose");
    let mut wrong = BTreeSet::from_iter(choices(&ai, 40, seed));
    wrong.remove(&Some((4, 4)));
    // If it repeats misses too, the mistake is not about sinking, and a later case names it.
    let forgets_the_sinking = Vec::from_iter(wrong) == [Some((2, 2))];
    gives(forgets_the_sinking);
}

fn last_point(level: Level, width: usize, height: usize, x: usize, y: usize) {
    case("last_point", &[&level, &width, &height, &x, &y]);
    tries("Ai::record");
    let mut ai = Ai::new(level, Size::new(width, height), &[1]);
    miss_all_but(&mut ai, Size::new(width, height), &[(x, y)]);
    tries("Ai::choose");
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    does(ai.choose(&mut rng));
    tries("Ai::record");
    let name = "Buoy".to_string();
    ai.record(x, y, &Sunk { name, length: 1 });
    tries("Ai::choose");
    does(ai.choose(&mut rng));
}

fn no_ship_left(level: Level, width: usize, height: usize) {
    case("no_ship_left", &[&level, &width, &height]);
    tries("Ai::record");
    let mut ai = Ai::new(level, Size::new(width, height), &[1]);
    let name = "Buoy".to_string();
    ai.record(0, 0, &Sunk { name, length: 1 });
    tries("Ai::choose");
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    does(ai.choose(&mut rng).is_some());
}

fn whole_game(
    level: Level,
    width: usize,
    height: usize,
    fleet: &[(Range<usize>, Range<usize>)],
    seed: u64,
) {
    case("whole_game", &[&level, &width, &height, &fleet, &seed]);
    tries("Ai::choose");
    let ships = fleet;
    gives(play(level, Size::new(width, height), ships, seed).err());
}

pub fn easy(seed: u64) {
    finishing(Easy, seed);
    even_chances(seed);
}

fn even_chances(seed: u64) {
    case("even_chances", &[&seed]);
    tries("Ai::choose");
    let mut ai = Ai::new(Easy, Size::new(6, 5), &[2]);
    ai.record(2, 2, &Hit);
    ai.record(3, 2, &Miss);
    let mut counts = BTreeMap::new();
    for choice in choices(&ai, 2800, seed) {
        *counts.entry(choice).or_insert(0) += 1;
    }
    gives(counts.len());
    // Each open point is expected 100 times. Fair draws leave these bounds less than once in 100 million runs.
    gives(counts.values().all(|count| (40..170).contains(count)));
}

pub fn normal(seed: u64) {
    finishing(Normal, seed);
}

pub fn hard(seed: u64) {
    for level in [Hard, Easy, Normal] {
        tells_the_expert(level);
    }
    best_points(&[(2, 2), (3, 2)], seed);
    best_points(&[], seed);
}

fn rounded(map: Vec<Vec<f64>>) -> String {
    Vec::from_iter(map.iter().map(|row| format!("{row:.1?}"))).join("\n")
}

fn tells_the_expert(level: Level) {
    case("tells_the_expert", &[&level]);
    tries("Ai::new");
    let mut ai = Ai::new(level, Size::new(7, 3), &[2, 2, 4]);
    tries("Ai::heat_map or Ai::new");
    shows(rounded(ai.heat_map()));
    // The heat map is right so far, so it now shows what `record` tells the expert.
    tries("Ai::record");
    ai.record(6, 0, &Hit);
    shows(rounded(ai.heat_map()));
    let name = "Raft".to_string();
    ai.record(6, 1, &Sunk { name, length: 2 });
    shows(rounded(ai.heat_map()));
    ai.record(0, 2, &Miss);
    shows(rounded(ai.heat_map()));
    ai.record(2, 2, &Hit);
    ai.record(3, 2, &Hit);
    shows(rounded(ai.heat_map()));
}

fn best_points(hits: &[(usize, usize)], seed: u64) {
    case("best_points", &[&hits, &seed]);
    tries("Ai::choose");
    let mut ai = Ai::new(Hard, Size::new(7, 3), &[2, 4]);
    for &(x, y) in hits {
        ai.record(x, y, &Hit);
    }
    // With so many tries, each of a few best points comes up.
    let chosen = BTreeSet::from_iter(choices(&ai, 100, seed));
    gives(Vec::from_iter(chosen));
}

pub fn seed(of_ships: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(of_ships);
    let ships = random_ships(Size::new(8, 8), &[2, 3, 4], 0, &mut rng);
    for level in [Easy, Normal] {
        same_choices(level, of_ships);
        for seed in 0..3 {
            same_game(level, &ships, seed);
        }
    }
    other_games(&ships);
}

fn same_choices(level: Level, seed: u64) {
    case("same_choices", &[&level, &seed]);
    tries("Ai::choose");
    let ai = Ai::new(level, Size::new(8, 8), &[2, 3, 4]);
    let twin = Ai::new(level, Size::new(8, 8), &[2, 3, 4]);
    gives(choices(&ai, 10, seed) == choices(&twin, 10, seed));
}

fn same_game(level: Level, fleet: &[(Range<usize>, Range<usize>)], seed: u64) {
    case("same_game", &[&level, &fleet, &seed]);
    tries("Ai::choose");
    let (size, ships) = (Size::new(8, 8), fleet);
    let first = play(level, size, ships, seed);
    gives(play(level, size, ships, seed) == first);
}

fn other_games(fleet: &[(Range<usize>, Range<usize>)]) {
    case("other_games", &[&fleet]);
    tries("Ai::choose");
    let (size, ships) = (Size::new(8, 8), fleet);
    let first = play(Easy, size, ships, 0);
    gives((1..10).any(|seed| play(Easy, size, ships, seed) != first));
}

pub fn follow_up(seed: u64) {
    first_choices(Normal, seed);
    sinking_is_kept(Normal, seed);
    // Only following up shows whether `record` tells a hit from a miss.
    for last in [(5, 4), (3, 4), (4, 5), (4, 3)] {
        finds_the_rest("Ai::choose or Ai::record", &[(4, 4)], last, 2, 6, seed);
    }
    finds_the_rest(
        "Ai::choose or Ai::record",
        &[(4, 4), (5, 4)],
        (3, 4),
        3,
        8,
        seed,
    );
    for at in [3, 4] {
        for (edge, inner) in [(0, 1), (1, 0), (7, 8), (8, 7)] {
            finds_the_rest("Ai::choose", &[(edge, at)], (inner, at), 2, 6, seed);
            finds_the_rest("Ai::choose", &[(at, edge)], (at, inner), 2, 6, seed);
        }
    }
    let mut rng = ChaCha8Rng::seed_from_u64(!seed);
    // `most` is the number of cells that lie beside the ships, which bounds the misses after a hit.
    for (lengths, most) in [(&[4][..], 10), (&[2, 3], 14)] {
        for game in 0..12 {
            let ships = random_ships(Size::new(9, 9), lengths, 1, &mut rng);
            few_misses(&ships, most, seed + game);
        }
    }
}

fn finds_the_rest(
    function: &str,
    hits: &[(usize, usize)],
    last: (usize, usize),
    length: usize,
    most: usize,
    seed: u64,
) {
    case(
        "finds_the_rest",
        &[&function, &hits, &last, &length, &most, &seed],
    );
    tries(function);
    let mut ai = Ai::new(Normal, Size::new(9, 9), &[length]);
    for &(x, y) in hits {
        ai.record(x, y, &Hit);
    }
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (rest_of_the_ship, mut misses) = (last, 0);
    while misses <= most {
        let (x, y) = ai.choose(&mut rng).unwrap();
        if (x, y) == rest_of_the_ship {
            break;
        }
        ai.record(x, y, &Miss);
        misses += 1;
    }
    gives(misses <= most);
}

fn few_misses(fleet: &[(Range<usize>, Range<usize>)], most: usize, seed: u64) {
    case("few_misses", &[&fleet, &most, &seed]);
    tries("Ai::choose");
    let ships = fleet;
    let (mut open_hits, mut misses_after_a_hit) = (0, 0);
    for (_, _, shot) in play(Normal, Size::new(9, 9), ships, seed).unwrap() {
        match shot {
            Miss if open_hits > 0 => misses_after_a_hit += 1,
            Miss => {}
            Hit => open_hits += 1,
            Sunk { length, .. } => open_hits -= length - 1,
        }
    }
    gives(misses_after_a_hit <= most);
}

pub fn strength(seed: u64) {
    first_choices(Normal, seed);
    sinking_is_kept(Normal, seed);
    let (mean, games, passes) = mean_shots(seed);
    let remark = if mean > 65.0 && passes {
        "The goal is 65 or fewer. You pass only because this may be bad luck, so check that you search in a checkerboard."
    } else {
        "The model answer needs 95 at easy, 61 at normal and 44 at hard."
    };
    eprintln!(
        "Figure: Your normal level needs about {mean:.0} shots on 10x10 (the mean of {games} games). {remark}"
    );
    way_of_its_own();
}

/// Returns the mean, the number of games, and whether the mean is good enough.
fn mean_shots(seed: u64) -> (f64, u64, bool) {
    case("mean_shots", &[&seed]);
    tries("Ai::choose");
    let (size, mut rng) = (Size::new(10, 10), ChaCha8Rng::seed_from_u64(seed));
    let (mut games, mut shots) = (0, 0);
    let (mean, is_too_weak) = loop {
        let ships = random_ships(size, &[2, 3, 3, 4, 5], 0, &mut rng);
        shots += play(Normal, size, &ships, rng.random()).unwrap().len();
        games += 1;
        let mean = shots as f64 / games as f64;
        // This is the standard error, if one game has a standard deviation of 16 shots. That is generous: the model answer has 9.
        let luck = 16.0 / (games as f64).sqrt();
        // A mean is 5.1 standard errors too high less than once in four million tries, and a run has up to four such tries.
        let is_too_weak = mean > 65.0 + 5.1 * luck;
        let is_settled = games % 100 == 0 && (is_too_weak || mean <= 65.0);
        // A clever `Ai` may be slow, so a clear case is settled early.
        let is_strong = games >= 20 && mean + 3.0 * luck <= 65.0;
        if is_settled || is_strong || games == 400 {
            break (mean, is_too_weak);
        }
    };
    let mean_if_too_weak = is_too_weak.then_some(mean.round());
    gives(mean_if_too_weak);
    (mean, games, !is_too_weak)
}

fn way_of_its_own() {
    case("way_of_its_own", &[]);
    tries("Ai::choose");
    let (size, mut rng) = (Size::new(8, 8), ChaCha8Rng::seed_from_u64(1));
    let first = [(0..2, 1..2), (5..6, 1..4), (1..5, 6..7)];
    let second = [(6..7, 5..7), (2..5, 0..1), (1..2, 3..7)];
    let mut copies_hard = true;
    for ships in [first, second] {
        let mut hard = Ai::new(Hard, size, &[2, 3, 4]);
        for (x, y, shot) in play(Normal, size, &ships, rng.random()).unwrap() {
            // With so many tries, each of a few best points comes up.
            let mut best = (0..100).map(|_| hard.choose(&mut rng));
            copies_hard = copies_hard && best.any(|point| point == Some((x, y)));
            hard.record(x, y, &shot);
        }
    }
    gives(copies_hard);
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
