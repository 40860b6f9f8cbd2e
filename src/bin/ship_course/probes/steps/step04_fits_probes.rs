//! Tries `fits` at every place, on the sea and just off it.

use ship_sinking::game;
use ship_sinking::position::Orientation::{self, Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

use crate::harness::probing::{case, does, gives, tries};

pub fn run() {
    try_fits(6, 8, 3);
    try_fits(7, 5, 2);
    try_fits(8, 6, 4);
    fits_takes_no_letter();
}

fn try_fits(rows: usize, columns: usize, size: usize) {
    for way in [Horizontal, Vertical] {
        // The last of these rows and columns are off the sea.
        for row in 0..=rows {
            for column in 0..=columns {
                fits(rows, columns, row, column, way, size);
            }
        }
    }
}

fn fits(rows: usize, columns: usize, row: usize, column: usize, way: Orientation, size: usize) {
    case("fits", &[&rows, &columns, &row, &column, &way, &size]);
    tries("fits");
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(2, 4, Vertical, 2, 'A'))
        .unwrap();
    gives(game::fits(&sea, Position::new(row, column), way, size));
}

fn fits_takes_no_letter() {
    case("fits_takes_no_letter", &[]);
    tries("fits");
    let sea = Sea::new(6, 8);
    Ship::reset_letters();
    does(game::fits(&sea, Position::new(0, 0), Vertical, 3));
    gives(Ship::new(0, 0, Vertical, 3).letter());
}
