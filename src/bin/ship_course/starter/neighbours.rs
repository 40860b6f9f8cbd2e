//! Puts the reference's classes around a student's, so that those can be built whatever else is unwritten or wrong.

use std::collections::BTreeSet;

use anyhow::Result;

use super::outline::{self, Item, Kind, short_name};
use super::place_in;
use super::stand_in::source;
use crate::assignments::Assignment;
use crate::files::{self, Files};
use crate::{reference, text};

/// The end of the name of a file with what a student has added to a class.
pub const ADDITIONS: &str = "-additions.rs";
const DERIVABLE: [&str; 7] = [
    "Copy",
    "Default",
    "PartialEq",
    "Eq",
    "PartialOrd",
    "Ord",
    "Hash",
];

/// The crates in which to build a student's `own` classes. The first that builds counts.
///
/// In the first, all else is the reference's. But a class may need what the student has added elsewhere.
/// So once the compiler has `complaints`, the student's lists of modules come in, and the files that those
/// name: first only their additions, on the reference's classes, and last the files as they are.
pub fn plans(
    assignment: &Assignment,
    tree: &Files,
    own: &[&str],
    complaints: &[String],
) -> Result<Vec<Files>> {
    let (starter, solved) = (super::files(assignment)?, super::solved(assignment)?);
    let mut others: Vec<&str> = solved.keys().map(String::as_str).collect();
    others.retain(|path| path.starts_with("src/") && !own.contains(path));
    let plan = |tree: &Files, theirs: &[&str]| {
        let (mut plan, ours) = (
            tree.clone(),
            others.iter().filter(|path| !theirs.contains(path)),
        );
        plan.extend(ours.map(|&path| (place_in(tree, path), solved[path].clone())));
        plan
    };
    if complaints.is_empty() {
        return Ok(vec![plan(tree, &[])]);
    }

    let (mut tree, named) = (tree.clone(), quoted_words(complaints));
    for path in assignment.editable() {
        derive_missing(&mut tree, path, "Debug");
        derive_missing(&mut tree, path, "Clone");
    }
    let (lists, mut needed): (Vec<&str>, Vec<&str>) = others
        .iter()
        .partition(|path| ["lib.rs", "mod.rs"].contains(&files::name(path)));
    needed.retain(|path| {
        let code = source(&tree, path);
        let is_named = |item: &Item| named.contains(item.name.as_str());
        code.as_bytes() != starter[*path] && items(&code).iter().any(is_named)
    });
    let mut with_additions = plan(&tree, &lists);
    for path in &needed {
        add(&mut with_additions, path, &source(&tree, path), &named);
    }
    Ok(vec![
        plan(&tree, &lists),
        with_additions,
        plan(&tree, &[lists, needed].concat()),
    ])
}

/// A file that is not Rust has none.
fn items(code: &str) -> Vec<Item> {
    outline::read(code).unwrap_or_default()
}

fn quoted_words(complaints: &[String]) -> BTreeSet<&str> {
    let lines = complaints.iter().flat_map(|one| one.lines());
    let quoted = lines.flat_map(|line| line.split('`').skip(1).step_by(2));
    quoted.flat_map(text::words).collect()
}

/// Whether this type derives or implements the trait.
fn has_trait(code: &str, item: &Item, name: &str) -> bool {
    let is_derived = !outline::lines_with(&code[item.whole.clone()], name).is_empty();
    let words: Vec<&str> = text::words(code).collect();
    is_derived
        || words
            .windows(3)
            .any(|three| three == [name, "for", &item.name])
}

/// A class passes the first homework without `Clone` and `Debug`, but the other classes need both.
fn derive_missing(tree: &mut Files, path: &str, name: &str) {
    let (mut code, ours) = (source(tree, path), reference::text(path));
    let mut lacking = items(&code);
    lacking.retain(|item| item.kind == Kind::Type && !has_trait(&code, item, name));
    // The student's own types get it too, since the class may have them as fields.
    if lacking
        .iter()
        .any(|item| ours.contains(&format!("pub struct {} ", item.name)))
    {
        for item in lacking.iter().rev() {
            code.insert_str(item.whole.start, &format!("#[derive({name})] "));
        }
        tree.insert(place_in(tree, path), code.into());
    }
}

/// Gives the reference's file in the plan what only the student's has: its derives, and the `named` items.
fn add(plan: &mut Files, path: &str, theirs: &str, named: &BTreeSet<&str>) {
    let (place, source) = (place_in(plan, path), reference::text(path));
    let (mut code, ours, mut new) = (source.clone(), items(&source), items(theirs));
    for item in ours.iter().rev().filter(|item| item.kind == Kind::Type) {
        let same = new.iter().find(|own| own.name == item.name);
        let is_added = |name: &&str| {
            same.is_some_and(|own| has_trait(theirs, own, name)) && !has_trait(&source, item, name)
        };
        let traits = Vec::from_iter(DERIVABLE.into_iter().filter(is_added));
        code.insert_str(
            item.whole.start,
            &format!("#[derive({})] ", traits.join(", ")),
        );
    }
    new.retain(|own| own.name.is_empty() || ours.iter().all(|item| item.name != own.name));
    let file = format!("{}{ADDITIONS}", files::stem(&place));
    code += &format!("#[path = {file:?}]\nmod additions;\npub use additions::*;\n");
    plan.insert(
        format!("{}{file}", files::folder(&place)),
        module(theirs, new, named).into(),
    );
    plan.insert(place, code.into());
}

/// A module with the student's imports, the `named` ones of these items, and those that they name in turn.
fn module(code: &str, mut items: Vec<Item>, named: &BTreeSet<&str>) -> String {
    let mut module = String::new();
    let is_needed = |item: &Item, module: &str| match short_name(&item.name) {
        "" => item.kind == Kind::Setting,
        name => named.contains(name) || text::words(module).any(|word| word == name),
    };
    while let Some(index) = items.iter().position(|item| is_needed(item, &module)) {
        let item = items.remove(index);
        module += &match (&code[item.header], &code[item.whole]) {
            ("", whole) => format!("{whole}\n"),
            (header, whole) => format!("{header} {{ {whole} }}\n"),
        };
    }
    format!(
        "use super::*;\n{}",
        module.replace("super::", "super::super::")
    )
}
