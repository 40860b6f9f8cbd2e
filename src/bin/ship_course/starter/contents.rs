//! Makes the files of a starter from the reference.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use minijinja::{Value, context};

use super::blank::blank;
use super::course_tests;
use super::layout::place_in;
use crate::course::reference::{self, render, template};
use crate::course::{Assignment, CHEAT_LOGS, PLAY_LOGS, Rules, Texts};
use crate::files::{self, Files, text};

/// The newest format of a starter. A starter's manifest states the oldest format that suits it,
/// so that an older tool refuses only the starters that it would misjudge.
pub const FORMAT: i64 = 3;
/// The oldest format that can hold a course's own numbers.
const FORMAT_WITH_RULES: i64 = 2;
/// The edition of the given files. It rises when today's given files no longer mix with earlier ones.
pub const GIVEN_FILES: i64 = 4;
/// The oldest edition in which today's given files in `src` still work.
pub const GIVEN_SOURCE: i64 = 3;

/// The file for a student's own tests.
pub const OWN_TESTS: &str = "tests/mine.rs";
const WORKFLOW: &str = ".github/workflows/test.yml";
const ALLOW_UNUSED: &str = "// Much is unused until you have written it all. Then delete the next line.\n#![allow(dead_code, unused_imports)]\n";

/// The files of the starter, as checking and grading know it.
pub fn files(assignment: &Assignment) -> Result<Files> {
    // Grading asks for them again for each student.
    static MADE: Mutex<BTreeMap<&str, Files>> = Mutex::new(BTreeMap::new());
    let mut made = MADE.lock().unwrap();
    if !made.contains_key(assignment.name) {
        made.insert(assignment.name, make(assignment, &Rules::default(), "")?);
    }
    Ok(made[assignment.name].clone())
}

/// The whole starter, with a course's own numbers, and with the address from which its students get the tool.
pub fn for_course(assignment: &Assignment, rules: &Rules, source: Option<&str>) -> Result<Files> {
    if let Some(address) = source {
        ensure!(
            address.contains("://")
                && address
                    .chars()
                    .all(|sign| sign.is_ascii_alphanumeric() || ":/._-~@%+".contains(sign)),
            "Cargo cannot install from {address:?}. After --source, give the address of a Git repository, such as https://example.org/ships.git."
        );
    }
    let mut all = make(assignment, rules, source.unwrap_or(""))?;
    if assignment.probes.is_some() {
        // Only `cargo test` needs the expected results, so `check` does not wait for them.
        let expected = course_tests::expected(assignment, &all);
        all.insert("checks/expected.txt".into(), expected.into());
    }
    Ok(all)
}

/// The starter, filled in with the reference.
pub fn solved(assignment: &Assignment) -> Result<Files> {
    let mut all = files(assignment)?;
    for path in [assignment.editable(), assignment.partly_given()].concat() {
        all.insert(path.into(), reference::text(path).into());
    }
    Ok(all)
}

/// `source` is empty if the instructor has given no address.
fn make(assignment: &Assignment, rules: &Rules, source: &str) -> Result<Files> {
    let mut all = Files::from([
        ("Cargo.lock".into(), template("manifest.lock").into()),
        (".gitignore".into(), "/target\n".into()),
        (".gitattributes".into(), "* text=auto eol=lf\n".into()),
    ]);
    for path in reference::FILES.keys() {
        let path = reference::in_a_starter(path);
        let mut given = assignment.given_files.iter();
        if given.any(|start| path.starts_with(start)) {
            all.insert(path.clone(), for_students(&path).into());
        }
    }
    match assignment.free_game() {
        Some(game) => add_free_game(&mut all, game.texts, source),
        None => add_crate(&mut all, assignment)?,
    }

    let has_own_rules = *rules != Rules::default();
    let programs = all.keys().filter(|path| files::folder(path) == "src/bin/");
    let values = context! {
        assignment => assignment.name,
        format => if has_own_rules { FORMAT_WITH_RULES } else { assignment.format },
        given_files => GIVEN_FILES,
        source,
        rules => if has_own_rules { rules.to_toml() } else { String::new() },
        programs => Value::from_iter(programs.map(|path| files::stem(path))),
        opening => assignment.readme,
        editable => assignment.editable(),
        first_part => assignment.sections().first().map(|section| section.name),
        seed => if all.keys().any(|path| path.starts_with("logs/")) { " --seed 42" } else { "" },
        is_a_free_game => assignment.free_game().is_some(),
        has_probes => assignment.probes.is_some(),
        has_a_workflow => all.contains_key(WORKFLOW),
    };
    all.insert(
        "Cargo.toml".into(),
        render("manifest.toml", &values)?.into(),
    );
    all.insert("README.md".into(), render("README.md", &values)?.into());
    if has_own_rules {
        // The handout states the numbers for the student, and the manifest keeps them for `check`.
        for (_, page) in all.iter_mut().filter(|(path, _)| path.ends_with(".md")) {
            *page = rules.restate(&text::decode(page)).into();
        }
    }
    Ok(all)
}

/// A given file without what is not for students: a step's solution, and the lines that name a listing's source.
fn for_students(path: &str) -> String {
    let text = reference::text(path);
    let start = text
        .split("\n## The model answer\n")
        .next()
        .unwrap_or_default();
    let lines = start.split_inclusive('\n');
    lines.filter(|line| !line.starts_with("<!-- ")).collect()
}

/// Adds the files of a freely written game.
fn add_free_game(all: &mut Files, texts: Texts, source: &str) {
    all.insert("src/main.rs".into(), template("main.rs.txt").into());
    if texts != Texts::Own {
        for log in PLAY_LOGS.iter().chain(CHEAT_LOGS) {
            all.insert(format!("logs/{log}.txt"), reference::log(log).into());
        }
    }
    // Only the tool can test such a game, so GitHub must know where to get the tool.
    if !source.is_empty() {
        let workflow = template("check.yml").replace("ADDRESS", source);
        all.insert(WORKFLOW.into(), workflow.into());
    }
}

/// Adds the files of a crate that students fill in.
fn add_crate(all: &mut Files, assignment: &Assignment) -> Result<()> {
    all.insert(WORKFLOW.into(), template("cargo-test.yml").into());
    all.insert(".cargo/config.toml".into(), template("config.toml").into());
    for path in assignment.editable() {
        let mut code = blank(assignment, path)?;
        // Outside the library, a file is a crate of its own.
        if !path.starts_with("src/") {
            code = code.replacen("\nuse ", &format!("\n{ALLOW_UNUSED}\nuse "), 1);
        }
        all.insert(path.into(), code.into());
    }
    for path in assignment.partly_given() {
        all.insert(path.into(), blank(assignment, path)?.into());
    }
    add_lists_of_modules(all);
    if let Some(probes) = assignment.probes {
        all.insert(
            "tests/the_course.rs".into(),
            course_tests::tests(assignment, probes).into(),
        );
        all.insert(
            OWN_TESTS.into(),
            template(&format!("own-tests-{probes}.rs.txt")).into(),
        );
    }
    Ok(())
}

/// The reference's `lib.rs` names both games, so a starter gets one of its own.
fn add_lists_of_modules(all: &mut Files) {
    let list = modules_in(all, "src/");
    let library = format!("//! README.md says where to start.\n\n{ALLOW_UNUSED}\n{list}");
    all.insert("src/lib.rs".into(), library.into());

    let list = modules_in(all, "src/battleship/");
    if !list.is_empty() && !all.contains_key(&place_in(all, "src/battleship/mod.rs")) {
        let code = format!("//! The project's classes.\n\n{list}");
        all.insert("src/battleship/mod.rs".into(), code.into());
    }
}

/// A `pub mod` line for each file and folder in this folder.
fn modules_in(all: &Files, folder: &str) -> String {
    let mut list = String::new();
    for rest in all.keys().filter_map(|path| path.strip_prefix(folder)) {
        let name = files::stem(rest.split('/').next().unwrap_or(rest));
        let line = format!("pub mod {name};\n");
        if name != "bin" && !list.contains(&line) {
            list += &line;
        }
    }
    list
}
