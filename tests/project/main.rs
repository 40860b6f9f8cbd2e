//! Tests the Battleship project part by part: `cargo test`, or `cargo test ship-list` for one part.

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

use std::process::ExitCode;

fn main() -> ExitCode {
    support::parts::main(&[
        ("cell", cell_probes::all_probes()),
        ("ship", ship_probes::all_probes()),
        ("ship-list", ship_list_probes::all_probes()),
        ("human", human_probes::all_probes()),
        ("ai", ai_probes::all_probes()),
        ("board", board_probes::all_probes()),
        ("descriptions", descriptions_probes::all_probes()),
        ("parser", parser_probes::all_probes()),
        ("map-printer", map_printer_probes::all_probes()),
    ])
}
