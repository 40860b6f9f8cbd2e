//! The `ShipList` class.

use crate::battleship::ship::Ship;

/// One player's ships. Each keeps the index that it got when it was added.
///
/// ```
/// use ship_sinking::battleship::ship::Ship;
/// use ship_sinking::battleship::ship_list::ShipList;
/// use ship_sinking::battleship::size::Size;
///
/// let mut ships = ShipList::new();
/// let index = ships.add(Ship::new("Raft", 3, 4, 2, true, Size::new(10, 10))?);
/// assert_eq!(ships.find(4, 4), Some(index));
/// assert!(!ships.all_sunk());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ShipList {
    ships: Vec<Ship>,
}

impl ShipList {
    /// A list without ships.
    pub fn new() -> ShipList {
        ShipList { ships: Vec::new() }
    }

    /// Puts the ship at the end of the list, and returns its index, which is 0 for the first.
    /// It takes every ship, even one with the name or the place of another.
    pub fn add(&mut self, ship: Ship) -> usize {
        self.ships.push(ship);
        self.ships.len() - 1
    }

    /// All ships, in the order in which they were added.
    pub fn all(&self) -> &[Ship] {
        &self.ships
    }

    /// The ship with this index, sunk or not. Returns `None` if there is no such index.
    pub fn get(&self, index: usize) -> Option<&Ship> {
        self.ships.get(index)
    }

    /// The ship with this index, sunk or not, lent so that it can be changed.
    /// Returns `None` if there is no such index.
    pub fn get_mut(&mut self, index: usize) -> Option<&mut Ship> {
        self.ships.get_mut(index)
    }

    /// The index of the first ship that covers this point, sunk or not.
    /// Returns `None` if no ship covers it.
    pub fn find(&self, x: usize, y: usize) -> Option<usize> {
        self.ships.iter().position(|ship| ship.has_point(x, y))
    }

    /// Whether no ship is afloat. That is true of an empty list too.
    pub fn all_sunk(&self) -> bool {
        self.ships.iter().all(Ship::is_sunk)
    }
}
