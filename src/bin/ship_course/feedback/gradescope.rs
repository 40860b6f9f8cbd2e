//! One submission's results, as the JSON that Gradescope reads.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::outcome::{Outcome, Status};
use super::{causes, reviews};
use crate::course::Rubric;
use crate::feedback::review::Review;
use crate::model::Check;

const NO_GRADE: &str =
    "These points are not your grade. Fix what follows if you can, or else tell your instructor.";

pub fn results(outcome: &Outcome, rubric: &Rubric) -> Value {
    let preface = reviews::short_preface(outcome, 0).to_string();
    let causes = causes::all(outcome, rubric);
    let mut tests = Vec::new();
    for check in &rubric.checks {
        let passes = !outcome.leaves_open(check) && outcome.assessment.passes(check.name);
        let cause = causes
            .iter()
            .find(|cause| cause.checks.iter().any(|own| own.name == check.name));
        let mut output = match cause {
            Some(cause) if cause.check.name == check.name => {
                cause.explained(causes::MOST_LINES).to_string()
            }
            Some(cause) => format!("This has the same cause as {}.", cause.check.name),
            None if passes => rubric.rule(check),
            None if matches!(outcome.review, Some(Review::Unread { .. })) => {
                "A person must judge this.".into()
            }
            None if tests.is_empty() => preface.clone(),
            None => "Not tried. The first test says why.".into(),
        };
        if let Some(figure) = outcome.bugs_caught(rubric)
            && rubric.own_tests().is_some_and(|own| own.name == check.name)
        {
            output = format!("{figure}\n\n{output}");
        }
        tests.push(test(check, passes, &output));
    }
    if outcome.status() == Status::NeedsReview {
        return without_a_total(&preface, tests);
    }
    json!({ "output": preface, "output_format": "text", "tests": tests })
}

/// The results of a run that was stopped when the checks with these names had passed.
pub fn out_of_time(rubric: &Rubric, passes: &BTreeSet<String>) -> Value {
    let reason = "The autograder ran out of time. Look for an endless loop or long pauses.";
    unfinished(reason, rubric, passes)
}

/// The results that stand if the grader dies.
pub fn no_result(rubric: &Rubric) -> Value {
    let reason = "The autograder stopped before it had a result. Hand in again.";
    unfinished(reason, rubric, &BTreeSet::new())
}

fn unfinished(reason: &str, rubric: &Rubric, passes: &BTreeSet<String>) -> Value {
    let mut tests = Vec::new();
    for check in &rubric.checks {
        if passes.contains(check.name) {
            tests.push(test(check, true, &rubric.rule(check)));
        } else {
            tests.push(test(
                check,
                false,
                "This had not passed when the autograder stopped.",
            ));
        }
    }
    without_a_total(reason, tests)
}

/// Gradescope requires scores, but shows a student no total while any test is hidden.
/// Instructors see the hidden test, and can search for its name.
fn without_a_total(reason: &str, mut tests: Vec<Value>) -> Value {
    tests.push(json!({
        "name": Status::NeedsReview.name(),
        "score": 0.0,
        "max_score": 0.0,
        "status": "failed",
        "output": reason,
        "output_format": "text",
        // Some versions of Gradescope's docs say that a `hidden` test leaves the total in view.
        "visibility": "after_published",
    }));
    json!({ "output": format!("{NO_GRADE}\n\n{reason}"), "output_format": "text", "tests": tests })
}

fn test(check: &Check, passes: bool, output: &str) -> Value {
    json!({
        "name": check.name,
        "score": if passes { check.points } else { 0.0 },
        "max_score": check.points,
        "status": if passes { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
    })
}
