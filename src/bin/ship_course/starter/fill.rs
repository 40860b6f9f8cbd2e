//! Puts a student's files into the starter, however they were handed in.

use super::contents::OWN_TESTS;
use super::layout::place_in;
use super::outline::short_name;
use super::{contents, migration};
use crate::course::{Assignment, reference};
use crate::files::{self, Files, is_at, kinds, text};
use crate::hand_in::modules;
use crate::model::{Note, Stop};

/// Returns the starter's code with the student's files in place of its own, and a note for each `due`
/// file that is missing. A file that is not due cannot stop the grading.
pub fn fill(
    assignment: &Assignment,
    files: &Files,
    due: &[&str],
) -> Result<(Files, Vec<Note>), Stop> {
    let starter = contents::files(assignment)?;
    // Each is a place in the starter, and the path of the handed-in file for it.
    let mut chosen = Vec::new();
    for place in assignment.editable() {
        match choose(assignment, place, files, &starter) {
            Ok(Some(path)) => chosen.push((place, path)),
            Err(stop) if due.contains(&place) => return Err(stop),
            Ok(None) | Err(_) => {}
        }
    }
    // A file that the student has worked on tells where the real crate is.
    let changed = chosen
        .iter()
        .find(|(place, path)| text::decode(&files[*path]).as_bytes() != starter[*place]);
    let Some(&(place, path)) = changed.or(chosen.first()) else {
        return Err(Stop::NoProgram(files.keys().cloned().collect()));
    };
    let mut tree = rooted(files, place, path);
    for (place, path) in chosen {
        tree.insert(place.into(), files[path].clone());
    }

    place_given_files(&mut tree, &starter, assignment);
    let count = tree.len();
    migration::add_whole_files(assignment, &mut tree);
    let notes = add_missing(&mut tree, &starter, due);
    // If the student has handed in a whole crate, its own `mod` lines decide which modules there are.
    if tree.len() > count {
        modules::declare_forgotten(&mut tree);
    }
    Ok((tree, notes))
}

/// A crate with only the student's tests and what lies beside them, unless the tests are missing or untouched.
pub fn own_tests(assignment: &Assignment, files: &Files) -> Result<Option<Files>, Stop> {
    let starter = contents::files(assignment)?;
    let Some(tests) = choose(assignment, OWN_TESTS, files, &starter)? else {
        return Ok(None);
    };
    if text::decode(&files[tests]).as_bytes() == starter[OWN_TESTS] {
        return Ok(None);
    }
    let mut tree = Files::new();
    for (path, bytes) in files {
        if let Some(rest) = path.strip_prefix(files::folder(tests)) {
            tree.insert(format!("tests/{rest}"), bytes.clone());
        }
    }
    // A snapshot may have been handed in without its folder.
    for (path, bytes) in files.iter().filter(|(path, _)| kinds::is_snapshot(path)) {
        let place = format!("tests/snapshots/{}", files::name(path));
        tree.entry(place).or_insert(bytes.clone());
    }
    tree.insert(OWN_TESTS.into(), files[tests].clone());
    Ok(Some(tree))
}

/// A changed given file may come without its folder. It is known by its name, and by the lines that it has kept.
fn place_given_files(tree: &mut Files, starter: &Files, assignment: &Assignment) {
    for (place, given) in starter {
        let is_given =
            place.starts_with("src/") && !assignment.editable().contains(&place.as_str());
        if !is_given || tree.contains_key(&place_in(tree, place)) {
            continue;
        }
        let given = text::decode(given);
        let lines: Vec<&str> = given.lines().filter(|line| line.len() > 5).collect();
        let version = kinds::namesakes(tree, place)
            .into_iter()
            .find(|(path, bytes)| {
                let code = text::decode(bytes);
                let kept = lines.iter().filter(|line| code.contains(line.trim()));
                !starter.contains_key(*path) && 2 * kept.count() >= lines.len()
            });
        if let Some(path) = version.map(|(path, _)| path.clone()) {
            let bytes = tree.remove(&path).unwrap_or_default();
            tree.insert(place.clone(), bytes);
        }
    }
}

/// Adds the starter's code that the crate lacks, with a note for each file that was due.
fn add_missing(tree: &mut Files, starter: &Files, due: &[&str]) -> Vec<Note> {
    let mut notes = Vec::new();
    for (path, blank) in starter {
        let is_due = due.contains(&path.as_str());
        let is_needed = is_due || path.starts_with("src/");
        if !is_needed || tree.contains_key(&place_in(tree, path)) {
            continue;
        }
        let mut contents = blank.clone();
        match kinds::namesakes(tree, "main.rs").first() {
            // A program may have the name that Cargo gives it.
            Some((_, main)) if path.starts_with("examples/") => contents = main.to_vec(),
            _ if is_due => notes.push(Note::NotHandedIn(path.clone())),
            _ => {}
        }
        tree.insert(path.clone(), contents);
    }
    notes
}

/// The handed-in file that is meant for this place. A finished file may lie beside an untouched starter.
fn choose<'a>(
    assignment: &Assignment,
    place: &str,
    files: &'a Files,
    starter: &Files,
) -> Result<Option<&'a str>, Stop> {
    let mut versions: Vec<(&str, String)> = Vec::new();
    for (path, bytes) in kinds::namesakes(files, place) {
        if path != place && files.contains_key(place) && is_own_module(files, starter, path) {
            continue;
        }
        let code = text::decode(bytes);
        if is_at(path, place) || !is_another_class(assignment, place, path, &code) {
            versions.push((path, code));
        }
    }
    kinds::prefer(&mut versions, |(_, code)| code.as_bytes() != starter[place]);
    kinds::prefer(&mut versions, |(path, _)| !kinds::is_backup(path));
    // A module of the student's own may share the name, elsewhere in the same crate.
    if let Some(&(main, _)) = versions.iter().find(|(path, _)| is_at(path, place)) {
        let source = format!("{}src/", &main[..main.len() - place.len()]);
        versions.retain(|(path, _)| {
            let is_module = path.starts_with(&source) && files::folder(path) != files::folder(main);
            is_at(path, place) || !is_module
        });
    }
    let Some((first, code)) = versions.first() else {
        return Ok(None);
    };
    match versions.iter().find(|(_, other)| other != code) {
        Some((second, _)) => Err(Stop::TwoPrograms(first.to_string(), second.to_string())),
        None => Ok(Some(first)),
    }
}

/// A module that the crate uses where it lies is not meant for another place, whatever its name is.
fn is_own_module(files: &Files, starter: &Files, path: &str) -> bool {
    let mut tree = starter.clone();
    tree.extend(files.clone());
    modules::is_declared(&tree, path)
}

/// Both games have a `ship.rs`, and a student's tests or examples may have one too. A file that lies at such a
/// path is not the class, unless it has most of the class's functions.
fn is_another_class(assignment: &Assignment, place: &str, path: &str, code: &str) -> bool {
    let mut functions = Vec::new();
    for (_, exercise) in assignment.exercises() {
        functions.extend(exercise.functions().filter(|(file, _)| *file == place));
    }
    let found = functions
        .iter()
        .filter(|(_, name)| code.contains(&format!("fn {}(", short_name(name))))
        .count();
    let is_a_test = place.starts_with("src/") && kinds::is_scaffolding(path);
    let is_of_the_other_game = reference::FILES.keys().any(|other| is_at(path, other));
    2 * found <= functions.len() && (is_a_test || is_of_the_other_game)
}

/// The files by their paths in the crate, given that the one at `path` belongs at `place`.
fn rooted(files: &Files, place: &str, path: &str) -> Files {
    let below_src = place.strip_prefix("src/");
    let source = below_src.and_then(|rest| path.strip_suffix(rest));
    let source = source.unwrap_or(files::folder(path));
    // The crate's root keeps the files around `src`, which `include_str!` may want.
    let (from, to) = if is_at(source, "src/") {
        (files::parent(source), "")
    } else {
        (source, "src/")
    };
    let mut tree = Files::new();
    for (path, bytes) in files {
        let moved = match path.strip_prefix(from) {
            Some(rest) => format!("{to}{rest}"),
            None => format!("elsewhere/{path}"),
        };
        tree.insert(moved, bytes.clone());
    }
    tree
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course;

    /// What the crate has at this place, if these files of the reference come under these paths.
    fn filled(assignment: &str, handed_in: &[(&str, &str)], place: &str) -> String {
        let files = handed_in
            .iter()
            .map(|(path, own)| (path.to_string(), reference::text(own).into()));
        let assignment = course::named(assignment).unwrap();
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
