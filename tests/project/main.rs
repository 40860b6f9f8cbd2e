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
#[allow(dead_code)] // It has a probe of `Cell` too.
#[path = "../homework/probes.rs"]
mod ship_probes;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::process::{Command, ExitCode};
use std::{env, panic};

use ship_sinking::battleship::size::Size;

/// Tells a copy of this program which probe to run. There, a panic or an endless loop does no harm.
const PROBE: &str = "PROJECT_PROBE";

/// The name of a snapshot, and the function that prints its log.
type Probe = (&'static str, fn());

#[rustfmt::skip]
const PARTS: [(&str, &[Probe]); 9] = [
    ("cell", &[
        ("project_cell_new", || cell_probes::new(3)),
        ("project_cell_ship", || cell_probes::ship(3)),
        ("project_cell_hit", || cell_probes::hit(3)),
    ]),
    ("ship", &[
        ("homework_new", || ship(ship_probes::new)),
        ("homework_display", || ship(ship_probes::display)),
        ("homework_name_and_length", || ship(ship_probes::name_and_length)),
        ("homework_edges", || ship(ship_probes::edges)),
        ("homework_hits", || ship(ship_probes::hits)),
        ("homework_has_point", || ship(ship_probes::has_point)),
        ("homework_random_names", || ship(ship_probes::random_names)),
        ("homework_random_places", || ship(ship_probes::random_places)),
        ("homework_random_seed", || ship(ship_probes::random_seed)),
    ]),
    ("ship-list", &[
        ("project_ship_list_add", || on_boards(ship_list_probes::add)),
        ("project_ship_list_get", || on_boards(ship_list_probes::get)),
        ("project_ship_list_find", || on_boards(ship_list_probes::find)),
        ("project_ship_list_all_sunk", || on_boards(ship_list_probes::all_sunk)),
    ]),
    ("human", &[
        ("project_human_shot", || on_boards(human_probes::shot)),
        ("project_human_place", || on_boards(human_probes::place)),
        ("project_human_bad_shots", || on_boards(human_probes::bad_shots)),
        ("project_human_bad_places", || on_boards(human_probes::bad_places)),
        ("project_human_streams", || on_boards(human_probes::streams)),
    ]),
    ("ai", &[
        ("project_ai_easy", || ai_probes::easy(7)),
        ("project_ai_normal", || ai_probes::normal(7)),
        ("project_ai_record", || ai_probes::record(7)),
        ("project_ai_hard", || ai_probes::hard(7)),
        ("project_ai_seed", || ai_probes::seed(7)),
        ("project_ai_follow_up", || ai_probes::follow_up(7)),
        ("project_ai_strength", || ai_probes::strength(7)),
    ]),
    ("board", &[
        ("project_board_new", || on_boards(board_probes::new)),
        ("project_board_place", || on_boards(board_probes::place)),
        ("project_board_refusals", || on_boards(board_probes::refusals)),
        ("project_board_shoot", || on_boards(board_probes::shoot)),
        ("project_board_bad_shots", || on_boards(board_probes::bad_shots)),
        ("project_board_random_fleet", || on_boards(board_probes::random_fleet)),
        ("project_board_random_places", || on_boards(board_probes::random_places)),
        ("project_board_crowded", || on_boards(board_probes::crowded)),
    ]),
    ("descriptions", &[
        ("project_descriptions_standard", || descriptions_probes::standard(4)),
        ("project_descriptions_custom", || descriptions_probes::custom(4)),
        ("project_descriptions_cycle", || descriptions_probes::cycle(4)),
        ("project_descriptions_length_of", || descriptions_probes::length_of(4)),
    ]),
    ("parser", &[
        ("project_parser_words", || on_boards(parser_probes::words)),
        ("project_parser_shots", || on_boards(parser_probes::shots)),
        ("project_parser_places", || on_boards(parser_probes::places)),
        ("project_parser_spelling", || on_boards(parser_probes::spelling)),
        ("project_parser_edges", || on_boards(parser_probes::edges)),
        ("project_parser_errors", || on_boards(parser_probes::errors)),
    ]),
    ("map-printer", &[
        ("project_map_printer_layout", || on_boards(map_printer_probes::layout)),
        ("project_map_printer_legend", || on_boards(map_printer_probes::legend)),
        ("project_map_printer_symbols", || on_boards(map_printer_probes::symbols)),
        ("project_map_printer_wide", || on_boards(map_printer_probes::wide)),
        ("project_map_printer_stacked", || on_boards(map_printer_probes::stacked)),
        ("project_map_printer_heat_map", || on_boards(map_printer_probes::heat_map)),
        ("project_map_printer_colour", || on_boards(map_printer_probes::colour)),
    ]),
];

fn on_boards(probe: fn(Size)) {
    for (width, height) in [(9, 6), (5, 17)] {
        println!("On a board {width} wide and {height} high:");
        probe(Size::new(width, height));
        println!();
    }
}

fn ship(probe: fn(Size) -> Vec<String>) {
    print!("{}", ship_probes::on_boards(probe, &ship_probes::BOARDS));
}

fn main() -> ExitCode {
    if let Ok(wanted) = env::var(PROBE) {
        let mut all = PARTS.iter().flat_map(|(_, probes)| *probes);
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
    let parts = PARTS.map(|(part, _)| part);
    // It is no failure, since the word may be meant for a test of the student's own.
    for word in named.iter().filter(|word| !parts.contains(&word.as_str())) {
        eprintln!("{word} is no part. The parts are {}.", parts.join(", "));
    }

    let mut status = ExitCode::SUCCESS;
    for (part, probes) in PARTS {
        if !is_a_question && (named.is_empty() || named.contains(&part.to_string())) {
            let (mark, words) = test(part, probes);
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
    let (mut passed, mut awaited) = (0, BTreeSet::new());
    for (name, _) in probes {
        match panic::catch_unwind(|| unwritten_part(name)) {
            Ok(None) => passed += 1,
            Ok(Some(own)) if own == part => {
                return ("todo", format!("not written yet, at {name}"));
            }
            Ok(Some(other)) => drop(awaited.insert(other)),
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
