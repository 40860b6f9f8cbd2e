//! What the computer knows about the board that it fires at.
//!
//! Cells are numbered row after row: `y * width + x`.

use crate::battleship::board::Shot;
use crate::battleship::size::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// The cell has not been fired at.
    Open,
    Miss,
    /// A hit that may belong to a ship afloat.
    Hit,
    /// A hit that surely belongs to a sunk ship.
    Wreck,
}

/// The cells on which a ship might lie.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    start: usize,
    /// The step from one cell's number to the next: 1 to the right, or the board's width downwards.
    step: usize,
    length: usize,
}

impl Line {
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.length).map(move |count| self.start + count * self.step)
    }

    pub fn covers(self, cell: usize) -> bool {
        let is_within = self.start <= cell && cell < self.start + self.length * self.step;
        is_within && (cell - self.start).checked_rem(self.step) == Some(0)
    }
}

/// The ships afloat that have one length.
#[derive(Clone, Debug)]
pub struct Class {
    pub length: usize,
    pub count: usize,
    /// Where one of them could still lie: on no miss and no wreck.
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Chart {
    pub size: Size,
    pub marks: Vec<Mark>,
    /// The shortest ships come first.
    pub afloat: Vec<Class>,
    /// For each sunk ship whose place is in doubt, the lines on which it may lie.
    pub doubts: Vec<Vec<Line>>,
}

impl Chart {
    pub fn new(size: Size, lengths: &[usize]) -> Chart {
        let mut lengths = lengths.to_vec();
        lengths.retain(|&length| length > 0);
        lengths.sort();
        let class = |same: &[usize]| Class {
            length: same[0],
            count: same.len(),
            lines: all_lines(size, same[0]),
        };
        Chart {
            size,
            marks: vec![Mark::Open; size.width * size.height],
            afloat: lengths.chunk_by(|a, b| a == b).map(class).collect(),
            doubts: Vec::new(),
        }
    }

    pub fn cells_with(&self, mark: Mark) -> Vec<usize> {
        let mut cells: Vec<usize> = (0..self.marks.len()).collect();
        cells.retain(|&cell| self.marks[cell] == mark);
        cells
    }

    pub fn hits_on(&self, line: Line) -> usize {
        line.cells()
            .filter(|&cell| self.marks[cell] == Mark::Hit)
            .count()
    }

    /// Even where the place of a sunk ship is in doubt, some hits may be sure to be wreckage.
    pub fn is_wreck(&self, cell: usize) -> bool {
        if self.marks[cell] != Mark::Hit {
            return self.marks[cell] == Mark::Wreck;
        }
        let mut hits_in_doubt = 0;
        for lines in &self.doubts {
            if lines.iter().all(|line| line.covers(cell)) {
                return true;
            }
            hits_in_doubt += self.hits_on(lines[0]);
        }
        // If those ships account for every hit, it does not matter which lay where.
        hits_in_doubt == self.cells_with(Mark::Hit).len()
    }

    pub fn record(&mut self, cell: usize, shot: &Shot) {
        match *shot {
            Shot::Miss => self.rule_out(cell, Mark::Miss),
            Shot::Hit => self.marks[cell] = Mark::Hit,
            Shot::Sunk { length, .. } => self.record_sinking(cell, length),
        }
    }

    /// Where ships touch, several lines of hits may run through the last shot. All are kept.
    fn record_sinking(&mut self, last: usize, length: usize) {
        let mut lines = Vec::new();
        if let Some(class) = self.afloat.iter_mut().find(|class| class.length == length) {
            class.count -= 1;
            lines = class.lines.clone();
        }
        self.afloat.retain(|class| class.count > 0);
        lines.retain(|&line| line.covers(last) && self.hits_on(line) == length - 1);
        self.rule_out(last, Mark::Wreck);
        self.doubts.push(lines);

        // A ship with only one line left lies there, which may settle the next.
        while let Some(index) = self.doubts.iter().position(|lines| lines.len() <= 1) {
            for cell in self.doubts.remove(index).into_iter().flat_map(Line::cells) {
                self.rule_out(cell, Mark::Wreck);
            }
        }
    }

    /// No ship that is afloat or in doubt can lie on this cell.
    fn rule_out(&mut self, cell: usize, mark: Mark) {
        self.marks[cell] = mark;
        let of_ships_afloat = self.afloat.iter_mut().map(|class| &mut class.lines);
        for lines in of_ships_afloat.chain(&mut self.doubts) {
            lines.retain(|line| !line.covers(cell));
        }
    }
}

fn all_lines(size: Size, length: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    for y in 0..size.height {
        for x in 0..size.width {
            let start = y * size.width + x;
            if length <= size.width - x {
                lines.push(Line {
                    start,
                    step: 1,
                    length,
                });
            }
            // A single cell is the same line both ways.
            if length <= size.height - y && length > 1 {
                lines.push(Line {
                    start,
                    step: size.width,
                    length,
                });
            }
        }
    }
    lines
}
