//! The whole game to our handout, written freely.

use super::declaration::{Assignment, Group, WholeGame};
use super::properties::Property::{self, *};
use super::properties::{GameCheck, Texts};
use crate::model::Check;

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

/// A student needs the welcome and a cheat sea before any fleet can be seen.
#[rustfmt::skip]
const CHECKS: &[GameCheck] = &[
    (Welcome, Check {
        name: "welcome", points: 2.0,
        rule: "The game greets the player, states the goal, and asks for the mode.",
        hint: "",
    }),
    (Sea, Check {
        name: "sea", points: 3.0,
        rule: "The sea is 10 by 10, with its rows and columns numbered.",
        hint: "",
    }),
    (CheatMode, Check {
        name: "cheat-mode", points: 2.0,
        rule: "Every answer but y and Y gives cheat mode, which shows the ships' letters.",
        hint: "",
    }),
    (ShipCount, Check {
        name: "ship-count", points: 3.0,
        rule: "Every seed gives a fleet of 8 ships.",
        hint: "",
    }),
    (Letters, Check {
        name: "letters", points: 3.0,
        rule: "The ships are lettered from A, without a gap.",
        hint: "",
    }),
    (Shapes, Check {
        name: "ship-shapes", points: 4.0,
        rule: "Each ship is a straight line of 2 to 4 cells, and no ships overlap.",
        hint: "",
    }),
    (Orientations, Check {
        name: "orientations", points: 2.0,
        rule: "Ships lie both horizontally and vertically.",
        hint: "",
    }),
    (Edges, Check {
        name: "edges", points: 3.0,
        rule: "Ships may lie flush with every edge.",
        hint: "",
    }),
    (Touching, Check {
        name: "ships-touch", points: 1.0,
        rule: "Ships may touch.",
        hint: "",
    }),
    (SizeChances, Check {
        name: "size-chances", points: 4.0,
        rule: "Sizes 2, 3 and 4 have chances of 20%, 30% and 50%.",
        hint: "",
    }),
    (Seed, Check {
        name: "seed", points: 2.0,
        rule: "The fleet is random, and the same seed gives the same fleet.",
        hint: "Create one generator from the number after --seed, and make every draw with it.",
    }),
    (Aim, Check {
        name: "row-then-column", points: 5.0,
        rule: "A turn asks for the row, then the column, and fires at that cell.",
        hint: "",
    }),
    (MissCount, Check {
        name: "miss-count", points: 4.0,
        rule: "A miss is reported with the number of misses so far.",
        hint: "",
    }),
    (ShipHits, Check {
        name: "ship-hits", points: 4.0,
        rule: "A hit is reported with the ship's letter and that ship's own hits.",
        hint: "",
    }),
    (Outcomes, Check {
        name: "destroyed", points: 4.0,
        rule: "A ship's last hit says that it was destroyed, and every other that it was hit.",
        hint: "",
    }),
    (Marks, Check {
        name: "marks", points: 4.0,
        rule: "Every turn shows the sea, with x for each miss and * for each hit.",
        hint: "",
    }),
    (PlayMode, Check {
        name: "play-mode", points: 4.0,
        rule: "The answer y gives play mode, in which no ship is visible.",
        hint: "",
    }),
    (Quit, Check {
        name: "quit", points: 4.0,
        rule: "The answer q, for a row or a column, ends the game at once.",
        hint: "",
    }),
    (Loss, Check {
        name: "loss", points: 4.0,
        rule: "The 12th miss loses the game.",
        hint: "",
    }),
    (Win, Check {
        name: "win", points: 5.0,
        rule: "Destroying the last ship wins the game, even after 11 misses.",
        hint: "",
    }),
    (ShotCount, Check {
        name: "shot-count", points: 3.0,
        rule: "The last message has the right numbers of shots, ships and misses.",
        hint: "",
    }),
    (FinalSea, Check {
        name: "final-sea", points: 3.0,
        rule: "Every ending, quitting too, shows the sea in cheat mode before its message.",
        hint: "",
    }),
    (ExitStatus, Check {
        name: "exit-status", points: 1.0,
        rule: "Every ending exits with status 0.",
        hint: "",
    }),
    (RepeatedShot, Check {
        name: "repeated-shot", points: 4.0,
        rule: "A repeated shot is a shot and a miss. The cell keeps its mark, and the ship its hits.",
        hint: "",
    }),
    (NotANumber, Check {
        name: "not-a-number", points: 2.0,
        rule: "An answer that is not a whole number gets a message, and costs nothing.",
        hint: "",
    }),
    (OutOfRange, Check {
        name: "out-of-range", points: 2.0,
        rule: "A number outside 0 to 9 gets a message, and costs nothing.",
        hint: "",
    }),
    (HugeNumber, Check {
        name: "huge-number", points: 1.0,
        rule: "A number too large for any integer type is a bad answer like any other.",
        hint: "",
    }),
    (AskAgain, Check {
        name: "ask-again", points: 1.0,
        rule: "A prompt is repeated as often as its answer is bad.",
        hint: "",
    }),
    (BadColumn, Check {
        name: "bad-column", points: 2.0,
        rule: "A bad column repeats only the column prompt, and keeps the row.",
        hint: "",
    }),
    (Spaces, Check {
        name: "spaces", points: 1.0,
        rule: "Spaces around a coordinate are ignored.",
        hint: "Trim the line before you parse it.",
    }),
    (Capitals, Check {
        name: "capital-letters", points: 2.0,
        rule: "Y and Q work like y and q.",
        hint: "",
    }),
    (EndOfInput, Check {
        name: "end-of-input", points: 2.0,
        rule: "The end of input gives exactly the output of q at every remaining prompt.",
        hint: "Notice when reading gives no line at all (0 bytes, null, EOFError or NULL), and take it for q.",
    }),
    (Wording, Check {
        name: "wording", points: 7.0,
        rule: "Every text is exactly the handout's, with an empty line before each sea and nothing more.",
        hint: "Copy the texts from the handout. A count of 1 takes the singular. Print your own notes to standard error.",
    }),
    (Flush, Check {
        name: "flush", points: 2.0,
        rule: "On a terminal, each prompt shows before the program waits for its answer.",
        hint: "Print each prompt, and flush the output before you read: in Rust, io::stdout().flush().",
    }),
];
