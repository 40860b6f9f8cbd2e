//! Finds a constant that a student has changed, which is the likeliest cause of any failure.

use crate::assignments::Assignment;
use crate::files::Files;
use crate::model::{Evidence, Failure};
use crate::starter::outline::{self, ItemKind};
use crate::{reference, starter};

/// Puts the first changed constant, if there is one, before the failure's other evidence.
pub fn add_change(failure: &mut Failure, assignment: &Assignment, tree: &Files) {
    for file in assignment.editable() {
        let ours = constants(&reference::text(file));
        for (name, actual) in constants(&starter::source(tree, file)) {
            if let Some((_, expected)) = ours.iter().find(|(own, _)| *own == name)
                && differs(&actual, expected)
            {
                let change = Evidence::ChangedConstant {
                    file: file.into(),
                    name,
                    expected: expected.clone(),
                    actual,
                };
                failure.evidence.insert(0, change);
                return;
            }
        }
    }
}

/// The name and the value of each public constant. A private one is the student's to change.
fn constants(code: &str) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    for item in outline::items(code) {
        if item.kind == ItemKind::Setting && !item.name.is_empty() && !item.is_private {
            constants.push((item.name, code[item.body].to_string()));
        }
    }
    constants
}

fn differs(actual: &str, expected: &str) -> bool {
    // A value such as `ROWS` or `3 * 4` may well be right.
    let is_computed = actual.contains(|sign: char| sign.is_alphabetic() || "+-*/".contains(sign));
    let layout = [' ', '\n', '_', ','];
    !is_computed && actual.replace(layout, "") != expected.replace(layout, "")
}
