//! What goes back to the platform: the cells of the gradebook that change, and the feedback.

pub mod cells;
pub mod feedback_zip;
pub mod gradebook;
