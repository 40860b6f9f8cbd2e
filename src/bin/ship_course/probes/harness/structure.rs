//! Looks for a public field or a static in a class, since Battleship gives a point for having neither.

use super::source;

/// Explains the first public field or static in a student's file. `given` is that file as the starter had it.
pub fn first_fault(file: &str, code: &str, given: &str) -> Option<String> {
    let mut is_in_the_class = false;
    for (index, line) in code.lines().map(source::bare).enumerate() {
        let words: Vec<&str> = line.split_whitespace().collect();
        let fault = match words[..] {
            ["static", ..] | ["pub" | "pub(crate)" | "pub(super)", "static", ..] => {
                "has a static. Pass state on as a parameter, and make a fixed table a const"
            }
            [first, ..] if is_in_the_class && (first == "pub" || first.starts_with("pub(")) => {
                "has a public field. Make it private, and reach it through a method"
            }
            _ => "",
        };
        if !fault.is_empty() {
            return Some(format!("wrong  {file}, line {}, {fault}.", index + 1));
        }
        if line.starts_with("pub struct ") || line.starts_with('}') {
            is_in_the_class = line.ends_with('{') && given.lines().any(|own| own == line);
        }
    }
    None
}
