//! Makes the files of a starter from the reference.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::{Result, ensure};

use super::blank::blank;
use super::course_tests;
use super::layout::place_in;
use crate::course::reference::{self, template};
use crate::course::{Assignment, CHEAT_LOGS, PLAY_LOGS, Rules, Texts};
use crate::files::{self, Files};
use crate::text;

/// The newest layout of a starter. Each states the oldest that suits it, so that an older tool refuses only what it must.
pub const FORMAT: i64 = 3;

const ASK_FOR_THE_ADDRESS: &str = "\nYour instructor knows what to put in place of `ADDRESS`.";
const ON_GITHUB: &str = "\nIf you keep this folder in a repository on GitHub, each push runs its tests there. They stay red until all is written.\n";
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
        made.insert(assignment.name, make(assignment)?);
    }
    Ok(made[assignment.name].clone())
}

/// The whole starter, with a course's own numbers, and with the address from which its students get the tool.
pub fn for_course(assignment: &Assignment, rules: &Rules, source: Option<&str>) -> Result<Files> {
    let mut all = files(assignment)?;
    if assignment.probes.is_some() {
        // Only `cargo test` needs these, so no check waits for them.
        let expected = course_tests::expected(assignment, &all);
        all.insert("checks/expected.txt".into(), expected.into());
    }
    let mut manifest = text::decode(&all["Cargo.toml"]);
    if *rules != Rules::default() {
        // The handout states the numbers for the student, and the manifest keeps them for `check`.
        for (_, page) in all.iter_mut().filter(|(path, _)| path.ends_with(".md")) {
            *page = rules.restate(&text::decode(page)).into();
        }
        manifest = manifest.replace("format = 1", "format = 2");
        manifest += &format!(
            "\n[package.metadata.ship_course.rules]\n{}",
            rules.to_toml()
        );
    }
    if let Some(address) = source {
        ensure!(
            address.contains("://")
                && address
                    .chars()
                    .all(|sign| sign.is_ascii_alphanumeric() || ":/._-~@%+".contains(sign)),
            "{address:?} is no address that Cargo can install from. Give --source one such as https://example.org/ships.git."
        );
        manifest = manifest.replace(
            "given_files =",
            &format!("source = {address:?}\ngiven_files ="),
        );
        let mut readme = text::decode(&all["README.md"]).replace(ASK_FOR_THE_ADDRESS, "");
        // A free game's only test is the tool, so without its address there is nothing for GitHub to run.
        if assignment.free_game().is_some() {
            all.insert(
                WORKFLOW.into(),
                template("check.yml").replace("ADDRESS", address).into(),
            );
            readme = readme.replace("\n## Handing in", &format!("{ON_GITHUB}\n## Handing in"));
        }
        all.insert(
            "README.md".into(),
            readme.replace("ADDRESS", address).into(),
        );
    }
    all.insert("Cargo.toml".into(), manifest.into());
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

fn make(assignment: &Assignment) -> Result<Files> {
    let mut manifest = template("manifest.toml").replace("ASSIGNMENT", assignment.name);
    manifest = manifest.replace("format = 1", &format!("format = {}", assignment.format));
    if assignment.probes.is_some() {
        manifest += &template("manifest-tests.toml");
    }
    let mut all = Files::from([
        ("Cargo.toml".into(), manifest.into()),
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
    // A program has no tests of its own, and Cargo would fill the screen with saying so.
    let mut manifest = text::decode(&all["Cargo.toml"]);
    for path in all.keys().filter(|path| files::folder(path) == "src/bin/") {
        manifest += &format!(
            "\n[[bin]]\nname = \"{}\"\ntest = false\n",
            files::stem(path)
        );
    }
    all.insert("Cargo.toml".into(), manifest.into());
    let end_of_readme = match assignment.free_game() {
        Some(game) => add_free_game(&mut all, game.texts),
        None => add_crate(&mut all, assignment)?,
    };
    let github = if all.contains_key(WORKFLOW) {
        ON_GITHUB
    } else {
        ""
    };
    let setting_up = template("setting-up.md")
        .replace("ASK", ASK_FOR_THE_ADDRESS)
        .replace("\nGITHUB\n", github);
    let readme = format!("{}{end_of_readme}{setting_up}", assignment.readme);
    all.insert("README.md".into(), readme.into());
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

/// Adds the files of a freely written game, and returns the end of its README.
fn add_free_game(all: &mut Files, texts: Texts) -> String {
    all.insert("src/main.rs".into(), template("main.rs.txt").into());
    let readme = template("free-game.md");
    if texts == Texts::Own {
        return readme.replace("CARGO_SEED", "").replace("SEED", "");
    }
    for log in PLAY_LOGS.iter().chain(CHEAT_LOGS) {
        all.insert(format!("logs/{log}.txt"), reference::log(log).into());
    }
    let readme = readme.replace("CARGO_SEED", " -- --seed 42");
    readme.replace("SEED", " --seed 42")
}

/// Adds the files of a crate to fill in, and returns the end of its README.
fn add_crate(all: &mut Files, assignment: &Assignment) -> Result<String> {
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

    let editable = assignment.editable();
    let list: String = editable
        .iter()
        .map(|path| format!("- `{path}`\n"))
        .collect();
    let readme = template("filled-in.md").replace("FIRST_FILE", editable[0]);
    Ok(readme
        .replace("FILES", &list)
        .replace("EXAMPLE", assignment.sections()[0].name))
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
