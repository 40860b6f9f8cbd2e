//! Step 9: `shoot` decides what a shot does, and `report` tells the player.
//!
//! `cargo run --example step09_shot`

use std::error::Error;
use std::io;

use ship_sinking::game;
use ship_sinking::position::Orientation::Horizontal;
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Outcome, Sea};
use ship_sinking::ship::Ship;

// `Box<dyn Error>` is any kind of error, so `?` works on those of the sea and of the output.
fn main() -> Result<(), Box<dyn Error>> {
    let mut sea = Sea::new(2, 4);
    sea.place(Ship::new(0, 1, Horizontal, 2))?;
    println!("{}", sea.render(Mode::Cheat));

    let mut misses = 0;
    for (row, column) in [(1, 0), (0, 1), (0, 1), (0, 2)] {
        println!("Fire at row {row}, column {column}!");
        let outcome = sea.shoot(Position::new(row, column))?;
        if outcome == Outcome::Miss || outcome == Outcome::Repeat {
            misses += 1;
        }
        game::report(&mut io::stdout(), outcome, misses, game::MISS_LIMIT)?;
        println!();
    }
    print!("{}", sea.render(Mode::Cheat));
    Ok(())
}
