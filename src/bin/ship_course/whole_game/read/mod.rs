//! Reads what a program has printed, without knowing its words. Every function here is pure.

mod due;
mod finder;
mod fleet;
mod game;
mod grid;
mod line;
pub mod prompts;
mod reply;
mod sample;
pub mod words;

pub use due::Due;
pub use fleet::Fleet;
pub use game::Game;
pub use grid::{Grid, Layout, WATER, is_mark};
pub use reply::{Reply, SEA, plain};
pub use sample::{Sample, Sighting};
