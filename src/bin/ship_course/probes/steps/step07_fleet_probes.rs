//! Tries `draw_size`, then `build_fleet`, and the two constants that give the fleet its sea.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::game;
use ship_sinking::position::Orientation::Vertical;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

use crate::harness::probing::{case, does, gives, shows, tries};

pub fn run() {
    size_constants();
    for number in [0, 19, 20, 49, 50, 99] {
        one_size(seed_that_draws(number));
    }
    try_sizes(42);
    try_fleets(42, 8);
    try_fleets(7, 3);
    try_fleets(1, 12);
}

fn size_constants() {
    case("size_constants", &[]);
    tries("ROWS");
    gives(game::ROWS);
    tries("COLUMNS");
    gives(game::COLUMNS);
}

/// A seed whose first draw from 0..100 is this number.
fn seed_that_draws(number: u32) -> u64 {
    let mut seed = 1;
    while ChaCha8Rng::seed_from_u64(seed).random_range(0..100_u32) != number {
        seed += 1;
    }
    seed
}

fn one_size(seed: u64) {
    case("one_size", &[&seed]);
    tries("draw_size");
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut twin = rng.clone();
    does(twin.random_range(0..100_u32));
    does(game::draw_size(&mut rng));
    // A draw too many would change every ship that comes after it.
    let has_drawn_once = rng == twin;
    gives(has_drawn_once);
}

fn try_sizes(seed: u64) {
    case("try_sizes", &[&seed]);
    tries("draw_size");
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut sizes = Vec::new();
    for _ in 0..2000 {
        sizes.push(game::draw_size(&mut rng));
    }
    gives(&sizes[..15]);
    gives(sizes.iter().filter(|size| **size == 2).count());
    gives(sizes.iter().filter(|size| **size == 3).count());
    gives(sizes.iter().filter(|size| **size == 4).count());
}

fn try_fleets(seed: u64, ships: usize) {
    first_fleet(seed, ships);
    second_fleet(seed, ships);
}

fn first_fleet(seed: u64, ships: usize) {
    case("first_fleet", &[&seed, &ships]);
    tries("build_fleet");
    let mut sea = Sea::new(10, 10);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let _uses_up_a_letter = Ship::new(0, 0, Vertical, 2);
    does(game::build_fleet(&mut sea, ships, &mut rng));
    gives(String::from_iter(sea.ships().iter().map(Ship::letter)));
    gives(Vec::from_iter(sea.ships().iter().map(Ship::size)));
    shows(sea.to_string());
}

/// The second fleet shows whether the first has made a draw too many, or has used a copy of the generator.
fn second_fleet(seed: u64, ships: usize) {
    case("second_fleet", &[&seed, &ships]);
    tries("build_fleet");
    let (mut first, mut second) = (Sea::new(10, 10), Sea::new(10, 10));
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    does(game::build_fleet(&mut first, ships, &mut rng));
    does(game::build_fleet(&mut second, ships, &mut rng));
    shows(second.to_string());
}
