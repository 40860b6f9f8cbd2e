//! What the checks have found out about one submission.

use serde::{Deserialize, Serialize};

use super::failure::Failure;
use super::stop::{Diagnostic, Stop};

/// What a student and an instructor know of a check.
#[derive(Clone, Copy)]
pub struct Check {
    /// Rubrics and reports store this name, so it never changes.
    pub name: &'static str,
    pub points: f64,
    pub rule: &'static str,
    /// Advice that holds for every way in which the check can fail. For most checks it is empty.
    pub hint: &'static str,
}

pub const fn check(name: &'static str, points: f64, rule: &'static str) -> Check {
    Check {
        name,
        points,
        rule,
        hint: "",
    }
}

impl Check {
    pub const fn with_hint(self, hint: &'static str) -> Check {
        Check { hint, ..self }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Verdict {
    pub check: String,
    pub failure: Option<Failure>,
    /// What the check has measured, for the student to improve on.
    pub figure: Option<String>,
    /// This system cannot try the check. So it has not passed, but it earns its points.
    pub is_waived: bool,
}

/// Something that a student should know, although it costs nothing. Each text in a note is the path of a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    /// A link was not followed.
    Link(String),
    /// A file was left out for its size.
    TooLarge(String),
    /// A file was handed in twice, and the older version was left out.
    OlderVersion(String),
    NotHandedIn(String),
    /// The first file was started as the game, although the second might have been.
    TakenForTheGame(String, String),
    /// The types in this file lack `Clone` or `Debug`, which were derived for them.
    Derived(String),
    /// The first file needs something that the student has added to the second.
    UsesAddition(String, String),
}

/// The verdicts on one submission, or why its checks could not run. It has no points, since the rubric gives those.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Assessment {
    /// If there is a stop, there are no verdicts. Such an assessment is never stored.
    #[serde(skip)]
    pub stop: Option<Stop>,
    pub verdicts: Vec<Verdict>,
    pub notes: Vec<Note>,
    /// The compiler's warnings about the student's own code. Only `check` asks for them.
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

impl Verdict {
    pub fn new(check: &Check, failure: Option<Failure>) -> Verdict {
        Verdict {
            check: check.name.to_string(),
            failure,
            figure: None,
            is_waived: false,
        }
    }
}

impl Assessment {
    pub fn stopped(stop: Stop) -> Assessment {
        Assessment {
            stop: Some(stop),
            ..Assessment::default()
        }
    }

    pub fn verdict(&self, check: &str) -> Option<&Verdict> {
        self.verdicts.iter().find(|verdict| verdict.check == check)
    }

    /// The failure of the check with this name, if that check has run and failed.
    pub fn failure(&self, check: &str) -> Option<&Failure> {
        self.verdict(check)?.failure.as_ref()
    }

    /// Whether the check earns its points. A waived check earns them too, but a student must not be told that it passes.
    pub fn passes(&self, check: &str) -> bool {
        self.verdict(check)
            .is_some_and(|verdict| verdict.failure.is_none())
    }

    /// The names of the checks that this system cannot try.
    pub fn waived(&self) -> Vec<&str> {
        let waived = self.verdicts.iter().filter(|verdict| verdict.is_waived);
        waived.map(|verdict| verdict.check.as_str()).collect()
    }

    pub fn failures(&self) -> Vec<&Failure> {
        let verdicts = self.verdicts.iter();
        verdicts.flat_map(|verdict| &verdict.failure).collect()
    }

    /// Whether the checks have run, and none has failed.
    pub fn is_flawless(&self) -> bool {
        self.stop.is_none() && self.failures().is_empty()
    }
}
