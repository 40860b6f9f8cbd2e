//! The values that the stages pass to each other.

mod assessment;
mod end;
mod failure;
mod puzzle;
mod stop;

pub use assessment::{Assessment, Check, Note, Verdict, check};
pub use end::End;
pub use failure::{Crash, Evidence, Explanation, Failure, Kind, Place, Replay};
pub use puzzle::Puzzle;
pub use stop::{BuildFailure, Diagnostic, Stop};
