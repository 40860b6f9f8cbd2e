//! A starter on a student's disk: writing it, and finding it again.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::contents::{self, FORMAT};
use super::layout::place_in;
use crate::assignments::{self, Assignment};
use crate::files::{self, Files};
use crate::rules::Rules;
use crate::text;

/// A student's folder, and what it is for.
pub struct Located {
    pub folder: PathBuf,
    pub assignment: &'static Assignment,
    pub rules: Rules,
    /// The address from which its README says to install the tool.
    pub source: Option<String>,
    /// Whether its given files are those of today's starter. An earlier release's do not mix with them.
    pub is_current: bool,
}

/// Writes the starter into a new or empty folder.
pub fn write(folder: &Path, all: &Files) -> Result<()> {
    let shown = folder.display();
    if folder.exists() {
        let entries = fs::read_dir(folder)
            .with_context(|| format!("{shown} is not a folder. Name a new or empty folder"))?;
        for entry in entries {
            let name = entry?.file_name();
            // A repository that was just created or cloned counts as empty.
            if name != ".git" && name != ".DS_Store" {
                bail!(
                    "{shown} is not empty: it holds {}. Nothing was written. Name a new or empty folder.",
                    name.display()
                );
            }
        }
    }
    files::write_all(all, folder)
}

/// The folder with a student's work, and its assignment. Outside a starter, that must be `asked` for.
pub fn locate(given: &Path, asked: Option<&'static Assignment>) -> Result<Located> {
    if !given.is_dir() {
        let shown = given.display();
        bail!("{shown} is not a folder. Name the folder with your work.");
    }
    let folder = given.canonicalize()?;
    // From within a starter, such as in its `src`, the whole starter is meant.
    let root = folder
        .ancestors()
        .find(|place| place.join("Cargo.toml").is_file());
    if let Some(root) = root {
        match starter_at(root) {
            Ok(Some(own)) if asked.is_none_or(|asked| asked.name == own.assignment.name) => {
                return Ok(own);
            }
            Err(error) if asked.is_none() && root == folder => return Err(error),
            _ => {}
        }
    }
    match asked {
        Some(assignment) => Ok(Located {
            folder,
            assignment,
            rules: Rules::default(),
            source: None,
            is_current: false,
        }),
        None => bail!(
            "{} is not a starter: it has no Cargo.toml that names an assignment. Go into your starter's folder, or \
             make one with `ship_course starter DIR`. For other work, `check` and `pack` take --assignment.",
            folder.display()
        ),
    }
}

/// What a crate's manifest says, if the crate is a starter.
fn starter_at(root: &Path) -> Result<Option<Located>> {
    let bytes = fs::read(root.join("Cargo.toml")).context("cannot read Cargo.toml")?;
    let Ok(manifest) = text::decode(&bytes).parse::<toml::Table>() else {
        bail!("Cargo.toml is not valid TOML. `cargo check` shows where. Undo your change to it.");
    };
    let Some(name) = our_field(&manifest, "assignment").and_then(toml::Value::as_str) else {
        return Ok(None);
    };
    let format = our_field(&manifest, "format").and_then(toml::Value::as_integer);
    let assignment = match assignments::named(name) {
        Some(assignment) if format.unwrap_or(FORMAT) <= FORMAT => assignment,
        _ => bail!("this starter comes from a newer ship_course. Install the newest one."),
    };
    let mut rules = Rules::default();
    if let Some(table) = our_field(&manifest, "rules")
        && assignment.takes_rules()
    {
        let remedy = "the game's numbers in Cargo.toml have been changed. Undo your change to them";
        // A `toml::Value` cannot give numbers as keys, as `sizes` has them, but a JSON value can.
        let own: Rules = serde_json::from_value(serde_json::to_value(table)?).context(remedy)?;
        rules = own.validated().context(remedy)?;
    }
    let given_files = our_field(&manifest, "given_files").and_then(toml::Value::as_integer);
    Ok(Some(Located {
        folder: root.into(),
        assignment,
        rules,
        source: our_field(&manifest, "source")
            .and_then(toml::Value::as_str)
            .map(String::from),
        is_current: given_files == Some(2) && format.unwrap_or(FORMAT) >= assignment.format,
    }))
}

fn our_field<'a>(manifest: &'a toml::Table, name: &str) -> Option<&'a toml::Value> {
    let metadata = manifest.get("package")?.get("metadata")?;
    metadata.get("ship_course")?.get(name)
}

/// Grading makes do without a missing file, but Cargo does not, and the student should know.
pub fn require_all_files(assignment: &Assignment, files: &Files) -> Result<()> {
    if assignment.free_game().is_some() || !files.contains_key("Cargo.toml") {
        return Ok(());
    }
    let sources = files.iter().filter(|(path, _)| path.starts_with("src/"));
    let code: String = sources.map(|(_, bytes)| text::decode(bytes)).collect();
    for path in contents::files(assignment)?.keys() {
        // An earlier release's starter lacks some given modules, and none of its files names them.
        let module = files::stem(path.trim_end_matches("/mod.rs"));
        let is_root = path == "src/lib.rs" || files::folder(path) == "src/bin/";
        let is_named = path.starts_with("src/") && code.contains(&format!("mod {module};"));
        let is_needed = is_root || is_named || assignment.editable().contains(&path.as_str());
        if is_needed && !files.contains_key(&place_in(files, path)) {
            bail!(
                "{path} is missing. Bring it back from your backup, or run `ship_course reset {path}`."
            );
        }
    }
    Ok(())
}
