//! Gets logs from a program. Checks share their runs through it, since a JVM starts slowly.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;
use std::{io, thread};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fleet::Fleet;
use super::logs::Log;
use crate::checks::{Failure, explain};
use crate::run::{Program, Run};

/// Scattered, because some generators start alike on neighbouring seeds.
pub static SEEDS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..400)
        .map(|_| rng.random_range(1..(1 << 31) - 1))
        .collect()
});

/// Cheat mode, then quit. The spare answers keep a program that misses a `q` from the end of input.
pub const LOOK: &str = "n\nq\nq\nq\n";
const SIDE_BY_SIDE: usize = 16;

/// A look at one seed's fleet.
#[derive(Clone)]
pub struct Sighting {
    pub seed: u32,
    pub run: Run,
    pub fleet: Option<Fleet>,
}

pub struct Examiner<'a> {
    program: &'a Program,
    runs: HashMap<(u32, String), Run>,
}

impl Examiner<'_> {
    pub fn new(program: &Program) -> Examiner<'_> {
        Examiner {
            program,
            runs: HashMap::new(),
        }
    }

    pub fn run(&mut self, seed: u32, input: &str) -> io::Result<Run> {
        let game = (seed, input.to_string());
        if !self.runs.contains_key(&game) {
            self.runs.insert(game.clone(), self.run_anew(seed, input)?);
        }
        Ok(self.runs[&game].clone())
    }

    fn run_anew(&self, seed: u32, input: &str) -> io::Result<Run> {
        self.program.run(&["--seed", &seed.to_string()], input)
    }

    /// Plays these games ahead of need, if the program would only sleep through them one by one.
    pub fn prepare(&mut self, mut games: Vec<(u32, String)>) -> io::Result<()> {
        games.retain(|game| self.program.is_sleepy() && !self.runs.contains_key(game));
        for batch in games.chunks(SIDE_BY_SIDE) {
            let runs: Vec<io::Result<Run>> = thread::scope(|scope| {
                let start = |(seed, input): &'_ (u32, String)| {
                    let (examiner, seed, input) = (&*self, *seed, input.clone());
                    scope.spawn(move || examiner.run_anew(seed, &input))
                };
                let threads: Vec<_> = batch.iter().map(start).collect();
                threads
                    .into_iter()
                    .map(|thread| thread.join().expect("running does not panic"))
                    .collect()
            });
            for (game, run) in batch.iter().zip(runs) {
                self.runs.insert(game.clone(), run?);
            }
        }
        Ok(())
    }

    pub fn look(&mut self, seed: u32) -> io::Result<Sighting> {
        if !self.runs.contains_key(&(seed, LOOK.into())) {
            let next = SEEDS
                .iter()
                .skip_while(|&&other| other != seed)
                .take(SIDE_BY_SIDE);
            self.prepare(next.map(|&seed| (seed, LOOK.into())).collect())?;
        }
        Ok(sighting(seed, self.run(seed, LOOK)?))
    }

    /// A second look, after a pause in which a clock would move on.
    pub fn look_again(&self, seed: u32, pause: Duration) -> io::Result<Sighting> {
        thread::sleep(pause);
        Ok(sighting(seed, self.run_anew(seed, LOOK)?))
    }

    /// Plays on a terminal, as [`Program::converse`] does.
    pub fn converse(&self, seed: u32, talk: &[(&str, &str)]) -> io::Result<Option<Run>> {
        self.program.converse(&["--seed", &seed.to_string()], talk)
    }

    pub fn command(&self, seed: u32) -> String {
        format!("{} --seed {seed}", self.program.shown)
    }

    pub fn again(&self, seed: u32, input: &str) -> String {
        explain::again(&self.program.shown, seed, input)
    }

    pub fn explain_sighting(&self, sighting: &Sighting, summary: &str, detail: &str) -> Failure {
        let log = Log::parse(&sighting.run.output).shown(LOOK).concat();
        explain::failure(
            &sighting.run,
            summary,
            detail,
            &self.again(sighting.seed, LOOK),
            log,
        )
    }
}

fn sighting(seed: u32, run: Run) -> Sighting {
    // If cheat mode is broken, the closing sea may still show the ships.
    let fleet = Log::parse(&run.output).seas().find_map(Fleet::read);
    Sighting { seed, run, fleet }
}
