//! Builds a freely written game, in whatever language it is.

use super::entry::Entry;
use super::{Builder, Language, Stop, Workshop, aliases, c, java, python};
use crate::files::{self, Files};
use crate::run::{self, End, Program};
use crate::{kinds, text};

const SHELL_HOST: &str = "ship-course-support/many_starts.sh";

/// The files with their code and texts in UTF-8, and under the names by which the code asks for them.
pub fn as_on_its_authors_machine(files: &Files, home: &str) -> Files {
    let mut all = files.clone();
    for (path, bytes) in &mut all {
        let is_code = kinds::is_source(path) || bytes.starts_with(b"#!");
        let is_text =
            ["txt", "csv"].contains(&files::extension(path).as_str()) && !bytes.contains(&0);
        if (is_code || is_text) && !python::has_own_encoding(path, bytes) {
            *bytes = text::decode(bytes).into_bytes();
        }
    }
    aliases::add(&mut all, home);
    all
}

impl Builder {
    /// Builds the game that starts at the entry.
    pub fn game(&self, files: &Files, entry: &Entry) -> Result<(Workshop, Program), Stop> {
        let mut files = as_on_its_authors_machine(files, entry.home());
        let host = include_str!("support/many_starts.sh");
        files.insert(SHELL_HOST.into(), host.into());
        let (workshop, mut program) = match entry.language {
            Language::Rust => self.free_rust(&files, entry),
            Language::Java => java::build(self, &files, entry),
            Language::Python => python::build(self, &files, entry),
            Language::C => c::build(self, &files, entry),
        }?;
        if program.host.is_none() && run::HAS_TERMINALS {
            let (shell, host) = (run::SHELL.0[0].into(), workshop.path(SHELL_HOST).into());
            program.host = Some(vec![shell, host, program.words[0].clone()]);
        }
        Ok((workshop, program))
    }

    /// The name and version of the language's compiler, if there is one.
    pub fn version(&self, language: Language) -> Option<String> {
        Some(self.toolchains.get(language).ok()?.version)
    }

    /// Builds and runs a correct program, to tell a broken machine from a broken submission.
    pub fn try_out(&self, language: Language) -> Result<(), Stop> {
        let (name, code) = match language {
            Language::Rust => ("main.rs", "fn main() { rand::random::<u8>(); }"),
            Language::Java => (
                "Main.java",
                "class Main { public static void main(String[] a) {} }",
            ),
            Language::Python => ("main.py", "import random\nrandom.random()"),
            Language::C => ("main.c", "#include <stdio.h>\nint main(void) { return 0; }"),
        };
        let files = Files::from([(name.into(), code.into())]);
        let reason = match self.game(&files, &Entry::find(&files)?) {
            Ok((_workshop, program)) => match program.run(&[], "")? {
                run if run.end == End::Exited(0) => return Ok(()),
                run => format!("It {}.\n{}{}", run.end, run.output, run.errors),
            },
            Err(stop) => stop.reason(),
        };
        Err(Stop::NeedsReview(format!(
            "Even a correct {language:?} program fails on this machine. Fix its installation, and run this again. {reason}"
        )))
    }
}
