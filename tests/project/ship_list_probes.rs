//! Each function tries some methods of `ShipList` on one board, and prints what they did.

use ship_sinking::battleship::ship::Ship;
use ship_sinking::battleship::ship_list::ShipList;
use ship_sinking::battleship::size::Size;

/// The last crosses the first.
fn fleet(size: Size) -> Vec<Ship> {
    let (right, bottom) = (size.width - 1, size.height - 1);
    let ship = |name, x, y, length, way| Ship::new(name, x, y, length, way, size).unwrap();
    vec![
        ship("Canoe", 0, 1, 3, true),
        ship("Raft", right, bottom - 1, 2, false),
        ship("Dinghy", 0, bottom, 2, true),
        ship("Kayak", 1, 0, 2, false),
    ]
}

fn names(list: &ShipList) -> Vec<&str> {
    list.all().iter().map(Ship::name).collect()
}

pub fn add(size: Size) {
    let mut list = ShipList::new();
    println!("new: all is {:?}", names(&list));
    // The first comes twice.
    for ship in fleet(size).into_iter().cycle().take(5) {
        print!("add({ship}) is ");
        println!("{}: all is {:?}", list.add(ship), names(&list));
    }
}

pub fn get(size: Size) {
    let mut list = ShipList::new();
    for ship in fleet(size) {
        list.add(ship);
    }
    let describe = |ship: &Ship| format!("{ship}, hits {}", ship.hits());
    for index in [0, 3, 3, 3, 4, 1000] {
        print!("get_mut({index}) is ");
        let mut ship = list.get_mut(index);
        println!("{:?}", ship.as_deref().map(describe));
        ship.iter_mut().for_each(|ship| ship.hit());
        print!("  after a hit on it, get({index}) is ");
        println!("{:?}", list.get(index).map(describe));
    }
    println!(
        "in an empty list, get(0) is None: {}",
        ShipList::new().get(0).is_none()
    );
}

pub fn find(size: Size) {
    println!(
        "in an empty list, find(0, 0) is {:?}",
        ShipList::new().find(0, 0)
    );
    let mut list = ShipList::new();
    for mut ship in fleet(size) {
        if ship.y_position() > 1 {
            ship.set_hits(2).unwrap();
        }
        let way = if ship.is_horizontal() {
            "across"
        } else {
            "down"
        };
        println!(
            "{ship}, length {} {way}, sunk {}",
            ship.length(),
            ship.is_sunk()
        );
        list.add(ship);
    }
    for y in 0..=size.height {
        for x in 0..=size.width {
            if let Some(index) = list.find(x, y) {
                println!("  find({x}, {y}) is Some({index})");
            }
        }
    }
    println!("  every other point gives None");
}

pub fn all_sunk(size: Size) {
    println!("an empty list: all_sunk is {}", ShipList::new().all_sunk());
    for hits in [
        [0, 0, 0],
        [3, 0, 0],
        [0, 2, 2],
        [3, 1, 2],
        [3, 2, 1],
        [3, 2, 2],
    ] {
        let mut list = ShipList::new();
        for (mut ship, hits) in fleet(size).into_iter().zip(hits) {
            ship.set_hits(hits).unwrap();
            list.add(ship);
        }
        println!(
            "lengths [3, 2, 2], hits {hits:?}: all_sunk is {}",
            list.all_sunk()
        );
    }
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    for (width, height) in [(9, 6), (5, 17)] {
        println!("On a board {width} wide and {height} high:");
        probe(Size::new(width, height));
        println!();
    }
}

/// The name of each probe's snapshot, and a function that prints its log.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_ship_list_add", || run(add)),
        ("project_ship_list_get", || run(get)),
        ("project_ship_list_find", || run(find)),
        ("project_ship_list_all_sunk", || run(all_sunk)),
    ]
}
