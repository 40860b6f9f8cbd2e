//! Tries `place_at_random` with several seeds.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

use crate::harness::probing::{case, does, shows, tries};

pub fn run() {
    // The same seed must give the same ships again.
    for seed in [1, 2, 3, 4, 5, 6, 7, 8, 42, 42] {
        try_seed(seed);
    }
    only_one_place(1, 12);
    only_one_place(12, 1);
}

fn try_seed(seed: u64) {
    case("try_seed", &[&seed]);
    tries("place_at_random");
    // On so small a sea, most tries do not fit.
    let mut sea = Sea::new(4, 6);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    Ship::reset_letters();
    does(game::place_at_random(&mut sea, 4, &mut rng));
    shows(sea.to_string());
    does(game::place_at_random(&mut sea, 3, &mut rng));
    shows(sea.to_string());
    does(game::place_at_random(&mut sea, 2, &mut rng));
    shows(sea.to_string());
}

fn only_one_place(rows: usize, columns: usize) {
    case("only_one_place", &[&rows, &columns]);
    tries("place_at_random");
    let mut sea = Sea::new(rows, columns);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    does(game::place_at_random(&mut sea, 12, &mut rng));
}
