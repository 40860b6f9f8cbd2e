//! Runs a probe, and makes a failure of the first call that goes wrong.

use super::grader::Grader;
use super::probes::calls;
use super::probes::finding::{self, Attempt, Course, FIGURE, Finding};
use super::probes::source::{self, Sources};
use crate::course::{Assignment, Exercise};
use crate::files::{self, Files, text};
use crate::model::{Diagnostic, End, Evidence, Explanation, Failure, Kind, Stop, Verdict};
use crate::run::{Program, Run};
use crate::starter;

/// Only this many lines of a probe's log are kept, since code may print without end.
const MOST_LINES: usize = 2_000;

/// What is needed to judge one run of a probe.
pub struct Trial<'a> {
    pub exercise: &'a Exercise,
    /// The source of the probe's file.
    pub probe: &'a str,
    pub expected: &'a str,
    pub may_print: bool,
    /// The compiler's warnings about the student's code.
    pub warnings: &'a [Diagnostic],
}

/// Returns the verdict, and the index of the first wrong call if there is one.
pub fn judge(grader: &Grader, program: &Program, trial: &Trial) -> Result<(Verdict, usize), Stop> {
    let run = program.run(&[], "")?;
    let mut verdict = Verdict::new(&trial.exercise.check, None);
    let figure = run
        .errors
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix(FIGURE));
    verdict.figure = figure.map(|figure| text::shortened(figure, 200));
    if run.output == trial.expected {
        return Ok((verdict, 0));
    }
    let starter = starter::files(grader.assignment)?;
    let sources = own_sources(grader.assignment, &starter, &program.sources);
    let attempt = Attempt {
        probe: trial.probe,
        output: &run.output,
        errors: &run.errors,
        stopped: why_stopped(&run),
        sources: &sources,
        may_print: trial.may_print,
    };
    let Some(found) = finding::first(
        trial.expected,
        &attempt,
        &course(grader.assignment, &starter),
    ) else {
        return Ok((verdict, 0));
    };
    let index = found.index;
    let mut failure = failure(found, &sources, trial.warnings);
    failure.log = text::first_lines(&run.output, MOST_LINES);
    verdict.failure = Some(failure);
    Ok((verdict, index))
}

/// The failure of an exercise of which nothing is written. `expected` tells which function comes first.
pub fn not_begun(assignment: &Assignment, expected: &str, tree: &Files) -> Result<Failure, Stop> {
    let starter = starter::files(assignment)?;
    let sources = own_sources(assignment, &starter, tree);
    let unwritten = source::unwritten(&sources);
    let untried = calls::functions(&calls::read(expected));
    let first = untried
        .iter()
        .find(|name| unwritten.contains(name))
        .unwrap_or(&untried[0])
        .clone();
    Ok(failure(
        finding::not_written(&first, untried, &course(assignment, &starter)),
        &sources,
        &[],
    ))
}

fn course(assignment: &Assignment, starter: &Files) -> Course {
    let mut blanks = Sources::new();
    let mut hints = String::new();
    for (path, bytes) in starter {
        if path.starts_with("src/") && assignment.editable().contains(&path.as_str()) {
            blanks.insert(path.clone(), text::decode(bytes));
        } else if files::name(path) == "hints.txt" {
            hints += &text::decode(bytes);
        }
    }
    Course {
        items: source::items(&blanks),
        hints,
    }
}

/// The files that the student is to write, and those that they have added.
fn own_sources(assignment: &Assignment, starter: &Files, tree: &Files) -> Sources {
    let editable = assignment.editable();
    let mut sources = Sources::new();
    for (path, bytes) in tree {
        let is_own = editable.contains(&path.as_str()) || !starter.contains_key(path);
        // The files that the tool adds to a crate have a `-` in their names, which no module can have.
        if is_own && path.starts_with("src/") && path.ends_with(".rs") && !path.contains('-') {
            sources.insert(path.clone(), text::decode(bytes));
        }
    }
    sources
}

/// What the code did, if a limit has ended it.
fn why_stopped(run: &Run) -> Option<&'static str> {
    match run.end {
        End::Exited(_) | End::Crashed | End::Stopped => None,
        End::TooSlow | End::Stuck => Some("does not end in time"),
        End::TooMuchOutput => Some("prints without end"),
        End::TooMuchMemory => Some("uses too much memory"),
        End::TooManyProcesses => Some("starts too many processes"),
        End::TooManyFiles => Some("writes too much to disk"),
    }
}

/// The compiler's first warning about the code that the student is told to edit.
fn first_warning(found: &Finding, warnings: &[Diagnostic]) -> Option<Diagnostic> {
    for (file, lines) in &found.places {
        for warning in warnings {
            if warning.files.first() == Some(file) && lines.contains(&warning.line) {
                return Some(warning.clone());
            }
        }
    }
    None
}

fn failure(found: Finding, sources: &Sources, warnings: &[Diagnostic]) -> Failure {
    let mut warning = None;
    let kind = if found.is_unwritten {
        Kind::Unwritten
    } else {
        warning = first_warning(&found, warnings);
        Kind::WrongFunction(found.functions[0].clone())
    };
    let explanation = Explanation {
        functions: found.functions,
        lines: found.lines,
        due_line: found.due_line,
        page: found.page,
        more_hints: found.more_hints,
        untried: found.untried,
        unwritten: source::unwritten(sources),
        has_printed: found.has_printed,
        warning,
    };
    Failure::new(kind, vec![Evidence::Finding(Box::new(explanation))])
}
