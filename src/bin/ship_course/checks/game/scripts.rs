//! What the checks type. Each script is written out for the fleet that the program showed.
//!
//! None types what the handout leaves open: `yes`, `quit`, `3 4`, `+3`, `03`, or spaces around the mode.

use ship_sinking::game::MISS_LIMIT;
use ship_sinking::position::Position;

use super::fleet::{Fleet, cells_of};

#[derive(Clone, Copy)]
pub struct Script {
    mode: &'static str,
    moves: Moves,
    /// Which of the program's fleets it is played on.
    pub fleet: usize,
    /// It is left out if one of these checks has failed, so that one mistake costs once.
    pub after: &'static str,
}

#[derive(Clone, Copy)]
pub enum Moves {
    /// No shot.
    Look,
    /// Hits and misses that would be the opposite with row and column swapped.
    Lopsided,
    Corners,
    Misses,
    /// Two ships hit by turns until both are destroyed, and one miss.
    TwoShips,
    /// Every ship, after this many misses.
    Win(usize),
    /// Misses up to the limit and beyond, with hits between them.
    Loss,
    /// This many hits, then these answers, then a shot that must not be taken.
    Quit(usize, &'static str),
    RepeatMiss,
    RepeatHit,
    RepeatDestroyed,
    RepeatUntilLost,
    /// For each of these, that answer to the row prompt and then a good target.
    BadRows(&'static [&'static str]),
    /// The same at the column prompt.
    BadColumns(&'static [&'static str]),
    /// Exactly these lines.
    Typed(&'static str),
}

pub const fn cheat(moves: Moves) -> Script {
    answering("n", moves)
}

/// Play mode hides the fleet, so shots in it need a fleet that stays the same.
pub const fn hidden(moves: Moves) -> Script {
    answering("y", moves).after("seed")
}

pub const fn answering(mode: &'static str, moves: Moves) -> Script {
    Script {
        mode,
        moves,
        fleet: 0,
        after: "",
    }
}

impl Script {
    pub const fn on(self, fleet: usize) -> Script {
        Script { fleet, ..self }
    }

    pub const fn after(self, after: &'static str) -> Script {
        Script { after, ..self }
    }

    /// All of the input. It ends in spare `q`s, so that only one check depends on the end of input.
    pub fn input(&self, fleet: &Fleet, swapped: bool) -> String {
        let shots = |targets: &[Position]| -> String {
            let pair = |cell: &Position| {
                if swapped {
                    (cell.column, cell.row)
                } else {
                    (cell.row, cell.column)
                }
            };
            targets
                .iter()
                .map(pair)
                .map(|(first, second)| format!("{first}\n{second}\n"))
                .collect()
        };
        // On the diagonal, a swap changes nothing.
        let diagonal = |bad: &[&str], pattern: &str| -> String {
            let turn = |(bad, good): (&&str, usize)| {
                pattern.replace('#', &good.to_string()).replace('?', bad)
            };
            bad.iter().zip(1..).map(turn).collect()
        };
        let water = water(fleet);
        let mut ships: Vec<Vec<Position>> = fleet.ships.iter().map(cells_of).collect();
        ships.sort_by_key(|cells| (cells.iter().any(|&cell| is_at_edge(cell)), cells.len() < 3));
        let (first, stern) = (&ships[0], &ships[0][1..]);

        let typed = match self.moves {
            Moves::Look => String::new(),
            Moves::Lopsided => {
                let is_water = |cell: Position| fleet.at(cell) == '.';
                let mirror = |cell: Position| Position::new(cell.column, cell.row);
                let hits = ships
                    .concat()
                    .into_iter()
                    .filter(|&cell| is_water(mirror(cell)))
                    .take(2);
                shots(&hits.flat_map(|hit| [mirror(hit), hit]).collect::<Vec<_>>())
            }
            Moves::Corners => shots(
                &[(0, 0), (0, 9), (9, 0), (9, 9)].map(|(row, column)| Position::new(row, column)),
            ),
            Moves::Misses => shots(some(&water, 3)),
            Moves::TwoShips => shots(&by_turns(
                &[some(&ships, 2), &[some(&water, 1).to_vec()]].concat(),
            )),
            Moves::Win(misses) => {
                ships.iter_mut().for_each(|cells| cells.rotate_left(1));
                shots(some(&water, misses)) + &shots(&by_turns(&ships))
            }
            Moves::Loss => shots(&by_turns(&[
                some(&water, MISS_LIMIT + 2).to_vec(),
                stern.to_vec(),
            ])),
            Moves::Quit(hits, answers) => {
                shots(some(first, hits)) + answers + &shots(some(&water, 1))
            }
            Moves::RepeatMiss => shots(some(&water, 1)).repeat(2) + &shots(some(first, 1)),
            Moves::RepeatHit => shots(&first[..1]).repeat(2) + &shots(stern),
            Moves::RepeatDestroyed => shots(first) + &shots(&first[..1]) + &shots(some(&water, 1)),
            Moves::RepeatUntilLost => shots(&first[..1]).repeat(MISS_LIMIT + 2),
            Moves::BadRows(bad) => diagonal(bad, "?\n#\n#\n"),
            Moves::BadColumns(bad) => diagonal(bad, "#\n?\n#\n"),
            Moves::Typed(lines) => lines.to_string(),
        };
        format!("{}\n{typed}q\nq\nq\n", self.mode)
    }
}

fn some<Item>(items: &[Item], most: usize) -> &[Item] {
    &items[..most.min(items.len())]
}

/// The first of each list, then the second of each, and so on.
fn by_turns(lists: &[Vec<Position>]) -> Vec<Position> {
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    let round = |index| {
        lists
            .iter()
            .filter_map(move |list| list.get(index).copied())
    };
    (0..longest).flat_map(round).collect()
}

/// Open water, well spread. Edges come last, so that a mistake there fails only its own checks.
fn water(fleet: &Fleet) -> Vec<Position> {
    let spread = (0..100).map(|index| (13 + 37 * index) % 100);
    let cells = spread.map(|number| Position::new(number / 10, number % 10));
    let mut water: Vec<Position> = cells.filter(|&cell| fleet.at(cell) == '.').collect();
    water.sort_by_key(|&cell| is_at_edge(cell));
    water
}

fn is_at_edge(cell: Position) -> bool {
    [cell.row, cell.column]
        .iter()
        .any(|side| !(1..9).contains(side))
}
