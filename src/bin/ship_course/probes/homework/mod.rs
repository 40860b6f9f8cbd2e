//! The probes of the homework, which try every method of `Ship` and `Cell`.

mod probes;

use probes::run;

use crate::harness::runner::{Assignment, Part, Probe};

pub fn assignment() -> Assignment {
    let mut parts = vec![
        check("cell", ("homework_cell", || run(probes::cell))),
        check("new", ("homework_new", || run(probes::new))),
        check("display", ("homework_display", || run(probes::display))),
        check(
            "name-and-length",
            ("homework_name_and_length", || run(probes::name_and_length)),
        ),
        check("board-edges", ("homework_edges", || run(probes::edges))),
        check("hits", ("homework_hits", || run(probes::hits))),
        check(
            "has-point",
            ("homework_has_point", || run(probes::has_point)),
        ),
        check(
            "random-names",
            ("homework_random_names", || run(probes::random_names)),
        ),
        check(
            "random-places",
            ("homework_random_places", || run(probes::random_places)),
        ),
        check(
            "random-seed",
            ("homework_random_seed", || run(probes::random_seed)),
        ),
    ];
    // Each check needs the check before it. The first check of `Ship` needs none, since `Ship` does not use `Cell`.
    for index in 2..parts.len() {
        parts[index].needs = vec![parts[index - 1].name];
    }
    Assignment {
        parts,
        first_test: "check01_cell",
        hints: include_str!("hints.txt"),
    }
}

fn check(name: &'static str, probe: Probe) -> Part {
    let source = include_str!("probes.rs");
    Part::new(name, "docs/ship-and-cell.md", source, probe)
}
