//! Turns a script's plan into moves, for the fleet that a program shows.

use ship_sinking::position::Position;

use super::scripts::Answer::{self, Column, Row};
use super::scripts::Bad::{self, *};
use super::scripts::{Move, Plan, Q};
use crate::assignments::Property::{self, *};
use crate::assignments::Rules;
use crate::transcript::Fleet;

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
            Plan::FirstShots => {
                let is_lopsided = |cell: &&Position| cell.row > 1 && cell.column > cell.row + 1;
                let corners = corners.map(|(row, column)| Position::new(row, column));
                let lopsided = water.iter().find(is_lopsided);
                lopsided.into_iter().chain(&corners).copied().collect()
            }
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
        OutOfRange => &[Beyond(0), Below, Wrapped(8), Beyond(1)],
        _ => &HUGE,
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
