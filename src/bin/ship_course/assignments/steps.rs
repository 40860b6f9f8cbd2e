//! The Ship Sinking Game in ten steps, each with an example and a page of the tutorial.

use super::declaration::{Assignment, Exercise, Exercises, Group, Hints, WholeGame};
use super::game::shared;
use super::properties::Property::*;
use super::properties::{GameCheck, Texts};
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
    exercise_noun: "step",
    given_files: &[
        "docs/ship-sinking-game.md", "docs/tutorial/", "examples/step",
        "src/console.rs", "src/ending.rs", "src/position.rs", PROGRAM, "src/bin/command_line/mod.rs",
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
            texts: Texts::Handout,
            checks: WHOLE_GAME,
        }),
        Group::Structure(Check {
            name: "structure", points: 0.0,
            rule: "The fields of Ship, Cell and Sea are private, and only the letter counter is static.",
            hint: "Reach a field through a method, and pass state on as a parameter.",
        }),
    ],
};

#[rustfmt::skip]
const WRITER: Hints = ("With another writer", &[
    "Some of your text goes past `output`, straight to the screen.",
    "Replace each println!(...) with writeln!(output, ...)?, and each print! with write!.",
]);

/// Each has hints for the parts of its log, in place of one for the whole check.
#[rustfmt::skip]
const STEPS: &[Exercise] = &[
    Exercise {
        check: Check {
            name: "step-1", points: 7.0,
            rule: "A Ship knows its place, counts its hits, and has a letter of its own.", hint: "",
        },
        name: "step01_ship", part: "step 1, ", page: "docs/tutorial/01-ship.md",
        writes: &[(SHIP, &["Ship::new", "Ship::with_letter", "Ship::reset_letters", "Ship::row", "Ship::column", "Ship::orientation", "Ship::size", "Ship::hits", "Ship::letter", "Ship::hit", "Ship::is_destroyed", "Ship::fmt"])],
        other_values: "Ship::reset_letters(); show_ships(8, 2, 3); show_letters(31); show_late_letters(777);",
        hints: &[
            ("", &[
                "`new` and `with_letter` each build a Ship, and each accessor returns one of its fields.",
                "Build it as Ship { row, column, ... } with hits: 0. Only `new` takes a letter from NEXT_LETTER.",
                "In `new`, load the counter, store the next number, and pass char::from(b'A' + number) to with_letter.",
            ]),
            ("displays as", &[
                "Display writes a space first, and then the letter.",
                "Its whole body is one write!(formatter, ...), without a `;`.",
            ]),
            ("Each hit counts", &[
                "`hit` adds one to this ship's hits, and nothing else.",
                "A ship is destroyed as soon as its hits reach its size, so compare them with == or >=.",
            ]),
            ("The letters of", &[
                "After a reset the first letter is A, and after Z comes A again.",
                "reset_letters stores 0. In `new`, use the number from before the change, and store (number + 1) % 26.",
            ]),
            ("The next ten", &[
                "A u8 wraps to 0 after 255, or overflows. Keep the counter itself below 26.",
                "256 is no multiple of 26, so a % 26 after fetch_add comes too late. Store (number + 1) % 26.",
            ]),
        ],
    },
    Exercise {
        check: Check {
            name: "step-2", points: 7.0,
            rule: "A Sea of Cells places, finds and removes ships.", hint: "",
        },
        name: "step02_sea", part: "step 2, ", page: "docs/tutorial/02-sea.md",
        writes: &[
            (CELL, &["Cell::new", "Cell::ship", "Cell::set_ship", "Cell::is_hit", "Cell::set_hit"]),
            (SEA, &["Sea::new", "Sea::rows", "Sea::columns", "Sea::ships", "Sea::is_free", "Sea::ship_at", "Sea::place", "Sea::remove_part", "Sea::remove_ship", "Sea::fmt"]),
        ],
        other_values: "show_cell(0); show_sea(9, 7); show_edges(5, 8);",
        hints: &[
            ("", &[
                "Each of Cell's mutators changes its own field, and each accessor returns one.",
                "A new cell is Cell { ship: None, hit: false }.",
            ]),
            ("A sea of", &[
                "The grid is cells[row][column], and need not be square.",
                "vec![vec![Cell::new(); columns]; rows] makes it. Its length is the number of rows.",
            ]),
            ("Horizontal from 1,2", &[
                "Look at all of a ship's cells before you change any.",
                "Loop twice over 0..ship.size(), with start.moved(ship.orientation(), step). The first loop only returns errors.",
                "The index is self.ships.len() before the push. Put Some(index) into each cell, and push the ship last.",
            ]),
            ("A refused ship", &[
                "Either `place` changes cells before it has checked them all, or Display differs.",
                "Display writes \" .\" for water. A ship brings its own space, so write it with \"{}\". End each row with writeln!.",
            ]),
            ("Row 1, column 4", &[
                "A cell holds an index, and `ship_at` returns the ship at that index.",
                "Match on the cell's ship(): Some(index) gives Some(&self.ships[index]). A cell is free if that is None.",
            ]),
            ("A part of A", &[
                "Removing only clears cells. The ship stays in the list, and keeps its index.",
                "For remove_ship, refuse an index >= self.ships.len(). Then clear each cell whose ship() == Some(index).",
            ]),
            ("Just off the sea", &[
                "Compare both the row and the column with the sea's size before you use them.",
                "A position is off the sea if row >= self.rows() || column >= self.columns(). One private helper can ask that for all.",
            ]),
            ("Flush with", &[
                "A ship may end on the last row or column, but not share any cell with another.",
                "Check the steps 0..ship.size(), which leaves the size itself out.",
            ]),
        ],
    },
    Exercise {
        check: Check {
            name: "step-3", points: 7.0,
            rule: "The welcome states the goal, and asks for the mode.", hint: "",
        },
        name: "step03_welcome", part: "step 3, ", page: "docs/tutorial/03-welcome.md",
        writes: &[(GAME, &["welcome"])],
        other_values: "greet(\"N\", 11, 21)?; greet(\"y\", 3, 2)?;",
        hints: &[
            ("", &[
                "Copy the texts from the handout, and take the numbers from the parameters.",
                "Write the two lines with writeln!(output, ...)?, and ask with console::ask, which also flushes the prompt.",
                "Only \"y\" and \"Y\" give Mode::Play. For the singular: let noun = if ships == 1 { \"ship\" } else { \"ships\" };",
            ]),
            WRITER,
        ],
    },
    Exercise {
        check: Check {
            name: "step-4", points: 7.0,
            rule: "A ship fits inside the sea, on free cells.", hint: "",
        },
        name: "step04_fits", part: "step 4, ", page: "docs/tutorial/04-fits.md",
        writes: &[(GAME, &["fits"])],
        other_values: "show(9, 6, 2)?; show(7, 7, 4)?;",
        hints: &[
            ("", &[
                "A ship of size 3 covers the steps 0, 1 and 2, and each of those cells must be free.",
                "Ask sea.is_free(start.moved(orientation, step)) for each step in 0..size. It knows where the edges are.",
            ]),
            ("Asking uses", &[
                "`fits` must not build a Ship, since Ship::new takes a letter.",
                "The position, the orientation and the size are all that you need.",
            ]),
        ],
    },
    Exercise {
        check: Check {
            name: "step-5", points: 7.0,
            rule: "The sea is rendered by mode, with labels and marks.", hint: "",
        },
        name: "step05_render", part: "step 5, ", page: "docs/tutorial/05-render.md",
        writes: &[(SEA, &["Sea::mark", "Sea::render"])],
        other_values: "show(10, 7)?;",
        hints: &[
            ("", &[
                "Put a space before each cell, and a newline after each row.",
                "The first line is one space, and then a space and a number for each column.",
            ]),
            ("1 . . K", &[
                "A mark hides the letter in both modes, and only cheat mode shows letters at all.",
                "For a cell, ask first whether it is marked: that is * with a ship, and x without one.",
            ]),
            ("A mark is not", &[
                "`mark` only sets the cell's flag to true. It does not tell the ship.",
                "Return Err(SeaError::OffSea) if the row or the column is too large, before you index the grid.",
            ]),
        ],
    },
    Exercise {
        check: Check {
            name: "step-6", points: 7.0,
            rule: "A ship is placed at random, by exactly the handout's draws.", hint: "",
        },
        name: "step06_random_ship", part: "step 6, ", page: "docs/tutorial/06-random-ship.md",
        writes: &[(GAME, &["place_at_random"])],
        other_values: "show(90_210)?; show(1_234_567)?;",
        hints: &[
            ("", &[
                "Every try draws the row, the column and the orientation, in that order. If only the letters differ, a Ship is built before it fits.",
                "Draw over the whole of this sea, with 0..sea.rows() and 0..sea.columns(). True is vertical.",
                "Inside a `loop`, once `fits` agrees, return sea.place(Ship::new(...)). Build no Ship before that.",
            ]),
        ],
    },
    Exercise {
        check: Check {
            name: "step-7", points: 7.0,
            rule: "The fleet is lettered from A, and its sizes have the right chances.", hint: "",
        },
        name: "step07_fleet", part: "step 7, ", page: "docs/tutorial/07-fleet.md",
        writes: &[(GAME, &["draw_size", "build_fleet"])],
        other_values: "show_sizes(77_003); show_fleet(505_017, 10)?;",
        hints: &[
            ("", &[
                "`draw_size` makes exactly one draw, from 0 to 99.",
                "Below 20 is size 2, and below 50 is size 3. So a draw of exactly 20 is size 3.",
            ]),
            ("ships with seed 42", &[
                "Reset the letters first. Then draw one size and place that ship, before you draw the next.",
                "In a loop over 0..ships: let size = draw_size(rng); and then place_at_random(sea, size, rng)?;",
            ]),
            ("fleets come close", &[
                "Each single fleet may be right, while a rare draw gets the wrong size.",
                "Look at the borders: 19 is size 2, 20 and 49 are size 3, and 50 is size 4.",
            ]),
        ],
    },
    Exercise {
        check: Check {
            name: "step-8", points: 7.0,
            rule: "A target is read from good, bad and quitting answers.", hint: "",
        },
        name: "step08_target", part: "step 8, ", page: "docs/tutorial/08-target.md",
        writes: &[(GAME, &["read_target"])],
        other_values: "aim(\"Other\", 9, 5, &[\"9\", \"8 \", \"5\", \"2x\", \"4\"])?; aim(\"Q\", 3, 3, &[\"Q\"])?;",
        hints: &[
            ("", &[
                "Ask with console::ask in a loop, until the answer is a number on the sea or q.",
                "Trim the answer, look for q or Q, and then match on parse::<usize>().",
                "Ok(number) if number < rows ends the loop with `break number`. Anything else gets the message, and the loop goes on.",
            ]),
            ("4 rows and", &[
                "The prompts, the message and the limits all follow `rows` and `columns`.",
                "The last row is rows - 1. For the column, use `columns` in all three places.",
            ]),
            ("Quitting at the row", &[
                "Both q and Q quit, at either prompt.",
                "Compare before you parse, and return Ok(None).",
            ]),
            WRITER,
        ],
    },
    Exercise {
        check: Check {
            name: "step-9", points: 7.0,
            rule: "A shot is a miss, a repeat, a hit or a ship's last hit, and is reported.", hint: "",
        },
        name: "step09_shot", part: "step 9, ", page: "docs/tutorial/09-shot.md",
        writes: &[(SEA, &["Sea::shoot"]), (GAME, &["report"])],
        other_values: "fire_at(&[(2, 3), (1, 4), (0, 3), (1, 3), (1, 3), (0, 2)], 30)?;",
        hints: &[
            ("", &[
                "Ask whether the cell is marked before you change anything, since a repeat changes nothing.",
                "Then mark the cell. If it has a ship, call hit() on it, and only then read its hits and is_destroyed().",
                "A repeat prints its own line and then the miss line. One hit is `1 time`.",
            ]),
            ("A shot off", &[
                "Compare both the row and the column with the sea's size first.",
                "Return Err(SeaError::OffSea) before you index the grid.",
            ]),
            ("With another limit", &[
                "The limit in the message is the parameter, not the constant.",
                "Write {miss_limit} in place of 12 or MISS_LIMIT.",
            ]),
            WRITER,
        ],
    },
    Exercise {
        check: Check {
            name: "step-10", points: 7.0,
            rule: "The main loop plays a whole game, to each of its endings.", hint: "",
        },
        name: "step10_game", part: "step 10, ", page: "docs/tutorial/10-game.md",
        writes: &[(SEA, &["Sea::all_destroyed"]), (GAME, &["play"])],
        other_values: "show(\"Lost\", Mode::Cheat, 3, \"0 3 1 1 1 3 0 2\")?; show(\"Quit\", Mode::Play, 5, \"q\")?;",
        hints: &[
            ("", &[
                "A turn shows the sea, reads a target, shoots, and reports. An empty line comes before every sea, also the last.",
                "A repeat is a shot and a miss, but quitting is neither. Count before you report.",
                "Leave the loop with `break` and the Ending. After it, print the sea in cheat mode and the message, with the singular for 1.",
            ]),
            ("Lost by a repeated shot", &[
                "The game is lost as soon as the misses reach the limit, and a repeat counts as a miss.",
                "After each shot, compare misses >= miss_limit, with the parameter and not the constant.",
                "Every ending shows the sea in cheat mode. Its message takes the singular for 1 miss and for 1 shot.",
            ]),
            ("The last words", &[
                "Each count in the last message takes the singular for 1, and the message goes to `output`.",
                "Write `1 ship`, `1 shot`, `1 miss` and `1 shot was used`, but `2 shots were used`. The ships are sea.ships().len().",
            ]),
            WRITER,
        ],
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference;

    #[test]
    fn each_steps_hints_follow_its_log_and_have_two_or_three_levels() {
        for step in STEPS {
            let log = reference::log(step.name);
            let places = Vec::from_iter(
                step.hints
                    .iter()
                    .map(|(words, _)| log.find(words).expect(words)),
            );
            assert!(places[0] == 0 && places.is_sorted(), "{}", step.name);
            assert!(
                step.hints
                    .iter()
                    .all(|(_, levels)| (2..=3).contains(&levels.len()))
            );
        }
    }
}
