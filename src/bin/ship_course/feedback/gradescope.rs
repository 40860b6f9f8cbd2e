//! One submission's results, as the JSON that Gradescope reads.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::outcome::{Outcome, Status};
use super::{causes, notes, reviews};
use crate::course::Rubric;
use crate::model::Check;

const NO_GRADE: &str =
    "These points are not your grade. Fix what follows if you can, or else tell your instructor.";

pub fn results(outcome: &Outcome, rubric: &Rubric) -> Value {
    let preface = reviews::short_preface(outcome, 0).to_string();
    let causes = causes::all(outcome, rubric);
    let waived = outcome.assessment.waived();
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
            Some(cause) if cause.untried.contains(&check.name) => format!(
                "This check could not be tried. The check {} says what is in the way.",
                cause.check.name
            ),
            Some(cause) => format!(
                "This check has failed for the same cause as {}.",
                cause.check.name
            ),
            None if passes && waived.contains(&check.name) => notes::waived(check.name),
            None if passes => rubric.rule(check),
            None if outcome.assessment.verdict(check.name).is_some() => {
                "A person must judge this check. The text above the checks says why.".into()
            }
            None if tests.is_empty() => preface.clone(),
            None => "This check could not be tried. The first check says why.".into(),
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
    let reason = "The autograder ran out of time. Look for an endless loop or long pauses in your code, and hand in again.";
    unfinished(reason, rubric, passes)
}

/// The results that Gradescope gets if the tool dies before it has written any.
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
                "This check had not passed when the autograder stopped.",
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

/// Gradescope knows only `passed` and `failed`. So only the `output` can say that a check was not tried.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::feedback::review::Review;
    use crate::model::{Assessment, End, Failure, Kind, Verdict};

    /// A rubric for a whole game, and an outcome in which each of its checks passes.
    fn flawless() -> (Outcome, Rubric) {
        let rubric = Rubric::default_for(crate::course::named("game").unwrap());
        let mut assessment = Assessment::default();
        for check in &rubric.checks {
            assessment.verdicts.push(Verdict::new(check, None));
        }
        let outcome = Outcome {
            assessment,
            review: None,
        };
        (outcome, rubric)
    }

    fn output(results: &Value, index: usize) -> &str {
        results["tests"][index]["output"].as_str().unwrap()
    }

    #[test]
    fn a_check_that_could_not_be_tried_is_not_said_to_fail() {
        let (mut outcome, rubric) = flawless();
        let failure = Failure::new(Kind::EndedBadly(End::TooSlow), Vec::new());
        let verdicts = &mut outcome.assessment.verdicts;
        verdicts[0].failure = Some(failure.clone());
        verdicts[1].failure = Some(failure.consequence());
        verdicts[2].failure = Some(failure);
        let results = results(&outcome, &rubric);
        assert!(output(&results, 0).contains("ran out of time"));
        assert!(output(&results, 1).starts_with("This check could not be tried."));
        assert!(output(&results, 2).starts_with("This check has failed"));
        assert_eq!(results["tests"][1]["score"], 0.0);
    }

    #[test]
    fn a_waived_check_earns_its_points_and_says_that_it_was_not_tried() {
        let (mut outcome, rubric) = flawless();
        outcome.assessment.verdicts[0].is_waived = true;
        let results = results(&outcome, &rubric);
        assert!(output(&results, 0).contains("cannot be tried"));
        assert_eq!(results["tests"][0]["score"], rubric.checks[0].points);
        assert_eq!(output(&results, 1), rubric.rule(&rubric.checks[1]));
    }

    #[test]
    fn a_check_that_ran_before_a_review_is_not_said_to_be_untried() {
        let (mut outcome, rubric) = flawless();
        outcome.review = Some(Review::WrongOne("a.py".into(), "a (1).py".into()));
        let results = results(&outcome, &rubric);
        assert!(output(&results, 1).starts_with("A person must judge"));
        assert!(results["output"].as_str().unwrap().contains("a (1).py"));
    }
}
