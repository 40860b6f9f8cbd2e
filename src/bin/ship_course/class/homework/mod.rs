//! Reads the files from which the scores follow. The instructor can see and edit all of them.

pub mod hand_ins;
pub mod inputs;
mod known;
pub mod marks;
pub mod marks_sheet;
pub mod roll;
pub mod settings;
pub mod students;
