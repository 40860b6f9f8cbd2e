//! Puts Rust modules where the compiler looks for them, however they were handed in.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::files::{self, Files};
use crate::{kinds, text};

// Patterns, not a parser: the code is untrusted, and need not even be Rust.
static MODULE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\bmod\s+(\w+)\s*;").unwrap());
static PATH_START: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\b(\w+)::").unwrap());

/// The names that one of these patterns finds.
fn names<'a>(pattern: &Regex, code: &'a str) -> BTreeSet<&'a str> {
    let all = pattern.captures_iter(code);
    all.map(|found| found.extract::<1>().1[0]).collect()
}

/// A student who hands in only the changed files may forget the `lib.rs` or `mod.rs` that names a new module.
pub fn declare_forgotten(tree: &mut Files) {
    let code = tree.iter().filter(|(path, _)| path.ends_with(".rs"));
    let code: String = code.map(|(_, bytes)| text::decode(bytes)).collect();
    let (declared, used) = (names(&MODULE, &code), names(&PATH_START, &code));
    for name in used.difference(&declared) {
        let is_its_list = |path: &&String| {
            let outer = files::name(files::folder(path).trim_end_matches('/'));
            let is_a_list = **path == format!("src/{outer}/mod.rs");
            is_a_list
                && [outer, "super"]
                    .iter()
                    .any(|start| code.contains(&format!("{start}::{name}")))
        };
        let list = tree
            .keys()
            .find(is_its_list)
            .map_or("src/lib.rs".into(), String::clone);
        let is_in = |folder: &str| {
            [".rs", "/mod.rs"]
                .iter()
                .any(|end| tree.contains_key(&format!("{folder}{name}{end}")))
        };
        if is_in("src/") || is_in(files::folder(&list)) {
            tree.entry(list)
                .or_default()
                .extend(format!("pub mod {name};\n").bytes());
        }
    }
}

/// Copies each module's file to where its `mod` line expects it, if it lies elsewhere.
pub fn put_in_place(tree: &mut Files, roots: &[&str]) {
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
        for name in names(&MODULE, &code)
            .into_iter()
            .filter(|_| depth < DEEPEST)
        {
            let as_folder = format!("{folder}{name}/mod.rs");
            let place = if tree.contains_key(&as_folder) {
                as_folder
            } else {
                format!("{folder}{name}.rs")
            };
            if !tree.contains_key(&place) && copies_left > 0 {
                copies_left -= 1;
                let find = |name: &str| Some(kinds::namesakes(tree, name).first()?.1.clone());
                let lost = find(&format!("{name}.rs")).or_else(|| find("mod.rs"));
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
