//! Puts a student's files into the starter, however they were handed in.

use std::collections::BTreeMap;

use super::outline::short_name;
use crate::assignments::Assignment;
use crate::files::{self, Files, is_at};
use crate::model::Stop;
use crate::submissions::{self, modules};
use crate::{kinds, reference, text};

/// The starter's code with the student's files in place of its own, and a note for each `due` one
/// that is missing. What is not due cannot stop it.
pub fn fill(
    assignment: &Assignment,
    files: &Files,
    due: &[&str],
) -> Result<(Files, Vec<String>), Stop> {
    let (starter, editable) = (super::files(assignment)?, assignment.editable());
    let mut chosen = Vec::new();
    for &place in &editable {
        match choose(assignment, place, files, &starter[place]) {
            Ok(path) => chosen.extend(path.map(|path| (place, path))),
            Err(stop) if due.contains(&place) => return Err(stop),
            Err(_) => {}
        }
    }
    let is_changed =
        |(place, path): &&(&str, &str)| text::decode(&files[*path]).as_bytes() != starter[*place];
    let Some(&(place, path)) = chosen.iter().find(is_changed).or(chosen.first()) else {
        due.iter()
            .try_for_each(|path| refuse_if_misnamed(path, files, &starter))?;
        return Err(nothing_of(assignment, files));
    };
    let mut tree = rooted(files, place, path);
    tree.extend(
        chosen
            .iter()
            .map(|&(place, path)| (place.into(), files[path].clone())),
    );

    let count = tree.len();
    let notes = add_missing(&mut tree, &starter, due, files)?;
    // A whole crate has its own word on which modules there are.
    if tree.len() > count {
        modules::declare_forgotten(&mut tree);
    }
    Ok((tree, notes))
}

/// Returns a note for each file that the student should have written.
fn add_missing(
    tree: &mut Files,
    starter: &Files,
    due: &[&str],
    files: &Files,
) -> Result<Vec<String>, Stop> {
    let mut notes = Vec::new();
    for (path, blank) in starter {
        let is_due = due.contains(&path.as_str());
        let is_there = tree.contains_key(&place_in(tree, path));
        if is_there || !(is_due || path.starts_with("src/")) {
            continue;
        }
        // A program may have the name that Cargo gives it.
        let main = kinds::namesakes(tree, "main.rs")
            .first()
            .map(|(_, bytes)| bytes.to_vec());
        let own = main.filter(|_| path.starts_with("examples/"));
        if own.is_none() && is_due {
            refuse_if_misnamed(path, files, starter)?;
            notes.push(format!(
                "{path} was not handed in, so it counts as not written yet."
            ));
        }
        tree.insert(path.clone(), own.unwrap_or(blank.clone()));
    }
    Ok(notes)
}

/// Where to look for one of the starter's files in a student's crate.
pub fn place_in<Content>(tree: &BTreeMap<String, Content>, path: &str) -> String {
    elsewhere(path)
        .filter(|_| !tree.contains_key(path))
        .unwrap_or(path.into())
}

/// The other place that Rust allows for a module: `sea/mod.rs` for `sea.rs`, and the reverse.
fn elsewhere(path: &str) -> Option<String> {
    let is_module =
        path.starts_with("src/") && path != "src/lib.rs" && !path.starts_with("src/bin/");
    let as_file = path
        .strip_suffix("/mod.rs")
        .map(|start| format!("{start}.rs"));
    as_file
        .or_else(|| Some(format!("{}/mod.rs", path.strip_suffix(".rs")?)))
        .filter(|_| is_module)
}

/// The handed-in file that is meant for this place. A finished one may lie beside an untouched starter.
fn choose<'a>(
    assignment: &Assignment,
    place: &str,
    files: &'a Files,
    blank: &[u8],
) -> Result<Option<&'a str>, Stop> {
    let namesakes = kinds::namesakes(files, place).into_iter();
    let mut versions: Vec<(&str, String)> = namesakes
        .map(|(path, bytes)| (path.as_str(), text::decode(bytes)))
        .collect();
    versions.retain(|(path, code)| {
        is_at(path, place) || !is_another_class(assignment, place, path, code)
    });
    kinds::prefer(&mut versions, |(_, code)| code.as_bytes() != blank);
    kinds::prefer(&mut versions, |(path, _)| !kinds::is_backup(path));
    // A module of the student's own may share the name, elsewhere in the same crate.
    if let Some(&(main, _)) = versions.iter().find(|(path, _)| is_at(path, place)) {
        let source = format!("{}src/", &main[..main.len() - place.len()]);
        let is_module =
            |path: &str| path.starts_with(&source) && files::folder(path) != files::folder(main);
        versions.retain(|(path, _)| is_at(path, place) || !is_module(path));
    }
    let Some((first, code)) = versions.first() else {
        return Ok(None);
    };
    match versions.iter().find(|(_, other)| other != code) {
        Some((second, _)) => Err(submissions::two_programs(first, second)),
        None => Ok(Some(first)),
    }
}

/// Both games have a `ship.rs`, and a student's tests or examples may have one too. A file that lies at such a
/// path is not the class, unless it reads like it.
fn is_another_class(assignment: &Assignment, place: &str, path: &str, code: &str) -> bool {
    let all = assignment.exercises().flat_map(|(_, one)| one.functions());
    let own = all.filter(|(file, _)| *file == place);
    let names: Vec<&str> = own.map(|(_, name)| short_name(name)).collect();
    let found = names
        .iter()
        .filter(|name| code.contains(&format!("fn {name}(")))
        .count();
    let is_a_test = place.starts_with("src/") && kinds::is_scaffolding(path);
    2 * found <= names.len()
        && (is_a_test || reference::FILES.keys().any(|other| is_at(path, other)))
}

/// The files by their paths in the crate, given that the one at `path` belongs at `place`.
fn rooted(files: &Files, place: &str, path: &str) -> Files {
    let inner = place
        .strip_prefix("src/")
        .and_then(|inner| path.strip_suffix(inner));
    let source = inner.unwrap_or(files::folder(path));
    // The crate's root keeps the files around `src`, which `include_str!` may want.
    let (from, to) = match source.strip_suffix("src/") {
        Some(root) if root.is_empty() || root.ends_with('/') => (root, ""),
        _ => (source, "src/"),
    };
    let moved = |(path, bytes): (&String, &Vec<u8>)| {
        let inside = path.strip_prefix(from).map(|rest| format!("{to}{rest}"));
        (inside.unwrap_or(format!("elsewhere/{path}")), bytes.clone())
    };
    files.iter().map(moved).collect()
}

fn nothing_of(assignment: &Assignment, files: &Files) -> Stop {
    match files.keys().find(|path| kinds::is_source(path)) {
        Some(path) => Stop::NeedsReview(format!(
            "None of {} was handed in. There is {path}: is this for another --assignment than {assignment}?",
            assignment.editable().join(", ")
        )),
        None => submissions::no_program(files),
    }
}

/// A file that seems to be missing may have come as `ship_final.rs`, `ShipList.rs` or `ship.rs.txt`.
fn refuse_if_misnamed(missing: &str, files: &Files, starter: &Files) -> Result<(), Stop> {
    let is_suspect = |path: &&String| {
        let name = kinds::plain_name(path).replace(['_', '-', ' '], "");
        name.contains(&files::stem(missing).replace('_', ""))
            && name != "main.rs"
            && name.contains(".rs")
            && kinds::namesakes(starter, path).is_empty()
    };
    match files.keys().find(is_suspect) {
        Some(path) => Err(Stop::NeedsReview(format!(
            "{missing} was not handed in, but {path} was. If that is meant, rename it."
        ))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignments;

    /// What the crate has at this place, if these files of the reference come under these paths.
    fn filled(assignment: &str, handed_in: &[(&str, &str)], place: &str) -> String {
        let files = handed_in
            .iter()
            .map(|(path, own)| (path.to_string(), reference::text(own).into()));
        let assignment = assignments::named(assignment).unwrap();
        let (tree, _) = fill(assignment, &files.collect(), &assignment.editable()).unwrap();
        text::decode(&tree[place])
    }

    #[test]
    fn the_two_games_ships_are_told_apart() {
        let (first, second, cell) = ("src/ship.rs", "src/battleship/ship.rs", "src/cell.rs");
        let both = [(first, first), (second, second)];
        assert_eq!(filled("steps", &both, first), reference::text(first));
        assert_eq!(
            filled("ship-and-cell", &both, second),
            reference::text(second)
        );
        assert!(filled("steps", &[(second, second), (cell, cell)], first).contains("todo!"));
        assert!(filled("ship-and-cell", &[(first, first), (cell, cell)], second).contains("todo!"));
        assert_eq!(
            filled("ship-and-cell", &[(first, second)], second),
            reference::text(second)
        );
    }

    #[test]
    fn a_folder_named_lib_is_not_the_crates_root() {
        let handed_in = [
            ("src/ship.rs", "src/ship.rs"),
            ("src/lib/mod.rs", "src/cell.rs"),
        ];
        assert!(filled("steps", &handed_in, "src/lib.rs").contains("pub mod ship;"));
    }
}
