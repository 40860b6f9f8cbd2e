//! The checks of a program's play, in the order in which they build on each other.

use super::facts::Fact::{self, *};
use super::scripts::Moves::*;
use super::scripts::{Script, answering, cheat, hidden};
use crate::checks::Check;

pub struct PlayCheck {
    pub check: Check,
    pub scripts: &'static [Script],
    pub compare: Compare,
}

#[derive(Clone, Copy)]
pub enum Compare {
    /// These facts, as far as each game gets. The first game must get to its last shot.
    Only(&'static [Fact]),
    /// These facts, and all that earlier checks have found right. Every game must get to its last shot.
    Also(&'static [Fact]),
    /// The program's output when its input ends, with its own output for `q`.
    EndOfInput,
    /// The program's output for capital letters, with its own output for small ones.
    SameAsSmall,
    Wording,
    /// What a terminal shows before each answer.
    Terminal,
}

use Compare::{Also, Only};

const WORDS: &[&str] = &["x", "ten", "", "   ", "3.5", "3x", "qq"];
const OUT_OF_RANGE: &[&str] = &["10", "-1", "11", "42", "259"];
/// Those that end in 3 are 3 again if they are cut down to 32 or 64 bits.
const HUGE: &[&str] = &[
    "4294967299",
    "18446744073709551619",
    "9999999999999999999999999999999999999999",
];

const WIN: Script = cheat(Win(0));
const LOSS: Script = cheat(Loss).on(1);
const HIDDEN_WIN: Script = hidden(Win(3)).on(2);
const QUIT_AT_ROW: Script = cheat(Quit(1, "q\n"));
const QUIT_AT_COLUMN: Script = cheat(Quit(2, "4\nq\n"));
const ENDINGS: &[Script] = &[
    QUIT_AT_ROW,
    QUIT_AT_COLUMN,
    cheat(Look),
    answering("y", Look),
    WIN,
    LOSS,
    HIDDEN_WIN,
    hidden(Loss),
];

const fn row(name: &'static str, points: f64, rule: &'static str, hint: &'static str) -> Check {
    Check {
        name,
        points,
        rule,
        hint,
    }
}

pub const PLAY_CHECKS: [PlayCheck; 26] = [
    PlayCheck {
        check: row(
            "welcome",
            2.0,
            "The game greets the player, states the goal, and asks for the mode.",
            "Print the handout's two lines and its prompt, before the first sea.",
        ),
        scripts: &[cheat(Look)],
        compare: Only(&[Opening]),
    },
    PlayCheck {
        check: row(
            "sea",
            3.0,
            "The sea is 10 by 10, with its rows and columns numbered.",
            "The first line starts with two spaces. Each cell is a space and one character.",
        ),
        scripts: &[cheat(Look)],
        compare: Only(&[Layout]),
    },
    PlayCheck {
        check: row(
            "cheat-mode",
            2.0,
            "Every answer but y and Y gives cheat mode, which shows the ships' letters.",
            "Read the whole line, even an empty one, and compare all of it. Do not ask again.",
        ),
        scripts: &[
            cheat(Look),
            answering("", Look),
            answering("N", Look),
            answering("you choose", Look),
            cheat(TwoShips),
        ],
        compare: Only(&[Letters]),
    },
    PlayCheck {
        check: row(
            "row-then-column",
            5.0,
            "A turn asks for the row, then the column, and fires at that cell.",
            "Row and column may be swapped somewhere: the grid is [row][column]. Both 0 and 9 are on the sea.",
        ),
        scripts: &[cheat(Lopsided), cheat(Corners)],
        compare: Only(&[Outcomes, Prompts]),
    },
    PlayCheck {
        check: row(
            "miss-count",
            4.0,
            "A miss is reported with the number of misses so far.",
            "Count the miss before you print it. A hit leaves the count as it is.",
        ),
        scripts: &[cheat(Misses), LOSS],
        compare: Only(&[MissCount]),
    },
    PlayCheck {
        check: row(
            "ship-hits",
            4.0,
            "A hit is reported with the ship's letter and that ship's own hits.",
            "Keep a count in each ship, and print that one, not the total hits of the game.",
        ),
        scripts: &[cheat(TwoShips), WIN],
        compare: Only(&[HitCount]),
    },
    PlayCheck {
        check: row(
            "destroyed",
            4.0,
            "A ship's last hit says that it was destroyed, and every other that it was hit.",
            "Count the hit first, then compare the hits with the size. Print only one of the two lines.",
        ),
        scripts: &[cheat(TwoShips), WIN],
        compare: Only(&[Destroyed]),
    },
    PlayCheck {
        check: row(
            "marks",
            4.0,
            "Every turn shows the sea, with x for each miss and * for each hit.",
            "A mark takes the place of the dot or the letter, in both modes.",
        ),
        scripts: &[cheat(TwoShips), LOSS, WIN, HIDDEN_WIN],
        compare: Only(&[SeaEachTurn, Marks]),
    },
    PlayCheck {
        check: row(
            "play-mode",
            4.0,
            "The answer y gives play mode, in which no ship is visible.",
            "Pass the mode to the code that draws the sea. Compare the answer without its line end.",
        ),
        scripts: &[answering("y", Look), HIDDEN_WIN, hidden(Loss)],
        compare: Only(&[Letters]),
    },
    PlayCheck {
        check: row(
            "quit",
            4.0,
            "The answer q, for a row or a column, ends the game at once.",
            "Look for q before you parse a number, at both prompts.",
        ),
        scripts: &[cheat(Look), QUIT_AT_ROW, QUIT_AT_COLUMN],
        compare: Only(&[Ending]),
    },
    PlayCheck {
        check: row(
            "loss",
            4.0,
            "The 12th miss loses the game.",
            "Compare the misses, not the shots, with the limit, right after each shot.",
        ),
        scripts: &[LOSS, hidden(Loss)],
        compare: Only(&[Ending]),
    },
    PlayCheck {
        check: row(
            "win",
            5.0,
            "Destroying the last ship wins the game, even after 11 misses.",
            "After each shot, ask whether every ship is destroyed.",
        ),
        scripts: &[WIN, HIDDEN_WIN, cheat(Win(11)).on(3).after("loss")],
        compare: Only(&[Ending]),
    },
    PlayCheck {
        check: row(
            "shot-count",
            3.0,
            "The last message has the right numbers of shots, ships and misses.",
            "Start at 0, and count each hit and each miss once. Quitting is not a shot.",
        ),
        scripts: ENDINGS,
        compare: Only(&[ShotCount]),
    },
    PlayCheck {
        check: row(
            "final-sea",
            3.0,
            "Every ending, quitting too, shows the sea in cheat mode before its message.",
            "Leave the loop for all three endings, and print the sea in one place after it.",
        ),
        scripts: ENDINGS,
        compare: Only(&[FinalSea]),
    },
    PlayCheck {
        check: row(
            "exit-status",
            1.0,
            "Every ending exits with status 0.",
            "Return from main as usual. Losing and quitting are not errors.",
        ),
        scripts: ENDINGS,
        compare: Only(&[Status]),
    },
    PlayCheck {
        check: row(
            "repeated-shot",
            4.0,
            "A repeated shot is a shot and a miss. The cell keeps its mark, and the ship its hits.",
            "First of all, ask whether the cell was fired at. If so, count no hit, and do not write x over *.",
        ),
        scripts: &[
            cheat(RepeatMiss),
            cheat(RepeatHit),
            cheat(RepeatDestroyed),
            cheat(RepeatUntilLost).after("loss"),
        ],
        compare: Also(&[Repeat]),
    },
    PlayCheck {
        check: row(
            "not-a-number",
            2.0,
            "An answer that is not a whole number gets a message, and costs nothing.",
            "Read a whole line, and handle the error from parsing it. All of the line must be the number.",
        ),
        scripts: &[cheat(BadRows(WORDS))],
        compare: Also(&[Complaints]),
    },
    PlayCheck {
        check: row(
            "out-of-range",
            2.0,
            "A number outside 0 to 9 gets a message, and costs nothing.",
            "Check both bounds before you use the number.",
        ),
        scripts: &[cheat(BadRows(OUT_OF_RANGE))],
        compare: Also(&[Complaints]),
    },
    PlayCheck {
        check: row(
            "huge-number",
            1.0,
            "A number too large for any integer type is a bad answer like any other.",
            "Digits alone do not mean that parsing succeeds. Handle the overflow too.",
        ),
        scripts: &[cheat(BadRows(HUGE))],
        compare: Also(&[Complaints]),
    },
    PlayCheck {
        check: row(
            "ask-again",
            1.0,
            "A prompt is repeated as often as its answer is bad.",
            "Check in a loop, not with one `if`: the second answer may be bad too, or q.",
        ),
        scripts: &[
            cheat(Typed(
                "10\n11\n12\n13\n14\n15\n16\n17\n18\n19\n20\n21\n22\n4\n4\n",
            ))
            .after("out-of-range"),
            cheat(Typed("x\ny\nz\n4\n4\n")).after("not-a-number"),
            cheat(Typed("x\nq\n4\n4\n")).after("not-a-number quit"),
            cheat(Typed("10\nq\n4\n4\n")).after("out-of-range quit"),
        ],
        compare: Also(&[]),
    },
    PlayCheck {
        check: row(
            "bad-column",
            2.0,
            "A bad column repeats only the column prompt, and keeps the row.",
            "Read the row and the column with the same function, each in a loop of its own.",
        ),
        scripts: &[
            cheat(BadColumns(WORDS)).after("not-a-number"),
            cheat(BadColumns(OUT_OF_RANGE)).after("out-of-range"),
            cheat(BadColumns(HUGE)).after("huge-number"),
            cheat(Typed("4\n10\n11\n12\n4\n")).after("out-of-range ask-again"),
            cheat(Typed("4\nx\nq\n4\n4\n")).after("not-a-number ask-again quit"),
        ],
        compare: Also(&[]),
    },
    PlayCheck {
        check: row(
            "spaces",
            1.0,
            "Spaces around a coordinate are ignored.",
            "Trim the line before you parse it.",
        ),
        scripts: &[cheat(Typed(" 3\n3 \n5  \n   5\n  7  \n 7 \n"))],
        compare: Also(&[]),
    },
    PlayCheck {
        check: row(
            "capital-letters",
            2.0,
            "Y and Q work like y and q.",
            "Compare without regard to case, at all three prompts.",
        ),
        scripts: &[
            answering("Y", Look),
            cheat(Quit(1, "Q\n")),
            cheat(Quit(1, "4\nQ\n")),
        ],
        compare: Compare::SameAsSmall,
    },
    PlayCheck {
        check: row(
            "end-of-input",
            2.0,
            "The end of input gives exactly the output of q at every remaining prompt.",
            "Notice when reading gives no line at all (0 bytes, null, EOFError or NULL), and take it for q. Otherwise the loop is endless.",
        ),
        scripts: &[],
        compare: Compare::EndOfInput,
    },
    PlayCheck {
        check: row(
            "wording",
            7.0,
            "Every text is exactly the handout's, with an empty line before each sea and nothing more.",
            "Copy the texts from the handout. A count of 1 takes the singular. Print your own notes to standard error.",
        ),
        scripts: &[
            cheat(Look),
            QUIT_AT_ROW,
            QUIT_AT_COLUMN,
            cheat(TwoShips),
            LOSS,
            WIN,
            cheat(RepeatMiss).after("repeated-shot"),
            cheat(BadRows(OUT_OF_RANGE)).after("out-of-range"),
            cheat(BadColumns(WORDS)).after("not-a-number bad-column"),
        ],
        compare: Compare::Wording,
    },
    PlayCheck {
        check: row(
            "flush",
            2.0,
            "On a terminal, each prompt shows before the program waits for its answer.",
            "A prompt has no newline, so flush the output after it: in Rust, io::stdout().flush().",
        ),
        scripts: &[],
        compare: Compare::Terminal,
    },
];
