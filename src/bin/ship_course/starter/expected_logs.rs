//! Writes the file of logs and hints with which a starter's `cargo test` compares. `templates/logs.rs.txt` reads it.

use crate::assignments::{Assignment, CHEAT_LOGS, PLAY_LOGS};
use crate::reference;

pub fn text(assignment: &Assignment) -> String {
    let mut text =
        String::from("These are the logs that `cargo test` expects. You need not read them.\n");
    for (group, exercise) in assignment.exercises() {
        let name = exercise.filled_in(group.log);
        let log = reference::log(&name);
        text += &format!("=== {name}\n");
        let mut last_hint = "";
        for (number, line) in log.trim_end().lines().enumerate() {
            let hint = exercise.hints_at(&log, number, "").first().unwrap_or(&"");
            if *hint != last_hint {
                text += &format!("??{hint}\n");
                last_hint = hint;
            }
            text += &format!("{line}\n");
        }
    }
    if assignment.game().is_some() {
        for name in PLAY_LOGS.iter().chain(CHEAT_LOGS) {
            text += &format!("=== {name}\n{}\n", reference::log(name).trim_end());
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use crate::{assignments, reference};

    #[test]
    fn every_hint_belongs_to_a_line_of_its_log() {
        for assignment in assignments::ALL {
            for (group, exercise) in assignment.exercises() {
                let log = reference::log(&exercise.filled_in(group.log));
                // The first is also for an exercise that is not written yet.
                for (words, hints) in &exercise.hints[1..] {
                    let (_, own) = words.split_once("…+").unwrap_or_default();
                    let mut numbers = 0..log.lines().count();
                    let is_used = numbers.any(|line| exercise.hints_at(&log, line, own) == *hints);
                    assert!(is_used, "{}: {words}", exercise.check.name);
                }
            }
        }
    }
}
