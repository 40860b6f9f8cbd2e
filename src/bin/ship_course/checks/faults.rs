//! Plants faults in the reference, and finds out which of them a student's program catches.
//!
//! One library has all the faults, each behind a switch. So the program is linked only once.

use std::io;
use std::sync::{Arc, Mutex};

use anyhow::Context;

use crate::compile::{Builder, drivers};
use crate::course::{Assignment, Changes};
use crate::files::kinds::Language;
use crate::files::{Files, text};
use crate::model::{End, Stop};
use crate::run::{Program, Run};
use crate::starter::{self, outline};

/// The environment variable that chooses a fault.
const SWITCH: &str = "SHIP_COURSE_FAULT";

/// The reference, built with all faults. The values of the switch are random, so that a program cannot tell from them whether a fault is on.
pub struct Library {
    pub built: Vec<u8>,
    fault_keys: Vec<String>,
    correct_key: String,
}

impl Library {
    /// Builds the library, unless this run of the tool has built it already. An assignment has only one list of faults.
    pub fn with(
        faults: &[Changes],
        assignment: &Assignment,
        builder: &Builder,
    ) -> Result<Arc<Library>, Stop> {
        static BUILT: Mutex<Option<Arc<Library>>> = Mutex::new(None);
        let mut earlier = BUILT.lock().unwrap();
        if let Some(library) = earlier.as_ref() {
            return Ok(library.clone());
        }
        let fault_keys: Vec<String> = faults.iter().map(|_| random_key()).collect();
        let tree = with_faults(assignment, faults, &fault_keys)?;
        let built = drivers::trusted_library(builder, &tree);
        let library = Library {
            built: built.map_err(|stop| stop.of_correct_code(Language::Rust))?,
            fault_keys,
            correct_key: random_key(),
        };
        Ok(earlier.insert(Arc::new(library)).clone())
    }

    /// Returns the indexes of the faults that the program misses, or else a run in which it fails without any fault.
    /// For each `wanted` index, `catches` is given the program with that fault switched on.
    pub fn missed_by(
        &self,
        program: &Program,
        wanted: &[usize],
        catches: impl Fn(&Program) -> io::Result<bool>,
    ) -> io::Result<Result<Vec<usize>, Run>> {
        let correct = program.with(SWITCH, &self.correct_key);
        let mut missed = Vec::new();
        let mut run = correct.run(&[], "")?;
        for &index in wanted {
            if run.end != End::Exited(0) {
                break;
            }
            if !catches(&program.with(SWITCH, &self.fault_keys[index]))? {
                missed.push(index);
            }
            // A program that fails by chance, or on every run but the first, has caught nothing.
            run = correct.run(&[], "")?;
        }
        if run.end != End::Exited(0) {
            return Ok(Err(run));
        }
        Ok(Ok(missed))
    }
}

fn random_key() -> String {
    format!("{:016x}", rand::random::<u64>())
}

/// The solved starter, with each fault's code at the start of the functions that it changes.
fn with_faults(
    assignment: &Assignment,
    faults: &[Changes],
    keys: &[String],
) -> anyhow::Result<Files> {
    let mut tree = starter::solved(assignment)?;
    let mut items = Vec::new();
    for path in assignment.editable() {
        for item in outline::read(&text::decode(&tree[path]))? {
            items.push((path, item));
        }
    }
    let mut insertions = Vec::new();
    for (changes, key) in faults.iter().zip(keys) {
        for (function, change) in *changes {
            let found = items.iter().find(|(_, item)| item.name == *function);
            let (path, item) = found.with_context(|| format!("the reference has no {function}"))?;
            let code = format!("if crate::switch() == {key:?} {{ {change} }}");
            insertions.push((*path, item.body.start + 1, code));
        }
    }
    // Going from the end keeps the earlier positions true.
    insertions.sort();
    for (path, position, code) in insertions.into_iter().rev() {
        let file = tree.entry(path.into()).or_default();
        file.splice(position..position, code.bytes());
    }
    let switch = format!(
        "fn switch() -> &'static str {{
            static KEY: std::sync::OnceLock<String> = std::sync::OnceLock::new();
            KEY.get_or_init(|| std::env::var({SWITCH:?}).unwrap_or_default())
        }}"
    );
    let root = tree.entry("src/lib.rs".into()).or_default();
    root.extend(switch.bytes());
    Ok(tree)
}
