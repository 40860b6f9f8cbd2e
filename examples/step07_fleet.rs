//! Step 7: a whole fleet, and how often each size of ship is drawn.
//!
//! `cargo run --example step07_fleet`

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game::{self, COLUMNS, ROWS, SHIPS, SIZE_CHANCES};
use ship_sinking::sea::{Sea, SeaError};

fn main() -> Result<(), SeaError> {
    let mut rng = ChaCha8Rng::seed_from_u64(42);
    let mut sea = Sea::new(ROWS, COLUMNS);
    game::build_fleet(&mut sea, SHIPS, &mut rng)?;
    println!("The fleet of the seed 42:\n{sea}");

    // The count for size 3 is counts[3].
    let mut counts = [0; 5];
    for _ in 0..1000 {
        counts[game::draw_size(&mut rng)] += 1;
    }
    println!("Of 1000 further draws:");
    for &(size, chance) in SIZE_CHANCES {
        let count = counts[size];
        println!("{count} are size {size}, which has a chance of {chance}%.");
    }
    Ok(())
}
