//! Makes the files of a starter from the reference.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::Result;

use super::blank::blank;
use super::layout::place_in;
use crate::assignments::{Assignment, CHEAT_LOGS, PLAY_LOGS, Texts};
use crate::files::{self, Files};
use crate::reference::{self, template};

const ALLOW_UNUSED: &str = "// Much is unused until you have written it all. Then delete the next line.\n#![allow(dead_code, unused_imports, unused_variables)]\n";

/// Every file of the starter.
pub fn files(assignment: &Assignment) -> Result<Files> {
    // Grading asks for them again for each student.
    static MADE: Mutex<BTreeMap<&str, Files>> = Mutex::new(BTreeMap::new());
    let mut made = MADE.lock().unwrap();
    if !made.contains_key(assignment.name) {
        made.insert(assignment.name, make(assignment)?);
    }
    Ok(made[assignment.name].clone())
}

/// The starter, filled in with the reference.
pub fn solved(assignment: &Assignment) -> Result<Files> {
    let mut all = files(assignment)?;
    for path in assignment.editable() {
        all.insert(path.into(), reference::text(path).into());
    }
    Ok(all)
}

fn make(assignment: &Assignment) -> Result<Files> {
    let mut manifest = template("manifest.toml").replace("ASSIGNMENT", assignment.name);
    if let Some(project) = assignment.project() {
        manifest += project.manifest;
    }
    let mut all = Files::from([
        ("Cargo.toml".into(), manifest.into()),
        ("Cargo.lock".into(), template("manifest.lock").into()),
        (".gitignore".into(), "/target\n".into()),
        (".gitattributes".into(), "* text=auto eol=lf\n".into()),
    ]);
    for path in reference::FILES.keys() {
        let mut given = assignment.given_files.iter();
        if given.any(|start| path.starts_with(start)) {
            all.insert(path.clone(), without_model_answer(path).into());
        }
    }
    let end_of_readme = match assignment.free_game() {
        Some(game) => add_free_game(&mut all, game.texts),
        None => add_crate(&mut all, assignment)?,
    };
    let readme = format!("{}{end_of_readme}", assignment.readme);
    all.insert("README.md".into(), readme.into());
    Ok(all)
}

/// A page of the tutorial ends with its step's solution.
fn without_model_answer(path: &str) -> String {
    let mut text = reference::text(path);
    if let Some(start) = text.find("\n## The model answer\n") {
        text.truncate(start);
    }
    text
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
    all.insert(".cargo/config.toml".into(), template("config.toml").into());
    for path in assignment.editable() {
        let mut code = blank(assignment, path)?;
        // Outside the library, a file is a crate of its own.
        if !path.starts_with("src/") {
            code = code.replacen("\nuse ", &format!("\n{ALLOW_UNUSED}\nuse "), 1);
        }
        all.insert(path.into(), code.into());
    }
    add_lists_of_modules(all);
    let editable = assignment.editable().join("`, `");
    Ok(template("filled-in.md").replace("FILES", &format!("`{editable}`")))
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
