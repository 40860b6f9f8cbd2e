//! Step 4: a map of where a ship fits. It may touch an edge or another ship, but not cross one.
//!
//! `cargo run --example step04_fits`

use ship_sinking::game;
use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Sea, SeaError};
use ship_sinking::ship::Ship;

fn main() -> Result<(), SeaError> {
    let mut sea = Sea::new(4, 8);
    sea.place(Ship::new(1, 4, Vertical, 2))?;
    println!("On this sea:\n{sea}");

    println!("A horizontal ship of size 3 can start at each y:");
    for row in 0..sea.rows() {
        for column in 0..sea.columns() {
            if game::fits(&sea, Position::new(row, column), Horizontal, 3) {
                print!(" y");
            } else {
                print!(" -");
            }
        }
        println!();
    }
    Ok(())
}
