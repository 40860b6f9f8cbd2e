//! Writes `tests/expected.txt`, with which a starter's `cargo test` compares. `templates/logs.rs.txt` reads it.

use crate::course::{Assignment, CHEAT_LOGS, PLAY_LOGS, reference};
use crate::files::Files;
use crate::text;

/// `starter` has the starter's other files.
pub fn text(assignment: &Assignment, starter: &Files) -> String {
    let mut names = Vec::from_iter(
        assignment
            .exercises()
            .map(|(group, one)| one.filled_in(group.log)),
    );
    if assignment.game().is_some() {
        names.extend(
            PLAY_LOGS
                .iter()
                .chain(CHEAT_LOGS)
                .map(|name| name.to_string()),
        );
    }
    let mut all = String::from("This is what `cargo test` expects. You need not read it.\n");
    for name in names {
        all += &format!("=== {name}\n{}\n", reference::log(&name).trim_end());
    }
    // A doc comment is shown as the starter had it, whatever has become of the student's.
    let mut given = String::new();
    for (path, bytes) in starter.iter().filter(|(path, _)| path.starts_with("src/")) {
        if assignment.editable().contains(&path.as_str()) {
            all += &format!("=== {path}\n{}", text::decode(bytes));
        } else {
            given += &format!("{path}\n");
        }
    }
    format!("{all}=== given files\n{given}")
}
