//! What a platform says about a student through the names in its download.

use regex::Regex;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Platform {
    /// A folder, zip or file that is simply named after its student.
    #[default]
    Plain,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

/// What the name of one file or folder in a download says.
#[derive(Default)]
pub struct Label {
    pub platform: Platform,
    /// The name of the student or team.
    pub name: String,
    /// The id is empty if the platform gives only the student's name.
    pub id: String,
    /// If the name can be read in several ways, this is the start that it shares with other names under this reading.
    pub start: String,
    pub is_late: bool,
    /// The name that the student gave the file. It is empty for a folder that the platform has made.
    pub file: String,
    /// Of several attempts, the one that sorts last counts.
    pub attempt: String,
    /// Of several versions of a file, the one with the greatest id counts.
    pub file_id: u128,
    /// Whether this is Blackboard's note on an attempt, rather than a file of the student's.
    pub is_receipt: bool,
    pub reply: Option<Reply>,
}

/// The name under which the platform takes a student's feedback in a zip.
/// A text is easier to open than a zip, so it sorts first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reply {
    Text(String),
    Zip(String),
}

/// Compiles a pattern that must match a name from its start to its end.
pub fn whole(pattern: &str) -> Regex {
    Regex::new(&format!("(?s)^{pattern}$")).unwrap()
}
