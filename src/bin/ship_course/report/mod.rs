//! Assessments, a rubric and a person's marks in; feedback, grades and the overview out.

mod column;
pub mod feedback;
pub mod feedback_zip;
pub mod gradebook;
pub mod grades;
pub mod marks;
pub mod overview;
pub mod progress;
pub mod screen;
pub mod summary;

use crate::model::{Assessment, Check, Failure, Status};
use crate::rubric::{Rubric, is_low};
use crate::submissions::Student;
use marks::Marks;

pub use column::EarlierColumn;

/// A student, and the names that the reports use.
pub struct Named<'a> {
    pub student: &'a Student,
    /// The gradebook's, if there is one.
    pub name: String,
    /// Safe as a file name, and unlike any other student's.
    pub file_name: String,
}

impl Named<'_> {
    pub fn shown(&self) -> String {
        with_id(&self.name, &self.student.id)
    }
}

/// What the reports on the whole class need of one student.
pub struct Row<'a> {
    pub named: &'a Named<'a>,
    pub status: Status,
    /// In one line: why it was not graded, or else its first failure.
    pub cause: String,
    /// The points for each check of the rubric. `None` if the checks could not decide.
    pub points: Option<Vec<f64>>,
    pub marks: &'a Marks,
    /// `None` while a person has yet to decide or to mark.
    pub score: Option<f64>,
}

impl<'a> Row<'a> {
    pub fn new(
        named: &'a Named,
        assessment: &Assessment,
        marks: &'a Marks,
        rubric: &Rubric,
    ) -> Row<'a> {
        let earned = |check: &Check| check.points * f64::from(assessment.passes(check.name));
        let is_open = assessment.status == Status::NeedsReview;
        let points: Option<Vec<f64>> =
            (!is_open).then(|| rubric.checks.iter().map(earned).collect());
        let manual = rubric.manual.keys().map(|item| marks.manual.get(item));
        let sum = points.as_ref().zip(manual.sum::<Option<f64>>());
        let sum = sum.map(|(points, manual)| points.iter().sum::<f64>() + manual);
        let adjusted = sum.map(|sum| (sum + marks.adjustment.unwrap_or(0.0)).max(0.0));
        Row {
            named,
            status: if is_open && marks.score.is_some() {
                Status::Graded
            } else {
                assessment.status
            },
            cause: feedback::cause(assessment, rubric),
            points,
            marks,
            score: marks.score.or(adjusted),
        }
    }

    pub fn for_checks(&self) -> Option<f64> {
        Some(self.points.as_ref()?.iter().sum())
    }

    /// If it has under 20%, in all or from the checks alone: how much, and why.
    pub fn low_score(&self, rubric: &Rubric) -> Option<String> {
        let low = |score: Option<f64>, most: f64| {
            let score = score.filter(|&score| is_low(score, most))?;
            Some(format!("{} of {}", number(score), number(most)))
        };
        let by_checks = self.for_checks().filter(|_| self.marks.score.is_none());
        match low(by_checks, rubric.for_checks()) {
            Some(points) => Some(format!("{points}, {}: {}", self.status.name(), self.cause)),
            None => Some(low(self.score, rubric.total())? + ", by your marks"),
        }
    }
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

/// A sentence that lists students, unless there are none.
pub fn listed(title: &str, students: &[String]) -> Option<String> {
    let list = crate::text::one_line(&students.join("; "));
    (!students.is_empty()).then(|| format!("{title}: {list}"))
}

/// A name with its id, where that says more.
fn with_id(name: &str, id: &str) -> String {
    match (name, id) {
        (name, "") | ("", name) => name.into(),
        _ if name == id => name.into(),
        _ => format!("{name} ({id})"),
    }
}
