//! Judges a student's own `#[test]`s by the planted bugs that they catch. None of the student's library is used.

use std::io;
use std::sync::LazyLock;

use regex::Regex;

use super::faults::Library;
use super::grader::Grader;
use crate::compile::{Driver, drivers};
use crate::course::OwnTests;
use crate::files::Files;
use crate::model::{End, Evidence, Failure, Kind, Stop, Verdict};
use crate::run::{Program, Run, breakdown};
use crate::starter::{self, OWN_TESTS};

/// Finds the name of the first test that has failed, and what that test has printed.
static FAILED: LazyLock<Regex> = LazyLock::new(|| {
    let end = r"note: run with `RUST_BACKTRACE|---- \S+ stdout|failures:";
    Regex::new(&format!(r"(?ms)^---- (\S+) stdout ----$(.*?)^(?:{end})")).unwrap()
});
/// Finds the name of the last test that was started.
static STARTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?ms).*^test (\S+) [^\n]*\.\.\.").unwrap());

pub fn judge(grader: &Grader, group: &OwnTests, files: &Files) -> Result<Verdict, Stop> {
    let failed = |failure| Ok(Verdict::new(&group.check, Some(failure)));
    let Some(tree) = starter::own_tests(grader.assignment, files)? else {
        return failed(Failure::new(Kind::Unwritten, Vec::new()));
    };
    let builder = grader.builder.with_insta();
    let bugs = Vec::from_iter(group.bugs.iter().map(|bug| bug.changes));
    let library = Library::with(&bugs, grader.assignment, &builder)?;
    let driver = Driver::main(OWN_TESTS);
    let programs = drivers::build_with_library(&builder, &tree, &driver, &library.built)?;
    let tests = match programs.program(&driver) {
        Ok(tests) => tests,
        Err(errors) => {
            let evidence = vec![Evidence::CompilerErrors(errors.clone())];
            let kind = Kind::DoesNotCompile(OWN_TESTS.into());
            return failed(Failure::new(kind, evidence));
        }
    };
    match library.missed_by(tests, &Vec::from_iter(0..bugs.len()), catches)? {
        Ok(missed) => Ok(verdict(group, &missed)),
        Err(run) => failed(on_the_reference(&run)),
    }
}

/// Whether the tests hang on the planted bug, or fail on it twice. A single failure could be chance.
fn catches(tests: &Program) -> io::Result<bool> {
    let end = tests.run_again()?.end;
    Ok(end.is_time_out() || (end != End::Exited(0) && tests.run_again()?.end != End::Exited(0)))
}

fn verdict(group: &OwnTests, missed: &[usize]) -> Verdict {
    let all = group.bugs.len();
    let caught = all - missed.len();
    let mut figure = format!("Your tests catch {caught} of {all} planted bugs.");
    if let Some(&first) = missed.first() {
        let function = group.bugs[first].function;
        figure += &format!(" One that they miss is in `{function}`.");
    }
    let mut verdict = Verdict::new(&group.check, None);
    verdict.figure = Some(figure);
    if caught < group.enough {
        verdict.failure = Some(Failure::new(Kind::TooFewCaught, Vec::new()));
    }
    verdict
}

/// The failure of tests that do not pass on the reference.
fn on_the_reference(run: &Run) -> Failure {
    let (name, evidence) = if let Some(found) = FAILED.captures(&run.output) {
        let message = Evidence::TestMessage(found[2].trim().into());
        (found[1].into(), message)
    } else if let Some(found) = STARTED.captures(&run.output) {
        // A test that hangs or crashes ends the whole run, so no message is printed for it.
        (found[1].into(), breakdown::standard_error(&run.errors))
    } else {
        let evidence = vec![breakdown::standard_error(&run.errors)];
        return Failure::new(Kind::EndedBadly(run.end), evidence);
    };
    Failure::new(Kind::TestFails(name, run.end), vec![evidence])
}
