//! Tests an assignment part by part, and prints a line for each.
//!
//! A probe calls some functions and prints what they did, which must equal its expected log.
//! These are no `#[test]`s, since those can neither see what is printed, nor wait for another part.

use std::collections::BTreeSet;
use std::process::{Command, ExitCode};
use std::{env, panic};

/// Tells a copy of this program which probe to run. There, a panic or an endless loop does no harm.
const PROBE: &str = "PROBE_TO_RUN";

/// The name of a log, and the function that prints it.
pub type Probe = (&'static str, fn());
pub type Part = (&'static str, Vec<Probe>);

enum State {
    Passes,
    /// It has reached a `todo!()` of its own, which says this.
    Unwritten(String),
    /// It has reached a `todo!()` in each of these other parts.
    Waits(BTreeSet<String>),
    Fails(String),
}

/// Tests the parts that the command line names, or else all. It succeeds only if they all pass.
pub fn main(parts: &[Part]) -> ExitCode {
    if let Ok(wanted) = env::var(PROBE) {
        let mut probes = parts.iter().flat_map(|(_, probes)| probes);
        let (_, probe) = probes.find(|(name, _)| *name == wanted).unwrap();
        probe();
        return ExitCode::SUCCESS;
    }
    // A failure's message is printed below, without the place in these tests at which it was found.
    panic::set_hook(Box::new(|_| {}));
    let mut first_failure = None;
    let mut status = ExitCode::SUCCESS;
    for (name, probes) in wanted(parts) {
        let (mark, words) = match test(name, probes, parts) {
            State::Passes => ("ok", String::new()),
            State::Unwritten(task) => ("todo", format!("not written yet{task}")),
            State::Waits(others) => (
                "waits",
                format!("for {}", Vec::from_iter(others).join(" and ")),
            ),
            State::Fails(message) => {
                first_failure.get_or_insert(format!("\n== {name} ==\n{message}\n"));
                ("FAIL", String::new())
            }
        };
        println!("{}", format!("{mark:<6}{name:<24}{words}").trim_end());
        if mark != "ok" {
            status = ExitCode::FAILURE;
        }
    }
    println!("{}", first_failure.unwrap_or_default());
    status
}

fn wanted(parts: &[Part]) -> Vec<&Part> {
    let mut words: Vec<String> = env::args().skip(1).collect();
    // Other test runners ask for a list of `#[test]`s first.
    if words.iter().any(|word| word == "--list") {
        return Vec::new();
    }
    words.retain(|word| !word.starts_with('-'));
    if words.is_empty() {
        return parts.iter().collect();
    }
    let mut wanted = Vec::new();
    for word in words {
        let plain_word = plain(&word);
        let mut named: Vec<&Part> = parts.iter().collect();
        named.retain(|(name, _)| plain(name).contains(&plain_word));
        if named.iter().any(|(name, _)| plain(name) == plain_word) {
            named.retain(|(name, _)| plain(name) == plain_word);
        }
        // It is no failure, since the word may be meant for a test of the student's own.
        if named.is_empty() {
            let names: Vec<&str> = parts.iter().map(|(name, _)| *name).collect();
            eprintln!("{word} is no part. The parts are {}.", names.join(", "));
        }
        wanted.extend(named);
    }
    wanted
}

/// A name as it is compared, so that `ship_list` finds `ship-list`, and `step-3` finds `step03_welcome`.
fn plain(name: &str) -> String {
    let name = name.to_lowercase().replace(['-', '_'], "");
    match name.strip_prefix("step") {
        Some(number) if number.len() == 1 => format!("step0{number}"),
        _ => name,
    }
}

/// Runs a part's probes up to the first that fails.
fn test(part: &str, probes: &[Probe], parts: &[Part]) -> State {
    let mut awaited = BTreeSet::new();
    for (name, _) in probes {
        match panic::catch_unwind(|| reached_todo(name)) {
            Ok(None) => {}
            Ok(Some((other, _)))
                if other != part && parts.iter().any(|(name, _)| *name == other) =>
            {
                awaited.insert(other);
            }
            Ok(Some((_, task))) => return State::Unwritten(task),
            Err(failure) => {
                return State::Fails(failure.downcast_ref().cloned().unwrap_or_default());
            }
        }
    }
    if awaited.is_empty() {
        State::Passes
    } else {
        State::Waits(awaited)
    }
}

/// Runs a probe. If it reaches a `todo!()`, returns that one's class and its words. Panics if its log is wrong.
fn reached_todo(name: &str) -> Option<(String, String)> {
    let mut copy = Command::new(env::current_exe().unwrap());
    let run = super::run(copy.env(PROBE, name).env("RUST_BACKTRACE", "0"), b"");
    if let Some((place, task)) = run.errors.split_once("\nnot yet implemented") {
        let file = place.rsplit(['/', '\\']).next().unwrap();
        let class = file.split('.').next().unwrap().replace('_', "-");
        return Some((class, task.lines().next().unwrap_or("").to_string()));
    }
    super::compare(name, &run.output, &run);
    None
}
