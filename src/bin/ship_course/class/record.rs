//! All that a results folder remembers. Folders store this, so it may gain fields but never lose one.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::hand_in::Student;
use crate::model::Note;

pub const FORMAT: u32 = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// This is 0 until a run has finished.
    pub format: u32,
    pub assignment: String,
    pub checks: Vec<String>,
    /// This goes into each stamp, so that the same files have another stamp in another homework.
    pub salt: String,
    pub rubric: Option<Place>,
    pub marks: Option<Place>,
    /// Whether the marks sheet has rows for other work, and none for any work here.
    pub has_a_foreign_sheet: bool,
    pub export: Option<Export>,
    /// The heading of the gradebook's column.
    pub column: Option<String>,
    pub build: String,
    pub run: String,
    /// The hand-in that counts, by the id or name that its download gives.
    pub works: BTreeMap<String, Work>,
    /// By each student's key, the stamp of the work that their marks were given for.
    pub marked: BTreeMap<String, String>,
    /// By each student's key, what the last run gave them.
    pub scores: BTreeMap<String, Scored>,
    /// The scores that uploads have held for each cell of the gradebook. The latest is last.
    pub sent: BTreeMap<String, Vec<String>>,
    /// The fingerprints of all comments that uploads have held.
    pub comments: BTreeSet<String>,
    /// The fingerprint of each file that the last run has left, by its path in the folder.
    pub written: BTreeMap<String, String>,
}

/// Where one of the instructor's files is. It may be moved along with the results, or stay behind.
#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub relative: String,
    pub absolute: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Export {
    pub place: Place,
    pub date: SystemTime,
    /// After this, it no longer tells what the gradebook holds.
    pub expires: SystemTime,
    /// The fingerprints of all exports that the folder has read. This one's is last.
    pub fingerprints: Vec<String>,
}

/// One hand-in. The folder keeps its files under its fingerprint.
#[derive(Clone, Serialize, Deserialize)]
pub struct Work {
    pub student: Student,
    pub file_name: String,
    pub fingerprint: String,
    /// The fingerprints of the hand-ins that it has replaced.
    pub replaced: BTreeSet<String>,
    /// What the platform says of its time, in texts of which a later one sorts later.
    pub attempts: BTreeSet<String>,
    pub origin: Origin,
    pub has_only_documents: bool,
    pub left_out: Vec<Note>,
    /// Why it could not be read as a whole.
    pub error: Option<String>,
}

/// The download that a hand-in came in.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Zip { date: SystemTime },
    Folder { path: String },
}

/// A score, with what the history needs to say why it changes.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scored {
    pub score: String,
    pub stamp: String,
    pub marks: String,
}
