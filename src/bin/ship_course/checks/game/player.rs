//! Plays games against a program, and learns first what it takes to aim at its ships.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::{io, thread};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::position::Position;

use super::chart::Chart;
use super::record::Game;
use super::scripts::{FIRST_SHOTS, LOOK, ModeAnswer, Plan, Script};
use super::survey::{Survey, misshapen};
use super::table::{Keys, Table};
use crate::assignments::{Property, Rules};
use crate::model::End;
use crate::run::Program;
use crate::transcript::{Fleet, Reply};

/// Scattered, because some generators start alike on neighbouring seeds.
pub static SEEDS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..480)
        .map(|_| rng.random_range(1..(1 << 31) - 1))
        .collect()
});

/// A program that fails on half of its starts gets past one of these, but for 1 time in a million.
const MOST_FAILED_STARTS: usize = 20;
/// How long to look for a fleet in which no ship can hide under another.
const MOST_TRIES: usize = 150;
const SIDE_BY_SIDE: usize = 16;

pub struct Player<'a> {
    pub program: &'a Program,
    pub rules: &'a Rules,
    pub keys: Keys,
    /// Until the survey shows otherwise, a program that gets a seed is taken to use it.
    pub follows_seed: bool,
    /// The answer that shows the fleet, and how often it must be given.
    pub revealing: (&'static str, usize),
    size: (usize, usize),
    /// Whether some start gets past the opening, so that another try is worth it.
    can_start: bool,
    /// The best to play on come first.
    seeds: Vec<u32>,
    /// Empty unless the seed decides the fleet.
    known_fleets: HashMap<u32, Fleet>,
    may_overlap: bool,
    least_doubts: Option<Doubts>,
}

/// What makes a fleet bad to play on, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Doubts {
    pub may_hide_cells: bool,
    is_misshapen: bool,
    has_wrong_count: bool,
}

impl<'a> Player<'a> {
    pub fn new(program: &'a Program, rules: &'a Rules) -> Player<'a> {
        Player {
            program,
            rules,
            keys: Keys::default(),
            follows_seed: rules.is_our_handout,
            revealing: ("n", 1),
            size: rules.size(),
            can_start: true,
            seeds: SEEDS.clone(),
            known_fleets: HashMap::new(),
            may_overlap: false,
            least_doubts: None,
        }
    }

    /// Looks at a first sea, and finds the answer that shows the ships. Returns the games that it took.
    pub fn get_acquainted(&mut self) -> io::Result<Vec<Game>> {
        let mut games = vec![self.play(LOOK, 0, &[])?];
        self.can_start = !games[0].ends_in(0);
        let Some(sea) = games[0].first_sea() else {
            return Ok(games);
        };
        self.size = sea.size();
        let numbers = [&sea.row_numbers, &sea.column_numbers].into_iter();
        let starts = numbers
            .filter(|numbers| !numbers.is_empty())
            .map(|numbers| numbers.start);
        self.keys.first = starts.min().unwrap_or(0);
        if games[0].shown_at_once().is_none() {
            let mode = ModeAnswer::Typed("y");
            games.push(self.play(Script { mode, ..LOOK }, 0, &[])?);
        }
        if let Some(game) = games.iter().find(|game| game.shown_at_once().is_some()) {
            self.revealing = (if game.is_play_mode() { "y" } else { "n" }, game.questions);
        }
        Ok(games)
    }

    /// Chooses the fleets to play on.
    pub fn study(&mut self, survey: &Survey, follows_seed: bool) {
        self.follows_seed = follows_seed;
        self.may_overlap = survey.has_misshapen_ships();
        let mut seen: Vec<(u32, &Fleet)> = survey
            .new_fleets()
            .map(|(sighting, fleet)| (sighting.seed, fleet))
            .collect();
        seen.sort_by_cached_key(|(_, fleet)| self.doubts(fleet));
        self.least_doubts = seen.first().map(|(_, fleet)| self.doubts(fleet));
        if follows_seed && !seen.is_empty() {
            // A doubtful fleet is worse than playing on the best one twice.
            seen.retain(|(_, fleet)| Some(self.doubts(fleet)) == self.least_doubts);
            self.seeds = seen.iter().map(|(seed, _)| *seed).collect();
            self.known_fleets = seen
                .into_iter()
                .map(|(seed, fleet)| (seed, fleet.clone()))
                .collect();
        }
    }

    /// Fires the first shots. If the very first lands elsewhere, later shots allow for that, so that the mistake costs once.
    pub fn take_aim(&mut self) -> io::Result<Game> {
        let game = self.play(FIRST_SHOTS, 0, &[])?;
        let [opening, shot, ..] = &game.turns[..] else {
            return Ok(game);
        };
        let (Some(before), Some(after), Some(target)) =
            (opening.reply.sea(), shot.reply.sea(), shot.target())
        else {
            return Ok(game);
        };
        let (row, column) = (
            target.row + self.keys.first,
            target.column + self.keys.first,
        );
        for (first, is_column_first) in [(0, false), (0, true), (1, false), (1, true)] {
            let (row, column) = if is_column_first {
                (column, row)
            } else {
                (row, column)
            };
            if after.changes_since(before) == [Position::new(row - first, column - first)] {
                self.keys = Keys {
                    is_column_first,
                    first,
                };
            }
        }
        Ok(game)
    }

    /// Plays a script. `number` chooses the fleet, and `sound` is for [`Chart::moves`].
    pub fn play(&self, script: Script, number: usize, sound: &[Property]) -> io::Result<Game> {
        let (mut failed_start, mut failures): (Option<Game>, _) = (None, 0);
        for (tries, &seed) in self.seeds.iter().cycle().skip(number).enumerate() {
            let table = Table::open(self, seed, self.mode_answer(script.mode))?;
            if !table.has_ended() || script.mode == ModeAnswer::EndOfInput {
                if tries >= MOST_TRIES || self.will_do(script.plan, table.fleet.as_ref()) {
                    let failed_start = failed_start.map(Box::new);
                    return Ok(Game {
                        failed_start,
                        ..self.play_out(table, script, sound)?
                    });
                }
                failures = 0;
                continue;
            }
            let game = table.finish(script)?;
            // A start that hangs takes long, so it counts for several. No bad draw causes an endless sleep.
            failures += match game.run.end {
                End::Stuck => MOST_FAILED_STARTS,
                End::TooMuchOutput => 5,
                End::TooSlow => 2,
                _ => 1,
            };
            // The first is kept, unless a later one gets as far as a sea.
            let is_best = |first: &Game| first.first_sea().is_some() || game.first_sea().is_none();
            let game = failed_start.take().filter(is_best).unwrap_or(game);
            if failures >= MOST_FAILED_STARTS || !self.can_start {
                return Ok(game);
            }
            failed_start = Some(game);
        }
        unreachable!("the seeds go round")
    }

    /// Starts the program once, to see a fleet. If cheat mode shows none, the closing sea may.
    pub fn look(&self, seed: u32) -> io::Result<Game> {
        let mut table = Table::open(self, seed, Some(self.revealing.0))?;
        if table.fleet.is_none() {
            table.quit()?;
        }
        table.finish(LOOK)
    }

    /// Types these lines, whatever the replies.
    pub fn recite(&self, seed: u32, mode: &str, lines: &[&str]) -> io::Result<Game> {
        let mut table = Table::open(self, seed, Some(mode))?;
        lines.iter().try_for_each(|line| table.type_line(line))?;
        table.finish(LOOK)
    }

    /// Plays a game for each item. Once the program proves to sleep a lot, the rest are played side by side.
    pub fn each<Item: Sync>(
        &self,
        items: &[Item],
        play: impl Fn(&Item) -> io::Result<Game> + Sync,
    ) -> io::Result<Vec<Game>> {
        let mut games = Vec::new();
        while games.len() < items.len() && !self.program.is_sleepy() {
            games.push(play(&items[games.len()])?);
        }
        for batch in items[games.len()..].chunks(SIDE_BY_SIDE) {
            let played: io::Result<Vec<Game>> = thread::scope(|scope| {
                let threads: Vec<_> = batch
                    .iter()
                    .map(|item| scope.spawn(|| play(item)))
                    .collect();
                let results = threads.into_iter().map(|thread| thread.join());
                results
                    .map(|game| game.expect("playing does not panic"))
                    .collect()
            });
            games.extend(played?);
        }
        Ok(games)
    }

    pub fn known_fleet(&self, seed: u32) -> Option<Fleet> {
        self.known_fleets.get(&seed).cloned()
    }

    pub fn arguments(&self, seed: u32) -> Vec<String> {
        let arguments = ["--seed".into(), seed.to_string()].into_iter();
        arguments.filter(|_| self.rules.is_our_handout).collect()
    }

    pub fn read(&self, reply: &str) -> Reply {
        Reply::read(reply, self.rules.columns)
    }

    /// A number from here on is out of range, both by the rules and on the program's own sea.
    pub fn longest_side(&self) -> usize {
        let (own, due) = (self.size, self.rules.size());
        own.0.max(own.1).max(due.0).max(due.1)
    }

    pub fn doubts(&self, fleet: &Fleet) -> Doubts {
        Doubts {
            may_hide_cells: self.may_overlap && fleet.may_hide_cells(),
            is_misshapen: misshapen(fleet, self.rules).is_some(),
            has_wrong_count: fleet.ships.len() != self.rules.ships,
        }
    }

    fn mode_answer(&self, mode: ModeAnswer) -> Option<&'static str> {
        match mode {
            ModeAnswer::HiddenIfKnown if !self.known_fleets.is_empty() => Some("y"),
            ModeAnswer::HiddenIfKnown | ModeAnswer::Revealing => Some(self.revealing.0),
            ModeAnswer::Typed(answer) => Some(answer),
            ModeAnswer::EndOfInput => None,
        }
    }

    /// Only a game that destroys every ship needs the best kind of fleet.
    fn will_do(&self, plan: Plan, fleet: Option<&Fleet>) -> bool {
        let is_good = |(fleet, least): (&Fleet, Doubts)| {
            self.doubts(fleet).may_hide_cells <= least.may_hide_cells
        };
        !matches!(plan, Plan::Win | Plan::CloseWin)
            || fleet.zip(self.least_doubts).is_none_or(is_good)
    }

    fn play_out(&self, mut table: Table, script: Script, sound: &[Property]) -> io::Result<Game> {
        let chart = Chart::new(self.rules, self.size, table.fleet.as_ref());
        for planned in chart.moves(script.plan, sound) {
            if table.is_on() {
                table.make(planned)?;
            }
        }
        // The last message shows whether anything has cost a shot that should not have.
        if self.rules.is_our_handout || (script.plan == Plan::NoShot && table.fleet.is_none()) {
            table.quit()?;
        }
        table.finish(script)
    }
}
