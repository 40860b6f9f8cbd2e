//! The `Ship` class.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::position::Orientation;

/// How many letters have been taken. The next one is A at 0, Z at 25, and A again at 26.
///
/// The assignment asks for this global. Rust code would normally pass the letter in,
/// as [`Ship::with_letter`] does.
static NEXT_LETTER: AtomicUsize = AtomicUsize::new(0);

/// One ship: where it lies, and how often it has been hit.
///
/// ```
/// use ship_sinking::position::Orientation;
/// use ship_sinking::ship::Ship;
///
/// let mut ship = Ship::new(3, 4, Orientation::Vertical, 2);
/// ship.hit();
/// assert_eq!(ship.hits(), 1);
/// assert!(!ship.is_destroyed());
/// ```
#[derive(Clone, Debug)]
pub struct Ship {
    row: usize,
    column: usize,
    orientation: Orientation,
    size: usize,
    hits: usize,
    letter: char,
}

impl Ship {
    /// A ship without hits that takes the next letter from the global counter.
    /// The first is A, and after Z comes A again.
    pub fn new(row: usize, column: usize, orientation: Orientation, size: usize) -> Ship {
        Ship::with_letter(row, column, orientation, size, take_letter())
    }

    /// A ship without hits that is given its letter. The counter stays as it is.
    pub fn with_letter(
        row: usize,
        column: usize,
        orientation: Orientation,
        size: usize,
        letter: char,
    ) -> Ship {
        Ship {
            row,
            column,
            orientation,
            size,
            hits: 0,
            letter,
        }
    }

    /// Sets the global counter back, so that the next new ship is A.
    pub fn reset_letters() {
        NEXT_LETTER.store(0, Ordering::Relaxed);
    }

    /// The row of the ship's upper-left cell.
    pub fn row(&self) -> usize {
        self.row
    }

    /// The column of the ship's upper-left cell.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The way that the ship runs from its upper-left cell.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// How many cells the ship covers.
    pub fn size(&self) -> usize {
        self.size
    }

    /// How often the ship has been hit.
    pub fn hits(&self) -> usize {
        self.hits
    }

    /// The letter that stands for the ship on the sea.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// Counts one more hit, and changes nothing else.
    pub fn hit(&mut self) {
        self.hits += 1;
    }

    /// Whether the ship has been hit once for each of its cells.
    pub fn is_destroyed(&self) -> bool {
        self.hits >= self.size
    }
}

impl fmt::Display for Ship {
    /// Writes a space and the letter, without a newline, as the assignment asks.
    /// Rust code would normally leave the space to the caller.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, " {}", self.letter)
    }
}

fn take_letter() -> char {
    // `fetch_add` reads and adds in one atomic step, so that no other thread can get in between.
    let number = NEXT_LETTER.fetch_add(1, Ordering::Relaxed) % 26;
    char::from(b'A' + number as u8)
}
