//! Puts a failed run into words.

use similar::{ChangeTag, TextDiff};

use super::Failure;
use crate::run::{End, Run};
use crate::text;

pub const NOT_WRITTEN: &str = "not written yet";
/// Enough lines to show a whole sea before a difference.
const CONTEXT: usize = 14;

/// The first place where two logs differ, whole, with the lines around it.
pub fn difference(expected: &str, actual: &str, end: End) -> String {
    // A log without end has no whole to show.
    let is_endless = !matches!(end, End::Exited(_));
    let most = if is_endless {
        expected.lines().count() + 5
    } else {
        usize::MAX
    };
    let cut = |line: &str| match line.char_indices().nth(200) {
        Some((length, _)) if is_endless => format!("{} ...\n", &line[..length]),
        _ => format!("{line}\n"),
    };
    let actual: String = actual.lines().take(most).map(cut).collect();

    let diff = TextDiff::from_lines(expected, &actual);
    let Some(first) = diff.grouped_ops(CONTEXT).into_iter().next() else {
        return String::new();
    };
    let mut shown = String::from("Lines with - are expected, and lines with + are yours:\n\n");
    for change in first
        .iter()
        .flat_map(|operation| diff.iter_changes(operation))
    {
        let sign = match change.tag() {
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
            ChangeTag::Equal => ' ',
        };
        shown += format!("  {sign} {}", change.value()).trim_end();
        shown += "\n";
    }
    shown + "\n"
}

/// A failure for this run. A crash or a limit takes the place of `summary`, as the likelier cause.
pub fn failure(run: &Run, summary: &str, difference: &str, again: &str, log: String) -> Failure {
    if let Some(place) = unwritten(run) {
        return Failure::new(
            NOT_WRITTEN,
            format!("The program reached a todo!(){place}.\n{again}"),
        );
    }
    let (summary, ending) = match run.end {
        End::Exited(0) | End::Stopped => (summary.to_string(), String::new()),
        _ if run.errors.contains("panicked at") => ("the program panicked".into(), String::new()),
        end => {
            let words = end.to_string();
            let short = words.split(':').next().unwrap_or_default();
            (
                format!("the program {short}"),
                format!("The program {words}.\n\n"),
            )
        }
    };
    Failure {
        summary,
        detail: format!("{difference}{ending}{}{again}", errors(run)),
        log,
    }
}

/// The end of a text under a title, or nothing for an empty text.
pub fn last_lines(title: &str, text: &str, most: usize) -> String {
    let lines: Vec<&str> = text.lines().collect();
    if lines.is_empty() {
        return String::new();
    }
    let last = lines[lines.len().saturating_sub(most)..].join("\n");
    format!("{title}\n\n{}\n", text::indented(&last))
}

/// Where a Rust program met a `todo!()`, if it did.
fn unwritten(run: &Run) -> Option<String> {
    let (before, after) = run.errors.split_once("\nnot yet implemented")?;
    let (_, place) = before.rsplit_once("panicked at ")?;
    let (file, rest) = place.split_once(':')?;
    let line = rest.split(':').next()?;
    Some(format!(
        " in {file}, line {line}{}",
        after.lines().next().unwrap_or("")
    ))
}

fn errors(run: &Run) -> String {
    let is_telling = |line: &&str| !line.trim().is_empty() && !line.contains("RUST_BACKTRACE");
    let lines: Vec<String> = run
        .errors
        .lines()
        .filter(is_telling)
        .map(without_thread)
        .collect();
    last_lines("Its standard error ends like this:", &lines.join("\n"), 20)
}

/// A panic names its thread by a number that differs from run to run.
fn without_thread(line: &str) -> String {
    let start = line
        .find("panicked at")
        .filter(|_| line.starts_with("thread '"));
    line[start.unwrap_or(0)..]
        .replace("src/../", "")
        .chars()
        .take(300)
        .collect()
}

/// How to repeat a game.
pub fn again(command: &str, seed: u32, input: &str) -> String {
    let word = |line: &str| {
        if line.is_empty() || line.contains(' ') {
            format!("'{line}'")
        } else {
            line.into()
        }
    };
    let words: Vec<String> = input.lines().map(word).collect();
    let typed = if words.is_empty() {
        "printf ''".into()
    } else {
        format!("printf '%s\\n' {}", words.join(" "))
    };
    format!(
        "To see it again, type these answers, or run:\n\n    {typed} | {command} --seed {seed}\n"
    )
}
