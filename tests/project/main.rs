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

use support::parts::{Part, Probe};

const FILES: [&str; 9] = [
    "src/cell.rs",
    "src/battleship/ship.rs",
    "src/battleship/ship_list.rs",
    "src/battleship/human.rs",
    "src/battleship/ai.rs",
    "src/battleship/board.rs",
    "src/battleship/descriptions.rs",
    "src/battleship/parser.rs",
    "src/battleship/map_printer.rs",
];
/// Earlier parts use these, so a mistake in one of them is looked for first.
const FIRST: [&str; 3] = ["cell", "descriptions", "parser"];
const HINTS: &str = concat!(
    include_str!("../homework/hints.txt"),
    include_str!("hints.txt")
);

fn part(name: &'static str, page: &'static str, probes: Vec<Probe>) -> Part {
    Part { name, page, probes }
}

fn main() -> ExitCode {
    let parts = [
        part("cell", "docs/project/1-cell.md", cell_probes::all_probes()),
        part("ship", "docs/project/2-ship.md", ship_probes::all_probes()),
        part(
            "ship-list",
            "docs/project/3-ship-list.md",
            ship_list_probes::all_probes(),
        ),
        part(
            "human",
            "docs/project/4-human.md",
            human_probes::all_probes(),
        ),
        part("ai", "docs/project/5-ai.md", ai_probes::all_probes()),
        part(
            "board",
            "docs/project/6-board.md",
            board_probes::all_probes(),
        ),
        part(
            "descriptions",
            "docs/project/7-descriptions.md",
            descriptions_probes::all_probes(),
        ),
        part(
            "parser",
            "docs/project/8-parser.md",
            parser_probes::all_probes(),
        ),
        part(
            "map-printer",
            "docs/project/9-map-printer.md",
            map_printer_probes::all_probes(),
        ),
    ];
    support::parts::main(&parts, &FIRST, &FILES, HINTS)
}
