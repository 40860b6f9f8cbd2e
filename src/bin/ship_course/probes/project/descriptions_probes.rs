//! Each public function tries some methods of `Descriptions`. Its cases follow it.
//! Their parameter is the length of a ship that is not a standard one.

use std::collections::BTreeSet;

use ship_sinking::battleship::descriptions::Descriptions;

use crate::harness::probing::{case, gives, tries};

pub fn standard(_length: usize) {
    for count in 1..=10 {
        last_standard_ship(count);
    }
}

fn last_standard_ship(count: usize) {
    case("last_standard_ship", &[&count]);
    tries("Descriptions::new");
    let mut descriptions = Descriptions::new();
    tries("Descriptions::next_ship or Descriptions::new");
    let mut ships = Vec::new();
    for _ in 0..count {
        ships.push(descriptions.next_ship());
    }
    let (name, length) = ships.pop().unwrap();
    gives((name.as_str(), length));
}

pub fn custom(length: usize) {
    no_ships();
    three_ships([("Catalan", length), ("Raft", 9), ("CATALAN", 1)]);
    one_ship(length);
    three_ships([("Raft", 2), ("Raft", 2), ("Raft", 3)]);
}

fn no_ships() {
    case("no_ships", &[]);
    tries("Descriptions::custom");
    gives(Descriptions::custom(&[]).is_none());
}

fn one_ship(own_length: usize) {
    case("one_ship", &[&own_length]);
    tries("Descriptions::custom");
    let ships = [("Catalan".to_string(), own_length)];
    gives(Descriptions::custom(&ships).is_some());
    tries("Descriptions::custom or Descriptions::next_ship");
    let (name, length) = Descriptions::custom(&ships).unwrap().next_ship();
    gives((name.as_str(), length));
}

fn three_ships(list: [(&str, usize); 3]) {
    case("three_ships", &[&list]);
    tries("Descriptions::custom");
    let pairs = list;
    let ships = pairs.map(|(name, length)| (name.to_string(), length));
    gives(Descriptions::custom(&ships).is_some());
    tries("Descriptions::custom or Descriptions::next_ship");
    let mut descriptions = Descriptions::custom(&ships).unwrap();
    let (name, length) = descriptions.next_ship();
    gives((name.as_str(), length));
    let (name, length) = descriptions.next_ship();
    gives((name.as_str(), length));
    let (name, length) = descriptions.next_ship();
    gives((name.as_str(), length));
}

/// Each round is compared with the first, since other checks test which ships the first round has.
pub fn cycle(length: usize) {
    standard_rounds();
    for count in [3, 13] {
        custom_rounds(length, length + count - 1, count, 100 * count);
    }
}

fn standard_rounds() {
    case("standard_rounds", &[]);
    tries("Descriptions::next_ship");
    let mut descriptions = Descriptions::new();
    let ships = Vec::from_iter((0..1000).map(|_| descriptions.next_ship()));
    let first_round = &ships[..10];
    gives(BTreeSet::from_iter(first_round).len());
    gives(ships[10] == ships[0]);
    gives(ships.chunks(10).all(|round| round == first_round));
}

fn custom_rounds(shortest: usize, longest: usize, count: usize, calls: usize) {
    case("custom_rounds", &[&shortest, &longest, &count, &calls]);
    tries("Descriptions::custom");
    let rafts = (shortest..=longest).map(|length| ("Raft".to_string(), length));
    let mut descriptions = Descriptions::custom(&Vec::from_iter(rafts)).unwrap();
    tries("Descriptions::next_ship");
    let ships = Vec::from_iter((0..calls).map(|_| descriptions.next_ship()));
    let first_round = &ships[..count];
    gives(BTreeSet::from_iter(first_round).len());
    gives(ships[count] == ships[0]);
    gives(ships.chunks(count).all(|round| round == first_round));
}

pub fn length_of(length: usize) {
    let names = ["Destroyer", "carrier", "RAFT", "Catalan", "Car", ""];
    for name in names {
        standard_length(name);
    }
    custom_lengths(length);
    // A `next_ship` that rearranges the list shows only here.
    for name in names {
        length_after_two_ships(name);
    }
}

fn standard_length(name: &str) {
    case("standard_length", &[&name]);
    tries("Descriptions::length_of");
    gives(Descriptions::new().length_of(name));
}

fn custom_lengths(own_length: usize) {
    case("custom_lengths", &[&own_length]);
    tries("Descriptions::custom");
    let pairs = [("Catalan", own_length), ("Raft", 9), ("CATALAN", 1)];
    let ships = pairs.map(|(name, length)| (name.to_string(), length));
    let mut descriptions = Descriptions::custom(&ships).unwrap();
    tries("Descriptions::length_of");
    gives(descriptions.length_of("Raft"));
    gives(descriptions.length_of("Carrier"));
    gives(descriptions.length_of("catalan"));
    tries("Descriptions::length_of or Descriptions::next_ship");
    descriptions.next_ship();
    gives(descriptions.length_of("catalan"));
}

fn length_after_two_ships(name: &str) {
    case("length_after_two_ships", &[&name]);
    tries("Descriptions::length_of or Descriptions::next_ship");
    let mut descriptions = Descriptions::new();
    descriptions.next_ship();
    descriptions.next_ship();
    gives(descriptions.length_of(name));
}

/// Runs a probe with a ship's length. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(usize)) {
    probe(4);
}

/// The name of each probe's snapshot, and the function that runs it.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_descriptions_standard", || run(standard)),
        ("project_descriptions_custom", || run(custom)),
        ("project_descriptions_cycle", || run(cycle)),
        ("project_descriptions_length_of", || run(length_of)),
    ]
}
