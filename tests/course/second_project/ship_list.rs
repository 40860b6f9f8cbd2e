//! Synthetic: model-written as a beginner would, from the handouts alone.

use crate::battleship::ship::Ship;

#[derive(Clone, Debug, Default)]
pub struct ShipList {
    ships: Vec<Ship>,
}

impl ShipList {
    pub fn new() -> ShipList {
        ShipList { ships: Vec::new() }
    }

    pub fn add(&mut self, ship: Ship) -> usize {
        self.ships.push(ship);
        self.ships.len() - 1
    }

    pub fn all(&self) -> &[Ship] {
        &self.ships
    }

    pub fn get(&self, index: usize) -> Option<&Ship> {
        if index >= self.ships.len() {
            return None;
        }
        Some(&self.ships[index])
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut Ship> {
        self.ships.get_mut(index)
    }

    pub fn find(&self, x: usize, y: usize) -> Option<usize> {
        for i in 0..self.ships.len() {
            if self.ships[i].has_point(x, y) {
                return Some(i);
            }
        }
        None
    }

    pub fn all_sunk(&self) -> bool {
        for ship in &self.ships {
            if !ship.is_sunk() {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battleship::size::Size;

    #[test]
    fn all_sunk_is_false_while_one_ship_is_afloat() {
        let size = Size::new(8, 5);
        let mut list = ShipList::new();
        list.add(Ship::new("Buoy", 0, 0, 1, true, size).unwrap());
        list.add(Ship::new("Raft", 3, 4, 2, true, size).unwrap());
        list.get_mut(0).unwrap().hit();
        assert!(!list.all_sunk());
    }
}
