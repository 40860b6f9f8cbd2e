//! Running untrusted programs, compilers included, within limits.
//!
//! A `Program` runs in a `Sandbox`, either with all its input at once or in a `Dialogue`.
//! Both ways watch a `Process`, and both give a `Run`.

pub mod breakdown;
mod crash;
mod dialogue;
mod habits;
pub mod interrupt;
mod limits;
mod meter;
mod os;
mod outcome;
mod patience;
mod process;
mod program;
mod sandbox;
mod streams;

pub use dialogue::Dialogue;
pub use limits::Phase;
pub use os::{HAS_TERMINALS, SHELL, User, check_confinement, make_executable};
pub use outcome::Run;
pub use program::Program;
pub use sandbox::Sandbox;
pub use streams::GAP;
