//! The words for a failure: what it is, the evidence for it, and how to see it again.

use super::lines::{Lines, Style};
use super::{difference, faults, hints};
use crate::model::{BuildFailure, Crash, End, Evidence, Failure, How, Kind, Replay};
use crate::probes::layout;
use crate::text;

/// This is enough for the largest sea, with its prompts and its report.
const MOST_OF_A_SCREEN: usize = 32;
const ROOM_FOR_RULES: usize = 18;

/// A few words, for the heading above the evidence.
pub fn title(failure: &Failure) -> String {
    match &failure.kind {
        Kind::Unwritten => "not written yet".into(),
        Kind::DoesNotCompile(file) => format!("{file} does not compile"),
        Kind::ChangedSignature(file) => format!("a public name or signature in {file} has changed"),
        Kind::Crashed(crash) => format!("the program {}", crashed(crash)),
        Kind::EndedBadly(end) => format!("the program {}", ended(*end)),
        Kind::Slow => "the code is too slow".into(),
        Kind::TooMuchDebugging => "there is too much debug output".into(),
        Kind::WrongFunction(name) => format!(
            "{} is wrong",
            layout::names(std::slice::from_ref(name)).concat()
        ),
        Kind::FaultNotCaught => "your main does not catch it".into(),
        Kind::PublicField => "a field is public".into(),
        Kind::TooManyStatics => "there are too many statics".into(),
        Kind::BrokeRule(fault) => text::one_line(&faults::title(fault)),
        Kind::Unread(puzzle) => faults::puzzle(*puzzle).0.into(),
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

/// What a program or a compiler did, as the rest of a sentence that starts with it.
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

fn what_to_look_for(end: End) -> &'static str {
    match end {
        End::Exited(_) | End::Stopped => "",
        End::Crashed => ": look for endless recursion, a bad index or growing memory",
        End::TooSlow => ": look for a loop that never ends, or that takes very long",
        End::TooMuchOutput => ": look for an endless loop",
        End::Stuck => ": look for a long sleep",
        End::TooMuchMemory => ": look for an endless loop that keeps adding",
        End::TooManyProcesses => ": it needs none",
        End::TooManyFiles => ": it needs no files",
    }
}

/// What went wrong, in at most `room` lines. A difference between two logs shrinks to fit.
pub fn detail(failure: &Failure, room: usize) -> Lines {
    // A difference also takes a line for its mark, and an empty one.
    let all_else = detail_with(failure, 0).count() + 2;
    let left = room.saturating_sub(all_else).min(difference::MOST_LINES);
    detail_with(failure, left).cut(room)
}

fn detail_with(failure: &Failure, room_for_a_difference: usize) -> Lines {
    let mut lines = Lines::default();
    match &failure.kind {
        Kind::Crashed(crash) => {
            lines.sentence(&format!(
                "The program {}: {}",
                crashed(crash),
                crash.message
            ));
            lines.quote(crash.place.as_ref().map_or("", |place| &place.code));
        }
        Kind::EndedBadly(end) => {
            lines.sentence(&format!(
                "The program {}{}.",
                ended(*end),
                what_to_look_for(*end)
            ));
        }
        Kind::Slow => lines.add("The program was still getting on when its time ran out."),
        Kind::TooMuchDebugging => {
            lines.add("The program ran out of time while it wrote to standard error.");
        }
        Kind::FaultNotCaught => {
            lines.add("Your main exits with status 0 on a class that has this fault.");
        }
        _ => {}
    }
    for evidence in &failure.evidence {
        match evidence {
            // After a crash, it goes without saying that the rest of the log is missing.
            Evidence::Logs { expected, actual } if ends_early(failure, expected, actual) => {
                let all: Vec<&str> = actual.lines().collect();
                let last = all[all.len().saturating_sub(4)..].join("\n");
                add_excerpt(&mut lines, "It got this far:", &last);
            }
            other => add_evidence(&mut lines, other, room_for_a_difference),
        }
    }
    lines
}

fn ends_early(failure: &Failure, expected: &str, actual: &str) -> bool {
    let has_stopped = failure.is_breakdown() || failure.kind == Kind::Unwritten;
    has_stopped && expected.starts_with(actual.trim_end())
}

fn add_evidence(lines: &mut Lines, evidence: &Evidence, room_for_a_difference: usize) {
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
            add_excerpt(lines, "Its standard error ends like this:", end)
        }
        Evidence::Logs { expected, actual } => {
            lines.paragraph(difference::lines(expected, actual, room_for_a_difference));
            lines.gap();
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
            "Fix {checks} first to see this. Here, the model answer stood in."
        )),
        Evidence::MayFollow(checks) => lines.sentence(&format!(
            "Fix {checks} first, since this may follow from it."
        )),
        Evidence::CorrectClasses => lines.add("It fails on correct classes."),

        Evidence::TodoLeftIn(file) => {
            lines.add(&format!("This counts once no todo!() is left in {file}."));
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

        Evidence::Situation(situation) => lines.sentence(&faults::situation(*situation)),
        Evidence::Screen(log) if log.is_empty() => lines.add("It has printed nothing."),
        Evidence::Screen(log) => add_excerpt(lines, "The screen shows:", log),
        Evidence::Fleet { sea, among: 1 } => add_excerpt(lines, "This is the fleet:", sea),
        Evidence::Fleet { sea, among } => {
            let title = format!("The checks looked at {among} fleets. This is one:");
            add_excerpt(lines, &title, sea);
        }
        // These only choose the hint.
        Evidence::NoSea { .. } | Evidence::SameFleet { .. } => {}
    }
}

/// Quotes the start of a text under a title, unless the text is empty.
fn add_excerpt(lines: &mut Lines, title: &str, text: &str) {
    if text.is_empty() {
        return;
    }
    let mut kept: Vec<&str> = text.lines().collect();
    // The rules between a sea's rows go before any row does.
    if kept.len() > ROOM_FOR_RULES {
        kept.retain(|line| line.contains(char::is_alphanumeric) || line.contains('.'));
    }
    let mut start = text::first_lines(&kept.join("\n"), MOST_OF_A_SCREEN);
    if kept.len() > MOST_OF_A_SCREEN {
        start += "...";
    }
    lines.add(title);
    lines.quote(&start);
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
        lines.labelled("Hint:", hint);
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
        Some(Replay::ByHand { command, how }) => {
            let how = match how {
                How::Plainly => "",
                How::InATerminal => " in a terminal: it waits while its prompt is still held back",
                How::Twice => " twice, and compare the seas in cheat mode",
                How::EndingTheInput => " and press Ctrl-D",
                How::WithMode {
                    mode,
                    plays_on: false,
                } => &format!(", and answer `{mode}` for the mode"),
                How::WithMode {
                    mode,
                    plays_on: true,
                } => {
                    &format!(", answer `{mode}` for the mode, and play up to a turn like this one")
                }
            };
            lines.sentence(&format!("To see it again, run `{command}`{how}."));
        }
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
