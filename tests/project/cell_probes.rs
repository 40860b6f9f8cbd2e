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
