//! Reads what a program has printed, without knowing its words. Every function here is pure.
//!
//! | To change how this is read | Look in |
//! |---|---|
//! | one row of a sea, with its number, its border or a panel beside it | [`mod@line`] |
//! | which rows together make a sea, and what it shows | [`finder`], [`grid`] |
//! | the words around a sea: reports and questions | [`reply`], [`words`], [`prompts`] |
//! | the ships of one start, and of many | [`fleet`], [`sample`] |
//! | a whole record, and what the rules call for at each turn | [`game`], [`due`] |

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
