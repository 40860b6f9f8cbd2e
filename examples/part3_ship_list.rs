//! Part 3: a list finds the ship at a point, and lends it out for a hit.
//!
//! `ship_course play --example part3_ship_list`, or `cargo run --example part3_ship_list`

use ship_sinking::battleship::ship::{Ship, ShipError};
use ship_sinking::battleship::ship_list::ShipList;
use ship_sinking::battleship::size::Size;

fn main() -> Result<(), ShipError> {
    let size = Size::new(8, 5);
    let mut ships = ShipList::new();
    ships.add(Ship::new("Raft", 3, 4, 2, true, size)?);
    ships.add(Ship::new("Buoy", 0, 1, 1, true, size)?);

    for (x, y) in [(2, 2), (0, 1), (3, 4), (4, 4)] {
        let found = ships.find(x, y);
        if let Some(index) = found {
            hit(&mut ships, index);
        }
        println!("({x},{y}) has {found:?}. All sunk: {}", ships.all_sunk());
    }
    Ok(())
}

fn hit(ships: &mut ShipList, index: usize) {
    if let Some(ship) = ships.get_mut(index) {
        ship.hit();
    }
}
