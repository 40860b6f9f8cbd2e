//! Seeded property tests: what holds whatever the player types.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game::{self, Ending};
use ship_sinking::sea::Sea;

/// A small sea, so that random shots reach every ending.
fn play(seed: u64, miss_limit: usize, mut input: &[u8]) -> (Ending, String) {
    let mut sea = Sea::new(4, 4);
    game::build_fleet(&mut sea, 1, &mut ChaCha8Rng::seed_from_u64(seed)).unwrap();
    let mut output = Vec::new();
    let mode = game::welcome(&mut input, &mut output, 1, miss_limit).unwrap();
    let ending = game::play(&mut input, &mut output, &mut sea, mode, miss_limit).unwrap();
    (ending, String::from_utf8(output).unwrap())
}

fn lines() -> impl Strategy<Value = Vec<u8>> {
    let line = prop_oneof![
        4 => "[0-4]\n".prop_map(String::into_bytes),
        1 => prop::collection::vec(any::<u8>(), 0..8),
    ];
    prop::collection::vec(line, 0..150).prop_map(|lines| lines.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(42),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_end_in_one_of_the_three_endings(seed: u64, limit in 1..40_usize, input in lines()) {
        let (ending, output) = play(seed, limit, &input);
        let last_words = match ending {
            Ending::Won => "You won!\n",
            Ending::Lost => "You lost!\n",
            Ending::Quit => " used.\n",
        };
        prop_assert!(output.ends_with(last_words));
    }

    #[test]
    fn shots_equal_hits_plus_misses(seed: u64, limit in 1..40_usize, input in lines()) {
        let (_, output) = play(seed, limit, &input);
        let shots = output.matches("has been hit").count() + output.matches("No ship was").count();
        let last_line = output.lines().last().unwrap();
        let count = format!(" {shots} shot");
        prop_assert!(last_line.contains(&count));
    }
}
