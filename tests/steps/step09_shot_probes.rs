//! Tries `shoot` and `report` with each outcome, and prints what happens.

use std::error::Error;
use std::io;

use ship_sinking::game;
use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Outcome, Sea};
use ship_sinking::ship::Ship;

pub fn run() -> Result<(), Box<dyn Error>> {
    let targets = [(2, 0), (0, 1), (0, 1), (1, 3), (0, 2), (2, 0), (2, 3)];
    fire_at(&targets, game::MISS_LIMIT)?;

    println!("\nWith another limit:");
    game::report(&mut io::stdout(), Outcome::Repeat, 4, 30)?;

    println!("\nWith another writer as `output`, nothing may show here:");
    let (ship, hits) = ('C', 2);
    for outcome in [
        Outcome::Miss,
        Outcome::Repeat,
        Outcome::Hit { ship, hits },
        Outcome::Destroyed { ship, hits },
    ] {
        game::report(&mut io::sink(), outcome, 1, 12)?;
    }
    println!("(End of the silent part.)");
    Ok(())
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
    for (row, column) in [(3, 0), (0, 5)] {
        let result = sea.shoot(Position::new(row, column));
        println!("A shot off the sea, at {row},{column}: {result:?}");
    }
    Ok(())
}
