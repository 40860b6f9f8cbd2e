//! The `Ship` class of the Battleship project.

use std::error::Error;
use std::fmt;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::battleship::descriptions::Descriptions;
use crate::battleship::size::Size;

/// Why a ship refused a value. It is then left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShipError {
    /// The length is 0.
    ZeroLength,
    /// The name is the empty text.
    EmptyName,
    /// The ship would have more hits than its length.
    TooManyHits,
    /// A part of the ship would be off the board.
    OffBoard,
}

impl fmt::Display for ShipError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            ShipError::ZeroLength => "a ship needs a length of at least 1",
            ShipError::EmptyName => "a ship needs a name",
            ShipError::TooManyHits => "a ship cannot have more hits than its length",
            ShipError::OffBoard => "a part of the ship would be off the board",
        })
    }
}

impl Error for ShipError {}

/// One ship. It is always wholly on its board.
///
/// The assignment asks for a mutator for every property. Rust code would normally check
/// the values once, in `new`, and offer only `hit`.
///
/// ```
/// use ship_sinking::battleship::ship::{Ship, ShipError};
/// use ship_sinking::battleship::size::Size;
///
/// let mut ship = Ship::new("Dinghy", 3, 4, 2, true, Size::new(15, 15))?;
/// assert!(ship.has_point(4, 4));
/// assert_eq!(ship.set_x_position(14), Err(ShipError::OffBoard));
/// assert_eq!(ship.to_string(), "Dinghy @ (3,4)");
/// # Ok::<(), ShipError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ship {
    is_horizontal: bool,
    length: usize,
    name: String,
    x_position: usize,
    y_position: usize,
    hits: usize,
    board: Size,
}

impl Ship {
    /// A ship without hits, whose upper-left cell is at `(x, y)` on a board of this size.
    /// It sets the values through the mutators, and accepts every ship that fits the way it lies.
    ///
    /// # Errors
    ///
    /// Returns `EmptyName` if the name is empty, `ZeroLength` if the length is 0, and `OffBoard` if
    /// any part of the ship would be off the board.
    pub fn new(
        name: &str,
        x: usize,
        y: usize,
        length: usize,
        is_horizontal: bool,
        board: Size,
    ) -> Result<Ship, ShipError> {
        let mut ship = Ship::in_the_corner(name, length, is_horizontal, board)?;
        ship.set_x_position(x)?;
        ship.set_y_position(y)?;
        Ok(ship)
    }

    /// A ship without hits, with the next name and length of `descriptions`, at a random place.
    /// Every legal place can come up, in both orientations, and every draw comes from `rng`.
    /// A ship that fits only one way lies that way.
    ///
    /// # Errors
    ///
    /// Returns `OffBoard` if the ship is longer than both sides, and passes on the mutators' errors.
    /// Only the first homework lets you assume that the ship fits both ways.
    pub fn random(
        descriptions: &mut Descriptions,
        board: Size,
        rng: &mut ChaCha8Rng,
    ) -> Result<Ship, ShipError> {
        let (name, length) = descriptions.next_ship();
        // Weighing the orientations by their places makes all places equally likely. That goes beyond
        // the assignment: for a ship that fits both ways, `rng.random_bool(0.5)` is enough.
        let across = starts(board.width, length).saturating_mul(board.height);
        let down = starts(board.height, length).saturating_mul(board.width);
        let is_horizontal = across > 0 && rng.random_range(0..across.saturating_add(down)) < across;

        let mut ship = Ship::in_the_corner(&name, length, is_horizontal, board)?;
        if is_horizontal {
            ship.place_horizontally(rng)?;
        } else {
            ship.place_vertically(rng)?;
        }
        Ok(ship)
    }

    /// Moves a horizontal ship to a random legal position.
    fn place_horizontally(&mut self, rng: &mut ChaCha8Rng) -> Result<(), ShipError> {
        self.set_x_position(rng.random_range(0..=self.board.width - self.length))?;
        self.set_y_position(rng.random_range(0..self.board.height))
    }

    /// Moves a vertical ship to a random legal position.
    fn place_vertically(&mut self, rng: &mut ChaCha8Rng) -> Result<(), ShipError> {
        self.set_x_position(rng.random_range(0..self.board.width))?;
        self.set_y_position(rng.random_range(0..=self.board.height - self.length))
    }

    /// Whether the ship runs to the right. If not, it runs down.
    pub fn is_horizontal(&self) -> bool {
        self.is_horizontal
    }

    /// Turns the ship about its upper-left cell, and changes nothing else.
    ///
    /// # Errors
    ///
    /// Returns `OffBoard` if the ship would not fit that way. It then stays as it was.
    pub fn set_horizontal(&mut self, is_horizontal: bool) -> Result<(), ShipError> {
        self.check_fit(self.x_position, self.y_position, self.length, is_horizontal)?;
        self.is_horizontal = is_horizontal;
        Ok(())
    }

    /// How many cells the ship covers.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Sets the length, and changes nothing else.
    ///
    /// # Errors
    ///
    /// Returns `ZeroLength` for 0, or else `TooManyHits` for a length below the hits, or else
    /// `OffBoard` if the ship would not fit. It then stays as it was.
    pub fn set_length(&mut self, length: usize) -> Result<(), ShipError> {
        if length == 0 {
            return Err(ShipError::ZeroLength);
        }
        if length < self.hits {
            return Err(ShipError::TooManyHits);
        }
        self.check_fit(self.x_position, self.y_position, length, self.is_horizontal)?;
        self.length = length;
        Ok(())
    }

    /// What the ship is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Renames the ship, and changes nothing else.
    ///
    /// # Errors
    ///
    /// Returns `EmptyName` if the name is empty. The ship then stays as it was.
    pub fn set_name(&mut self, name: &str) -> Result<(), ShipError> {
        if name.is_empty() {
            return Err(ShipError::EmptyName);
        }
        self.name = name.to_string();
        Ok(())
    }

    /// The column of the ship's upper-left cell.
    pub fn x_position(&self) -> usize {
        self.x_position
    }

    /// Moves the ship's upper-left cell to column `x`, and changes nothing else.
    ///
    /// # Errors
    ///
    /// Returns `OffBoard` if any part of the ship would be off the board. It then stays as it was.
    pub fn set_x_position(&mut self, x: usize) -> Result<(), ShipError> {
        self.check_fit(x, self.y_position, self.length, self.is_horizontal)?;
        self.x_position = x;
        Ok(())
    }

    /// The row of the ship's upper-left cell.
    pub fn y_position(&self) -> usize {
        self.y_position
    }

    /// Moves the ship's upper-left cell to row `y`, and changes nothing else.
    ///
    /// # Errors
    ///
    /// Returns `OffBoard` if any part of the ship would be off the board. It then stays as it was.
    pub fn set_y_position(&mut self, y: usize) -> Result<(), ShipError> {
        self.check_fit(self.x_position, y, self.length, self.is_horizontal)?;
        self.y_position = y;
        Ok(())
    }

    /// How often the ship has been hit.
    pub fn hits(&self) -> usize {
        self.hits
    }

    /// Sets the count of hits, and changes nothing else.
    ///
    /// # Errors
    ///
    /// Returns `TooManyHits` if `hits` is greater than the length. The ship then stays as it was.
    pub fn set_hits(&mut self, hits: usize) -> Result<(), ShipError> {
        if hits > self.length {
            return Err(ShipError::TooManyHits);
        }
        self.hits = hits;
        Ok(())
    }

    /// Adds one hit. A sunk ship stays as it is.
    pub fn hit(&mut self) {
        if !self.is_sunk() {
            self.hits += 1;
        }
    }

    /// Whether the hits equal the length.
    pub fn is_sunk(&self) -> bool {
        self.hits == self.length
    }

    /// Whether the ship covers the cell in column `x` and row `y`, sunk or not. It covers `length`
    /// cells from its position: to the right if it is horizontal, and down if it is not.
    pub fn has_point(&self, x: usize, y: usize) -> bool {
        let covers = |start: usize, at: usize| (start..start + self.length).contains(&at);
        if self.is_horizontal {
            y == self.y_position && covers(self.x_position, x)
        } else {
            x == self.x_position && covers(self.y_position, y)
        }
    }

    /// Starts from one cell in the corner, where each mutator in turn finds a valid ship.
    fn in_the_corner(
        name: &str,
        length: usize,
        is_horizontal: bool,
        board: Size,
    ) -> Result<Ship, ShipError> {
        let mut ship = Ship {
            is_horizontal: true,
            length: 1,
            name: String::new(),
            x_position: 0,
            y_position: 0,
            hits: 0,
            board,
        };
        ship.set_name(name)?;
        ship.set_horizontal(is_horizontal)?;
        ship.set_length(length)?;
        Ok(ship)
    }

    fn check_fit(
        &self,
        x: usize,
        y: usize,
        length: usize,
        is_horizontal: bool,
    ) -> Result<(), ShipError> {
        let (wide, tall) = if is_horizontal {
            (length, 1)
        } else {
            (1, length)
        };
        if x < starts(self.board.width, wide) && y < starts(self.board.height, tall) {
            Ok(())
        } else {
            Err(ShipError::OffBoard)
        }
    }
}

impl fmt::Display for Ship {
    /// Writes the name and the position, as in `Dinghy @ (3,4)`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{} @ ({},{})",
            self.name, self.x_position, self.y_position
        )
    }
}

/// The number of places along a side at which something of this length can start.
fn starts(side: usize, length: usize) -> usize {
    side.saturating_sub(length.saturating_sub(1))
}
