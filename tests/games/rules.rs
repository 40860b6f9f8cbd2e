//! The handout's rules, tried on seas that are set up by hand.

use ship_sinking::game::{self, Ending};
use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Outcome, Sea, SeaError};
use ship_sinking::ship::Ship;

/// A sea with ship A on (0,0) and (0,1).
fn sea_with_one_ship(rows: usize, columns: usize) -> Sea {
    let mut sea = Sea::new(rows, columns);
    let ship = Ship::with_letter(0, 0, Horizontal, 2, 'A');
    sea.place(ship).unwrap();
    sea
}

fn play(mut sea: Sea, miss_limit: usize, input: &str) -> (Ending, String) {
    let (mut input, mut output) = (input.as_bytes(), Vec::new());
    let ending = game::play(&mut input, &mut output, &mut sea, Mode::Play, miss_limit);
    (ending.unwrap(), String::from_utf8(output).unwrap())
}

#[test]
fn the_last_hit_wins_even_after_11_misses() {
    let input = "5\n5\n".repeat(11) + "0\n0\n0\n1\n";
    let (ending, output) = play(sea_with_one_ship(10, 10), 12, &input);
    assert_eq!(ending, Ending::Won);
    assert!(output.ends_with("You destroyed 1 ship with 13 shots: You won!\n"));
}

#[test]
fn the_12th_miss_loses() {
    let input = "0\n0\n".to_string() + &"5\n5\n".repeat(12);
    let (ending, output) = play(sea_with_one_ship(10, 10), 12, &input);
    assert_eq!(ending, Ending::Lost);
    assert!(output.ends_with("accumulated 12 misses out of 13 shots: You lost!\n"));
}

#[test]
fn a_count_of_1_takes_the_singular() {
    let (_, lost) = play(sea_with_one_ship(3, 3), 1, "2\n2\n");
    assert!(lost.ends_with("accumulated 1 miss out of 1 shot: You lost!\n"));
    let (_, quit) = play(sea_with_one_ship(3, 3), 2, "2\n2\nq\n");
    assert!(quit.ends_with("Quitting early! 1 shot was used.\n"));
    let mut welcome = Vec::new();
    game::welcome(&mut "y\n".as_bytes(), &mut welcome, 1, 1).unwrap();
    let welcome = String::from_utf8(welcome).unwrap();
    assert!(welcome.contains("Destroy 1 ship before you miss 1 time.\n"));
}

#[test]
fn a_second_shot_at_a_hit_cell_is_a_miss_and_keeps_the_star() {
    let mut sea = sea_with_one_ship(1, 3);
    let target = Position::new(0, 0);
    assert_eq!(sea.shoot(target), Ok(Outcome::Hit { ship: 'A', hits: 1 }));
    assert_eq!(sea.shoot(target), Ok(Outcome::Repeat));
    assert_eq!(sea.ships()[0].hits(), 1);
    assert_eq!(sea.render(Mode::Cheat), "  0 1 2\n0 * A .\n");
}

#[test]
fn ships_lie_flush_with_every_edge_and_no_further() {
    let sea = Sea::new(5, 7);
    assert!(game::fits(&sea, Position::new(0, 4), Horizontal, 3));
    assert!(game::fits(&sea, Position::new(4, 0), Horizontal, 3));
    assert!(game::fits(&sea, Position::new(2, 6), Vertical, 3));
    assert!(game::fits(&sea, Position::new(0, 0), Vertical, 3));
    assert!(!game::fits(&sea, Position::new(0, 5), Horizontal, 3));
    assert!(!game::fits(&sea, Position::new(3, 6), Vertical, 3));
}

#[test]
fn ships_may_touch_but_not_cross() {
    let sea = sea_with_one_ship(4, 4);
    assert!(game::fits(&sea, Position::new(0, 2), Horizontal, 2));
    assert!(game::fits(&sea, Position::new(1, 0), Horizontal, 2));
    assert!(!game::fits(&sea, Position::new(0, 1), Vertical, 2));
}

#[test]
fn a_refused_place_is_an_error_and_changes_nothing() {
    let mut sea = sea_with_one_ship(2, 3);
    let far = Position::new(usize::MAX, usize::MAX);
    let ship = |row, column, way| Ship::with_letter(row, column, way, 2, 'B');
    assert_eq!(sea.place(ship(1, 2, Horizontal)), Err(SeaError::OffSea));
    assert_eq!(sea.place(ship(far.row, 0, Vertical)), Err(SeaError::OffSea));
    assert_eq!(sea.place(ship(0, 1, Vertical)), Err(SeaError::Occupied));
    assert_eq!(sea.shoot(far), Err(SeaError::OffSea));
    assert_eq!(sea.remove_part(far), Err(SeaError::OffSea));
    assert_eq!(sea.remove_ship(1), Err(SeaError::NoSuchShip));
    assert_eq!(sea.to_string(), " A A .\n . . .\n");
    assert_eq!(sea.ships().len(), 1);
}

#[test]
fn ships_with_the_same_letter_are_told_apart() {
    let mut sea = sea_with_one_ship(2, 2);
    let twin = Ship::with_letter(1, 0, Horizontal, 2, 'A');
    assert_eq!(sea.place(twin), Ok(1));
    sea.shoot(Position::new(0, 0)).unwrap();
    let second = sea.shoot(Position::new(1, 0));
    assert_eq!(second, Ok(Outcome::Hit { ship: 'A', hits: 1 }));
    sea.remove_ship(0).unwrap();
    assert_eq!(sea.to_string(), " . .\n A A\n");
    assert_eq!(sea.ships().len(), 2);
}

#[test]
fn prompts_and_grid_follow_the_size_of_the_sea() {
    let (_, output) = play(sea_with_one_ship(11, 12), 3, "11\n10\n12\n11\nq\n");
    assert!(output.starts_with("\n    0  1  2  3  4  5  6  7  8  9 10 11\n 0  .  ."));
    assert!(output.contains("Row (0-10, q to quit): Please enter a whole number from 0 to 10,"));
    assert!(output.contains("Column (0-11, q to quit): Please enter a whole number from 0 to 11"));
    assert!(output.contains("That is miss 1 of 3."));
    assert!(output.contains("\n10  .  .  .  .  .  .  .  .  .  .  .  x\n"));
}

#[test]
fn no_line_ends_in_a_space() {
    let (_, output) = play(sea_with_one_ship(10, 10), 12, "x\n5\n5\n5\n5\n0\n0\n0\n1\n");
    assert!(output.ends_with("You won!\n"));
    assert!(!output.contains(" \n"));
}
