//! What the checks could not read in a game, so that they cannot tell whether the game keeps a rule.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Puzzle {
    Sea,
    Shots,
    Question,
    Terminal,
    Words,
    Letter,
    Count,
    Ships,
    TooFewFleets,
    NotReached,
}

impl Puzzle {
    /// Returns a clause that says what could not be read, and a sentence that says what the checks can read.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Puzzle::Sea => (
                "the checks cannot read this game's sea",
                "The checks can read one line for each row, with the row's number and one sign for each cell, and a line of column numbers above or below.",
            ),
            Puzzle::Shots => (
                "the checks cannot see where this game's shots land",
                "The checks type the row and the column as numbers, each on a line of its own, and look for a new mark on the next sea.",
            ),
            Puzzle::Question => (
                "the checks cannot tell what this game is waiting for",
                "The checks can follow a game that asks for the mode before its first sea, asks for the row and the column in the same words each time, and exits at its end.",
            ),
            Puzzle::Terminal => (
                "the checks cannot follow a game that reads single keys or moves the cursor",
                "The checks can follow a game that reads whole lines, and prints one line after another.",
            ),
            Puzzle::Words => (
                "the checks cannot tell two of this game's reports apart",
                "The checks need a miss, a hit and a ship's last hit to each have a word that the others lack.",
            ),
            Puzzle::Letter => (
                "the checks cannot tell whether this report names the ship",
                "The checks can find the ship's letter if it stands apart from the words around it.",
            ),
            Puzzle::Count => (
                "the checks cannot tell which number at the end is the count",
                "The checks can find the count if the last message itself gives it, in digits.",
            ),
            Puzzle::Ships => (
                "the checks cannot count this game's ships, since they touch and have the same letter",
                "The checks can count the ships if each has a letter of its own.",
            ),
            Puzzle::TooFewFleets => (
                "the checks have seen too few fleets to be sure",
                "The checks see more fleets if each start gives a new fleet, even within the same second.",
            ),
            Puzzle::NotReached => (
                "no game got far enough to show whether the rule holds",
                "The checks need a sea that shows the ships in cheat mode, and a mark for each shot.",
            ),
        }
    }
}
