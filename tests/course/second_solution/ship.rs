use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use crate::position::{Orientation, Position};

static BUILT: AtomicUsize = AtomicUsize::new(0);

pub struct Ship {
    bow: Position,
    way: Orientation,
    parts: Vec<bool>,
    name: char,
}

impl Ship {
    pub fn new(row: usize, column: usize, way: Orientation, size: usize) -> Ship {
        let name = ('A'..='Z')
            .cycle()
            .nth(BUILT.fetch_add(1, SeqCst) % 26)
            .unwrap();
        Ship::with_letter(row, column, way, size, name)
    }
    pub fn with_letter(
        row: usize,
        column: usize,
        way: Orientation,
        size: usize,
        name: char,
    ) -> Ship {
        Ship {
            bow: Position { row, column },
            way,
            parts: vec![false; size],
            name,
        }
    }
    pub fn reset_letters() {
        BUILT.store(0, SeqCst)
    }
    pub fn row(&self) -> usize {
        self.bow.row
    }
    pub fn column(&self) -> usize {
        self.bow.column
    }
    pub fn orientation(&self) -> Orientation {
        self.way
    }
    pub fn size(&self) -> usize {
        self.parts.len()
    }
    pub fn hits(&self) -> usize {
        self.parts.iter().filter(|hit| **hit).count()
    }
    pub fn letter(&self) -> char {
        self.name
    }
    pub fn hit(&mut self) {
        let next = self.hits();
        self.parts[next] = true;
    }
    pub fn is_destroyed(&self) -> bool {
        !self.parts.contains(&false)
    }
    pub fn cells(&self) -> Vec<Position> {
        (0..self.size())
            .map(|step| self.bow.moved(self.way, step))
            .collect()
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:>2}", self.name)
    }
}
