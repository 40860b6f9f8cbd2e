//! Says why handed-in files make no program.

use crate::files::{self, Files};
use crate::kinds::{self, prefer};
use crate::model::Stop;

pub fn two_programs(first: &str, second: &str) -> Stop {
    Stop::NeedsReview(format!(
        "There are two programs, {first} and {second}. Keep the one that counts, and remove the other."
    ))
}

/// Says what there is in place of a program. Only documents and pictures are surely none.
pub fn no_program(files: &Files) -> Stop {
    let unread = files
        .iter()
        .filter(|(path, bytes)| !kinds::is_for_people(path, bytes));
    let mut unread: Vec<&str> = unread.map(|(path, _)| path.as_str()).collect();
    prefer(&mut unread, |path| kinds::is_other_language(path));
    prefer(&mut unread, |path| kinds::is_archive(path));
    prefer(&mut unread, |path| kinds::is_source(path));
    let names: Vec<&str> = files.keys().take(5).map(String::as_str).collect();
    match unread.first() {
        Some(path) => Stop::NeedsReview(why_unread(path)),
        None if files.is_empty() => {
            Stop::NoProgram("The submission is empty. Hand in your source files.".into())
        }
        None => Stop::NoProgram(format!(
            "There is no source code, only {}. Hand in your source files.",
            names.join(", ")
        )),
    }
}

/// Why the tool cannot make a program of this file, and what to do.
pub fn why_unread(path: &str) -> String {
    let why = if kinds::is_other_language(path) {
        "is not Rust, Java, Python or C. Grade it with --build and --run."
    } else if kinds::is_archive(path) {
        "is an archive, but not a zip. Unpack it, and put its files in its place."
    } else if kinds::is_source(path) {
        "has no `main`, and nor has any other file. A part of the program may be missing."
    } else if kinds::is_source(files::stem(path)) {
        "may be code under a wrong name. Take off its last extension."
    } else {
        "is no source file, but may hold the code or a link to it. Save the code beside it."
    };
    format!("{path} {why}")
}
