//! A synthetic student's tests. Each catches one of the planted bugs, in their order.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::cell::Cell;
use ship_sinking::game;
use ship_sinking::position::{Orientation::*, Position};
use ship_sinking::sea::{Mode, Outcome, Sea};
use ship_sinking::ship::Ship;

fn sea_with_a_ship(size: usize) -> Sea {
    let mut sea = Sea::new(2, 3);
    let ship = Ship::with_letter(0, 0, Horizontal, size, 'A');
    sea.place(ship).unwrap();
    sea
}

#[test]
fn after_z_comes_a() {
    Ship::reset_letters();
    let ships = Vec::from_iter((0..27).map(|_| Ship::new(0, 0, Vertical, 2)));
    assert_eq!(ships[26].letter(), 'A');
}

#[test]
fn a_ship_with_a_cell_left_is_not_destroyed() {
    let mut ship = Ship::new(0, 0, Vertical, 2);
    ship.hit();
    assert!(!ship.is_destroyed());
}

#[test]
fn none_takes_the_ship_off_a_cell() {
    let mut cell = Cell::new();
    cell.set_ship(Some(1));
    cell.set_ship(None);
    insta::assert_snapshot!(format!("{:?}", cell.ship()), @"None");
}

#[test]
fn off_the_sea_nothing_is_free() {
    assert!(!Sea::new(2, 3).is_free(Position::new(2, 0)));
}

#[test]
fn a_capital_y_gives_play_mode() {
    let mode = game::welcome(&mut "Y\n".as_bytes(), &mut Vec::new(), 8, 12);
    assert_eq!(mode.unwrap(), Mode::Play);
}

#[test]
fn the_last_cell_must_be_free_too() {
    let mut sea = Sea::new(2, 3);
    sea.place(Ship::new(0, 2, Vertical, 2)).unwrap();
    assert!(!game::fits(&sea, Position::new(0, 0), Horizontal, 3));
}

#[test]
fn play_mode_hides_the_ships() {
    insta::assert_snapshot!(sea_with_a_ship(2).render(Mode::Play));
}

#[test]
fn the_row_is_drawn_first() {
    let mut sea = Sea::new(50, 50);
    game::place_at_random(&mut sea, 1, &mut ChaCha8Rng::seed_from_u64(1)).unwrap();
    let row = ChaCha8Rng::seed_from_u64(1).random_range(0..50_usize);
    assert_eq!(sea.ships()[0].row(), row);
}

#[test]
fn a_fleet_starts_at_a() {
    Ship::reset_letters();
    Ship::new(0, 0, Vertical, 2);
    let mut sea = Sea::new(10, 10);
    game::build_fleet(&mut sea, 1, &mut ChaCha8Rng::seed_from_u64(1)).unwrap();
    assert_eq!(sea.ships()[0].letter(), 'A');
}

#[test]
fn a_row_past_the_last_is_asked_for_again() {
    let target = game::read_target(&mut "4\n1\n2\n".as_bytes(), &mut Vec::new(), 4, 4);
    assert_eq!(target.unwrap(), Some(Position::new(1, 2)));
}

#[test]
fn a_second_shot_at_a_ship_is_a_repeat() {
    let mut sea = sea_with_a_ship(3);
    sea.shoot(Position::new(0, 0)).unwrap();
    assert_eq!(sea.shoot(Position::new(0, 0)), Ok(Outcome::Repeat));
}

#[test]
fn one_destroyed_ship_of_two_is_not_all() {
    let mut sea = sea_with_a_ship(1);
    sea.place(Ship::new(1, 0, Horizontal, 3)).unwrap();
    sea.shoot(Position::new(0, 0)).unwrap();
    assert!(!sea.all_destroyed());
}
