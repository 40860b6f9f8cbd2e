//! Each function tries some methods of `Descriptions`, and prints what they did.
//! The number is the length of a ship that is not a standard one.

use std::collections::BTreeSet;

use ship_sinking::battleship::descriptions::Descriptions;

fn own_ships(length: usize) -> Vec<(String, usize)> {
    let ships = [("Catalan", length), ("Raft", 9), ("CATALAN", 1)];
    ships
        .map(|(name, length)| (name.to_string(), length))
        .to_vec()
}

fn take(descriptions: &mut Descriptions, count: usize) -> Vec<(String, usize)> {
    (0..count).map(|_| descriptions.next_ship()).collect()
}

pub fn standard(_length: usize) {
    let mut descriptions = Descriptions::new();
    for _ in 0..10 {
        println!("next_ship is {:?}", descriptions.next_ship());
    }
}

pub fn cycle(length: usize) {
    let own = |count| {
        let ships = Vec::from_iter((0..count).map(|index| ("Raft".to_string(), length + index)));
        Descriptions::custom(&ships).expect("this list is not empty")
    };
    for (mut descriptions, count) in [(Descriptions::new(), 10), (own(3), 3), (own(13), 13)] {
        print!("100 rounds through {count} ships each hand out all of them, in one order: ");
        let first = take(&mut descriptions, count);
        let is_whole = BTreeSet::from_iter(&first).len() == count;
        println!(
            "{}",
            is_whole && (1..100).all(|_| take(&mut descriptions, count) == first)
        );
    }
}

pub fn custom(length: usize) {
    println!(
        "custom(&[]) is None: {}",
        Descriptions::custom(&[]).is_none()
    );
    for ships in [
        &own_ships(length)[..],
        &own_ships(length)[..1],
        &[2, 2, 3].map(|length| ("Raft".to_string(), length)),
    ] {
        println!("custom({ships:?}) hands out:");
        let all = Descriptions::custom(ships).map(|mut own| take(&mut own, ships.len()));
        println!("  {all:?}");
    }
}

pub fn length_of(length: usize) {
    let mut standard = Descriptions::new();
    for _ in 0..2 {
        for name in ["Destroyer", "carrier", "RAFT", "Catalan", "Car", ""] {
            println!("length_of({name:?}) is {:?}", standard.length_of(name));
        }
        println!("Two ships are handed out.");
        take(&mut standard, 2);
    }
    println!("With {:?}:", own_ships(length));
    let mut own = Descriptions::custom(&own_ships(length)).expect("this list is not empty");
    for name in ["Raft", "Carrier", "catalan"] {
        println!("length_of({name:?}) is {:?}", own.length_of(name));
    }
    own.next_ship();
    println!(
        "after one ship is handed out, it is {:?}",
        own.length_of("catalan")
    );
}

/// Runs a probe with a ship's length. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(usize)) {
    probe(4);
}

/// The name of each probe's snapshot, and a function that prints its log.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_descriptions_standard", || run(standard)),
        ("project_descriptions_custom", || run(custom)),
        ("project_descriptions_cycle", || run(cycle)),
        ("project_descriptions_length_of", || run(length_of)),
    ]
}
