//! A fleet as a program shows it, right or wrong.

use std::collections::BTreeMap;

use ship_sinking::position::Orientation::{self, Horizontal, Vertical};
use ship_sinking::position::Position;

use super::grid::{Grid, WATER};

/// A letter with more cells than this stands for several ships.
const LONGEST_SHIP: usize = 7;
const WAYS: [Orientation; 2] = [Horizontal, Vertical];

#[derive(Clone)]
pub struct Fleet {
    pub sea: Grid,
    /// In the order of their letters.
    pub ships: Vec<Ship>,
}

#[derive(Clone)]
pub struct Ship {
    pub letter: char,
    /// From the upper left.
    pub cells: Vec<Position>,
}

impl Fleet {
    /// The fleet on a sea that was not fired at, if it shows any ship.
    pub fn read(sea: &Grid) -> Option<Fleet> {
        let mut by_letter: BTreeMap<char, Vec<Position>> = BTreeMap::new();
        for cell in sea.positions().filter(|&cell| sea.at(cell) != WATER) {
            by_letter.entry(sea.at(cell)).or_default().push(cell);
        }
        let mut ships = Vec::new();
        for (letter, cells) in by_letter {
            let mut lines = straight_lines(cells.clone());
            if cells.len() <= LONGEST_SHIP && lines.iter().any(|line| line.len() == 1) {
                lines = vec![cells];
            }
            ships.extend(lines.into_iter().map(|cells| Ship { letter, cells }));
        }
        let sea = sea.clone();
        (!ships.is_empty()).then_some(Fleet { sea, ships })
    }

    /// Each letter once.
    pub fn letters(&self) -> Vec<char> {
        let mut letters: Vec<char> = self.ships.iter().map(|ship| ship.letter).collect();
        letters.dedup();
        letters
    }

    pub fn ship_at(&self, cell: Position) -> Option<&Ship> {
        self.ships.iter().find(|ship| ship.cells.contains(&cell))
    }

    pub fn cells(&self) -> impl Iterator<Item = Position> {
        self.ships
            .iter()
            .flat_map(|ship| ship.cells.iter().copied())
    }

    /// The letters on the cells next to a ship, in these directions.
    fn neighbours(&self, ship: &Ship, ways: &[Orientation]) -> Vec<char> {
        let mut letters = Vec::new();
        for cell in self.cells().filter(|cell| !ship.cells.contains(cell)) {
            for &way in ways {
                if ship
                    .cells
                    .iter()
                    .any(|&own| cell.moved(way, 1) == own || own.moved(way, 1) == cell)
                {
                    letters.push(self.sea.at(cell));
                }
            }
        }
        letters
    }

    pub fn has_touching_ships(&self) -> bool {
        self.ships
            .iter()
            .any(|ship| !self.neighbours(ship, &WAYS).is_empty())
    }

    /// The way that a ship runs, unless a neighbour with its letter leaves that in doubt.
    pub fn sure_orientation(&self, ship: &Ship) -> Option<Orientation> {
        if self.neighbours(ship, &WAYS).contains(&ship.letter) {
            return None;
        }
        ship.orientation()
    }

    /// If ships overlap, one that ends at another may be longer than it looks.
    pub fn ends_at_a_ship(&self, ship: &Ship) -> bool {
        !self.neighbours(ship, &ship.possible_ways()).is_empty()
    }

    /// If a part of the sea is not shown, a ship that ends at an edge may be longer than it looks.
    pub fn ends_at_an_edge(&self, ship: &Ship) -> bool {
        let (rows, columns) = self.sea.size();
        let (first, last) = (ship.cells[0], ship.cells[ship.cells.len() - 1]);
        ship.possible_ways().into_iter().any(|way| match way {
            Horizontal => first.column == 0 || last.column + 1 == columns,
            Vertical => first.row == 0 || last.row + 1 == rows,
        })
    }
}

impl Ship {
    /// Returns `None` unless it is one straight line of at least two cells.
    pub fn orientation(&self) -> Option<Orientation> {
        let [way] = self.possible_ways()[..] else {
            return None;
        };
        let has_no_gap = self
            .cells
            .windows(2)
            .all(|pair| pair[0].moved(way, 1) == pair[1]);
        has_no_gap.then_some(way)
    }

    /// The ways in which its cells lie in one line, with gaps or without. A single cell may run either way.
    fn possible_ways(&self) -> Vec<Orientation> {
        let mut ways = Vec::new();
        if self.cells.iter().all(|cell| cell.row == self.cells[0].row) {
            ways.push(Horizontal);
        }
        if self
            .cells
            .iter()
            .all(|cell| cell.column == self.cells[0].column)
        {
            ways.push(Vertical);
        }
        ways
    }
}

/// Cuts cells into straight lines, taking the longest from the upper left each time.
fn straight_lines(mut left: Vec<Position>) -> Vec<Vec<Position>> {
    let mut lines = Vec::new();
    while let Some(&start) = left.first() {
        let line = |way| -> Vec<Position> {
            let cells = (0..).map(|step| start.moved(way, step));
            cells.take_while(|cell| left.contains(cell)).collect()
        };
        let longest = std::cmp::max_by_key(line(Vertical), line(Horizontal), Vec::len);
        left.retain(|cell| !longest.contains(cell));
        lines.push(longest);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fleet(rows: &str) -> Option<Fleet> {
        Fleet::read(&Grid {
            cells: rows.split(' ').map(|row| row.chars().collect()).collect(),
            water: WATER,
            row_numbers: 0..0,
            column_numbers: 0..0,
            text: String::new(),
        })
    }

    fn ships(fleet: &Fleet) -> Vec<(char, usize, Option<Orientation>)> {
        let describe = |ship: &Ship| (ship.letter, ship.cells.len(), fleet.sure_orientation(ship));
        fleet.ships.iter().map(describe).collect()
    }

    #[test]
    fn ships_are_read_by_their_letters() {
        let fleet = fleet("BBB. A... A...").unwrap();
        assert_eq!(
            ships(&fleet),
            [('A', 2, Some(Vertical)), ('B', 3, Some(Horizontal))]
        );
        assert!(fleet.has_touching_ships() && fleet.ends_at_a_ship(&fleet.ships[0]));
    }

    #[test]
    fn ships_side_by_side_hide_nothing() {
        let fleet = fleet("AAA. BB..").unwrap();
        assert!(fleet.has_touching_ships() && !fleet.ends_at_a_ship(&fleet.ships[1]));
    }

    #[test]
    fn a_crossed_ship_is_one_ship_that_runs_neither_way() {
        assert_eq!(
            ships(&fleet("ABAA .B..").unwrap()),
            [('A', 3, None), ('B', 2, Some(Vertical))]
        );
    }

    #[test]
    fn ships_that_share_a_letter_show_their_orientation_only_apart() {
        let fleet = fleet("SS..S SS..S").unwrap();
        assert_eq!(fleet.letters(), ['S']);
        assert_eq!(
            ships(&fleet),
            [('S', 2, None), ('S', 2, Some(Vertical)), ('S', 2, None)]
        );
    }

    #[test]
    fn open_water_is_no_fleet() {
        assert!(fleet("... ...").is_none());
    }
}
