//! Plays whole games on the real program, and compares each with its expected log.

use std::process::Command;

use super::expected::given;
use super::{child, layout};

/// Every prompt ends like this. In a log, the player's answer follows on the same line.
const PROMPT_END: &str = "):";
const LINES_BEFORE: usize = 12;

/// Explains the first game that goes wrong, if any does.
pub fn first_difference(program: &str) -> Option<String> {
    for name in given("games").lines() {
        let log = given(name);
        let mut answers = Vec::new();
        for (_, answer) in log.lines().filter_map(|line| line.split_once(PROMPT_END)) {
            answers.push(format!("{}\n", answer.strip_prefix(' ').unwrap_or(answer)));
        }
        let run = child::run(
            Command::new(program).args(["--seed", "42"]),
            &answers.concat(),
        );

        let mut screen = String::new();
        let mut typed = answers.iter();
        for part in run.output.split_inclusive("): ") {
            screen += part;
            if part.ends_with("): ") {
                screen += typed.next().map_or("\n", String::as_str);
            }
        }
        let (due, own) = (trimmed_lines(&log), trimmed_lines(&screen));
        let right = due
            .iter()
            .zip(&own)
            .take_while(|(due, own)| due == own)
            .count();
        let seen = match run.stopped {
            Some(what) => format!("The program {what}."),
            None if !run.has_succeeded => format!("The program fails:\n{}", run.errors.trim()),
            None if due != own => layout::difference(&due, &own, right, LINES_BEFORE).join("\n"),
            None => continue,
        };
        return Some(format!(
            "wrong  the game {name}. To play on its fleet, run: cargo run -- --seed 42\n{seen}"
        ));
    }
    None
}

/// Spaces at the end of a line, and empty lines at the end of a text, never count.
fn trimmed_lines(text: &str) -> Vec<String> {
    let lines = text.trim_end().lines();
    lines.map(|line| line.trim_end().into()).collect()
}
