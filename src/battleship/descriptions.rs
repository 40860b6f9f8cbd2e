//! The `Descriptions` class.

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

/// Hands out ships' names and lengths in order. After the last comes the first again.
///
/// ```
/// use ship_sinking::battleship::descriptions::Descriptions;
///
/// let mut descriptions = Descriptions::new();
/// assert_eq!(descriptions.next_ship(), ("Destroyer".to_string(), 2));
/// assert_eq!(descriptions.next_ship(), ("Submarine".to_string(), 3));
/// assert_eq!(descriptions.length_of("carrier"), Some(5));
/// ```
#[derive(Clone, Debug)]
pub struct Descriptions {
    ships: Vec<(String, usize)>,
    next: usize,
}

impl Descriptions {
    /// The ten standard ships, from the Destroyer to the Raft.
    pub fn new() -> Descriptions {
        let ships = STANDARD.map(|(name, length)| (name.to_string(), length));
        Descriptions {
            ships: ships.to_vec(),
            next: 0,
        }
    }

    /// These names and lengths in place of the standard ones. An empty list gives `None`.
    pub fn custom(ships: &[(String, usize)]) -> Option<Descriptions> {
        if ships.is_empty() {
            return None;
        }
        Some(Descriptions {
            ships: ships.to_vec(),
            next: 0,
        })
    }

    /// The next name, and its length.
    pub fn next_ship(&mut self) -> (String, usize) {
        let ship = self.ships[self.next].clone();
        self.next = (self.next + 1) % self.ships.len();
        ship
    }

    /// The length of the first ship in the list with this name, in any letter case.
    pub fn length_of(&self, name: &str) -> Option<usize> {
        let (_, length) = self
            .ships
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(*length)
    }
}

impl Default for Descriptions {
    fn default() -> Descriptions {
        Descriptions::new()
    }
}
