//! Turns a script's plan into moves, for the fleet that a program shows.

use ship_sinking::position::Position;

use crate::whole_game::read::Fleet;
use crate::whole_game::script::{Move, Plan};

/// The cells to choose from. Cells at an edge come last, so that a mistake at the edges fails only one check.
pub struct Targets {
    size: (usize, usize),
    /// The cells without a ship, in an order that spreads them over the sea. If the fleet is hidden, this is every cell.
    water: Vec<Position>,
    ships: Vec<Vec<Position>>,
}

impl Targets {
    pub fn new((rows, columns): (usize, usize), fleet: Option<&Fleet>) -> Targets {
        let is_at_an_edge = |cell: &Position| {
            !(1..rows - 1).contains(&cell.row) || !(1..columns - 1).contains(&cell.column)
        };
        let mut water = Vec::new();
        for step in 0..rows * columns {
            // 37 is a prime, and longer than any side, so this meets every cell once.
            let index = (13 + 37 * step) % (rows * columns);
            let cell = Position::new(index / columns, index % columns);
            if fleet.is_none_or(|fleet| fleet.ship_at(cell).is_none()) {
                water.push(cell);
            }
        }
        water.sort_by_key(is_at_an_edge);
        let mut ships = Vec::new();
        if let Some(fleet) = fleet {
            ships.extend(fleet.ships.iter().map(|ship| ship.cells.clone()));
        }
        ships.sort_by_key(|cells| (cells.iter().any(is_at_an_edge), cells.len() < 3));
        Targets {
            size: (rows, columns),
            water,
            ships,
        }
    }

    pub fn moves(&self, plan: &Plan, miss_limit: usize) -> Vec<Move> {
        let mut moves: Vec<Move> = self
            .shots(plan, miss_limit)
            .into_iter()
            .map(Move::shot)
            .collect();
        match plan {
            Plan::Probe | Plan::Corners => moves.push(Move::quit()),
            Plan::Leave(_, answers) => moves.push(Move::new(answers, Position::new(2, 2))),
            Plan::Padded => moves.iter_mut().for_each(|shot| shot.is_padded = true),
            Plan::Diagonal(turns) => {
                let side = self.size.0.min(self.size.1);
                for (answers, number) in turns.iter().zip((1..side).chain([0, 1])) {
                    moves.push(Move::new(answers, Position::new(number, number)));
                }
            }
            _ => {}
        }
        moves
    }

    fn shots(&self, plan: &Plan, miss_limit: usize) -> Vec<Position> {
        let water = &self.water;
        let hits = self.ships.concat();
        let hits_without_winning = first(&hits, hits.len().saturating_sub(1));
        let (bottom, right) = (self.size.0 - 1, self.size.1 - 1);
        match plan {
            Plan::Probe => {
                // Off the diagonal, a mix-up of row and column shows. The cell is on the sea even then.
                let mut cells = water.clone();
                cells.sort_by_key(|cell| {
                    cell.row == cell.column || cell.row.max(cell.column) >= bottom.min(right)
                });
                first(&cells, 2)
            }
            Plan::Corners => {
                let corners = [(0, 0), (bottom, right), (0, right), (bottom, 0)];
                let mut shots = first(
                    &corners.map(|(row, column)| Position::new(row, column)),
                    miss_limit - 1,
                );
                let new_hits = Vec::from_iter(
                    hits_without_winning
                        .into_iter()
                        .filter(|cell| !shots.contains(cell)),
                );
                shots.extend(first(&new_hits, 2));
                shots
            }
            Plan::Loss(sunk) => {
                let cells = first(&self.ships, *sunk).concat().len();
                let (early, late) = water.split_at(water.len().min(miss_limit / 2));
                [
                    early,
                    &by_turns(&[first(&hits_without_winning, cells + 1), late.to_vec()]),
                ]
                .concat()
            }
            Plan::Leave(count, _) => {
                let shots = by_turns(&[first(&hits_without_winning, 2), water.clone()]);
                first(&shots, (*count).min(miss_limit - 1))
            }
            Plan::Padded => first(water, 3),
            _ if hits.is_empty() => Vec::new(),
            Plan::Win => {
                // Two ships go down first, so that a game that ends too early has shown that much.
                let (early, late) = self.ships.split_at(self.ships.len().min(2));
                [by_turns(early), by_turns(late)].concat()
            }
            Plan::CloseWin => {
                let mut shots = by_turns(&[first(water, miss_limit - 1), hits_without_winning]);
                shots.extend(hits.last());
                shots
            }
            Plan::Repeats => {
                let ship = self.ships[0].clone();
                let next = first(&hits[ship.len()..], 1);
                [
                    first(water, 1),
                    first(water, 1),
                    first(&ship, 1),
                    ship.clone(),
                    first(&ship, 1),
                    next,
                ]
                .concat()
            }
            Plan::RepeatsUntilLost => vec![hits[0]; miss_limit + 1],
            Plan::NoShot | Plan::Diagonal(_) => Vec::new(),
        }
    }
}

fn first<T: Clone>(list: &[T], most: usize) -> Vec<T> {
    list[..most.min(list.len())].to_vec()
}

/// The first of each list, then the second of each, and so on.
fn by_turns(lists: &[Vec<Position>]) -> Vec<Position> {
    let mut cells = Vec::new();
    for index in 0..lists.iter().map(Vec::len).max().unwrap_or(0) {
        cells.extend(lists.iter().filter_map(|list| list.get(index)));
    }
    cells
}
