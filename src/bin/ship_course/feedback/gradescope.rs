//! One submission's results, as the JSON that Gradescope reads.

use serde_json::{Value, json};

use super::outcome::{Outcome, Status};
use super::{causes, reviews};
use crate::course::Rubric;
use crate::feedback::review::Review;

/// Gradescope requires a score, for the whole or for each test. Without valid results it shows no reason.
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
        tests.push(json!({
            "name": check.name,
            "score": if passes { check.points } else { 0.0 },
            "max_score": check.points,
            "status": if passes { "passed" } else { "failed" },
            "output": output,
            "output_format": "text",
        }));
    }
    let output = match outcome.status() {
        Status::NeedsReview => format!("{NO_GRADE}\n\n{preface}"),
        _ => preface,
    };
    json!({ "output": output, "output_format": "text", "tests": tests })
}
