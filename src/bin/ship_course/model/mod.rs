//! The values that the stages pass to each other. They hold facts, and `report` puts them into words.

mod assessment;
mod end;
mod failure;
mod fault;
mod stop;

pub use assessment::{Assessment, Check, Note, Verdict};
pub use end::End;
pub use failure::{Crash, Evidence, Explanation, Failure, How, Kind, Place, Replay};
pub use fault::{Edge, Effect, Fault, Puzzle, Shot, Situation, Spot, WrongDraw};
pub use stop::{BuildFailure, Diagnostic, Stop};
