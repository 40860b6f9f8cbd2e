//! Judges a student's testing `main` by the faults that it catches. Each fault has a check of its own.

use std::io;

use super::faults::Library;
use super::grader::Grader;
use crate::compile::{Driver, drivers};
use crate::course::FaultyClasses;
use crate::files::{self, Files};
use crate::model::{End, Evidence, Failure, Kind, Replay, Stop, Verdict};
use crate::run::{Program, breakdown};

pub fn judge(grader: &Grader, group: &FaultyClasses, tree: &Files) -> Result<Vec<Verdict>, Stop> {
    let faults = Vec::from_iter(group.faults.iter().map(|fault| fault.changes));
    let library = Library::with(&faults, grader.assignment, &grader.builder)?;
    let (path, _) = group.main;
    let driver = Driver::main(path);
    let programs = drivers::build_with_library(&grader.builder, tree, &driver, &library.built)?;
    let mut checks = vec![group.passes];
    checks.extend(group.faults.iter().map(|fault| fault.check));

    let mut verdicts = match programs.program(&driver) {
        Ok(main) => match try_each_fault(grader, group, &library, main)? {
            Ok(verdicts) => verdicts,
            Err(failure) => grader.fail_all(&checks, failure),
        },
        Err(errors) => {
            let evidence = vec![
                Evidence::CorrectClasses,
                Evidence::CompilerErrors(errors.clone()),
            ];
            grader.fail_all(
                &checks,
                Failure::new(Kind::DoesNotCompile(path.into()), evidence),
            )
        }
    };
    for failure in verdicts.iter_mut().flat_map(|verdict| &mut verdict.failure) {
        let command = format!("cargo run --example {}", files::stem(path));
        failure.shown_by = Some(Replay::Command(command));
    }
    Ok(verdicts)
}

/// Returns the verdicts, or else the failure of a `main` that does not pass on correct classes.
fn try_each_fault(
    grader: &Grader,
    group: &FaultyClasses,
    library: &Library,
    main: &Program,
) -> io::Result<Result<Vec<Verdict>, Failure>> {
    let mut wanted = Vec::from_iter(0..group.faults.len());
    wanted.retain(|&index| grader.wants(&group.faults[index].check));
    let catches = |main: &Program| Ok(main.run(&[], "")?.end != End::Exited(0));
    let missed = match library.missed_by(main, &wanted, catches)? {
        Ok(missed) => missed,
        Err(run) => {
            let mut failure = breakdown::of(main, &run).expect("the run has failed");
            failure.evidence.push(Evidence::CorrectClasses);
            return Ok(Err(failure));
        }
    };
    let mut verdicts = vec![Verdict::new(&group.passes, None)];
    for index in wanted {
        let mut verdict = Verdict::new(&group.faults[index].check, None);
        if missed.contains(&index) {
            verdict.failure = Some(Failure::new(Kind::FaultNotCaught, Vec::new()));
        }
        verdicts.push(verdict);
    }
    Ok(Ok(verdicts))
}
