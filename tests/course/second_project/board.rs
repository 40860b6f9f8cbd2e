//! Synthetic: model-written as a beginner would, from the handouts alone.

use std::error::Error;
use std::fmt;

use rand_chacha::ChaCha8Rng;

use crate::battleship::descriptions::Descriptions;
use crate::battleship::packing;
use crate::battleship::ship::Ship;
use crate::battleship::ship_list::ShipList;
use crate::battleship::size::Size;
use crate::cell::Cell;

const REDRAWS: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shot {
    Miss,
    Hit,
    Sunk {
        name: String,
        length: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardError {
    OffBoard,
    Overlap,
    AlreadyShot,
    NoRoom,
}

impl fmt::Display for BoardError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            BoardError::OffBoard => "that is off the board",
            BoardError::Overlap => "another ship is in the way",
            BoardError::AlreadyShot => "that cell has been fired at before",
            BoardError::NoRoom => "no room was found for the whole fleet",
        })
    }
}

impl Error for BoardError {}

#[derive(Clone, Debug)]
pub struct Board {
    size: Size,
    cells: Vec<Cell>,
    ships: ShipList,
}

impl Board {
    pub fn new(size: Size) -> Board {
        Board {
            size,
            cells: vec![Cell::new(); size.width * size.height],
            ships: ShipList::new(),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn ships(&self) -> &ShipList {
        &self.ships
    }

    pub fn cell(&self, x: usize, y: usize) -> Option<&Cell> {
        if self.size.contains(x, y) {
            Some(&self.cells[y * self.size.width + x])
        } else {
            None
        }
    }

    pub fn place(&mut self, ship: Ship) -> Result<(), BoardError> {
        let mut points = Vec::new();
        for i in 0..ship.length() {
            if ship.is_horizontal() {
                points.push((ship.x_position() + i, ship.y_position()));
            } else {
                points.push((ship.x_position(), ship.y_position() + i));
            }
        }
        for &(x, y) in &points {
            if self.ships.find(x, y).is_some() {
                return Err(BoardError::Overlap);
            }
        }
        for &(x, y) in &points {
            if !self.size.contains(x, y) {
                return Err(BoardError::OffBoard);
            }
        }
        let index = self.ships.add(ship);
        for (x, y) in points {
            self.cells[y * self.size.width + x].set_ship(Some(index));
        }
        Ok(())
    }

    pub fn place_at_random(
        &mut self,
        fleet: &[(String, usize)],
        rng: &mut ChaCha8Rng,
    ) -> Result<(), BoardError> {
        if fleet.len() == 0 {
            return Ok(());
        }
        for _ in 0..REDRAWS {
            let mut copy = self.clone();
            let mut descriptions = Descriptions::custom(fleet).unwrap();
            let mut all_placed = true;
            for _ in 0..fleet.len() {
                match Ship::random(&mut descriptions, self.size, rng) {
                    Ok(ship) => {
                        if copy.place(ship).is_err() {
                            all_placed = false;
                        }
                    }
                    Err(_) => all_placed = false,
                }
            }
            if all_placed {
                *self = copy;
                return Ok(());
            }
        }
        match packing::pack(self, fleet, rng) {
            Some(board) => {
                *self = board;
                Ok(())
            }
            None => Err(BoardError::NoRoom),
        }
    }

    pub fn shoot(&mut self, x: usize, y: usize) -> Result<Shot, BoardError> {
        if !self.size.contains(x, y) {
            return Err(BoardError::OffBoard);
        }
        let cell = &mut self.cells[y * self.size.width + x];
        if cell.is_hit() {
            return Err(BoardError::AlreadyShot);
        }
        cell.set_hit(true);
        match cell.ship() {
            None => Ok(Shot::Miss),
            Some(index) => {
                let ship = self.ships.get_mut(index).unwrap();
                ship.hit();
                if ship.is_sunk() {
                    Ok(Shot::Sunk {
                        name: ship.name().to_string(),
                        length: ship.length(),
                    })
                } else {
                    Ok(Shot::Hit)
                }
            }
        }
    }
}
