//! The ten steps. Each is judged by its example's log, which must equal the reference's.

use std::io;

use super::explain;
use crate::compile::Driver;
use crate::model::{Check, Failure};
use crate::run::{End, Program};
use crate::{reference, starter, text};

/// Starts the part of a log that the student's own copy of a test does not print.
pub const OTHER_VALUES: &str = "\nAgain, with other values";

pub struct Step {
    pub check: Check,
    pub example: &'static str,
    /// The functions that the student writes, file by file.
    functions: &'static [(&'static str, &'static str)],
    /// Calls the example's functions with other values, so that printing its log from memory fails.
    other_values: &'static str,
}

pub const STEPS: [Step; 10] = [
    Step {
        check: Check {
            name: "step-1",
            points: 7.0,
            rule: "A Ship knows its place, counts its hits, and has a letter of its own.",
            hint: "Only `new` moves the counter, and after Z comes A. Display writes a space first.",
        },
        example: "step01_ship",
        functions: &[(
            "src/ship.rs",
            "Ship::new Ship::with_letter Ship::reset_letters Ship::row Ship::column Ship::orientation Ship::size Ship::hits Ship::letter Ship::hit Ship::is_destroyed Ship::fmt",
        )],
        other_values: "Ship::reset_letters(); show_ships(8, 2, 3); show_letters(300);",
    },
    Step {
        check: Check {
            name: "step-2",
            points: 7.0,
            rule: "A Sea of Cells places, finds and removes ships.",
            hint: "Look at all of a ship's cells before you change any. The grid is cells[row][column], and need not be square.",
        },
        example: "step02_sea",
        functions: &[
            (
                "src/cell.rs",
                "Cell::new Cell::ship Cell::set_ship Cell::is_hit Cell::set_hit",
            ),
            (
                "src/sea.rs",
                "Sea::new Sea::rows Sea::columns Sea::ships Sea::is_free Sea::ship_at Sea::place Sea::remove_part Sea::remove_ship Sea::fmt",
            ),
        ],
        other_values: "show_cell(0); show_sea(9, 7);",
    },
    Step {
        check: Check {
            name: "step-3",
            points: 7.0,
            rule: "The welcome states the goal, and asks for the mode.",
            hint: "Write to `output` with writeln!, and ask with console::ask. Only y and Y give play mode. A count of 1 takes the singular.",
        },
        example: "step03_welcome",
        functions: &[("src/game.rs", "welcome")],
        other_values: "greet(\"N\", 11, 21)?; greet(\"y\", 3, 2)?;",
    },
    Step {
        check: Check {
            name: "step-4",
            points: 7.0,
            rule: "A ship fits inside the sea, on free cells.",
            hint: "A ship of size 3 covers steps 0, 1 and 2. Ask Sea::is_free for each, and build no Ship.",
        },
        example: "step04_fits",
        functions: &[("src/game.rs", "fits")],
        other_values: "show(9, 6, 2)?; show(7, 7, 4)?;",
    },
    Step {
        check: Check {
            name: "step-5",
            points: 7.0,
            rule: "The sea is rendered by mode, with labels and marks.",
            hint: "A mark hides the letter, in both modes. Put a space before each cell, and a newline after each row.",
        },
        example: "step05_render",
        functions: &[("src/sea.rs", "Sea::mark Sea::render")],
        other_values: "show(10, 7)?;",
    },
    Step {
        check: Check {
            name: "step-6",
            points: 7.0,
            rule: "A ship is placed at random, by exactly the handout's draws.",
            hint: "Every try draws the row, the column and the orientation, in that order, over the whole sea. True is vertical. Build the Ship only once it fits.",
        },
        example: "step06_random_ship",
        functions: &[("src/game.rs", "place_at_random")],
        other_values: "show(90_210)?; show(1_234_567)?;",
    },
    Step {
        check: Check {
            name: "step-7",
            points: 7.0,
            rule: "The fleet is lettered from A, and its sizes have the right chances.",
            hint: "Reset the letters first. Draw one size, place that ship, and only then draw the next. A draw of exactly 20 is size 3.",
        },
        example: "step07_fleet",
        functions: &[("src/game.rs", "draw_size build_fleet")],
        other_values: "show_sizes(77_003); show_fleet(505_017, 10)?;",
    },
    Step {
        check: Check {
            name: "step-8",
            points: 7.0,
            rule: "A target is read from good, bad and quitting answers.",
            hint: "Loop until the answer is good: trim it, look for q or Q, parse it, and compare it with `rows` or `columns`. A bad column asks only for the column again.",
        },
        example: "step08_target",
        functions: &[("src/game.rs", "read_target")],
        other_values: "aim(\"Other\", 9, 5, &[\"9\", \"8 \", \"5\", \"2x\", \"4\"])?; aim(\"Q\", 3, 3, &[\"Q\"])?;",
    },
    Step {
        check: Check {
            name: "step-9",
            points: 7.0,
            rule: "A shot is a miss, a repeat, a hit or a ship's last hit, and is reported.",
            hint: "Look for a mark before all else: a repeat changes nothing. Report the hits of the ship that was hit, and write `1 time`.",
        },
        example: "step09_shot",
        functions: &[("src/sea.rs", "Sea::shoot"), ("src/game.rs", "report")],
        other_values: "fire_at(&[(2, 3), (1, 4), (0, 3), (1, 3), (1, 3), (0, 2)], 30)?;",
    },
    Step {
        check: Check {
            name: "step-10",
            points: 7.0,
            rule: "The main loop plays a whole game, to each of its endings.",
            hint: "Print an empty line before each sea. A repeat is a shot and a miss; quitting is neither. Every ending shows the sea in cheat mode.",
        },
        example: "step10_game",
        functions: &[
            ("src/sea.rs", "Sea::all_destroyed"),
            ("src/game.rs", "play"),
        ],
        other_values: "show(\"Lost\", Mode::Cheat, 3, \"0 3 1 1 1 3 0 2\")?; show(\"Quit\", Mode::Play, 5, \"q\")?;",
    },
];

impl Step {
    pub fn owns(&self, function: &str) -> bool {
        self.functions
            .iter()
            .any(|(_, names)| names.split(' ').any(|name| name == function))
    }

    /// The instructor's example, whatever the student's copy says.
    pub fn driver(&self) -> Driver {
        let path = format!("examples/{}.rs", self.example);
        let heading = format!("{OTHER_VALUES}: {}", self.other_values);
        Driver {
            code: reference::text(&path),
            afterwards: format!("println!(\"{{}}\", {heading:?}); {}", self.other_values),
            path,
        }
    }

    pub fn judge(
        &self,
        program: &Result<Program, String>,
        expected: &str,
    ) -> io::Result<Option<Failure>> {
        let mut advice = String::new();
        for (file, names) in self.functions {
            advice += &what_to_edit(file, names);
        }
        let page = &self.example["step".len()..];
        advice += &format!(
            "Read docs/tutorial/{}.md\nRun  cargo run --example {}\n",
            page.replace('_', "-"),
            self.example
        );
        match program {
            Ok(program) => compare(program, expected, &advice),
            Err(reason) => Ok(Some(changed_signature(self.functions, reason))),
        }
    }
}

pub fn what_to_edit(file: &str, functions: &str) -> String {
    let short: Vec<&str> = functions
        .split(' ')
        .filter_map(|name| name.rsplit("::").next())
        .collect();
    text::labelled(
        "Edit",
        &format!("{file}: {}", short.join(", ").replace("fmt", "Display")),
    )
}

/// Runs a program without input, and compares its output.
pub fn compare(program: &Program, expected: &str, advice: &str) -> io::Result<Option<Failure>> {
    let run = program.run(&[], "")?;
    let (expected, actual) = (text::tidy(expected), text::tidy(&run.output));
    if actual == expected && run.end == End::Exited(0) {
        return Ok(None);
    }
    // The student can repeat the first part, so the second is shown only if the first is right.
    let first = |log: &str| text::tidy(log.split(OTHER_VALUES).next().unwrap_or(log));
    let (expected, actual) = if first(&expected) == first(&actual) {
        (expected, actual)
    } else {
        (first(&expected), first(&actual))
    };
    // After a panic, that the rest is missing goes without saying.
    let is_cut_off = run.end != End::Exited(0) && expected.starts_with(&actual);
    let difference = if is_cut_off {
        explain::last_lines("It got this far:", &actual, 4)
    } else {
        explain::difference(&expected, &actual)
    };
    let (summary, detail) = ("the log differs", difference + advice);
    Ok(Some(explain::wrong_log(
        program,
        &run,
        summary,
        &detail,
        [&expected, &actual],
    )))
}

/// The student's library compiles, but the instructor's code that calls it does not.
pub fn changed_signature(functions: &[(&str, &str)], reason: &str) -> Failure {
    let mut signatures = String::new();
    for (file, names) in functions {
        let names: Vec<&str> = names
            .split(' ')
            .filter(|name| !name.ends_with("::fmt"))
            .collect();
        for signature in starter::signatures(&reference::text(file), &names).unwrap_or_default() {
            signatures += &format!("    {file}: pub {signature}\n");
        }
    }
    let messages = reason
        .split_once("\n\n")
        .map_or(reason, |(_, messages)| messages);
    let detail = format!(
        "Your code compiles, but the code that tests it does not:\n\n{messages}\n\
         Put back each `pub` name, signature and derive as the starter had it. Those tested here are:\n\n{signatures}"
    );
    Failure::new("a public name or signature has changed", detail)
}
