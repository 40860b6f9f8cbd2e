//! Tries `fits` at every place, on the sea and just off it.

use ship_sinking::game;
use ship_sinking::position::Orientation::{self, Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

use crate::harness::probing::{call, gives};

pub fn run() {
    try_fits(6, 8, 3);
}

fn try_fits(rows: usize, columns: usize, size: usize) {
    let set_up = format!("On a {rows} by {columns} sea, with a ship on (2, 4) and (3, 4):");
    call("fits", &set_up);
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(2, 4, Vertical, 2, 'A'))
        .unwrap();

    // Single places are easiest to follow, so the edges and the ship come first.
    let places = [
        (0, 0, Horizontal),
        (0, columns - size, Horizontal),
        (0, columns - size + 1, Horizontal),
        (rows - size, 0, Vertical),
        (rows - size + 1, 0, Vertical),
        (3, 4, Vertical),
        (2, 3, Horizontal),
        (2, 5 - size, Horizontal),
    ];
    for (row, column, way) in places {
        call(
            "fits",
            &format!("{set_up}\nfits(&sea, Position::new({row}, {column}), {way:?}, {size})"),
        );
        gives(game::fits(&sea, Position::new(row, column), way, size));
    }
    for way in [Horizontal, Vertical] {
        for row in 0..=rows {
            try_row(&sea, &set_up, row, way, size);
        }
    }

    call(
        "fits",
        &format!(
            "Ship::reset_letters();\n\
             fits(&sea, Position::new(0, 0), Vertical, {size});\n\
             and then the letter of the next new ship"
        ),
    );
    Ship::reset_letters();
    game::fits(&sea, Position::new(0, 0), Vertical, size);
    gives(Ship::new(0, 0, Vertical, size).letter());
}

fn try_row(sea: &Sea, set_up: &str, row: usize, way: Orientation, size: usize) {
    call(
        "fits",
        &format!(
            "{set_up}\neach column for which fits(&sea, Position::new({row}, column), {way:?}, {size})"
        ),
    );
    let mut fitting = Vec::new();
    // The last of these columns is off the sea.
    for column in 0..=sea.columns() {
        if game::fits(sea, Position::new(row, column), way, size) {
            fitting.push(column);
        }
    }
    gives(fitting);
}
