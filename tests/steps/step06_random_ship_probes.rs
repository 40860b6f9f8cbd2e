//! Tries `place_at_random` with several seeds, and prints what happens.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game;
use ship_sinking::sea::{Sea, SeaError};
use ship_sinking::ship::Ship;

pub fn run() -> Result<(), SeaError> {
    for seed in [1, 2, 3, 42, 42] {
        show(seed)?;
    }
    for (rows, columns) in [(1, 12), (12, 1)] {
        let mut sea = Sea::new(rows, columns);
        let placed = game::place_at_random(&mut sea, 12, &mut ChaCha8Rng::seed_from_u64(1));
        println!("A ship that fills a sea of {rows} by {columns}: {placed:?}");
    }
    Ok(())
}

fn show(seed: u64) -> Result<(), SeaError> {
    // On so small a sea, most tries do not fit.
    let mut sea = Sea::new(4, 6);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    Ship::reset_letters();
    let first = game::place_at_random(&mut sea, 4, &mut rng)?;
    let second = game::place_at_random(&mut sea, 3, &mut rng)?;
    println!("Seed {seed} places ships {first} and {second}:\n{sea}");
    Ok(())
}
