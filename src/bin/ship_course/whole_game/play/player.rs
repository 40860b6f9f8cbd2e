//! Plays whole scripts against a program, each on a fleet that suits it.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::{io, thread};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::position::Position;

use super::manners::Manners;
use super::moves::Targets;
use super::running_game::{self, RunningGame};
use crate::course::{Rules, Texts};
use crate::files::kinds::prefer;
use crate::model::End;
use crate::run::Program;
use crate::whole_game::read::{Fleet, Game, Sample};
use crate::whole_game::script::{LOOK, ModeAnswer, Plan, Script};

/// The seeds to play with. They are scattered, because some generators start alike on neighbouring seeds.
pub static SEEDS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..480)
        .map(|_| rng.random_range(1..(1 << 31) - 1))
        .collect()
});

/// A program that fails on half of its starts fails this many in a row only once in a million.
const MOST_FAILED_STARTS: usize = 20;
/// So many tries are enough once a sample has been taken in which no start has failed.
const MOST_RARE_FAILURES: usize = 4;
/// How long to look for a fleet on which the game can be won.
const MOST_TRIES: usize = 400;
const SIDE_BY_SIDE: usize = 16;

pub struct Player<'a> {
    pub program: &'a Program,
    pub rules: &'a Rules,
    pub texts: Texts,
    pub manners: Manners,
    /// Until its fleets show otherwise, a program that gets a seed is taken to use it.
    pub follows_seed: bool,
    /// Whether some start gets past the opening, so that another try is worth it.
    pub can_start: bool,
    /// A corner at which a shot does not land. Games that must be won keep out of its row and column.
    pub unreachable: Option<Position>,
    pub sample: Sample<'a>,
    /// The seeds to play on, each with its fleet, if the seed decides that.
    seeds: Vec<u32>,
    known_fleets: HashMap<u32, Fleet>,
}

impl<'a> Player<'a> {
    pub fn new(program: &'a Program, rules: &'a Rules, texts: Texts) -> Player<'a> {
        let mut manners = Manners::new(rules);
        manners.layout.has_words_in_errors = texts == Texts::Own;
        Player {
            program,
            rules,
            texts,
            manners,
            follows_seed: texts == Texts::Handout,
            can_start: true,
            unreachable: None,
            sample: Sample::new(rules),
            seeds: SEEDS.clone(),
            known_fleets: HashMap::new(),
        }
    }

    /// From now on, plays on the best fleets of the sample, if their seeds give them again.
    pub fn study(&mut self, sample: Sample<'a>, follows_seed: bool) {
        self.follows_seed = follows_seed;
        let mut seen: Vec<_> = sample.new_fleets().collect();
        // A doubtful fleet is worse than playing on a sure one twice.
        prefer(&mut seen, |(_, fleet)| sample.is_sure(fleet));
        prefer(&mut seen, |(_, fleet)| sample.misshapen(fleet).is_none());
        if follows_seed && !seen.is_empty() {
            self.seeds = seen.iter().map(|(sighting, _)| sighting.seed).collect();
            for (sighting, fleet) in seen {
                self.known_fleets.insert(sighting.seed, fleet.clone());
            }
        }
        self.sample = sample;
    }

    /// Plays a script. A start without a fleet would look like a fault of the mode or of the last sea,
    /// so a game in which no ship shows is played again. It counts only if no other try shows one either.
    pub fn play(&self, script: &Script, number: usize) -> io::Result<Game> {
        let first = self.play_once(script, number)?;
        if !self.can_start || !first.may_lack_a_fleet() || first.record.breakdown.is_some() {
            return Ok(first);
        }
        let most_tries = if self.sample.sightings.is_empty() || self.has_failed_starts() {
            MOST_FAILED_STARTS
        } else {
            MOST_RARE_FAILURES
        };
        for tries in 1..most_tries {
            let mut game = self.play_once(script, number + tries)?;
            if !game.may_lack_a_fleet() {
                // Only in cheat mode is it sure that the first start had no fleet.
                if game.fleet.is_some() {
                    game.failed_start = Some(Box::new(first));
                }
                return Ok(game);
            }
        }
        Ok(first)
    }

    fn has_failed_starts(&self) -> bool {
        self.sample.blanks().next().is_some()
    }

    /// Plays a script on the fleet with this `number`, or on a later one if that does not suit it.
    fn play_once(&self, script: &Script, number: usize) -> io::Result<Game> {
        let mut failed_start: Option<Game> = None;
        let mut failures = 0;
        let most_tries = if self.known_fleets.is_empty() {
            MOST_TRIES
        } else {
            self.seeds.len()
        };
        for (tries, &seed) in self.seeds.iter().cycle().skip(number).enumerate() {
            let running = self.open(script.clone(), seed)?;
            if !running.has_ended() || script.mode == ModeAnswer::EndOfInput {
                if tries >= most_tries || self.suits(&script.plan, running.fleet.as_ref()) {
                    let mut game = self.play_out(running, seed)?;
                    game.failed_start = failed_start.map(Box::new);
                    return Ok(game);
                }
                failures = 0;
                continue;
            }
            let game = self.finish(running, seed)?;
            // A start that hangs takes long, so it counts for several. No bad draw causes an endless sleep.
            failures += match game.record.end {
                End::Stuck => MOST_FAILED_STARTS,
                End::TooMuchOutput => 5,
                End::TooSlow => 2,
                _ => 1,
            };
            // The first failed start is kept, unless only a later one gets as far as a sea.
            let kept = match failed_start.take() {
                Some(first) if first.first_sea().is_some() || game.first_sea().is_none() => first,
                _ => game,
            };
            if failures >= MOST_FAILED_STARTS || !self.can_start {
                return Ok(kept);
            }
            failed_start = Some(kept);
        }
        unreachable!("the seeds go round")
    }

    /// Starts the program once, to see a fleet.
    pub fn look(&self, seed: u32) -> io::Result<Game> {
        let mut running = self.open(LOOK, seed)?;
        // If cheat mode shows none, the closing sea may.
        if running.fleet.is_none() {
            running.quit()?;
        }
        self.finish(running, seed)
    }

    /// Types these lines after the mode, whatever the replies.
    pub fn recite(&self, seed: u32, mode: &str, lines: &[&str]) -> io::Result<Game> {
        let mut running = self.start(LOOK, seed)?;
        running.open(Some(mode))?;
        for line in lines {
            running.type_line(line)?;
        }
        self.finish(running, seed)
    }

    /// Plays this many games. Once the program proves to sleep a lot, the rest are played side by side.
    pub fn play_many(
        &self,
        count: usize,
        play: impl Fn(usize) -> io::Result<Game> + Sync,
    ) -> io::Result<Vec<Game>> {
        let mut games = Vec::new();
        while games.len() < count && !self.program.is_sleepy() {
            games.push(play(games.len())?);
        }
        let play = &play;
        while games.len() < count {
            let batch = games.len()..count.min(games.len() + SIDE_BY_SIDE);
            let played: Vec<io::Result<Game>> = thread::scope(|scope| {
                let threads: Vec<_> = batch
                    .map(|number| scope.spawn(move || play(number)))
                    .collect();
                threads
                    .into_iter()
                    .map(|thread| thread.join().expect("playing does not panic"))
                    .collect()
            });
            for game in played {
                games.push(game?);
            }
        }
        Ok(games)
    }

    pub fn arguments(&self, seed: u32) -> Vec<String> {
        running_game::arguments(self.passed(seed))
    }

    /// The seed to pass to the program. Only a game to our handout takes one.
    fn passed(&self, seed: u32) -> Option<u32> {
        (self.texts == Texts::Handout).then_some(seed)
    }

    fn start(&self, script: Script, seed: u32) -> io::Result<RunningGame<'_>> {
        let mut running = RunningGame::start(
            self.program,
            self.rules,
            &self.manners,
            script,
            self.passed(seed),
        )?;
        running.record.follows_seed = self.follows_seed;
        Ok(running)
    }

    fn open(&self, script: Script, seed: u32) -> io::Result<RunningGame<'_>> {
        let mode = match script.mode {
            ModeAnswer::HiddenIfKnown if !self.known_fleets.is_empty() => Some("y"),
            ModeAnswer::HiddenIfKnown | ModeAnswer::Revealing => Some(self.manners.revealing),
            ModeAnswer::Typed(answer) => Some(answer),
            ModeAnswer::EndOfInput => None,
        };
        let mut running = self.start(script, seed)?;
        running.open(mode)?;
        if running.fleet.is_none() {
            running.fleet = self.known_fleets.get(&seed).cloned();
        }
        Ok(running)
    }

    /// Whether the plan can be played on this fleet. Only a plan that destroys every ship needs a special fleet.
    fn suits(&self, plan: &Plan, fleet: Option<&Fleet>) -> bool {
        if !matches!(plan, Plan::Win | Plan::CloseWin) {
            return true;
        }
        let Some(fleet) = fleet else {
            return !self.has_failed_starts();
        };
        // A program that always shows the same fleet has no better one to offer.
        self.sample.is_stuck() || (self.sample.is_sure(fleet) && self.can_reach(fleet))
    }

    fn can_reach(&self, fleet: &Fleet) -> bool {
        let Some(corner) = self.unreachable else {
            return true;
        };
        fleet
            .cells()
            .all(|cell| cell.row != corner.row && cell.column != corner.column)
    }

    fn play_out(&self, mut running: RunningGame, seed: u32) -> io::Result<Game> {
        let plan = running.record.script.plan.clone();
        let is_winnable = running
            .fleet
            .as_ref()
            .is_none_or(|fleet| self.sample.is_sure(fleet));
        if is_winnable || !matches!(plan, Plan::Win | Plan::CloseWin) {
            for planned in Targets::new(self.manners.size, running.fleet.as_ref())
                .moves(&plan, self.rules.misses)
            {
                running.make(planned)?;
            }
        }
        // Our handout's last message shows whether anything has cost a shot that should not have.
        if self.texts == Texts::Handout || (plan == Plan::NoShot && running.fleet.is_none()) {
            running.quit()?;
        }
        self.finish(running, seed)
    }

    fn finish(&self, running: RunningGame, seed: u32) -> io::Result<Game> {
        let known = self.known_fleets.get(&seed).cloned();
        Ok(Game::read(
            running.finish()?,
            self.manners.layout,
            self.rules,
            known,
        ))
    }
}
