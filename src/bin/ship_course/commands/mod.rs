//! The commands that need more than one stage.

pub mod check;
mod class;
pub mod compare;
pub mod grade;
pub mod gradescope;
pub mod pack;
pub mod play;
mod record;
pub mod reset;
mod results;
mod secrets;
mod stored;
pub mod terminal;
mod uploads;
mod watch;
mod work;
