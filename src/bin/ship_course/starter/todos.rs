//! Finds the `todo!`s that are left in a student's crate.

use super::layout::source;
use super::outline::{self, Item, short_name};
use crate::course::Exercise;
use crate::files::Files;

/// The exercise's functions that are still a `todo!`. A private one need not be used, so it does not count.
pub fn unwritten(tree: &Files, exercise: &Exercise) -> Vec<String> {
    let mut open = Vec::new();
    for (path, names) in exercise.writes {
        let code = source(tree, path);
        for item in items_if_unfinished(&code) {
            let body = code[item.body].trim_start_matches('{').trim_start();
            if body.starts_with("todo!") && !item.is_private && names.contains(&item.name.as_str())
            {
                open.push(item.name);
            }
        }
    }
    open
}

/// Whether no `todo!` is left in the file, but in a private function that nothing calls.
pub fn is_finished(tree: &Files, path: &str) -> bool {
    let code = source(tree, path);
    for item in items_if_unfinished(&code) {
        let body = &code[item.body];
        if body.contains("todo!") && !outline::lines_with(body, "todo").is_empty() {
            let is_called = outline::lines_with(&code, short_name(&item.name)).len() > 1;
            if is_called || !item.is_private {
                return false;
            }
        }
    }
    true
}

/// Parsing is slow, and a file without any `todo!` needs none.
fn items_if_unfinished(code: &str) -> Vec<Item> {
    if code.contains("todo!") {
        outline::items(code)
    } else {
        Vec::new()
    }
}
