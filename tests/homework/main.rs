//! Tests every method of `Ship` and `Cell`: `cargo test`, or `cargo test edges` for one part.

mod probes;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;

use probes::run;
use support::parts::Part;

const FILES: [&str; 2] = ["src/cell.rs", "src/battleship/ship.rs"];

fn part(name: &'static str, results: &'static str, probe: fn()) -> Part {
    Part {
        name,
        page: "docs/ship-and-cell.md",
        probes: vec![(results, probe)],
    }
}

fn main() -> ExitCode {
    let parts = [
        part("cell", "homework_cell", || run(probes::cell)),
        part("new", "homework_new", || run(probes::new)),
        part("display", "homework_display", || run(probes::display)),
        part("name-and-length", "homework_name_and_length", || {
            run(probes::name_and_length)
        }),
        part("board-edges", "homework_edges", || run(probes::edges)),
        part("hits", "homework_hits", || run(probes::hits)),
        part("has-point", "homework_has_point", || run(probes::has_point)),
        part("random-names", "homework_random_names", || {
            run(probes::random_names)
        }),
        part("random-places", "homework_random_places", || {
            run(probes::random_places)
        }),
        part("random-seed", "homework_random_seed", || {
            run(probes::random_seed)
        }),
    ];
    support::parts::main(&parts, &[], &FILES, include_str!("hints.txt"))
}
