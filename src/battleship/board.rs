//! The `Board` class.

use std::error::Error;
use std::fmt;

use rand_chacha::ChaCha8Rng;

use crate::battleship::descriptions::Descriptions;
use crate::battleship::packing;
use crate::battleship::ship::Ship;
use crate::battleship::ship_list::ShipList;
use crate::battleship::size::Size;
use crate::cell::Cell;

/// A board on which this many random fleets all overlap counts as crowded.
const REDRAWS: usize = 1_000;

/// What one shot did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shot {
    /// It found open water.
    Miss,
    /// It hit a ship that is still afloat.
    Hit,
    /// It sank a ship.
    Sunk {
        /// The ship's name.
        name: String,
        /// The ship's length.
        length: usize,
    },
}

/// Why the board refused something. It is then left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardError {
    /// A point, or a part of a ship, is off the board.
    OffBoard,
    /// Another ship is in the way.
    Overlap,
    /// The cell has been fired at before.
    AlreadyShot,
    /// No way was found to place all of the ships.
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

/// One player's grid of cells, and the ships on it.
///
/// ```
/// use ship_sinking::battleship::board::{Board, BoardError, Shot};
/// use ship_sinking::battleship::ship::Ship;
/// use ship_sinking::battleship::size::Size;
///
/// let mut board = Board::new(Size::new(8, 5));
/// board.place(Ship::new("Raft", 3, 4, 2, true, board.size())?)?;
/// assert_eq!(board.shoot(3, 4), Ok(Shot::Hit));
/// assert_eq!(board.shoot(3, 4), Err(BoardError::AlreadyShot));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    size: Size,
    /// One inner `Vec` for each row: `cells[y][x]`.
    cells: Vec<Vec<Cell>>,
    ships: ShipList,
}

impl Board {
    /// A board without ships. At each point it has a new cell, which has no ship and is not hit.
    pub fn new(size: Size) -> Board {
        Board {
            size,
            cells: vec![vec![Cell::new(); size.width]; size.height],
            ships: ShipList::new(),
        }
    }

    /// The board's width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The ships that have been placed, in that order.
    pub fn ships(&self) -> &ShipList {
        &self.ships
    }

    /// The cell in column `x` and row `y`, or `None` if that point is off the board.
    pub fn cell(&self, x: usize, y: usize) -> Option<&Cell> {
        self.cells.get(y)?.get(x)
    }

    /// Adds the ship to the list, and puts its index on each of its cells. It may touch other ships.
    ///
    /// # Errors
    ///
    /// Returns [`BoardError::Overlap`] if another ship is in the way, even if the ship also sticks out.
    /// Otherwise, returns [`BoardError::OffBoard`] if a part of the ship is off this board.
    /// After an error, the board is as it was.
    pub fn place(&mut self, ship: Ship) -> Result<(), BoardError> {
        let points = points(&ship);
        for &(x, y) in &points {
            let cell = self.cell(x, y).ok_or(BoardError::OffBoard)?;
            if cell.ship().is_some() {
                return Err(BoardError::Overlap);
            }
        }
        let index = self.ships.add(ship);
        for (x, y) in points {
            self.cells[y][x].set_ship(Some(index));
        }
        Ok(())
    }

    /// Adds ships with these names and lengths, in this order, at random places. Each can land on every
    /// legal place, both ways round, and every draw comes from `rng`. Earlier ships and shots stay.
    /// An empty fleet adds nothing. A fleet that only just fits is placed too, by `packing::arrange`.
    ///
    /// # Errors
    ///
    /// Returns [`BoardError::NoRoom`] if no arrangement is found, and the board is then as it was.
    pub fn place_at_random(
        &mut self,
        fleet: &[(String, usize)],
        rng: &mut ChaCha8Rng,
    ) -> Result<(), BoardError> {
        // On an overlap all ships are drawn again, so that every arrangement is equally likely.
        for _ in 0..REDRAWS {
            if let Some(board) = self.with_drawn(fleet, rng) {
                *self = board;
                return Ok(());
            }
        }
        let ships = packing::arrange(self.size, self.ships.all(), fleet, rng);
        for ship in ships.ok_or(BoardError::NoRoom)? {
            self.place(ship)?;
        }
        Ok(())
    }

    /// A copy of the board with the fleet drawn once, unless that gives an overlap.
    fn with_drawn(&self, fleet: &[(String, usize)], rng: &mut ChaCha8Rng) -> Option<Board> {
        let mut board = self.clone();
        if let Some(mut descriptions) = Descriptions::custom(fleet) {
            for _ in fleet {
                let ship = Ship::random(&mut descriptions, self.size, rng).ok()?;
                board.place(ship).ok()?;
            }
        }
        Some(board)
    }

    /// Marks the cell as hit, and gives the ship on it one hit. Returns `Miss` if there is no ship,
    /// `Hit` if it is still afloat, or else `Sunk` with its name and length.
    ///
    /// # Errors
    ///
    /// Returns [`BoardError::OffBoard`] for a point off the board, and [`BoardError::AlreadyShot`]
    /// for one that was fired at before. Then nothing changes.
    pub fn shoot(&mut self, x: usize, y: usize) -> Result<Shot, BoardError> {
        if self.cell(x, y).ok_or(BoardError::OffBoard)?.is_hit() {
            return Err(BoardError::AlreadyShot);
        }
        let cell = &mut self.cells[y][x];
        cell.set_hit(true);
        let Some(ship) = cell.ship().and_then(|index| self.ships.get_mut(index)) else {
            return Ok(Shot::Miss);
        };
        ship.hit();
        if !ship.is_sunk() {
            return Ok(Shot::Hit);
        }
        Ok(Shot::Sunk {
            name: ship.name().to_string(),
            length: ship.length(),
        })
    }
}

fn points(ship: &Ship) -> Vec<(usize, usize)> {
    let (x, y) = (ship.x_position(), ship.y_position());
    let point = |step| {
        if ship.is_horizontal() {
            (x + step, y)
        } else {
            (x, y + step)
        }
    };
    (0..ship.length()).map(point).collect()
}
