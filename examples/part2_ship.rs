//! Part 2: a ship refuses to leave its board, and sinks after enough hits.
//!
//! `ship_course play --example part2_ship`, or `cargo run --example part2_ship`

use ship_sinking::battleship::ship::{Ship, ShipError};
use ship_sinking::battleship::size::Size;

fn main() -> Result<(), ShipError> {
    let mut ship = Ship::new("Dinghy", 3, 4, 2, true, Size::new(8, 5))?;
    for x in [6, 7] {
        let result = ship.set_x_position(x);
        println!("set_x_position({x}) gives {result:?}: {ship}");
    }
    for _ in 0..3 {
        ship.hit();
        println!("hits: {}, sunk: {}", ship.hits(), ship.is_sunk());
    }
    Ok(())
}
