use std::fmt;

use crate::cell::Cell;
use crate::position::Position;
use crate::ship::Ship;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Play,
    Cheat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Miss,
    Repeat,
    Hit { ship: char, hits: usize },
    Destroyed { ship: char, hits: usize },
}

#[derive(Debug)]
pub enum SeaError {
    OffSea,
    Occupied,
    NoSuchShip,
    NoRoom,
}

impl fmt::Display for SeaError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl std::error::Error for SeaError {}

pub struct Sea {
    width: usize,
    grid: Vec<Cell>,
    fleet: Vec<Ship>,
}

impl Sea {
    pub fn new(rows: usize, width: usize) -> Sea {
        Sea {
            width,
            grid: (0..rows * width).map(|_| Cell::new()).collect(),
            fleet: vec![],
        }
    }
    pub fn rows(&self) -> usize {
        self.grid.len() / self.width
    }
    pub fn columns(&self) -> usize {
        self.width
    }
    pub fn ships(&self) -> &[Ship] {
        &self.fleet
    }
    fn index(&self, at: Position) -> Result<usize, SeaError> {
        let is_inside = at.row < self.rows() && at.column < self.width;
        is_inside
            .then(|| at.row * self.width + at.column)
            .ok_or(SeaError::OffSea)
    }
    pub fn is_free(&self, at: Position) -> bool {
        self.index(at).is_ok() && self.ship_at(at).is_none()
    }
    pub fn ship_at(&self, at: Position) -> Option<&Ship> {
        self.grid[self.index(at).ok()?]
            .ship()
            .map(|ship| &self.fleet[ship])
    }
    pub fn place(&mut self, ship: Ship) -> Result<usize, SeaError> {
        let cells: Vec<usize> = ship
            .cells()
            .into_iter()
            .map(|at| self.index(at))
            .collect::<Result<_, _>>()?;
        if cells.iter().any(|&cell| self.grid[cell].ship().is_some()) {
            return Err(SeaError::Occupied);
        }
        for cell in cells {
            self.grid[cell].set_ship(Some(self.fleet.len()));
        }
        self.fleet.push(ship);
        Ok(self.fleet.len() - 1)
    }
    pub fn remove_part(&mut self, at: Position) -> Result<(), SeaError> {
        self.index(at).map(|cell| self.grid[cell].set_ship(None))
    }
    pub fn remove_ship(&mut self, ship: usize) -> Result<(), SeaError> {
        for at in self.fleet.get(ship).ok_or(SeaError::NoSuchShip)?.cells() {
            if self.grid[self.index(at)?].ship() == Some(ship) {
                self.remove_part(at)?;
            }
        }
        Ok(())
    }
    pub fn mark(&mut self, at: Position) -> Result<(), SeaError> {
        self.index(at).map(|cell| self.grid[cell].set_hit(true))
    }
    pub fn render(&self, mode: Mode) -> String {
        let mut lines =
            vec![(0..self.width).fold(" ".to_string(), |line, column| format!("{line} {column}"))];
        for (row, cells) in self.grid.chunks(self.width).enumerate() {
            let symbols = cells
                .iter()
                .map(|cell| match (cell.is_hit(), cell.ship(), mode) {
                    (true, None, _) => " x".to_string(),
                    (true, _, _) => " *".to_string(),
                    (_, Some(ship), Mode::Cheat) => self.fleet[ship].to_string(),
                    _ => " .".to_string(),
                });
            lines.push(row.to_string() + &symbols.collect::<String>());
        }
        lines.join("\n") + "\n"
    }
    pub fn shoot(&mut self, at: Position) -> Result<Outcome, SeaError> {
        let cell = self.index(at)?;
        let was_hit = self.grid[cell].is_hit();
        self.grid[cell].set_hit(true);
        Ok(
            match self.grid[cell].ship().map(|ship| &mut self.fleet[ship]) {
                _ if was_hit => Outcome::Repeat,
                None => Outcome::Miss,
                Some(ship) => {
                    ship.hit();
                    match (ship.letter(), ship.hits(), ship.is_destroyed()) {
                        (ship, hits, true) => Outcome::Destroyed { ship, hits },
                        (ship, hits, false) => Outcome::Hit { ship, hits },
                    }
                }
            },
        )
    }
    pub fn all_destroyed(&self) -> bool {
        !self
            .grid
            .iter()
            .any(|cell| cell.ship().is_some() && !cell.is_hit())
    }
}

impl fmt::Display for Sea {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, cell) in self.grid.iter().enumerate() {
            let end = if (index + 1) % self.width == 0 {
                "\n"
            } else {
                ""
            };
            write!(
                f,
                "{}{end}",
                cell.ship()
                    .map_or(" .".into(), |ship| self.fleet[ship].to_string())
            )?;
        }
        Ok(())
    }
}
