//! The bugs that a student's own tests of the ten steps should catch.

use super::declaration::{Bug, OwnTests};
use crate::model::check;

pub const OWN_TESTS: OwnTests = OwnTests {
    check: check(
        "own-tests",
        0.0,
        "Your tests in tests/mine.rs all pass on the model answer, and catch at least 10 of 12 \
         bugs that are planted in it.",
    ),
    enough: 10,
    bugs: BUGS,
};

/// Each bug breaks a sentence in its function's doc comment. The bugs are in the order of the steps.
const BUGS: &[Bug] = &[
    // The letters do not start again after Z.
    Bug {
        function: "Ship::new",
        changes: &[(
            "take_letter",
            "return char::from((65 + NEXT_LETTER.fetch_add(1, Ordering::Relaxed)) as u8);",
        )],
    },
    // A ship is destroyed one hit too early.
    Bug {
        function: "Ship::is_destroyed",
        changes: &[("Ship::is_destroyed", "return self.hits + 1 >= self.size;")],
    },
    // `None` does not take the ship off the cell.
    Bug {
        function: "Cell::set_ship",
        changes: &[("Cell::set_ship", "if ship.is_none() { return; }")],
    },
    // A position off the sea counts as free.
    Bug {
        function: "Sea::is_free",
        changes: &[("Sea::is_free", "return self.ship_at(position).is_none();")],
    },
    // A capital Y gives cheat mode.
    Bug {
        function: "welcome",
        changes: &[(
            "welcome",
            "if input.fill_buf()?.starts_with(b\"Y\") {
                input.skip_until(b'\\n')?;
                return welcome(&mut \"n\".as_bytes(), output, ships, miss_limit);
            }",
        )],
    },
    // The ship's last cell is not looked at.
    Bug {
        function: "fits",
        changes: &[(
            "fits",
            "return (1..size).all(|step| sea.is_free(start.moved(orientation, step - 1)));",
        )],
    },
    // Play mode shows the ships.
    Bug {
        function: "Sea::render",
        changes: &[(
            "Sea::render",
            "if mode == Mode::Play { return self.render(Mode::Cheat); }",
        )],
    },
    // The column is drawn before the row.
    Bug {
        function: "place_at_random",
        changes: &[(
            "place_at_random",
            "while has_room(sea, size) {
                let column = rng.random_range(0..sea.columns());
                let row = rng.random_range(0..sea.rows());
                let way = if rng.random_bool(0.5) { Orientation::Vertical } else { Orientation::Horizontal };
                if fits(sea, Position::new(row, column), way, size) {
                    return sea.place(Ship::new(row, column, way, size));
                }
            }",
        )],
    },
    // The letters are not set back to A.
    Bug {
        function: "build_fleet",
        changes: &[(
            "build_fleet",
            "for _ in 0..ships { place_at_random(sea, draw_size(rng), rng)?; } return Ok(());",
        )],
    },
    // A row or a column that is one too large is accepted.
    Bug {
        function: "read_target",
        changes: &[(
            "parse_coordinate",
            "if answer.trim().parse() == Ok(count) { return Some(count); }",
        )],
    },
    // A second shot at a ship's cell is another hit.
    Bug {
        function: "Sea::shoot",
        changes: &[(
            "Sea::shoot",
            "if self.ship_at(position).is_some() { self.cell_mut(position)?.set_hit(false); }",
        )],
    },
    // One destroyed ship is enough.
    Bug {
        function: "Sea::all_destroyed",
        changes: &[(
            "Sea::all_destroyed",
            "return self.ships.iter().any(Ship::is_destroyed);",
        )],
    },
];
