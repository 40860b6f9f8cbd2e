//! The first homework of Battleship: the classes `Ship` and `Cell`, and then the student's tests of them.

use super::declaration::{Assignment, Exercise, Exercises, Fault, FaultyClasses, Functions, Group};
use crate::model::check;

const CELL: &str = "src/cell.rs";
const SHIP: &str = "src/battleship/ship.rs";
const DESCRIPTIONS: &str = "src/battleship/descriptions.rs";
const MAIN: &str = "examples/ship_and_cell.rs";
const HANDOUT: &str = "docs/ship-and-cell.md";

const RANDOM: &[Functions] = &[(
    SHIP,
    &[
        "Ship::random",
        "Ship::place_horizontally",
        "Ship::place_vertically",
    ],
)];

pub const EXERCISES: Exercises = Exercises {
    driver: "checks/homework/probes.rs",
    call: "run(NAME)",
    command: "cargo test NAME",
    log: "homework_NAME",
    list: PROBES,
};

pub const ASSIGNMENT: Assignment = Assignment {
    name: "ship-and-cell",
    about: "The first homework of the Battleship project, in a starter crate",
    readme: include_str!("ship_and_cell.md"),
    probes: Some("homework"),
    given_files: &[
        HANDOUT,
        DESCRIPTIONS,
        "src/battleship/size.rs",
        "checks/README.md",
        "checks/harness/",
        "checks/homework/",
    ],
    format: 3,
    given_functions: &[
        (SHIP, &["ShipError::fmt"]),
        (MAIN, &["main", "test_cell"]),
        // The rest of this class is a part of the project.
        (
            DESCRIPTIONS,
            &[
                "Descriptions::new",
                "Descriptions::next_ship",
                "Descriptions::default",
            ],
        ),
    ],
    groups: &[
        Group::Exercises(EXERCISES),
        Group::FaultyClasses(FaultyClasses {
            main: (MAIN, &["test_ship"]),
            passes: check(
                "main-passes",
                2.0,
                "Your testing main passes on a correct Ship and Cell.",
            )
            .with_hint(
                "Test only what the handout promises, and call only the starter's public \
             methods. Which place a seed gives is not promised.",
            ),
            faults: FAULTS,
        }),
        Group::Structure(
            check(
                "structure",
                0.0,
                "The fields of Ship and Cell are private, and nothing is static.",
            )
            .with_hint(
                "Reach a field through its accessor and its mutator, and pass state on as \
             a parameter.",
            ),
        ),
    ],
};

/// What all probes have in common.
const PROBE: Exercise = Exercise::of_page(
    HANDOUT,
    "NAME(Size::new(15, 15)); NAME(Size::new(19, 23)); NAME(Size::new(6, 8));",
);

pub const PROBES: &[Exercise] = &[
    Exercise {
        check: check(
            "cell",
            8.0,
            "A Cell keeps its ship and whether it is hit. A new one has neither.",
        ),
        name: "cell",
        writes: &[(
            CELL,
            &[
                "Cell::new",
                "Cell::ship",
                "Cell::set_ship",
                "Cell::is_hit",
                "Cell::set_hit",
            ],
        )],
        ..PROBE
    },
    Exercise {
        check: check(
            "new",
            10.0,
            "Ship::new keeps the values that it is given, and refuses invalid ones.",
        ),
        name: "new",
        writes: &[(
            SHIP,
            &[
                "Ship::new",
                "Ship::is_horizontal",
                "Ship::length",
                "Ship::name",
                "Ship::x_position",
                "Ship::y_position",
                "Ship::hits",
            ],
        )],
        ..PROBE
    },
    Exercise {
        check: check(
            "display",
            2.0,
            "A ship displays as its name and position, as in Dinghy @ (3,4).",
        ),
        name: "display",
        writes: &[(SHIP, &["Ship::fmt"])],
        ..PROBE
    },
    Exercise {
        check: check(
            "name-and-length",
            6.0,
            "An empty name and a length of 0 are refused, and change nothing.",
        ),
        name: "name_and_length",
        writes: &[(SHIP, &["Ship::set_name", "Ship::set_length"])],
        ..PROBE
    },
    Exercise {
        check: check(
            "board-edges",
            12.0,
            "No change puts a part of the ship off its board, of whatever size.",
        ),
        name: "edges",
        writes: &[(
            SHIP,
            &[
                "Ship::set_x_position",
                "Ship::set_y_position",
                "Ship::set_length",
                "Ship::set_horizontal",
            ],
        )],
        ..PROBE
    },
    Exercise {
        check: check(
            "hits",
            8.0,
            "A ship never has more hits than its length, and is sunk when they are equal.",
        ),
        name: "hits",
        writes: &[(
            SHIP,
            &[
                "Ship::set_hits",
                "Ship::hit",
                "Ship::is_sunk",
                "Ship::set_length",
            ],
        )],
        ..PROBE
    },
    Exercise {
        check: check(
            "has-point",
            8.0,
            "has_point is true for exactly the ship's cells, sunk or not.",
        ),
        name: "has_point",
        writes: &[(SHIP, &["Ship::has_point"])],
        ..PROBE
    },
    Exercise {
        check: check(
            "random-names",
            4.0,
            "Ship::random takes the next name and length from Descriptions.",
        ),
        name: "random_names",
        writes: &[(SHIP, &["Ship::random"])],
        ..PROBE
    },
    Exercise {
        check: check(
            "random-places",
            8.0,
            "Ship::random reaches every legal position, in both orientations.",
        ),
        name: "random_places",
        writes: RANDOM,
        ..PROBE
    },
    Exercise {
        check: check(
            "random-seed",
            4.0,
            "Ship::random draws only from the generator that it is given.",
        ),
        name: "random_seed",
        writes: RANDOM,
        ..PROBE
    },
];

/// The faults that the student's `main` should catch. Each fault breaks one rule of the handout.
const FAULTS: &[Fault] = &[
    Fault {
        check: check(
            "catch-long-point",
            2.0,
            "Your main fails if has_point is true one cell past the ship's end.",
        )
        .with_hint("Ask for the cell just after the last one, in both orientations."),
        changes: &[(
            "Ship::has_point",
            "let (wide, tall) = if self.is_horizontal { (self.length, 0) } else { (0, \
             self.length) }; if (x, y) == (self.x_position + wide, self.y_position + tall) { \
             return true; }",
        )],
    },
    Fault {
        check: check(
            "catch-flat-point",
            2.0,
            "Your main fails if has_point takes every ship for horizontal.",
        )
        .with_hint("Ask a vertical ship for its cells too."),
        changes: &[(
            "Ship::has_point",
            "return y == self.y_position && (self.x_position..self.x_position + self.length).contains(&x);",
        )],
    },
    Fault {
        check: check(
            "catch-x-bound",
            2.0,
            "Your main fails if set_x_position accepts an x that is one too large.",
        )
        .with_hint("Try the last x that fits, and then the next one."),
        changes: &[(
            "Ship::set_x_position",
            "if x > 0 && self.check_fit(x - 1, self.y_position, self.length, \
             self.is_horizontal).is_ok() { self.x_position = x; return Ok(()); }",
        )],
    },
    Fault {
        check: check(
            "catch-height",
            2.0,
            "Your main fails if the board's width is used for its height.",
        )
        .with_hint("Use a board that is not square, and go to its bottom edge."),
        changes: &[(
            "Ship::in_the_corner",
            "if board.width != board.height { return Ship::in_the_corner(name, length, \
             is_horizontal, Size::new(board.width, board.width)); }",
        )],
    },
    Fault {
        check: check(
            "catch-turn",
            2.0,
            "Your main fails if set_horizontal turns a ship off the board.",
        )
        .with_hint("Turn a ship that lies along the bottom or the right edge."),
        changes: &[(
            "Ship::set_horizontal",
            "self.is_horizontal = is_horizontal; return Ok(());",
        )],
    },
    Fault {
        check: check(
            "catch-zero-length",
            2.0,
            "Your main fails if a length of 0 is accepted.",
        )
        .with_hint("Check that each invalid value gives an error."),
        changes: &[(
            "Ship::set_length",
            "if length == 0 { self.length = 0; return Ok(()); }",
        )],
    },
    Fault {
        check: check(
            "catch-empty-name",
            2.0,
            "Your main fails if an empty name is accepted.",
        )
        .with_hint("Check that each invalid value gives an error."),
        changes: &[(
            "Ship::set_name",
            "self.name = name.to_string(); return Ok(());",
        )],
    },
    Fault {
        check: check(
            "catch-changed-anyway",
            2.0,
            "Your main fails if a mutator returns an error, but changes the ship's position or \
             length all the same.",
        )
        .with_hint("After each error, check with the accessors that the ship is as before."),
        changes: &[
            ("Ship::set_x_position", "self.x_position = x;"),
            ("Ship::set_y_position", "self.y_position = y;"),
            (
                "Ship::set_length",
                "if length >= self.hits.max(1) { self.length = length; }",
            ),
        ],
    },
    Fault {
        check: check(
            "catch-many-hits",
            2.0,
            "Your main fails if set_hits accepts more hits than the length.",
        )
        .with_hint("Try one hit more than the length."),
        changes: &[("Ship::set_hits", "self.hits = hits; return Ok(());")],
    },
    Fault {
        check: check(
            "catch-shrinking",
            2.0,
            "Your main fails if set_length accepts a length below the hits.",
        )
        .with_hint("Give a ship some hits, and then set a length that is less than its hits."),
        changes: &[(
            "Ship::set_length",
            "if 0 < length && length < self.hits { self.length = length; return Ok(()); }",
        )],
    },
    Fault {
        check: check(
            "catch-hit-when-sunk",
            2.0,
            "Your main fails if hit goes on counting on a sunk ship.",
        )
        .with_hint("Hit a sunk ship once more, and look at its hits."),
        changes: &[("Ship::hit", "self.hits += 1; return;")],
    },
    Fault {
        check: check(
            "catch-sunk-early",
            2.0,
            "Your main fails if is_sunk is true one hit too early.",
        )
        .with_hint("Ask just before the last hit, and just after it."),
        changes: &[("Ship::is_sunk", "return self.hits + 1 >= self.length;")],
    },
    Fault {
        check: check(
            "catch-display",
            2.0,
            "Your main fails if Display swaps x and y.",
        )
        .with_hint("Display a ship whose x and y differ."),
        changes: &[(
            "Ship::fmt",
            "return write!(formatter, \"{} @ ({},{})\", self.name, self.y_position, self.x_position);",
        )],
    },
    Fault {
        check: check(
            "catch-last-column",
            2.0,
            "Your main fails if a random horizontal ship never reaches the last column.",
        )
        .with_hint(
            "Draw a few thousand ships on a small board, and look at the greatest x of the \
         horizontal ones.",
        ),
        changes: &[(
            "Ship::place_horizontally",
            "self.x_position = rng.random_range(0..(self.board.width - self.length).max(1)); \
             return self.set_y_position(rng.random_range(0..self.board.height));",
        )],
    },
];
