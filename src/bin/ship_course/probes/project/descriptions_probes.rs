//! Each public function tries some methods of `Descriptions`.
//! The number is the length of a ship that is not a standard one.

use ship_sinking::battleship::descriptions::Descriptions;

use crate::harness::probing::{call, gives, shows};

const STANDARD: &str = "let mut descriptions = Descriptions::new();";

fn own_ships(length: usize) -> Vec<(String, usize)> {
    vec![
        ("Catalan".to_string(), length),
        ("Raft".to_string(), 9),
        ("CATALAN".to_string(), 1),
    ]
}

fn rafts(lengths: &[usize]) -> Vec<(String, usize)> {
    let mut ships = Vec::new();
    for &length in lengths {
        ships.push(("Raft".to_string(), length));
    }
    ships
}

/// `ships` says in words what the list holds.
fn set_up(ships: &str) -> String {
    format!(
        "// ships holds {ships}.\nlet mut descriptions = Descriptions::custom(&ships).unwrap();"
    )
}

fn take(descriptions: &mut Descriptions, count: usize) -> Vec<(String, usize)> {
    let mut ships = Vec::new();
    for _ in 0..count {
        ships.push(descriptions.next_ship());
    }
    ships
}

pub fn standard(_length: usize) {
    call("Descriptions::new", STANDARD);
    let mut descriptions = Descriptions::new();
    for number in 1..=10 {
        let text = format!("{STANDARD}\ndescriptions.next_ship()  // call number {number}");
        call("Descriptions::next_ship or Descriptions::new", &text);
        gives(descriptions.next_ship());
    }
}

pub fn custom(length: usize) {
    call(
        "Descriptions::custom",
        "Descriptions::custom(&[]).is_none()",
    );
    gives(Descriptions::custom(&[]).is_none());
    let own = own_ships(length);
    for ships in [&own[..], &own[..1], &rafts(&[2, 2, 3])] {
        let text = format!("// ships holds {ships:?}.\nDescriptions::custom(&ships).is_some()");
        call("Descriptions::custom", &text);
        let descriptions = Descriptions::custom(ships);
        gives(descriptions.is_some());

        let mut descriptions = descriptions.expect("this list is not empty");
        let set_up = set_up(&format!("{ships:?}"));
        for number in 1..=ships.len() {
            let text = format!("{set_up}\ndescriptions.next_ship()  // call number {number}");
            call("Descriptions::custom or Descriptions::next_ship", &text);
            gives(descriptions.next_ship());
        }
    }
}

/// Takes 100 rounds of this many ships. Each is compared with the first, whatever that holds.
fn rounds(descriptions: &mut Descriptions, count: usize) -> String {
    let first = take(descriptions, count);
    for (index, ship) in first.iter().enumerate() {
        if first[..index].contains(ship) {
            return format!("{ship:?} again, already at call {}", index + 1);
        }
    }
    for index in count..100 * count {
        let (ship, due) = (descriptions.next_ship(), &first[index % count]);
        if ship != *due {
            return format!("{ship:?} at call {}, and not {due:?}", index + 1);
        }
    }
    format!("all {count} ships again and again, in the same order")
}

pub fn cycle(length: usize) {
    let text = format!("{STANDARD}\ndescriptions.next_ship()  // 1000 times");
    call("Descriptions::next_ship", &text);
    shows(rounds(&mut Descriptions::new(), 10));
    for count in [3, 13] {
        let last = length + count - 1;
        let set_up = set_up(&format!(
            "{count} Rafts, with the lengths {length} to {last}"
        ));
        call("Descriptions::custom", &set_up);
        let ships = rafts(&Vec::from_iter(length..=last));
        let mut descriptions = Descriptions::custom(&ships).expect("this list is not empty");

        let text = format!(
            "{set_up}\ndescriptions.next_ship()  // {} times",
            100 * count
        );
        call("Descriptions::next_ship", &text);
        shows(rounds(&mut descriptions, count));
    }
}

pub fn length_of(length: usize) {
    let names = ["Destroyer", "carrier", "RAFT", "Catalan", "Car", ""];
    for name in names {
        let text = format!("Descriptions::new().length_of({name:?})");
        call("Descriptions::length_of", &text);
        gives(Descriptions::new().length_of(name));
    }
    let ships = own_ships(length);
    let set_up = set_up(&format!("{ships:?}"));
    call("Descriptions::custom", &set_up);
    let mut own = Descriptions::custom(&ships).expect("this list is not empty");
    for name in ["Raft", "Carrier", "catalan"] {
        let text = format!("{set_up}\ndescriptions.length_of({name:?})");
        call("Descriptions::length_of", &text);
        gives(own.length_of(name));
    }

    // A `next_ship` that rearranges the list shows only here.
    let both = "Descriptions::length_of or Descriptions::next_ship";
    let next_ship = "descriptions.next_ship();";
    for name in names {
        let text =
            format!("{STANDARD}\n{next_ship}\n{next_ship}\ndescriptions.length_of({name:?})");
        call(both, &text);
        let mut standard = Descriptions::new();
        take(&mut standard, 2);
        gives(standard.length_of(name));
    }
    call(
        both,
        &format!("{set_up}\n{next_ship}\ndescriptions.length_of(\"catalan\")"),
    );
    own.next_ship();
    gives(own.length_of("catalan"));
}

/// Runs a probe with a ship's length. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(usize)) {
    probe(4);
}

/// The name of each probe's snapshot, and a function that writes down its calls.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_descriptions_standard", || run(standard)),
        ("project_descriptions_custom", || run(custom)),
        ("project_descriptions_cycle", || run(cycle)),
        ("project_descriptions_length_of", || run(length_of)),
    ]
}
