//! Tries each function of `Ship`, and its counter of letters.

use ship_sinking::position::Orientation::{self, Horizontal, Vertical};
use ship_sinking::ship::Ship;

use crate::harness::probing::{call, gives, shows};

pub fn run() {
    try_accessors(9, 1, Horizontal, 3, 'Q');
    try_accessors(0, 5, Vertical, 2, 'D');
    try_first_letters();
    // This goes past the 256th ship, where a u8 would start again.
    try_letters(4, 270);
    try_reset();
    try_new(3, 7, Vertical, 4);
    try_new(0, 5, Horizontal, 2);
    try_hits(4);
    try_is_destroyed(4);
    try_is_destroyed(2);
}

fn try_accessors(row: usize, column: usize, way: Orientation, size: usize, letter: char) {
    let built = format!("Ship::with_letter({row}, {column}, {way:?}, {size}, {letter:?})");
    call("Ship::with_letter", &built);
    let ship = Ship::with_letter(row, column, way, size, letter);

    call_accessor(&built, "row");
    gives(ship.row());
    call_accessor(&built, "column");
    gives(ship.column());
    call_accessor(&built, "orientation");
    gives(ship.orientation());
    call_accessor(&built, "size");
    gives(ship.size());
    call_accessor(&built, "hits");
    gives(ship.hits());
    call_accessor(&built, "letter");
    gives(ship.letter());

    call("Ship::fmt", &format!("{built}.to_string()"));
    gives(ship.to_string());
}

/// An accessor can only give what the constructor has stored, so either may be wrong.
fn call_accessor(built: &str, name: &str) {
    call(
        &format!("Ship::{name} or Ship::with_letter"),
        &format!("{built}.{name}()"),
    );
}

fn next_letter() -> char {
    Ship::new(0, 0, Vertical, 2).letter()
}

fn try_first_letters() {
    call("Ship::new", "Ship::new(0, 0, Vertical, 2)");
    let (first, second) = (next_letter(), next_letter());

    // If `with_letter` moved the counter, then the letters of a right `new` would look wrong.
    // So this comes first, and looks only at how far apart the letters are.
    call(
        "Ship::with_letter",
        "Ship::with_letter(9, 1, Horizontal, 3, 'Q')",
    );
    Ship::with_letter(9, 1, Horizontal, 3, 'Q');
    let third = next_letter();
    if third as i32 - second as i32 == second as i32 - first as i32 {
        shows("a ship, and the counter is as before");
    } else {
        shows("a ship, and the counter has moved");
    }

    call(
        "Ship::new",
        "Ship::new(0, 0, Vertical, 2).letter(), for the first three new ships",
    );
    gives([first, second, third]);
}

/// The ships are numbered from 1, and those before `first` have been built already.
fn try_letters(first: usize, last: usize) {
    for start in (first..=last).step_by(30) {
        let end = last.min(start + 29);
        call(
            "Ship::new",
            &format!(
                "Ship::new(0, 0, Vertical, 2).letter(), for new ships number {start} to {end}"
            ),
        );
        let mut letters = String::new();
        for _ in start..=end {
            letters.push(next_letter());
        }
        shows(letters);
    }
}

fn try_reset() {
    call(
        "Ship::reset_letters",
        "Ship::reset_letters();\nand then the letters of the next three new ships",
    );
    Ship::reset_letters();
    gives([next_letter(), next_letter(), next_letter()]);
}

fn try_new(row: usize, column: usize, way: Orientation, size: usize) {
    call(
        "Ship::new",
        &format!("Ship::new({row}, {column}, {way:?}, {size})"),
    );
    describe(&Ship::new(row, column, way, size));
}

fn describe(ship: &Ship) {
    let (row, column, way) = (ship.row(), ship.column(), ship.orientation());
    let (size, hits) = (ship.size(), ship.hits());
    shows(format!(
        "row {row}, column {column}, {way:?}, size {size}, hits {hits}"
    ));
}

fn try_hits(size: usize) {
    let built = format!("let mut ship = Ship::new(3, 7, Vertical, {size});");
    // So far, `hits` has only had to give 0.
    call(
        "Ship::hit or Ship::hits",
        &format!("{built}\nship.hit();\nship.hits()"),
    );
    let mut ship = Ship::new(3, 7, Vertical, size);
    let other = Ship::new(0, 5, Horizontal, 2);
    ship.hit();
    gives(ship.hits());

    for count in 2..=size {
        call(
            "Ship::hit",
            &format!("{built}\nship.hit(), {count} times in all"),
        );
        ship.hit();
        describe(&ship);
    }
    call(
        "Ship::hit",
        &format!("{built}\nship.hit(), {size} times in all\nand then hits() of another ship"),
    );
    gives(other.hits());
}

fn try_is_destroyed(size: usize) {
    for hits in 0..=size {
        call(
            "Ship::is_destroyed",
            &format!("ship.is_destroyed(), where size() is {size} and hits() is {hits}"),
        );
        let mut ship = Ship::new(3, 7, Vertical, size);
        for _ in 0..hits {
            ship.hit();
        }
        gives(ship.is_destroyed());
    }
}
