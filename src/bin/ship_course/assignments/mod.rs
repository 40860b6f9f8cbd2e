//! The assignments, and the checks that each is graded by.

mod game;
mod game_own_words;

use std::fmt;

use clap::ValueEnum;

use crate::checks::game::{GameCheck, Rules};
use crate::checks::{homework, steps, whole_games};
use crate::model::Check;

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum Assignment {
    /// The Ship Sinking Game in ten steps, in a starter crate
    #[default]
    Steps,
    /// The Ship Sinking Game, written freely in Rust, Java, Python or C
    Game,
    /// The same game for a course with its own handout: any texts, and no seed
    GameOwnWords,
    /// The first homework of the Battleship project, in a starter crate
    ShipAndCell,
}

impl Assignment {
    pub fn named(name: &str) -> Option<Assignment> {
        Assignment::from_str(name, false).ok()
    }

    /// Its checks with their default points, in the order in which a student should mend them.
    pub fn checks(self) -> Vec<Check> {
        match self {
            Assignment::Steps => {
                let steps = steps::STEPS.iter().map(|step| step.check);
                let play = self.game_checks().into_iter().map(|(_, check)| check);
                steps.chain(whole_games::CHECKS).chain(play).collect()
            }
            Assignment::ShipAndCell => {
                let probes = homework::PROBES.iter().map(|probe| probe.check);
                let faults = homework::FAULTS.iter().map(|fault| fault.check);
                probes
                    .chain([homework::MAIN_PASSES])
                    .chain(faults)
                    .collect()
            }
            Assignment::Game | Assignment::GameOwnWords => self
                .game_checks()
                .into_iter()
                .map(|(_, check)| check)
                .collect(),
        }
    }

    /// Whether students write a whole program in any language, and fill in no starter.
    pub fn is_written_freely(self) -> bool {
        matches!(self, Assignment::Game | Assignment::GameOwnWords)
    }

    pub fn rules(self) -> &'static Rules {
        match self {
            Assignment::GameOwnWords => &game_own_words::RULES,
            _ => &game::RULES,
        }
    }

    /// Its checks that are judged by playing the game.
    pub fn game_checks(self) -> Vec<GameCheck> {
        match self {
            Assignment::Game => game::CHECKS.to_vec(),
            Assignment::GameOwnWords => game_own_words::CHECKS.to_vec(),
            // The fleets are held to the reference's instead.
            Assignment::Steps => {
                let play = game::CHECKS
                    .iter()
                    .filter(|(property, _)| !property.is_of_fleets());
                play.map(|&(property, check)| {
                    (
                        property,
                        Check {
                            points: 1.0,
                            ..check
                        },
                    )
                })
                .collect()
            }
            Assignment::ShipAndCell => Vec::new(),
        }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let value = self.to_possible_value().ok_or(fmt::Error)?;
        formatter.write_str(value.get_name())
    }
}
