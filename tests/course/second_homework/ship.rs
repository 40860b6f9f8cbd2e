//! A synthetic solution of the homework, unlike the reference: it tries each change on a copy.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::descriptions::Descriptions;
use super::size::Size;

#[derive(Debug, PartialEq)]
pub enum ShipError {
    ZeroLength,
    EmptyName,
    TooManyHits,
    OffBoard,
}

type Change = Result<(), ShipError>;

#[derive(Clone)]
pub struct Ship {
    name: Box<str>,
    at: [usize; 2],
    axis: usize,
    cells: usize,
    damage: usize,
    sides: [usize; 2],
}

impl Ship {
    fn change(&mut self, edit: impl FnOnce(&mut Ship)) -> Change {
        let mut copy = self.clone();
        edit(&mut copy);
        let mut end = copy.at;
        end[copy.axis] += copy.cells.max(1) - 1;
        match copy {
            _ if copy.cells == 0 => Err(ShipError::ZeroLength),
            _ if end[0] >= copy.sides[0] || end[1] >= copy.sides[1] => Err(ShipError::OffBoard),
            _ if copy.damage > copy.cells => Err(ShipError::TooManyHits),
            _ if copy.name.is_empty() => Err(ShipError::EmptyName),
            _ => Ok(*self = copy),
        }
    }
    pub fn new(
        name: &str,
        x: usize,
        y: usize,
        cells: usize,
        across: bool,
        board: Size,
    ) -> Result<Ship, ShipError> {
        let sides = [board.width, board.height];
        let mut ship = Ship {
            name: name.into(),
            at: [x, y],
            axis: usize::from(!across),
            cells,
            damage: 0,
            sides,
        };
        ship.change(|_| {}).map(|()| ship)
    }
    pub fn random(
        names: &mut Descriptions,
        board: Size,
        rng: &mut ChaCha8Rng,
    ) -> Result<Ship, ShipError> {
        let across = rng.random();
        let (name, cells) = names.next_ship();
        let mut ship = Ship::new(&name, 0, 0, cells, across, board)?;
        loop {
            let (y, x) = (
                rng.random_range(0..board.height),
                rng.random_range(0..board.width),
            );
            if ship.change(|ship| ship.at = [x, y]).is_ok() {
                return Ok(ship);
            }
        }
    }
    pub fn is_horizontal(&self) -> bool {
        self.axis == 0
    }
    pub fn set_horizontal(&mut self, across: bool) -> Change {
        self.change(|ship| ship.axis = usize::from(!across))
    }
    pub fn length(&self) -> usize {
        self.cells
    }
    pub fn set_length(&mut self, cells: usize) -> Change {
        self.change(|ship| ship.cells = cells)
    }
    pub fn name(&self) -> &str {
        &self.name
    }
    pub fn set_name(&mut self, name: &str) -> Change {
        self.change(|ship| ship.name = name.into())
    }
    pub fn x_position(&self) -> usize {
        self.at[0]
    }
    pub fn set_x_position(&mut self, x: usize) -> Change {
        self.change(|ship| ship.at[0] = x)
    }
    pub fn y_position(&self) -> usize {
        self.at[1]
    }
    pub fn set_y_position(&mut self, y: usize) -> Change {
        self.change(|ship| ship.at[1] = y)
    }
    pub fn hits(&self) -> usize {
        self.damage
    }
    pub fn set_hits(&mut self, hits: usize) -> Change {
        self.change(|ship| ship.damage = hits)
    }
    pub fn hit(&mut self) {
        self.set_hits(self.damage + 1).ok();
    }
    pub fn is_sunk(&self) -> bool {
        self.damage >= self.cells
    }
    pub fn has_point(&self, x: usize, y: usize) -> bool {
        (0..self.cells).any(|step| {
            [x, y]
                == [
                    self.at[0] + step * (1 - self.axis),
                    self.at[1] + step * self.axis,
                ]
        })
    }
}

impl std::fmt::Display for Ship {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} @ ({},{})", self.name, self.at[0], self.at[1])
    }
}
