//! The files that read a probe's results and explain them. A starter's `cargo test` uses the very same ones.

#[path = "../../../../tests/support/calls.rs"]
pub mod calls;
#[path = "../../../../tests/support/finding.rs"]
pub mod finding;
#[path = "../../../../tests/support/hints.rs"]
pub mod hints;
#[path = "../../../../tests/support/layout.rs"]
pub mod layout;
#[allow(dead_code)] // Only the probes themselves write results down.
#[path = "../../../../tests/support/probing.rs"]
mod probing;
#[path = "../../../../tests/support/source.rs"]
pub mod source;
