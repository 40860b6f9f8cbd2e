//! One student's name, points and score, as the reports on a whole class need them.

use super::copies::{self, Group, Print};
use crate::class::homework::marks::Marks;
use crate::class::homework::students::Named;
use crate::course::rubric::{Rubric, is_low};
use crate::feedback::causes;
use crate::feedback::outcome::{Outcome, Status};
use crate::feedback::phrases::out_of;
use crate::feedback::review::Review;
use crate::model::Failure;

pub struct Row<'a> {
    pub named: &'a Named,
    pub status: Status,
    /// The status before any marks.
    pub status_by_the_checks: Status,
    /// Whether `keep` in the marks sheet would settle its review.
    pub barely_runs: bool,
    /// One line on why it was not graded, or else on its first failure.
    pub cause: String,
    /// The points for each check of the rubric, unless a person must judge it.
    pub points: Vec<Option<f64>>,
    pub marks: &'a Marks,
    /// There is no score while a person has yet to decide or to mark.
    pub score: Option<f64>,
    /// The fingerprints by which copied files are found.
    pub prints: Vec<Print>,
    /// The fingerprint of the files that were graded.
    pub files: String,
    /// The checks that those files did not pass, whatever the marks say.
    pub failed: Vec<&'static str>,
    /// The checks that could not be tried, because another failure was in the way.
    pub untried: Vec<&'static str>,
}

/// The students who have handed in the same files. The indexes are those of these rows.
pub fn copies_among<'a>(rows: &'a [Row]) -> Vec<Group<'a>> {
    let prints: Vec<_> = rows.iter().map(|row| row.prints.as_slice()).collect();
    copies::groups(&prints)
}

impl<'a> Row<'a> {
    pub fn new(named: &'a Named, outcome: &Outcome, rubric: &Rubric) -> Row<'a> {
        let marks = &named.marks;
        let mut row = Row {
            named,
            status: outcome.status(),
            status_by_the_checks: outcome.status(),
            barely_runs: matches!(outcome.review, Some(Review::BarelyRuns)),
            cause: causes::in_one_line(outcome, rubric),
            points: Vec::new(),
            marks,
            score: None,
            prints: Vec::new(),
            files: String::new(),
            failed: Vec::new(),
            untried: Vec::new(),
        };
        for (check, failure) in outcome.results(rubric) {
            if failure.is_some_and(Failure::is_untried) {
                row.untried.push(check.name);
            }
        }
        for check in &rubric.checks {
            row.points.push(match marks.overturned.get(check.name) {
                Some(&points) => Some(points),
                None if outcome.leaves_open(check) => None,
                None if outcome.assessment.passes(check.name) => Some(check.points),
                None => Some(0.0),
            });
        }
        if let Some(marks) = &marks.for_other_work {
            row.status = Status::NeedsReview;
            row.cause = format!(
                "{marks}, but that row is not for this hand-in. Enter this hand-in's marks in the student's other row, which has {} in the column work. \
                 If it needs no marks, enter 0 as the adjustment in that row.",
                named.stamp()
            );
            return row;
        }
        row.score = marks.score.or(row.total(rubric));
        let is_settled = match row.status {
            Status::NeedsReview => marks.score.is_some() || row.for_checks().is_some(),
            Status::NoProgram => {
                marks.score.is_some() || row.score.is_some_and(|score| score > 0.0)
            }
            Status::Graded | Status::BuildFailed => false,
        };
        if is_settled {
            row.status = Status::Graded;
        }
        row
    }

    /// The points from the checks, unless a person has yet to judge some, or to say whether they count.
    pub fn for_checks(&self) -> Option<f64> {
        if self.barely_runs {
            return None;
        }
        self.points.iter().copied().sum()
    }

    /// The sum of all points, unless some are still missing.
    fn total(&self, rubric: &Rubric) -> Option<f64> {
        let mut total = self.for_checks()?;
        for item in rubric.manual.keys() {
            total += self.marks.manual.get(item)?;
        }
        total += self.marks.adjustment.unwrap_or(0.0);
        Some(total.max(0.0))
    }

    /// Describes the score and its cause, if the student has under 20% in all or from the checks alone.
    pub fn low_score(&self, rubric: &Rubric) -> Option<String> {
        if let (Some(points), None) = (self.for_checks(), self.marks.score)
            && is_low(points, rubric.for_checks())
        {
            let points = match self.score {
                Some(score) => out_of(score, rubric.total()),
                None => format!("{} for the checks", out_of(points, rubric.for_checks())),
            };
            return Some(format!("{points}, {}: {}", self.status.name(), self.cause));
        }
        let score = self.score?;
        if !is_low(score, rubric.total()) {
            return None;
        }
        let cause = match self.marks.score {
            Some(_) => "which is the score in your marks sheet",
            None => "with your marks counted in",
        };
        Some(format!("{}, {cause}", out_of(score, rubric.total())))
    }
}
