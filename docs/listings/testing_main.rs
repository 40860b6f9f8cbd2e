//! Runs the homework's testing `main`.

use crate::support;

#[test]
fn the_testing_main_passes() {
    support::require_success(&support::run_example("ship_and_cell"));
}
