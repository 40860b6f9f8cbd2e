//! What keeps the checks from running at all.

use serde::{Deserialize, Serialize};

use super::end::End;
use crate::files::kinds::Language;

/// A stop says only what has happened. `review` decides whether that is the student's fault.
#[derive(Clone, Debug)]
pub enum Stop {
    /// None of the files with these paths is a program for this assignment.
    NoProgram(Vec<String>),
    /// Either of these two files could be the one that counts.
    TwoPrograms(String, String),
    DoesNotCompile(BuildFailure),
    /// The compiler has crashed or hung, or was not found by the shell.
    CompilerFails(BuildFailure),
    /// The text says what went wrong in looking for the compiler.
    NoCompiler(Language, String),
    /// A program that is known to be correct has failed, and has printed this.
    BrokenMachine(Language, String),
    /// The shell cannot start the instructor's `--run` command, and has printed this.
    NotStarted(String),
    /// An error such as a full disk or a damaged zip, with its message.
    Error(String),
}

/// A build that has made no program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuildFailure {
    /// The compiler's name and version.
    pub compiler: String,
    pub end: End,
    pub errors: Vec<Diagnostic>,
}

/// One of rustc's errors or warnings, or all that another compiler has printed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// One line that says what is wrong.
    pub headline: String,
    /// The whole message, as the compiler would show it in a terminal.
    pub text: String,
    /// Such as `E0432` or `unused_must_use`. Only rustc gives this and the fields below.
    pub code: String,
    /// The files that it points into, the main one first.
    pub files: Vec<String>,
    /// The line that it points at in the main file.
    pub line: usize,
    /// The code on that line.
    pub quoted_line: String,
    /// Its message, labels and notes, without any of the student's lines.
    pub remarks: String,
    /// The names from the code that it mentions, such as `Ship` or `is_afloat`.
    pub names: Vec<String>,
}

impl Stop {
    /// Turns a compile error into `BrokenMachine`. Call this where the code is our own, and so cannot be at fault.
    pub fn of_correct_code(self, language: Language) -> Stop {
        match self {
            Stop::DoesNotCompile(failure) => Stop::BrokenMachine(language, failure.text()),
            other => other,
        }
    }
}

/// This lets `?` turn any error into a stop.
impl<Error: Into<anyhow::Error>> From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Error(format!("{:#}", error.into()))
    }
}

impl BuildFailure {
    /// All the errors, as the compiler would show them.
    pub fn text(&self) -> String {
        let texts = self.errors.iter().map(|error| error.text.as_str());
        texts.collect()
    }

    /// Whether any of the errors points into a file whose path ends like this.
    pub fn points_into(&self, path: &str) -> bool {
        let mut files = self.errors.iter().flat_map(|error| &error.files);
        files.any(|file| file.ends_with(path))
    }

    /// The first file that any of the errors points into.
    pub fn first_file(&self) -> Option<&str> {
        let file = self.errors.iter().find_map(|error| error.files.first())?;
        Some(file)
    }
}
