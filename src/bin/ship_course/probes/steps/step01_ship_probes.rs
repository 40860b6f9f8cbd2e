//! Tries each function of `Ship`, and its counter of letters.

use ship_sinking::position::Orientation::{self, Horizontal, Vertical};
use ship_sinking::ship::Ship;

use crate::harness::probing::{case, gives, tries};

pub fn run() {
    try_accessors(9, 1, Horizontal, 3, 'Q');
    try_accessors(0, 5, Vertical, 2, 'D');
    a_programs_first_ships();
    try_reset();
    // This goes past the 256th ship, where a u8 would start again.
    try_letters(1, 270);
    try_reset();
    try_new(3, 7, Vertical, 4);
    try_new(0, 5, Horizontal, 2);
    first_hit();
    try_hits(4);
    for size in [4, 3, 2] {
        try_is_destroyed(size);
    }
}

/// An accessor can only give what the constructor has stored, so either may be wrong.
fn try_accessors(row: usize, column: usize, way: Orientation, size: usize, letter: char) {
    case("try_accessors", &[&row, &column, &way, &size, &letter]);
    tries("Ship::with_letter");
    let ship = Ship::with_letter(row, column, way, size, letter);
    tries("Ship::row or Ship::with_letter");
    gives(ship.row());
    tries("Ship::column or Ship::with_letter");
    gives(ship.column());
    tries("Ship::orientation or Ship::with_letter");
    gives(ship.orientation());
    tries("Ship::size or Ship::with_letter");
    gives(ship.size());
    tries("Ship::hits or Ship::with_letter");
    gives(ship.hits());
    tries("Ship::letter or Ship::with_letter");
    gives(ship.letter());
    tries("Ship::fmt");
    gives(ship.to_string());
}

/// This case is about the counter's first value, so it alone does not reset the counter.
/// When all cases are pasted into one file, they run in sorted order. So this name must sort first,
/// and the assertion about the three letters must sort before the one about their gaps.
fn a_programs_first_ships() {
    case("a_programs_first_ships", &[]);
    tries("Ship::new");
    let first_ever = Ship::new(0, 0, Vertical, 2).letter();
    let second = Ship::new(0, 0, Vertical, 2).letter();
    // If `with_letter` moved the counter, then the letters of a right `new` would look wrong.
    // So `with_letter` comes first, and it passes if the two gaps between the letters are equal.
    tries("Ship::with_letter");
    Ship::with_letter(9, 1, Horizontal, 3, 'Q');
    let third = Ship::new(0, 0, Vertical, 2).letter();
    gives(third as i32 - second as i32 - (second as i32 - first_ever as i32));
    tries("Ship::new");
    gives([first_ever, second, third]);
}

fn try_reset() {
    case("try_reset", &[]);
    tries("Ship::reset_letters");
    Ship::new(0, 0, Vertical, 2);
    Ship::reset_letters();
    let first = Ship::new(0, 0, Vertical, 2);
    gives(first.letter());
    let second = Ship::new(0, 0, Vertical, 2);
    gives(second.letter());
}

/// The ships are numbered from 1.
fn try_letters(first: usize, last: usize) {
    for number in first..=last {
        // The first 30 ships show the whole alphabet, and that A follows Z. After them, every 30th ship is enough.
        if number <= 30 || number % 30 == 0 {
            letter_of_ship(number - 1);
        }
    }
}

fn letter_of_ship(earlier: usize) {
    case("letter_of_ship", &[&earlier]);
    tries("Ship::new");
    Ship::reset_letters();
    for _ in 0..earlier {
        Ship::new(0, 0, Vertical, 2);
    }
    gives(Ship::new(0, 0, Vertical, 2).letter());
}

fn try_new(row: usize, column: usize, way: Orientation, size: usize) {
    case("try_new", &[&row, &column, &way, &size]);
    tries("Ship::new");
    let ship = Ship::new(row, column, way, size);
    gives((ship.row(), ship.column()));
    gives(ship.orientation());
    gives(ship.size());
    gives(ship.hits());
}

/// So far, `hits` has only had to give 0, so a mistake here may be in `hit` or in `hits`.
fn first_hit() {
    case("first_hit", &[]);
    tries("Ship::hit or Ship::hits");
    let mut ship = Ship::new(3, 7, Vertical, 4);
    ship.hit();
    gives(ship.hits());
}

fn try_hits(size: usize) {
    for count in 1..=size {
        hits(size, count);
    }
}

fn hits(size: usize, count: usize) {
    case("hits", &[&size, &count]);
    tries("Ship::hit");
    let mut ship = Ship::new(3, 7, Vertical, size);
    let other = Ship::new(0, 5, Horizontal, 2);
    for _ in 0..count {
        ship.hit();
    }
    gives(ship.hits());
    gives((ship.row(), ship.column()));
    gives(ship.orientation());
    gives(ship.size());
    gives(other.hits());
}

fn try_is_destroyed(size: usize) {
    for count in 0..=size {
        is_destroyed(size, count);
    }
}

fn is_destroyed(size: usize, count: usize) {
    case("is_destroyed", &[&size, &count]);
    tries("Ship::is_destroyed");
    let mut ship = Ship::new(3, 7, Vertical, size);
    for _ in 0..count {
        ship.hit();
    }
    gives(ship.is_destroyed());
}
