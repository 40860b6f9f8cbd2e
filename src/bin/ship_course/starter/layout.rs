//! Finds the starter's files in a student's crate, where `sea.rs` may have become `sea/mod.rs`.

use std::sync::LazyLock;

use regex::Regex;

use crate::files::{Files, text};

static WAY_UP: LazyLock<Regex> = LazyLock::new(|| Regex::new("(super::)+").unwrap());

/// Where a student's crate has one of the starter's files.
pub fn place_in(tree: &Files, path: &str) -> String {
    let is_module =
        path.starts_with("src/") && path != "src/lib.rs" && !path.starts_with("src/bin/");
    if tree.contains_key(path) || !is_module {
        return path.into();
    }
    match path.strip_suffix("/mod.rs") {
        Some(start) => format!("{start}.rs"),
        None => path.replace(".rs", "/mod.rs"),
    }
}

/// The student's version of one of the starter's files. It must be in the crate.
pub fn source(tree: &Files, path: &str) -> String {
    text::decode(&tree[&place_in(tree, path)])
}

/// Rewrites code for an inner module, where each path that starts with `super::` needs one more `super::`.
pub fn one_level_down(code: &str) -> String {
    WAY_UP.replace_all(code, "super::$0").into()
}
