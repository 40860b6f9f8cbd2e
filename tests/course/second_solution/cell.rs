pub struct Cell(Option<usize>, u8);

impl Cell {
    pub fn new() -> Cell {
        Cell(None, 0)
    }
    pub fn ship(&self) -> Option<usize> {
        self.0
    }
    pub fn set_ship(&mut self, ship: Option<usize>) {
        self.0 = ship
    }
    pub fn is_hit(&self) -> bool {
        self.1 > 0
    }
    pub fn set_hit(&mut self, hit: bool) {
        self.1 = hit.into()
    }
}
