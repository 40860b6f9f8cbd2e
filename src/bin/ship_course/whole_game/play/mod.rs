//! Plays against a running program. This is the only step with I/O, and it decides what to type next.

pub mod learning;
mod manners;
mod moves;
mod player;
mod running_game;
pub mod sampling;

pub use player::{Player, SEEDS};
