//! Finds out why a program did not get to its end.

use super::crash;
use super::outcome::Run;
use super::program::Program;
use crate::model::{Crash, End, Evidence, Failure, Kind};

/// Whether the run ended in a crash or at a limit. An exit status alone is the program's choice.
pub fn has_happened(program: &Program, run: &Run) -> bool {
    match run.end {
        End::Exited(0) | End::Stopped => false,
        End::Exited(_) => crash::read(&run.errors, &program.sources).is_some(),
        _ => true,
    }
}

/// The failure for a run that has ended badly, also by an exit status other than 0.
pub fn of(program: &Program, run: &Run) -> Option<Failure> {
    let kind = match (run.end, crash::read(&run.errors, &program.sources)) {
        (End::Exited(0) | End::Stopped, _) => return None,
        (End::Exited(_) | End::Crashed, Some(crash)) => return Some(of_a_crash(crash)),
        // A Rust program aborts with this message when it reaches the memory limit.
        _ if run.errors.starts_with("memory allocation of") => Kind::EndedBadly(End::TooMuchMemory),
        (end, _) => Kind::EndedBadly(end),
    };
    Some(Failure::new(kind, vec![standard_error(&run.errors)]))
}

/// The last few lines of standard error, which usually say the most.
pub fn standard_error(errors: &str) -> Evidence {
    let lines: Vec<&str> = errors.trim().lines().collect();
    Evidence::StandardError(lines[lines.len().saturating_sub(4)..].join("\n"))
}

fn of_a_crash(crash: Crash) -> Failure {
    if crash.is_panic
        && let Some(task) = crash.message.strip_prefix("not yet implemented")
    {
        let task = task.trim_start_matches(": ").into();
        let place = crash.place;
        return Failure::new(Kind::Unwritten, vec![Evidence::ReachedTodo { place, task }]);
    }
    Failure::new(Kind::Crashed(crash), Vec::new())
}
