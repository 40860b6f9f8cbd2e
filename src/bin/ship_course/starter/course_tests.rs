//! Makes the files with which a starter's `cargo test` runs the course's checks.

use crate::course::{Assignment, CHEAT_LOGS, Group, PLAY_LOGS, reference};
use crate::files::{self, Files, text};

/// The text of `tests/the_course.rs`, which has a `#[test]` for each step or part.
pub fn tests(assignment: &Assignment, probes: &str) -> String {
    let mut code = reference::template("the_course.rs.txt").replace("PROBES", probes);
    for (index, section) in assignment.sections().iter().enumerate() {
        let (number, name) = (index + 1, section.name);
        // Cargo runs tests in the order of their names.
        let test = match probes {
            "steps" => format!("step{number:02}"),
            "project" => format!("part{number}_{}", name.replace('-', "_")),
            _ => format!("check{number:02}_{}", name.replace('-', "_")),
        };
        code += &test_function(&test, &format!("test({name:?})"));
    }
    for group in assignment.groups {
        if let Some((path, _)) = group.game().and_then(|game| game.program) {
            let program = format!("env!(\"CARGO_BIN_EXE_{}\")", files::stem(path));
            code += &test_function("whole_games", &format!("test_whole_games({program})"));
        } else if let Group::FaultyClasses(group) = group
            && group.main.0.starts_with("examples/")
        {
            let example = files::stem(group.main.0);
            code += &test_function("your_main", &format!("test_example({example:?})"));
        }
    }
    code
}

fn test_function(name: &str, call: &str) -> String {
    format!("\n#[test]\nfn {name}() -> ExitCode {{\n    assignment().{call}\n}}\n")
}

/// The text of `checks/expected.txt`. `starter` has the starter's other files.
pub fn expected(assignment: &Assignment, starter: &Files) -> String {
    let mut games = Vec::new();
    if assignment.game().is_some() {
        games = [PLAY_LOGS, CHEAT_LOGS].concat();
    }
    let mut names: Vec<String> = games.iter().map(|name| name.to_string()).collect();
    for (group, exercise) in assignment.exercises() {
        names.push(exercise.filled_in(group.log));
    }
    let mut all = String::from("This is what `cargo test` expects. You need not read it.\n");
    for name in names {
        all += &format!("=== {name}\n{}\n", reference::log(&name).trim_end());
    }
    // A doc comment is shown as the starter had it, whatever has become of the student's.
    let (mut own, mut given) = (String::new(), String::new());
    for (path, bytes) in starter.iter().filter(|(path, _)| path.starts_with("src/")) {
        if assignment.editable().contains(&path.as_str()) {
            all += &format!("=== {path}\n{}", text::decode(bytes));
            own += &format!("{path}\n");
        } else {
            given += &format!("{path}\n");
        }
    }
    let games = games.join("\n");
    format!("{all}=== your files\n{own}=== given files\n{given}=== games\n{games}\n")
}
