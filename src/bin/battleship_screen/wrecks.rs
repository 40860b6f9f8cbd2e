//! Works out which hits belong to sunk ships, from the reports alone.
//!
//! Looking at the enemy's board would give too much away: where ships touch, a report does not
//! always tell which of the hits were the sunk ship's.

use std::collections::BTreeSet;

use ship_sinking::battleship::board::Shot;

pub type Point = (usize, usize);
/// The points on which a ship might lie.
type Line = Vec<Point>;

#[derive(Default)]
pub struct Wrecks {
    hits: BTreeSet<Point>,
    proven: BTreeSet<Point>,
    /// For each sunk ship, the lines on which it may lie.
    candidates: Vec<Vec<Line>>,
    sunk_cells: usize,
}

impl Wrecks {
    /// Whether this point surely belongs to a sunk ship.
    pub fn has(&self, point: Point) -> bool {
        self.proven.contains(&point)
    }

    pub fn record(&mut self, point: Point, shot: &Shot) {
        if *shot != Shot::Miss {
            self.hits.insert(point);
        }
        if let Shot::Sunk { length, .. } = *shot {
            self.candidates.push(self.lines_through(point, length));
            self.sunk_cells += length;
            // Each point that is settled may settle another.
            while self.narrow_down() {}
            // If the sunk ships account for every hit, it does not matter which lay where.
            if self.sunk_cells == self.hits.len() {
                self.proven = self.hits.clone();
            }
        }
    }

    /// The lines of this length through the point on which every cell is a hit, and none is known to be another ship's.
    fn lines_through(&self, (x, y): Point, length: usize) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        for back in 0..length {
            if back <= x {
                lines.push((0..length).map(|step| (x - back + step, y)).collect());
            }
            if back <= y {
                lines.push((0..length).map(|step| (x, y - back + step)).collect());
            }
        }
        lines.retain(|line| {
            line.iter()
                .all(|&point| self.hits.contains(&point) && !self.has(point))
        });
        lines
    }

    /// A point on all of a ship's lines is that ship's, and so no other's. Returns whether any such point is new.
    fn narrow_down(&mut self) -> bool {
        let before = self.proven.len();
        for ship in 0..self.candidates.len() {
            let lines = &self.candidates[ship];
            let mut sure = lines.first().cloned().unwrap_or_default();
            sure.retain(|point| lines.iter().all(|line| line.contains(point)));
            for (other, its_lines) in self.candidates.iter_mut().enumerate() {
                if other != ship {
                    its_lines.retain(|line| sure.iter().all(|point| !line.contains(point)));
                }
            }
            self.proven.extend(sure);
        }
        self.proven.len() > before
    }
}
