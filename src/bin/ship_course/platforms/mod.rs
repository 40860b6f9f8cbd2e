//! What is particular to each course platform: its file names, its gradebook and its feedback zip.
//!
//! Each platform has a file. This one finds out which platform a name or a gradebook is from.

pub mod blackboard;
mod brightspace;
mod canvas;
pub mod comment;
mod download;
pub mod moodle;
mod roster;

use anyhow::{Result, bail};

use crate::sheet::Sheet;
pub use download::{Label, Platform, Reply};
pub use roster::{Column, Person, Remark, Roster};

/// Every platform's gradebook has one of these in its header.
const HEADINGS: [&str; 5] = [
    "Student",
    "LastName",
    moodle::ID,
    "Username",
    "OrgDefinedId",
];

/// Each way to read a name that a platform has made. The names of folders end in `/`.
pub fn readings(name: &str) -> Vec<Label> {
    if let Some(label) = moodle::label(name).or_else(|| brightspace::label(name)) {
        return vec![label];
    }
    let of_blackboard = blackboard::readings(name);
    if of_blackboard.is_empty() {
        canvas::readings(name)
    } else {
        of_blackboard
    }
}

pub fn has_made(name: &str) -> bool {
    !readings(name).is_empty()
}

/// Whether two headings are those of one column. Canvas and Blackboard end a heading with a number that stays when the assignment is renamed.
pub fn is_one_column(one: &str, other: &str) -> bool {
    let [own, others] = [one, other].map(|heading| {
        let (_, end) = heading
            .strip_suffix(')')
            .unwrap_or(heading)
            .rsplit_once(['(', '|'])?;
        end.parse::<u64>().ok()
    });
    one == other || (own.is_some() && own == others)
}

/// Reads a gradebook from any platform.
pub fn gradebook(file: &[u8]) -> Result<(Sheet, Roster)> {
    let sheet = Sheet::read(file, &HEADINGS)?;
    let header = &sheet.header;
    let roster = if header.has("OrgDefinedId") || header.has("End-of-Line Indicator") {
        bail!(
            "it is from Brightspace, whose download cannot be matched safely to the rows of its gradebook. \
             Leave out --gradebook, and take the scores from grades.csv."
        );
    } else if header.has(moodle::ID) {
        moodle::roster(&sheet)?
    } else if header.has("Student") || header.has("LastName") {
        canvas::roster(&sheet)?
    } else {
        blackboard::roster(&sheet)?
    };
    Ok((sheet, roster))
}
