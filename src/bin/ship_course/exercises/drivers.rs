//! Turns an assignment's exercises into drivers: small programs that call the student's code and write down each result.

use crate::compile::drivers::{Driver, PROBING};
use crate::course::{Exercise, Exercises, reference};
use crate::files::Files;
use crate::grader::Grader;
use crate::text;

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

/// Puts the files of the group's drivers into the crate. Ours count, whatever the student's copies say.
pub fn add_files(tree: &mut Files, group: &Exercises) {
    tree.insert(PROBING.into(), reference::text(PROBING).into());
    let exercises = group.list.iter();
    let drivers: Vec<Driver> = exercises.map(|one| driver(group, one, true)).collect();
    for same_file in drivers.chunk_by(|one, next| one.path == next.path) {
        tree.insert(same_file[0].path.clone(), code_for(same_file).into());
    }
}

/// The file that these drivers share. Each public function in it is built only for the drivers that
/// call it, so that a changed signature costs only those.
fn code_for(drivers: &[Driver]) -> String {
    let mut code = String::new();
    for line in reference::text(&drivers[0].path).lines() {
        if let Some(rest) = line.strip_prefix("pub fn ") {
            let function = text::words(rest).next().unwrap_or_default();
            let callers = drivers.iter().filter(|driver| calls(driver, function));
            let labels: Vec<&str> = callers.map(|driver| driver.label.as_str()).collect();
            code += &format!("#[cfg(any({}))] ", labels.join(", "));
        }
        code += &format!("{line}\n");
    }
    code
}

fn calls(driver: &Driver, function: &str) -> bool {
    let call = driver.call.as_deref().unwrap_or_default();
    text::words(call).any(|word| word == function)
}
