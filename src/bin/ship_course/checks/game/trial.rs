//! One scripted game: the program's log beside the reference's log on the same fleet.

use std::io;

use ship_sinking::game::{self, MISS_LIMIT};

use super::examiner::Examiner;
use super::fleet::Fleet;
use super::logs::{Log, Part};
use super::pieces::Kind;
use crate::checks::{Failure, explain};
use crate::run::Run;

pub struct Trial {
    pub seed: u32,
    /// What the program was given, and what the reference was.
    pub input: String,
    pub meant: String,
    pub run: Run,
    pub fleet: Fleet,
    /// Whether the program had another fleet this time, so that the shots went astray.
    pub has_drifted: bool,
    pub actual: Log,
    pub expected: Log,
    /// How many shots both logs report alike, as a hit or a miss. Beyond them nothing is comparable.
    pub in_step: usize,
}

/// Where two logs part, and what that means.
pub struct Difference {
    pub part: usize,
    pub summary: &'static str,
}

impl Trial {
    pub fn new(
        seed: u32,
        typed: String,
        meant: String,
        run: Run,
        planned: &Fleet,
        may_drift: bool,
    ) -> io::Result<Trial> {
        let mut actual = Log::parse(&run.output);
        let seas = if actual.shots() == 0 { 2 } else { 1 };
        let own = actual
            .seas()
            .take(seas)
            .find_map(Fleet::read)
            .filter(|_| may_drift);
        let fleet = own.unwrap_or(planned.clone());

        let (mut input, mut output) = (meant.as_bytes(), Vec::new());
        let mode = game::welcome(&mut input, &mut output, fleet.ships.len(), MISS_LIMIT)?;
        game::play(&mut input, &mut output, &mut fleet.sea(), mode, MISS_LIMIT)?;
        let expected = Log::parse(&String::from_utf8_lossy(&output));

        for (part, model) in actual.parts.iter_mut().zip(&expected.parts) {
            part.guess_from(model);
        }
        let turns = actual.parts[1..=actual.shots()]
            .iter()
            .zip(&expected.parts[1..=expected.shots()]);
        let is_alike = |(part, model): &(&Part, &Part)| {
            part.is_hit() == model.is_hit()
                && part.count(Kind::Complaint) <= model.count(Kind::Complaint)
        };
        Ok(Trial {
            in_step: turns.take_while(is_alike).count(),
            has_drifted: fleet.cells != planned.cells,
            seed,
            input: typed,
            meant,
            run,
            fleet,
            actual,
            expected,
        })
    }

    /// Whether both games end the same way, after the same shots.
    pub fn ends_alike(&self) -> bool {
        let kind = |log: &Log| log.ending().map(|piece| piece.kind);
        let prompts = |log: &Log| log.close().kinds(Kind::is_prompt).len();
        self.in_step == self.expected.shots()
            && self.in_step == self.actual.shots()
            && kind(&self.actual) == kind(&self.expected)
            && prompts(&self.actual) <= prompts(&self.expected)
    }

    /// The comparable turns: index, actual, expected.
    pub fn turns(&self) -> impl Iterator<Item = (usize, &Part, &Part)> {
        (1..=self.in_step).map(|index| {
            (
                index,
                &self.actual.parts[index],
                &self.expected.parts[index],
            )
        })
    }

    /// The close, if it is comparable.
    pub fn close(&self) -> Option<(usize, &Part, &Part)> {
        self.ends_alike()
            .then(|| (self.in_step + 1, self.actual.close(), self.expected.close()))
    }

    pub fn explain(&self, difference: &Difference, examiner: &Examiner) -> Failure {
        let (actual, expected) = (
            self.actual.shown(&self.input),
            self.expected.shown(&self.input),
        );
        let part = |parts: &[String]| parts[difference.part.min(parts.len() - 1)].clone();
        let place = match difference.part {
            0 => "At the start".to_string(),
            turn => format!("In turn {turn}"),
        };
        let lines = explain::difference(&part(&expected), &part(&actual), self.run.end);
        let detail = format!("{place}, {}. {lines}", difference.summary);
        let detail = if lines.is_empty() {
            format!("{}\n\n", detail.trim_end())
        } else {
            detail
        };
        let input = self.input.strip_suffix("q\nq\n").unwrap_or(&self.input);
        let again = examiner.again(self.seed, input);
        explain::failure(
            &self.run,
            difference.summary,
            &detail,
            &again,
            actual.concat(),
        )
    }
}
