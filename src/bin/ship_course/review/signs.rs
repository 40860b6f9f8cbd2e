//! Looks in errors for signs that a program misses something which its author has.

use std::sync::LazyLock;

use regex::Regex;

use crate::assignments::Assignment;
use crate::compile::manifest::{self, Manifest};
use crate::files::Files;
use crate::kinds;
use crate::model::{Assessment, BuildFailure, Diagnostic, Evidence, Kind, Stop};

/// How compilers and programs say that they miss a library, a header or a file.
static OTHER_MACHINE: LazyLock<Regex> = LazyLock::new(|| {
    let signs = [
        "No such file or directory|cannot find the file|file not found|NoSuchFileException",
        r"unknown type name \W(bool|\w+_t|[A-Z]+)\b|[Uu]ndefined (reference|symbol)|multiple definition",
        "ModuleNotFoundError|ImportError|UnicodeDecodeError|SyntaxError: f-string",
        r"package \S+ does not exist|NoClassDefFoundError|Main method|preview feature",
        "Cannot find module",
    ];
    Regex::new(&signs.join("|")).unwrap()
});

/// rustc's codes for a `use`, a path and an `extern crate` that lead nowhere.
const UNRESOLVED_IMPORT: &str = "E0432";
const UNRESOLVED_PATH: &str = "E0433";
const UNKNOWN_CRATE: &str = "E0463";

/// The builds of the student's own code that have failed: the whole submission's, or those of its parts.
pub fn failed_builds(assessment: &Assessment) -> Vec<&BuildFailure> {
    let mut builds = Vec::new();
    if let Some(Stop::DoesNotCompile(errors)) = &assessment.stop {
        builds.push(errors);
    }
    for failure in assessment.failures() {
        if let [Evidence::CompilerErrors(errors)] = &failure.evidence[..] {
            builds.push(errors);
        }
    }
    builds
}

/// What crashed programs have printed about their errors. If the submission `has_failed` as a whole,
/// the compiler's errors and all other output count too.
pub fn printed_errors(assessment: &Assessment, has_failed: bool) -> String {
    let mut texts = Vec::new();
    if has_failed {
        texts.extend(
            failed_builds(assessment)
                .into_iter()
                .map(BuildFailure::text),
        );
    }
    for failure in assessment.failures() {
        if !has_failed && !failure.is_breakdown() {
            continue;
        }
        if let Kind::Crashed(crash) = &failure.kind {
            texts.push(crash.message.clone());
            texts.extend(crash.place.as_ref().map(|place| place.code.clone()));
        }
        for evidence in &failure.evidence {
            if let Evidence::StandardError(text) | Evidence::Screen(text) = evidence {
                texts.push(text.clone());
            }
        }
    }
    texts.join("\n")
}

/// The line of these errors which says that something is not as on the author's machine.
pub fn other_machine(errors: &str) -> Option<String> {
    let line = errors.lines().find(|line| OTHER_MACHINE.is_match(line))?;
    Some(line.trim().into())
}

/// The dependencies of all the submission's manifests that our builds do not have.
pub fn other_crates(files: &Files) -> Vec<String> {
    let mut crates = Vec::new();
    for (path, bytes) in files {
        if manifest::is_manifest(path) {
            crates.extend(Manifest::read(bytes).other_crates());
        }
    }
    crates
}

/// Whether there is no manifest, and the code may need another crate or another version of `rand`.
pub fn misses_a_manifest(failure: &BuildFailure, files: &Files) -> bool {
    let has_manifest = files.keys().any(|path| manifest::is_manifest(path));
    !has_manifest && failure.errors.iter().any(is_about_a_crate)
}

fn is_about_a_crate(error: &Diagnostic) -> bool {
    let Some(name) = error.names.first() else {
        return false;
    };
    // A path that starts with a capital is a type's, not a crate's.
    let is_missing = [UNRESOLVED_IMPORT, UNKNOWN_CRATE].contains(&error.code.as_str())
        || (error.code == UNRESOLVED_PATH && name.starts_with(char::is_lowercase));
    let mut names = error.names.iter();
    is_missing || names.any(|name| name.starts_with("rand") || name.contains("Rng"))
}

/// A class of the project that does not compile, and a file that its errors are about but which was not handed in.
pub fn missing_addition(
    assignment: &Assignment,
    failure: &BuildFailure,
    files: &Files,
) -> Option<(String, String)> {
    let class = failure.first_file()?;
    if assignment.parts().iter().all(|part| part.file != class) {
        return None;
    }
    let mut suspects = assignment.editable();
    suspects.retain(|path| failure.points_into(path));
    for error in &failure.errors {
        // An import from the student's own crate may need a line in its list of modules.
        if error.code == UNRESOLVED_IMPORT
            && error.names.first().is_some_and(|name| name == "crate")
        {
            suspects.push("mod.rs");
        }
    }
    let missing = suspects
        .into_iter()
        .find(|path| kinds::namesakes(files, path).is_empty())?;
    Some((class.into(), missing.into()))
}
