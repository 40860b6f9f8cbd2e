//! The `Sea` class.

use std::error::Error;
use std::fmt;

use crate::cell::Cell;
use crate::position::Position;
use crate::ship::Ship;

/// Whether the player may see the ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The ships are hidden.
    Play,
    /// Every ship cell that is not yet hit shows its letter.
    Cheat,
}

/// What one shot did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It found open water.
    Miss,
    /// The cell was already fired at. That counts as a miss, and changes nothing on the sea.
    Repeat,
    /// It hit a ship that still has other cells left.
    Hit {
        /// The ship's letter.
        ship: char,
        /// That ship's hits, this one included.
        hits: usize,
    },
    /// It hit the last cell of a ship.
    Destroyed {
        /// The ship's letter.
        ship: char,
        /// That ship's hits, this one included.
        hits: usize,
    },
}

/// Why the sea refused something. It is then left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeaError {
    /// A position, or a part of a ship, is outside the grid.
    OffSea,
    /// Another ship is in the way.
    Occupied,
    /// No ship has that index.
    NoSuchShip,
    /// The ship fits nowhere at all.
    NoRoom,
}

impl fmt::Display for SeaError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            SeaError::OffSea => "that place is off the sea",
            SeaError::Occupied => "another ship lies there",
            SeaError::NoSuchShip => "no ship has that index",
            SeaError::NoRoom => "the sea has no room for the next ship",
        })
    }
}

impl Error for SeaError {}

/// The grid of cells, and the ships on it.
///
/// A cell names its ship by index, never by letter: letters can repeat.
///
/// ```
/// use ship_sinking::position::{Orientation, Position};
/// use ship_sinking::sea::{Sea, SeaError};
/// use ship_sinking::ship::Ship;
///
/// let mut sea = Sea::new(10, 10);
/// assert_eq!(sea.place(Ship::new(0, 0, Orientation::Horizontal, 3)), Ok(0));
/// assert!(!sea.is_free(Position::new(0, 2)));
///
/// let across = Ship::new(0, 1, Orientation::Vertical, 2);
/// assert_eq!(sea.place(across), Err(SeaError::Occupied));
/// ```
#[derive(Clone, Debug)]
pub struct Sea {
    /// One inner `Vec` for each row: `cells[row][column]`.
    cells: Vec<Vec<Cell>>,
    ships: Vec<Ship>,
}

impl Sea {
    /// A sea of this size without ships. It need not be square.
    pub fn new(rows: usize, columns: usize) -> Sea {
        Sea {
            cells: vec![vec![Cell::new(); columns]; rows],
            ships: Vec::new(),
        }
    }

    /// How many rows the sea has.
    pub fn rows(&self) -> usize {
        self.cells.len()
    }

    /// How many columns the sea has.
    pub fn columns(&self) -> usize {
        match self.cells.first() {
            Some(row) => row.len(),
            None => 0,
        }
    }

    /// The ships, in the order in which they were placed.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// Whether this position is on the sea and has no ship. A position off the sea gives `false`.
    pub fn is_free(&self, position: Position) -> bool {
        match self.cell(position) {
            Ok(cell) => cell.ship().is_none(),
            Err(_) => false,
        }
    }

    /// The ship that the cell at this position holds. Open water and places off the sea give `None`.
    pub fn ship_at(&self, position: Position) -> Option<&Ship> {
        let index = self.cell(position).ok()?.ship()?;
        self.ships.get(index)
    }

    /// Adds the ship to the list, puts its index into each of its cells, and returns that index.
    /// The first ship has index 0.
    ///
    /// # Errors
    ///
    /// Returns [`SeaError::OffSea`] if one of its cells is outside the grid, and
    /// [`SeaError::Occupied`] if one already has a ship. The sea then stays as it was.
    pub fn place(&mut self, ship: Ship) -> Result<usize, SeaError> {
        let start = Position::new(ship.row(), ship.column());
        // Look at every cell before changing any, so that an error leaves no half ship.
        for step in 0..ship.size() {
            let cell = self.cell(start.moved(ship.orientation(), step))?;
            if cell.ship().is_some() {
                return Err(SeaError::Occupied);
            }
        }
        let index = self.ships.len();
        for step in 0..ship.size() {
            let cell = self.cell_mut(start.moved(ship.orientation(), step))?;
            cell.set_ship(Some(index));
        }
        self.ships.push(ship);
        Ok(index)
    }

    /// Takes the ship off this one cell, if the cell has one. A cell that was fired at keeps its mark.
    /// The `Ship` stays in the list, with its index and its other cells.
    ///
    /// # Errors
    ///
    /// Returns [`SeaError::OffSea`] if the position is outside the grid.
    pub fn remove_part(&mut self, position: Position) -> Result<(), SeaError> {
        self.cell_mut(position)?.set_ship(None);
        Ok(())
    }

    /// Takes this ship off every cell that still holds it. A cell that was fired at keeps its mark.
    /// The `Ship` stays in the list, so every ship keeps its index.
    ///
    /// # Errors
    ///
    /// Returns [`SeaError::NoSuchShip`] if no ship has this index.
    pub fn remove_ship(&mut self, index: usize) -> Result<(), SeaError> {
        if index >= self.ships.len() {
            return Err(SeaError::NoSuchShip);
        }
        for row in &mut self.cells {
            for cell in row {
                if cell.ship() == Some(index) {
                    cell.set_ship(None);
                }
            }
        }
        Ok(())
    }

    /// Marks this one cell as fired at, even if it is marked already.
    /// Unlike [`Sea::shoot`], it does not count a hit on the ship.
    ///
    /// # Errors
    ///
    /// Returns [`SeaError::OffSea`] if the position is outside the grid.
    pub fn mark(&mut self, position: Position) -> Result<(), SeaError> {
        self.cell_mut(position)?.set_hit(true);
        Ok(())
    }

    /// The sea as the player sees it: a line of column numbers, then each row after its number.
    ///
    /// In both modes, a marked cell is `*` if it has a ship and `x` if not. Any other cell is `.`,
    /// or in cheat mode the letter of its ship. A space comes before each cell, and each column's
    /// number stands above its cells. Every line ends in a newline. No check tries more than
    /// 10 rows or columns.
    pub fn render(&self, mode: Mode) -> String {
        let label_width = digits(self.rows().saturating_sub(1));
        let cell_width = digits(self.columns().saturating_sub(1));

        let mut text = " ".repeat(label_width);
        for column in 0..self.columns() {
            text += &format!(" {column:>cell_width$}");
        }
        text.push('\n');
        for (row, cells) in self.cells.iter().enumerate() {
            text += &format!("{row:>label_width$}");
            for cell in cells {
                text += &format!(" {:>cell_width$}", self.symbol(cell, mode));
            }
            text.push('\n');
        }
        text
    }

    /// Fires at this position: marks the cell, and counts the hit on its ship, if it has one.
    /// Open water gives [`Outcome::Miss`]. A ship gives [`Outcome::Hit`], or [`Outcome::Destroyed`]
    /// for its last cell, with its letter and its hits, this one included. A destroyed ship stays on the sea.
    /// A cell that is already marked gives [`Outcome::Repeat`], and nothing changes.
    ///
    /// # Errors
    ///
    /// Returns [`SeaError::OffSea`] if the position is outside the grid.
    pub fn shoot(&mut self, position: Position) -> Result<Outcome, SeaError> {
        if self.cell(position)?.is_hit() {
            return Ok(Outcome::Repeat);
        }
        self.mark(position)?;
        let Some(index) = self.cell(position)?.ship() else {
            return Ok(Outcome::Miss);
        };
        let target = &mut self.ships[index];
        target.hit();
        let (ship, hits) = (target.letter(), target.hits());
        if target.is_destroyed() {
            Ok(Outcome::Destroyed { ship, hits })
        } else {
            Ok(Outcome::Hit { ship, hits })
        }
    }

    /// Whether every ship is destroyed.
    pub fn all_destroyed(&self) -> bool {
        self.ships.iter().all(Ship::is_destroyed)
    }

    fn cell(&self, position: Position) -> Result<&Cell, SeaError> {
        let row = self.cells.get(position.row).ok_or(SeaError::OffSea)?;
        row.get(position.column).ok_or(SeaError::OffSea)
    }

    fn cell_mut(&mut self, position: Position) -> Result<&mut Cell, SeaError> {
        let row = self.cells.get_mut(position.row).ok_or(SeaError::OffSea)?;
        row.get_mut(position.column).ok_or(SeaError::OffSea)
    }

    fn symbol(&self, cell: &Cell, mode: Mode) -> char {
        match cell.ship() {
            Some(_) if cell.is_hit() => '*',
            None if cell.is_hit() => 'x',
            Some(index) if mode == Mode::Cheat => self.ships[index].letter(),
            _ => '.',
        }
    }
}

impl fmt::Display for Sea {
    /// Writes a line for each row, without numbers or marks. Every line ends in a newline.
    /// A cell with a ship is written with that ship's own `Display`, and any other as a space and a dot.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for row in &self.cells {
            for cell in row {
                match cell.ship() {
                    Some(index) => write!(formatter, "{}", self.ships[index])?,
                    None => write!(formatter, " .")?,
                }
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}
