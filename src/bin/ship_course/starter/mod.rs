//! The reference and a declaration make a starter; a starter and a student's files make a crate.

mod blank;
mod fill;
pub mod neighbours;
pub mod outline;
pub mod stand_in;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, bail};

use crate::assignments::{self, Assignment, CHEAT_LOGS, PLAY_LOGS, Rules};
use crate::files::{self, Files};
use crate::reference::{self, template};

pub use fill::{fill, place_in};

/// The newest layout of a starter. Its manifest records it.
const FORMAT: i64 = 1;
const ALLOW_UNUSED: &str = "// Much is unused until you have written it all. Then delete the next line.\n#![allow(dead_code, unused_imports, unused_variables)]\n";

/// Writes the starter into a new or empty folder.
pub fn write(folder: &Path, assignment: &Assignment) -> Result<()> {
    let shown = folder.display();
    if folder.exists() {
        let entries = fs::read_dir(folder)
            .with_context(|| format!("{shown} is not a folder. Name a new or empty folder"))?;
        // A repository that was just created or cloned counts as empty.
        let mut names = entries.flatten().map(|entry| entry.file_name());
        if let Some(name) = names.find(|name| name != ".git" && name != ".DS_Store") {
            bail!(
                "{shown} is not empty: it holds {}. Nothing was written. Name a new or empty folder.",
                name.display()
            );
        }
    }
    files::write_all(&files(assignment)?, folder)
}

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

/// The source files that are the student's own work.
pub fn own_files(assignment: &Assignment, tree: &Files) -> Result<Vec<String>> {
    let (starter, editable) = (files(assignment)?, assignment.editable());
    let is_own = |path: &&String| editable.contains(&path.as_str()) || !starter.contains_key(*path);
    Ok(tree.keys().filter(is_own).cloned().collect())
}

fn make(assignment: &Assignment) -> Result<Files> {
    let mut all = BTreeMap::from([
        (
            "Cargo.toml".into(),
            template("manifest.toml").replace("ASSIGNMENT", assignment.name),
        ),
        ("Cargo.lock".into(), template("manifest.lock")),
        (".gitignore".into(), "/target\n".into()),
    ]);
    let is_given = |path: &&String| {
        let mut given = assignment.given_files.iter().chain(&[".gitattributes"]);
        given.any(|start| path.starts_with(start))
    };
    for path in reference::FILES.keys().filter(is_given) {
        all.insert(path.clone(), without_model_answer(reference::text(path)));
    }
    match assignment.free_game() {
        Some(game) => add_free_game(&mut all, &game.rules),
        None => add_crate(&mut all, assignment)?,
    }
    all.entry("README.md".into())
        .and_modify(|end| end.insert_str(0, assignment.readme));
    Ok(all
        .into_iter()
        .map(|(path, text)| (path, text.into()))
        .collect())
}

/// A page of the tutorial ends with its step's solution.
fn without_model_answer(mut text: String) -> String {
    text.truncate(text.find("\n## The model answer\n").unwrap_or(text.len()));
    text
}

fn add_free_game(all: &mut BTreeMap<String, String>, rules: &Rules) {
    let [cargo_seed, seed] = if rules.is_our_handout {
        [" -- --seed 42", " --seed 42"]
    } else {
        [""; 2]
    };
    let readme = template("free-game.md").replace("CARGO_SEED", cargo_seed);
    all.insert("README.md".into(), readme.replace("SEED", seed));
    all.insert("src/main.rs".into(), template("main.rs.txt"));
    for log in PLAY_LOGS
        .iter()
        .chain(CHEAT_LOGS)
        .filter(|_| rules.is_our_handout)
    {
        all.insert(format!("logs/{log}.txt"), reference::log(log));
    }
}

fn add_crate(all: &mut BTreeMap<String, String>, assignment: &Assignment) -> Result<()> {
    let editable = assignment.editable();
    let readme = template("filled-in.md").replace("FILES", &format!("`{}`", editable.join("`, `")));
    all.insert("README.md".into(), readme);
    if let Some(project) = assignment.project() {
        all.entry("Cargo.toml".into())
            .or_default()
            .push_str(project.manifest);
    }
    all.insert(".cargo/config.toml".into(), template("config.toml"));
    for path in editable {
        let mut code = blank::blank(assignment, path)?;
        // Outside the library, a file is a crate of its own.
        if !path.starts_with("src/") {
            code = code.replacen("\nuse ", &format!("\n{ALLOW_UNUSED}\nuse "), 1);
        }
        all.insert(path.into(), code);
    }
    for (folder, modules) in modules(all.keys()) {
        let (path, start) = match folder.as_str() {
            "src/" => (
                "src/lib.rs".into(),
                format!("README.md says where to start.\n\n{ALLOW_UNUSED}"),
            ),
            _ => (format!("{folder}mod.rs"), "The project's classes.\n".into()),
        };
        let lines: String = modules
            .iter()
            .map(|name| format!("pub mod {name};\n"))
            .collect();
        // A given file may list its own modules.
        if !all.contains_key(&place_in(all, &path)) {
            all.insert(path, format!("//! {start}\n{lines}"));
        }
    }
    Ok(())
}

/// For each folder of the library, the modules in it.
fn modules<'a>(paths: impl Iterator<Item = &'a String>) -> BTreeMap<String, BTreeSet<String>> {
    let mut modules: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for path in paths.filter(|path| path.starts_with("src/") && !path.starts_with("src/bin/")) {
        for (end, _) in path.match_indices('/') {
            let name = path[end + 1..].split(['/', '.']).next().unwrap_or_default();
            modules
                .entry(path[..=end].into())
                .or_default()
                .insert(name.into());
        }
    }
    modules
}

/// The assignment that a starter's manifest names, if it is one.
pub fn assignment_of(manifest: &str) -> Result<Option<&'static Assignment>> {
    let Ok(manifest) = manifest.parse::<toml::Table>() else {
        bail!("Cargo.toml is not valid TOML. `cargo check` shows where. Undo your change to it.");
    };
    let field = |name| {
        manifest
            .get("package")?
            .get("metadata")?
            .get("ship_course")?
            .get(name)
    };
    let Some(name) = field("assignment").and_then(toml::Value::as_str) else {
        return Ok(None);
    };
    let format = field("format").and_then(toml::Value::as_integer);
    match assignments::named(name) {
        Some(assignment) if format.unwrap_or(FORMAT) <= FORMAT => Ok(Some(assignment)),
        _ => bail!("this starter comes from a newer ship_course. Install the newest one."),
    }
}
