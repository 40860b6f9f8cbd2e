//! The original assignment's rules, in any words and without a seed.

use super::declaration::{Assignment, Group, WholeGame};
use super::game::shared;
use super::properties::Property::{self, *};
use super::properties::{GameCheck, Texts};
use crate::model::{Check, check};

pub const ASSIGNMENT: Assignment = Assignment {
    name: "game-own-words",
    about: "The same game for a course with its own handout: any texts, and no seed",
    readme: include_str!("game_own_words.md"),
    probes: None,
    given_files: &["docs/game-own-words.md"],
    format: 1,
    given_functions: &[],
    groups: &[Group::WholeGame(WholeGame {
        program: None,
        texts: Texts::Own,
        checks: CHECKS,
    })],
};

/// A check of the assignment `game`, with other points and another sentence for its rule.
const fn reworded(property: Property, points: f64, rule: &'static str) -> GameCheck {
    let (_, original) = shared(property, points);
    (property, Check { rule, ..original })
}

/// The checks that need to see the fleet have under 40 points, so a mistake that hides the fleet costs no more than that.
const CHECKS: &[GameCheck] = &[
    (
        Sea,
        check(
            "sea",
            6.0,
            "The sea is 10 by 10, with numbered rows and columns, and a dot for each unexplored cell.",
        ),
    ),
    shared(CheatMode, 4.0),
    reworded(ShipCount, 3.0, "Every start gives a fleet of 8 ships."),
    shared(Letters, 2.0),
    shared(Shapes, 3.0),
    shared(Orientations, 2.0),
    shared(Edges, 2.0),
    reworded(
        SizeChances,
        3.0,
        "The fleet is random, and sizes 2, 3 and 4 have chances of 20%, 30% and 50%.",
    ),
    shared(Aim, 6.0),
    reworded(
        Marks,
        7.0,
        "Every turn shows the sea, with x or X for each miss and * for each hit.",
    ),
    (
        Outcomes,
        check(
            "outcomes",
            5.0,
            "A miss, a hit and a ship's last hit are each reported, and read differently.",
        ),
    ),
    shared(ShipHits, 5.0),
    shared(PlayMode, 5.0),
    shared(Quit, 6.0),
    (
        FinalSea,
        check("final-sea", 3.0, "Quitting shows the sea in cheat mode."),
    ),
    shared(Loss, 7.0),
    reworded(
        Win,
        6.0,
        "Destroying the last ship wins the game, even after 11 misses, and the game says so.",
    ),
    reworded(
        ShotCount,
        6.0,
        "Every ending gives the number of shots, and a loss also the number of misses.",
    ),
    shared(Capitals, 3.0),
    (
        NoCrash,
        check(
            "no-crash",
            12.0,
            "No bad coordinate crashes, hangs or ends the program: no word, and no number however large.",
        ),
    ),
    (
        BadAnswers,
        check(
            "bad-answers",
            4.0,
            "A bad coordinate is refused, and the next good shot lands where it was aimed.",
        ),
    ),
];
