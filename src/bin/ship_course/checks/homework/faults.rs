//! The faulty ships that a student's testing `main` should catch. Each breaks one rule of the handout.

use crate::model::Check;

pub struct Fault {
    pub check: Check,
    /// Each is a function of the reference's `Ship`, and code that runs at its start.
    pub changes: &'static [(&'static str, &'static str)],
}

pub const FAULTS: [Fault; 14] = [
    Fault {
        check: Check {
            name: "catch-long-point",
            points: 2.0,
            rule: "Your main fails if has_point is true one cell past the ship's end.",
            hint: "Ask for the cell just after the last one, in both orientations.",
        },
        changes: &[
            (
                "has_point",
                "let (wide, tall) = if self.is_horizontal { (self.length, 0) } else { (0, self.length) };
                if (x, y) == (self.x_position + wide, self.y_position + tall) { return true; }",
            ),
        ],
    },
    Fault {
        check: Check {
            name: "catch-flat-point",
            points: 2.0,
            rule: "Your main fails if has_point takes every ship for horizontal.",
            hint: "Ask a vertical ship for its cells too.",
        },
        changes: &[
            (
                "has_point",
                "return y == self.y_position && (self.x_position..self.x_position + self.length).contains(&x);",
            ),
        ],
    },
    Fault {
        check: Check {
            name: "catch-x-bound",
            points: 2.0,
            rule: "Your main fails if set_x_position accepts an x that is one too large.",
            hint: "Try the last x that fits, and then the next one.",
        },
        changes: &[
            (
                "set_x_position",
                "if x > 0 && self.check_fit(x - 1, self.y_position, self.length, self.is_horizontal).is_ok() { self.x_position = x; return Ok(()); }",
            ),
        ],
    },
    Fault {
        check: Check {
            name: "catch-height",
            points: 2.0,
            rule: "Your main fails if the board's width is used for its height.",
            hint: "Use a board that is not square, and go to its bottom edge.",
        },
        changes: &[
            (
                "in_the_corner",
                "if board.width != board.height { return Ship::in_the_corner(name, length, is_horizontal, Size::new(board.width, board.width)); }",
            ),
        ],
    },
    Fault {
        check: Check {
            name: "catch-turn",
            points: 2.0,
            rule: "Your main fails if set_horizontal turns a ship off the board.",
            hint: "Turn a ship that lies along the bottom or the right edge.",
        },
        changes: &[
            ("set_horizontal", "self.is_horizontal = is_horizontal; return Ok(());"),
        ],
    },
    Fault {
        check: Check {
            name: "catch-zero-length",
            points: 2.0,
            rule: "Your main fails if a length of 0 is accepted.",
            hint: "Check that each invalid value gives an error.",
        },
        changes: &[
            ("set_length", "if length == 0 { self.length = 0; return Ok(()); }"),
        ],
    },
    Fault {
        check: Check {
            name: "catch-empty-name",
            points: 2.0,
            rule: "Your main fails if an empty name is accepted.",
            hint: "Check that each invalid value gives an error.",
        },
        changes: &[
            ("set_name", "self.name = name.to_string(); return Ok(());"),
        ],
    },
    Fault {
        check: Check {
            name: "catch-changed-anyway",
            points: 2.0,
            rule: "Your main fails if a mutator returns an error, but changes the ship's position or length all the same.",
            hint: "After each error, check with the accessors that the ship is as before.",
        },
        changes: &[
            ("set_x_position", "self.x_position = x;"),
            ("set_y_position", "self.y_position = y;"),
            ("set_length", "if length >= self.hits.max(1) { self.length = length; }"),
        ],
    },
    Fault {
        check: Check {
            name: "catch-many-hits",
            points: 2.0,
            rule: "Your main fails if set_hits accepts more hits than the length.",
            hint: "Try one hit more than the length.",
        },
        changes: &[
            ("set_hits", "self.hits = hits; return Ok(());"),
        ],
    },
    Fault {
        check: Check {
            name: "catch-shrinking",
            points: 2.0,
            rule: "Your main fails if set_length accepts a length below the hits.",
            hint: "Give a ship some hits, and then make it shorter than those.",
        },
        changes: &[
            (
                "set_length",
                "if 0 < length && length < self.hits { self.length = length; return Ok(()); }",
            ),
        ],
    },
    Fault {
        check: Check {
            name: "catch-hit-when-sunk",
            points: 2.0,
            rule: "Your main fails if hit goes on counting on a sunk ship.",
            hint: "Hit a sunk ship once more, and look at its hits.",
        },
        changes: &[
            ("hit", "self.hits += 1; return;"),
        ],
    },
    Fault {
        check: Check {
            name: "catch-sunk-early",
            points: 2.0,
            rule: "Your main fails if is_sunk is true one hit too early.",
            hint: "Ask just before the last hit, and just after it.",
        },
        changes: &[
            ("is_sunk", "return self.hits + 1 >= self.length;"),
        ],
    },
    Fault {
        check: Check {
            name: "catch-display",
            points: 2.0,
            rule: "Your main fails if Display swaps x and y.",
            hint: "Display a ship whose x and y differ.",
        },
        changes: &[
            (
                "fmt",
                "return write!(formatter, \"{} @ ({},{})\", self.name, self.y_position, self.x_position);",
            ),
        ],
    },
    Fault {
        check: Check {
            name: "catch-last-column",
            points: 2.0,
            rule: "Your main fails if a random horizontal ship never reaches the last column.",
            hint: "Draw a few thousand ships on a small board, and look at the greatest x of the horizontal ones.",
        },
        changes: &[
            (
                "place_horizontally",
                "self.x_position = rng.random_range(0..(self.board.width - self.length).max(1)); return self.set_y_position(rng.random_range(0..self.board.height));",
            ),
        ],
    },
];
