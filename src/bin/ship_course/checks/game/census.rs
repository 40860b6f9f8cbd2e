//! The verdicts on a program's fleets. A shortcut may pass one, but only real starts can fail it.

use std::collections::HashMap;
use std::io;

use super::player::Player;
use super::record::Game;
use super::survey::Survey;
use super::{fleets, scene};
use crate::assignments::Property;
use crate::model::{Evidence, Failure};
use crate::transcript::Fleet;

/// Enough fleets to notice that ships overlap, before any is played on.
const FEWEST_FLEETS: usize = 20;

#[derive(Default)]
pub struct Census {
    pub failures: HashMap<Property, Failure>,
    /// The first starts, if they were real ones.
    pub looks: Vec<Game>,
}

impl Census {
    /// Surveys until the `properties` are settled, and tells the player what to play on.
    /// `first` is a game that has shown a fleet.
    pub fn take(
        player: &mut Player,
        properties: Vec<Property>,
        first: &Game,
    ) -> io::Result<Census> {
        let mut census = Census::default();
        let (survey, doubted) = survey(player, properties)?;
        for property in doubted {
            if let Some((summary, sighting)) = fleets::fault(&survey, property) {
                let game = sighting
                    .game
                    .as_ref()
                    .expect("a real start has confirmed it");
                let count = survey.fleets().count();
                let mut failure =
                    scene::in_fleets(player.program, player.rules, game, count, &summary);
                if survey.is_stuck() && fleets::needs_variety(property) {
                    let has_seed = player.rules.is_our_handout;
                    failure.evidence.push(Evidence::SameFleet { has_seed });
                }
                census.failures.insert(property, failure);
            }
        }
        let follows_seed = census.try_seed(player, &survey, first)?;
        player.study(&survey, follows_seed);
        let looks = survey.sightings.into_iter().take(FEWEST_FLEETS);
        census
            .looks
            .extend(looks.flat_map(|sighting| sighting.game));
        Ok(census)
    }

    /// Whether the first game's seed, if it had one, has given the same fleet in the survey.
    fn try_seed(&mut self, player: &Player, survey: &Survey, first: &Game) -> io::Result<bool> {
        let (Some(seed), Some(fleet)) = (first.seed, first.shown_fleet()) else {
            return Ok(false);
        };
        let is_same = |other: &Fleet| other.sea.cells == fleet.sea.cells;
        let sighting = survey
            .sightings
            .iter()
            .find(|sighting| sighting.seed == seed);
        if sighting
            .and_then(|sighting| sighting.fleet.as_ref())
            .is_some_and(is_same)
        {
            return Ok(survey.waits == 0);
        }
        let game = player.look(seed)?;
        if !game.shown_fleet().as_ref().is_some_and(is_same) {
            self.failures.insert(
                Property::Seed,
                scene::with_two_fleets(player.program, &game),
            );
        }
        Ok(false)
    }
}

/// The last survey that was needed, and the properties that the shortcut could not pass.
fn survey<'a>(
    player: &Player<'a>,
    mut open: Vec<Property>,
) -> io::Result<(Survey<'a>, Vec<Property>)> {
    let mut as_many = 0;
    let quick = Survey::in_a_host(player, |survey| is_enough(survey, &open))?;
    if let Some(quick) = quick.filter(|quick| quick.fleets().next().is_some()) {
        open.retain(|&property| fleets::fault(&quick, property).is_some());
        if open.is_empty() {
            return Ok((quick, open));
        }
        as_many = quick.sightings.len();
    }
    let real = Survey::by_starts(player, |survey| {
        let is_confirmed = |&property: &Property| fleets::fault(survey, property).is_some();
        let has_looked_as_long = survey.sightings.len() >= as_many;
        is_enough(survey, &open) && (has_looked_as_long || open.iter().all(is_confirmed))
    })?;
    Ok((real, open))
}

fn is_enough(survey: &Survey, open: &[Property]) -> bool {
    let is_settled = |&property: &Property| fleets::is_settled(survey, property);
    survey.sightings.len() >= FEWEST_FLEETS
        && open.iter().all(is_settled)
        && fleets::has_fleet_to_play_on(survey)
}
