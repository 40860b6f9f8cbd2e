//! Lets the reference stand in for a student's earlier exercises: their functions, or their whole classes.

use std::collections::BTreeSet;

use anyhow::Result;
use regex::Regex;

use super::outline::{self, Item, Kind, short_name};
use super::place_in;
use crate::assignments::{Assignment, Exercise};
use crate::files::{self, Files};
use crate::{reference, text};

/// The crates in which to try an exercise apart from the `failed` ones. The first that builds counts.
///
/// The reference stands in for just their functions; or else for their whole classes; or else for
/// every class. It never stands in for what the exercise itself writes, nor helps one that is not written.
pub fn plans(
    assignment: &Assignment,
    tree: &Files,
    failed: &[&Exercise],
    own: &Exercise,
) -> Vec<Files> {
    let mut faulty: Vec<(&str, &str)> = failed.iter().flat_map(|one| one.functions()).collect();
    faulty.retain(|function| own.functions().all(|own| own != *function));
    if faulty.is_empty() || !unwritten(tree, own).is_empty() {
        return Vec::new();
    }
    let all = assignment.exercises().flat_map(|(_, one)| one.functions());
    let plan = |classes: BTreeSet<&str>| {
        let mut plan = tree.clone();
        for file in BTreeSet::from_iter(faulty.iter().map(|(file, _)| *file)).difference(&classes) {
            for_functions(&mut plan, file, |name| faulty.contains(&(file, name))).ok()?;
        }
        let others = classes
            .iter()
            .filter(|file| own.functions().all(|(own, _)| own != **file));
        plan.extend(others.map(|file| (place_in(tree, file), reference::text(file).into())));
        (plan != *tree).then_some(plan)
    };
    let reaches = [
        BTreeSet::new(),
        classes(faulty.iter().copied()),
        classes(all),
    ];
    reaches.into_iter().filter_map(plan).collect()
}

/// The files in which some of these functions are methods.
fn classes<'a>(functions: impl Iterator<Item = (&'a str, &'a str)>) -> BTreeSet<&'a str> {
    functions
        .filter(|(_, name)| name.contains("::"))
        .map(|(file, _)| file)
        .collect()
}

/// Switches the student's functions off, and adds the reference's in a module within theirs.
/// There they can use the student's private fields, so this builds only if those are still the starter's.
fn for_functions(tree: &mut Files, path: &str, is_meant: impl Fn(&str) -> bool) -> Result<()> {
    let (place, source) = (place_in(tree, path), reference::text(path));
    let mut own = text::decode(&tree[&place]);
    let ours = outline::read(&source)?;
    let (mut replaced, mut exports) = (Vec::new(), String::new());
    for theirs in outline::read(&own)?.iter().rev() {
        let is_same =
            |item: &&Item| (&item.name, &item.of_trait) == (&theirs.name, &theirs.of_trait);
        let mut public = ours
            .iter()
            .filter(|item| item.kind == Kind::Function && !item.is_private);
        let same = public.find(is_same);
        let Some(item) = same.filter(|item| is_meant(&item.name)) else {
            continue;
        };
        let start = if item.of_trait.is_some() {
            &theirs.header
        } else {
            &theirs.whole
        };
        own.insert_str(start.start, "#[cfg(false)] ");
        if item.header.is_empty() {
            exports += &format!("pub use model_answer::{};\n", item.name);
        }
        replaced.push(item);
    }
    let file = format!("{}-model-answer.rs", files::stem(&place));
    own += &format!("\n#[path = {file:?}]\nmod model_answer;\n{exports}");
    tree.insert(
        format!("{}{file}", files::folder(&place)),
        module(&source, &ours, replaced).into(),
    );
    tree.insert(place, own.into());
    Ok(())
}

/// Its functions that are still a `todo!`. A private one need not be used.
pub fn unwritten(tree: &Files, exercise: &Exercise) -> Vec<String> {
    let mut open = Vec::new();
    for (path, names) in exercise.writes {
        let own = source(tree, path);
        let is_open = |item: &Item| {
            let body = own[item.body.clone()].trim_start_matches('{').trim_start();
            !item.is_private && names.contains(&item.name.as_str()) && body.starts_with("todo!")
        };
        let items = outline::read(&own).unwrap_or_default().into_iter();
        open.extend(items.filter(is_open).map(|item| item.name));
    }
    open
}

/// Whether no `todo!` is left in the file, but in a private function that nothing calls.
pub fn is_finished(tree: &Files, path: &str) -> bool {
    let code = source(tree, path);
    let is_open = |item: &Item| {
        let is_used =
            || !item.is_private || outline::lines_with(&code, short_name(&item.name)).len() > 1;
        let body = &code[item.body.clone()];
        body.contains("todo!") && !outline::lines_with(body, "todo").is_empty() && is_used()
    };
    !outline::read(&code).unwrap_or_default().iter().any(is_open)
}

/// The student's version of one of the files that they edit.
pub fn source(tree: &Files, path: &str) -> String {
    text::decode(&tree[&place_in(tree, path)])
}

/// The reference's functions and the helpers that they need. All else is the student's.
fn module<'a>(source: &str, all: &'a [Item], mut functions: Vec<&'a Item>) -> String {
    let is_named = |item: &Item, functions: &[&Item]| {
        let word = Regex::new(&format!(r"\b{}\b", short_name(&item.name))).expect("it is a name");
        let mut code = functions
            .iter()
            .map(|own| &source[own.signature.start..own.body.end]);
        functions.iter().all(|own| own.name != item.name) && code.any(|code| word.is_match(code))
    };
    while let Some(helper) = all
        .iter()
        .find(|item| item.is_private && is_named(item, &functions))
    {
        functions.push(helper);
    }
    let mut code = String::new();
    for item in all {
        let (whole, header) = (&source[item.whole.clone()], &source[item.header.clone()]);
        let is_kept =
            item.kind == Kind::Setting || functions.iter().any(|own| own.whole == item.whole);
        code += &match (is_kept, header, item.kind) {
            (true, "", _) => format!("{whole}\n"),
            (true, ..) => format!("{header} {{ {whole} }}\n"),
            (_, _, Kind::Type) => format!("use super::{};\n", item.name),
            (_, "", Kind::Function) if is_named(item, &functions) => {
                format!("use super::{};\n", item.name)
            }
            _ => continue,
        };
    }
    // The student's class may have private methods of the same names.
    for helper in functions
        .iter()
        .filter(|item| item.is_private && !item.header.is_empty())
    {
        let call = Regex::new(&format!(r"\b{}\(", short_name(&helper.name))).expect("it is a name");
        code = call.replace_all(&code, "model_$0").into();
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_functions_and_their_helpers_come_from_the_reference() {
        let own =
            "impl Sea { pub fn mark() {} pub fn shoot() {} }\nimpl Debug for Sea { fn fmt() {} }";
        let mut tree = Files::from([("src/sea/mod.rs".into(), own.into())]);
        for_functions(&mut tree, "src/sea.rs", |name| {
            ["Sea::mark", "Sea::fmt"].contains(&name)
        })
        .unwrap();
        let [model, own] = ["mod-model-answer", "mod"]
            .map(|name| text::decode(&tree[&format!("src/sea/{name}.rs")]));
        assert_eq!(own.matches("#[cfg(false)]").count(), 1);
        assert!(own.contains("#[cfg(false)] pub fn mark"));
        let names = Regex::new(r"fn (\w+)").unwrap();
        let names: Vec<&str> = names
            .captures_iter(&model)
            .map(|found| found.extract::<1>().1[0])
            .collect();
        assert_eq!(names, ["mark", "model_cell_mut"]);
    }
}
