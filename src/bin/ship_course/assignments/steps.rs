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
    probes: Some("steps"),
    given_files: &[
        "docs/ship-sinking-game.md", "docs/tutorial/", "docs/where-next.md", "examples/step",
        "src/console.rs", "src/ending.rs", "src/position.rs", PROGRAM, "src/bin/command_line/mod.rs",
        "tests/steps", "tests/whole_games.rs", "tests/support/",
    ],
    format: 1,
    given_functions: &[(SEA, &["SeaError::fmt"])],
    groups: &[
        Group::Exercises(Exercises {
            driver: "tests/steps/NAME_probes.rs",
            call: "run()",
            command: "cargo test NAME",
            log: "probe_NAME",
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

/// Each has hints for the lines of its log, in place of one for the whole check.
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
            (": row", &["`new` and `with_letter` each build a Ship with no hits, and each accessor returns its own field. Only `new` takes a letter from NEXT_LETTER: A first, and the next one each time.", "fetch_add(1, ...) gives the number from before the change. The letter is char::from(b'A' + number as u8)."]),
            ("displays as", &["Display writes a space first, and then the letter, with no line break.", "Its whole body is one write!(formatter, ...), without a `;`."]),
            ("destroyed", &["`hit` adds one to the ship's hits. It is destroyed as soon as its hits reach its size, and not before.", "Compare the hits with the size by == or >=."]),
            ("The letters of", &["After reset_letters the next letter is A, and after Z comes A again.", "reset_letters stores 0. In `new`, take the counter's number % 26."]),
            ("The next ten", &["A u8 ends at 255, which is no multiple of 26. Take % 26 before you convert the number to a u8.", "Write (number % 26) as u8, with the brackets."]),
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
            ("New cell", &["A new Cell has no ship, and is not hit. Each accessor returns its own field.", "It is Cell { ship: None, hit: false }."]),
            ("Both set", &["Each of Cell's mutators stores its parameter in its own field, and changes no other."]),
            ("Set back", &["Each of Cell's mutators stores its parameter, even if that is None or false."]),
            ("A sea of", &["The grid is cells[row][column], and need not be square: it has `rows` lists of `columns` cells. Display writes \" .\" for each empty cell, row by row.", "vec![vec![Cell::new(); columns]; rows] makes it. Its length is the number of rows."]),
            (" from …: Ok(", &["This ship fits, so `place` must return its index: the number of ships that were there before it. Its cells are the steps 0..size, and may reach the last row or column.", "The index is self.ships.len() before the push. Each cell is start.moved(ship.orientation(), step)."]),
            (" from …: Err(Occupied)", &["This ship would cross another, so `place` must give Occupied. Look at every one of its cells, from the first to the last.", "Loop twice over 0..ship.size(). The first loop only returns errors."]),
            (" from …: Err(OffSea)", &["This ship would not lie wholly on the sea, so `place` must give OffSea. Check every cell's row and column, before you ask whether it is free.", "A position is off the sea if row >= self.rows() || column >= self.columns()."]),
            ("A refused ship", &["`place` must check all of a ship's cells before it changes any, and then put the ship's index into each of them. Display shows a cell by that ship.", "Loop twice over 0..ship.size(). The first loop only returns errors."]),
            (": ship …, free", &["`ship_at` returns the ship whose index the cell holds, and a cell is free only if it holds none.", "Match on the cell's ship(): Some(index) gives Some(&self.ships[index])."]),
            ("A part of A", &["remove_part clears just that one cell, in the sea's own grid, and returns Ok(())."]),
            ("Removing ship 0", &["remove_ship clears each cell that holds this index, and no other. The ship stays in the list, so that the others keep their indexes.", "Go through all cells, and compare ship() with Some(index)."]),
            ("Ships still listed", &["Removing only clears cells. The ship stays in the list, so that the others keep their indexes. A refused ship never gets into it."]),
            ("Err(NoSuchShip)", &["remove_ship must refuse an index that no ship has.", "The last index is len() - 1, so refuse one that is >= self.ships.len()."]),
            (" gives ", &["This position is just off the sea. It is not free, has no ship, and cannot be cleared: compare both the row and the column with the sea's size first.", "A position is off the sea if row >= self.rows() || column >= self.columns(). One private helper can ask that for all."]),
            ("Clearing open water", &["remove_part on a cell without a ship is no error, and changes nothing."]),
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
            ("Welcome to", &["Copy the two lines and the prompt from the handout, letter for letter.", "Write the lines with writeln!(output, ...)?, and ask with console::ask."]),
            ("Destroy", &["Copy this line from the handout, and take both numbers from the parameters, not from the constants."]),
            ("Destroy 1 ship", &["The numbers come from the parameters, and 1 takes the singular: `1 ship` and `1 time`.", "let noun = if ships == 1 { \"ship\" } else { \"ships\" };"]),
            ("miss 1 time", &["The numbers come from the parameters, and 1 takes the singular: `1 ship` and `1 time`. Each word follows its own number."]),
            ("Hide the ships?", &["Copy the prompt from the handout, with the space at its end, and ask once, with console::ask."]),
            ("=> Play", &["Both y and Y give Mode::Play, with or without spaces around them."]),
            ("=> Cheat", &["Only y and Y give Mode::Play. Any other answer gives Mode::Cheat, even an empty one or a word that starts with y."]),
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
            ("can start at each", &["A ship of size 3 covers the steps 0, 1 and 2 in its own direction, and every one of those cells must be free. So it may end on the last row or column.", "Ask sea.is_free(start.moved(orientation, step)) for each step in 0..size. It knows where the edges are."]),
            ("Asking uses", &["`fits` must not build a Ship, since Ship::new takes a letter.", "The position, the orientation and the size are all that you need."]),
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
            ("  0 1 2 3", &["The first line is one space, and then a space and a number for each of this sea's columns, from 0."]),
            ("  0 1 2 3…+ . ", &["The line of column numbers must come first. If your code writes it, see that it is not lost again: add to the text with +=, not =."]),
            ("0 . . .", &["A row starts with its number, from 0. Then comes a space and a sign for each of this sea's columns, and a newline."]),
            ("1 . . K", &["A marked cell is * if it has a ship, even in cheat mode. Only a cell without a mark shows its ship's letter there.", "Ask first whether the cell is marked, and only then for the mode."]),
            ("1 . . . *", &["Play mode never shows a letter, but it does show the marks: * on a ship, and x on water."]),
            ("4 x .", &["A mark on open water shows as x, in both modes. `mark` sets the cell's flag to true, even if it is marked already."]),
            ("ended in a newline", &["Every row ends with one newline, the last one too."]),
            ("A mark is not", &["`mark` only sets the cell's flag. It does not tell the ship."]),
            ("A mark off the sea", &["`mark` must return Err(SeaError::OffSea) if the row or the column is too large."]),
            ("A second mark", &["Marking a cell again is no error, and leaves it marked."]),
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
            ("Seed", &["Every try makes three draws, in this order: the row from 0..sea.rows(), the column from 0..sea.columns(), and then the orientation, where true is vertical. Build the Ship only once it fits, since that takes a letter.", "Inside a `loop`, once `fits` agrees, return sea.place(Ship::new(...)), which gives the index."]),
            ("A ship that fills", &["Draw over the whole of this sea, whatever its size, and go on trying until the ship fits."]),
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
            ("Sizes drawn", &["`draw_size` makes exactly one draw, from 0..100. Below 20 is size 2, below 50 is size 3, and the rest is size 4. If you go through SIZE_CHANCES, add its chances up as you go."]),
            ("ships with seed", &["Reset the letters first. Then, as often as `ships` says, draw one size and place that ship, before you draw the next.", "In a loop over 0..ships: let size = draw_size(rng); and then place_at_random(sea, size, rng)?;"]),
            ("fleets come close", &["A rare draw gets the wrong size. Look at the borders: 19 is size 2, 20 and 49 are size 3, and 50 is size 4."]),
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
            ("q to quit)", &["Ask for the row and then for the column, with the handout's prompts. Each names its own last number, rows - 1 or columns - 1. A bad answer repeats only its own prompt.", "Ask with console::ask in a loop. Trim the answer, look for q or Q, and then match on parse::<usize>()."]),
            ("Please enter", &["This answer is no whole number from 0 to the last one, so it gets the handout's message, and the same prompt again. The last number is rows - 1 for a row, and columns - 1 for a column.", "Only Ok(number) if number < rows ends the loop. Only q or Q alone quits."]),
            ("=> Some", &["A good answer may have spaces around it, so trim it. It may be 0 or the last number, and the first answer is the row."]),
            ("…+Please enter", &["The answer above is good, but your code refuses it. 0 and the last number are both on the sea, spaces around an answer do not count, and q or Q quits."]),
            ("Please enter…+Please enter", &["Copy this message from the handout. Its last number is rows - 1 for a row, and columns - 1 for a column."]),
            ("=> None", &["Both q and Q quit at once, at either prompt.", "Compare before you parse, and return Ok(None)."]),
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
            ("gives Miss", &["A first shot at open water is a Miss. Ask whether the cell is marked before you mark it.", "Then mark the cell. If it has a ship, call hit() on it, and only then read its hits and is_destroyed()."]),
            ("gives Hit", &["Call hit() on the ship in the sea's own list, not on a clone, and only then read its hits. Ask whether the cell is marked before you mark it."]),
            ("gives Destroyed", &["A ship's last hit gives Destroyed. Call hit() on the ship in the sea's own list, and only then ask is_destroyed()."]),
            ("gives Repeat", &["A shot at a marked cell is a Repeat, and changes nothing. So every shot must mark its cell, a miss too."]),
            ("No ship was hit", &["A Miss and a Repeat both end with this line of the handout. Its two numbers are the parameters, just as they are."]),
            ("already fired", &["A Repeat prints this line of the handout first, and then the line of a miss."]),
            ("has been hit", &["A hit prints this line first, also the last hit. One hit is `1 time`, and more are `times`."]),
            ("A ship was", &["The second line is `A ship was hit!` or `A ship was destroyed!`, and never both."]),
            ("After:", &["Every shot marks its cell, and nothing else changes. A destroyed ship stays where it is."]),
            ("Hits on", &["A repeat must not count as another hit on the ship."]),
            ("A shot off", &["`shoot` must return Err(SeaError::OffSea) if the row or the column is too large."]),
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
            ("  0 1 2 3", &["A turn is an empty line, the sea in the game's mode, a target, and the report. At every ending come an empty line, the sea in cheat mode, and the last words.", "Leave the loop with `break` and the Ending, and print the last sea after it."]),
            ("  0 1 2 3…+ .", &["The sea must come from sea.render(mode), which has the numbers and the marks. Printing `sea` itself gives its Display from step 2."]),
            ("q to quit)", &["The game goes on here. It ends only when the misses reach the parameter miss_limit, or when all_destroyed is true, for which one ship is not enough. Ask for a target within this sea's own rows and columns."]),
            ("has been hit", &["Fire once in a turn, and then report that outcome."]),
            ("That is miss", &["`report` takes the number of misses so far, this one included, and the parameter miss_limit. A repeat counts as a miss, but a hit does not."]),
            ("You won!", &["The game is won as soon as all ships are destroyed. These words count the sea's ships, and every shot, also the last. 1 takes the singular."]),
            ("You lost!", &["The game is lost as soon as the misses reach miss_limit, and a repeat is both a shot and a miss. 1 takes the singular: `1 miss` and `1 shot`."]),
            ("Quitting early!", &["Quitting is not a shot. Its words are `1 shot was used`, but `2 shots were used`."]),
            ("all destroyed:", &["Return the Ending that has happened. all_destroyed is true only if every ship is destroyed."]),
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
