//! Tests the Battleship project part by part: `cargo test`, or `cargo test ship-list` for one part.
//!
//! Each probe calls some methods and prints what they did, which must equal its file in `tests/snapshots`.
//! This is a program and not a list of `#[test]`s, since those cannot say that they wait for another part.

mod ai_probes;
mod board_probes;
mod cell_probes;
mod descriptions_probes;
mod human_probes;
mod map_printer_probes;
mod parser_probes;
mod ship_list_probes;
mod ship_probes;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::process::{Command, ExitCode};
use std::{env, panic};

/// Tells a copy of this program which probe to run. There, a panic or an endless loop does no harm.
const PROBE: &str = "PROJECT_PROBE";

/// The name of a snapshot, and the function that prints its log.
type Probe = (&'static str, fn());

/// Each part with its probes, in the order in which to write them.
fn parts() -> Vec<(&'static str, Vec<Probe>)> {
    vec![
        ("cell", cell_probes::all_probes()),
        ("ship", ship_probes::all_probes()),
        ("ship-list", ship_list_probes::all_probes()),
        ("human", human_probes::all_probes()),
        ("ai", ai_probes::all_probes()),
        ("board", board_probes::all_probes()),
        ("descriptions", descriptions_probes::all_probes()),
        ("parser", parser_probes::all_probes()),
        ("map-printer", map_printer_probes::all_probes()),
    ]
}

fn main() -> ExitCode {
    if let Ok(wanted) = env::var(PROBE) {
        let mut all = parts().into_iter().flat_map(|(_, probes)| probes);
        let (_, probe) = all.find(|(name, _)| *name == wanted).unwrap();
        probe();
        return ExitCode::SUCCESS;
    }
    let arguments: Vec<String> = env::args().skip(1).collect();
    let named: Vec<String> = arguments
        .iter()
        .filter(|word| !word.starts_with('-'))
        .map(|word| word.replace('_', "-"))
        .collect();
    // Other test runners ask for a list of `#[test]`s first.
    let is_a_question = arguments.iter().any(|word| word == "--list");
    let known: Vec<&str> = parts().iter().map(|(part, _)| *part).collect();
    // It is no failure, since the word may be meant for a test of the student's own.
    for word in &named {
        if !known.contains(&word.as_str()) {
            eprintln!("{word} is no part. The parts are {}.", known.join(", "));
        }
    }

    let mut status = ExitCode::SUCCESS;
    for (part, probes) in parts() {
        if !is_a_question && (named.is_empty() || named.contains(&part.to_string())) {
            let (mark, words) = test(part, &probes);
            println!("{mark:<6}{part:<14}{words}");
            if mark == "FAIL" || mark == "todo" {
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

/// Runs a part's probes up to the first that fails. Returns a mark, and some words on it.
fn test(part: &str, probes: &[Probe]) -> (&'static str, String) {
    let mut passed = 0;
    let mut awaited = BTreeSet::new();
    for (name, _) in probes {
        match panic::catch_unwind(|| unwritten_part(name)) {
            Ok(None) => passed += 1,
            Ok(Some(own)) if own == part => {
                return ("todo", format!("not written yet, at {name}"));
            }
            Ok(Some(other)) => {
                awaited.insert(other);
            }
            Err(_) => {
                return (
                    "FAIL",
                    format!("at {name}: above, - is expected and + is yours"),
                );
            }
        }
    }
    let count = format!("{passed} of {} tests pass", probes.len());
    if awaited.is_empty() {
        return ("ok", count);
    }
    let awaited = Vec::from_iter(awaited).join(" and ");
    ("waits", format!("for {awaited}; {count} so far"))
}

/// Runs a probe, and returns the part in which it reached a `todo!()`. Panics if its log is wrong.
fn unwritten_part(name: &str) -> Option<String> {
    let mut copy = Command::new(env::current_exe().unwrap());
    let run = support::run(copy.env(PROBE, name), b"");
    if let Some((place, _)) = run.errors.split_once("\nnot yet implemented") {
        let file = place.rsplit(['/', '\\']).next().unwrap();
        return Some(file.split('.').next().unwrap().replace('_', "-"));
    }
    support::compare(name, &run.output, &run);
    None
}
