//! What a student reads, in `check` and in a feedback file alike.

use super::{number, points, results};
use crate::assess::{Assessment, Status};
use crate::checks::{Check, Failure, NOT_WRITTEN};
use crate::rubric::Rubric;
use crate::text;

/// The score, or why there is none.
pub fn headline(assessment: &Assessment, rubric: &Rubric) -> String {
    match points(assessment, rubric) {
        Some(points) => format!(
            "{} of {} points",
            number(points.iter().sum()),
            number(rubric.total())
        ),
        None => "no score yet, since a person must look at this".into(),
    }
}

/// One line for one check.
pub fn line(check: &Check, failure: Option<&Failure>) -> String {
    match failure {
        None => format!("ok    {}\n", check.name),
        Some(failure) => {
            let mark = if failure.summary == NOT_WRITTEN {
                "todo"
            } else {
                "FAIL"
            };
            format!(
                "{mark}  {:<20} {}\n",
                check.name,
                text::one_line(&failure.summary)
            )
        }
    }
}

/// The rule, what went wrong, and the hint.
pub fn detail(check: &Check, failure: &Failure) -> String {
    let (rule, hint) = (
        text::labelled("Rule:", check.rule),
        text::labelled("Hint:", check.hint),
    );
    let (name, summary, detail) = (check.name, &failure.summary, failure.detail.trim_end());
    text::printable(&format!(
        "== {name}: {summary} ==\n\n{rule}\n{detail}\n\n{hint}"
    ))
}

pub fn notes(assessment: &Assessment) -> String {
    let note = |note: &String| format!("{}\n\n", text::printable(note.trim_end()));
    assessment.notes.iter().map(note).collect()
}

/// All checks and all failures, without the whole logs.
pub fn body(assessment: &Assessment, rubric: &Rubric) -> String {
    let mut body = notes(assessment);
    let results = results(assessment, rubric);
    for &(check, failure) in &results {
        let earned = if failure.is_none() { check.points } else { 0.0 };
        let share = format!("{}/{}", number(earned), number(check.points));
        body += &format!("{share:>7}  {}", line(check, failure));
    }
    for (check, failure) in results {
        if let Some(failure) = failure.filter(|failure| !failure.detail.is_empty()) {
            body += &format!("\n{}", detail(check, failure));
        }
    }
    body
}

/// A whole feedback file.
pub fn letter(student: &str, assessment: &Assessment, rubric: &Rubric) -> String {
    let (student, headline) = (text::one_line(student), headline(assessment, rubric));
    let mut letter = format!(
        "{student}, {}: {headline}\n\n{}",
        rubric.assignment,
        body(assessment, rubric)
    );
    if assessment.status == Status::Graded
        && assessment
            .verdicts
            .iter()
            .all(|verdict| verdict.failure.is_none())
    {
        letter += "\nEvery check passes.\n";
    }
    let mut shown = Vec::new();
    for (check, failure) in results(assessment, rubric) {
        let log = failure.map_or("", |failure| failure.log.as_str());
        if !log.trim().is_empty() && !shown.contains(&log) {
            letter += &format!(
                "\n== The whole log of {} ==\n\n{}",
                check.name,
                text::printable(&text::indented(log))
            );
            shown.push(log);
        }
    }
    letter
}
