//! Why a check has failed: a kind, and the evidence for it.

use serde::{Deserialize, Serialize};

use super::end::End;
use super::puzzle::Puzzle;
use super::stop::{BuildFailure, Diagnostic};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    pub kind: Kind,
    /// The moment of a whole game at which the check failed, such as `at shot 3, which is miss 2`.
    pub when: String,
    /// The evidence is in the order in which a student should read it.
    pub evidence: Vec<Evidence>,
    pub shown_by: Option<Replay>,
    /// The whole log of the run that failed, for the instructor.
    pub log: String,
    /// The check itself could not be tried, because this failure of another check was in the way.
    pub is_consequence: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// The code is still a `todo!()`.
    Unwritten,
    /// This file does not compile.
    DoesNotCompile(String),
    /// This file compiles, but the code that uses it does not.
    ChangedSignature(String),
    Crashed(Crash),
    /// The program has passed a limit, or has failed without saying where.
    EndedBadly(End),
    /// A probe has found the function of this name to be wrong.
    WrongFunction(String),
    /// A student's testing `main` passes on a faulty class.
    FaultNotCaught,
    /// The student's test of this name does not pass on the reference, and the run has ended like this.
    TestFails(String, End),
    /// The student's tests pass on too many of the planted bugs.
    TooFewCaught,
    PublicField,
    TooManyStatics,
    /// A whole game has broken a rule. The text says what was seen.
    BrokeRule(String),
    /// The checks could not read enough of a whole game to tell whether it keeps a rule.
    Unread(Puzzle),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Evidence {
    // Any run of a program can give this evidence.
    /// The program has reached a `todo!()`, which says this.
    ReachedTodo {
        place: Option<Place>,
        task: String,
    },
    StandardError(String),
    Difference {
        expected: Vec<String>,
        actual: Vec<String>,
    },
    Finding(Box<Explanation>),
    /// The failure shows only with the reference in place of these earlier checks' code.
    StoodIn(String),
    /// The reference could not stand in for these earlier checks' code.
    MayFollow(String),
    /// A student's testing `main` was run on the reference's classes, without a fault.
    CorrectClasses,
    /// What a student's test has printed as it failed.
    TestMessage(String),

    // This evidence comes from the source code.
    TodoLeftIn(String),
    CompilerErrors(BuildFailure),
    /// The first error in code that uses the student's, and the starter's declarations that differ.
    Declarations {
        error: String,
        expected: Vec<String>,
    },
    PublicField {
        file: String,
        class: String,
        field: String,
    },
    Static {
        file: String,
        line: usize,
    },

    // This evidence comes from playing a whole game.
    Screen(String),
    Hint(String),
}

/// What is kept of a probe's finding. `Finding` in `probes/harness/finding.rs` explains most of these fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Explanation {
    pub functions: Vec<String>,
    pub lines: Vec<String>,
    pub due_line: Option<usize>,
    pub page: Option<String>,
    pub more_hints: Vec<String>,
    pub untried: Vec<String>,
    /// All the student's functions that still have a `todo!()`.
    pub unwritten: Vec<String>,
    pub has_printed: bool,
    /// The compiler's first warning about the code to edit.
    pub warning: Option<Diagnostic>,
}

/// How a student can see a failure again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Replay {
    Command(String),
    /// A game that follows its seed, and the lines to type.
    Answers {
        command: String,
        lines: Vec<String>,
    },
    /// A sentence on how to play such a game anew.
    ByHand(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crash {
    pub message: String,
    pub is_panic: bool,
    /// The innermost line that is the student's own.
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub code: String,
}

impl Failure {
    pub fn new(kind: Kind, evidence: Vec<Evidence>) -> Failure {
        Failure {
            kind,
            when: String::new(),
            evidence,
            shown_by: None,
            log: String::new(),
            is_consequence: false,
        }
    }

    /// The failure of a check that this failure has kept from being tried.
    pub fn consequence(&self) -> Failure {
        Failure {
            is_consequence: true,
            ..self.clone()
        }
    }

    /// Whether the program did not get to its end, as opposed to doing the wrong thing.
    pub fn is_breakdown(&self) -> bool {
        matches!(self.kind, Kind::Crashed(_) | Kind::EndedBadly(_))
    }

    /// Whether to tell the student that the check could not be tried. That is not said of code that is not written yet.
    /// Nor is it said of a failure with `MayFollow`, since that check did run and fail.
    pub fn is_untried(&self) -> bool {
        let mut evidence = self.evidence.iter();
        let was_seen = evidence.any(|one| matches!(one, Evidence::MayFollow(_)));
        self.is_consequence && self.kind != Kind::Unwritten && !was_seen
    }

    pub fn is_unread(&self) -> bool {
        matches!(self.kind, Kind::Unread(_))
    }

    /// The finding of a probe, if this failure comes from one.
    pub fn explanation(&self) -> Option<&Explanation> {
        match self.evidence.first()? {
            Evidence::Finding(explanation) => Some(explanation),
            _ => None,
        }
    }

    /// Whether one mistake is behind both failures. The feedback explains such a mistake only once.
    pub fn has_same_cause(&self, other: &Failure) -> bool {
        match (&self.kind, &other.kind) {
            // The message may quote an answer, which differs from game to game.
            (Kind::Crashed(own), Kind::Crashed(other)) if own.place.is_some() => {
                own.place == other.place
            }
            (own, other) => own == other,
        }
    }
}
