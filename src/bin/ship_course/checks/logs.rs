//! Compares an exercise's log with the reference's, and says what to do about a difference.

use std::io;

use super::explain;
use crate::assignments::Functions;
use crate::model::Failure;
use crate::run::{End, Program};
use crate::starter::outline;
use crate::{reference, text};

/// Starts the part of a log that the student's own copy of a test does not print.
const OTHER_VALUES: &str = "\nAgain, with other values";

/// An expression that makes the call, and then goes on with the other values.
pub fn both_parts(call: &str, other_values: &str) -> String {
    let heading = format!("{OTHER_VALUES}: {other_values}");
    format!(
        "(|| -> Result<std::process::ExitCode, Box<dyn std::error::Error>> {{
            let status = std::process::Termination::report({call});
            if status == std::process::ExitCode::SUCCESS {{ println!(\"{{}}\", {heading:?}); {other_values} }}
            Ok(status)
        }})()"
    )
}

pub fn what_to_edit(writes: &[Functions]) -> String {
    let line = |(file, names): &Functions| {
        let short: Vec<&str> = names
            .iter()
            .flat_map(|name| name.rsplit("::").next())
            .collect();
        text::labelled(
            "Edit",
            &format!("{file}: {}", short.join(", ").replace("fmt", "Display")),
        )
    };
    writes.iter().map(line).collect()
}

/// Runs a program without input, and compares its output.
pub fn compare(program: &Program, expected: &str, advice: &str) -> io::Result<Option<Failure>> {
    let run = program.run(&[], "")?;
    let (expected, actual) = (text::tidy(expected), text::tidy(&run.output));
    if actual == expected && run.end == End::Exited(0) {
        return Ok(None);
    }
    // The student can repeat the first part, so the second is shown only if the first is right.
    let first = |log: &str| text::tidy(log.split(OTHER_VALUES).next().unwrap_or(log));
    let (expected, actual) = if first(&expected) == first(&actual) {
        (expected, actual)
    } else {
        (first(&expected), first(&actual))
    };
    // After a panic, that the rest is missing goes without saying.
    let is_cut_off = run.end != End::Exited(0) && expected.starts_with(&actual);
    let difference = if is_cut_off {
        explain::last_lines("It got this far:", &actual, 4)
    } else {
        explain::difference(&expected, &actual)
    };
    let (summary, detail) = ("the log differs", difference + advice);
    Ok(Some(explain::wrong_log(
        program,
        &run,
        summary,
        &detail,
        [&expected, &actual],
    )))
}

/// The student's library compiles, but the instructor's code that calls it does not.
pub fn changed_signature(functions: &[Functions], reason: &str) -> Failure {
    let mut signatures = String::new();
    for (file, names) in functions {
        let source = reference::text(file);
        let items = outline::read(&source).unwrap_or_default().into_iter();
        let public = items.filter(|item| !item.is_private && item.of_trait.is_none());
        for item in public.filter(|item| names.contains(&item.name.as_str())) {
            let words: Vec<&str> = source[item.signature].split_whitespace().collect();
            let signature = words.join(" ").replace("( ", "(").replace(", )", ")");
            signatures += &format!("    {file}: pub {signature}\n");
        }
    }
    let messages = reason
        .split_once("\n\n")
        .map_or(reason, |(_, messages)| messages);
    let detail = format!(
        "Your code compiles, but the code that tests it does not:\n\n{messages}\n\
         Put back each `pub` name, signature and derive as the starter had it. Those tested here are:\n\n{signatures}"
    );
    Failure::new("a public name or signature has changed", detail)
}
