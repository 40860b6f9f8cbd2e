//! Tries `draw_size` and `build_fleet`, also over many fleets, and prints what happens.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game::{self, COLUMNS, ROWS, SHIPS};
use ship_sinking::sea::{Sea, SeaError};

pub fn run() -> Result<(), SeaError> {
    show_sizes(42);
    show_fleet(42, SHIPS)?;
    show_fleet(7, 3)?;
    show_shares(200)
}

fn show_sizes(seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    print!("Sizes drawn with seed {seed}:");
    for _ in 0..20 {
        print!(" {}", game::draw_size(&mut rng));
    }
    println!("\n");
}

fn show_fleet(seed: u64, ships: usize) -> Result<(), SeaError> {
    let mut sea = Sea::new(ROWS, COLUMNS);
    game::build_fleet(&mut sea, ships, &mut ChaCha8Rng::seed_from_u64(seed))?;
    println!("{ships} ships with seed {seed}, lettered from A:\n{sea}");
    Ok(())
}

fn show_shares(fleets: usize) -> Result<(), SeaError> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut sizes = Vec::new();
    for _ in 0..fleets {
        let mut sea = Sea::new(ROWS, COLUMNS);
        game::build_fleet(&mut sea, SHIPS, &mut rng)?;
        for ship in sea.ships() {
            sizes.push(ship.size());
        }
    }
    println!("{fleets} fleets come close to 20%, 30% and 50%:");
    for size in 2..=4 {
        let count = sizes.iter().filter(|&&drawn| drawn == size).count();
        let percent = 100.0 * count as f64 / sizes.len() as f64;
        println!("size {size}: {count} ships, {percent:.0}%");
    }
    Ok(())
}
