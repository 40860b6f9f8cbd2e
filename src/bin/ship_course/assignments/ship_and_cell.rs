//! The first homework of Battleship: the classes `Ship` and `Cell`, and then the student's tests of them.

use super::declaration::{Assignment, Exercise, Exercises, Fault, FaultyClasses, Group};
use crate::model::Check;

const CELL: &str = "src/cell.rs";
const SHIP: &str = "src/battleship/ship.rs";
const DESCRIPTIONS: &str = "src/battleship/descriptions.rs";
const MAIN: &str = "examples/ship_and_cell.rs";
const HANDOUT: &str = "docs/ship-and-cell.md";

pub const EXERCISES: Exercises = Exercises {
    driver: "tests/homework/probes.rs",
    call: r#"print!("{}", on_boards(NAME, &BOARDS))"#,
    command: "cargo test --test homework NAME",
    log: "homework_NAME",
    list: PROBES,
};

#[rustfmt::skip]
pub const ASSIGNMENT: Assignment = Assignment {
    name: "ship-and-cell",
    about: "The first homework of the Battleship project, in a starter crate",
    readme: include_str!("ship_and_cell.md"),
    exercise_noun: "part",
    probes: Some("homework"),
    given_files: &[
        HANDOUT, DESCRIPTIONS, "src/battleship/size.rs",
        "tests/homework/", "tests/testing_main.rs", "tests/support/",
    ],
    format: 3,
    given_functions: &[
        (SHIP, &["ShipError::fmt"]), (MAIN, &["main", "test_cell"]),
        // The rest of this class is a part of the project.
        (DESCRIPTIONS, &["Descriptions::new", "Descriptions::next_ship", "Descriptions::default"]),
    ],
    groups: &[
        Group::Exercises(EXERCISES),
        Group::FaultyClasses(FaultyClasses {
            main: (MAIN, &["test_ship"]),
            target: SHIP,
            passes: Check {
                name: "main-passes", points: 2.0,
                rule: "Your testing main passes on a correct Ship and Cell.",
                hint: "Test only what the handout promises, and call only the starter's public methods. Which place a seed gives is not promised.",
            },
            faults: FAULTS,
        }),
        Group::Structure(Check {
            name: "structure", points: 0.0,
            rule: "The fields of Ship and Cell are private, and nothing is static.",
            hint: "Reach a field through its accessor and its mutator, and pass state on as a parameter.",
        }),
    ],
};

/// What all probes have in common.
#[rustfmt::skip]
const PROBE: Exercise = Exercise {
    check: Check { name: "", points: 0.0, rule: "", hint: "" },
    name: "", part: "", page: HANDOUT,
    writes: &[], hints: &[],
    other_values: r#"print!("{}", on_boards(NAME, &[(15, 15), (19, 23), (6, 8)]));"#,
};

#[rustfmt::skip]
pub const PROBES: &[Exercise] = &[
    Exercise {
        check: Check {
            name: "cell", points: 8.0,
            rule: "A Cell keeps its ship and whether it is hit. A new one has neither.", hint: "",
        },
        name: "cell",
        writes: &[(CELL, &["Cell::new", "Cell::ship", "Cell::set_ship", "Cell::is_hit", "Cell::set_hit"])],
        hints: &[
            ("new:", &["A new Cell has no ship, and is not hit. Some(0) would be the first ship."]),
            ("set_", &["Each mutator stores its parameter in its own field, even if that is None or false, and changes no other."]),
        ],
        ..PROBE
    },
    Exercise {
        check: Check {
            name: "new", points: 10.0,
            rule: "Ship::new keeps the values that it is given, and refuses invalid ones.", hint: "",
        },
        name: "new",
        writes: &[(SHIP, &["Ship::new", "Ship::is_horizontal", "Ship::length", "Ship::name", "Ship::x_position", "Ship::y_position", "Ship::hits"])],
        hints: &[
            ("new(", &["`new` keeps each value that it is given, with 0 hits. So each mutator that it calls must store into its own field, and each accessor must return its own.", "Start from a ship of length 1 at (0,0). Then call the mutators, each with `?`: the orientation, the length, and last the position."]),
            (", hits 0…+Err(", &["This ship just fits its board, but your code refuses it. Compare x with the board's width, and y with its height. Set the orientation before the length, and the position last."]),
            ("Err(EmptyName)", &["`new` must refuse an empty name. Call set_name, with `?` to pass its error on."]),
            ("Err(ZeroLength)", &["`new` must refuse a length of 0, with ZeroLength. Call set_length, with `?` to pass its error on."]),
            ("Err(OffBoard)", &["`new` must refuse a ship that is off its board, by x or by y, whichever way it lies. Call both mutators, each with `?` to pass its error on."]),
        ],
        ..PROBE
    },
    Exercise {
        check: Check {
            name: "display", points: 2.0,
            rule: "A ship displays as its name and position, as in Dinghy @ (3,4).", hint: "",
        },
        name: "display",
        writes: &[(SHIP, &["Ship::fmt"])],
        hints: &[
            ("@", &["Write the name, an @ between spaces, and then (x,y). x comes first, and no space follows the comma."]),
        ],
        ..PROBE
    },
    Exercise {
        check: Check {
            name: "name-and-length", points: 6.0,
            rule: "An empty name and a length of 0 are refused, and change nothing.", hint: "",
        },
        name: "name_and_length",
        writes: &[(SHIP, &["Ship::set_name", "Ship::set_length"])],
        hints: &[
            ("set_name(…Ok", &["set_name stores any name that is not empty, just as it is given."]),
            ("set_length(…Ok", &["set_length stores any length from 1 up, as long as the ship fits."]),
            ("Err(EmptyName)", &["An empty name gives EmptyName, and the ship keeps its old one. So check first, and assign only afterwards."]),
            ("Err(ZeroLength)", &["A length of 0 gives ZeroLength, and the ship keeps its old one. So check first, and assign only afterwards."]),
        ],
        ..PROBE
    },
    Exercise {
        check: Check {
            name: "board-edges", points: 12.0,
            rule: "No change puts a part of the ship off its board, of whatever size.", hint: "",
        },
        name: "edges",
        writes: &[(SHIP, &["Ship::set_x_position", "Ship::set_y_position", "Ship::set_length", "Ship::set_horizontal"])],
        hints: &[
            (" is Ok(())", &["This change leaves the ship on its board, so it must be made. A ship may end on the last column or row. Compare x with the board's width, and y with its height.", "A horizontal ship fits if x + length <= width and y < height. For a vertical one, the length goes with y."]),
            (" is Err(OffBoard)", &["This change would put a part of the ship off the board, so it must give OffBoard and change nothing. Check the parameter, not the old field, before you assign it: x against the board's width, and y against its height.", "A horizontal ship fits if x + length <= width and y < height. For a vertical one, the length goes with y."]),
            ("has the error None", &["This ship just fits its board, so `new` must accept it. Set its orientation before its length, and compare x with the width and y with the height."]),
            ("has the error Some", &["A part of this ship is off its board, so `new` must give OffBoard. Its length counts in its own direction only."]),
        ],
        ..PROBE
    },
    Exercise {
        check: Check {
            name: "hits", points: 8.0,
            rule: "A ship never has more hits than its length, and is sunk when they are equal.", hint: "",
        },
        name: "hits",
        writes: &[(SHIP, &["Ship::set_hits", "Ship::hit", "Ship::is_sunk", "Ship::set_length"])],
        hints: &[
            ("set_hits(…Ok", &["set_hits stores any number from 0 up to the length itself."]),
            ("set_hits(…Err", &["More hits than the length give TooManyHits, and change nothing. Compare the parameter with the length, not the old self.hits, and assign only afterwards."]),
            ("after a hit", &["`hit` adds one, but leaves a sunk ship as it is. A ship is sunk when its hits equal its length."]),
            ("set_length(", &["set_length must look at the hits too: only a length below them gives TooManyHits. It never changes them."]),
            ("hit once, renamed", &["No mutator but set_hits changes the hits."]),
        ],
        ..PROBE
    },
    Exercise {
        check: Check {
            name: "has-point", points: 8.0,
            rule: "has_point is true for exactly the ship's cells, sunk or not.", hint: "",
        },
        name: "has_point",
        writes: &[(SHIP, &["Ship::has_point"])],
        hints: &[
            ("horizontal…has", &["A horizontal ship has one row, and the columns from its own x, which is included, up to x + length, which is not."]),
            ("vertical…has", &["A vertical ship has one column, and the rows from its own y, which is included, up to y + length, which is not."]),
            ("once sunk", &["A sunk ship still has its points."]),
        ],
        ..PROBE
    },
    Exercise {
        check: Check {
            name: "random-names", points: 4.0,
            rule: "Ship::random takes the next name and length from Descriptions.", hint: "",
        },
        name: "random_names",
        writes: &[(SHIP, &["Ship::random"])],
        hints: &[
            (", length", &["Call next_ship exactly once for each ship, and use both its name and its length. A ship may be as long as its board, so draw its place with `..=`."]),
        ],
        ..PROBE
    },
    Exercise {
        check: Check {
            name: "random-places", points: 8.0,
            rule: "Ship::random reaches every legal position, in both orientations.", hint: "",
        },
        name: "random_places",
        writes: &[(SHIP, &["Ship::random", "Ship::place_horizontally", "Ship::place_vertically"])],
        hints: &[
            ("horizontal:", &["Both orientations must come up. A horizontal ship's x runs from 0 to width - length, both included, so write `..=`. Its y is any row of the board."]),
            ("vertical:", &["Both orientations must come up. A vertical ship's y runs from 0 to height - length, both included, so write `..=`. Its x is any column of the board."]),
        ],
        ..PROBE
    },
    Exercise {
        check: Check {
            name: "random-seed", points: 4.0,
            rule: "Ship::random draws only from the generator that it is given.", hint: "",
        },
        name: "random_seed",
        writes: &[(SHIP, &["Ship::random", "Ship::place_horizontally", "Ship::place_vertically"])],
        hints: &[
            (" gives ", &["Use the parameter rng itself for every draw. Make no generator of your own, and no clone of it."]),
        ],
        ..PROBE
    },
];

/// Each breaks one rule of the handout.
#[rustfmt::skip]
const FAULTS: &[Fault] = &[
    Fault {
        check: Check {
            name: "catch-long-point", points: 2.0,
            rule: "Your main fails if has_point is true one cell past the ship's end.",
            hint: "Ask for the cell just after the last one, in both orientations.",
        },
        changes: &[("Ship::has_point", "let (wide, tall) = if self.is_horizontal { (self.length, 0) } else { (0, self.length) };
                if (x, y) == (self.x_position + wide, self.y_position + tall) { return true; }")],
    },
    Fault {
        check: Check {
            name: "catch-flat-point", points: 2.0,
            rule: "Your main fails if has_point takes every ship for horizontal.",
            hint: "Ask a vertical ship for its cells too.",
        },
        changes: &[("Ship::has_point", "return y == self.y_position && (self.x_position..self.x_position + self.length).contains(&x);")],
    },
    Fault {
        check: Check {
            name: "catch-x-bound", points: 2.0,
            rule: "Your main fails if set_x_position accepts an x that is one too large.",
            hint: "Try the last x that fits, and then the next one.",
        },
        changes: &[("Ship::set_x_position", "if x > 0 && self.check_fit(x - 1, self.y_position, self.length, self.is_horizontal).is_ok() { self.x_position = x; return Ok(()); }")],
    },
    Fault {
        check: Check {
            name: "catch-height", points: 2.0,
            rule: "Your main fails if the board's width is used for its height.",
            hint: "Use a board that is not square, and go to its bottom edge.",
        },
        changes: &[("Ship::in_the_corner", "if board.width != board.height { return Ship::in_the_corner(name, length, is_horizontal, Size::new(board.width, board.width)); }")],
    },
    Fault {
        check: Check {
            name: "catch-turn", points: 2.0,
            rule: "Your main fails if set_horizontal turns a ship off the board.",
            hint: "Turn a ship that lies along the bottom or the right edge.",
        },
        changes: &[("Ship::set_horizontal", "self.is_horizontal = is_horizontal; return Ok(());")],
    },
    Fault {
        check: Check {
            name: "catch-zero-length", points: 2.0,
            rule: "Your main fails if a length of 0 is accepted.",
            hint: "Check that each invalid value gives an error.",
        },
        changes: &[("Ship::set_length", "if length == 0 { self.length = 0; return Ok(()); }")],
    },
    Fault {
        check: Check {
            name: "catch-empty-name", points: 2.0,
            rule: "Your main fails if an empty name is accepted.",
            hint: "Check that each invalid value gives an error.",
        },
        changes: &[("Ship::set_name", "self.name = name.to_string(); return Ok(());")],
    },
    Fault {
        check: Check {
            name: "catch-changed-anyway", points: 2.0,
            rule: "Your main fails if a mutator returns an error, but changes the ship's position or length all the same.",
            hint: "After each error, check with the accessors that the ship is as before.",
        },
        changes: &[
            ("Ship::set_x_position", "self.x_position = x;"),
            ("Ship::set_y_position", "self.y_position = y;"),
            ("Ship::set_length", "if length >= self.hits.max(1) { self.length = length; }"),
        ],
    },
    Fault {
        check: Check {
            name: "catch-many-hits", points: 2.0,
            rule: "Your main fails if set_hits accepts more hits than the length.",
            hint: "Try one hit more than the length.",
        },
        changes: &[("Ship::set_hits", "self.hits = hits; return Ok(());")],
    },
    Fault {
        check: Check {
            name: "catch-shrinking", points: 2.0,
            rule: "Your main fails if set_length accepts a length below the hits.",
            hint: "Give a ship some hits, and then make it shorter than those.",
        },
        changes: &[("Ship::set_length", "if 0 < length && length < self.hits { self.length = length; return Ok(()); }")],
    },
    Fault {
        check: Check {
            name: "catch-hit-when-sunk", points: 2.0,
            rule: "Your main fails if hit goes on counting on a sunk ship.",
            hint: "Hit a sunk ship once more, and look at its hits.",
        },
        changes: &[("Ship::hit", "self.hits += 1; return;")],
    },
    Fault {
        check: Check {
            name: "catch-sunk-early", points: 2.0,
            rule: "Your main fails if is_sunk is true one hit too early.",
            hint: "Ask just before the last hit, and just after it.",
        },
        changes: &[("Ship::is_sunk", "return self.hits + 1 >= self.length;")],
    },
    Fault {
        check: Check {
            name: "catch-display", points: 2.0,
            rule: "Your main fails if Display swaps x and y.",
            hint: "Display a ship whose x and y differ.",
        },
        changes: &[("Ship::fmt", "return write!(formatter, \"{} @ ({},{})\", self.name, self.y_position, self.x_position);")],
    },
    Fault {
        check: Check {
            name: "catch-last-column", points: 2.0,
            rule: "Your main fails if a random horizontal ship never reaches the last column.",
            hint: "Draw a few thousand ships on a small board, and look at the greatest x of the horizontal ones.",
        },
        changes: &[("Ship::place_horizontally", "self.x_position = rng.random_range(0..(self.board.width - self.length).max(1)); return self.set_y_position(rng.random_range(0..self.board.height));")],
    },
];
