//! Puts Rust files where the compiler looks for them, however they were handed in.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::{Stop, entry};
use crate::assignments::Assignment;
use crate::files::{self, Files};
use crate::{kinds, starter, text};

// Patterns, not a parser: the code is untrusted, and need not even be Rust.
static MODULE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\bmod\s+(\w+)\s*;").unwrap());
static PATH_START: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\b(\w+)::").unwrap());

/// The starter's code with the student's files in place of its own, and a note for each that is missing.
pub fn into_starter(assignment: Assignment, files: &Files) -> Result<(Files, Vec<String>), Stop> {
    let starter = starter::files(assignment)?;
    let editable = starter::editable(assignment);
    let source = source_folder(assignment, files, &starter)?;
    // The crate's root keeps the files around `src`, which `include_str!` may want.
    let (from, to) = match source.strip_suffix("src/") {
        Some(root) if root.is_empty() || root.ends_with('/') => (root, ""),
        _ => (source.as_str(), "src/"),
    };
    let mut tree = Files::new();
    for (path, bytes) in files {
        let place = path.strip_prefix(from).map(|rest| format!("{to}{rest}"));
        tree.insert(place.unwrap_or(format!("elsewhere/{path}")), bytes.clone());
    }
    tree.retain(|path, _| !path.starts_with("grader/"));

    let mut notes = Vec::new();
    let has_library = tree.contains_key("src/lib.rs");
    for (path, blank) in &starter {
        let is_editable = editable.contains(&path.as_str());
        // A finished file may lie beside a whole, untouched starter.
        if is_editable
            && tree
                .get(path)
                .is_some_and(|own| text::decode(own).as_bytes() == blank)
        {
            let mut namesakes = namesakes(&tree, path).into_iter();
            let finished = namesakes.find(|(_, own)| text::decode(own).as_bytes() != blank);
            tree.extend(finished.map(|(_, own)| (path.clone(), own.clone())));
        }
        let as_folder = path.replace(".rs", "/mod.rs");
        let as_file = path.replace("/mod.rs", ".rs");
        let is_there = [path, &as_folder, &as_file]
            .iter()
            .any(|path| tree.contains_key(*path));
        if is_there || !(is_editable || path.starts_with("src/")) {
            continue;
        }
        let own = find(&tree, files::name(path)).filter(|_| files::name(path) != "mod.rs");
        let own = own.or_else(|| find(&tree, "main.rs").filter(|_| path.starts_with("examples/")));
        if own.is_none() && is_editable {
            refuse_if_misnamed(path, files, &starter)?;
            notes.push(format!(
                "{path} was not handed in, so it counts as not written yet."
            ));
        }
        tree.insert(path.clone(), own.unwrap_or(blank.clone()));
    }
    if !has_library {
        declare_extra_modules(&mut tree);
    }
    mend_modules(&mut tree, &["src/lib.rs", starter::GAME_PROGRAM]);
    Ok((tree, notes))
}

/// The folder that is, or stands for, the student's `src`.
fn source_folder(assignment: Assignment, files: &Files, starter: &Files) -> Result<String, Stop> {
    let editable = starter::editable(assignment);
    let mut changed = Vec::new();
    let mut found = Vec::new();
    for place in editable {
        let mut versions: Vec<(&String, String)> = Vec::new();
        for (path, bytes) in namesakes(files, place) {
            let text = text::decode(bytes);
            found.push((path, place));
            if text.as_bytes() != starter[*place] && versions.iter().all(|(_, seen)| *seen != text)
            {
                versions.push((path, text));
            }
        }
        entry::prefer(&mut versions, |(path, _)| !kinds::is_backup(path));
        // A module of the student's own may share the name, elsewhere in the same crate.
        let is_in_place = |path: &str| path == *place || path.ends_with(&format!("/{place}"));
        if let Some(&(main, _)) = versions.iter().find(|(path, _)| is_in_place(path)) {
            let source = format!("{}src/", &main[..main.len() - place.len()]);
            let is_beside = |path: &str| files::folder(path) == files::folder(main);
            let is_module = |path: &str| path.starts_with(&source) && !is_beside(path);
            versions.retain(|(path, _)| is_in_place(path) || !is_module(path));
        }
        if let [(first, _), (second, _), ..] = versions[..] {
            return Err(entry::two_programs(first, second));
        }
        changed.extend(versions.first().map(|(path, _)| (*path, place)));
    }
    let Some((path, place)) = changed.first().or(found.first()) else {
        let wanted = format!("None of {} was handed in.", editable.join(", "));
        return Err(match files.keys().find(|path| kinds::is_source(path)) {
            Some(path) => Stop::NeedsReview(format!(
                "{wanted} There is {path}: is this for another --assignment than {assignment}?"
            )),
            None => entry::no_program(files),
        });
    };
    let folder = path
        .strip_suffix(&place["src/".len()..])
        .filter(|_| place.starts_with("src/"));
    Ok(folder.unwrap_or(files::folder(path)).to_string())
}

/// The files that may be meant by this name. Those that are likelier to count come first.
fn namesakes<'a>(files: &'a Files, path: &str) -> Vec<(&'a String, &'a Vec<u8>)> {
    let name = files::name(path);
    let plain = kinds::plain_name(name);
    let all = files
        .iter()
        .filter(|(own, _)| kinds::plain_name(own) == plain);
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|(own, _)| (kinds::is_backup(own), files::name(own) != name));
    all
}

fn find(tree: &Files, name: &str) -> Option<Vec<u8>> {
    Some(namesakes(tree, name).first()?.1.clone())
}

/// A file that seems to be missing may have come as `ship_final.rs` or `ship.rs.txt`.
fn refuse_if_misnamed(missing: &str, files: &Files, starter: &Files) -> Result<(), Stop> {
    let is_suspect = |path: &&String| {
        let name = kinds::plain_name(path);
        name.contains(files::stem(missing))
            && name.contains(".rs")
            && namesakes(starter, path).is_empty()
    };
    match files.keys().find(is_suspect) {
        Some(path) => Err(Stop::NeedsReview(format!(
            "{missing} was not handed in, but {path} was. If that is meant, rename it."
        ))),
        None => Ok(()),
    }
}

/// A student who hands in only the changed files may forget the `lib.rs` that names a new module.
fn declare_extra_modules(tree: &mut Files) {
    let code = tree.iter().filter(|(path, _)| path.ends_with(".rs"));
    let code: String = code.map(|(_, bytes)| text::decode(bytes)).collect();
    let declared: BTreeSet<&str> = MODULE
        .captures_iter(&code)
        .map(|found| found.extract::<1>().1[0])
        .collect();
    let used: BTreeSet<&str> = PATH_START
        .captures_iter(&code)
        .map(|found| found.extract::<1>().1[0])
        .collect();
    for name in used.difference(&declared) {
        if tree.contains_key(&format!("src/{name}.rs"))
            || tree.contains_key(&format!("src/{name}/mod.rs"))
        {
            tree.entry("src/lib.rs".into())
                .or_default()
                .extend(format!("pub mod {name};\n").bytes());
        }
    }
}

/// Copies each module's file to where its `mod` line expects it, if it lies elsewhere.
pub fn mend_modules(tree: &mut Files, roots: &[&str]) {
    const DEEPEST: usize = 4;
    let mut open: Vec<_> = roots
        .iter()
        .map(|root| (root.to_string(), files::folder(root).to_string(), 0))
        .collect();
    let mut copies_left = 100;
    while let Some((path, folder, depth)) = open.pop() {
        let Some(code) = tree.get(&path).map(|bytes| text::decode(bytes)) else {
            continue;
        };
        tree.insert(path, code.clone().into_bytes());
        let names: BTreeSet<&str> = MODULE
            .captures_iter(&code)
            .map(|found| found.extract::<1>().1[0])
            .collect();
        for name in names.into_iter().filter(|_| depth < DEEPEST) {
            let as_folder = format!("{folder}{name}/mod.rs");
            let place = if tree.contains_key(&as_folder) {
                as_folder
            } else {
                format!("{folder}{name}.rs")
            };
            if !tree.contains_key(&place) && copies_left > 0 {
                copies_left -= 1;
                let lost = find(tree, &format!("{name}.rs")).or_else(|| find(tree, "mod.rs"));
                tree.extend(lost.map(|bytes| (place.clone(), bytes)));
            }
            open.push((place, format!("{folder}{name}/"), depth + 1));
        }
    }
}

/// The name by which `main` calls its library, for when no manifest tells.
pub fn library_name(tree: &Files, entry: &str) -> Option<String> {
    let code = text::decode(&tree[entry]);
    let known = [
        "std",
        "core",
        "alloc",
        "crate",
        "self",
        "super",
        "rand",
        "rand_chacha",
    ];
    let imports = code
        .lines()
        .filter_map(|line| line.trim().strip_prefix("use "));
    let imported: String = imports
        .clone()
        .filter_map(|line| Some(line.split_once("::")?.1))
        .collect();
    let starts =
        code.split(|letter: char| !letter.is_alphanumeric() && letter != '_' && letter != ':');
    let starts = imports
        .chain(starts)
        .filter_map(|path| Some(path.split_once("::")?.0));
    let is_other = |name: &&str| {
        !known.contains(name) && !imported.contains(name) && !code.contains(&format!("mod {name}"))
    };
    starts
        .filter(is_other)
        .find(|name| name.starts_with(char::is_lowercase))
        .map(String::from)
}
