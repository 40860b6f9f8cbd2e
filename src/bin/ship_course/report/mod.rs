//! Stage 5: assessments and a rubric in; feedback, grades and the overview out.

pub mod feedback;
pub mod gradebook;
pub mod grades;
pub mod overview;
mod sheet;

use crate::assess::{Assessment, Status};
use crate::model::{Check, Failure};
use crate::rubric::Rubric;
use crate::submissions::Student;

/// What the reports on the whole class need of one student.
pub struct Row<'a> {
    pub student: &'a Student,
    /// Safe as a file name, and unlike any other student's.
    pub file_name: &'a str,
    pub status: Status,
    /// If it was not graded: why, in one line.
    pub reason: String,
    /// The points for each check of the rubric. `None` if a person must decide.
    pub points: Option<Vec<f64>>,
}

impl Row<'_> {
    pub fn score(&self) -> Option<f64> {
        Some(self.points.as_ref()?.iter().sum())
    }
}

/// The points for each check of the rubric. `None` if a person must decide.
pub fn points(assessment: &Assessment, rubric: &Rubric) -> Option<Vec<f64>> {
    let has_passed = |check: &Check| {
        let mut verdicts = assessment.verdicts.iter();
        verdicts.any(|verdict| verdict.check == check.name && verdict.failure.is_none())
    };
    let points = rubric
        .checks
        .iter()
        .map(|check| if has_passed(check) { check.points } else { 0.0 });
    (assessment.status != Status::NeedsReview).then(|| points.collect())
}

/// Each check that was run, and its failure if it has one.
pub fn results<'a>(
    assessment: &'a Assessment,
    rubric: &'a Rubric,
) -> Vec<(&'a Check, Option<&'a Failure>)> {
    let result = |check: &'a Check| {
        let verdict = assessment
            .verdicts
            .iter()
            .find(|verdict| verdict.check == check.name)?;
        Some((check, verdict.failure.as_ref()))
    };
    rubric.checks.iter().filter_map(result).collect()
}

/// Points to two decimals at most: `7`, `2.5`, `33.33`.
pub fn number(points: f64) -> String {
    ((points * 100.0).round() / 100.0 + 0.0).to_string()
}
