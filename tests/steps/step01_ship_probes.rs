//! Tries `Ship`, and its counter of letters, and prints what happens.

use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::ship::Ship;

pub fn run() {
    show_ships(3, 7, 4);
    show_letters(28);
    show_late_letters(250);
}

fn show_ships(row: usize, column: usize, size: usize) {
    let mut first = Ship::new(row, column, Vertical, size);
    let given = Ship::with_letter(9, 1, Horizontal, 3, 'Q');
    let second = Ship::new(0, 5, Horizontal, 2);
    println!("Two new ships, and between them one that was given its letter:");
    describe(&first);
    describe(&given);
    describe(&second);
    println!("A ship displays as a space and its letter: [{first}]");

    println!("\nEach hit counts, on that ship alone:");
    for _ in 0..size {
        first.hit();
        let (hits, destroyed) = (first.hits(), first.is_destroyed());
        println!("hits {hits}, destroyed {destroyed}");
    }
    describe(&second);
}

fn describe(ship: &Ship) {
    println!(
        "{}: row {}, column {}, {:?}, size {}, hits {}",
        ship.letter(),
        ship.row(),
        ship.column(),
        ship.orientation(),
        ship.size(),
        ship.hits(),
    );
}

fn show_letters(count: usize) {
    println!("\nThe letters of {count} new ships after a reset:");
    Ship::reset_letters();
    for _ in 0..count {
        print!("{}", Ship::new(0, 0, Vertical, 2).letter());
    }
    println!();
}

fn show_late_letters(skipped: usize) {
    println!("\nThe next ten letters, {skipped} ships after a reset:");
    Ship::reset_letters();
    for _ in 0..skipped {
        Ship::new(0, 0, Vertical, 2);
    }
    for _ in 0..10 {
        print!("{}", Ship::new(0, 0, Vertical, 2).letter());
    }
    println!();
}
