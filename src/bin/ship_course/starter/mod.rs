//! `ship_course starter`: a crate for students, cut from the reference source.

mod blank;

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, bail};

use crate::assignments::Assignment;
use crate::checks::steps::STEPS;
use crate::checks::{homework, whole_games};
use crate::files::{self, Files};
use crate::reference::{self, template};

pub use blank::signatures;

/// The newest layout of a starter. Its manifest records it.
const FORMAT: i64 = 1;

pub const GAME_PROGRAM: &str = "src/bin/ship_sinking_game.rs";
const ALLOW_UNUSED: &str = "// Much is unused until you have written it all. Then delete the next line.\n#![allow(unused)]\n";
const HANDOUT: &str = "docs/ship-sinking-game.md";
const OWN_WORDS_HANDOUT: &str = "docs/game-own-words.md";

/// Writes the starter into a new or empty folder.
pub fn write(folder: &Path, assignment: Assignment) -> Result<()> {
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
pub fn files(assignment: Assignment) -> Result<Files> {
    // Grading asks for them again for each student.
    static MADE: Mutex<Vec<(Assignment, Files)>> = Mutex::new(Vec::new());
    let mut made = MADE.lock().unwrap();
    if let Some((_, files)) = made.iter().find(|(own, _)| *own == assignment) {
        return Ok(files.clone());
    }
    let files = make(assignment)?;
    made.push((assignment, files.clone()));
    Ok(files)
}

fn make(assignment: Assignment) -> Result<Files> {
    let mut all = Files::new();
    let mut add = |path: &str, text: String| all.insert(path.to_string(), text.into_bytes());
    let manifest = template("manifest.toml").replace("ASSIGNMENT", &assignment.to_string());
    add("Cargo.toml", manifest);
    add("Cargo.lock", template("manifest.lock"));
    add("README.md", template(&format!("{assignment}.md")));
    add(".gitignore", "/target\n".into());
    add(".gitattributes", reference::text(".gitattributes"));

    match assignment {
        Assignment::Game => {
            add(HANDOUT, reference::text(HANDOUT));
            add("src/main.rs", template("main.rs.txt"));
            for snapshot in whole_games::snapshots() {
                add(&format!("logs/{snapshot}.txt"), reference::log(snapshot));
            }
        }
        Assignment::GameOwnWords => {
            add(OWN_WORDS_HANDOUT, reference::text(OWN_WORDS_HANDOUT));
            add("src/main.rs", template("main.rs.txt"));
        }
        Assignment::Steps => {
            let modules = ["cell", "console", "game", "position", "sea", "ship"];
            add("src/lib.rs", library("The Ship Sinking Game", &modules));
        }
        Assignment::ShipAndCell => {
            add("src/lib.rs", library("Battleship", &["battleship", "cell"]));
            let modules = declare(&["descriptions", "ship", "size"]);
            add(
                "src/battleship/mod.rs",
                format!("//! The project's classes.\n\n{modules}"),
            );
        }
    }
    for path in reference::FILES
        .keys()
        .filter(|path| is_given(assignment, path))
    {
        add(path, reference::text(path));
        add(".cargo/config.toml", template("config.toml"));
    }
    for path in editable(assignment) {
        let task = |function: &str| match assignment {
            Assignment::ShipAndCell => homework::task(function),
            _ => step_task(function),
        };
        let mut code = blank::blank(&reference::text(path), task)?;
        if *path == homework::MAIN {
            code = code.replacen("\nuse ", &format!("\n{ALLOW_UNUSED}\nuse "), 1);
        }
        add(path, code);
    }
    Ok(all)
}

/// The files that a student fills in.
pub fn editable(assignment: Assignment) -> &'static [&'static str] {
    match assignment {
        Assignment::Steps => &["src/ship.rs", "src/cell.rs", "src/sea.rs", "src/game.rs"],
        Assignment::Game | Assignment::GameOwnWords => &[],
        Assignment::ShipAndCell => &[homework::SHIP, "src/cell.rs", homework::MAIN],
    }
}

/// Whether the starter has this file of the reference unchanged.
fn is_given(assignment: Assignment, path: &str) -> bool {
    let starts: &[&str] = match assignment {
        Assignment::Game | Assignment::GameOwnWords => &[],
        Assignment::Steps => &[
            HANDOUT,
            "docs/tutorial/",
            "examples/step",
            "src/console.rs",
            "src/position.rs",
            GAME_PROGRAM,
            "src/bin/command_line/",
            "tests/steps.rs",
            "tests/whole_games.rs",
            "tests/support/",
            "tests/snapshots/step",
        ],
        Assignment::ShipAndCell => &[
            "docs/ship-and-cell.md",
            "src/battleship/descriptions.rs",
            "src/battleship/size.rs",
            "tests/homework/",
            "tests/support/",
            "tests/snapshots/homework_",
        ],
    };
    let is_whole_game = whole_games::snapshots().any(|snapshot| files::stem(path) == snapshot);
    starts.iter().any(|start| path.starts_with(start))
        || (is_whole_game && assignment == Assignment::Steps)
}

fn step_task(function: &str) -> Option<String> {
    let index = STEPS.iter().position(|step| step.owns(function))?;
    Some(format!("step {}, {function}", index + 1))
}

fn library(title: &str, modules: &[&str]) -> String {
    let modules = declare(modules);
    format!("//! {title}. README.md says where to start.\n\n{ALLOW_UNUSED}\n{modules}")
}

fn declare(modules: &[&str]) -> String {
    modules
        .iter()
        .map(|name| format!("pub mod {name};\n"))
        .collect()
}

/// The assignment that a starter's manifest names, if it is one.
pub fn assignment_of(manifest: &str) -> Result<Option<Assignment>> {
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
    match Assignment::named(name) {
        Some(assignment) if format.unwrap_or(FORMAT) <= FORMAT => Ok(Some(assignment)),
        _ => bail!("this starter comes from a newer ship_course. Install the newest one."),
    }
}
