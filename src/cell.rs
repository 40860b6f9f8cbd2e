//! The `Cell` class.

/// One spot of a grid: the ship on it, if any, and whether it has been fired at.
///
/// The assignment asks for an accessor and a mutator for each field.
/// Rust code would normally make such plain fields `pub`.
///
/// ```
/// use ship_sinking::cell::Cell;
///
/// let mut cell = Cell::new();
/// assert_eq!(cell.ship(), None);
/// cell.set_ship(Some(3));
/// assert_eq!(cell.ship(), Some(3));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cell {
    ship: Option<usize>,
    hit: bool,
}

impl Cell {
    /// A cell that has no ship and is not hit.
    pub fn new() -> Cell {
        // `default` gives the same values. Battleship's handout asks for the mutators.
        let mut cell = Cell::default();
        cell.set_ship(None);
        cell.set_hit(false);
        cell
    }

    /// The index of the ship on this cell, or `None` for open water.
    pub fn ship(&self) -> Option<usize> {
        self.ship
    }

    /// Puts the ship with this index on the cell. `None` takes it off.
    /// Whether the cell is hit stays as it is.
    pub fn set_ship(&mut self, ship: Option<usize>) {
        self.ship = ship;
    }

    /// Whether the cell has been fired at, ship or no ship.
    pub fn is_hit(&self) -> bool {
        self.hit
    }

    /// Records whether the cell has been fired at. Its ship stays as it is.
    pub fn set_hit(&mut self, hit: bool) {
        self.hit = hit;
    }
}
