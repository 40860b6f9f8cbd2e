//! The checks of the student's classes. Each runs a function of `tests/homework/probes.rs`.

use std::io;

use super::SHIP;
use crate::checks::steps::{self, OTHER_VALUES};
use crate::compile::Driver;
use crate::model::{Check, Failure};
use crate::reference;
use crate::run::Program;

const CELL: &str = "src/cell.rs";
/// Beside the snapshots' boards, so that printing those from memory fails.
const OTHER_BOARDS: &str = "[(15, 15), (22, 7), (6, 8)]";

pub struct Probe {
    pub check: Check,
    name: &'static str,
    /// The file to edit, and its functions.
    functions: (&'static str, &'static str),
}

pub const PROBES: [Probe; 10] = [
    Probe {
        check: Check {
            name: "cell",
            points: 8.0,
            rule: "A Cell keeps its ship and whether it is hit. A new one has neither.",
            hint: "Each mutator changes its own field, and no other.",
        },
        name: "cell",
        functions: (
            CELL,
            "Cell::new Cell::ship Cell::set_ship Cell::is_hit Cell::set_hit",
        ),
    },
    Probe {
        check: Check {
            name: "new",
            points: 10.0,
            rule: "Ship::new keeps the values that it is given, and refuses invalid ones.",
            hint: "Start from a ship of length 1 at (0,0). Then call the mutators, each with `?`.",
        },
        name: "new",
        functions: (
            SHIP,
            "Ship::new Ship::is_horizontal Ship::length Ship::name Ship::x_position Ship::y_position Ship::hits",
        ),
    },
    Probe {
        check: Check {
            name: "display",
            points: 2.0,
            rule: "A ship displays as its name and position, as in Dinghy @ (3,4).",
            hint: "x comes first, and no space follows the comma.",
        },
        name: "display",
        functions: (SHIP, "Ship::fmt"),
    },
    Probe {
        check: Check {
            name: "name-and-length",
            points: 6.0,
            rule: "An empty name and a length of 0 are refused, and change nothing.",
            hint: "Check first, and assign only afterwards.",
        },
        name: "name_and_length",
        functions: (SHIP, "Ship::set_name Ship::set_length"),
    },
    Probe {
        check: Check {
            name: "board-edges",
            points: 12.0,
            rule: "No change puts a part of the ship off its board, of whatever size.",
            hint: "The last column is width - 1. Compare x with the board's width and y with its height, never with a number like 15.",
        },
        name: "edges",
        functions: (
            SHIP,
            "Ship::set_x_position Ship::set_y_position Ship::set_length Ship::set_horizontal",
        ),
    },
    Probe {
        check: Check {
            name: "hits",
            points: 8.0,
            rule: "A ship never has more hits than its length, and is sunk when they are equal.",
            hint: "set_length must look at the hits too. hit leaves a sunk ship as it is.",
        },
        name: "hits",
        functions: (
            SHIP,
            "Ship::set_hits Ship::hit Ship::is_sunk Ship::set_length",
        ),
    },
    Probe {
        check: Check {
            name: "has-point",
            points: 8.0,
            rule: "has_point is true for exactly the ship's cells.",
            hint: "A ship of length 3 from x = 2 ends at x = 4. A vertical ship runs down instead.",
        },
        name: "has_point",
        functions: (SHIP, "Ship::has_point"),
    },
    Probe {
        check: Check {
            name: "random-names",
            points: 4.0,
            rule: "Ship::random takes the next name and length from Descriptions.",
            hint: "Call next_ship exactly once for each ship.",
        },
        name: "random_names",
        functions: (SHIP, "Ship::random"),
    },
    Probe {
        check: Check {
            name: "random-places",
            points: 8.0,
            rule: "Ship::random reaches every legal position, in both orientations.",
            hint: "A horizontal ship's x runs from 0 to width - length, both included: write `..=`. Use the board's own width and height.",
        },
        name: "random_places",
        functions: (
            SHIP,
            "Ship::random Ship::place_horizontally Ship::place_vertically",
        ),
    },
    Probe {
        check: Check {
            name: "random-seed",
            points: 4.0,
            rule: "Ship::random draws only from the generator that it is given.",
            hint: "Use the parameter rng for every draw. Make no generator of your own.",
        },
        name: "random_seed",
        functions: (
            SHIP,
            "Ship::random Ship::place_horizontally Ship::place_vertically",
        ),
    },
];

impl Probe {
    pub fn owns(&self, function: &str) -> bool {
        self.functions.1.split(' ').any(|name| name == function)
    }

    pub fn driver(&self) -> Driver {
        // Only its own function is kept, so that a changed signature costs only where it is called.
        let mut code = reference::text("tests/homework/probes.rs");
        for other in PROBES.iter().filter(|other| other.name != self.name) {
            code = code.replace(
                &format!("pub fn {}(", other.name),
                &format!("#[cfg(false)]\npub fn {}(", other.name),
            );
        }
        let print = |boards| format!("print!(\"{{}}\", on_boards({}, &{boards}));", self.name);
        Driver {
            path: format!("tests/homework/{}.rs", self.name),
            code: format!("{code}\nfn main() {{ {} }}", print("BOARDS")),
            afterwards: format!(
                "println!(\"{{}}:\", {OTHER_VALUES:?}); {}",
                print(OTHER_BOARDS)
            ),
        }
    }

    pub fn judge(
        &self,
        program: &Result<Program, String>,
        expected: &str,
    ) -> io::Result<Option<Failure>> {
        let (file, names) = self.functions;
        let advice = format!(
            "{}Run  cargo test --test homework {}\n",
            steps::what_to_edit(file, names),
            self.name
        );
        match program {
            Ok(program) => steps::compare(program, expected, &advice),
            Err(reason) => Ok(Some(steps::changed_signature(&[self.functions], reason))),
        }
    }
}
