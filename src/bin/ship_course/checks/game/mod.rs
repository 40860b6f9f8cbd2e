//! Judges a whole game, in any language and in any words, by playing it in dialogue.
//!
//! The [`census`] judges the many fleets that a [`survey`] reads off cheat seas. The [`player`] then
//! plays the [`scripts`], each at a [`table`], aiming at the fleet of that same run. [`turns`]
//! examines each [`record`], and the [`referee`] charges each fault to one property.
//! Only [`wording`] and [`replays`] know our handout's texts.

mod census;
mod chart;
mod endings;
mod fleets;
mod player;
mod record;
mod referee;
mod replays;
mod reports;
mod scene;
mod scripts;
mod seas;
mod sizes;
mod survey;
mod table;
mod turns;
mod wording;

use std::io;

use crate::assignments::{CHEAT_LOGS, GameCheck, PLAY_LOGS, Property, Rules};
use crate::model::{Failure, Kind, Verdict};
use crate::run::{Program, Run};
use crate::transcript::WATER;
use census::Census;
use player::{Player, SEEDS};
use referee::Referee;

/// All that was found out about a program. It does not depend on which checks have points.
pub struct Judgement<'a> {
    player: Player<'a>,
    census: Census,
    referee: Referee<'a>,
    /// Why the program shows no sea at all, or no fleet.
    no_sea: Option<Failure>,
    no_fleet: Option<Failure>,
}

impl<'a> Judgement<'a> {
    /// The fleets are surveyed for as long as these checks need.
    pub fn make(program: &'a Program, rules: &'a Rules, checks: &[GameCheck]) -> io::Result<Self> {
        for prompt in wording::prompts() {
            program.expect_prompt(&prompt);
        }
        let mut player = Player::new(program, rules);
        let games = player.get_acquainted()?;
        let (mut census, mut no_sea, mut no_fleet) = (Census::default(), None, None);
        if games[0].first_sea().is_none() {
            no_sea = Some(scene::without_a_sea(program, rules, &games[0]));
        } else if let Some(first) = games.iter().find(|game| game.shown_fleet().is_some()) {
            let properties = checks.iter().map(|(property, _)| *property);
            census = Census::take(
                &mut player,
                properties.filter(|own| own.is_of_fleets()).collect(),
                first,
            )?;
        } else {
            no_fleet = Some(scene::in_turn(
                program,
                rules,
                &games[0],
                0,
                Property::CheatMode,
                seas::HIDES_SHIPS,
            ));
        }
        let mut referee = Referee::new(program, rules);
        games.into_iter().for_each(|game| referee.examine(game));
        let mut judgement = Judgement {
            player,
            census,
            referee,
            no_sea,
            no_fleet,
        };
        if judgement.no_sea.is_none() {
            judgement.play()?;
        }
        Ok(judgement)
    }

    /// How the very first start ended.
    pub fn first_run(&self) -> &Run {
        &self.referee.games[0].game.run
    }

    /// What was printed, if that may be a good sea in a layout that the judge cannot read.
    /// A person must then decide.
    pub fn illegible_sea(&self) -> Option<String> {
        let (game, rules) = (&self.referee.games[0].game, self.player.rules);
        let opening = game.log(game.turns[0].exchanges.clone());
        let is_astray = |property| {
            let failure = self.referee.failure(property);
            failure.is_some_and(|failure| matches!(failure.kind, Kind::BrokeRule(_)))
        };
        let is_illegible = match game.first_sea() {
            None => opening.matches(WATER).count() >= rules.rows * rules.columns / 2,
            Some(sea) => {
                sea.size() != rules.size()
                    && [Property::Aim, Property::Marks].into_iter().any(is_astray)
            }
        };
        (is_illegible && !rules.is_our_handout && !game.ends_in(0)).then_some(opening)
    }

    pub fn verdict(&self, (property, check): &GameCheck) -> io::Result<Verdict> {
        use Property::{CheatSnapshots, PlaySnapshots, ReferenceFleets};
        let failure = match (property, self.no_sea.as_ref().or(self.no_fleet.as_ref())) {
            (PlaySnapshots | CheatSnapshots | ReferenceFleets, Some(obstacle)) => {
                Some(obstacle.consequence())
            }
            (PlaySnapshots, _) => replays::snapshots(self, PLAY_LOGS)?,
            (CheatSnapshots, _) => replays::snapshots(self, CHEAT_LOGS)?,
            (ReferenceFleets, _) => replays::fleets(self),
            _ => self.failure(*property),
        };
        Ok(Verdict::new(check, failure))
    }

    fn failure(&self, property: Property) -> Option<Failure> {
        match &self.no_sea {
            Some(failure) if property == Property::Welcome => {
                self.referee.failure(property).map(|_| failure.clone())
            }
            Some(failure) if property == Property::Sea => Some(failure.clone()),
            Some(failure) => Some(failure.consequence()),
            None if property.is_of_fleets() => {
                let own = self.census.failures.get(&property).cloned();
                self.no_fleet.as_ref().map(Failure::consequence).or(own)
            }
            None => self.referee.failure(property),
        }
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
            self.census
                .failures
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
