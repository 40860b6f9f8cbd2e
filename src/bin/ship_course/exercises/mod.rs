//! Judges the code that students write into a starter: its functions by probes, its classes one at a time, and its tests.
//!
//! | To change | Look in |
//! |---|---|
//! | how a wrong function is found and shown, also under `cargo test` | [`probes`], whose files are in `probes/harness` |
//! | how a probe is built and run, and tried again with stand-ins | [`drivers`], [`findings`], [`verdicts`] |
//! | how each part of a project is judged alone | [`parts`] |
//! | how a student's testing `main`, or their `#[test]`s, are judged | [`faulty_classes`], [`own_tests`], and [`faults`] for both |
//! | what is read from the source | [`signatures`], [`structure`] |

pub mod drivers;
mod expected;
mod faults;
pub mod faulty_classes;
mod findings;
pub mod own_tests;
pub mod parts;
pub mod probes;
pub mod signatures;
pub mod structure;
pub mod verdicts;
