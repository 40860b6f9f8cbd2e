//! The commands that need more than one stage.

pub mod check;
mod class;
pub mod grade;
pub mod gradescope;
pub mod play;
mod record;
mod results;
mod secrets;
mod stored;
pub mod terminal;
mod watch;
mod work;
