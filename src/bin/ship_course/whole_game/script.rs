//! The games that are played against each program.
//!
//! No game types what the handouts leave open: `yes`, `quit`, `3 4`, `+3`, `03`, or spaces around the mode.

use ship_sinking::position::Position;

use crate::course::Property::{self, *};
use crate::course::{Rules, Texts};
use Answer::{Column, Row};
use Bad::*;
use ModeAnswer::{HiddenIfKnown, Revealing, Typed};

#[derive(Clone)]
pub struct Script {
    /// What the game is played to show.
    pub topic: Property,
    /// Whether it is an ordinary game. If not, it is a variation, which differs from the plain games only in its topic.
    pub is_plain: bool,
    pub mode: ModeAnswer,
    pub plan: Plan,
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

#[derive(Clone, PartialEq)]
pub enum Plan {
    NoShot,
    /// Two misses and a `q`, from which the program's manners are learnt.
    Probe,
    /// The four corners, two hits and a `q`, so that no two of the counts are alike.
    Corners,
    /// A win without a miss.
    Win,
    /// A win, with all the misses that are allowed between its hits.
    CloseWin,
    /// A loss, in the middle of which this many ships are destroyed.
    Loss(usize),
    /// This many shots, and then these answers.
    Leave(usize, &'static [Answer]),
    Repeats,
    RepeatsUntilLost,
    Padded,
    /// The answers of each turn. The targets lie on the diagonal, where row and column are one number.
    Diagonal(Vec<Vec<Answer>>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Row,
    Column,
    /// The target's number, as often as it takes. After a bad answer, a game may ask for either coordinate.
    UntilItLands,
    Bad(Bad),
    Quit(&'static str),
    EndOfInput,
}

/// A bad coordinate. If a careless program reads a number from it, that number is the target's coordinate.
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

pub const Q: Answer = Answer::Quit("q");
const CAPITAL_Q: Answer = Answer::Quit("Q");
const PLAY_MODE: ModeAnswer = Typed("y");

// Each kind of bad answer has the most telling ones first.
const WORDS: &[Bad] = &[
    Text("abc"),
    Suffixed(".5"),
    Suffixed("x"),
    Text("?"),
    Text(""),
    Text("   "),
    Text("qq"),
];
const OFF_THE_SEA: &[Bad] = &[Beyond(0), Below, Wrapped(8), Beyond(1)];
const HUGE: &[Bad] = &[
    Wrapped(32),
    Wrapped(64),
    Text("9999999999999999999999999999999999999999"),
];
const KINDS: [(Property, &[Bad]); 3] = [
    (NotANumber, WORDS),
    (OutOfRange, OFF_THE_SEA),
    (HugeNumber, HUGE),
];

pub const LOOK: Script = plain(CheatMode, Revealing, Plan::NoShot);
pub const PROBE: Script = plain(Aim, Revealing, Plan::Probe);
pub const CORNERS: Script = plain(Aim, Revealing, Plan::Corners);

pub const fn plain(topic: Property, mode: ModeAnswer, plan: Plan) -> Script {
    Script {
        topic,
        is_plain: true,
        mode,
        plan,
    }
}

fn variation(topic: Property, mode: ModeAnswer, plan: Plan) -> Script {
    Script {
        topic,
        is_plain: false,
        mode,
        plan,
    }
}

/// The games that do not depend on how others went.
pub fn all(texts: Texts, rules: &Rules) -> Vec<Script> {
    let mut scripts = vec![
        plain(Win, Revealing, Plan::Win),
        plain(Loss, Revealing, Plan::Loss(1)),
        plain(Loss, PLAY_MODE, Plan::Loss(0)),
        plain(Quit, PLAY_MODE, Plan::Leave(1, &[Q])),
        plain(Quit, PLAY_MODE, Plan::Leave(7, &[Row, Q])),
        plain(Win, HiddenIfKnown, Plan::CloseWin),
        variation(Capitals, Typed("Y"), Plan::Leave(1, &[CAPITAL_Q])),
        variation(Capitals, Typed("N"), Plan::Leave(2, &[Row, CAPITAL_Q])),
    ];
    scripts.extend(match texts {
        Texts::Handout => for_the_handout(),
        Texts::Own => for_own_words(rules),
    });
    scripts
}

fn for_the_handout() -> Vec<Script> {
    let mut scripts = vec![
        variation(CheatMode, Typed(""), Plan::NoShot),
        variation(CheatMode, Typed("you choose"), Plan::NoShot),
        variation(RepeatedShot, Revealing, Plan::Repeats),
        variation(RepeatedShot, Revealing, Plan::RepeatsUntilLost),
        variation(Spaces, Revealing, Plan::Padded),
        variation(
            EndOfInput,
            PLAY_MODE,
            Plan::Leave(1, &[Row, Answer::EndOfInput]),
        ),
        variation(EndOfInput, ModeAnswer::EndOfInput, Plan::NoShot),
    ];
    for (kind, bad) in KINDS {
        let turns = bad.chunks(1).map(|one| turn(&[], one, &[Row, Column]));
        scripts.push(variation(kind, Revealing, Plan::Diagonal(turns.collect())));
    }
    scripts
}

fn for_own_words(rules: &Rules) -> Vec<Script> {
    let mut scripts = vec![variation(CheatMode, Typed("maybe"), Plan::NoShot)];
    // A bad answer may count as a miss, and so may the shot after it. The game must not be lost by that.
    let inner_cells = rules.rows.min(rules.columns) - 2;
    let most_turns = ((rules.misses - 2) / 2).clamp(1, inner_cells);
    // The end of a huge number may be left over for the next prompt, so all that is asked there is no crash.
    for (topic, bad) in [
        (BadAnswers, &WORDS[..4]),
        (BadAnswers, OFF_THE_SEA),
        (NoCrash, HUGE),
    ] {
        for before in [&[][..], &[Row]] {
            let mut turns = Vec::new();
            for some in bad.chunks(1).chain([&bad[..2]]) {
                turns.push(turn(before, some, &[Answer::UntilItLands]));
            }
            for some in turns.chunks(most_turns) {
                scripts.push(variation(topic, Revealing, Plan::Diagonal(some.to_vec())));
            }
        }
    }
    scripts
}

/// Many bad rows for one shot. `sound` are the properties that the program is known to have.
pub fn asking_again(sound: &[Property], rules: &Rules) -> Script {
    let many = many_refused(sound, rules);
    let mut turns = Vec::new();
    if !many.is_empty() {
        turns.push(turn(&[], &many, &[Row, Column]));
        if sound.contains(&Quit) {
            turns.push(turn(&[], &many[..1], &[Q]));
        }
    }
    variation(AskAgain, Revealing, Plan::Diagonal(turns))
}

/// For the column, the bad answers that the program is known to refuse for the row.
pub fn bad_columns(sound: &[Property], rules: &Rules) -> Script {
    let mut turns = Vec::new();
    for bad in refused(sound) {
        turns.extend(bad[..3].chunks(1).map(|one| turn(&[Row], one, &[Column])));
    }
    if sound.contains(&AskAgain) {
        let many = many_refused(sound, rules);
        turns.push(turn(&[Row], &many, &[Column]));
        if sound.contains(&Quit) {
            turns.push(turn(&[Row], &many[..1], &[Q]));
        }
    }
    variation(BadColumn, Revealing, Plan::Diagonal(turns))
}

fn refused(sound: &[Property]) -> Vec<&'static [Bad]> {
    let kinds = KINDS.into_iter().filter(|(kind, _)| sound.contains(kind));
    kinds.map(|(_, bad)| bad).collect()
}

/// More bad answers than the game allows misses. A program that counts each of them as a miss then loses the game.
fn many_refused(sound: &[Property], rules: &Rules) -> Vec<Bad> {
    let all = refused(sound).concat();
    all.into_iter().cycle().take(rules.misses + 2).collect()
}

fn turn(before: &[Answer], bad: &[Bad], after: &[Answer]) -> Vec<Answer> {
    let bad: Vec<Answer> = bad.iter().copied().map(Answer::Bad).collect();
    [before, &bad, after].concat()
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
        matches!(self.answers.last(), Some(Column | Answer::UntilItLands))
    }
}
