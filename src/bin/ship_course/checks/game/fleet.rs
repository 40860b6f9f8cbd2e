//! A fleet as a program shows it, right or wrong.

use std::collections::BTreeMap;

use ship_sinking::game::{SHIPS, SIZE_CHANCES};
use ship_sinking::position::Orientation::{self, Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

use super::pieces::Piece;

#[derive(Clone)]
pub struct Fleet {
    pub cells: Vec<Vec<char>>,
    /// By letter. A letter that is not one straight line counts as several ships.
    pub ships: Vec<Ship>,
    pub letters: Vec<char>,
}

impl Fleet {
    /// The fleet on a sea without marks, if it shows any ship.
    pub fn read(sea: &Piece) -> Option<Fleet> {
        let mut by_letter: BTreeMap<char, Vec<Position>> = BTreeMap::new();
        for (row, cells) in sea.cells.iter().enumerate() {
            for (column, &cell) in cells.iter().enumerate().filter(|(_, cell)| **cell != '.') {
                by_letter
                    .entry(cell)
                    .or_default()
                    .push(Position::new(row, column));
            }
        }
        let letters: Vec<char> = by_letter.keys().copied().collect();
        let mut ships = Vec::new();
        for (letter, mut left) in by_letter {
            while let Some(&start) = left.first() {
                let length = |way| {
                    (0..)
                        .take_while(|&step| left.contains(&start.moved(way, step)))
                        .count()
                };
                let way = if length(Vertical) > length(Horizontal) {
                    Vertical
                } else {
                    Horizontal
                };
                let ship = Ship::with_letter(start.row, start.column, way, length(way), letter);
                left.retain(|cell| !cells_of(&ship).contains(cell));
                ships.push(ship);
            }
        }
        let cells = sea.cells.clone();
        (!ships.is_empty()).then_some(Fleet {
            cells,
            ships,
            letters,
        })
    }

    /// The reference's sea with the same ships.
    pub fn sea(&self) -> Sea {
        let mut sea = Sea::new(self.cells.len(), self.cells[0].len());
        for ship in &self.ships {
            sea.place(ship.clone()).expect("each cell was read once");
        }
        sea
    }

    pub fn at(&self, position: Position) -> char {
        let row = self.cells.get(position.row);
        row.and_then(|row| row.get(position.column))
            .map_or('.', |cell| *cell)
    }

    /// A ship of a size that no ship has. Crossing a ship always leaves such a piece of it.
    pub fn misshapen(&self) -> Option<char> {
        let odd = self.ships.iter().find(|ship| !has_allowed_size(ship));
        odd.map(Ship::letter)
    }

    pub fn has_touching_ships(&self) -> bool {
        self.ships.iter().flat_map(cells_of).any(|cell| {
            let next = [Horizontal, Vertical].map(|way| self.at(cell.moved(way, 1)));
            next.iter()
                .any(|&next| next != '.' && next != self.at(cell))
        })
    }

    /// Lower is better to play on.
    /// If ships may overlap, one that ends at another may be longer than it looks.
    pub fn doubts(&self, may_overlap: bool) -> (bool, bool, bool) {
        let ends_at_another = |ship: &Ship| {
            let (start, way) = (Position::new(ship.row(), ship.column()), ship.orientation());
            let before = step_back(start, way).map_or('.', |cell| self.at(cell));
            before != '.' || self.at(start.moved(way, ship.size())) != '.'
        };
        let has_odd_size = self.misshapen().is_some();
        (
            may_overlap && self.ships.iter().any(ends_at_another),
            has_odd_size,
            self.ships.len() != SHIPS,
        )
    }
}

pub fn cells_of(ship: &Ship) -> Vec<Position> {
    let start = Position::new(ship.row(), ship.column());
    (0..ship.size())
        .map(|step| start.moved(ship.orientation(), step))
        .collect()
}

fn has_allowed_size(ship: &Ship) -> bool {
    SIZE_CHANCES.iter().any(|(size, _)| *size == ship.size())
}

fn step_back(cell: Position, way: Orientation) -> Option<Position> {
    Some(match way {
        Horizontal => Position::new(cell.row, cell.column.checked_sub(1)?),
        Vertical => Position::new(cell.row.checked_sub(1)?, cell.column),
    })
}
