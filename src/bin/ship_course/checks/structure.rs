//! Judges the source itself: the classes have private fields, and there are no more statics than the reference has.

use std::cmp::Reverse;

use crate::course::{Assignment, Part, reference};
use crate::files::{self, Files, kinds, text};
use crate::hand_in::modules;
use crate::model::{Evidence, Failure, Kind};
use crate::starter::{self, outline, todos};

/// Judges a whole crate. An untouched starter must earn nothing, so this check passes only once some exercise is written.
pub fn judge_crate(assignment: &Assignment, tree: &Files) -> Option<Failure> {
    let mut exercises = assignment.exercises();
    if !exercises.any(|(_, exercise)| todos::unwritten(tree, exercise).is_empty()) {
        return Some(Failure::new(Kind::Unwritten, Vec::new()));
    }
    let mut tree = tree.clone();
    // Tests that were handed in without their folder lie among the source, and may have statics.
    let tests = format!("src/{}", files::name(starter::OWN_TESTS));
    if assignment.own_tests().is_some() && !modules::is_declared(&tree, &tests) {
        tree.remove(&tests);
    }
    judge(&assignment.editable(), &tree)
}

/// Judges a part's class, together with the student's own modules that it uses.
pub fn judge_part(part: &Part, tree: &Files) -> Option<Failure> {
    if !todos::is_finished(tree, part.file) {
        let evidence = Evidence::TodoLeftIn(part.file.into());
        return Some(Failure::new(Kind::Unwritten, vec![evidence]));
    }
    let place = starter::place_in(tree, part.file);
    let code = starter::source(tree, part.file);
    let mut own = tree.clone();
    own.retain(|path, _| {
        let is_used = code.contains(&format!("{}::", files::stem(path)));
        *path == place || (is_used && kinds::namesakes(&reference::FILES, path).is_empty())
    });
    judge(&[part.file], &own)
}

fn judge(classes: &[&str], tree: &Files) -> Option<Failure> {
    let mut fields = Vec::new();
    let mut allowed_statics = 0;
    for file in classes {
        fields.extend(public_fields(tree, file));
        allowed_statics += outline::lines_with(&reference::text(file), "static").len();
    }
    let statics: Vec<Evidence> = statics(tree).into_iter().skip(allowed_statics).collect();
    if !fields.is_empty() {
        Some(Failure::new(Kind::PublicField, [fields, statics].concat()))
    } else if !statics.is_empty() {
        Some(Failure::new(Kind::TooManyStatics, statics))
    } else {
        None
    }
}

/// Only the assignment's own classes count. A student's helper may be plain data.
fn public_fields(tree: &Files, file: &str) -> Vec<Evidence> {
    let mut ours = outline::items(&reference::text(file));
    ours.retain(|item| item.public_fields.is_empty());
    let mut found = Vec::new();
    for item in outline::items(&starter::source(tree, file)) {
        if ours.iter().any(|class| class.name == item.name) {
            for field in item.public_fields {
                let (file, class) = (file.into(), item.name.clone());
                found.push(Evidence::PublicField { file, class, field });
            }
        }
    }
    found
}

/// Every static. The one that is likeliest to be the letter counter, which the handout allows, comes first.
fn statics(tree: &Files) -> Vec<Evidence> {
    let mut found = Vec::new();
    for (path, bytes) in tree {
        if path.starts_with("src/") && path.ends_with(".rs") {
            let code = text::decode(bytes);
            for line in outline::lines_with(&code, "static") {
                let own = code.lines().nth(line - 1).unwrap_or("");
                let signs = [
                    own.contains("Atomic"),
                    own.contains("NEXT_LETTER"),
                    own.contains("LETTER"),
                    path.contains("ship"),
                ];
                let file = path.clone();
                found.push((Reverse(signs), Evidence::Static { file, line }));
            }
        }
    }
    found.sort_by_key(|(signs, _)| *signs);
    found.into_iter().map(|(_, evidence)| evidence).collect()
}
