//! Looks at a program's fleets, start after start, until they say enough.

use std::time::Duration;
use std::{io, thread};

use super::player::{Player, SEEDS};
use super::record::Game;
use crate::assignments::Rules;
use crate::run::Dialogue;
use crate::transcript::{self, Fleet, Ship};

/// The evidence is weighed after each batch of starts.
const BATCH: usize = 10;
/// A generator that is seeded by the clock may give one fleet for a whole second.
const CLOCK_TICK: Duration = Duration::from_millis(1010);
const MOST_WAITS: usize = 64;
const MOST_TIME_OUTS: usize = 20;

/// One start.
pub struct Sighting {
    pub seed: u32,
    pub fleet: Option<Fleet>,
    /// Whether an earlier start showed the same fleet.
    is_repeat: bool,
    /// `None` if the start was made in a host.
    pub game: Option<Game>,
}

pub struct Survey<'a> {
    pub rules: &'a Rules,
    pub sightings: Vec<Sighting>,
    /// How often a new fleet came only after a wait.
    pub waits: usize,
    is_waiting_in_vain: bool,
}

impl<'a> Survey<'a> {
    fn new(rules: &'a Rules) -> Survey<'a> {
        Survey {
            rules,
            sightings: Vec::new(),
            waits: 0,
            is_waiting_in_vain: false,
        }
    }

    /// Starts the program as its author would.
    pub fn by_starts(player: &Player<'a>, is_enough: impl Fn(&Survey) -> bool) -> io::Result<Self> {
        let mut survey = Survey::new(player.rules);
        for seeds in SEEDS.chunks(BATCH) {
            let is_one_by_one = survey.follows_the_clock();
            for seeds in seeds.chunks(if is_one_by_one { 1 } else { BATCH }) {
                thread::sleep(CLOCK_TICK * u32::from(is_one_by_one && !survey.is_waiting_in_vain));
                let games = player.each(seeds, |&seed| player.look(seed))?;
                for (&seed, game) in seeds.iter().zip(games) {
                    survey.add(seed, game.whole_fleet(player.rules), Some(game));
                }
                survey.note_wait(is_one_by_one);
            }
            if survey.is_hopeless() || is_enough(&survey) {
                break;
            }
        }
        Ok(survey)
    }

    /// The shortcut. `None` if the program has no host, or stops it.
    pub fn in_a_host(
        player: &Player<'a>,
        is_enough: impl Fn(&Survey) -> bool,
    ) -> io::Result<Option<Self>> {
        let Some(host) = player.program.in_its_host() else {
            return Ok(None);
        };
        let (answer, count) = player.revealing;
        let (mut dialogue, _) = Dialogue::start(&host, &vec![answer.into(); count])?;
        let mut survey = Survey::new(player.rules);
        for seeds in SEEDS.chunks(BATCH) {
            let starts: Vec<String> = seeds
                .iter()
                .map(|&seed| player.arguments(seed).join(" "))
                .collect();
            let reply = dialogue.say(&starts.join(","))?;
            if dialogue.has_ended() || reply.matches('\0').count() != seeds.len() {
                return Ok(None);
            }
            for (&seed, printed) in seeds.iter().zip(reply.split('\0')) {
                let reply = player.read(&transcript::plain(printed));
                survey.add(seed, reply.seas.iter().rev().find_map(Fleet::read), None);
            }
            if survey.is_hopeless() || is_enough(&survey) {
                break;
            }
        }
        Ok(Some(survey))
    }

    fn add(&mut self, seed: u32, fleet: Option<Fleet>, game: Option<Game>) {
        let is_seen = |fleet: &Fleet| self.fleets().any(|seen| seen.sea.cells == fleet.sea.cells);
        let is_repeat = fleet.as_ref().is_some_and(is_seen);
        self.sightings.push(Sighting {
            seed,
            fleet,
            is_repeat,
            game,
        });
    }

    fn follows_the_clock(&self) -> bool {
        self.waits > 0 || 2 * self.repeats() > self.sightings.len()
    }

    fn note_wait(&mut self, has_waited: bool) {
        if has_waited && !self.is_waiting_in_vain {
            let is_repeat = self.sightings.last().is_some_and(|last| last.is_repeat);
            self.is_waiting_in_vain = is_repeat;
            self.waits += usize::from(!is_repeat);
        }
    }

    fn is_hopeless(&self) -> bool {
        let (seen, games) = (
            self.fleets().count(),
            self.sightings.iter().flat_map(|sighting| &sighting.game),
        );
        let time_outs = games.filter(|game| game.run.end.is_time_out()).count();
        let is_stuck = self.repeats() >= 2 * BATCH + seen || self.is_waiting_in_vain;
        self.blanks().count() >= BATCH + 4 * seen
            || time_outs >= MOST_TIME_OUTS
            || self.waits >= MOST_WAITS
            || is_stuck
    }

    /// Whether it shows the same few fleets again and again.
    pub fn is_stuck(&self) -> bool {
        self.is_waiting_in_vain || (self.waits == 0 && self.repeats() > self.fleets().count())
    }

    fn repeats(&self) -> usize {
        self.sightings
            .iter()
            .filter(|sighting| sighting.is_repeat)
            .count()
    }

    pub fn blanks(&self) -> impl Iterator<Item = &Sighting> {
        self.sightings
            .iter()
            .filter(|sighting| sighting.fleet.is_none())
    }

    /// Each fleet once, with the start that showed it.
    pub fn new_fleets(&self) -> impl Iterator<Item = (&Sighting, &Fleet)> {
        let new = self.sightings.iter().filter(|sighting| !sighting.is_repeat);
        new.filter_map(|sighting| Some((sighting, sighting.fleet.as_ref()?)))
    }

    pub fn fleets(&self) -> impl Iterator<Item = &Fleet> {
        self.new_fleets().map(|(_, fleet)| fleet)
    }

    pub fn has_misshapen_ships(&self) -> bool {
        self.fleets()
            .any(|fleet| misshapen(fleet, self.rules).is_some())
    }
}

/// A ship that is no straight line, or of a size that no ship has.
pub fn misshapen<'a>(fleet: &'a Fleet, rules: &Rules) -> Option<&'a Ship> {
    let has_good_size = |ship: &Ship| {
        rules
            .size_chances
            .iter()
            .any(|(size, _)| *size == ship.cells.len())
    };
    fleet
        .ships
        .iter()
        .find(|ship| ship.orientation().is_none() || !has_good_size(ship))
}
