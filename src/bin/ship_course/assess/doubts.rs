//! What keeps a failure from being final: any sign that the program works on its author's machine.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::newer;
use crate::compile::Entry;
use crate::files::{self, Files};
use crate::kinds::Language;
use crate::model::{Assessment, Cause, Status};
use crate::submissions::{self, HandIn, LeftOut};
use crate::{kinds, text};

/// How compilers and programs say that they miss a library, a header, a file or a newer language.
static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
    let signs = [
        "No such file or directory|cannot find the file|file not found|NoSuchFileException",
        r"unknown type name \W(bool|\w+_t|[A-Z]+)\b|[Uu]ndefined (reference|symbol)|multiple definition",
        "ModuleNotFoundError|ImportError|UnicodeDecodeError|SyntaxError: f-string",
        r"package \S+ does not exist|NoClassDefFoundError|Main method|preview feature",
        "Cannot find module",
    ];
    Regex::new(&signs.join("|")).unwrap()
});
static PART_OF_A_GAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\b(main|input)\s*\(").unwrap());

/// Why a result under 20% must not stand. `entry` is where the tool has started a freely written game.
pub fn about_a_failure(
    assessment: &Assessment,
    hand_in: &HandIn,
    entry: Option<&Entry>,
) -> Option<String> {
    let files = &hand_in.files;
    let failures = assessment.verdicts.iter().flat_map(|one| &one.failure);
    let told = failures.flat_map(|failure| [&failure.summary, &failure.detail]);
    let has_run = assessment.status == Status::Graded;
    (hand_in.left_out.first().map(LeftOut::to_string))
        .or_else(|| closed_archive(files))
        .or_else(|| other_machine(assessment.notes.iter().chain(told)))
        .or_else(|| unused_code(files, entry?))
        .or_else(|| data_file(files).filter(|_| has_run && entry.is_some()))
}

/// Why a better result must not stand either, if it has lost any points.
pub fn about_lost_points(assessment: &Assessment, files: &Files, is_free: bool) -> Option<String> {
    let failures = assessment.verdicts.iter().flat_map(|one| &one.failure);
    let has_lost = failures.clone().next().is_some();
    let crashes = failures.filter(|failure| matches!(failure.cause, Cause::Breakdown(_)));
    other_machine(crashes.flat_map(|crash| [&crash.summary, &crash.detail]))
        .or_else(|| second_upload(files).filter(|_| has_lost && is_free))
}

/// Why a failed build or a crash must not stand, if the student's Java or Python may be newer.
pub fn newer_language(
    assessment: &Assessment,
    files: &Files,
    language: Language,
    version: &str,
) -> Option<String> {
    let mut errors = String::new();
    if assessment.status == Status::BuildFailed {
        errors = assessment.notes.join("\n");
    }
    for failure in assessment.verdicts.iter().flat_map(|one| &one.failure) {
        if matches!(failure.cause, Cause::Breakdown(_)) {
            errors += &failure.detail;
        }
    }
    let line = newer::sign(language, version, files, &errors)?;
    Some(format!(
        "It may need a newer {language:?} than this machine's {version}: {line}"
    ))
}

/// The line in which a compiler or a program says that something is not as on its author's machine.
fn other_machine<'a>(messages: impl Iterator<Item = &'a String>) -> Option<String> {
    let mut lines = messages.flat_map(|text| text.lines());
    let line = lines.find(|line| SIGNS.is_match(line.as_bytes()))?;
    Some(format!("It may fail only on this machine: {}", line.trim()))
}

/// An archive that we cannot open, in which the real program may be.
fn closed_archive(files: &Files) -> Option<String> {
    let archive = files.keys().find(|path| kinds::is_archive(path))?;
    Some(submissions::why_unread(archive))
}

/// Code that took no part in the build, and may be the real program or a newer version of a part.
fn unused_code(files: &Files, entry: &Entry) -> Option<String> {
    let is_unread = |path: &str, bytes: &[u8]| {
        let is_text = !kinds::is_source(path) && !kinds::is_document(path) && !bytes.contains(&0);
        let is_code = is_text && !path.ends_with(".md") && PART_OF_A_GAME.is_match(bytes);
        is_code || kinds::is_other_language(path)
    };
    if let Some((path, _)) = files.iter().find(|(path, bytes)| is_unread(path, bytes)) {
        return Some(submissions::why_unread(path));
    }
    let rival = entry
        .rivals
        .first()
        .map(|rival| wrong_one(&entry.path, rival));
    rival.or_else(|| two_versions(files, kinds::plain_name))
}

/// Two versions of a file in one folder, as a second upload or download leaves them.
fn second_upload(files: &Files) -> Option<String> {
    // `part-1.c` and `part-2.c` are two parts, unless there is a `part.c` too.
    let original =
        |path: &str| files::folder(path).to_string() + &kinds::without_suffix(files::name(path));
    let is_numbered_part = |path: &str| !files.contains_key(&original(path)) && !path.contains('(');
    two_versions(files, |path| {
        if is_numbered_part(path) {
            path.into()
        } else {
            original(path)
        }
    })
}

/// A file that the code names, and may look for where it lies only on its author's machine.
fn data_file(files: &Files) -> Option<String> {
    let (sources, others): (Vec<_>, Vec<_>) =
        files.iter().partition(|(path, _)| kinds::is_source(path));
    let code: String = sources
        .iter()
        .map(|(_, bytes)| text::decode(bytes).to_lowercase())
        .collect();
    let is_quoted = |name: &str| {
        ['"', '\'']
            .iter()
            .any(|end| code.contains(&format!("{name}{end}")))
    };
    let mut named = others
        .iter()
        .map(|(path, _)| path)
        .filter(|path| files::name(path).contains('.'));
    let path = named.find(|path| is_quoted(&kinds::plain_name(path)))?;
    Some(format!(
        "It names {path}, and may fail only because it does not find that file here."
    ))
}

/// Two source files that differ, but have the same `name`.
fn two_versions(files: &Files, name: impl Fn(&str) -> String) -> Option<String> {
    let mut seen = BTreeMap::new();
    let is_in_every_folder = |path: &str| ["mod.rs", "__init__.py"].contains(&files::name(path));
    let mut sources = files
        .keys()
        .filter(|path| kinds::is_source(path) && !is_in_every_folder(path));
    sources.find_map(|path| {
        let earlier = seen.insert(name(path), path)?;
        (files[earlier] != files[path]).then(|| wrong_one(earlier, path))
    })
}

fn wrong_one(one: &str, other: &str) -> String {
    format!(
        "It may be the wrong one of {one} and {other} that fails. Keep the one that counts, and remove the other."
    )
}
