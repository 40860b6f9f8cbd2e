//! The assignments. Each is one declaration, from which its starter, rubric and checks follow.

mod declaration;
mod game;
mod game_own_words;
mod rules;
mod ship_and_cell;
mod steps;

use clap::ValueEnum;
use clap::builder::PossibleValue;

pub use declaration::*;
pub use rules::*;

pub const ALL: &[&Assignment] = &[
    &steps::ASSIGNMENT,
    &game::ASSIGNMENT,
    &game_own_words::ASSIGNMENT,
    &ship_and_cell::ASSIGNMENT,
];
pub const DEFAULT: &Assignment = ALL[0];

pub fn named(name: &str) -> Option<&'static Assignment> {
    ALL.iter().copied().find(|one| one.name == name)
}

impl ValueEnum for &'static Assignment {
    fn value_variants<'a>() -> &'a [Self] {
        ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.about))
    }
}
