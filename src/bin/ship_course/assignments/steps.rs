//! The Ship Sinking Game in ten steps, each with an example and a page of the tutorial.

use super::Property::*;
use super::game::shared;
use super::{Assignment, Exercise, Exercises, GameCheck, Group, Rules, WholeGame};
use crate::model::Check;

const SHIP: &str = "src/ship.rs";
const CELL: &str = "src/cell.rs";
const SEA: &str = "src/sea.rs";
const GAME: &str = "src/game.rs";
const PROGRAM: &str = "src/bin/ship_sinking_game.rs";

#[rustfmt::skip]
pub const ASSIGNMENT: Assignment = Assignment {
    name: "steps",
    about: "The Ship Sinking Game in ten steps, in a starter crate",
    readme: include_str!("steps.md"),
    given_files: &[
        "docs/ship-sinking-game.md", "docs/tutorial/", "examples/step",
        "src/console.rs", "src/position.rs", PROGRAM, "src/bin/command_line/mod.rs",
        "tests/steps.rs", "tests/whole_games.rs", "tests/support/", "tests/snapshots/step",
        "tests/snapshots/play_", "tests/snapshots/cheat_", "tests/snapshots/bad_answers",
    ],
    given_functions: &[(SEA, &["SeaError::fmt"])],
    groups: &[
        Group::Exercises(Exercises {
            driver: "examples/NAME.rs",
            call: "main()",
            command: "cargo run --example NAME",
            list: STEPS,
        }),
        Group::WholeGame(WholeGame {
            program: Some((PROGRAM, (GAME, &["welcome", "build_fleet", "play"]))),
            rules: Rules::HANDOUT,
            checks: WHOLE_GAME,
        }),
    ],
};

#[rustfmt::skip]
const STEPS: &[Exercise] = &[
    Exercise {
        check: Check {
            name: "step-1", points: 7.0,
            rule: "A Ship knows its place, counts its hits, and has a letter of its own.",
            hint: "Only `new` moves the counter, and after Z comes A. Display writes a space first.",
        },
        name: "step01_ship", part: "step 1, ", page: "docs/tutorial/01-ship.md",
        writes: &[(SHIP, &["Ship::new", "Ship::with_letter", "Ship::reset_letters", "Ship::row", "Ship::column", "Ship::orientation", "Ship::size", "Ship::hits", "Ship::letter", "Ship::hit", "Ship::is_destroyed", "Ship::fmt"])],
        other_values: "Ship::reset_letters(); show_ships(8, 2, 3); show_letters(300);",
    },
    Exercise {
        check: Check {
            name: "step-2", points: 7.0,
            rule: "A Sea of Cells places, finds and removes ships.",
            hint: "Look at all of a ship's cells before you change any. The grid is cells[row][column], and need not be square.",
        },
        name: "step02_sea", part: "step 2, ", page: "docs/tutorial/02-sea.md",
        writes: &[
            (CELL, &["Cell::new", "Cell::ship", "Cell::set_ship", "Cell::is_hit", "Cell::set_hit"]),
            (SEA, &["Sea::new", "Sea::rows", "Sea::columns", "Sea::ships", "Sea::is_free", "Sea::ship_at", "Sea::place", "Sea::remove_part", "Sea::remove_ship", "Sea::fmt"]),
        ],
        other_values: "show_cell(0); show_sea(9, 7);",
    },
    Exercise {
        check: Check {
            name: "step-3", points: 7.0,
            rule: "The welcome states the goal, and asks for the mode.",
            hint: "Write to `output` with writeln!, and ask with console::ask. Only y and Y give play mode. A count of 1 takes the singular.",
        },
        name: "step03_welcome", part: "step 3, ", page: "docs/tutorial/03-welcome.md",
        writes: &[(GAME, &["welcome"])],
        other_values: "greet(\"N\", 11, 21)?; greet(\"y\", 3, 2)?;",
    },
    Exercise {
        check: Check {
            name: "step-4", points: 7.0,
            rule: "A ship fits inside the sea, on free cells.",
            hint: "A ship of size 3 covers steps 0, 1 and 2. Ask Sea::is_free for each, and build no Ship.",
        },
        name: "step04_fits", part: "step 4, ", page: "docs/tutorial/04-fits.md",
        writes: &[(GAME, &["fits"])],
        other_values: "show(9, 6, 2)?; show(7, 7, 4)?;",
    },
    Exercise {
        check: Check {
            name: "step-5", points: 7.0,
            rule: "The sea is rendered by mode, with labels and marks.",
            hint: "A mark hides the letter, in both modes. Put a space before each cell, and a newline after each row.",
        },
        name: "step05_render", part: "step 5, ", page: "docs/tutorial/05-render.md",
        writes: &[(SEA, &["Sea::mark", "Sea::render"])],
        other_values: "show(10, 7)?;",
    },
    Exercise {
        check: Check {
            name: "step-6", points: 7.0,
            rule: "A ship is placed at random, by exactly the handout's draws.",
            hint: "Every try draws the row, the column and the orientation, in that order, over the whole sea. True is vertical. Build the Ship only once it fits.",
        },
        name: "step06_random_ship", part: "step 6, ", page: "docs/tutorial/06-random-ship.md",
        writes: &[(GAME, &["place_at_random"])],
        other_values: "show(90_210)?; show(1_234_567)?;",
    },
    Exercise {
        check: Check {
            name: "step-7", points: 7.0,
            rule: "The fleet is lettered from A, and its sizes have the right chances.",
            hint: "Reset the letters first. Draw one size, place that ship, and only then draw the next. A draw of exactly 20 is size 3.",
        },
        name: "step07_fleet", part: "step 7, ", page: "docs/tutorial/07-fleet.md",
        writes: &[(GAME, &["draw_size", "build_fleet"])],
        other_values: "show_sizes(77_003); show_fleet(505_017, 10)?;",
    },
    Exercise {
        check: Check {
            name: "step-8", points: 7.0,
            rule: "A target is read from good, bad and quitting answers.",
            hint: "Loop until the answer is good: trim it, look for q or Q, parse it, and compare it with `rows` or `columns`. A bad column asks only for the column again.",
        },
        name: "step08_target", part: "step 8, ", page: "docs/tutorial/08-target.md",
        writes: &[(GAME, &["read_target"])],
        other_values: "aim(\"Other\", 9, 5, &[\"9\", \"8 \", \"5\", \"2x\", \"4\"])?; aim(\"Q\", 3, 3, &[\"Q\"])?;",
    },
    Exercise {
        check: Check {
            name: "step-9", points: 7.0,
            rule: "A shot is a miss, a repeat, a hit or a ship's last hit, and is reported.",
            hint: "Look for a mark before all else: a repeat changes nothing. Report the hits of the ship that was hit, and write `1 time`.",
        },
        name: "step09_shot", part: "step 9, ", page: "docs/tutorial/09-shot.md",
        writes: &[(SEA, &["Sea::shoot"]), (GAME, &["report"])],
        other_values: "fire_at(&[(2, 3), (1, 4), (0, 3), (1, 3), (1, 3), (0, 2)], 30)?;",
    },
    Exercise {
        check: Check {
            name: "step-10", points: 7.0,
            rule: "The main loop plays a whole game, to each of its endings.",
            hint: "Print an empty line before each sea. A repeat is a shot and a miss; quitting is neither. Every ending shows the sea in cheat mode.",
        },
        name: "step10_game", part: "step 10, ", page: "docs/tutorial/10-game.md",
        writes: &[(SEA, &["Sea::all_destroyed"]), (GAME, &["play"])],
        other_values: "show(\"Lost\", Mode::Cheat, 3, \"0 3 1 1 1 3 0 2\")?; show(\"Quit\", Mode::Play, 5, \"q\")?;",
    },
];

/// The fleets are held to the reference's, so their properties need no checks of their own.
#[rustfmt::skip]
const WHOLE_GAME: &[GameCheck] = &[
    (PlaySnapshots, Check {
        name: "play-snapshots", points: 1.0,
        rule: "Games in play mode match their snapshots.",
        hint: "`cargo test --test whole_games` plays these games.",
    }),
    (CheatSnapshots, Check {
        name: "cheat-snapshots", points: 1.0,
        rule: "Games in cheat mode match their snapshots.",
        hint: "`cargo test --test whole_games` plays these games.",
    }),
    (ReferenceFleets, Check {
        name: "fleets", points: 2.0,
        rule: "Every seed gives the fleet that the handout's draws give.",
        hint: "Make exactly the draws in the handout's table, with the generator that is passed in.",
    }),
    shared(Welcome, 1.0), shared(Sea, 1.0), shared(CheatMode, 1.0), shared(Aim, 1.0),
    shared(MissCount, 1.0), shared(ShipHits, 1.0), shared(Outcomes, 1.0), shared(Marks, 1.0),
    shared(PlayMode, 1.0), shared(Quit, 1.0), shared(Loss, 1.0), shared(Win, 1.0),
    shared(ShotCount, 1.0), shared(FinalSea, 1.0), shared(ExitStatus, 1.0), shared(RepeatedShot, 1.0),
    shared(NotANumber, 1.0), shared(OutOfRange, 1.0), shared(HugeNumber, 1.0), shared(AskAgain, 1.0),
    shared(BadColumn, 1.0), shared(Spaces, 1.0), shared(Capitals, 1.0), shared(EndOfInput, 1.0),
    shared(Wording, 1.0), shared(Flush, 1.0),
];
