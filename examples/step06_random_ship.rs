//! Step 6: ships are placed at random, and the same seed places them in the same way again.
//!
//! `cargo run --example step06_random_ship`

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game;
use ship_sinking::sea::{Sea, SeaError};
use ship_sinking::ship::Ship;

fn main() -> Result<(), SeaError> {
    println!("With the seed 1:\n{}", two_ships(1)?);
    println!("With the seed 2:\n{}", two_ships(2)?);
    print!("With the seed 1 again:\n{}", two_ships(1)?);
    Ok(())
}

fn two_ships(seed: u64) -> Result<Sea, SeaError> {
    let mut sea = Sea::new(4, 6);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    Ship::reset_letters();
    game::place_at_random(&mut sea, 4, &mut rng)?;
    game::place_at_random(&mut sea, 3, &mut rng)?;
    Ok(sea)
}
