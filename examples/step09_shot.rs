//! Step 9: what a shot does, and how it is reported.
//!
//! `cargo run --example step09_shot`

use std::error::Error;
use std::io;

use ship_sinking::game;
use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Outcome, Sea};
use ship_sinking::ship::Ship;

fn main() -> Result<(), Box<dyn Error>> {
    let targets = [(2, 0), (0, 1), (0, 1), (1, 3), (0, 2), (2, 0), (2, 3)];
    fire_at(&targets, game::MISS_LIMIT)
}

fn fire_at(targets: &[(usize, usize)], miss_limit: usize) -> Result<(), Box<dyn Error>> {
    let mut sea = Sea::new(3, 5);
    sea.place(Ship::with_letter(0, 1, Horizontal, 2, 'C'))?;
    sea.place(Ship::with_letter(0, 3, Vertical, 3, 'F'))?;
    println!("Before:\n{}", sea.render(Mode::Cheat));

    let mut misses = 0;
    for &(row, column) in targets {
        let outcome = sea.shoot(Position::new(row, column))?;
        println!("Row {row}, column {column} gives {outcome:?}:");
        if outcome == Outcome::Miss || outcome == Outcome::Repeat {
            misses += 1;
        }
        game::report(&mut io::stdout(), outcome, misses, miss_limit)?;
        println!();
    }

    println!("After:\n{}", sea.render(Mode::Cheat));
    for ship in sea.ships() {
        println!("Hits on {}: {}", ship.letter(), ship.hits());
    }
    println!("A shot off the sea: {:?}", sea.shoot(Position::new(3, 0)));
    Ok(())
}
