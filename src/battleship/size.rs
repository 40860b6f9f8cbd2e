//! The size of a board.

/// A board's width and height. It need not be square.
///
/// ```
/// use ship_sinking::battleship::size::Size;
///
/// let size = Size::new(8, 5);
/// assert!(size.contains(7, 4));
/// assert!(!size.contains(4, 7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of columns. Every x is below this.
    pub width: usize,
    /// The number of rows. Every y is below this.
    pub height: usize,
}

impl Size {
    /// The size with this width and height.
    pub fn new(width: usize, height: usize) -> Size {
        Size { width, height }
    }

    /// Whether this point is on the board.
    pub fn contains(self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height
    }
}
