//! Tries `place_at_random` with several seeds.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

use crate::harness::probing::{call, gives, shows};

pub fn run() {
    // The same seed must give the same ships again.
    for seed in [1, 2, 3, 42, 42] {
        try_seed(seed);
    }
    for (rows, columns) in [(1, 12), (12, 1)] {
        call(
            "place_at_random",
            &format!(
                "place_at_random(&mut Sea::new({rows}, {columns}), 12, &mut rng), with the seed 1"
            ),
        );
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        gives(game::place_at_random(
            &mut Sea::new(rows, columns),
            12,
            &mut rng,
        ));
    }
}

fn try_seed(seed: u64) {
    let mut text = format!("On an empty 4 by 6 sea, with the seed {seed} and the letters reset:");
    call("place_at_random", &text);
    // On so small a sea, most tries do not fit.
    let mut sea = Sea::new(4, 6);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    Ship::reset_letters();

    for size in [4, 3] {
        text += &format!("\nplace_at_random(&mut sea, {size}, &mut rng)");
        call("place_at_random", &text);
        gives(game::place_at_random(&mut sea, size, &mut rng));
        call("place_at_random", &format!("{text}\nand then sea.ships()"));
        for ship in sea.ships() {
            describe(ship);
        }
        text.push(';');
    }
}

fn describe(ship: &Ship) {
    let (letter, row, column) = (ship.letter(), ship.row(), ship.column());
    let (way, size) = (ship.orientation(), ship.size());
    shows(format!(
        "{letter}: row {row}, column {column}, {way:?}, size {size}"
    ));
}
