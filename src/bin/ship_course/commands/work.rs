//! A student's folder, which can be checked as often as it changes.

use anyhow::Result;

use crate::checks::{self, Grader};
use crate::course::Rubric;
use crate::feedback::outcome::Outcome;
use crate::feedback::progress::Progress;
use crate::feedback::review::{self, Case};
use crate::hand_in::HandIn;
use crate::model::{Check, Kind};
use crate::run::interrupt;
use crate::starter::{Located, OWN_TESTS};

pub struct Work {
    pub place: Located,
    pub rubric: Rubric,
    /// A check that has no points, and whose failure is only advice.
    pub advice: Option<Check>,
    pub shows_points: bool,
    pub grader: Grader,
}

impl Work {
    pub fn check(&self, hand_in: &HandIn) -> Result<Progress> {
        self.check_with(&self.grader, hand_in)
    }

    /// Runs just one check, and tries nothing twice. That is the quickest answer to a save.
    pub fn check_one(&self, hand_in: &HandIn, check: &Check) -> Result<Progress> {
        let builder = self.grader.builder.clone();
        let mut grader = Grader::new(&self.rubric, builder);
        grader.wanted = vec![check.name.into()];
        grader.depth = self.grader.depth;
        grader.depth.second_tries = false;
        let mut progress = self.check_with(&grader, hand_in)?;
        progress.rubric.checks = vec![*check];
        progress.shows_points = false;
        Ok(progress)
    }

    fn check_with(&self, grader: &Grader, hand_in: &HandIn) -> Result<Progress> {
        let mut assessment = checks::assess(grader, &hand_in.files);
        interrupt::check()?;
        let mut advice = None;
        // The advice is the last check of its assignment.
        if let Some(check) = self.advice
            && let Some(verdict) = assessment.verdicts.pop_if(|last| last.check == check.name)
            && let Some(failure) = verdict.failure
            && !matches!(failure.kind, Kind::Unwritten | Kind::DoesNotCompile(_))
        {
            advice = Some((check, failure));
        }
        let review = review::decide(&Case {
            grader,
            rubric: &self.rubric,
            hand_in,
            assessment: &assessment,
            is_for_a_grade: false,
        });
        Ok(Progress {
            outcome: Outcome { assessment, review },
            rubric: self.rubric.clone(),
            advice,
            shows_points: self.shows_points,
            has_own_tests: hand_in.files.contains_key(OWN_TESTS),
        })
    }
}
