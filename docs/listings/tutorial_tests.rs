//! The tests that the tutorial shows. A student pastes them into the starter's `tests/mine.rs`.

// These are the `use` lines of `tests/mine.rs`, and so some are not needed.
#![allow(unused_imports)]

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::sync::Mutex;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::cell::Cell;
use ship_sinking::ending::Ending::{self, *};
use ship_sinking::game;
use ship_sinking::position::Orientation::{self, *};
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Mode::*, Outcome, Outcome::*, Sea, SeaError, SeaError::*};
use ship_sinking::ship::Ship;

static ONE_TEST: Mutex<()> = Mutex::new(());

/// The tests share the letter counter, so a starter runs them one at a time. This crate runs tests
/// side by side. The macro adds a lock to each test, so that the pages need not show one.
macro_rules! one_at_a_time {
    ($(#[test] fn $name:ident() $body:block)*) => {$(
        #[test]
        fn $name() {
            let _lock = ONE_TEST.lock();
            $body
        }
    )*};
}

one_at_a_time! {
    #[test]
    fn a_hit_is_counted() {
        let mut ship = Ship::new(3, 7, Vertical, 2);
        ship.hit();
        assert_eq!(ship.hits(), 1);
    }

    #[test]
    fn the_first_ship_is_a() {
        Ship::reset_letters();
        let ship = Ship::new(0, 0, Horizontal, 2);
        assert_eq!(ship.letter(), 'A');
    }

    #[test]
    fn a_ship_displays_as_a_space_and_its_letter() {
        let ship = Ship::with_letter(0, 0, Horizontal, 2, 'K');
        assert_eq!(ship.to_string(), " K");
    }

    #[test]
    fn a_ship_can_be_taken_off_a_cell() {
        let mut cell = Cell::new();
        cell.set_ship(Some(3));
        assert_eq!(cell.ship(), Some(3));
        cell.set_ship(None);
        assert_eq!(cell.ship(), None);
    }

    #[test]
    fn the_sea_ends_after_its_last_row() {
        let sea = Sea::new(4, 6);
        assert!(sea.is_free(Position::new(3, 0)));
        assert!(!sea.is_free(Position::new(4, 0)));
    }

    #[test]
    fn a_ship_cannot_cross_another() {
        let mut sea = Sea::new(4, 6);
        assert_eq!(sea.place(Ship::new(1, 0, Horizontal, 4)), Ok(0));
        assert_eq!(sea.place(Ship::new(0, 2, Vertical, 2)), Err(Occupied));
    }

    #[test]
    fn the_answer_y_chooses_play_mode() {
        let mut input = "y\n".as_bytes();
        let mut output = Vec::new();
        let mode = game::welcome(&mut input, &mut output, 8, 12).unwrap();
        assert_eq!(mode, Play);

        let text = String::from_utf8(output).unwrap();
        assert!(text.contains("Destroy 8 ships before you miss 12 times."));
    }

    #[test]
    fn a_ship_may_touch_the_right_edge_but_not_cross_it() {
        let sea = Sea::new(4, 6);
        assert!(game::fits(&sea, Position::new(0, 3), Horizontal, 3));
        assert!(!game::fits(&sea, Position::new(0, 4), Horizontal, 3));
    }

    #[test]
    fn cheat_mode() {
        let mut sea = Sea::new(3, 5);
        let ship = Ship::with_letter(1, 2, Horizontal, 3, 'K');
        sea.place(ship).unwrap();
        sea.mark(Position::new(1, 3)).unwrap();
        sea.mark(Position::new(2, 0)).unwrap();
        insta::assert_snapshot!(sea.render(Cheat));
    }

    #[test]
    fn a_random_ship_has_the_size_that_was_asked_for() {
        for seed in 0..100 {
            let mut sea = Sea::new(4, 6);
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            let index = game::place_at_random(&mut sea, 3, &mut rng).unwrap();
            assert_eq!(sea.ships()[index].size(), 3, "with the seed {seed}");
        }
    }

    #[test]
    fn every_fleet_starts_at_a() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..2 {
            let mut sea = Sea::new(10, 10);
            game::build_fleet(&mut sea, 8, &mut rng).unwrap();
            assert_eq!(sea.ships()[0].letter(), 'A');
        }
    }

    #[test]
    fn a_row_that_is_no_number_is_asked_for_again() {
        let mut input = "two\n2\n5\n".as_bytes();
        let mut output = Vec::new();
        let target = game::read_target(&mut input, &mut output, 4, 6).unwrap();
        assert_eq!(target, Some(Position::new(2, 5)));
    }

    #[test]
    fn a_second_shot_at_a_cell_is_no_second_hit() {
        let mut sea = Sea::new(2, 4);
        let ship = Ship::with_letter(0, 1, Horizontal, 2, 'K');
        sea.place(ship).unwrap();
        let target = Position::new(0, 1);
        assert_eq!(sea.shoot(target), Ok(Hit { ship: 'K', hits: 1 }));
        assert_eq!(sea.shoot(target), Ok(Repeat));
        assert_eq!(sea.ships()[0].hits(), 1);
    }

    #[test]
    fn a_lost_game() {
        let mut sea = Sea::new(10, 10);
        let mut rng = ChaCha8Rng::seed_from_u64(42);
        game::build_fleet(&mut sea, 8, &mut rng).unwrap();

        // A hit at row 6 and column 1, the same shot again, and a miss at row 0 and column 0.
        let mut input = "6\n1\n6\n1\n0\n0\n".as_bytes();
        let mut output = Vec::new();
        let miss_limit = 2;
        let ending = game::play(&mut input, &mut output, &mut sea, Play, miss_limit).unwrap();

        assert_eq!(ending, Lost);
        insta::assert_snapshot!(String::from_utf8(output).unwrap());
    }
}
