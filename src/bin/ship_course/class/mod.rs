//! Grades a whole class into a results folder, which is one homework and remembers it.
//!
//! ```text
//! gather:   flags + what the folder remembers + the download → a plan, or a refusal
//! grading:  the plan → a row for each student                    the only slow step
//! publish:  the rows → every file of the results, together       the only step that changes them
//! ```
//!
//! | To change | Look in |
//! |---|---|
//! | what the folder remembers, and how its files are replaced | [`record`], [`folder`], [`draft`], [`migration`] |
//! | which rubric and export count | [`flags`], [`inputs`] |
//! | which of a student's hand-ins counts | [`hand_ins`] |
//! | the marks sheet, and which work a row is for | [`marks`], [`stamps`] |
//! | how points and marks make a score | [`row`] |
//! | which cells of the gradebook change, and the files for the platform | [`gradebook`], [`upload`], [`feedback_zip`] |
//! | what people read | [`letter`], [`grades`], [`history`], [`summary`], [`overview`], [`copies`] |

mod copies;
pub mod draft;
mod feedback_zip;
pub mod flags;
pub mod folder;
pub mod gather;
mod gradebook;
mod grades;
pub mod grading;
mod hand_ins;
mod history;
mod inputs;
mod letter;
mod marks;
mod migration;
mod moves;
mod names;
pub mod overview;
pub mod publish;
mod record;
mod row;
mod stamps;
pub mod stored;
pub mod summary;
mod upload;
