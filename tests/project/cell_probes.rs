//! Each function tries some methods of `Cell` with one ship's index, and prints what they did.

use ship_sinking::cell::Cell;

pub fn new(_index: usize) {
    let cell = Cell::new();
    println!("new: ship {:?}, hit {}", cell.ship(), cell.is_hit());
}

pub fn ship(index: usize) {
    let mut cell = Cell::new();
    for (hit, ship) in [(true, Some(index)), (false, Some(0)), (true, None)] {
        cell.set_hit(hit);
        let before = cell.is_hit();
        cell.set_ship(ship);
        let (ship_now, same) = (cell.ship(), cell.is_hit() == before);
        println!("set_ship({ship:?}): ship {ship_now:?}; is_hit is as before: {same}");
    }
}

pub fn hit(index: usize) {
    for ship in [Some(index), None] {
        let mut cell = Cell::new();
        cell.set_ship(ship);
        let before = cell.ship();
        for hit in [true, true, false] {
            cell.set_hit(hit);
            let (hit_now, same) = (cell.is_hit(), cell.ship() == before);
            println!("set_hit({hit}): hit {hit_now}; ship is as before: {same}");
        }
    }
}

/// Runs a probe with a ship's index. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(usize)) {
    probe(3);
}

/// The name of each probe's snapshot, and a function that prints its log.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_cell_new", || run(new)),
        ("project_cell_ship", || run(ship)),
        ("project_cell_hit", || run(hit)),
    ]
}
