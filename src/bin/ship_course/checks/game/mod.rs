//! Judges a whole game, in any language and in any words, by playing it in dialogue.
//!
//! The [`survey`] reads many fleets off cheat seas, and [`fleets`] judges them. The [`player`] then
//! plays the [`scripts`], each at a [`table`], aiming at the fleet of that same run. [`turns`] and
//! [`endings`] examine each [`record`], and the [`referee`] charges each fault to one property.
//! Only [`wording`] knows our handout's texts.

mod endings;
mod fleets;
mod player;
mod record;
mod referee;
mod rules;
mod scene;
mod scripts;
mod sizes;
mod survey;
mod table;
mod turns;
mod wording;

use std::collections::HashMap;
use std::io;

pub use player::Player;
pub use record::Game;
pub use rules::{GameCheck, Property, Rules};
pub use scene::again;

use crate::model::{Cause, Failure, Verdict};
use crate::run::{Program, Run};
use crate::transcript::Fleet;
use player::SEEDS;
use referee::Referee;
use survey::Survey;

/// Enough fleets to notice that ships overlap, before any is played on.
const FEWEST_FLEETS: usize = 20;

/// All that was found out about a program. It does not depend on which checks have points.
pub struct Judgement<'a> {
    pub player: Player<'a>,
    referee: Referee<'a>,
    fleet_failures: HashMap<Property, Failure>,
    /// Why the program shows no sea at all, or no fleet.
    no_sea: Option<Failure>,
    no_fleet: Option<Failure>,
    /// The first starts, if they were real ones.
    pub looks: Vec<Game>,
}

impl<'a> Judgement<'a> {
    /// The fleets are surveyed for as long as these checks need.
    pub fn make(program: &'a Program, rules: &'a Rules, checks: &[GameCheck]) -> io::Result<Self> {
        let mut judgement = Judgement {
            player: Player::new(program, rules),
            referee: Referee::new(program, rules),
            fleet_failures: HashMap::new(),
            no_sea: None,
            no_fleet: None,
            looks: Vec::new(),
        };
        let games = judgement.player.get_acquainted()?;
        let seen = games
            .iter()
            .find_map(|game| Some((game.seed, game.shown_fleet()?)));
        let failure =
            |summary| scene::in_turn(program, rules, &games[0], 0, Property::CheatMode, summary);
        match seen {
            _ if games[0].first_sea().is_none() => {
                let failure = failure(silence(&games[0]));
                let advice = (failure.cause != Cause::Unwritten).then(|| first_steps(rules));
                judgement.no_sea = Some(Failure { advice, ..failure });
            }
            None => judgement.no_fleet = Some(failure("cheat mode hides ships")),
            Some((seed, fleet)) => judgement.survey(checks, seed, &fleet)?,
        }
        games
            .into_iter()
            .for_each(|game| judgement.referee.examine(game));
        if judgement.no_sea.is_none() {
            judgement.play()?;
        }
        Ok(judgement)
    }

    /// How the very first start ended.
    pub fn first_run(&self) -> &Run {
        &self.referee.games[0].game.run
    }

    pub fn verdict(&self, (property, check): &GameCheck) -> Verdict {
        Verdict::new(check, self.failure(*property))
    }

    /// Why no fleet could be seen, if so.
    pub fn obstacle(&self) -> Option<&Failure> {
        self.no_sea.as_ref().or(self.no_fleet.as_ref())
    }

    fn failure(&self, property: Property) -> Option<Failure> {
        match &self.no_sea {
            Some(failure) if property == Property::Welcome => {
                self.referee.failure(property).map(|_| failure.clone())
            }
            Some(failure) if property == Property::Sea => Some(failure.clone()),
            Some(failure) => Some(failure.consequence()),
            None if property.is_of_fleets() => {
                let own = self.fleet_failures.get(&property).cloned();
                self.no_fleet.as_ref().map(Failure::consequence).or(own)
            }
            None => self.referee.failure(property),
        }
    }

    /// `fleet` is the one that a first start has shown for `seed`.
    fn survey(&mut self, checks: &[GameCheck], seed: Option<u32>, fleet: &Fleet) -> io::Result<()> {
        let player = &self.player;
        let mut open: Vec<Property> = checks.iter().map(|(property, _)| *property).collect();
        open.retain(|property| property.is_of_fleets());
        let is_enough = |survey: &Survey, open: &[Property]| {
            survey.sightings.len() >= FEWEST_FLEETS
                && open
                    .iter()
                    .all(|&property| fleets::is_settled(survey, property))
                && fleets::has_fleet_to_play_on(survey)
        };
        // A shortcut may pass a check, but only real starts can fail one.
        let quick = Survey::in_a_host(player, |survey| is_enough(survey, &open))?;
        let quick = quick.filter(|survey| survey.fleets().next().is_some());
        if let Some(quick) = &quick {
            open.retain(|&property| fleets::fault(quick, property).is_some());
        }
        let as_many = quick.as_ref().map_or(0, |quick| quick.sightings.len());
        let survey = match quick {
            Some(quick) if open.is_empty() => quick,
            _ => Survey::by_starts(player, |survey| {
                let is_confirmed = |&property: &Property| fleets::fault(survey, property).is_some();
                is_enough(survey, &open)
                    && (survey.sightings.len() >= as_many || open.iter().all(is_confirmed))
            })?,
        };
        for property in open {
            if let Some((summary, sighting)) = fleets::fault(&survey, property) {
                let game = sighting
                    .game
                    .as_ref()
                    .expect("a fault is confirmed by a real start");
                let failure = scene::in_fleets(
                    player.program,
                    player.rules,
                    game,
                    survey.fleets().count(),
                    &summary,
                );
                self.fleet_failures.insert(property, failure);
            }
        }
        let follows_seed = self.follows_seed(&survey, seed, fleet)?;
        self.player.study(&survey, follows_seed);
        self.looks = survey
            .sightings
            .into_iter()
            .take(FEWEST_FLEETS)
            .flat_map(|sighting| sighting.game)
            .collect();
        Ok(())
    }

    fn follows_seed(
        &mut self,
        survey: &Survey,
        seed: Option<u32>,
        fleet: &Fleet,
    ) -> io::Result<bool> {
        let Some(seed) = seed else {
            return Ok(false);
        };
        let is_same =
            |other: Option<&Fleet>| other.is_some_and(|other| other.sea.cells == fleet.sea.cells);
        let mut sightings = survey
            .sightings
            .iter()
            .filter(|sighting| sighting.seed == seed);
        if !sightings.any(|sighting| is_same(sighting.fleet.as_ref())) {
            let game = self.player.look(seed)?;
            if !is_same(game.shown_fleet().as_ref()) {
                let summary = "the same seed gives different fleets";
                let failure = scene::with_two_fleets(self.player.program, &game, summary);
                self.fleet_failures.insert(Property::Seed, failure);
            }
            return Ok(false);
        }
        Ok(survey.waits == 0)
    }

    fn play(&mut self) -> io::Result<()> {
        let (program, rules) = (self.player.program, self.player.rules);
        self.referee.examine(self.player.take_aim()?);
        for scripts in scripts::rounds(rules) {
            let (player, sound) = (&self.player, self.referee.sound());
            let numbered: Vec<_> = scripts.into_iter().enumerate().collect();
            let games = player.each(&numbered, |&(number, script)| {
                player.play(script, number, &sound)
            })?;
            games
                .into_iter()
                .for_each(|game| self.referee.examine(game));
        }
        let games = || self.referee.games.iter().map(|examined| &examined.game);
        if let Some(failed) = games().find_map(|game| game.failed_start.as_ref()) {
            let failure = scene::in_fleets(program, rules, failed, 1, "some starts show no fleet");
            self.fleet_failures
                .entry(Property::ShipCount)
                .or_insert(failure);
        }
        if rules.is_our_handout {
            // Colour is fine on a terminal, if it stays out of files.
            let in_a_pipe = || program.run(&self.player.arguments(SEEDS[0]), "n\n0\n0\nq\n");
            let is_coloured =
                games().any(|game| game.has_colour) && in_a_pipe()?.output.contains('\x1b');
            self.referee.examine_wording(is_coloured);
        }
        Ok(())
    }
}

/// What a program does in place of showing a sea.
fn silence(game: &Game) -> &'static str {
    match (
        game.whole_log().trim().is_empty(),
        game.turns[0].is_cut_short,
        game.ends_in(0),
    ) {
        (true, true, _) => "the program ends without printing anything",
        (_, true, _) => "the program ends without waiting for an answer",
        (_, _, true) => "the program ends without showing a sea",
        _ => "no sea shows after the mode is chosen",
    }
}

fn first_steps(rules: &Rules) -> String {
    let start = if rules.is_our_handout {
        "with two arguments, --seed and a number"
    } else {
        "without arguments"
    };
    format!(
        "Your program is started {start}. It must run its main, ask for the mode, read the answer, \
         and print the sea with each row behind its number. Nothing else can be checked before that works."
    )
}
