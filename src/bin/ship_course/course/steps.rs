//! The Ship Sinking Game in ten steps, each with an example and a page of the tutorial.

use super::declaration::{Assignment, Exercise, Exercises, Group, WholeGame};
use super::game::shared;
use super::planted_bugs::OWN_TESTS;
use super::properties::Property::*;
use super::properties::{GameCheck, Texts};
use crate::model::check;

const SHIP: &str = "src/ship.rs";
const CELL: &str = "src/cell.rs";
const SEA: &str = "src/sea.rs";
const GAME: &str = "src/game.rs";
const PROGRAM: &str = "src/bin/ship_sinking_game.rs";

pub const ASSIGNMENT: Assignment = Assignment {
    name: "steps",
    about: "The Ship Sinking Game in ten steps, in a starter crate",
    readme: include_str!("steps.md"),
    probes: Some("steps"),
    given_files: &[
        "docs/ship-sinking-game.md",
        "docs/tutorial/",
        "docs/where-next.md",
        "examples/find_the_bug.rs",
        "examples/step",
        "src/console.rs",
        "src/ending.rs",
        "src/position.rs",
        PROGRAM,
        "src/bin/command_line/mod.rs",
        "checks/README.md",
        "checks/harness/",
        "checks/steps/",
    ],
    format: 1,
    given_functions: &[(SEA, &["SeaError::fmt"])],
    groups: &[
        Group::Exercises(Exercises {
            driver: "checks/steps/NAME_probes.rs",
            call: "run()",
            command: "cargo test STEP",
            log: "probe_NAME",
            list: STEPS,
        }),
        Group::WholeGame(WholeGame {
            program: Some((PROGRAM, (GAME, &["welcome", "build_fleet", "play"]))),
            texts: Texts::Handout,
            checks: WHOLE_GAME,
        }),
        Group::OwnTests(OWN_TESTS),
        Group::Structure(
            check(
                "structure",
                0.0,
                "The fields of Ship, Cell and Sea are private, and only the letter counter is static.",
            )
            .with_hint("Reach a field through a method, and pass state on as a parameter."),
        ),
    ],
};

const STEPS: &[Exercise] = &[
    Exercise {
        check: check(
            "step-1",
            7.0,
            "A Ship knows its place, counts its hits, and has a letter of its own.",
        ),
        name: "step01_ship",
        part: "step 1, ",
        page: "docs/tutorial/01-ship.md",
        writes: &[(
            SHIP,
            &[
                "Ship::new",
                "Ship::with_letter",
                "Ship::reset_letters",
                "Ship::row",
                "Ship::column",
                "Ship::orientation",
                "Ship::size",
                "Ship::hits",
                "Ship::letter",
                "Ship::hit",
                "Ship::is_destroyed",
                "Ship::fmt",
            ],
        )],
        other_values: "try_accessors(8, 2, Vertical, 4, 'Z'); try_reset(); try_letters(4, 777); \
         try_new(8, 2, Horizontal, 3); try_hits(3); try_is_destroyed(3);",
    },
    Exercise {
        check: check(
            "step-2",
            7.0,
            "A Sea of Cells places, finds and removes ships.",
        ),
        name: "step02_sea",
        part: "step 2, ",
        page: "docs/tutorial/02-sea.md",
        writes: &[
            (
                CELL,
                &[
                    "Cell::new",
                    "Cell::ship",
                    "Cell::set_ship",
                    "Cell::is_hit",
                    "Cell::set_hit",
                ],
            ),
            (
                SEA,
                &[
                    "Sea::new",
                    "Sea::rows",
                    "Sea::columns",
                    "Sea::ships",
                    "Sea::is_free",
                    "Sea::ship_at",
                    "Sea::place",
                    "Sea::remove_part",
                    "Sea::remove_ship",
                    "Sea::fmt",
                ],
            ),
        ],
        other_values: "try_cell(0); try_empty_sea(9, 7); try_ships(9, 7); try_ships(5, 8);",
    },
    Exercise {
        check: check(
            "step-3",
            7.0,
            "The welcome states the goal, and asks for the mode.",
        ),
        name: "step03_welcome",
        part: "step 3, ",
        page: "docs/tutorial/03-welcome.md",
        writes: &[(GAME, &["welcome"])],
        other_values: "try_welcome(\"N\", 11, 21); try_welcome(\"y\", 3, 2);",
    },
    Exercise {
        check: check("step-4", 7.0, "A ship fits inside the sea, on free cells."),
        name: "step04_fits",
        part: "step 4, ",
        page: "docs/tutorial/04-fits.md",
        writes: &[(GAME, &["fits"])],
        other_values: "try_fits(9, 6, 2); try_fits(7, 7, 4);",
    },
    Exercise {
        check: check(
            "step-5",
            7.0,
            "The sea is rendered by mode, with labels and marks.",
        ),
        name: "step05_render",
        part: "step 5, ",
        page: "docs/tutorial/05-render.md",
        writes: &[(SEA, &["Sea::mark", "Sea::render"])],
        other_values: "try_sea(10, 7);",
    },
    Exercise {
        check: check(
            "step-6",
            7.0,
            "A ship is placed at random, by exactly the handout's draws.",
        ),
        name: "step06_random_ship",
        part: "step 6, ",
        page: "docs/tutorial/06-random-ship.md",
        writes: &[(GAME, &["place_at_random"])],
        other_values: "try_seed(90_210); try_seed(1_234_567);",
    },
    Exercise {
        check: check(
            "step-7",
            7.0,
            "The fleet is lettered from A, and its sizes have the right chances.",
        ),
        name: "step07_fleet",
        part: "step 7, ",
        page: "docs/tutorial/07-fleet.md",
        writes: &[(GAME, &["draw_size", "build_fleet"])],
        other_values: "try_sizes(77_003); try_fleets(505_017, 10);",
    },
    Exercise {
        check: check(
            "step-8",
            7.0,
            "A target is read from good, bad and quitting answers.",
        ),
        name: "step08_target",
        part: "step 8, ",
        page: "docs/tutorial/08-target.md",
        writes: &[(GAME, &["read_target"])],
        other_values: "try_answers(9, 5, &[\"9\", \"8 \", \"5\", \"2x\", \"4\"]); try_answers(3, \
         3, &[\"Q\"]);",
    },
    Exercise {
        check: check(
            "step-9",
            7.0,
            "A shot is a miss, a repeat, a hit or a ship's last hit, and is reported.",
        ),
        name: "step09_shot",
        part: "step 9, ",
        page: "docs/tutorial/09-shot.md",
        writes: &[(SEA, &["Sea::shoot"]), (GAME, &["report"])],
        other_values: "try_shots(&[(2, 3), (1, 4), (0, 3), (1, 3), (1, 3), (0, 2)]); \
         try_report(Outcome::Repeat, 2, 30); try_report(Outcome::Hit { ship: 'B', hits: 3 }, 7, \
         9);",
    },
    Exercise {
        check: check(
            "step-10",
            7.0,
            "The main loop plays a whole game, to each of its endings.",
        ),
        name: "step10_game",
        part: "step 10, ",
        page: "docs/tutorial/10-game.md",
        writes: &[(SEA, &["Sea::all_destroyed"]), (GAME, &["play"])],
        other_values: "try_game(Mode::Cheat, 3, \"0 3 1 1 1 3 0 2\"); try_game(Mode::Play, 5, \"q\");",
    },
];

/// The check `fleets` compares the fleets with the reference's, so their properties need no checks of their own.
const WHOLE_GAME: &[GameCheck] = &[
    (
        PlaySnapshots,
        check(
            "play-snapshots",
            1.0,
            "Games in play mode match their snapshots.",
        ),
    ),
    (
        CheatSnapshots,
        check(
            "cheat-snapshots",
            1.0,
            "Games in cheat mode match their snapshots.",
        ),
    ),
    (
        ReferenceFleets,
        check(
            "fleets",
            2.0,
            "Every seed gives the fleet that the handout's draws give.",
        )
        .with_hint(
            "Make exactly the draws in the handout's table, with the generator that is passed in.",
        ),
    ),
    shared(Welcome, 1.0),
    shared(Sea, 1.0),
    shared(CheatMode, 1.0),
    shared(Aim, 1.0),
    shared(MissCount, 1.0),
    shared(ShipHits, 1.0),
    shared(Outcomes, 1.0),
    shared(Marks, 1.0),
    shared(PlayMode, 1.0),
    shared(Quit, 1.0),
    shared(Loss, 1.0),
    shared(Win, 1.0),
    shared(ShotCount, 1.0),
    shared(FinalSea, 1.0),
    shared(ExitStatus, 1.0),
    shared(RepeatedShot, 1.0),
    shared(NotANumber, 1.0),
    shared(OutOfRange, 1.0),
    shared(HugeNumber, 1.0),
    shared(AskAgain, 1.0),
    shared(BadColumn, 1.0),
    shared(Spaces, 1.0),
    shared(Capitals, 1.0),
    shared(EndOfInput, 1.0),
    shared(Wording, 1.0),
    shared(Flush, 1.0),
];
