//! Every method of `Ship` and `Cell`, on boards that are not square, against `tests/snapshots`.

mod probes;
#[path = "../support/mod.rs"]
mod support;

use ship_sinking::battleship::size::Size;

fn compare(name: &str, probe: fn(Size) -> Vec<String>) {
    let log = probes::on_boards(probe, &probes::BOARDS);
    support::compare_text(&format!("homework_{name}"), &log);
}

#[test]
fn part01_cell() {
    compare("cell", probes::cell);
}

#[test]
fn part02_new() {
    compare("new", probes::new);
}

#[test]
fn part03_display() {
    compare("display", probes::display);
}

#[test]
fn part04_name_and_length() {
    compare("name_and_length", probes::name_and_length);
}

#[test]
fn part05_edges() {
    compare("edges", probes::edges);
}

#[test]
fn part06_hits() {
    compare("hits", probes::hits);
}

#[test]
fn part07_has_point() {
    compare("has_point", probes::has_point);
}

#[test]
fn part08_random_names() {
    compare("random_names", probes::random_names);
}

#[test]
fn part09_random_places() {
    compare("random_places", probes::random_places);
}

#[test]
fn part10_random_seed() {
    compare("random_seed", probes::random_seed);
}

#[test]
fn part11_the_testing_main_passes() {
    support::require_success(&support::run_example("ship_and_cell"));
}
