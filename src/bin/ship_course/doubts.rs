//! What keeps a failure from being final: any sign that the program works on its author's machine.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::assess::{Assessment, Status};
use crate::compile::{self, Entry};
use crate::files::Files;
use crate::kinds;
use crate::model::Cause;

/// How compilers and programs say that they miss a library, a header or a file, or cannot read it.
const MISSING: [&str; 14] = [
    "No such file or directory",
    "cannot find the file",
    "file not found",
    "does not exist",
    "undefined reference",
    "undefined symbol",
    "Undefined symbols",
    "multiple definition",
    "ModuleNotFoundError",
    "ImportError",
    "NoSuchFileException",
    "NoClassDefFoundError",
    "UnicodeDecodeError",
    "Cannot find module",
];

static PART_OF_A_GAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\b(main|input)\s*\(").unwrap());

/// The line in which a failed build or a crash says that something is not here.
pub fn missing_part(assessment: &Assessment) -> Option<String> {
    let failures = assessment.verdicts.iter().flat_map(|one| &one.failure);
    let crashes = failures.filter(|failure| matches!(failure.cause, Cause::Breakdown(_)));
    let texts: Vec<&String> = match assessment.status {
        Status::BuildFailed => assessment.notes.iter().collect(),
        _ => crashes
            .flat_map(|crash| [&crash.summary, &crash.detail])
            .collect(),
    };
    let mut lines = texts.iter().flat_map(|text| text.lines());
    let line = lines.find(|line| MISSING.iter().any(|sign| line.contains(sign)))?;
    Some(format!(
        "It needs something that is not here: {}",
        line.trim()
    ))
}

/// An archive that we cannot open, in which the real program may be.
pub fn closed_archive(files: &Files) -> Option<String> {
    let archive = files.keys().find(|path| kinds::is_archive(path))?;
    Some(compile::why_unread(archive))
}

/// Code that took no part in the build, and may be the real program or a newer version of a part.
pub fn unused_code(files: &Files, entry: &Entry) -> Option<String> {
    let is_unread = |path: &str, bytes: &[u8]| {
        let is_text = !kinds::is_source(path) && !kinds::is_document(path) && !bytes.contains(&0);
        let is_code = is_text && !path.ends_with(".md") && PART_OF_A_GAME.is_match(bytes);
        is_code || kinds::is_other_language(path)
    };
    if let Some((path, _)) = files.iter().find(|(path, bytes)| is_unread(path, bytes)) {
        return Some(compile::why_unread(path));
    }
    let rival = entry.rivals.first().map(|rival| (&entry.path, rival));
    let (one, other) = rival.or_else(|| two_versions(files))?;
    Some(format!(
        "It may be the wrong one of {one} and {other} that fails. Keep the one that counts, and remove the other."
    ))
}

/// Two source files that differ, but are named alike.
fn two_versions(files: &Files) -> Option<(&String, &String)> {
    let mut seen = BTreeMap::new();
    let mut sources = files.keys().filter(|path| kinds::is_source(path));
    sources.find_map(|path| {
        let name = kinds::plain_name(path);
        let is_in_every_folder = ["mod.rs", "__init__.py"].contains(&name.as_str());
        let earlier = seen.insert(name, path).filter(|_| !is_in_every_folder)?;
        (files[earlier] != files[path]).then_some((earlier, path))
    })
}
