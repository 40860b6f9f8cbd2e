//! Places and directions on the sea.

/// The way that a ship runs from its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// To the right.
    Horizontal,
    /// Down.
    Vertical,
}

/// A row and a column. Both count from 0, at the upper left.
///
/// ```
/// use ship_sinking::position::{Orientation, Position};
///
/// let start = Position::new(2, 5);
/// assert_eq!(start.moved(Orientation::Vertical, 3), Position::new(5, 5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// How far down.
    pub row: usize,
    /// How far to the right.
    pub column: usize,
}

impl Position {
    /// The position at this row and column.
    pub fn new(row: usize, column: usize) -> Position {
        Position { row, column }
    }

    /// The position `steps` cells further on. It may be off the sea.
    pub fn moved(self, orientation: Orientation, steps: usize) -> Position {
        // A plain `+` would panic on the very largest numbers.
        match orientation {
            Orientation::Horizontal => Position::new(self.row, self.column.saturating_add(steps)),
            Orientation::Vertical => Position::new(self.row.saturating_add(steps), self.column),
        }
    }
}
