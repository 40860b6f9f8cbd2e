//! The global letter counter. Threads share it, so this file holds a single test,
//! which then has its process to itself.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game;
use ship_sinking::position::Orientation;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

#[test]
fn letters_start_at_a_are_never_skipped_and_wrap_after_z() {
    let next = |_| Ship::new(0, 0, Orientation::Vertical, 2).letter();
    let letters: String = (0..26 * 20).map(next).collect();
    assert_eq!(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ".repeat(20));

    for seed in 0..200 {
        let mut sea = Sea::new(10, 10);
        game::build_fleet(&mut sea, 8, &mut ChaCha8Rng::seed_from_u64(seed)).unwrap();
        let letters: String = sea.ships().iter().map(Ship::letter).collect();
        assert_eq!(letters, "ABCDEFGH", "seed {seed}");
    }

    Ship::with_letter(0, 0, Orientation::Vertical, 2, 'X');
    assert_eq!(next(0), 'I');
}
