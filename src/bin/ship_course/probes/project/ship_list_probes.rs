//! Each public function tries some methods of `ShipList` on one board.

use ship_sinking::battleship::ship::Ship;
use ship_sinking::battleship::ship_list::ShipList;
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{call, gives, shows};

const FOUR_SHIPS: &str =
    "// list has the Canoe, the Raft, the Dinghy and the Kayak, in this order.";

/// The last crosses the first.
fn fleet(size: Size) -> Vec<Ship> {
    let (right, bottom) = (size.width - 1, size.height - 1);
    vec![
        Ship::new("Canoe", 0, 1, 3, true, size).unwrap(),
        Ship::new("Raft", right, bottom - 1, 2, false, size).unwrap(),
        Ship::new("Dinghy", 0, bottom, 2, true, size).unwrap(),
        Ship::new("Kayak", 1, 0, 2, false, size).unwrap(),
    ]
}

fn names(ships: &[Ship]) -> Vec<&str> {
    let mut names = Vec::new();
    for ship in ships {
        names.push(ship.name());
    }
    names
}

fn show_ship(ship: Option<&Ship>) {
    match ship {
        Some(ship) => shows(format!("Some: {ship}, hits {}", ship.hits())),
        None => shows("None"),
    }
}

pub fn add(size: Size) {
    call("ShipList::new", "ShipList::new()");
    let mut list = ShipList::new();
    let mut ships = fleet(size);
    // The first comes twice.
    ships.push(fleet(size).remove(0));

    call("ShipList::all or ShipList::new", "ShipList::new().all()");
    gives(names(list.all()));
    for ship in ships {
        let note = format!("// list has {:?} so far.", names(list.all()));
        let text = format!("{note}\nlist.add({})", ship.name().to_lowercase());
        call("ShipList::add", &text);
        gives(list.add(ship));
        call(
            "ShipList::add or ShipList::all",
            &format!("{text};\nlist.all()"),
        );
        gives(names(list.all()));
    }
}

pub fn get(size: Size) {
    call("ShipList::get", "ShipList::new().get(0)");
    show_ship(ShipList::new().get(0));
    let mut list = ShipList::new();
    for ship in fleet(size) {
        list.add(ship);
    }
    for index in [0, 1, 2, 3, 4, 1000] {
        call("ShipList::get", &format!("{FOUR_SHIPS}\nlist.get({index})"));
        show_ship(list.get(index));
    }
    for index in [0, 1, 2, 3, 4, 1000] {
        call(
            "ShipList::get_mut",
            &format!("{FOUR_SHIPS}\nlist.get_mut({index})"),
        );
        show_ship(list.get_mut(index).as_deref());
    }
    // The Kayak is sunk by its second hit, and must still be lent after that.
    for (index, count) in [(0, 1), (3, 1), (3, 2), (3, 3)] {
        let hit =
            format!("list.get_mut({index}).unwrap().hit();  // hit number {count} on this ship");
        call("ShipList::get_mut", &format!("{FOUR_SHIPS}\n{hit}"));
        list.get_mut(index).expect("the list has this ship").hit();
        let text = format!("{FOUR_SHIPS}\n{hit}\nlist.get({index})");
        call("ShipList::get_mut or ShipList::get", &text);
        show_ship(list.get(index));
    }
}

/// Where the ships of `fleet` lie, for `find`.
fn fleet_text(size: Size) -> String {
    let (right, bottom) = (size.width - 1, size.height - 1);
    let raft = format!("({right},{}) to ({right},{bottom})", bottom - 1);
    let dinghy = format!("(0,{bottom}) to (1,{bottom})");
    let first = format!("// In list, ship 0 covers (0,1) to (2,1), and ship 1 {raft}.");
    let second = format!("// Ship 2 covers {dinghy}, and ship 3 (1,0) to (1,1).");
    format!("{first}\n{second}\n// Ships 1 and 2 are sunk.")
}

pub fn find(size: Size) {
    call("ShipList::find", "ShipList::new().find(0, 0)");
    gives(ShipList::new().find(0, 0));
    let mut ships = fleet(size);
    ships[1].set_hits(2).unwrap();
    ships[2].set_hits(2).unwrap();
    let mut list = ShipList::new();
    for ship in ships {
        list.add(ship);
    }

    let (right, bottom) = (size.width - 1, size.height - 1);
    let covered = [
        (0, 1),
        (2, 1),
        (1, 0),
        (1, 1),
        (right, bottom - 1),
        (right, bottom),
        (0, bottom),
        (1, bottom),
    ];
    let note = fleet_text(size);
    for (x, y) in covered {
        call("ShipList::find", &format!("{note}\nlist.find({x}, {y})"));
        gives(list.find(x, y));
    }
    let question = "// every (x, y) without a ship for which list.find(x, y) is not None";
    call("ShipList::find", &format!("{note}\n{question}"));
    let mut points = Vec::new();
    for y in 0..=size.height {
        for x in 0..=size.width {
            if !covered.contains(&(x, y)) && list.find(x, y).is_some() {
                points.push((x, y));
            }
        }
    }
    gives(points);
}

pub fn all_sunk(size: Size) {
    call("ShipList::all_sunk", "ShipList::new().all_sunk()");
    gives(ShipList::new().all_sunk());
    for hits in [
        [0, 0, 0],
        [3, 0, 0],
        [0, 2, 2],
        [3, 1, 2],
        [3, 2, 1],
        [3, 2, 2],
    ] {
        let note =
            format!("// The ships in list have the lengths [3, 2, 2], and the hits {hits:?}.");
        call("ShipList::all_sunk", &format!("{note}\nlist.all_sunk()"));
        let mut list = ShipList::new();
        for (mut ship, hits) in fleet(size).into_iter().zip(hits) {
            ship.set_hits(hits).unwrap();
            list.add(ship);
        }
        gives(list.all_sunk());
    }
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    for (width, height) in [(9, 6), (5, 17)] {
        probe(Size::new(width, height));
    }
}

/// The name of each probe's snapshot, and a function that writes down its calls.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_ship_list_add", || run(add)),
        ("project_ship_list_get", || run(get)),
        ("project_ship_list_find", || run(find)),
        ("project_ship_list_all_sunk", || run(all_sunk)),
    ]
}
