//! The games that are played, and their moves on the fleet that a program shows.
//!
//! None types what the handouts leave open: `yes`, `quit`, `3 4`, `+3`, `03`, or spaces around the mode.

use ship_sinking::position::Position;

use super::rules::Property::{self, *};
use super::rules::Rules;
use crate::transcript::Fleet;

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
    /// One shot, from which a mix-up of the coordinates can be told.
    FirstShot,
    Corners,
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
use Bad::*;
use ModeAnswer::{HiddenIfKnown, Revealing, Typed};

const Q: Answer = Answer::Quit("q");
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
pub const FIRST_SHOT: Script = plain(Aim, Revealing, Plan::FirstShot, AS_ABOVE);

#[rustfmt::skip]
const FOR_ALL: &[Script] = &[
    plain(Win, Revealing, Plan::Win, "destroy the ships without a miss"),
    plain(Loss, Revealing, Plan::Loss, "keep missing, with a few hits in between"),
    plain(Quit, PLAY_MODE, Plan::Leave(5, &[Q]), "fire five shots, then type q for the row"),
    plain(Quit, Revealing, Plan::Leave(7, &[Row, Q]), "fire seven shots, then type q for the column"),
    plain(Loss, PLAY_MODE, Plan::Loss, "keep firing at new cells"),
    plain(Win, HiddenIfKnown, Plan::CloseWin, "miss as often as you may, then destroy the ships"),
    trying(Aim, Revealing, Plan::Corners, "fire at the four corners"),
    trying(CheatMode, Typed("N"), Plan::NoShot, LOOK_AT_IT),
    trying(Capitals, Typed("Y"), Plan::Leave(2, &[Answer::Quit("Q")]), "fire twice, then type Q for the row"),
    trying(Capitals, Revealing, Plan::Leave(2, &[Row, Answer::Quit("Q")]), "fire twice, then type Q for the column"),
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
    trying(EndOfInput, PLAY_MODE, Plan::Leave(1, &[Answer::EndOfInput]), "fire once, then press Ctrl-D"),
    trying(EndOfInput, Revealing, Plan::Leave(0, &[Row, Answer::EndOfInput]), "type a row, then press Ctrl-D"),
    trying(EndOfInput, ModeAnswer::EndOfInput, Plan::NoShot, "see how it ends"),
];

/// The games in rounds. Each round's moves may depend on what the earlier ones showed.
pub fn rounds(rules: &Rules) -> Vec<Vec<Script>> {
    if !rules.is_our_handout {
        return vec![[FOR_ALL, FOR_OWN_WORDS].concat()];
    }
    vec![
        [FOR_ALL, FOR_OUR_HANDOUT].concat(),
        vec![trying(AskAgain, Revealing, Plan::BadInARow, AS_ABOVE)],
        vec![trying(BadColumn, Revealing, Plan::BadColumns, AS_ABOVE)],
    ]
}

/// The bad answers of one kind, the most telling first.
fn bad(kind: Property, rules: &Rules) -> &'static [Bad] {
    const WORDS: [Bad; 7] = [
        Text("abc"),
        Suffixed(".5"),
        Suffixed("x"),
        Text("?"),
        Text(""),
        Text("   "),
        Text("qq"),
    ];
    const HUGE: [Bad; 3] = [
        Wrapped(32),
        Wrapped(64),
        Text("9999999999999999999999999999999999999999"),
    ];
    match kind {
        NotANumber if rules.is_our_handout => &WORDS,
        NotANumber => &WORDS[..4],
        OutOfRange => &[Beyond(0), Text("-1"), Wrapped(8), Beyond(1)],
        _ => &HUGE,
    }
}

impl Move {
    fn new(answers: &[Answer], target: Position) -> Move {
        Move {
            answers: answers.to_vec(),
            target,
            is_padded: false,
        }
    }

    fn shot(target: Position) -> Move {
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

/// The cells to choose targets from. Those at an edge come last, so that a mistake there costs once.
pub struct Chart<'a> {
    rules: &'a Rules,
    size: (usize, usize),
    /// Well spread. If the fleet is hidden, this is every cell.
    water: Vec<Position>,
    ships: Vec<Vec<Position>>,
}

impl<'a> Chart<'a> {
    pub fn new(rules: &'a Rules, (rows, columns): (usize, usize), fleet: Option<&Fleet>) -> Self {
        let is_at_edge = |cell: &Position| {
            !(1..rows - 1).contains(&cell.row) || !(1..columns - 1).contains(&cell.column)
        };
        // 37 is a prime, and longer than any side, so this meets every cell once.
        let spread = (0..rows * columns).map(|index| (13 + 37 * index) % (rows * columns));
        let mut water: Vec<_> = spread
            .map(|index| Position::new(index / columns, index % columns))
            .collect();
        water.retain(|&cell| fleet.is_none_or(|fleet| fleet.ship_at(cell).is_none()));
        water.sort_by_key(is_at_edge);
        let ships = fleet.iter().flat_map(|fleet| &fleet.ships);
        let mut ships: Vec<_> = ships.map(|ship| ship.cells.clone()).collect();
        ships.sort_by_key(|cells| (cells.iter().any(is_at_edge), cells.len() < 3));
        Chart {
            rules,
            size: (rows, columns),
            water,
            ships,
        }
    }

    /// `sound` are the properties that the program is known to have.
    pub fn moves(&self, plan: Plan, sound: &[Property]) -> Vec<Move> {
        let shots = self.targets(plan).into_iter().map(Move::shot);
        match plan {
            Plan::Leave(_, answers) => shots
                .chain([Move::new(answers, Position::new(4, 4))])
                .collect(),
            Plan::Padded => shots
                .map(|shot| Move {
                    is_padded: true,
                    ..shot
                })
                .collect(),
            Plan::BadAnswersOf(kind, before) => {
                let bad = bad(kind, self.rules);
                let mut turns: Vec<&[Bad]> = bad.chunks(1).collect();
                // Under our handout, two in a row are a check of their own.
                turns.extend((!self.rules.is_our_handout).then_some(&bad[..2]));
                self.on_the_diagonal(&turns, before, None)
            }
            Plan::BadInARow | Plan::BadColumns => self.further_bad_answers(plan, sound),
            _ => shots.collect(),
        }
    }

    fn targets(&self, plan: Plan) -> Vec<Position> {
        let (water, ships, limit) = (&self.water, &self.ships, self.rules.miss_limit);
        let (hits, first) = (ships.concat(), ships.first().map_or(&[][..], Vec::as_slice));
        let (bottom, right) = (self.size.0 - 1, self.size.1 - 1);
        let corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)];
        match plan {
            Plan::FirstShot => {
                let is_lopsided = |cell: &&Position| cell.row > 1 && cell.column > cell.row + 1;
                water
                    .iter()
                    .find(is_lopsided)
                    .into_iter()
                    .copied()
                    .collect()
            }
            Plan::Corners => corners
                .map(|(row, column)| Position::new(row, column))
                .to_vec(),
            Plan::Loss => by_turns(&[water, some(&hits, 3)]),
            Plan::Leave(count, _) => some(&by_turns(&[some(&hits, 2), water]), count).to_vec(),
            Plan::Padded => some(water, 3).to_vec(),
            _ if ships.is_empty() => Vec::new(),
            // Two ships go down first, so that a game that ends too early has shown that much.
            Plan::Win => {
                let (early, late) = ships.split_at(ships.len().min(2));
                [by_turns(early), by_turns(late)].concat()
            }
            Plan::CloseWin => {
                let backwards = hits.iter().rev();
                some(water, limit - 1)
                    .iter()
                    .chain(backwards)
                    .copied()
                    .collect()
            }
            Plan::Repeats => {
                let (miss, hit) = (some(water, 1), some(first, 1));
                [miss, miss, hit, first, hit, some(&hits[first.len()..], 1)].concat()
            }
            Plan::RepeatsUntilLost => vec![first[0]; limit + 1],
            _ => Vec::new(),
        }
    }

    fn further_bad_answers(&self, plan: Plan, sound: &[Property]) -> Vec<Move> {
        let kinds = [NotANumber, OutOfRange, HugeNumber].into_iter();
        let kinds = kinds.filter(|kind| sound.contains(kind));
        let kinds: Vec<&[Bad]> = kinds.map(|kind| bad(kind, self.rules)).collect();
        // More than the misses allowed, in case each costs one.
        let many = kinds
            .concat()
            .into_iter()
            .cycle()
            .take(self.rules.miss_limit + 2);
        let many: Vec<Bad> = many.collect();
        let quits_after = |bad: Option<&Bad>| bad.copied().filter(|_| sound.contains(&Quit));
        if many.is_empty() {
            Vec::new()
        } else if plan == Plan::BadInARow {
            self.on_the_diagonal(&[&many], &[], quits_after(many.first()))
        } else {
            let mut turns: Vec<&[Bad]> =
                kinds.iter().flat_map(|kind| kind[..3].chunks(1)).collect();
            let asks_again = sound.contains(&AskAgain);
            turns.extend(asks_again.then_some(many.as_slice()));
            let last = kinds.last().map(|kind| &kind[0]).filter(|_| asks_again);
            self.on_the_diagonal(&turns, &[Row], quits_after(last))
        }
    }

    /// A shot for each list of bad answers, and perhaps one more bad answer and a `q`.
    /// On the diagonal it does not matter whether a program goes on with the row or the column.
    fn on_the_diagonal(&self, turns: &[&[Bad]], before: &[Answer], last: Option<Bad>) -> Vec<Move> {
        let side = self.size.0.min(self.size.1);
        let turn = |bad: &[Bad], after: &[Answer], index: usize| {
            let bad: Vec<Answer> = bad.iter().copied().map(Answer::Bad).collect();
            Move::new(
                &[before, &bad, after].concat(),
                Position::new(index % side, index % side),
            )
        };
        let good = &[Row, Column][before.len()..];
        let shots = turns
            .iter()
            .zip(1..=side)
            .map(|(bad, index)| turn(bad, good, index));
        shots.chain(last.map(|bad| turn(&[bad], &[Q], 1))).collect()
    }
}

fn some(cells: &[Position], most: usize) -> &[Position] {
    &cells[..most.min(cells.len())]
}

/// The first of each list, then the second of each, and so on.
fn by_turns(lists: &[impl AsRef<[Position]>]) -> Vec<Position> {
    let longest = lists.iter().map(|list| list.as_ref().len()).max();
    let round = |index| {
        lists
            .iter()
            .filter_map(move |list| list.as_ref().get(index).copied())
    };
    (0..longest.unwrap_or(0)).flat_map(round).collect()
}
