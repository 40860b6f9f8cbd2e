//! Cuts the solution out of a file. Every function is cut unless it is declared as given,
//! so a forgotten declaration cannot hand out a solution.

use std::collections::BTreeMap;

use anyhow::Result;

use super::outline::{self, ItemKind};
use crate::checks::probes::source::parameters;
use crate::course::{Assignment, reference};

/// The starter's version of a file that students edit, or that is partly given.
pub fn blank(assignment: &Assignment, path: &str) -> Result<String> {
    let mut given = Vec::new();
    for &(file, names) in assignment.given_functions {
        if file == path {
            given.extend(names);
        }
    }
    let mut tasks = BTreeMap::new();
    for (step, (file, names)) in assignment.tasks() {
        if file == path {
            for &name in names {
                tasks.entry(name).or_insert(step);
            }
        }
    }
    if tasks.is_empty() {
        return only(&reference::text(path), &given);
    }
    cut(&reference::text(path), &given, &tasks)
}

/// Keeps only the `given` functions. Nobody is to write the others, so they leave no `todo!`, and no call in a doc comment.
fn only(source: &str, given: &[&str]) -> Result<String> {
    let mut text = source.to_string();
    let mut calls = Vec::new();
    for item in outline::read(source)?.into_iter().rev() {
        let is_code = matches!(item.kind, ItemKind::Function | ItemKind::Other);
        if is_code && !given.contains(&item.name.as_str()) {
            let start = source[..item.whole.start].trim_end().len();
            text.replace_range(start..item.whole.end, "");
            calls.push(format!("{}(", outline::short_name(&item.name)));
        }
    }
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    lines.retain(|line| !line.starts_with("///") || !calls.iter().any(|call| line.contains(call)));
    Ok(lines.concat())
}

/// `tasks` has the start of the `todo!` for each function that students write.
fn cut(source: &str, given: &[&str], tasks: &BTreeMap<&str, &str>) -> Result<String> {
    let mut text = source.to_string();
    // Going from the end keeps the positions of the earlier items true.
    for item in outline::read(source)?.into_iter().rev() {
        let name = item.name.as_str();
        let before = &source[..item.whole.start];
        match item.kind {
            ItemKind::Setting | ItemKind::Type | ItemKind::Block => {}
            ItemKind::Function if given.contains(&name) => {}
            ItemKind::Function if tasks.contains_key(name) || !item.is_private => {
                let indent = before.rsplit('\n').next().unwrap_or_default();
                let task = format!("{}{name}", tasks.get(name).unwrap_or(&""));
                let values = values_of(&source[item.signature]);
                let mut todo = format!("{indent}    todo!(\"{task}{values}\")");
                // This is how rustfmt breaks a line that is too long.
                if todo.len() > 100 {
                    todo = format!(
                        "{indent}    todo!(\n{indent}        \"{task}{values}\"\n{indent}    )"
                    );
                }
                let body = format!("{{\n{todo}\n{indent}}}");
                text.replace_range(item.body, &body);
            }
            _ => text.replace_range(before.trim_end().len()..item.whole.end, ""),
        }
    }
    Ok(text)
}

/// The end of a `todo!`'s message, which names each parameter, so that the compiler finds none unused.
fn values_of(signature: &str) -> String {
    let mut values = Vec::new();
    for (name, its_type) in parameters(signature) {
        // A reader or a writer has no value to show, but every reference has an address.
        let is_a_reference = its_type.starts_with('&') && !its_type.starts_with("&str");
        values.push(format!(
            " {{{name}:{}}}",
            if is_a_reference { "p" } else { "?" }
        ));
    }
    if values.is_empty() {
        return String::new();
    }
    format!(", with{}", values.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_nobody_has_declared_is_cut_out() {
        let source = "pub fn given() { 1 }\npub fn task() { 2 }\npub fn forgotten() { 3 }\n\
                      fn helper() { 4 }\nmod inner { pub fn hidden() { 5 } }\ntrait T { fn default() { 6 } }\n";
        let blanked = cut(source, &["given"], &BTreeMap::from([("task", "step 1, ")]));
        let expected = "pub fn given() { 1 }\npub fn task() {\n    todo!(\"step 1, task\")\n}\n\
                        pub fn forgotten() {\n    todo!(\"forgotten\")\n}\n";
        assert_eq!(blanked.unwrap(), expected);
    }
}
