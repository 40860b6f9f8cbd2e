//! Builds a freely written game, in whatever language it is.

use std::sync::OnceLock;

use super::builder::Builder;
use super::entry::Entry;
use super::workshop::Workshop;
use super::{aliases, c, java, python, rust_game};
use crate::files::kinds::{self, Language};
use crate::files::{self, Files, text};
use crate::model::{End, Stop};
use crate::run::{self, Program};

const SHELL_HOST: &str = "ship-course-support/many_starts.sh";

/// Builds the game that starts at the entry. Its program runs for as long as the workshop is kept.
pub fn build(builder: &Builder, files: &Files, entry: &Entry) -> Result<(Workshop, Program), Stop> {
    let mut files = as_on_its_authors_machine(files, entry.home());
    let host = include_str!("support/many_starts.sh");
    files.insert(SHELL_HOST.into(), host.into());
    let (workshop, mut program) = match entry.language {
        Language::Rust => rust_game::build(builder, &files, entry)?,
        Language::Java => java::build(builder, &files, entry)?,
        Language::Python => python::build(builder, &files, entry)?,
        Language::C => c::build(builder, &files, entry)?,
    };
    if program.host.is_none() && run::HAS_TERMINALS {
        let ([shell, _], _) = run::SHELL;
        let script = workshop.path(SHELL_HOST);
        program.host = Some(vec![shell.into(), script.into(), program.words[0].clone()]);
    }
    Ok((workshop, program))
}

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

/// Builds and runs a correct program, to tell a broken machine from a broken submission.
pub fn try_out(builder: &Builder, language: Language) -> Result<(), Stop> {
    // Once for each language is enough for a whole class.
    static RESULTS: [OnceLock<Result<(), Stop>>; Language::ALL.len()] =
        [const { OnceLock::new() }; Language::ALL.len()];
    let result = RESULTS[language as usize].get_or_init(|| run_a_sample(builder, language));
    result.clone()
}

fn run_a_sample(builder: &Builder, language: Language) -> Result<(), Stop> {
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
    let built = build(builder, &files, &Entry::find(&files)?);
    let (_workshop, program) = built.map_err(|stop| stop.of_correct_code(language))?;
    let run = program.run(&[], "")?;
    if run.end != End::Exited(0) {
        return Err(Stop::BrokenMachine(language, run.output + &run.errors));
    }
    Ok(())
}
