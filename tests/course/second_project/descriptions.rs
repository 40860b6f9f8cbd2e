//! Synthetic: model-written as a beginner would, from the handouts alone.

const STANDARD: [(&str, usize); 10] = [
    ("Destroyer", 2),
    ("Submarine", 3),
    ("Cruiser", 3),
    ("Battleship", 4),
    ("Carrier", 5),
    ("Dinghy", 2),
    ("Rowboat", 2),
    ("Canoe", 3),
    ("Kayak", 2),
    ("Raft", 2),
];

#[derive(Clone, Debug)]
pub struct Descriptions {
    ships: Vec<(String, usize)>,
    next: usize,
}

impl Descriptions {
    pub fn new() -> Descriptions {
        let mut ships = Vec::new();
        for (name, length) in STANDARD {
            ships.push((name.to_string(), length));
        }
        Descriptions { ships, next: 0 }
    }

    pub fn custom(ships: &[(String, usize)]) -> Option<Descriptions> {
        if ships.len() == 0 {
            return None;
        }
        Some(Descriptions {
            ships: ships.to_vec(),
            next: 0,
        })
    }

    pub fn next_ship(&mut self) -> (String, usize) {
        let ship = self.ships[self.next].clone();
        self.next = (self.next + 1) % self.ships.len();
        ship
    }

    pub fn length_of(&self, name: &str) -> Option<usize> {
        for ship in &self.ships {
            if ship.0.to_lowercase() == name.to_lowercase() {
                return Some(ship.1);
            }
        }
        None
    }
}

impl Default for Descriptions {
    fn default() -> Descriptions {
        Descriptions::new()
    }
}
