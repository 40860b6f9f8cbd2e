//! The games that are played.
//!
//! None types what the handouts leave open: `yes`, `quit`, `3 4`, `+3`, `03`, or spaces around the mode.

use ship_sinking::position::Position;

use crate::assignments::Property::{self, *};
use crate::assignments::Rules;

#[derive(Clone, Copy)]
pub struct Script {
    /// What the game is played to show.
    pub topic: Property,
    /// In a plain game, each fault counts against its own property. Any other game differs from
    /// those in its topic alone, so a fault that they did not show counts against the topic.
    pub is_plain: bool,
    pub mode: ModeAnswer,
    pub plan: Plan,
    /// How a student can play it too, after the mode.
    pub recipe: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ModeAnswer {
    /// Whichever answer shows this program's fleet.
    Revealing,
    /// Play mode, if the seed tells where the ships are.
    HiddenIfKnown,
    Typed(&'static str),
    EndOfInput,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Plan {
    NoShot,
    /// A shot from which a mix-up of the coordinates can be told, and then the four corners.
    FirstShots,
    Win,
    /// A win after all the misses that are allowed.
    CloseWin,
    Loss,
    /// This many shots, and then these answers.
    Leave(usize, &'static [Answer]),
    Repeats,
    RepeatsUntilLost,
    Padded,
    /// A turn for each bad answer of this kind, after these good ones.
    BadAnswersOf(Property, &'static [Answer]),
    /// These two use only the kinds of bad answer that the program is known to refuse.
    BadInARow,
    BadColumns,
}

/// One line to type.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Row,
    Column,
    Bad(Bad),
    Quit(&'static str),
    EndOfInput,
}

/// A bad coordinate. Where a careless program would make a number of it, that is the target's.
#[derive(Clone, Copy, PartialEq)]
pub enum Bad {
    Text(&'static str),
    /// The target's number, with this after it.
    Suffixed(&'static str),
    /// The last number that is too small.
    Below,
    /// The first number that is too large, plus this.
    Beyond(usize),
    /// The target's number, plus 2 to this power.
    Wrapped(u32),
}

/// One turn's answers.
#[derive(Clone)]
pub struct Move {
    pub answers: Vec<Answer>,
    pub target: Position,
    pub is_padded: bool,
}

use Answer::{Column, Row};
use ModeAnswer::{HiddenIfKnown, Revealing, Typed};

pub const Q: Answer = Answer::Quit("q");
const PLAY_MODE: ModeAnswer = Typed("y");

const fn plain(topic: Property, mode: ModeAnswer, plan: Plan, recipe: &'static str) -> Script {
    Script {
        topic,
        is_plain: true,
        mode,
        plan,
        recipe,
    }
}

const fn trying(topic: Property, mode: ModeAnswer, plan: Plan, recipe: &'static str) -> Script {
    Script {
        is_plain: false,
        ..plain(topic, mode, plan, recipe)
    }
}

const fn bad_answers(topic: Property, kind: Property, before: &'static [Answer]) -> Script {
    trying(topic, Revealing, Plan::BadAnswersOf(kind, before), AS_ABOVE)
}

const AS_ABOVE: &str = "type the answers above";
const LOOK_AT_IT: &str = "look at the sea";
pub const LOOK: Script = plain(CheatMode, Revealing, Plan::NoShot, LOOK_AT_IT);
pub const FIRST_SHOTS: Script = plain(Aim, Revealing, Plan::FirstShots, AS_ABOVE);

#[rustfmt::skip]
const FOR_ALL: &[Script] = &[
    plain(Win, Revealing, Plan::Win, "destroy the ships without a miss"),
    plain(Loss, HiddenIfKnown, Plan::Loss, "keep missing, with a few hits in between"),
    plain(Quit, PLAY_MODE, Plan::Leave(5, &[Q]), "fire five shots, then type q for the row"),
    plain(Quit, PLAY_MODE, Plan::Leave(7, &[Row, Q]), "fire seven shots, then type q for the column"),
    plain(Win, HiddenIfKnown, Plan::CloseWin, "miss as often as you may, then destroy the ships"),
    trying(Capitals, Typed("Y"), Plan::Leave(1, &[Answer::Quit("Q")]), "fire once, then type Q for the row"),
    trying(Capitals, Typed("N"), Plan::Leave(2, &[Row, Answer::Quit("Q")]), "fire twice, then type Q for the column"),
];

const FOR_OWN_WORDS: &[Script] = &[
    trying(CheatMode, Typed("maybe"), Plan::NoShot, LOOK_AT_IT),
    bad_answers(BadAnswers, NotANumber, &[]),
    bad_answers(BadAnswers, OutOfRange, &[]),
    bad_answers(BadAnswers, NotANumber, &[Row]),
    bad_answers(BadAnswers, OutOfRange, &[Row]),
    // The end of a long line may be left over for the next prompt. That is no crash.
    bad_answers(NoCrash, HugeNumber, &[]),
    bad_answers(NoCrash, HugeNumber, &[Row]),
];

#[rustfmt::skip]
const FOR_OUR_HANDOUT: &[Script] = &[
    trying(CheatMode, Typed(""), Plan::NoShot, LOOK_AT_IT),
    trying(CheatMode, Typed("you choose"), Plan::NoShot, LOOK_AT_IT),
    trying(RepeatedShot, Revealing, Plan::Repeats, "fire twice at a miss, a hit and a destroyed ship"),
    trying(RepeatedShot, Revealing, Plan::RepeatsUntilLost, "keep firing at one cell of a ship"),
    bad_answers(NotANumber, NotANumber, &[]),
    bad_answers(OutOfRange, OutOfRange, &[]),
    bad_answers(HugeNumber, HugeNumber, &[]),
    trying(Spaces, Revealing, Plan::Padded, "type spaces around a coordinate"),
    trying(EndOfInput, PLAY_MODE, Plan::Leave(1, &[Row, Answer::EndOfInput]), "fire once, type a row, then press Ctrl-D"),
    trying(EndOfInput, ModeAnswer::EndOfInput, Plan::NoShot, "see how it ends"),
];

/// The games in rounds. Each round's moves may depend on what the earlier ones showed.
pub fn rounds(rules: &Rules) -> Vec<Vec<Script>> {
    if !rules.is_our_handout {
        // Without a seed, no other game is played to its end with the ships hidden.
        let blind = plain(Loss, PLAY_MODE, Plan::Loss, "keep firing at new cells");
        let mut scripts = [FOR_ALL, &[blind], FOR_OWN_WORDS].concat();
        scripts.sort_by_key(|script| !script.is_plain);
        return vec![scripts];
    }
    vec![
        [FOR_ALL, FOR_OUR_HANDOUT].concat(),
        vec![trying(AskAgain, Revealing, Plan::BadInARow, AS_ABOVE)],
        vec![trying(BadColumn, Revealing, Plan::BadColumns, AS_ABOVE)],
    ]
}

impl Move {
    pub fn new(answers: &[Answer], target: Position) -> Move {
        Move {
            answers: answers.to_vec(),
            target,
            is_padded: false,
        }
    }

    pub fn shot(target: Position) -> Move {
        Move::new(&[Row, Column], target)
    }

    pub fn quit() -> Move {
        Move::new(&[Q], Position::new(0, 0))
    }

    pub fn is_shot(&self) -> bool {
        self.answers.last() == Some(&Column)
    }

    pub fn has_bad_answer(&self) -> bool {
        self.answers
            .iter()
            .any(|answer| matches!(answer, Answer::Bad(_)))
    }
}
