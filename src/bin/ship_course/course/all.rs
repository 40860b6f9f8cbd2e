//! The list of the assignments.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::declaration::Assignment;
use super::{battleship, game, game_own_words, ship_and_cell, steps};
use crate::files::text;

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

/// The assignment that these names after `--only` are for. That is the project if one of them
/// names a part of it, even with a typing mistake, and otherwise the default.
pub fn with(names: &[String]) -> &'static Assignment {
    let parts: Vec<&str> = PROJECT.parts().iter().map(|part| part.name).collect();
    let mut known: Vec<&str> = DEFAULT.checks().iter().map(|check| check.name).collect();
    known.extend(&parts);
    for name in names {
        let is_a_number = name.parse::<usize>().is_ok();
        if !is_a_number && parts.contains(&text::nearest(name, known.iter().copied())) {
            return PROJECT;
        }
    }
    DEFAULT
}

impl ValueEnum for &'static Assignment {
    fn value_variants<'a>() -> &'a [Self] {
        ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.about))
    }
}
