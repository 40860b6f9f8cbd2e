//! Lets the reference stand in for a student's classes or functions, so that their mistakes cost only once.
//!
//! We cannot know which of their other code a student's function needs. So there are several crates to
//! try, each with another share of the reference, and the first that builds counts.

use std::collections::BTreeSet;

use anyhow::Result;

use super::graft::graft;
use super::layout::{one_level_down, place_in, source};
use super::outline::{self, Item, ItemKind, short_name};
use super::{contents, derives, hidden, migration, todos};
use crate::course::{Assignment, Exercise, reference};
use crate::files::{self, Files, text};

/// The crates in which to try an exercise apart from the `failed` ones before it.
///
/// In the first crate, the reference replaces only the failed functions. In the second it replaces their whole classes,
/// and in the third every class. It never replaces what the exercise itself writes. An unwritten exercise gets no crates.
pub fn for_exercises(
    assignment: &Assignment,
    tree: &Files,
    failed: &[&Exercise],
    exercise: &Exercise,
) -> Vec<Files> {
    let mut faulty: Vec<(&str, &str)> = failed.iter().flat_map(|one| one.functions()).collect();
    faulty.retain(|function| exercise.functions().all(|own| own != *function));
    if faulty.is_empty() || !todos::unwritten(tree, exercise).is_empty() {
        return Vec::new();
    }
    let mut all = Vec::new();
    for (_, other) in assignment.exercises() {
        all.extend(other.functions());
    }
    let faulty_files: BTreeSet<&str> = faulty.iter().map(|(file, _)| *file).collect();

    let mut crates = Vec::new();
    for classes in [BTreeSet::new(), classes_of(&faulty), classes_of(&all)] {
        let mut mixed = tree.clone();
        for file in faulty_files.difference(&classes) {
            replace_functions(&mut mixed, file, &faulty);
        }
        for file in classes {
            if exercise.functions().all(|(own, _)| own != file) {
                mixed.insert(place_in(tree, file), hidden::marked(&reference::text(file)));
            }
        }
        if mixed != *tree {
            crates.push(mixed);
        }
    }
    crates
}

/// The files in which some of these functions are methods.
fn classes_of<'a>(functions: &[(&'a str, &str)]) -> BTreeSet<&'a str> {
    let methods = functions.iter().filter(|(_, name)| name.contains("::"));
    methods.map(|(file, _)| *file).collect()
}

/// Replaces those of the public functions that are in this file, and gives them the reference's own helpers.
fn replace_functions(tree: &mut Files, path: &str, functions: &[(&str, &str)]) {
    let donor = reference::text(path);
    let items = outline::items(&donor);
    let students_items = outline::items(&source(tree, path));
    let mut wanted = Vec::new();
    let mut spare = Vec::new();
    for item in &items {
        if item.is_private || item.kind == ItemKind::Setting {
            spare.push(item);
        } else if functions.contains(&(path, &item.name))
            && students_items.iter().any(|own| own.is_same(item))
        {
            wanted.push(item);
        }
    }
    let grafted = graft(tree, path, &donor, &wanted, &spare);
    let code = hidden::marked(&text::decode(&tree[&grafted]));
    tree.insert(grafted, code);
}

/// The crate in which all of the library is the reference's, but for the student's `own` files.
pub fn for_all_but(assignment: &Assignment, tree: &Files, own: &[&str]) -> Result<Files> {
    let mut mixed = tree.clone();
    let editable = assignment.editable();
    for (path, mut bytes) in contents::files(assignment)? {
        if path.starts_with("src/") && !own.contains(&path.as_str()) {
            if editable.contains(&path.as_str()) {
                bytes = hidden::marked(&reference::text(&path));
            }
            mixed.insert(
                place_in(tree, &path),
                migration::with_earlier_names(&path, bytes),
            );
        }
    }
    Ok(mixed)
}

/// The crates to try if the student's `own` files do not build among the reference's.
///
/// They may need something that the student has added elsewhere, and the compiler's errors have
/// `named` it. First the student's lists of modules come in, then the named additions on the
/// reference's classes, and last the named classes as they are.
pub fn with_additions(
    assignment: &Assignment,
    tree: &Files,
    own: &[&str],
    named: &BTreeSet<String>,
) -> Result<Vec<Files>> {
    let mut tree = tree.clone();
    for path in assignment.editable() {
        // A class passes the first homework without `Debug` and `Clone`, but the other classes need both traits.
        derives::add_missing(&mut tree, path, "Debug");
        derives::add_missing(&mut tree, path, "Clone");
    }
    let starter = contents::files(assignment)?;
    let mut kept = own.to_vec();
    let mut needed = Vec::new();
    for (path, blank) in &starter {
        if !path.starts_with("src/") || own.contains(&path.as_str()) {
            continue;
        }
        let code = source(&tree, path);
        if ["lib.rs", "mod.rs"].contains(&files::name(path)) {
            kept.push(path);
        } else if code.as_bytes() != blank && declares_any(&code, named) {
            needed.push(path.as_str());
        }
    }

    let with_lists = for_all_but(assignment, &tree, &kept)?;
    let mut with_items = with_lists.clone();
    for path in &needed {
        add_items(&mut with_items, path, &source(&tree, path), named);
    }
    let with_classes = for_all_but(assignment, &tree, &[kept, needed].concat())?;
    Ok(vec![with_lists, with_items, with_classes])
}

fn declares_any(code: &str, names: &BTreeSet<String>) -> bool {
    let items = outline::items(code);
    items.iter().any(|item| names.contains(&item.name))
}

/// Gives the reference's file what only the `student`'s version has: its derives, and the `named` items.
fn add_items(tree: &mut Files, path: &str, student: &str, named: &BTreeSet<String>) {
    let ours = derives::reference_like(student, path);
    let our_items = outline::items(&ours);
    tree.insert(place_in(tree, path), hidden::marked(&ours));
    // Once it is hidden, the reference's class is an inner module.
    let student = &one_level_down(student);
    let mut added = outline::items(student);
    added.retain(|item| item.name.is_empty() || our_items.iter().all(|own| own.name != item.name));
    let (wanted, spare): (Vec<&Item>, Vec<&Item>) = added
        .iter()
        .partition(|item| named.contains(short_name(&item.name)));
    graft(tree, path, student, &wanted, &spare);
}

#[cfg(test)]
mod tests {
    use regex::Regex;

    use super::*;

    #[test]
    fn only_the_named_functions_and_their_helpers_come_from_the_reference() {
        let own = "impl Sea { pub fn mark() {} pub fn shoot() {} fn cell_mut() {} }
                   impl Debug for Sea { fn fmt() {} }";
        let mut tree = Files::from([("src/sea/mod.rs".into(), own.into())]);
        let functions = [("src/sea.rs", "Sea::mark"), ("src/sea.rs", "Sea::fmt")];
        replace_functions(&mut tree, "src/sea.rs", &functions);
        let own = text::decode(&tree["src/sea/mod.rs"]);
        assert_eq!(own.matches("#[cfg(false)]").count(), 1);
        assert!(own.contains("#[cfg(false)] pub fn mark"));
        let grafted = text::decode(&tree["src/sea/mod-graft.rs"]);
        let names = Regex::new(r"fn (\w+)").unwrap();
        let names: Vec<&str> = names
            .captures_iter(&grafted)
            .map(|found| found.extract::<1>().1[0])
            .collect();
        assert_eq!(names, ["mark", "grafted_cell_mut"]);
    }
}
