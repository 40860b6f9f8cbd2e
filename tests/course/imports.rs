//! The tool's files import each other in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use regex::Regex;
use walkdir::WalkDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/ship_course");

type Module = Vec<String>;

/// The code of each module, without its comments and unit tests.
fn modules() -> BTreeMap<Module, String> {
    let comment = Regex::new("//.*").unwrap();
    let mut modules = BTreeMap::new();
    for file in WalkDir::new(ROOT).into_iter().flatten() {
        let path = file.path().strip_prefix(ROOT).unwrap();
        let is_rust = path.extension().is_some_and(|extension| extension == "rs");
        if is_rust && !path.ends_with("tests.rs") {
            let path = path.with_extension("");
            let mut name: Module = path.iter().map(|part| part.display().to_string()).collect();
            name.retain(|part| part != "mod" && part != "main");
            let code = fs::read_to_string(file.path()).unwrap();
            let code = code.split("#[cfg(test)]").next().unwrap();
            modules.insert(name, comment.replace_all(code, "").into_owned());
        }
    }
    modules
}

/// The modules that a file names after `crate::` or `super::`, and those that it declares.
fn imports(name: &Module, modules: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let pattern = Regex::new(r"\b((?:crate|super)(?:::\w+)*)(?:::\{([^}]*)\})?").unwrap();
    let mut imported = BTreeSet::new();
    for found in pattern.captures_iter(&modules[name]) {
        let list = found.get(2).map_or("", |list| list.as_str());
        for item in list
            .split(',')
            .filter(|item| list.is_empty() || !item.trim().is_empty())
        {
            let mut path = name.clone();
            for part in found[1].split("::").chain(item.trim().split("::")) {
                match part {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    _ => path.push(part.into()),
                }
            }
            while !modules.contains_key(&path) {
                path.pop();
            }
            // Such paths are `pub(super)`, students' code in a text, and the names that `os` gives its files.
            let is_no_import = !found[0].contains("::")
                || path.is_empty()
                || (path == ["run", "os"] && name.len() == 3);
            if !is_no_import && path != *name {
                imported.insert(path);
            }
        }
    }
    let children = modules.keys().filter(|other| other.len() == name.len() + 1);
    imported.extend(children.filter(|other| other.starts_with(name)).cloned());
    imported
}

#[test]
fn no_file_of_the_tool_imports_one_that_imports_it() {
    let modules = modules();
    let mut left: BTreeMap<&Module, _> = BTreeMap::new();
    for name in modules.keys() {
        left.insert(name, imports(name, &modules));
    }
    // What imports nothing that is left, or is imported by nothing, is in no circle.
    loop {
        let before = left.clone();
        left.retain(|name, imported| {
            imported.iter().any(|other| before.contains_key(other))
                && before.values().any(|others| others.contains(*name))
        });
        if left.len() == before.len() {
            break;
        }
    }
    assert!(left.is_empty(), "{:?}", left.keys());
}
