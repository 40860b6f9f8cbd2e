//! The fleets that a program has shown, start after start.

use std::collections::{BTreeMap, HashSet};

use super::fleet::{Fleet, Ship};
use super::game::Game;
use crate::course::Rules;

/// What one start of the program has shown.
pub struct Sighting {
    pub seed: u32,
    pub fleet: Option<Fleet>,
    /// Whether the start before it showed the same fleet, as happens with a generator that the clock seeds.
    pub is_repeat: bool,
    /// `None` if the start was made in a host.
    pub game: Option<Game>,
}

pub struct Sample<'a> {
    pub rules: &'a Rules,
    pub sightings: Vec<Sighting>,
    /// How often a new fleet came only after a wait for the clock.
    pub waits: usize,
    /// How many of the last waits for the clock brought no new fleet.
    pub vain_waits: usize,
    /// Whether some ship is misshapen, as happens where ships overlap.
    may_overlap: bool,
    /// Whether ships reach beyond the part of the sea that is shown.
    is_cut_off: bool,
    /// How many fleets have each number of letters.
    counts: BTreeMap<usize, usize>,
    different: HashSet<Vec<Vec<char>>>,
}

impl<'a> Sample<'a> {
    pub fn new(rules: &'a Rules) -> Sample<'a> {
        Sample {
            rules,
            sightings: Vec::new(),
            waits: 0,
            vain_waits: 0,
            may_overlap: false,
            is_cut_off: false,
            counts: BTreeMap::new(),
            different: HashSet::new(),
        }
    }

    pub fn add(&mut self, seed: u32, fleet: Option<Fleet>, game: Option<Game>) {
        let mut is_repeat = false;
        if let Some(fleet) = &fleet {
            let last = self
                .sightings
                .iter()
                .rev()
                .find_map(|sighting| sighting.fleet.as_ref());
            is_repeat = last.is_some_and(|last| last.sea.cells == fleet.sea.cells);
            self.different.insert(fleet.sea.cells.clone());
            *self.counts.entry(fleet.letters().len()).or_insert(0) += 1;
            self.may_overlap |= self.misshapen(fleet).is_some();
            self.is_cut_off |= fleet.ships.iter().any(|ship| self.is_stump(fleet, ship));
        }
        self.sightings.push(Sighting {
            seed,
            fleet,
            is_repeat,
            game,
        });
    }

    pub fn add_game(&mut self, seed: u32, game: Game) {
        // A crash in the middle of drawing leaves a part of a sea, which says nothing about the fleet.
        let fleet = game
            .shown_fleet()
            .filter(|fleet| !game.record.ends_in(0) || fleet.sea.size() == self.rules.size());
        self.add(seed, fleet, Some(game));
    }

    /// The starts that show a new fleet, each with that fleet.
    pub fn new_fleets(&self) -> impl Iterator<Item = (&Sighting, &Fleet)> {
        let new = self.sightings.iter().filter(|sighting| !sighting.is_repeat);
        new.filter_map(|sighting| Some((sighting, sighting.fleet.as_ref()?)))
    }

    pub fn fleets(&self) -> impl Iterator<Item = &Fleet> {
        self.new_fleets().map(|(_, fleet)| fleet)
    }

    /// The starts that show no fleet.
    pub fn blanks(&self) -> impl Iterator<Item = &Sighting> {
        self.sightings
            .iter()
            .filter(|sighting| sighting.fleet.is_none())
    }

    pub fn repeats(&self) -> usize {
        self.sightings
            .iter()
            .filter(|sighting| sighting.is_repeat)
            .count()
    }

    /// Whether waiting for the clock brings no new fleet. A ship has at least 10 places,
    /// so chance puts seven ships where they were before less than once in a million.
    pub fn is_frozen(&self) -> bool {
        self.vain_waits * self.rules.ships >= 7
    }

    /// Whether it shows the same few fleets again and again. With few ships, there are only a few.
    pub fn is_stuck(&self) -> bool {
        let shown = self.sightings.len() - self.blanks().count();
        // Each ship has at least two places, whatever the others do.
        let surely_possible = 2_usize.pow(self.rules.ships as u32);
        let fewest = (shown / 2).min(surely_possible + 1);
        self.is_frozen() || (self.waits == 0 && self.different.len() < fewest)
    }

    /// Whether the fleet's ships can be told apart. If they all share one letter, each of them must lie alone.
    pub fn is_legible(&self, fleet: &Fleet) -> bool {
        fleet.letters().len() > 1
            || (fleet.ships.len() >= self.rules.ships && !fleet.has_touching_ships())
    }

    /// A ship that is no straight line, or that has a size which no ship may have.
    pub fn misshapen<'b>(&self, fleet: &'b Fleet) -> Option<&'b Ship> {
        if !self.is_legible(fleet) {
            return None;
        }
        fleet.ships.iter().find(|ship| {
            let is_right =
                ship.orientation().is_some() && self.rules.sizes.contains_key(&ship.cells.len());
            !is_right && !self.is_stump(fleet, ship)
        })
    }

    /// Whether the ship is too short only because the sea is shown too small.
    fn is_stump(&self, fleet: &Fleet, ship: &Ship) -> bool {
        let (rows, columns) = fleet.sea.size();
        let size = ship.cells.len();
        let is_small = rows < self.rules.rows || columns < self.rules.columns;
        let is_short = size < self.rules.largest_ship() && !self.rules.sizes.contains_key(&size);
        is_small && is_short && fleet.ends_at_an_edge(ship)
    }

    pub fn may_hide_ships(&self) -> bool {
        self.may_overlap || self.is_cut_off
    }

    pub fn most_letters(&self) -> usize {
        self.counts.keys().copied().max().unwrap_or(0)
    }

    /// Whether the fleet has as many letters as most have. Where ships may hide, only the fullest show them all.
    pub fn is_usual(&self, fleet: &Fleet) -> bool {
        let commonest = self.counts.iter().max_by_key(|(_, fleets)| **fleets);
        let usual = match commonest {
            Some((&letters, _)) if !self.may_hide_ships() => letters,
            _ => self.most_letters(),
        };
        fleet.letters().len() >= usual
    }

    /// Whether the ship is sure to be just what is seen of it.
    pub fn is_whole(&self, fleet: &Fleet, ship: &Ship) -> bool {
        let may_go_on = (self.may_overlap && fleet.ends_at_a_ship(ship))
            || (self.is_cut_off && fleet.ends_at_an_edge(ship));
        let is_short = ship.cells.len() < self.rules.largest_ship();
        self.is_legible(fleet) && !(is_short && may_go_on)
    }

    /// Whether every cell of every ship is sure to be in sight, so that a game on this fleet can be won.
    pub fn is_sure(&self, fleet: &Fleet) -> bool {
        self.is_usual(fleet) && fleet.ships.iter().all(|ship| self.is_whole(fleet, ship))
    }
}
