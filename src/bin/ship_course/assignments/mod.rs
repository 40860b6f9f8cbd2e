//! The assignments. Each is one declaration, from which its starter, rubric and checks follow.

mod battleship;
mod declaration;
mod game;
mod game_own_words;
mod rules;
mod ship_and_cell;
mod steps;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::text;
pub use declaration::*;
pub use rules::*;

pub const ALL: &[&Assignment] = &[
    &steps::ASSIGNMENT,
    &game::ASSIGNMENT,
    &game_own_words::ASSIGNMENT,
    &ship_and_cell::ASSIGNMENT,
    PROJECT,
];
pub const DEFAULT: &Assignment = ALL[0];
/// The assignment that has parts.
pub const PROJECT: &Assignment = &battleship::ASSIGNMENT;

pub fn named(name: &str) -> Option<&'static Assignment> {
    ALL.iter().copied().find(|one| one.name == name)
}

/// The project if one of these names is nearest to a part of it, or else the default.
pub fn with(names: &[String]) -> &'static Assignment {
    let parts = || PROJECT.parts().iter().map(|part| part.name);
    let checks = || DEFAULT.checks().into_iter().map(|check| check.name);
    let is_a_part = |name: &String| {
        let nearest = text::nearest(name, checks().chain(parts()));
        parts().any(|part| part == nearest)
    };
    if names.iter().any(is_a_part) {
        PROJECT
    } else {
        DEFAULT
    }
}

impl ValueEnum for &'static Assignment {
    fn value_variants<'a>() -> &'a [Self] {
        ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.about))
    }
}
