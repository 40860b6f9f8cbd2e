//! Tests the probes in `src/bin/ship_course/probes/steps` on the model answer.

mod common;
#[allow(dead_code)] // Much of the harness runs only in a starter.
#[path = "../../src/bin/ship_course/probes/harness/mod.rs"]
mod harness;
#[path = "../../src/bin/ship_course/probes/steps/mod.rs"]
mod steps;

#[test]
fn the_model_answer_gives_the_expected_results() {
    common::compare_results(&steps::assignment());
}

#[test]
#[ignore = "it compiles every case"]
fn each_case_passes_when_it_is_pasted_into_a_test() {
    common::paste_cases(&steps::assignment(), "steps");
}
