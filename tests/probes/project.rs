//! Tests the probes in `src/bin/ship_course/probes/project` on the model answer.

mod common;
#[allow(dead_code)] // Much of the harness runs only in a starter.
#[path = "../../src/bin/ship_course/probes/harness/mod.rs"]
mod harness;
#[path = "../../src/bin/ship_course/probes/project/mod.rs"]
mod project;

#[test]
fn the_model_answer_gives_the_expected_results() {
    common::compare_results(&project::assignment());
}

#[test]
#[ignore = "it compiles every case"]
fn each_case_passes_when_it_is_pasted_into_a_test() {
    common::paste_cases(&project::assignment(), "project");
}

#[test]
fn a_static_is_found_whatever_its_visibility() {
    for visibility in ["", "pub ", "pub(crate) ", "pub(super) "] {
        let code = format!("{visibility}static COUNT: usize = 0;");
        let fault = harness::structure::first_fault("src/cell.rs", &code, "");
        assert!(fault.is_some(), "{code}");
    }
}
