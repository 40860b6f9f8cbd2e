//! Tries `fits` at every place, on the sea and just off it, and prints what happens.

use ship_sinking::game;
use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Sea, SeaError};
use ship_sinking::ship::Ship;

pub fn run() -> Result<(), SeaError> {
    show(6, 8, 3)
}

fn show(rows: usize, columns: usize, size: usize) -> Result<(), SeaError> {
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(2, 4, Vertical, 2, 'A'))?;
    println!("The sea:\n{sea}");

    for way in [Horizontal, Vertical] {
        println!("{way:?} ships of size {size} can start at each y:");
        // One row and one column too many, to try places off the sea as well.
        for row in 0..=rows {
            for column in 0..=columns {
                let fits = game::fits(&sea, Position::new(row, column), way, size);
                print!(" {}", if fits { 'y' } else { '-' });
            }
            println!();
        }
        println!();
    }

    Ship::reset_letters();
    game::fits(&sea, Position::new(0, 0), Vertical, size);
    let next = Ship::new(0, 0, Vertical, size).letter();
    println!("Asking uses up no letter: the next is still {next}.");
    Ok(())
}
