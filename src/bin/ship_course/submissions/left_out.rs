//! What was handed in and may matter, but is not among the files that are graded.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Each variant holds the path of the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LeftOut {
    Link(String),
    TooLarge(String),
    /// The student has uploaded a file of this name again, and the newer one counts.
    OlderVersion(String),
}

impl fmt::Display for LeftOut {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (path, what) = match self {
            LeftOut::Link(path) => (path, "is a link, and was left out."),
            LeftOut::TooLarge(path) => (path, "was left out for its size."),
            LeftOut::OlderVersion(path) => (path, "was handed in twice. The newer one counts."),
        };
        write!(formatter, "{path} {what}")
    }
}
