//! The whole game to our handout, written freely.

use super::declaration::{Assignment, Group, WholeGame};
use super::properties::Property::{self, *};
use super::properties::{GameCheck, Texts};
use crate::model::{Check, check};

pub const ASSIGNMENT: Assignment = Assignment {
    name: "game",
    about: "The Ship Sinking Game, written freely in Rust, Java, Python or C",
    readme: include_str!("game.md"),
    probes: None,
    given_files: &["docs/ship-sinking-game.md"],
    format: 1,
    given_functions: &[],
    groups: &[Group::WholeGame(WholeGame {
        program: None,
        texts: Texts::Handout,
        checks: CHECKS,
    })],
};

/// This assignment's check of a property, with other points, for another assignment to share.
pub const fn shared(property: Property, points: f64) -> GameCheck {
    let mut index = 0;
    while CHECKS[index].0 as usize != property as usize {
        index += 1;
    }
    (
        property,
        Check {
            points,
            ..CHECKS[index].1
        },
    )
}

/// The checks of the welcome and of the sea in cheat mode come first, because no fleet can be seen without them.
const CHECKS: &[GameCheck] = &[
    (
        Welcome,
        check(
            "welcome",
            2.0,
            "The game greets the player, states the goal, and asks for the mode.",
        ),
    ),
    (
        Sea,
        check(
            "sea",
            3.0,
            "The sea is 10 by 10, with its rows and columns numbered.",
        ),
    ),
    (
        CheatMode,
        check(
            "cheat-mode",
            2.0,
            "Every answer but y and Y gives cheat mode, which shows the ships' letters.",
        ),
    ),
    (
        ShipCount,
        check("ship-count", 3.0, "Every seed gives a fleet of 8 ships."),
    ),
    (
        Letters,
        check(
            "letters",
            3.0,
            "The ships are lettered from A, without a gap.",
        ),
    ),
    (
        Shapes,
        check(
            "ship-shapes",
            4.0,
            "Each ship is a straight line of 2 to 4 cells, and no ships overlap.",
        ),
    ),
    (
        Orientations,
        check(
            "orientations",
            2.0,
            "Ships lie both horizontally and vertically.",
        ),
    ),
    (
        Edges,
        check("edges", 3.0, "Ships may lie flush with every edge."),
    ),
    (Touching, check("ships-touch", 1.0, "Ships may touch.")),
    (
        SizeChances,
        check(
            "size-chances",
            4.0,
            "Sizes 2, 3 and 4 have chances of 20%, 30% and 50%.",
        ),
    ),
    (
        Seed,
        check(
            "seed",
            2.0,
            "The fleet is random, and the same seed gives the same fleet.",
        )
        .with_hint("Create one generator from the number after --seed, and make every draw with it."),
    ),
    (
        Aim,
        check(
            "row-then-column",
            5.0,
            "A turn asks for the row, then the column, and fires at that cell.",
        ),
    ),
    (
        MissCount,
        check(
            "miss-count",
            4.0,
            "A miss is reported with the number of misses so far.",
        ),
    ),
    (
        ShipHits,
        check(
            "ship-hits",
            4.0,
            "A hit is reported with the ship's letter and that ship's own hits.",
        ),
    ),
    (
        Outcomes,
        check(
            "destroyed",
            4.0,
            "A ship's last hit says that it was destroyed, and every other that it was hit.",
        ),
    ),
    (
        Marks,
        check(
            "marks",
            4.0,
            "Every turn shows the sea, with x for each miss and * for each hit.",
        ),
    ),
    (
        PlayMode,
        check(
            "play-mode",
            4.0,
            "The answer y gives play mode, in which no ship is visible.",
        ),
    ),
    (
        Quit,
        check(
            "quit",
            4.0,
            "The answer q, for a row or a column, ends the game at once.",
        ),
    ),
    (Loss, check("loss", 4.0, "The 12th miss loses the game.")),
    (
        Win,
        check(
            "win",
            5.0,
            "Destroying the last ship wins the game, even after 11 misses.",
        ),
    ),
    (
        ShotCount,
        check(
            "shot-count",
            3.0,
            "The last message has the right numbers of shots, ships and misses.",
        ),
    ),
    (
        FinalSea,
        check(
            "final-sea",
            3.0,
            "Every ending, quitting too, shows the sea in cheat mode before its message.",
        ),
    ),
    (
        ExitStatus,
        check("exit-status", 1.0, "Every ending exits with status 0."),
    ),
    (
        RepeatedShot,
        check(
            "repeated-shot",
            4.0,
            "A repeated shot is a shot and a miss. The cell keeps its mark, and the ship its hits.",
        ),
    ),
    (
        NotANumber,
        check(
            "not-a-number",
            2.0,
            "An answer that is not a whole number gets a message, and costs nothing.",
        ),
    ),
    (
        OutOfRange,
        check(
            "out-of-range",
            2.0,
            "A number outside 0 to 9 gets a message, and costs nothing.",
        ),
    ),
    (
        HugeNumber,
        check(
            "huge-number",
            1.0,
            "A number too large for any integer type is a bad answer like any other.",
        ),
    ),
    (
        AskAgain,
        check(
            "ask-again",
            1.0,
            "A prompt is repeated as often as its answer is bad.",
        ),
    ),
    (
        BadColumn,
        check(
            "bad-column",
            2.0,
            "A bad column repeats only the column prompt, and keeps the row.",
        ),
    ),
    (
        Spaces,
        check("spaces", 1.0, "Spaces around a coordinate are ignored.")
            .with_hint("Trim the line before you parse it."),
    ),
    (
        Capitals,
        check("capital-letters", 2.0, "Y and Q work like y and q."),
    ),
    (
        EndOfInput,
        check(
            "end-of-input",
            2.0,
            "The end of input gives exactly the output of q at every remaining prompt.",
        )
        .with_hint("Notice when reading gives no line at all (0 bytes, null, EOFError or NULL), \
         and take it for q."),
    ),
    (
        Wording,
        check(
            "wording",
            7.0,
            "Every text is exactly the handout's, with an empty line before each sea and nothing more.",
        )
        .with_hint("Copy the texts from the handout. A count of 1 takes the singular. Print your \
         own notes to standard error."),
    ),
    (
        Flush,
        check(
            "flush",
            2.0,
            "On a terminal, each prompt shows before the program waits for its answer.",
        )
        .with_hint("Print each prompt, and flush the output before you read: in Rust, io::stdout().flush()."),
    ),
];
