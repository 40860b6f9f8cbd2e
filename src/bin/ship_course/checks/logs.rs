//! Compares an exercise's log with the reference's, and says what to do about a difference.

use std::io;

use super::explain;
use super::trials::Trial;
use crate::assignments::{Functions, Hints};
use crate::model::{Cause, Failure, Verdict};
use crate::run::{End, Program, Run};
use crate::starter::outline;
use crate::{reference, text};

/// Starts the part of a log that the student's own copy of a test does not print.
const OTHER_VALUES: &str = "\nAgain, with other values";

/// Starts a line on standard error with which a driver tells what it has measured.
const FIGURE: &str = "Figure: ";

/// An expression that makes the call, and then goes on with the other values.
pub fn both_parts(call: &str, other_values: &str) -> String {
    let heading = format!("{OTHER_VALUES}: {other_values}");
    format!(
        "(|| -> Result<std::process::ExitCode, Box<dyn std::error::Error>> {{
            let status = std::process::Termination::report({call});
            if status == std::process::ExitCode::SUCCESS {{
                println!(\"{{}}\", {heading:?}); {other_values}
            }}
            Ok(status)
        }})()"
    )
}

pub fn what_to_edit(writes: &[Functions]) -> String {
    let line = |(file, names): &Functions| {
        let short: Vec<&str> = names.iter().map(|name| outline::short_name(name)).collect();
        text::labelled(
            "Edit",
            &format!("{file}: {}", short.join(", ").replace("fmt", "Display")),
        )
    };
    writes.iter().map(line).collect()
}

/// Runs a program without input, and compares its output.
pub fn compare(program: &Program, trial: &Trial, all_values: bool) -> io::Result<Verdict> {
    let run = program.run(&[], "")?;
    let figure = run
        .errors
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix(FIGURE));
    Ok(Verdict {
        figure: figure.map(|figure| text::shortened(&text::one_line(figure), 200)),
        ..Verdict::new(
            &trial.exercise.check,
            fault(program, run, trial, all_values),
        )
    })
}

fn fault(program: &Program, run: Run, trial: &Trial, all_values: bool) -> Option<Failure> {
    let first = |log: &str| text::tidy(log.split(OTHER_VALUES).next().unwrap_or(log));
    let mut expected = if all_values {
        text::tidy(&trial.expected)
    } else {
        first(&trial.expected)
    };
    let mut actual = text::tidy(&run.output);
    if actual == expected && run.end == End::Exited(0) {
        return None;
    }
    let (exercise, mut command) = (trial.exercise, trial.command.clone());
    if actual.contains(OTHER_VALUES) && first(&expected) == first(&actual) {
        command = format!(
            "ship_course check --only {} --all-values",
            exercise.check.name
        );
    } else {
        (expected, actual) = (first(&expected), first(&actual));
    }
    let advice = format!(
        "{}Read {}\nRun  {command}\n",
        what_to_edit(exercise.writes),
        exercise.page
    );
    let mut failure = first_fault(program, run, [&expected, &actual], &advice);
    failure.hints = hints(exercise.hints, &expected, &actual);
    Some(failure)
}

fn first_fault(
    program: &Program,
    mut run: Run,
    [expected, actual]: [&str; 2],
    advice: &str,
) -> Failure {
    let has_ended_early = run.end != End::Exited(0);
    // After a panic, that the rest is missing goes without saying.
    if has_ended_early && expected.starts_with(actual.trim_end()) {
        let detail = explain::last_lines("It got this far:", actual, 4) + advice;
        let logs = [expected, actual];
        return explain::wrong_log(program, &run, "the log ends early", &detail, logs);
    }
    let start = |log: &str, lines: usize| log.split_inclusive('\n').take(lines).collect::<String>();
    // The rest of the expected log would only be matched with the wrong lines.
    let wrong = right_lines(expected, actual) + 1;
    let expected = start(
        expected,
        if has_ended_early {
            wrong + 2
        } else {
            usize::MAX
        },
    );
    let (mut actual, mut note) = (actual.to_string(), "");
    // A mistake in what is written comes before what is not written yet.
    if explain::failure(program, &run, "", "", String::new()).cause == Cause::Unwritten {
        (run.end, actual, note) = (
            End::Stopped,
            start(&actual, wrong + 2),
            "Later, it stops at a todo!().\n",
        );
    }
    let detail = explain::difference(&expected, &actual) + note + advice;
    explain::wrong_log(
        program,
        &run,
        "the log differs",
        &detail,
        [&expected, &actual],
    )
}

fn right_lines(expected: &str, actual: &str) -> usize {
    let pairs = expected.lines().zip(actual.lines());
    pairs.take_while(|(due, own)| due == own).count()
}

/// Those for the part of the log in which the first wrong or missing line is.
fn hints(all: &[Hints], expected: &str, actual: &str) -> Vec<String> {
    let right = right_lines(expected, actual);
    let lines: Vec<&str> = expected.lines().collect();
    // An empty line starts the next part.
    let end = right
        + 1
        + lines
            .iter()
            .skip(right)
            .take_while(|line| line.is_empty())
            .count();
    let so_far = lines[..end.min(lines.len())].join("\n");
    let so_far = so_far.rsplit(OTHER_VALUES).next().unwrap_or_default();
    let own = all.iter().rfind(|(words, _)| so_far.contains(words));
    own.map_or(Vec::new(), |(_, levels)| {
        levels.iter().map(|hint| hint.to_string()).collect()
    })
}

/// The student's code compiles, but the instructor's that calls these functions does not.
pub fn changed_signature<'a>(
    functions: impl Iterator<Item = (&'a str, &'a str)>,
    reason: &str,
) -> Failure {
    let signature = |(file, name)| {
        let source = reference::text(file);
        let mut items = outline::read(&source).ok()?.into_iter();
        let item =
            items.find(|item| item.name == name && !item.is_private && item.of_trait.is_none())?;
        let words: Vec<&str> = source[item.signature].split_whitespace().collect();
        let signature = words.join(" ").replace("( ", "(").replace(", )", ")");
        Some(format!("    {file}: pub {signature}\n"))
    };
    let signatures: String = functions.filter_map(signature).collect();
    let messages = reason
        .split_once("\n\n")
        .map_or(reason, |(_, messages)| messages);
    let detail = format!(
        "Your code compiles, but the code that uses it does not:\n\n{messages}\n\
         Put back each `pub` name, signature and derive as the starter had it.\n\n{signatures}"
    );
    Failure {
        advice: Some("A fresh starter, from `ship_course starter`, shows each as it was.".into()),
        ..Failure::new("a public name or signature has changed", detail)
    }
}
