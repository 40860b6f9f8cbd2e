//! Looks in errors for signs that a program misses something which its author has.

use std::sync::LazyLock;

use regex::Regex;

use crate::compile::manifest::{self, Manifest};
use crate::course::Assignment;
use crate::files::{Files, kinds};
use crate::model::{Assessment, BuildFailure, Evidence, Kind, Stop};

/// How a running program says that it misses a library or a file, and rustc that it misses a file.
static OTHER_MACHINE: LazyLock<Regex> = LazyLock::new(|| {
    let signs = [
        "No such file or directory|cannot find the file|file not found|NoSuchFileException",
        "ModuleNotFoundError|ImportError|module .* has no attribute|UnicodeDecodeError|NoClassDefFoundError",
    ];
    Regex::new(&signs.join("|")).unwrap()
});

/// rustc's code for a `use` that leads nowhere.
const UNRESOLVED_IMPORT: &str = "E0432";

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

/// The line of a failed build or of a crash which says that something is not as on the author's machine.
pub fn other_machine(assessment: &Assessment) -> Option<String> {
    let mut texts = Vec::new();
    for build in failed_builds(assessment) {
        texts.push(build.text());
    }
    for failure in assessment.failures() {
        if let Kind::Crashed(crash) = &failure.kind {
            texts.push(crash.message.clone());
        }
    }
    let mut lines = texts.iter().flat_map(|text| text.lines());
    let line = lines.find(|line| OTHER_MACHINE.is_match(line))?;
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
