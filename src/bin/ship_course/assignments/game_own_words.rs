//! The assignment `game-own-words`: the original assignment's rules, in any words and without a seed.

use crate::checks::game::Property::*;
use crate::checks::game::{GameCheck, Rules};
use crate::model::Check;

pub const RULES: Rules = Rules {
    is_our_handout: false,
    ..Rules::HANDOUT
};

/// The checks that need to see the fleet have under 40 points, so that no one slip costs more.
#[rustfmt::skip]
pub const CHECKS: &[GameCheck] = &[
    (Sea, Check {
        name: "sea", points: 6.0,
        rule: "The sea is 10 by 10, with numbered rows and columns, and a dot for each unexplored cell.",
        hint: "Print the sea after the mode is chosen: a line of column numbers, then each row behind its number.",
    }),
    (CheatMode, Check {
        name: "cheat-mode", points: 4.0,
        rule: "Every answer but y and Y gives cheat mode, which shows the ships' letters.",
        hint: "Ask once. Whatever is not y or Y means cheat mode.",
    }),
    (ShipCount, Check {
        name: "ship-count", points: 3.0,
        rule: "Every start gives a fleet of 8 ships.",
        hint: "Count the rounds of your loop. Try again until a ship fits, and do not look at cells off the sea.",
    }),
    (Letters, Check {
        name: "letters", points: 2.0,
        rule: "The ships are lettered from A, without a gap.",
        hint: "Check that a ship fits before you create it: creating it uses up a letter.",
    }),
    (Shapes, Check {
        name: "ship-shapes", points: 3.0,
        rule: "Each ship is a straight line of 2 to 4 cells, and no ships overlap.",
        hint: "Before you place a ship, check that every one of its cells is on the sea and free.",
    }),
    (Orientations, Check {
        name: "orientations", points: 2.0,
        rule: "Ships lie both horizontally and vertically.",
        hint: "Draw the orientation on every try. An upper bound is often left out of a random range.",
    }),
    (Edges, Check {
        name: "edges", points: 2.0,
        rule: "Ships may lie flush with every edge.",
        hint: "Draw rows and columns from 0 to 9. A ship of size 4 from column 6 ends in column 9, and fits.",
    }),
    (SizeChances, Check {
        name: "size-chances", points: 3.0,
        rule: "The fleet is random, and sizes 2, 3 and 4 have chances of 20%, 30% and 50%.",
        hint: "Draw one number from 0 to 99 for each ship, before the loop that looks for its place.",
    }),
    (Aim, Check {
        name: "row-then-column", points: 6.0,
        rule: "A turn asks for the row, then the column, and fires at that cell.",
        hint: "Row and column may be swapped somewhere: the grid is [row][column]. Both 0 and 9 are on the sea.",
    }),
    (Marks, Check {
        name: "marks", points: 7.0,
        rule: "Every turn shows the sea, with x or X for each miss and * for each hit.",
        hint: "A mark takes the place of the dot or the letter, in both modes.",
    }),
    (Outcomes, Check {
        name: "outcomes", points: 5.0,
        rule: "A miss, a hit and a ship's last hit are each reported, and read differently.",
        hint: "Count the hit first, then compare the ship's hits with its size. Give each outcome words of its own.",
    }),
    (ShipHits, Check {
        name: "ship-hits", points: 5.0,
        rule: "A hit is reported with the ship's letter and that ship's own hits.",
        hint: "Keep a count in each ship, and print that one, not the total hits of the game.",
    }),
    (PlayMode, Check {
        name: "play-mode", points: 5.0,
        rule: "The answer y gives play mode, in which no ship is visible.",
        hint: "Pass the mode to the code that draws the sea. Compare the answer without its line end.",
    }),
    (Quit, Check {
        name: "quit", points: 6.0,
        rule: "The answer q, for a row or a column, ends the game at once.",
        hint: "Look for q before you parse a number, at both prompts.",
    }),
    (FinalSea, Check {
        name: "final-sea", points: 3.0,
        rule: "Quitting shows the sea in cheat mode.",
        hint: "After a q at either prompt, draw the sea with its ships, also in play mode.",
    }),
    (Loss, Check {
        name: "loss", points: 7.0,
        rule: "The 12th miss loses the game.",
        hint: "Compare the misses, not the shots, with the limit, right after each shot.",
    }),
    (Win, Check {
        name: "win", points: 6.0,
        rule: "Destroying the last ship wins the game, even after 11 misses, and the game says so.",
        hint: "After each shot, ask whether every ship is destroyed.",
    }),
    (ShotCount, Check {
        name: "shot-count", points: 6.0,
        rule: "Every ending gives the number of shots, and a loss also the number of misses.",
        hint: "Start at 0, and count each hit and each miss once. Quitting is not a shot.",
    }),
    (Capitals, Check {
        name: "capital-letters", points: 3.0,
        rule: "Y and Q work like y and q.",
        hint: "Compare without regard to case, at all three prompts.",
    }),
    (NoCrash, Check {
        name: "no-crash", points: 12.0,
        rule: "No bad coordinate crashes, hangs or ends the program: no word, and no number however large.",
        hint: "Read text, and handle the error when it is no number. Check both bounds before you use it, for the row and the column.",
    }),
    (BadAnswers, Check {
        name: "bad-answers", points: 4.0,
        rule: "A bad coordinate is refused, and the next good shot lands where it was aimed.",
        hint: "Ask again in a loop, until the answer is a whole number on the sea or q.",
    }),
];
