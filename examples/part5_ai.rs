//! Part 5: an `Ai` searches for one ship. It needs no board, only the result of each shot.
//!
//! `ship_course play --example part5_ai`, or `cargo run --example part5_ai`

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::ai::{Ai, Level};
use ship_sinking::battleship::board::Shot;
use ship_sinking::battleship::size::Size;

fn main() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut ai = Ai::new(Level::Normal, Size::new(6, 5), &[3]);
    let canoe = [(1, 2), (2, 2), (3, 2)];
    let mut hits = 0;

    // An `Ai` that repeats its shots must not keep this running for ever.
    for _ in 0..30 {
        let (x, y) = ai.choose(&mut rng).expect("some points are still open");
        let mut shot = Shot::Miss;
        if canoe.contains(&(x, y)) {
            hits += 1;
            shot = Shot::Hit;
        }
        if hits == 3 {
            let name = "Canoe".to_string();
            shot = Shot::Sunk { name, length: 3 };
        }
        println!("({x},{y}): {shot:?}");
        ai.record(x, y, &shot);
        if hits == 3 {
            break;
        }
    }
}
