//! Looks at a program's fleets, seed after seed, until they say enough.

use std::io;
use std::time::Duration;

use ship_sinking::game::SIZE_CHANCES;
use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::ship::Ship;

use super::examiner::{Examiner, SEEDS, Sighting};
use super::fleet::Fleet;

/// The fleets to play on, at the least.
const FEW: usize = 4;
/// Enough to meet a fault that only some fleets have.
const MANY: usize = 40;
/// A ship lies at a given edge with a chance of 1 in 20 or more. That any of the eight edges is
/// missed by this many ships has a chance below 1 in a billion.
pub const ENOUGH_SHIPS: usize = 480;

/// The chances of sizes 2, 3 and 4, in percent, that known mistakes give.
const WRONG_CHANCES: [([f64; 3], &str); 11] = [
    ([33.3, 33.3, 33.3], "equal chances"),
    ([26.0, 32.0, 42.0], "a size that is drawn anew on every try"),
    ([50.0, 30.0, 20.0], "the chances in reverse order"),
    ([30.0, 20.0, 50.0], "the chances of sizes 2 and 3 swapped"),
    ([20.0, 50.0, 30.0], "the chances of sizes 3 and 4 swapped"),
    ([20.0, 40.0, 40.0], "a second draw for sizes 3 and 4"),
    ([20.0, 24.0, 56.0], "a second draw for sizes 3 and 4"),
    ([25.0, 25.0, 50.0], "quarters in place of percentages"),
    ([10.0, 30.0, 60.0], "a bound that is off by one"),
    ([10.0, 40.0, 50.0], "a bound that is off by one"),
    ([20.0, 15.0, 65.0], "bounds that do not add up"),
];
/// Right chances ever reach these odds for one alternative at most once in as many programs,
/// however often we look. For all eleven, that is once in 1.8 million.
const ODDS_TO_CONVICT: f64 = 20_000_000.0;
const ODDS_TO_ACQUIT: f64 = 500.0;

/// How the fleet depends on the seed.
#[derive(Clone, Copy, PartialEq)]
pub enum Seeding {
    Follows,
    /// The same seed gives different fleets.
    Changes,
    /// Different seeds give the same few fleets.
    Stuck,
}

pub struct Survey {
    /// Each with a fleet that was not seen before.
    pub sightings: Vec<Sighting>,
    /// The first seed that showed no fleet.
    pub blank: Option<Sighting>,
    pub seeding: Seeding,
}

impl Survey {
    /// Without `thorough`, it looks only for fleets to play on.
    pub fn make(examiner: &mut Examiner, thorough: bool) -> io::Result<Survey> {
        let mut survey = Survey {
            sightings: Vec::new(),
            blank: None,
            seeding: Seeding::Follows,
        };
        let (mut blanks, mut repeats, mut time_outs) = (0, 0, 0);
        for &seed in SEEDS.iter() {
            let sighting = examiner.look(seed)?;
            time_outs += usize::from(sighting.run.end.is_time_out());
            match &sighting.fleet {
                None => {
                    blanks += 1;
                    survey.blank.get_or_insert(sighting);
                }
                Some(fleet) if survey.fleets().any(|seen| seen.cells == fleet.cells) => {
                    repeats += 1
                }
                Some(_) => survey.sightings.push(sighting),
            }
            let seen = survey.sightings.len();
            let is_hopeless = blanks > 2 + 4 * seen || repeats > 8 + seen || time_outs > 4;
            let is_sound = survey.fleets().all(|fleet| fleet.misshapen().is_none());
            let is_enough = match (thorough, is_sound) {
                (_, false) => {
                    let can_play = survey
                        .fleets()
                        .any(|fleet| fleet.doubts(true) == (false, false, false));
                    seen >= MANY
                        && (can_play || seen >= 4 * MANY)
                        && (!thorough || survey.has_seen_all())
                }
                (false, true) => seen >= FEW,
                (true, true) => seen >= MANY && survey.has_seen_all() && survey.sizes_are_decided(),
            };
            if is_hopeless || is_enough {
                break;
            }
        }

        if let Some(first) = survey.sightings.first() {
            let is_stuck = repeats > survey.sightings.len();
            // A generator that is seeded by the clock looks stuck for a second.
            let pause = Duration::from_millis(if repeats > 0 { 1100 } else { 0 });
            let again = examiner.look_again(first.seed, pause)?.fleet;
            if again.map(|fleet| fleet.cells) != first.fleet.clone().map(|fleet| fleet.cells) {
                survey.seeding = Seeding::Changes;
            } else if is_stuck {
                survey.seeding = Seeding::Stuck;
            }
        }
        Ok(survey)
    }

    pub fn fleets(&self) -> impl Iterator<Item = &Fleet> {
        self.sightings.iter().flat_map(|sighting| &sighting.fleet)
    }

    pub fn ships(&self) -> impl Iterator<Item = &Ship> {
        self.fleets().flat_map(|fleet| &fleet.ships)
    }

    pub fn has_misshapen_ships(&self) -> bool {
        self.fleets().any(|fleet| fleet.misshapen().is_some())
    }

    /// Whether what was never seen can be called missing.
    pub fn is_conclusive(&self) -> bool {
        self.ships().count() >= ENOUGH_SHIPS || self.seeding == Seeding::Stuck
    }

    fn has_seen_all(&self) -> bool {
        let has_all = self.missing_edge().is_none() && self.missing_orientation().is_none();
        self.is_conclusive() || (has_all && self.fleets().any(Fleet::has_touching_ships))
    }

    pub fn missing_orientation(&self) -> Option<&'static str> {
        // What is left of an overlapped ship may be one cell, which runs neither way.
        let has = |way| {
            self.ships()
                .any(|ship| ship.orientation() == way && ship.size() > 1)
        };
        let ways = [(Horizontal, "horizontal"), (Vertical, "vertical")];
        ways.into_iter()
            .find(|(way, _)| !has(*way))
            .map(|(_, name)| name)
    }

    /// An edge that no ship of some orientation reaches, if that orientation occurs at all.
    pub fn missing_edge(&self) -> Option<String> {
        let edges = ["top row", "bottom row", "first column", "last column"];
        for (way, name) in [(Horizontal, "horizontal"), (Vertical, "vertical")] {
            let (mut reached, mut count) = ([false; 4], 0);
            for fleet in self.fleets() {
                for ship in fleet.ships.iter().filter(|ship| ship.orientation() == way) {
                    let end = super::fleet::cells_of(ship)[ship.size() - 1];
                    reached[0] |= ship.row() == 0;
                    reached[1] |= end.row + 1 == fleet.cells.len();
                    reached[2] |= ship.column() == 0;
                    reached[3] |= end.column + 1 == fleet.cells[0].len();
                    count += 1;
                }
            }
            if let Some(edge) = reached
                .iter()
                .position(|reached| !reached)
                .filter(|_| count > 0)
            {
                return Some(format!("no {name} ship reaches the {}", edges[edge]));
            }
        }
        None
    }

    pub fn size_counts(&self) -> [usize; 3] {
        [2, 3, 4].map(|size| self.ships().filter(|ship| ship.size() == size).count())
    }

    /// For each mistake, the logarithm of how much likelier it makes these sizes than the rule does.
    fn evidence(&self) -> impl Iterator<Item = (f64, &'static str)> {
        let counts = self.size_counts();
        WRONG_CHANCES.iter().map(move |(wrong, mistake)| {
            let each = (0..3).map(|size| {
                counts[size] as f64 * (wrong[size] / f64::from(SIZE_CHANCES[size].1)).ln()
            });
            (each.sum(), *mistake)
        })
    }

    /// The mistake that the sizes prove, if any.
    pub fn wrong_chances(&self) -> Option<&'static str> {
        // By the rule, 1 fleet in 250 has ships of one size only.
        let is_uniform = |fleet: &&Fleet| {
            fleet.ships.len() > 4
                && fleet
                    .ships
                    .iter()
                    .all(|ship| ship.size() == fleet.ships[0].size())
        };
        if self.fleets().take(MANY).filter(is_uniform).count() >= MANY / 4 {
            return Some("one size for the whole fleet");
        }
        let (evidence, mistake) = self.evidence().max_by(|a, b| a.0.total_cmp(&b.0))?;
        (evidence >= ODDS_TO_CONVICT.ln()).then_some(mistake)
    }

    fn sizes_are_decided(&self) -> bool {
        let is_cleared = self
            .evidence()
            .all(|(evidence, _)| evidence <= -ODDS_TO_ACQUIT.ln());
        is_cleared || self.wrong_chances().is_some()
    }
}
