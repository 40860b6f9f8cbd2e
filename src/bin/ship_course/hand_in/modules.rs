//! Puts Rust modules where the compiler looks for them, however they were handed in.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::files::{self, Files, kinds, text};

/// These two limits stop modules that declare each other from being copied for ever.
const DEEPEST_MODULE: usize = 4;
const MOST_COPIES: usize = 100;
/// A path that starts with one of these does not lead into the student's library.
const OTHER_CRATES: &str = "std core alloc crate self super rand rand_chacha";

// These are patterns rather than a parser, since the code is untrusted and need not even be Rust.
static MODULE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\bmod\s+(\w+)\s*;").unwrap());
static ANY_MODULE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\bmod\s+(?:r#)?(\w+)\s*[;{]").unwrap());
static PATH_START: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\b(\w+)::").unwrap());

/// The names that one of these patterns finds.
fn names<'a>(pattern: &Regex, code: &'a str) -> BTreeSet<&'a str> {
    let groups = pattern.captures_iter(code).filter_map(|found| found.get(1));
    groups.map(|name| name.as_str()).collect()
}

/// A student who hands in only the changed files may forget the `lib.rs` or `mod.rs` that names a new module.
pub fn declare_forgotten(tree: &mut Files) {
    let sources = tree.iter().filter(|(path, _)| path.ends_with(".rs"));
    let code: String = sources.map(|(_, bytes)| text::decode(bytes)).collect();
    for name in names(&PATH_START, &code).difference(&names(&MODULE, &code)) {
        // Most such names are types, and searching the code for each would be slow.
        if !tree.keys().any(|path| path.contains(name)) {
            continue;
        }
        let parent = parent_module(tree, &code, name);
        let folder = files::folder(&parent);
        if module_file(tree, "src/", name).is_some() || module_file(tree, folder, name).is_some() {
            let line = format!("pub mod {name};\n");
            tree.entry(parent).or_default().extend(line.bytes());
        }
    }
}

/// The file that should declare a module, judging by the paths through which the code uses it.
fn parent_module(tree: &Files, code: &str, name: &str) -> String {
    for path in tree.keys() {
        let parent = files::name(files::folder(path).trim_end_matches('/'));
        let is_used = |start| code.contains(&format!("{start}::{name}"));
        if *path == format!("src/{parent}/mod.rs") && (is_used(parent) || is_used("super")) {
            return path.clone();
        }
    }
    "src/lib.rs".into()
}

/// The file that the compiler finds in this folder for `mod name;`.
fn module_file(tree: &Files, folder: &str, name: &str) -> Option<String> {
    let places = [
        format!("{folder}{name}/mod.rs"),
        format!("{folder}{name}.rs"),
    ];
    places.into_iter().find(|place| tree.contains_key(place))
}

/// Whether `mod` lines lead to this file from `src/lib.rs` or `src/main.rs`.
pub fn is_declared(tree: &Files, path: &str) -> bool {
    let Some(module) = path
        .strip_prefix("src/")
        .and_then(|rest| rest.strip_suffix(".rs"))
    else {
        return false;
    };
    let mut code = String::new();
    for root in ["src/lib.rs", "src/main.rs"] {
        if let Some(bytes) = tree.get(root) {
            code += &text::decode(bytes);
        }
    }
    let mut folder = "src/".to_string();
    for name in module.trim_end_matches("/mod").split('/') {
        if !names(&ANY_MODULE, &code).contains(name) {
            return false;
        }
        // A module without a file stands in braces, within the same code.
        if let Some(file) = module_file(tree, &folder, name) {
            code = text::decode(&tree[&file]);
        }
        folder += &format!("{name}/");
    }
    true
}

/// Copies each module's file to where its `mod` line expects it, if it lies elsewhere.
pub fn put_in_place(tree: &mut Files, roots: &[&str]) {
    // Each item is a module's file, the folder for the modules that it declares, and its depth.
    let mut to_visit = Vec::new();
    for root in roots {
        to_visit.push((root.to_string(), files::folder(root).to_string(), 0));
    }
    let mut copies = 0;
    while let Some((path, folder, depth)) = to_visit.pop() {
        let Some(code) = tree.get(&path).map(|bytes| text::decode(bytes)) else {
            continue;
        };
        // The compiler reads only UTF-8.
        tree.insert(path, code.clone().into_bytes());
        if depth == DEEPEST_MODULE {
            continue;
        }
        for name in names(&MODULE, &code) {
            let place = module_file(tree, &folder, name).unwrap_or(format!("{folder}{name}.rs"));
            if !tree.contains_key(&place) && copies < MOST_COPIES {
                copies += 1;
                let mut candidates = kinds::namesakes(tree, &format!("{name}.rs"));
                candidates.extend(kinds::namesakes(tree, "mod.rs"));
                if let Some((_, bytes)) = candidates.first() {
                    tree.insert(place.clone(), bytes.to_vec());
                }
            }
            to_visit.push((place, format!("{folder}{name}/"), depth + 1));
        }
    }
}

/// The name by which `main` calls its library, for when no manifest tells.
/// It is the first start of a path that is no other crate, no module and no import.
pub fn library_name(tree: &Files, entry: &str) -> Option<String> {
    let code = text::decode(&tree[entry]);
    let mut starts = Vec::new();
    let mut imported = String::new();
    for line in code.lines() {
        if let Some(path) = line.trim().strip_prefix("use ")
            && let Some((start, rest)) = path.split_once("::")
        {
            starts.push(start);
            imported += rest;
        }
    }
    for path in code.split(|sign: char| !sign.is_alphanumeric() && sign != '_' && sign != ':') {
        if let Some((start, _)) = path.split_once("::") {
            starts.push(start);
        }
    }
    let library = starts.into_iter().find(|name| {
        name.starts_with(char::is_lowercase)
            && !OTHER_CRATES.split(' ').any(|other| other == *name)
            && !imported.contains(name)
            && !code.contains(&format!("mod {name}"))
    });
    library.map(String::from)
}
