//! Gives each file the names by which the code asks for it.
//!
//! On its author's machine, `"lib\rng.h"` may have opened `lib/Rng.h`. Since then, an upload may
//! have lost the folder, and a browser may have made it `Rng (1).h`. So the file is copied to the old name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::files::kinds::{self, Language};
use crate::files::{self, Files, text};

const MOST_COPIES: usize = 100;
/// A student's `Random.py` does not hide Python's `random`, but a copy under that name would.
const PYTHONS_OWN: [&str; 7] = ["random", "time", "string", "math", "enum", "copy", "typing"];

static QUOTED_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"["']([^"'\n\x00:]+\.[[:alnum:]]+)["']"#).unwrap());
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*(?:from|import)\s([^#\n]*)").unwrap());

/// Adds a copy of each file under every name by which the code asks for it.
/// `home` is the folder in which the program starts.
pub fn add(files: &mut Files, home: &str) {
    let mut by_name: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for path in files.keys() {
        let name = kinds::plain_name(path);
        by_name.entry(name).or_default().push(path);
    }
    let mut copies: BTreeMap<String, String> = BTreeMap::new();
    for (asker, bytes) in files.iter().filter(|(path, _)| kinds::is_source(path)) {
        for asked in names_in(asker, &text::decode(bytes)) {
            let name = asked.rsplit(['/', '\\']).next().unwrap_or_default();
            let namesakes = by_name.get(&kinds::plain_name(name));
            let Some(original) = namesakes.and_then(|all| original(all, &asked, asker)) else {
                continue;
            };
            for copy in [
                format!("{home}{asked}"),
                format!("{}{asked}", files::folder(asker)),
                format!("{}{name}", files::folder(original)),
            ] {
                copies.entry(copy).or_insert(original.into());
            }
        }
    }
    copies.retain(|copy, _| !files.contains_key(copy));
    for (copy, original) in copies.into_iter().take(MOST_COPIES) {
        files.insert(copy, files[&original].clone());
    }
}

/// Chooses the file to copy. Source that a compiler finds without help needs no copy.
fn original<'a>(namesakes: &[&'a str], asked: &str, asker: &str) -> Option<&'a str> {
    let is_exact = |path: &str| files::is_at(path, asked);
    let nearest = namesakes.iter().min_by_key(|path| {
        let is_elsewhere = files::folder(path) != files::folder(asker);
        (kinds::is_backup(path), !is_exact(path), is_elsewhere)
    })?;
    if kinds::is_source(asked) && is_exact(nearest) {
        return None;
    }
    Some(nearest)
}

/// The relative paths that the code quotes, and the files that it imports.
fn names_in(path: &str, code: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for found in QUOTED_NAME.captures_iter(code) {
        names.insert(found[1].trim_start_matches("./").replace(r"\\", r"\"));
    }
    if Language::of(path) == Some(Language::Python) {
        for found in IMPORT.captures_iter(code) {
            for module in found[1].split([' ', ',', '.']) {
                if !PYTHONS_OWN.contains(&module) {
                    names.insert(format!("{module}.py"));
                }
            }
        }
    }
    // No copy may land outside the submission.
    names.retain(|name| name.split(['/', '\\']).all(is_ordinary_name));
    names
}

/// Whether a file or a folder can have this name. It cannot be empty or `..`, for instance.
fn is_ordinary_name(name: &str) -> bool {
    !name.trim_matches(['.', ' ']).is_empty() && name.len() < 200
}

#[cfg(test)]
mod tests {
    use super::*;

    fn added(user: &str, code: &str, other: &str) -> Vec<String> {
        let mut files = Files::from([(user.into(), code.into()), (other.into(), Vec::new())]);
        add(&mut files, "");
        let paths = files.into_keys();
        paths.filter(|path| path != user && path != other).collect()
    }

    #[test]
    fn a_file_is_copied_to_where_the_code_looks_for_it() {
        assert_eq!(added("a.c", "#include \"rng.h\"", "Rng (1).h"), ["rng.h"]);
        assert_eq!(
            added("a.py", "import os, fleet", "fleet-1.py"),
            ["fleet.py"]
        );
        assert_eq!(added("a.py", "open('data/x.txt')", "x.txt"), ["data/x.txt"]);
    }

    #[test]
    fn nothing_is_copied_without_need_or_to_outside() {
        assert!(added("a.c", "#include \"rng.h\"", "include/rng.h").is_empty());
        assert!(added("a.py", "import random", "Random.py").is_empty());
        assert!(added("a.py", r"'../x.txt' '/tmp/x.txt' 'C:\x.txt'", "x.txt").is_empty());
    }
}
