//! Tells a student's own source from what the starter gave to everyone.

use std::collections::HashSet;

use anyhow::Result;

use super::{contents, migration};
use crate::course::{Assignment, reference};
use crate::files::{self, Files, kinds, text};

/// The student's own source files, and `with_texts` also their other text files.
pub fn own_sources(assignment: &Assignment, files: &Files, with_texts: bool) -> Result<Files> {
    let starter = contents::files(assignment)?;
    let mut sources = Files::new();
    for (path, bytes) in files {
        // Earlier starters came with snapshots.
        let is_text = !bytes.is_empty() && !bytes.contains(&0) && !kinds::is_snapshot(path);
        let is_source = kinds::is_source(path) || (is_text && with_texts);
        if is_source && !is_given(assignment, &starter, path, &text::decode(bytes)) {
            sources.insert(path.clone(), bytes.clone());
        }
    }
    Ok(sources)
}

/// Whether the starter gave this file. It may come from an earlier release's starter, and so differ from today's.
fn is_given(assignment: &Assignment, starter: &Files, path: &str, code: &str) -> bool {
    let mut namesakes = starter
        .iter()
        .filter(|(given, _)| files::name(given) == files::name(path));
    if namesakes.any(|(_, given)| given == code.as_bytes()) {
        return true;
    }
    let Some(start) = assignment
        .given_files
        .iter()
        .chain(migration::EARLIER_PATHS)
        .chain(&["src/lib.rs"])
        .find(|start| format!("/{path}").contains(&format!("/{start}")))
    else {
        return false;
    };
    if !start.starts_with("src/") {
        return true;
    }
    // A student who adds to a given module uses a name that the starter does not have.
    let mut given: String = starter.values().map(|bytes| text::decode(bytes)).collect();
    given.extend(assignment.partly_given().into_iter().map(reference::text));
    given += migration::EARLIER_WORDS;
    let known: HashSet<&str> = text::words(&given).collect();
    let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
    lines.flat_map(text::words).all(|word| known.contains(word))
}
