//! Compares an exercise's log with the reference's.

use std::io;

use super::breakdown;
use crate::assignments::OTHER_VALUES;
use crate::model::{Check, End, Evidence, Failure, Kind, Verdict};
use crate::run::Program;
use crate::text;

/// Starts a line on standard error with which a probe tells what it has measured.
const FIGURE: &str = "Figure: ";
/// Of a log that never ends, the start says all.
const MOST_LINES: usize = 2_000;

/// Runs a program without input, and compares its output.
pub fn judge(program: &Program, check: &Check, expected: &str) -> io::Result<Verdict> {
    let run = program.run(&[], "")?;
    let mut verdict = Verdict::new(check, None);
    for figure in run
        .errors
        .lines()
        .filter_map(|line| line.strip_prefix(FIGURE))
    {
        verdict.figure = Some(text::shortened(figure, 200));
    }
    if run.end != End::Exited(0) || text::tidy(&run.output) != text::tidy(expected) {
        let breakdown = breakdown::of(program, &run);
        verdict.failure = Some(failure(expected, &run.output, breakdown));
    }
    Ok(verdict)
}

/// The part of a log that the student's own copy of the driver prints too.
pub fn first_part(log: &str) -> &str {
    log.split(OTHER_VALUES).next().unwrap_or(log)
}

/// Whether the first part of the log was right, so that only the other values show this failure.
pub fn needs_other_values(failure: &Failure) -> bool {
    let logs = failure.logs();
    logs.is_some_and(|(_, actual)| actual.contains(OTHER_VALUES))
}

/// The failure for a wrong log. If the program had a `breakdown`, that is the likelier cause.
fn failure(expected: &str, actual: &str, breakdown: Option<Failure>) -> Failure {
    let mut expected = text::tidy(expected);
    let mut actual = text::tidy(actual);
    let is_first_part_right = actual.contains(OTHER_VALUES)
        && text::tidy(first_part(&expected)) == text::tidy(first_part(&actual));
    if !is_first_part_right {
        expected = text::tidy(first_part(&expected));
        actual = text::tidy(first_part(&actual));
    }
    let log = text::first_lines(&actual, MOST_LINES);
    let right = text::equal_lines(&expected, &actual);
    let differs = Kind::LogDiffers {
        expected: expected.lines().nth(right).unwrap_or("").into(),
        actual: log.lines().nth(right).unwrap_or("").into(),
    };

    let mut failure = Failure::new(differs, Vec::new());
    let mut shown_lines = MOST_LINES;
    if let Some(breakdown) = breakdown {
        if breakdown.kind == Kind::Unwritten && !expected.starts_with(actual.trim_end()) {
            // A mistake in what is written comes before what is not written yet.
            failure.evidence.push(Evidence::TodoLater);
        } else {
            failure = breakdown;
        }
        // The rest of the two logs would only be matched with the wrong lines.
        shown_lines = right + 3;
        expected = text::first_lines(&expected, right + 3);
    }
    failure.evidence.push(Evidence::Logs {
        expected: text::first_lines(&expected, MOST_LINES),
        actual: text::first_lines(&actual, shown_lines),
    });
    failure.log = log;
    failure
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_a_todo() -> Option<Failure> {
        Some(Failure::new(Kind::Unwritten, Vec::new()))
    }

    #[test]
    fn a_wrong_line_comes_before_a_later_todo() {
        assert_eq!(
            failure("a\nb\nc\n", "a\n", at_a_todo()).kind,
            Kind::Unwritten
        );
        let (expected, actual) = ("b".into(), "x".into());
        assert_eq!(
            failure("a\nb\nc\n", "a\nx\n", at_a_todo()).kind,
            Kind::LogDiffers { expected, actual }
        );
    }

    #[test]
    fn the_other_values_are_shown_only_if_the_first_part_is_right() {
        let log = |first: &str, other: &str| format!("{first}\n{OTHER_VALUES}\n{other}\n");
        assert!(needs_other_values(&failure(
            &log("a", "b"),
            &log("a", "x"),
            None
        )));
        let both_wrong = failure(&log("a", "b"), &log("x", "y"), None);
        assert_eq!(both_wrong.logs(), Some(("a\n", "x\n")));
    }
}
