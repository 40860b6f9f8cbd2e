//! The commands that need more than one stage.

pub mod check;
pub mod compare;
pub mod grade;
pub mod gradescope;
pub mod pack;
pub mod play;
pub mod reset;
mod secrets;
mod watch;
mod work;
