//! The words for a failure: what it is, the evidence for it, and how to see it again.

use super::hints;
use super::lines::{Lines, Style};
use crate::checks::probes::layout;
use crate::files::text;
use crate::model::{BuildFailure, Crash, End, Evidence, Failure, Kind, Replay};

/// This many correct lines are shown before the first line that differs.
const CONTEXT: usize = 12;

/// A few words, for the heading above the evidence.
pub fn title(failure: &Failure) -> String {
    if failure.is_untried() {
        return format!("not tried, because {}", what_was_seen(failure));
    }
    what_was_seen(failure)
}

fn what_was_seen(failure: &Failure) -> String {
    match &failure.kind {
        Kind::Unwritten => "not written yet".into(),
        Kind::DoesNotCompile(file) => format!("{file} does not compile"),
        Kind::ChangedSignature(file) => format!("a public name or signature in {file} has changed"),
        Kind::Crashed(crash) => format!("the program {}", crashed(crash)),
        Kind::EndedBadly(end) => format!("the program {} {}", ended(*end), failure.when)
            .trim()
            .into(),
        Kind::WrongFunction(name) => format!(
            "{} is wrong",
            layout::names(std::slice::from_ref(name)).concat()
        ),
        Kind::FaultNotCaught => "your main does not catch this fault".into(),
        Kind::TestFails(name, End::Exited(_)) => {
            format!("your test {name} fails on the model answer")
        }
        Kind::TestFails(name, end) => {
            format!("your test {name} {} on the model answer", ended(*end))
        }
        Kind::TooFewCaught => "your tests catch too few of the planted bugs".into(),
        Kind::PublicField => "a field is public".into(),
        Kind::TooManyStatics => "there are too many statics".into(),
        Kind::BrokeRule(seen) => text::one_line(seen),
        Kind::Unread(puzzle) => puzzle.words().0.into(),
    }
}

/// One line, for a list in which no evidence follows.
pub fn summary(failure: &Failure) -> String {
    if let Kind::Crashed(crash) = &failure.kind {
        return format!("{}: {}", title(failure), crash.message);
    }
    title(failure)
}

fn crashed(crash: &Crash) -> String {
    let verb = if crash.is_panic {
        "panicked"
    } else {
        "crashed"
    };
    match &crash.place {
        Some(place) => format!("{verb} at {}:{}", place.file, place.line),
        None => verb.into(),
    }
}

/// What a program or a compiler did, in words that can follow "The program" or "The compiler".
pub fn ended(end: End) -> String {
    match end {
        End::Exited(status) => format!("exited with status {status}"),
        End::Stopped => "was stopped".into(),
        End::Crashed => "crashed".into(),
        End::TooSlow => "ran out of time".into(),
        End::Stuck => "waited and did not go on".into(),
        End::TooMuchOutput => "printed without end".into(),
        End::TooMuchMemory => "used too much memory".into(),
        End::TooManyProcesses => "started too many processes".into(),
        End::TooManyFiles => "wrote too much to disk".into(),
    }
}

/// All the evidence of what went wrong, beyond the title.
pub fn detail(failure: &Failure) -> Lines {
    let mut lines = Lines::default();
    if let Kind::Crashed(crash) = &failure.kind {
        lines.sentence(&format!(
            "The program {}: {}",
            crashed(crash),
            crash.message
        ));
        lines.quote(crash.place.as_ref().map_or("", |place| &place.code));
    } else if failure.kind == Kind::FaultNotCaught {
        lines.add("Your main exits with status 0 on a class that has this fault.");
    }
    if !failure.when.is_empty() && !matches!(failure.kind, Kind::EndedBadly(_)) {
        lines.sentence(&format!("This is {}.", failure.when));
    }
    for evidence in &failure.evidence {
        add_evidence(&mut lines, evidence);
    }
    lines
}

fn add_evidence(lines: &mut Lines, evidence: &Evidence) {
    match evidence {
        Evidence::ReachedTodo { place, task } => {
            let mut sentence = "The program reached a todo!()".to_string();
            if let Some(place) = place {
                sentence += &format!(" in {}, line {}", place.file, place.line);
            }
            if !task.is_empty() {
                sentence += &format!(": {task}");
            }
            lines.add(&format!("{sentence}."));
        }
        Evidence::StandardError(end) => {
            add_excerpt(lines, "The program's standard error ends like this:", end)
        }
        Evidence::Difference { expected, actual } => {
            let right = expected
                .iter()
                .zip(actual)
                .take_while(|(due, own)| due == own)
                .count();
            if expected != actual {
                lines.add_styled(
                    Style::Same,
                    &layout::difference(expected, actual, right, CONTEXT).join("\n"),
                );
            }
        }
        Evidence::Finding(told) => {
            for (index, line) in told.lines.iter().enumerate() {
                let style = match told.due_line {
                    Some(due) if index == due => Style::Expected,
                    Some(due) if index == due + 1 => Style::Actual,
                    // The lines of the call and its result must not be broken apart.
                    _ if line.starts_with("    ") => Style::Same,
                    _ => Style::Plain,
                };
                lines.add_styled(style, &format!("{line}\n"));
            }
        }
        Evidence::StoodIn(checks) => lines.sentence(&format!(
            "Fix {checks} first to see this. Here, the model answer stood in for that code."
        )),
        Evidence::MayFollow(checks) => lines.sentence(&format!(
            "Fix {checks} first, since this may follow from a mistake there."
        )),
        Evidence::CorrectClasses => lines.add("Your main fails on correct classes."),
        Evidence::TestMessage(message) => add_excerpt(lines, "The test says:", message),

        Evidence::TodoLeftIn(file) => {
            lines.add(&format!(
                "This check counts once no todo!() is left in {file}."
            ));
        }
        Evidence::CompilerErrors(errors) => lines.append(failed_build(errors)),
        Evidence::Declarations { error, expected } => {
            lines.add("Your code compiles, but the code that uses it does not:");
            lines.quote(error);
            add_excerpt(
                lines,
                "Put this back as the starter had it:",
                &expected.join("\n"),
            );
        }
        Evidence::PublicField { file, class, field } => {
            lines.add(&format!(
                "The field {field} of {class} in {file} is public."
            ));
        }
        Evidence::Static { file, line } => lines.add(&format!(
            "{file}, line {line}, has a static that the handout does not allow."
        )),

        Evidence::Screen(screen) if screen.is_empty() => {
            lines.add("The program has printed nothing.")
        }
        Evidence::Screen(screen) => add_excerpt(lines, "The screen shows:", screen),
        // `Cause::explained` adds the hint, after everything else.
        Evidence::Hint(_) => {}
    }
}

/// Quotes a text under a title, unless the text is empty.
fn add_excerpt(lines: &mut Lines, title: &str, text: &str) {
    if !text.is_empty() {
        lines.add(title);
        lines.quote(text);
    }
}

pub fn failed_build(failure: &BuildFailure) -> Lines {
    let mut lines = match failure.end {
        End::Exited(_) => Lines::of(
            "The code does not compile. Fix the first error; others often follow from it.",
        ),
        end => Lines::of(&format!("The compiler {}.", ended(end))),
    };
    // The hint comes first, since the errors may fill many screens.
    if let Some(hint) = failure.errors.first().and_then(hints::for_error) {
        lines.labelled("Hint:", &hint);
    }
    lines.quote(&failure.text());
    lines
}

/// How to see the failure again.
pub fn replay(failure: &Failure) -> Lines {
    let mut lines = Lines::default();
    match &failure.shown_by {
        None => {}
        Some(Replay::Command(command)) => lines.add(&format!("Run  {command}")),
        Some(Replay::ByHand(sentence)) => lines.sentence(sentence),
        Some(Replay::Answers {
            command,
            lines: typed,
        }) => {
            let words: Vec<String> = typed.iter().map(|line| text::quoted(line)).collect();
            let format = if words.is_empty() { "''" } else { "'%s\\n' " };
            lines.add("To see it again, type these answers, or run:");
            lines.quote(&format!("printf {format}{} | {command}", words.join(" ")));
        }
    }
    lines
}
