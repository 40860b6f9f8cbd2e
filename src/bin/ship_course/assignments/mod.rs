//! The assignments, and the checks that each is graded by.

use std::fmt;

use clap::ValueEnum;

use crate::checks::{Check, game, homework, steps, whole_games};

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum Assignment {
    /// The Ship Sinking Game in ten steps, in a starter crate
    #[default]
    Steps,
    /// The Ship Sinking Game, written freely in Rust, Java, Python or C
    Game,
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
                let play = game::PLAY_CHECKS.iter().map(|play| Check {
                    points: 1.0,
                    ..play.check
                });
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
            Assignment::Game => {
                let mut checks: Vec<Check> =
                    game::PLAY_CHECKS.iter().map(|play| play.check).collect();
                // A student needs the welcome and a cheat sea before any fleet can be seen.
                checks.splice(3..3, game::FLEET_CHECKS.iter().map(|fleet| fleet.check));
                checks
            }
        }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let value = self.to_possible_value().ok_or(fmt::Error)?;
        formatter.write_str(value.get_name())
    }
}
