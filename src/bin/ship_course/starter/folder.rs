//! A starter on a student's disk: writing it, finding it again, and reading it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::contents::{self, FORMAT, GIVEN_FILES, GIVEN_SOURCE};
use super::layout::place_in;
use crate::course::{self, Assignment, Rules};
use crate::files::{self, Files, kinds, text};
use crate::hand_in::{self, HandIn, modules};

/// A student's folder, and what it is for.
pub struct Located {
    pub folder: PathBuf,
    pub assignment: &'static Assignment,
    pub rules: Rules,
    /// The address from which its README says to install the tool.
    pub source: Option<String>,
    /// Whether its given files are those of today's starter. The given files of two releases cannot be mixed.
    pub is_current: bool,
    /// Whether today's given files in `src` suit it, even if its checks are those of an earlier release.
    pub has_current_source: bool,
    /// Whether it is the user's own starter. Any other folder is read as grading reads a hand-in.
    pub is_own_starter: bool,
}

impl Located {
    /// A folder that has no manifest to say what it is for.
    fn plain(folder: &Path, assignment: &'static Assignment) -> Located {
        Located {
            folder: folder.into(),
            assignment,
            rules: Rules::default(),
            source: None,
            is_current: false,
            has_current_source: false,
            is_own_starter: false,
        }
    }

    pub fn read(&self) -> Result<HandIn> {
        if !self.is_own_starter {
            // A zip here is an earlier hand-in, not a second program.
            return hand_in::read_one(&self.folder, false);
        }
        let given = contents::files(self.assignment)?;
        let mut hand_in = hand_in::read_own(&self.folder)?;
        for path in unused_rust(self.assignment, &given, &hand_in.files) {
            hand_in.files.remove(&path);
        }
        require_all_files(self.assignment, &given, &hand_in.files)?;
        Ok(hand_in)
    }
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
    match (starter_around(&folder), asked) {
        (Ok(Some(own)), _) if asked.is_none_or(|asked| asked.name == own.assignment.name) => {
            Ok(own)
        }
        (_, Some(assignment)) => Ok(Located::plain(&folder, assignment)),
        (Err(error), None) => Err(error),
        (Ok(_), None) => bail!(
            "{} is not a starter: it has no Cargo.toml that names an assignment. Go into your starter's folder, or \
             make one with `ship_course starter DIR`. For other work, `check` and `pack` take --assignment.",
            folder.display()
        ),
    }
}

/// The starter that this folder is or lies in, as `src` does.
pub fn starter_around(folder: &Path) -> Result<Option<Located>> {
    let folder = files::resolved(folder);
    let Some(root) = folder
        .ancestors()
        .find(|place| place.join("Cargo.toml").is_file())
    else {
        return Ok(None);
    };
    let path = root.join("Cargo.toml");
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let Ok(manifest) = text::decode(&bytes).parse() else {
        bail!(
            "{} is not valid TOML. Undo your change to it, or run `ship_course reset Cargo.toml`.",
            path.display()
        );
    };
    starter_at(root, &manifest)
}

/// The starter around this folder, although its manifest is broken or gone.
pub fn locate_without_manifest(folder: &Path) -> Result<Located> {
    let folder = files::resolved(folder);
    let mut places = folder.ancestors();
    let root = places
        .find(|place| place.join("src").is_dir())
        .unwrap_or(&folder);
    let mut readable = String::new();
    for line in text_at(root, "Cargo.toml").lines() {
        let longer = format!("{readable}{line}\n");
        if longer.parse::<toml::Table>().is_ok() {
            readable = longer;
        }
    }
    // A lost line may have held one of the game's numbers, but the handout has those too.
    if let Ok(Some(own)) = starter_at(root, &readable.parse()?)
        && (!own.assignment.takes_rules() || has_its_pages(&own)?)
    {
        let is_current = own.is_current || has_its_pages(&own)?;
        return Ok(Located { is_current, ..own });
    }
    for assignment in course::ALL {
        let own = Located {
            is_current: true,
            ..Located::plain(root, assignment)
        };
        if has_its_pages(&own)? {
            return Ok(own);
        }
    }
    bail!(
        "the files in this folder do not show for sure which starter it is, so nothing was changed. \
         Copy Cargo.toml from the starter that your instructor gave you."
    )
}

/// Whether the folder has the very pages and tests that its starter would get today.
fn has_its_pages(own: &Located) -> Result<bool> {
    for (path, bytes) in contents::for_course(own.assignment, &own.rules, None)? {
        let given = text::decode(&bytes);
        // From this heading on, the README depends on the address that the instructor gave to `--source`.
        let start = given.split("## Setting up").next().unwrap_or_default();
        let tells = path.ends_with(".md") || path.starts_with("checks/");
        if tells && !text_at(&own.folder, &path).starts_with(start) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A file that cannot be read counts as empty.
fn text_at(folder: &Path, path: &str) -> String {
    text::decode(&fs::read(folder.join(path)).unwrap_or_default())
}

/// What a crate's manifest says, if the crate is a starter.
fn starter_at(root: &Path, manifest: &toml::Table) -> Result<Option<Located>> {
    let Some(name) = our_field(manifest, "assignment").and_then(toml::Value::as_str) else {
        return Ok(None);
    };
    let format = our_field(manifest, "format").and_then(toml::Value::as_integer);
    let format = format.unwrap_or(FORMAT);
    let assignment = match course::named(name) {
        Some(assignment) if format <= FORMAT => assignment,
        _ => bail!(
            "this starter comes from a newer ship_course. Install the newest version of ship_course."
        ),
    };
    let mut rules = Rules::default();
    if let Some(table) = our_field(manifest, "rules")
        && assignment.takes_rules()
    {
        let remedy = "the game's numbers in Cargo.toml have been changed. Undo your change to them";
        // A `toml::Value` cannot give numbers as keys, as `sizes` has them, but a JSON value can.
        let own: Rules = serde_json::from_value(serde_json::to_value(table)?).context(remedy)?;
        rules = own.validated().context(remedy)?;
    }
    let given_files = our_field(manifest, "given_files").and_then(toml::Value::as_integer);
    let has_current_source = given_files >= Some(GIVEN_SOURCE) && format >= assignment.format;
    Ok(Some(Located {
        folder: root.into(),
        assignment,
        rules,
        source: our_field(manifest, "source")
            .and_then(toml::Value::as_str)
            .map(String::from),
        is_current: has_current_source && given_files == Some(GIVEN_FILES),
        has_current_source,
        is_own_starter: true,
    }))
}

fn our_field<'a>(manifest: &'a toml::Table, name: &str) -> Option<&'a toml::Value> {
    let metadata = manifest.get("package")?.get("metadata")?;
    metadata.get("ship_course")?.get(name)
}

/// The Rust files that Cargo would not build, or that grading might mistake for one of the `given` files.
fn unused_rust(assignment: &Assignment, given: &Files, files: &Files) -> Vec<String> {
    let mut programs = vec!["src/lib.rs", "src/main.rs", "src/bin/"];
    if assignment.free_game().is_none() {
        programs.extend(["examples/", "tests/", "checks/"]);
    }
    let code = code_of(files);
    let editable: Vec<String> = assignment
        .editable()
        .into_iter()
        .map(kinds::plain_name)
        .collect();
    let mut unused = Vec::new();
    for path in files.keys().filter(|path| files::extension(path) == "rs") {
        if given.contains_key(path) || modules::is_declared(files, path) {
            continue;
        }
        let is_program = programs.iter().any(|start| path.starts_with(start));
        // `#[path]` and `include!` name a file in quotes.
        let is_quoted = code.contains(&format!("{}\"", files::name(path)));
        if !(is_program || is_quoted) || editable.contains(&kinds::plain_name(path)) {
            unused.push(path.clone());
        }
    }
    unused
}

/// All the text below `src`.
fn code_of(files: &Files) -> String {
    let sources = files.iter().filter(|(path, _)| path.starts_with("src/"));
    sources.map(|(_, bytes)| text::decode(bytes)).collect()
}

/// Grading makes do without a missing file, but Cargo does not, and the student should know.
fn require_all_files(assignment: &Assignment, given: &Files, files: &Files) -> Result<()> {
    if assignment.free_game().is_some() {
        return Ok(());
    }
    let code = code_of(files);
    for path in given.keys() {
        // An earlier release's starter lacks some given modules, and none of its files names them.
        let module = files::stem(path.trim_end_matches("/mod.rs"));
        let is_root = path == "src/lib.rs" || files::folder(path) == "src/bin/";
        let mention = if path.starts_with("src/bin/") && !path.ends_with("/mod.rs") {
            format!("{module}.rs\"]")
        } else {
            format!("mod {module};")
        };
        let is_named = path.starts_with("src/") && code.contains(&mention);
        let is_needed = is_root || is_named || assignment.editable().contains(&path.as_str());
        if is_needed && !files.contains_key(&place_in(files, path)) {
            bail!(
                "{path} is missing. Bring it back from your backup, or run `ship_course reset {path}`."
            );
        }
    }
    Ok(())
}
