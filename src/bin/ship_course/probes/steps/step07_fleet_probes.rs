//! Tries `draw_size`, then `build_fleet`, and the two constants that give the fleet its sea.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::game;
use ship_sinking::sea::Sea;

use crate::harness::probing::{call, gives, shows};

pub fn run() {
    call("ROWS", "ROWS");
    gives(game::ROWS);
    call("COLUMNS", "COLUMNS");
    gives(game::COLUMNS);

    for number in [0, 19, 20, 49, 50, 99] {
        try_number(number);
    }
    try_sizes(42);
    try_fleets(42, 8);
    try_fleets(7, 3);
}

fn try_number(number: u32) {
    let text = format!("draw_size(&mut rng), when rng.random_range(0..100_u32) gives {number}");
    call("draw_size", &text);
    let mut rng = about_to_draw(number);
    let mut after_one_draw = rng.clone();
    after_one_draw.random_range(0..100_u32);
    gives(game::draw_size(&mut rng));

    // A draw too many would change every ship that comes after it.
    call("draw_size", &text);
    if rng == after_one_draw {
        shows("a size, after exactly that one draw");
    } else {
        shows("a size, after other draws than that one");
    }
}

/// A generator whose next draw from 0..100 is this number.
fn about_to_draw(number: u32) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    while rng.clone().random_range(0..100_u32) != number {
        rng.random_range(0..100_u32);
    }
    rng
}

fn try_sizes(seed: u64) {
    call(
        "draw_size",
        &format!("draw_size(&mut rng), 20 times with the seed {seed}"),
    );
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut sizes = Vec::new();
    for _ in 0..20 {
        sizes.push(game::draw_size(&mut rng));
    }
    gives(sizes);

    call(
        "draw_size",
        &format!("draw_size(&mut rng), 2000 more times with the seed {seed}"),
    );
    let (mut twos, mut threes, mut fours) = (0, 0, 0);
    for _ in 0..2000 {
        match game::draw_size(&mut rng) {
            2 => twos += 1,
            3 => threes += 1,
            4 => fours += 1,
            _ => {}
        }
    }
    shows(format!(
        "{twos} of size 2, {threes} of size 3 and {fours} of size 4"
    ));
}

fn try_fleets(seed: u64, ships: usize) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    try_fleet(&format!("With the seed {seed}"), ships, &mut rng);
    try_fleet(
        &format!("After one such fleet with the seed {seed}"),
        ships,
        &mut rng,
    );
}

fn try_fleet(set_up: &str, ships: usize, rng: &mut ChaCha8Rng) {
    let text =
        format!("{set_up}, on a new 10 by 10 sea:\nbuild_fleet(&mut sea, {ships}, &mut rng)");
    call("build_fleet", &text);
    let mut sea = Sea::new(10, 10);
    gives(game::build_fleet(&mut sea, ships, rng));

    let (mut letters, mut sizes) = (Vec::new(), Vec::new());
    for ship in sea.ships() {
        letters.push(ship.letter());
        sizes.push(ship.size());
    }
    call(
        "build_fleet",
        &format!("{text}\nand then the letters of sea.ships()"),
    );
    gives(letters);
    call(
        "build_fleet",
        &format!("{text}\nand then the sizes of sea.ships()"),
    );
    gives(sizes);
    call("build_fleet", &format!("{text}\nand then sea.to_string()"));
    shows(&sea);
}
