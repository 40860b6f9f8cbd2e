//! What an instructor sets: the assignments, a course's [`rubric`] and [`rules`], and the [`mod@reference`] that solves them.
//!
//! Each assignment is one declaration, from which its starter, default rubric and checks follow.

mod all;
mod battleship;
mod declaration;
mod game;
mod game_own_words;
mod planted_bugs;
mod properties;
pub mod reference;
pub mod rubric;
pub mod rules;
mod ship_and_cell;
mod steps;

pub use all::*;
pub use declaration::*;
pub use properties::*;
pub use rubric::Rubric;
pub use rules::Rules;
