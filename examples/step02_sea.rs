//! Step 2: a `Sea` takes a ship, or says why not. A ship can be removed again, in part or whole.
//!
//! `cargo run --example step02_sea`

use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Sea, SeaError};
use ship_sinking::ship::Ship;

fn main() -> Result<(), SeaError> {
    let mut sea = Sea::new(3, 6);
    place(&mut sea, Ship::new(1, 0, Horizontal, 4));
    place(&mut sea, Ship::new(0, 2, Vertical, 2));
    place(&mut sea, Ship::new(2, 5, Vertical, 2));
    place(&mut sea, Ship::new(0, 5, Vertical, 2));
    println!("{sea}");

    sea.remove_part(Position::new(1, 2))?;
    println!("Without one cell of A:\n{sea}");
    sea.remove_ship(0)?;
    print!("Without ship 0:\n{sea}");
    Ok(())
}

fn place(sea: &mut Sea, ship: Ship) {
    // The sea takes the ship, so its letter must be read first.
    let letter = ship.letter();
    match sea.place(ship) {
        Ok(index) => println!("{letter} is ship {index}."),
        Err(error) => println!("{letter} is refused: {error}."),
    }
}
