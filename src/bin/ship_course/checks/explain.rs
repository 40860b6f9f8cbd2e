//! Puts a failed run into words.

use similar::algorithms::{Capture, Compact, Replace, lcs};
use similar::{Change, ChangeTag};

use crate::model::{Cause, Failure};
use crate::run::{End, Program, Run};
use crate::text;
use crate::transcript::crash::Crash;

/// Enough lines to show a whole sea before a difference.
const CONTEXT: usize = 10;
const MOST_DIFFERENCE: usize = 24;
const MOST_IN_A_RUN: usize = 8;
const WIDTH: usize = 72;
/// So much on standard error is debug output that has run away.
const MUCH_DEBUGGING: usize = 100_000;
const LONGEST_LINE: usize = 400;
/// Of a log that never ends, the start says all.
const MOST_LOG: usize = 2_000;

/// The first place where two logs differ, with the lines around it.
pub fn difference(expected: &str, actual: &str) -> String {
    let actual = start_of(actual, expected.lines().count() + MOST_DIFFERENCE);
    let [old, new] = [expected, &actual].map(|log| Vec::from_iter(log.lines()));
    // The crate's default algorithm is faster on long texts, but takes a long time to compile.
    let mut diff = Compact::new(Replace::new(Capture::new()), &old, &new);
    let Ok(()) = lcs::diff(&mut diff, &old, 0..old.len(), &new, 0..new.len());
    let all = diff.into_inner().into_inner().into_ops();
    let Some(first) = similar::group_diff_ops(all, CONTEXT).into_iter().next() else {
        return String::new();
    };
    let changes = first
        .iter()
        .flat_map(|operation| operation.iter_changes(&old, &new));
    let changes: Vec<_> = changes.collect();
    // A long run of expected lines must not crowd out the program's own.
    let runs = changes.chunk_by(|one, next| one.tag() == next.tag());
    let kept = |run: &[Change<&str>]| {
        if run[0].tag() == ChangeTag::Delete {
            run.len().min(MOST_IN_A_RUN + 1)
        } else {
            run.len()
        }
    };
    let lines = runs.flat_map(|run| {
        let is_gap = move |index| kept(run) < run.len() && index == MOST_IN_A_RUN;
        (0..kept(run)).map(move |index| match (run[index].tag(), run[index].value()) {
            (tag, _) if is_gap(index) => (tag, "..."),
            (tag, "") if tag != ChangeTag::Equal => (tag, "(an empty line)"),
            line => line,
        })
    });
    marked(&Vec::from_iter(lines.take(MOST_DIFFERENCE)))
}

/// The lines behind their signs, with a mark where the first two that differ do so.
fn marked(changes: &[(ChangeTag, &str)]) -> String {
    let first_of = |tag| changes.iter().position(|change| change.0 == tag);
    let pair = first_of(ChangeTag::Delete).zip(first_of(ChangeTag::Insert));
    let place = pair.and_then(|(due, own)| place_in_line(changes[due].1, changes[own].1));
    let skipped = place.map_or(0, |place| {
        if place < WIDTH - 10 {
            0
        } else {
            place - WIDTH / 2
        }
    });

    let mut shown = String::from("Lines with - are expected, and lines with + are yours:\n\n");
    for (index, change) in changes.iter().enumerate() {
        let is_paired = pair.is_some_and(|(due, own)| index == due || index == own);
        let line = window(change.1, if is_paired { skipped } else { 0 });
        shown += format!("  {} {line}", change.0).trim_end();
        shown += "\n";
        if let Some(place) = place.filter(|_| pair.is_some_and(|(_, own)| index == own)) {
            shown += &format!("    {}^\n", " ".repeat(place - skipped));
        }
    }
    shown + "\n"
}

/// Where two lines first differ, unless they do so from their start.
fn place_in_line(due: &str, own: &str) -> Option<usize> {
    let pairs = due.chars().zip(own.chars());
    Some(pairs.take_while(|(due, own)| due == own).count()).filter(|same| *same > 0)
}

/// As much of a line as fits a terminal, without its first letters.
fn window(line: &str, skipped: usize) -> String {
    let rest: String = line
        .chars()
        .skip(skipped + 3 * usize::from(skipped > 0))
        .collect();
    text::shortened(
        &format!("{}{rest}", if skipped > 0 { "..." } else { "" }),
        WIDTH,
    )
}

/// As [`failure`], for a log that is not the expected one. Its cause is the first lines that differ.
pub fn wrong_log(
    program: &Program,
    run: &Run,
    summary: &str,
    detail: &str,
    [expected, actual]: [&str; 2],
) -> Failure {
    let mut failure = failure(program, run, summary, detail, actual.into());
    if let Cause::Mistake(cause) = &mut failure.cause {
        let mut pairs = expected.lines().chain([""]).zip(actual.lines().chain([""]));
        let (due, own) = pairs.find(|(due, own)| due != own).unwrap_or_default();
        *cause = format!("{due}\n{}", text::shortened(own, LONGEST_LINE));
    }
    failure
}

/// The first lines of a text under a title.
pub fn excerpt(title: &str, text: &str, most: usize) -> String {
    let more = if text.lines().count() > most {
        "...\n"
    } else {
        ""
    };
    format!(
        "{title}\n\n{}\n",
        text::indented(&(start_of(text, most) + more))
    )
}

/// The end of a text under a title, or nothing for an empty text.
pub fn last_lines(title: &str, text: &str, most: usize) -> String {
    let lines: Vec<&str> = text.lines().collect();
    if lines.is_empty() {
        return String::new();
    }
    excerpt(
        title,
        &lines[lines.len().saturating_sub(most)..].join("\n"),
        most,
    )
}

/// The end of a run's standard error, if it wrote any.
pub fn errors(run: &Run) -> String {
    last_lines("Its standard error ends like this:", run.errors.trim(), 4)
}

fn start_of(text: &str, most: usize) -> String {
    let lines = text.lines().take(most);
    lines
        .map(|line| text::shortened(line, LONGEST_LINE) + "\n")
        .collect()
}

/// Whether the run ended in a crash or at a limit. An exit status alone is the program's choice.
pub fn has_broken_down(program: &Program, run: &Run) -> bool {
    match run.end {
        End::Exited(0) | End::Stopped => false,
        End::Exited(_) => Crash::read(&run.errors, &program.sources).is_some(),
        _ => true,
    }
}

/// A failure for this run. A crash or a limit comes before `summary` and `detail`, as the likelier cause.
pub fn failure(program: &Program, run: &Run, summary: &str, detail: &str, log: String) -> Failure {
    let crash = Crash::read(&run.errors, &program.sources);
    let lead = match (run.end, crash) {
        (End::Exited(0) | End::Stopped, _) => Failure::new(summary, ""),
        (End::Exited(_) | End::Crashed, Some(crash)) => crashed(crash),
        (End::TooSlow, _) if run.errors.len() > MUCH_DEBUGGING => Failure {
            cause: Cause::Breakdown("debug output".into()),
            advice: Some(
                "Take dbg! and eprintln! out of the functions that are called often.".into(),
            ),
            ..Failure::new(
                "there is too much debug output",
                "The program ran out of time while it wrote to standard error.\n\n",
            )
        },
        (mut end, _) => {
            // Rust aborts when the limit refuses it more.
            if run.errors.starts_with("memory allocation of") {
                end = End::TooMuchMemory;
            }
            let summary = format!("the program {}", end.words().0);
            let errors = errors(run);
            Failure {
                cause: Cause::Breakdown(summary.clone()),
                ..Failure::new(summary, format!("The program {end}.\n\n{errors}"))
            }
        }
    };
    Failure {
        detail: lead.detail + detail,
        log: start_of(&log, MOST_LOG),
        ..lead
    }
}

fn crashed(crash: Crash) -> Failure {
    let (message, is_panic, place) = (crash.message, crash.is_panic, crash.place);
    if let Some(task) = message
        .strip_prefix("not yet implemented")
        .filter(|_| is_panic)
    {
        let place = place.map_or(String::new(), |place| {
            format!(" in {}, line {}", place.file, place.line)
        });
        let detail = format!("The program reached a todo!(){place}{task}.\n");
        return Failure::unwritten(detail);
    }
    let verb = if is_panic { "panicked" } else { "crashed" };
    let (at, code) = place.map_or_else(Default::default, |place| {
        (
            format!(" at {}:{}", place.file, place.line),
            format!("    {}\n\n", place.code),
        )
    });
    // The message may quote the answer, which differs from game to game.
    let cause = if at.is_empty() {
        message.clone()
    } else {
        at.clone()
    };
    let detail = text::wrapped(&format!("The program {verb}{at}: {message}")) + "\n" + &code;
    let summary = format!("the program {verb}{at}: {}", text::shortened(&message, 60));
    Failure {
        cause: Cause::Breakdown(cause),
        title: format!("the program {verb}{at}"),
        ..Failure::new(summary, detail)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_far_along_a_line_is_shown_and_marked() {
        let (start, end) = ("a".repeat(256), "z".repeat(40));
        let shown = difference(&format!("{start}X{end}\n"), &format!("{start}Y{end}\n"));
        let lines: Vec<&str> = shown.lines().skip(2).collect();
        assert_eq!(
            [lines[0].find('X'), lines[1].find('Y'), lines[2].find('^')],
            [Some(40); 3]
        );
        assert!(lines.iter().all(|line| line.len() <= 80));
        assert!(difference(&"due\n".repeat(40), "own\n").contains("  - ...\n  + own\n"));
        assert!(difference("a\n\nb\n", "a\nb\n").contains("  - (an empty line)\n"));
        assert!(!difference("Hit\n", "Miss\n").contains('^'));
    }
}
