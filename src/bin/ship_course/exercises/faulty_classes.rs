//! Judges a student's testing `main` by the faults that it catches.
//!
//! One library has all the faults, each behind a switch. So the `main` is linked only once.

use std::io;
use std::sync::{Arc, Mutex};

use anyhow::Context;

use crate::compile::{Driver, drivers};
use crate::course::{Assignment, FaultyClasses, reference};
use crate::files::{self, Files};
use crate::grader::Grader;
use crate::kinds::Language;
use crate::model::{End, Evidence, Failure, Kind, Replay, Stop, Verdict};
use crate::run::{Program, breakdown};
use crate::starter::{self, outline};

/// The environment variable that chooses a fault.
const SWITCH: &str = "SHIP_COURSE_FAULT";

/// The values of the switch are random, so that a `main` cannot tell from them which class it has.
struct Library {
    built: Vec<u8>,
    fault_keys: Vec<String>,
    correct_key: String,
}

pub fn judge(grader: &Grader, group: &FaultyClasses, tree: &Files) -> Result<Vec<Verdict>, Stop> {
    let library = library(grader.assignment, group)?;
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
    let correct = main.with(SWITCH, &library.correct_key);
    let mut verdicts = vec![Verdict::new(&group.passes, None)];
    let mut run = correct.run(&[], "")?;
    for (fault, key) in group.faults.iter().zip(&library.fault_keys) {
        if grader.wants(&fault.check) && run.end == End::Exited(0) {
            let mut verdict = Verdict::new(&fault.check, None);
            if main.with(SWITCH, key).run(&[], "")?.end == End::Exited(0) {
                verdict.failure = Some(Failure::new(Kind::FaultNotCaught, Vec::new()));
            }
            verdicts.push(verdict);
            // A main that fails by chance, or on every run but the first, has caught nothing.
            run = correct.run(&[], "")?;
        }
    }
    let Some(mut failure) = breakdown::of(main, &run) else {
        return Ok(Ok(verdicts));
    };
    failure.evidence.push(Evidence::CorrectClasses);
    Ok(Err(failure))
}

/// Builds the library, unless this run of the tool has built it already.
fn library(assignment: &Assignment, group: &FaultyClasses) -> Result<Arc<Library>, Stop> {
    static BUILT: Mutex<Option<Arc<Library>>> = Mutex::new(None);
    let mut earlier = BUILT.lock().unwrap();
    if let Some(library) = earlier.as_ref() {
        return Ok(library.clone());
    }
    let fault_keys: Vec<String> = group.faults.iter().map(|_| random_key()).collect();
    let mut tree = starter::solved(assignment)?;
    tree.insert(group.target.into(), with_faults(group, &fault_keys)?.into());
    let built = drivers::trusted_library(&tree);
    let library = Library {
        built: built.map_err(|stop| stop.of_correct_code(Language::Rust))?,
        fault_keys,
        correct_key: random_key(),
    };
    Ok(earlier.insert(Arc::new(library)).clone())
}

fn random_key() -> String {
    format!("{:016x}", rand::random::<u64>())
}

/// The reference's class, with each fault's code at the start of the functions that it changes.
fn with_faults(group: &FaultyClasses, keys: &[String]) -> anyhow::Result<String> {
    let mut code = reference::text(group.target);
    let items = outline::read(&code)?;
    let mut insertions = Vec::new();
    for (fault, key) in group.faults.iter().zip(keys) {
        for (function, change) in fault.changes {
            let item = items.iter().find(|item| item.name == *function);
            let item = item.with_context(|| format!("the reference has no {function}"))?;
            let text = format!("if switch() == {key:?} {{ {change} }}");
            insertions.push((item.body.start + 1, text));
        }
    }
    // Going from the end keeps the earlier positions true.
    insertions.sort();
    for (position, text) in insertions.iter().rev() {
        code.insert_str(*position, text);
    }
    Ok(format!(
        "{code}fn switch() -> &'static str {{
            static KEY: std::sync::OnceLock<String> = std::sync::OnceLock::new();
            KEY.get_or_init(|| std::env::var({SWITCH:?}).unwrap_or_default())
        }}"
    ))
}
