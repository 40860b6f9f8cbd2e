//! Each public function tries some methods of `Cell` with one ship's index. Its cases follow it.

use ship_sinking::cell::Cell;

use crate::harness::probing::{case, gives, tries};

pub fn new(_index: usize) {
    // `new` goes through the mutators. If a value is wrong, and its mutator cannot put it right
    // either, then the mistake is not in `new`. A right `new` passes without the mutators.
    can_lose_its_ship();
    can_lose_its_hit();
    new_cell();
}

fn can_lose_its_ship() {
    case("can_lose_its_ship", &[]);
    tries("Cell::new");
    let mut cell = Cell::new();
    tries("Cell::set_ship or Cell::ship");
    if cell.ship().is_some() {
        cell.set_ship(None);
    }
    gives(cell.ship());
}

fn can_lose_its_hit() {
    case("can_lose_its_hit", &[]);
    tries("Cell::set_hit or Cell::is_hit");
    let mut cell = Cell::new();
    if cell.is_hit() {
        cell.set_hit(false);
    }
    gives(cell.is_hit());
}

fn new_cell() {
    case("new_cell", &[]);
    tries("Cell::new");
    gives(Cell::new().ship());
    gives(Cell::new().is_hit());
}

pub fn ship(index: usize) {
    change_ship(None, true, Some(index));
    change_ship(Some(index), false, Some(0));
    change_ship(Some(0), true, None);
}

/// Whether `set_hit` has stored the hit is left to its own check.
fn change_ship(before: Option<usize>, is_hit: bool, after: Option<usize>) {
    case("change_ship", &[&before, &is_hit, &after]);
    tries("Cell::new");
    let mut cell = Cell::new();
    tries("Cell::set_ship");
    cell.set_ship(before);
    tries("Cell::set_hit or Cell::is_hit");
    cell.set_hit(is_hit);
    let hit_before = cell.is_hit();
    tries("Cell::set_ship or Cell::ship");
    cell.set_ship(after);
    gives(cell.ship());
    tries("Cell::set_ship or Cell::is_hit");
    gives(cell.is_hit() == hit_before);
}

pub fn hit(index: usize) {
    change_hit(Some(index));
    change_hit(None);
}

/// Whether `set_ship` has stored the ship is left to its own check.
fn change_hit(index: Option<usize>) {
    case("change_hit", &[&index]);
    tries("Cell::set_ship");
    let mut cell = Cell::new();
    cell.set_ship(index);
    let ship_before = cell.ship();
    tries("Cell::set_hit or Cell::is_hit");
    cell.set_hit(true);
    gives(cell.is_hit());
    tries("Cell::set_hit");
    gives(cell.ship() == ship_before);
    tries("Cell::set_hit or Cell::is_hit");
    cell.set_hit(true);
    gives(cell.is_hit());
    cell.set_hit(false);
    gives(cell.is_hit());
    tries("Cell::set_hit");
    gives(cell.ship() == ship_before);
}

/// Runs a probe with a ship's index. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(usize)) {
    probe(3);
}

/// The name of each probe's snapshot, and the function that runs it.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_cell_new", || run(new)),
        ("project_cell_ship", || run(ship)),
        ("project_cell_hit", || run(hit)),
    ]
}
