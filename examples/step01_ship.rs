//! Step 1: a `Ship` takes the next letter, and counts its hits until it is destroyed.
//!
//! `cargo run --example step01_ship`

use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::ship::Ship;

fn main() {
    let mut first = Ship::new(3, 7, Vertical, 3);
    let second = Ship::new(0, 5, Horizontal, 2);
    describe(&first);
    describe(&second);

    for _ in 0..first.size() {
        first.hit();
        // A ship displays with a space before its letter.
        println!("That is hit {} on{first}.", first.hits());
        if first.is_destroyed() {
            println!("It is destroyed!");
        }
    }
    println!("Ship{second} still has {} hits.", second.hits());
}

fn describe(ship: &Ship) {
    println!(
        "Ship {} is {} cells long, and starts at row {}, column {}.",
        ship.letter(),
        ship.size(),
        ship.row(),
        ship.column(),
    );
}
