//! Turns an assignment's exercises into drivers: small programs that call the student's code and write down each result.

use std::collections::BTreeSet;

use super::grader::Grader;
use super::probes::source::{self, Item};
use crate::compile::drivers::{Driver, PROBING};
use crate::course::{Exercise, Exercises, reference};
use crate::files::Files;

pub fn driver(group: &Exercises, exercise: &Exercise, all_values: bool) -> Driver {
    let call = exercise.filled_in(group.call);
    let other_values = if all_values {
        exercise.filled_in(exercise.other_values)
    } else {
        String::new()
    };
    let call = format!("{{ {call}; {other_values} crate::harness::probing::end() }}");
    Driver {
        label: format!("check_{}", exercise.check.name.replace('-', "_")),
        path: exercise.filled_in(group.driver),
        call: Some(call),
    }
}

/// The drivers of the group's wanted exercises.
pub fn wanted(grader: &Grader, group: &Exercises) -> Vec<Driver> {
    let mut drivers = Vec::new();
    for exercise in group.list.iter().filter(|one| grader.wants(&one.check)) {
        drivers.push(driver(group, exercise, grader.depth.all_values));
    }
    drivers
}

/// Puts the files of the group's drivers into the crate. They replace the student's copies.
pub fn add_files(tree: &mut Files, group: &Exercises) {
    tree.insert(PROBING.into(), reference::text(PROBING).into());
    let exercises = group.list.iter();
    let drivers: Vec<Driver> = exercises.map(|one| driver(group, one, true)).collect();
    for same_file in drivers.chunk_by(|one, next| one.path == next.path) {
        tree.insert(same_file[0].path.clone(), code_for(same_file).into());
    }
}

/// The file that these drivers share. Each function in it is built only for the drivers that
/// reach it, so that a changed signature costs only those.
fn code_for(drivers: &[Driver]) -> String {
    let code = reference::text(&drivers[0].path);
    let mut items = source::items_in("", &code);
    items.retain(|item| !item.name.contains("::"));
    let reached: Vec<BTreeSet<&str>> = drivers
        .iter()
        .map(|driver| reached_by(driver, &items))
        .collect();
    let mut lines: Vec<String> = code.lines().map(String::from).collect();
    for item in &items {
        let callers = drivers
            .iter()
            .zip(&reached)
            .filter(|(_, names)| names.contains(item.name.as_str()));
        let labels: Vec<&str> = callers.map(|(driver, _)| driver.label.as_str()).collect();
        lines[item.lines.start - 1].insert_str(0, &format!("#[cfg(any({}))] ", labels.join(", ")));
    }
    lines.join("\n")
}

/// The names of the functions and constants that the driver's call uses, directly or through others.
fn reached_by<'a>(driver: &'a Driver, items: &'a [Item]) -> BTreeSet<&'a str> {
    let mut reached = BTreeSet::new();
    let mut unread = vec![driver.call.as_deref().unwrap_or_default()];
    while let Some(code) = unread.pop() {
        for item in items {
            if source::names_a_free_item(code, &item.name) && reached.insert(item.name.as_str()) {
                unread.push(&item.code);
            }
        }
    }
    reached
}
