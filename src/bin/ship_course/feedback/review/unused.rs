//! Looks for files that took no part in the build, and may be the real program or a newer version of it.

use std::collections::BTreeMap;

use crate::course::{Assignment, Rubric};
use crate::files::{self, Files, kinds};
use crate::model::{Assessment, Kind, Note, Stop};
use crate::starter::{self, todos};

/// A file of the starter that seems to be missing, and one such as `ship_final.rs` or `ship.rs.txt` that may be it.
pub fn misnamed(
    assignment: &Assignment,
    assessment: &Assessment,
    files: &Files,
) -> Option<(String, String)> {
    let mut missing = assignment.editable();
    if !matches!(assessment.stop, Some(Stop::NoProgram(_))) {
        missing.retain(|path| {
            assessment
                .notes
                .contains(&Note::NotHandedIn(path.to_string()))
        });
    }
    for place in missing {
        let wanted = files::stem(place).replace('_', "");
        let starter = starter::files(assignment).ok()?;
        for path in files.keys() {
            let name = kinds::plain_name(path).replace(['_', '-', ' '], "");
            let is_like_it = name.contains(&wanted) && name.contains(".rs") && name != "main.rs";
            if is_like_it && kinds::namesakes(&starter, path).is_empty() {
                return Some((place.into(), path.clone()));
            }
        }
    }
    None
}

/// The last step or part that is written although it is not due. There is none if anything that is due is written.
pub fn other_week(rubric: &Rubric, assessment: &Assessment, files: &Files) -> Option<&'static str> {
    let assignment = rubric.assignment;
    if assessment.stop.is_some() {
        return None;
    }
    for verdict in &assessment.verdicts {
        if verdict.failure.as_ref()?.kind != Kind::Unwritten {
            return None;
        }
    }
    let (tree, _) = starter::fill(assignment, files, &[]).ok()?;
    let mut written = None;
    for section in assignment.sections() {
        if rubric.has_any(&section.checks) {
            continue;
        }
        for (_, exercise) in assignment.exercises() {
            if section.has(exercise.check.name) && todos::unwritten(&tree, exercise).is_empty() {
                written = Some(section.name);
            }
        }
    }
    written
}

/// The file that is likeliest to hold the program, when none could be built. Documents, pictures and plain notes never do.
pub fn likeliest_program(files: &Files) -> Option<String> {
    let mut paths: Vec<&String> = files.keys().collect();
    paths.retain(|path| !kinds::is_for_people(path, &files[*path]));
    kinds::prefer(&mut paths, |path| kinds::is_other_language(path));
    kinds::prefer(&mut paths, |path| kinds::is_archive(path));
    kinds::prefer(&mut paths, |path| kinds::is_source(path));
    paths.first().map(|path| path.to_string())
}

/// An archive that the tool cannot open.
pub fn archive(files: &Files) -> Option<String> {
    files.keys().find(|path| kinds::is_archive(path)).cloned()
}

/// Two versions of a source file in one folder, as a second upload or download leaves them.
pub fn second_upload(files: &Files) -> Option<(String, String)> {
    let mut seen = BTreeMap::new();
    for path in files.keys().filter(|path| kinds::is_source(path)) {
        let mut original =
            files::folder(path).to_string() + &kinds::without_suffix(files::name(path));
        // `part-1.c` and `part-2.c` are two parts, unless there is a `part.c` too.
        if !files.contains_key(&original) && !path.contains('(') {
            original = path.clone();
        }
        if let Some(earlier) = seen.insert(original, path)
            && files[earlier] != files[path]
        {
            return Some((earlier.clone(), path.clone()));
        }
    }
    None
}
