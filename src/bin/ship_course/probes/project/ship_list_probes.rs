//! Each public function tries some methods of `ShipList` on one board. Its cases follow it.

use ship_sinking::battleship::ship::Ship;
use ship_sinking::battleship::ship_list::ShipList;
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{case, does, gives, tries};

pub fn add(board: Size) {
    new_list();
    add_ships(board);
}

fn new_list() {
    case("new_list", &[]);
    tries("ShipList::new");
    let list = ShipList::new();
    tries("ShipList::all or ShipList::new");
    gives(list.all().len());
}

/// The Kayak crosses the Canoe, and the Canoe comes twice.
fn add_ships(size: Size) {
    case("add_ships", &[&size]);
    tries("ShipList::add");
    let board = size;
    let mut list = ShipList::new();
    does(list.add(Ship::new("Canoe", 0, 1, 3, true, board).unwrap()));
    tries("ShipList::add or ShipList::all");
    gives(Vec::from_iter(list.all().iter().map(Ship::name)));
    tries("ShipList::add");
    does(list.add(Ship::new("Raft", 4, 2, 2, false, board).unwrap()));
    does(list.add(Ship::new("Kayak", 1, 0, 2, false, board).unwrap()));
    does(list.add(Ship::new("Canoe", 0, 1, 3, true, board).unwrap()));
    tries("ShipList::add or ShipList::all");
    let names = Vec::from_iter(list.all().iter().map(Ship::name));
    gives(names);
}

pub fn get(board: Size) {
    get_from_an_empty_list();
    for index in [0, 1, 2, 3, 1000] {
        lend(index, board);
    }
    hit_a_lent_ship(board);
}

fn get_from_an_empty_list() {
    case("get_from_an_empty_list", &[]);
    tries("ShipList::get");
    gives(ShipList::new().get(0).is_none());
}

fn lend(index: usize, size: Size) {
    case("lend", &[&index, &size]);
    tries("ShipList::get");
    let board = size;
    let mut list = ShipList::new();
    list.add(Ship::new("Canoe", 0, 1, 3, true, board).unwrap());
    list.add(Ship::new("Raft", 4, 2, 2, false, board).unwrap());
    list.add(Ship::new("Kayak", 1, 0, 2, false, board).unwrap());
    gives(list.get(index).map(|ship| ship.name()));
    tries("ShipList::get_mut");
    gives(list.get_mut(index).map(|ship| ship.name()));
}

/// The Buoy is sunk by its first hit, and must still be lent after that.
fn hit_a_lent_ship(size: Size) {
    case("hit_a_lent_ship", &[&size]);
    tries("ShipList::get_mut or ShipList::get");
    let board = size;
    let mut list = ShipList::new();
    list.add(Ship::new("Canoe", 0, 1, 3, true, board).unwrap());
    list.add(Ship::new("Buoy", 4, 2, 1, true, board).unwrap());
    list.get_mut(0).unwrap().hit();
    gives(list.get(0).map(|ship| ship.hits()));
    list.get_mut(1).unwrap().hit();
    gives(list.get(1).map(|ship| ship.hits()));
    tries("ShipList::get_mut");
    gives(list.get_mut(0).map(|ship| ship.hits()));
    gives(list.get_mut(1).map(|ship| ship.hits()));
}

pub fn find(board: Size) {
    find_in_an_empty_list();
    let (right, bottom) = (board.width - 1, board.height - 1);
    for y in 0..=board.height {
        for x in 0..=board.width {
            find_at(x, y, right, bottom - 1, bottom, board);
        }
    }
    find_a_sunk_ship(board);
}

fn find_in_an_empty_list() {
    case("find_in_an_empty_list", &[]);
    tries("ShipList::find");
    gives(ShipList::new().find(0, 0));
}

/// The last ship crosses the first, and the other two lie in the lower corners.
fn find_at(x: usize, y: usize, raft_x: usize, raft_y: usize, bottom: usize, size: Size) {
    case("find_at", &[&x, &y, &raft_x, &raft_y, &bottom, &size]);
    tries("ShipList::find");
    let board = size;
    let mut list = ShipList::new();
    list.add(Ship::new("Canoe", 0, 1, 3, true, board).unwrap());
    list.add(Ship::new("Raft", raft_x, raft_y, 2, false, board).unwrap());
    list.add(Ship::new("Dinghy", 0, bottom, 2, true, board).unwrap());
    list.add(Ship::new("Kayak", 1, 0, 2, false, board).unwrap());
    gives(list.find(x, y));
}

/// The sunk ship must be found, and must also count for the index of the ship after it.
fn find_a_sunk_ship(size: Size) {
    case("find_a_sunk_ship", &[&size]);
    tries("ShipList::find");
    let board = size;
    let mut raft = Ship::new("Raft", 4, 2, 2, false, board).unwrap();
    raft.set_hits(2).unwrap();
    let mut list = ShipList::new();
    list.add(raft);
    gives(list.find(4, 3));
    list.add(Ship::new("Canoe", 0, 1, 3, true, board).unwrap());
    gives(list.find(2, 1));
}

pub fn all_sunk(board: Size) {
    empty_list_is_sunk();
    for hits in [
        [0, 0, 0],
        [3, 0, 0],
        [0, 2, 2],
        [3, 1, 2],
        [3, 2, 1],
        [3, 2, 2],
    ] {
        sunk_with([(3, hits[0]), (2, hits[1]), (2, hits[2])], board);
    }
}

fn empty_list_is_sunk() {
    case("empty_list_is_sunk", &[]);
    tries("ShipList::all_sunk");
    gives(ShipList::new().all_sunk());
}

fn sunk_with(ships: [(usize, usize); 3], size: Size) {
    case("sunk_with", &[&ships, &size]);
    tries("ShipList::all_sunk");
    let board = size;
    let mut list = ShipList::new();
    for (length, hits) in ships {
        let mut ship = Ship::new("Raft", 0, 0, length, true, board).unwrap();
        ship.set_hits(hits).unwrap();
        list.add(ship);
    }
    gives(list.all_sunk());
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    for (width, height) in [(9, 6), (5, 17)] {
        probe(Size::new(width, height));
    }
}

/// The name of each probe's snapshot, and the function that runs it.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_ship_list_add", || run(add)),
        ("project_ship_list_get", || run(get)),
        ("project_ship_list_find", || run(find)),
        ("project_ship_list_all_sunk", || run(all_sunk)),
    ]
}
