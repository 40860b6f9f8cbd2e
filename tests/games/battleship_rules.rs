//! The project's classes, with seeded property tests. `tests/probes/homework.rs` covers `Ship` and `Cell`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::ai::{Ai, Level};
use ship_sinking::battleship::board::{Board, BoardError, Shot};
use ship_sinking::battleship::descriptions::Descriptions;
use ship_sinking::battleship::parser::{Command, Parser};
use ship_sinking::battleship::ship::{Ship, ShipError};
use ship_sinking::battleship::size::Size;

fn fleet(lengths: &[usize]) -> Vec<(String, usize)> {
    lengths
        .iter()
        .map(|&length| ("Ship".to_string(), length))
        .collect()
}

fn sunk(length: usize) -> Shot {
    let name = "Ship".to_string();
    Shot::Sunk { name, length }
}

#[test]
fn descriptions_start_again_after_the_raft() {
    let mut descriptions = Descriptions::new();
    let lengths: Vec<usize> = (0..12).map(|_| descriptions.next_ship().1).collect();
    assert_eq!(lengths, [2, 3, 3, 4, 5, 2, 2, 3, 2, 2, 2, 3]);
    assert!(Descriptions::custom(&[]).is_none());
}

#[test]
fn extreme_values_are_errors_and_not_panics() {
    let (huge, mut rng) = (usize::MAX, ChaCha8Rng::seed_from_u64(1));
    for (x, y, length, side) in [
        (huge, 0, 2, 5),
        (0, huge, 2, 5),
        (1, 1, huge, 5),
        (0, 0, 1, 0),
    ] {
        let ship = Ship::new("Ship", x, y, length, true, Size::new(side, side));
        assert_eq!(ship.err(), Some(ShipError::OffBoard));
    }
    let mut descriptions = Descriptions::custom(&fleet(&[8])).unwrap();
    let mut random =
        |width, height| Ship::random(&mut descriptions, Size::new(width, height), &mut rng);
    assert!((0..20).all(|_| random(8, 5).unwrap().is_horizontal()));
    assert!((0..20).all(|_| !random(5, 8).unwrap().is_horizontal()));
    assert_eq!(random(7, 7).err(), Some(ShipError::OffBoard));
}

#[test]
fn ships_may_touch_but_not_overlap_and_a_refusal_changes_nothing() {
    let mut board = Board::new(Size::new(6, 5));
    let ship =
        |x, y, is_horizontal| Ship::new("Ship", x, y, 2, is_horizontal, Size::new(9, 9)).unwrap();
    assert_eq!(board.place(ship(0, 1, true)), Ok(()));
    assert_eq!(board.place(ship(1, 0, false)), Err(BoardError::Overlap));
    assert_eq!(board.place(ship(5, 0, true)), Err(BoardError::OffBoard));
    assert_eq!(board.place(ship(2, 0, false)), Ok(()));
    assert_eq!(board.shoot(1, 0), Ok(Shot::Miss));
    assert_eq!(board.shoot(0, 5), Err(BoardError::OffBoard));
    assert_eq!(
        [board.shoot(0, 1), board.shoot(1, 1)],
        [Ok(Shot::Hit), Ok(sunk(2))]
    );
    assert!(!board.ships().all_sunk());
}

#[test]
fn every_arrangement_of_a_fleet_is_equally_likely() {
    // Two ships of length 2 have 22 arrangements here. The upright one in the middle is in only 2,
    // but placing one ship at a time would choose it once in 7.
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let is_in_the_middle = |_: &usize| {
        let mut board = Board::new(Size::new(3, 2));
        board.place_at_random(&fleet(&[2, 2]), &mut rng).unwrap();
        let first = &board.ships().all()[0];
        !first.is_horizontal() && first.x_position() == 1
    };
    let share = (0..10_000).filter(is_in_the_middle).count() as f64 / 10_000.0;
    assert!((share - 2.0 / 22.0).abs() < 0.01, "{share}");
}

#[test]
fn a_fleet_that_fills_the_board_is_placed() {
    let standard = [2, 3, 3, 4, 5, 2, 2, 3, 2, 2];
    for (width, height, lengths) in [
        (7, 4, standard.to_vec()),
        (14, 14, standard.repeat(7)),
        (30, 30, vec![30; 30]),
        (5, 5, vec![3; 8]),
    ] {
        for seed in 0..3 {
            let mut board = Board::new(Size::new(width, height));
            let placed =
                board.place_at_random(&fleet(&lengths), &mut ChaCha8Rng::seed_from_u64(seed));
            assert_eq!((placed, board.ships().all().len()), (Ok(()), lengths.len()));
        }
    }
}

#[test]
fn a_sinking_among_touching_ships_keeps_every_reading() {
    // The ship of length 2 ends at x = 2. Its other cell is x = 1 or x = 3, so the longer ship
    // goes on from the other of those: down, or along the row.
    let mut ai = Ai::new(Level::Hard, Size::new(6, 3), &[2, 3]);
    ai.record(1, 0, &Shot::Hit);
    ai.record(3, 0, &Shot::Hit);
    ai.record(2, 0, &sunk(2));
    let heat = ai.heat_map();
    let (third, none) = (1.0 / 3.0, 0.0);
    let expected = [
        [none, none, none, none, third, third],
        [none, third, none, third, none, none],
    ];
    for (actual, expected) in heat.concat().into_iter().zip(expected.concat()) {
        assert!((actual - expected).abs() < 1e-9, "{heat:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(42),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Up to 12 ships on so small a board touch nearly always.
    #[test]
    fn the_computer_fires_only_new_shots_on_the_board_and_finishes(
        seed: u64,
        (width, height) in (5..10_usize, 5..10_usize),
        lengths in prop::collection::vec(1..6_usize, 1..12),
        level in prop::sample::select(&[Level::Easy, Level::Normal, Level::Hard, Level::Hard][..]),
    ) {
        let (size, mut rng) = (Size::new(width, height), ChaCha8Rng::seed_from_u64(seed));
        let mut board = Board::new(size);
        prop_assume!(board.place_at_random(&fleet(&lengths), &mut rng).is_ok());
        let mut ai = Ai::new(level, size, &lengths);
        while !board.ships().all_sunk() {
            let (x, y) = ai.choose(&mut rng).unwrap();
            // The board refuses a repeated shot, and one that is off it.
            ai.record(x, y, &board.shoot(x, y)?);
            // No cell that holds a ship is ever ruled out.
            let heat = ai.heat_map();
            for (x, y) in (0..width * height).map(|cell| (cell % width, cell / width)) {
                let cell = board.cell(x, y).unwrap();
                prop_assert!(cell.is_hit() || cell.ship().is_none() || heat[y][x] > 0.0);
            }
        }
    }

    #[test]
    fn the_parser_takes_any_text(line in "\\PC*|[-0-9 ,()]{0,30}[hvHV]?|(fire )?[0-9]{1,2} [0-9]") {
        let size = Size::new(12, 7);
        match Parser::new(size).parse(&line) {
            Ok(Command::Fire { x, y } | Command::Place { x, y, .. }) => prop_assert!(size.contains(x, y)),
            Ok(_) => prop_assert!(line.contains(char::is_alphabetic)),
            Err(error) => prop_assert!(error.to_string().ends_with('.')),
        }
    }

    #[test]
    fn every_spelling_of_a_shot_means_the_same(x in 0..12_usize, y in 0..7_usize) {
        for line in [format!("{x} {y}"), format!("{x},{y}"), format!(" ({x}, {y}) "), format!("FIRE {x} {y}")] {
            prop_assert_eq!(Parser::new(Size::new(12, 7)).parse(&line), Ok(Command::Fire { x, y }));
        }
    }
}
