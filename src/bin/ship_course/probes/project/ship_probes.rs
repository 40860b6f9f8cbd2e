//! `Ship` has the probes of the first homework, so that what has passed there passes here.

#[allow(dead_code)] // The homework's probe of `Cell` is not used here.
#[path = "../homework/probes.rs"]
mod probes;

use probes::run;

/// The name of each probe's snapshot, and the function that runs it.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("homework_new", || run(probes::new)),
        ("homework_display", || run(probes::display)),
        ("homework_name_and_length", || run(probes::name_and_length)),
        ("homework_edges", || run(probes::edges)),
        ("homework_hits", || run(probes::hits)),
        ("homework_has_point", || run(probes::has_point)),
        ("homework_random_names", || run(probes::random_names)),
        ("homework_random_places", || run(probes::random_places)),
        ("homework_random_seed", || run(probes::random_seed)),
    ]
}
