//! Part 1: a cell remembers its ship, and whether it has been fired at.
//!
//! `ship_course play --example part1_cell`, or `cargo run --example part1_cell`

use ship_sinking::cell::Cell;

fn main() {
    let mut cell = Cell::new();
    show(&cell);
    cell.set_ship(Some(2));
    show(&cell);
    cell.set_hit(true);
    show(&cell);
}

fn show(cell: &Cell) {
    match cell.ship() {
        Some(index) => println!("Ship {index} lies here. Fired at: {}", cell.is_hit()),
        None => println!("Open water. Fired at: {}", cell.is_hit()),
    }
}
