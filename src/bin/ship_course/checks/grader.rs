//! What is to be checked, how far, and with which compilers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use crate::compile::{Builder, Commands};
use crate::course::{Assignment, Rubric, Rules, reference};
use crate::files::kinds::Language;
use crate::files::{self, Files};
use crate::model::{Assessment, Check, Failure, Verdict};

/// How far to go. A student who waits for an answer needs less than a grade does.
#[derive(Clone, Copy)]
pub struct Depth {
    /// Whether exercises go on with values that the starter's own tests do not have.
    pub all_values: bool,
    /// Whether a failed exercise is tried again with stand-ins.
    pub second_tries: bool,
    /// Whether the whole game is played although an exercise fails.
    pub plays_anyway: bool,
}

/// One grader serves all submissions of a run.
pub struct Grader {
    pub assignment: &'static Assignment,
    pub rules: Rules,
    /// The names of the checks to run.
    pub wanted: Vec<String>,
    pub builder: Builder,
    pub commands: Option<Commands>,
    pub depth: Depth,
    /// The parts that have passed, by a fingerprint of their code. A save rebuilds only what it changes.
    pub passed_parts: Mutex<BTreeMap<String, Assessment>>,
    /// The names of the checks that have passed so far. On Gradescope, they count if the time runs out.
    pub passes: Mutex<BTreeSet<String>>,
}

impl Grader {
    /// A grader that goes as far as a grade needs.
    pub fn new(rubric: &Rubric, builder: Builder) -> Grader {
        Grader {
            assignment: rubric.assignment,
            rules: rubric.rules.clone(),
            wanted: rubric.names(),
            builder,
            commands: None,
            depth: Depth {
                all_values: true,
                second_tries: true,
                plays_anyway: true,
            },
            passed_parts: Mutex::default(),
            passes: Mutex::default(),
        }
    }

    pub fn wants(&self, check: &Check) -> bool {
        self.wanted.iter().any(|name| name == check.name)
    }

    pub fn wants_any(&self, checks: &[Check]) -> bool {
        checks.iter().any(|check| self.wants(check))
    }

    /// Adds those of the verdicts that pass to `passes`.
    pub fn note_passes(&self, verdicts: &[Verdict]) {
        for verdict in verdicts.iter().filter(|verdict| verdict.failure.is_none()) {
            self.passes.lock().unwrap().insert(verdict.check.clone());
        }
    }

    /// Fails all the wanted checks. The first gets the failure itself, and the others get it as a consequence.
    pub fn fail_all(&self, checks: &[Check], mut failure: Failure) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        for check in checks.iter().filter(|check| self.wants(check)) {
            verdicts.push(Verdict::new(check, Some(failure.clone())));
            failure.is_consequence = true;
        }
        verdicts
    }

    /// A name that changes whenever the assessment of these files might.
    pub fn fingerprint(&self, files: &Files) -> String {
        let mut label = format!(
            "{} {} {:?} {:?} {:?} {}",
            *reference::FINGERPRINT,
            self.assignment,
            self.rules,
            self.wanted,
            self.commands,
            self.builder.secrets.is_some()
        );
        for language in Language::ALL {
            let is_used = files
                .keys()
                .any(|path| Language::of(path) == Some(language));
            if is_used && let Ok(tool) = self.builder.tool(language) {
                label += &tool.version;
            }
        }
        files::fingerprint(&label, files)
    }
}
