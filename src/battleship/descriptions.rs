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
    /// The ten ships of `STANDARD` in their order, from the Destroyer to the Raft.
    pub fn new() -> Descriptions {
        let ships = STANDARD.map(|(name, length)| (name.to_string(), length));
        Descriptions {
            ships: ships.to_vec(),
            next: 0,
        }
    }

    /// Just these names and lengths, in their order, even if a name comes twice.
    /// Returns `None` if the list is empty.
    pub fn custom(ships: &[(String, usize)]) -> Option<Descriptions> {
        if ships.is_empty() {
            return None;
        }
        Some(Descriptions {
            ships: ships.to_vec(),
            next: 0,
        })
    }

    /// The next name and its length, starting with the first in the list.
    /// After the last ship comes the first again, however long the list is.
    pub fn next_ship(&mut self) -> (String, usize) {
        let ship = self.ships[self.next].clone();
        self.next = (self.next + 1) % self.ships.len();
        ship
    }

    /// The length of the first ship in its own list with this whole name, in any letter case.
    /// Ships that were handed out still count. Returns `None` if no ship has the name.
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
