//! Judges a student's testing `main` by the faults that it catches.
//!
//! One library has all the faults, each behind a switch. So the `main` is linked only once.

use std::io;

use anyhow::Context;

use super::{Examiner, explain, logs};
use crate::assignments::{Assignment, FaultyClasses};
use crate::compile::Builder;
use crate::files::{self, Files};
use crate::model::{Failure, Stop, Verdict};
use crate::reference;
use crate::run::{End, Program};
use crate::starter::{self, outline};

/// The environment variable that chooses a fault.
const SWITCH: &str = "SHIP_COURSE_FAULT";

pub struct Library {
    built: Vec<u8>,
    /// The values of the switch: one for each fault, and last one for no fault.
    /// They are random, so that a `main` cannot tell from them which class it has.
    keys: Vec<String>,
}

impl Library {
    fn build(assignment: &Assignment, group: &FaultyClasses) -> Result<Library, Stop> {
        let key = |_| format!("{:016x}", rand::random::<u64>());
        let keys: Vec<String> = (0..=group.faults.len()).map(key).collect();
        let mut tree = starter::solved(assignment)?;
        tree.insert(group.target.into(), with_faults(group, &keys)?.into());
        let built = Builder::trusted_library(&tree).map_err(|stop| match stop {
            Stop::BuildFailed(reason) => {
                Stop::NeedsReview(format!("The faulty classes do not build. {reason}"))
            }
            other => other,
        })?;
        Ok(Library { built, keys })
    }
}

fn with_faults(group: &FaultyClasses, keys: &[String]) -> anyhow::Result<String> {
    let mut code = reference::text(group.target);
    let items = outline::read(&code)?;
    let mut insertions = Vec::new();
    for (fault, key) in group.faults.iter().zip(keys) {
        for (function, change) in fault.changes {
            let item = items.iter().find(|item| item.name == *function);
            let item = item.with_context(|| format!("the reference has no {function}"))?;
            insertions.push((
                item.body.start + 1,
                format!("if switch() == {key:?} {{ {change} }}"),
            ));
        }
    }
    insertions.sort();
    insertions
        .iter()
        .rev()
        .for_each(|(start, text)| code.insert_str(*start, text));
    Ok(format!(
        "{code}fn switch() -> &'static str {{
            static KEY: std::sync::OnceLock<String> = std::sync::OnceLock::new();
            KEY.get_or_init(|| std::env::var({SWITCH:?}).unwrap_or_default())
        }}"
    ))
}

pub fn judge(
    examiner: &Examiner,
    group: &FaultyClasses,
    tree: &Files,
) -> Result<Vec<Verdict>, Stop> {
    let library = examiner
        .faulty_library
        .get_or_init(|| Library::build(examiner.assignment, group));
    let Library { built, keys } = library.as_ref().map_err(Stop::clone)?;
    let (_workshop, main) = examiner
        .builder
        .linked_with(tree.clone(), group.main.0, built)?;
    let (main, example) = (&main, files::stem(group.main.0));
    let advice = format!(
        "{}Run  cargo run --example {example}\n",
        logs::what_to_edit(&[group.main])
    );
    let on_the_reference = || without_a_fault(main, &keys[group.faults.len()], &advice);

    let (mut failure, mut verdicts) = (on_the_reference()?, Vec::new());
    let faults = group.faults.iter().zip(keys);
    for (fault, key) in faults.filter(|(fault, _)| examiner.wants(&fault.check)) {
        let mut is_caught = false;
        if let (Ok(main), None) = (main, &failure) {
            is_caught = main.with(SWITCH, key).run(&[], "")?.end != End::Exited(0);
            // A main that fails by chance, or on every run but the first, has caught nothing.
            failure = on_the_reference()?;
        }
        let detail =
            format!("Your main exits with status 0 on a class that has this fault.\n\n{advice}");
        let missed = Failure::new("your main does not catch it", detail);
        verdicts.push(Verdict::new(&fault.check, (!is_caught).then_some(missed)));
    }
    for verdict in verdicts.iter_mut().filter(|_| failure.is_some()) {
        verdict.failure = failure.as_ref().map(Failure::consequence);
    }
    verdicts.push(Verdict::new(&group.passes, failure));
    Ok(verdicts)
}

fn without_a_fault(
    main: &Result<Program, String>,
    key: &str,
    advice: &str,
) -> io::Result<Option<Failure>> {
    let main = match main {
        Ok(main) => main,
        Err(reason) => {
            let summary = "it does not compile with the reference's classes";
            return Ok(Some(Failure::new(summary, format!("{reason}\n{advice}"))));
        }
    };
    let run = main.with(SWITCH, key).run(&[], "")?;
    let detail = format!("It fails on correct classes.\n\n{advice}");
    Ok((run.end != End::Exited(0))
        .then(|| explain::failure(main, &run, "", &detail, String::new())))
}
