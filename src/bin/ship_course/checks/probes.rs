//! The files that read a probe's results and explain them. A starter's `cargo test` uses the very same ones.

#[path = "../probes/harness/calls.rs"]
pub mod calls;
#[path = "../probes/harness/case.rs"]
mod case;
#[path = "../probes/harness/finding.rs"]
pub mod finding;
#[path = "../probes/harness/layout.rs"]
pub mod layout;
#[allow(dead_code)] // Only the probes themselves write results down.
#[path = "../probes/harness/probing.rs"]
mod probing;
#[path = "../probes/harness/source.rs"]
pub mod source;
