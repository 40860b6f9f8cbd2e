//! Runs an assignment's checks on one submission, and gives each check a verdict.
//!
//! A [`Grader`] says which checks are wanted. [`assess()`] builds what those need, and calls the `judge` of each kind of check.
//!
//! | To change | Look in |
//! |---|---|
//! | how a student's functions are judged, and tried again with stand-ins | [`exercises`], with [`drivers`], [`expected`] and [`findings`] |
//! | how a wrong function is found and shown, also under `cargo test` | [`probes`], whose files are in `probes/harness` |
//! | how each part of a project is judged alone | [`parts`] |
//! | how a whole game is built, and handed to the judge in `whole_game` | [`games`] |
//! | how a student's testing `main`, or their `#[test]`s, are judged | [`faulty_classes`], [`own_tests`], and [`faults`] for both |
//! | what is read from the source | [`signatures`], [`structure`] |

mod assess;
mod drivers;
mod exercises;
mod expected;
mod faults;
mod faulty_classes;
mod findings;
mod games;
mod grader;
mod own_tests;
pub mod parts;
pub mod probes;
mod signatures;
mod structure;

pub use assess::assess;
pub use grader::Grader;
