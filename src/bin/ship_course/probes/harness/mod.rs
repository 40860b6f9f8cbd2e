//! Runs the course's checks under `cargo test`, and explains the first function that is wrong or not written.
//!
//! A *probe* is code that calls your functions and writes down each result. It is made of small *cases*.
//! A *finding* explains the first result that is not the expected one. `ship_course` uses these same files.

pub mod calls;
pub mod case;
pub mod child;
mod expected;
pub mod finding;
mod games;
pub mod layout;
pub mod probing;
pub mod runner;
pub mod source;
pub mod structure;
