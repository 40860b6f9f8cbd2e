//! The code that the students' pages show. It is compiled and run here, so that the pages stay true.

mod examples;
mod project_ideas;
#[path = "../../tests/support/mod.rs"]
mod support;
mod testing_main;
mod tutorial_ideas;
mod tutorial_tests;
