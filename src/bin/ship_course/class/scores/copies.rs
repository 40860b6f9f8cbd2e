//! Finds the files that are the same in several submissions, or the same as the model answer's, but for comments and white space.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use anyhow::Result;
use regex::{Captures, Regex};

use crate::course::{Rubric, reference};
use crate::files::kinds::{self, Language};
use crate::files::{self, Files, text};
use crate::starter;

pub const TITLE: &str =
    "Possible copies, which differ only in comments and white space. This list changes no score";
/// A file with less of the student's code is not compared, since short classes such as `Cell` often come out alike.
const FEWEST_CHARACTERS: usize = 600;

// Each matches a comment, or else a text in quotes, in which the signs of a comment mean nothing.
static LIKE_C: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"//.*|/\*(?s:.*?)\*/|"(?:[^"\\]|\\(?s:.))*"|'(?:[^'\\]|\\.)'"#).unwrap()
});
static LIKE_PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r##"#.*|(?m:^)[ \t]*(?s:""".*?"""|'''.*?''')|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"##,
    )
    .unwrap()
});
/// Matches the list of parameters at the end of a `todo!`, which a student deletes.
static PARAMETERS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"with(\{\w+:.\})+").unwrap());

/// The fingerprint of one of a student's files.
pub struct Print {
    path: String,
    fingerprint: String,
    is_the_model_answer: bool,
}

/// What every submission is compared with.
pub struct Originals {
    model_answer: BTreeSet<String>,
    /// By the name of each of the starter's files: how many characters it starts with, or `None` if it is not due.
    starter: HashMap<String, Option<usize>>,
}

impl Originals {
    pub fn new(rubric: &Rubric) -> Result<Originals> {
        let assignment = rubric.assignment;
        let mut model_answer = BTreeSet::new();
        for (path, bytes) in reference::FILES.iter() {
            if path.ends_with(".rs")
                && !path.starts_with("src/bin/ship_course/")
                && !path.starts_with("tests/")
            {
                model_answer.insert(fingerprint(&bare(path, bytes)));
            }
        }
        let mut due = assignment.editable();
        for part in assignment.parts() {
            if !rubric.has_any(&part.checks()) {
                due.retain(|path| *path != part.file);
            }
        }
        let mut starter = HashMap::new();
        if assignment.free_game().is_none() {
            for (path, bytes) in starter::files(assignment)? {
                let length = starter.entry(kinds::plain_name(&path)).or_insert(None);
                if due.contains(&path.as_str()) {
                    *length = Some(PARAMETERS.replace_all(&bare(&path, &bytes), "").len());
                }
            }
        }
        Ok(Originals {
            model_answer,
            starter,
        })
    }

    /// A print of each file that is due, and in which the student has written enough.
    pub fn prints(&self, sources: &Files) -> Vec<Print> {
        let mut prints = Vec::new();
        for (path, bytes) in sources.iter().filter(|(path, _)| kinds::is_source(path)) {
            let Some(given) = self
                .starter
                .get(&kinds::plain_name(path))
                .unwrap_or(&Some(0))
            else {
                continue;
            };
            let code = bare(path, bytes);
            if code.len() >= given + FEWEST_CHARACTERS {
                let fingerprint = fingerprint(&code);
                prints.push(Print {
                    path: path.clone(),
                    is_the_model_answer: self.model_answer.contains(&fingerprint),
                    fingerprint,
                });
            }
        }
        prints
    }
}

fn fingerprint(code: &str) -> String {
    files::fingerprint(code, &Files::new())
}

/// The code without comments and white space. Commas go too, since a formatter adds some.
fn bare(path: &str, bytes: &[u8]) -> String {
    let pattern = if Language::of(path) == Some(Language::Python) {
        &LIKE_PYTHON
    } else {
        &LIKE_C
    };
    let mut code = pattern
        .replace_all(&text::decode(bytes), unless_a_comment)
        .into_owned();
    code.retain(|sign| !sign.is_whitespace() && sign != ',');
    code
}

fn unless_a_comment(found: &Captures) -> String {
    let piece = found[0].trim_start();
    let is_a_comment = ["/", "#", "\"\"\"", "'''"]
        .iter()
        .any(|start| piece.starts_with(start));
    if is_a_comment {
        String::new()
    } else {
        piece.into()
    }
}

/// Students who have the same files.
pub struct Group<'a> {
    /// The names of the shared files, as a report shows them.
    pub files: String,
    /// Each student's own path of the first of those files, by the student's index in the class.
    pub paths: BTreeMap<usize, &'a str>,
}

/// The groups in a class, which is given as each student's prints.
pub fn groups<'a>(class: &[&'a [Print]]) -> Vec<Group<'a>> {
    let mut by_file: BTreeMap<&str, (&Print, BTreeMap<usize, &str>)> = BTreeMap::new();
    for (index, prints) in class.iter().enumerate() {
        for print in *prints {
            let (_, paths) = by_file
                .entry(&print.fingerprint)
                .or_insert((print, BTreeMap::new()));
            paths.insert(index, &print.path);
        }
    }
    // Students who share several files are named once.
    let mut by_students: BTreeMap<_, BTreeMap<String, _>> = BTreeMap::new();
    for (print, paths) in by_file.into_values() {
        if print.is_the_model_answer || paths.len() > 1 {
            let students: Vec<usize> = paths.keys().copied().collect();
            let by_name = by_students
                .entry((print.is_the_model_answer, students))
                .or_default();
            by_name.insert(kinds::without_suffix(files::name(&print.path)), paths);
        }
    }
    let mut groups = Vec::new();
    for ((is_the_model_answer, _), by_name) in by_students {
        let mut files = Vec::from_iter(by_name.keys().cloned()).join(", ");
        if is_the_model_answer {
            files.insert_str(0, "the model answer's ");
        }
        let paths = by_name.into_values().next().unwrap_or_default();
        groups.push(Group { files, paths });
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course;

    #[test]
    fn comments_go_but_texts_that_look_like_them_stay() {
        let rust = "fn f<'a>(x: &'a u8,) { /* a\n\" */ g('\"', \"// \\\" kept\"); } // gone";
        assert_eq!(
            bare("a.rs", rust.as_bytes()),
            "fnf<'a>(x:&'au8){g('\"'\"//\\\"kept\");}"
        );
        let python = "def f():\n    \"\"\"Gone.\n    \"\"\"\n    return 7 // 2, '# kept' # gone";
        assert_eq!(bare("a.py", python.as_bytes()), "deff():return7//2'#kept'");
    }

    #[test]
    fn only_the_classes_that_leave_room_for_a_style_of_ones_own_are_compared() {
        for (assignment, expected) in [
            (course::DEFAULT, "the model answer's game.rs, sea.rs"),
            (
                course::PROJECT,
                "the model answer's ai.rs, board.rs, human.rs, map_printer.rs, parser.rs, ship.rs",
            ),
        ] {
            let originals = Originals::new(&Rubric::default_for(assignment)).unwrap();
            let prints = originals.prints(&starter::solved(assignment).unwrap());
            let groups = groups(&[&prints]);
            assert_eq!(groups.len(), 1);
            assert_eq!(groups[0].files, expected);
            assert!(
                originals
                    .prints(&starter::files(assignment).unwrap())
                    .is_empty()
            );
        }
    }
}
