//! Tests every method of `Ship` and `Cell`: `cargo test`, or `cargo test edges` for one part.

mod probes;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;

use ship_sinking::battleship::size::Size;
use support::parts::Part;

fn part(name: &'static str, log: &'static str, probe: fn()) -> Part {
    (name, vec![(log, probe)])
}

fn run(probe: fn(Size) -> Vec<String>) {
    print!("{}", probes::on_boards(probe, &probes::BOARDS));
}

#[rustfmt::skip]
fn main() -> ExitCode {
    support::parts::main(&[
        part("part01_cell", "homework_cell", || run(probes::cell)),
        part("part02_new", "homework_new", || run(probes::new)),
        part("part03_display", "homework_display", || run(probes::display)),
        part("part04_name_and_length", "homework_name_and_length", || run(probes::name_and_length)),
        part("part05_edges", "homework_edges", || run(probes::edges)),
        part("part06_hits", "homework_hits", || run(probes::hits)),
        part("part07_has_point", "homework_has_point", || run(probes::has_point)),
        part("part08_random_names", "homework_random_names", || run(probes::random_names)),
        part("part09_random_places", "homework_random_places", || run(probes::random_places)),
        part("part10_random_seed", "homework_random_seed", || run(probes::random_seed)),
    ])
}
