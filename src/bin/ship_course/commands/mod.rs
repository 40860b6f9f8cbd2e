//! One file for each command, with its flags and what it does. `main.rs` itself has `starter` and `rubric`.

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
