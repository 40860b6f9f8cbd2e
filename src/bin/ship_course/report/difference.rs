//! Shows the first place where two logs differ.

use similar::{ChangeTag, TextDiff};

use super::lines::{Lines, Style};
use crate::text;

/// This is enough for a whole sea before the difference, and another within it.
pub const MOST_LINES: usize = 24;
/// The room for the sign before each line.
const MARGIN: usize = 4;

/// A heading, at most `room` lines around the first difference, and a mark under its first wrong letter.
pub fn lines(expected: &str, actual: &str, room: usize) -> Lines {
    let changes = first_changes(expected, actual, room);
    let first_expected = changes
        .iter()
        .position(|(tag, _)| *tag == ChangeTag::Delete);
    let first_actual = changes
        .iter()
        .position(|(tag, _)| *tag == ChangeTag::Insert);
    let mut same_letters = 0;
    if let (Some(one), Some(other)) = (first_expected, first_actual) {
        let pairs = changes[one].1.chars().zip(changes[other].1.chars());
        same_letters = pairs.take_while(|(one, other)| one == other).count();
    }

    let mut lines = Lines::of("Lines with - are expected, and lines with + are yours:");
    lines.gap();
    for (index, (tag, line)) in changes.iter().enumerate() {
        let style = match tag {
            ChangeTag::Equal => Style::Same,
            ChangeTag::Delete => Style::Expected,
            ChangeTag::Insert => Style::Actual,
        };
        lines.add_styled(style, &format!("  {tag} {line}"));
        if same_letters > 0 && first_actual == Some(index) {
            lines.add_styled(
                Style::Caret,
                &format!("{}^", " ".repeat(MARGIN + same_letters)),
            );
        }
    }
    lines
}

fn first_changes(expected: &str, actual: &str, room: usize) -> Vec<(ChangeTag, String)> {
    let actual = text::first_lines(actual, expected.lines().count() + room);
    let diff = TextDiff::from_lines(expected, &actual);
    // Neither the lines before the difference nor the expected ones may crowd out the program's own.
    let most_before = (room / 2).saturating_sub(2);
    let most_expected = room / 3;

    let mut changes = Vec::new();
    for operation in diff.grouped_ops(most_before).first().into_iter().flatten() {
        for (index, change) in diff.iter_changes(operation).enumerate() {
            let line = match (change.tag(), change.value().trim_end()) {
                (ChangeTag::Delete, _) if index > most_expected => continue,
                (ChangeTag::Delete, _) if index == most_expected => "...",
                (ChangeTag::Delete | ChangeTag::Insert, "") => "(an empty line)",
                (_, line) => line,
            };
            changes.push((change.tag(), line.to_string()));
        }
    }
    // The next paragraph tries something else, or the same on another board.
    let first = changes
        .iter()
        .position(|(tag, _)| *tag != ChangeTag::Equal)
        .unwrap_or(0);
    if let Some(length) = changes[first..]
        .iter()
        .position(|(_, line)| line.is_empty())
    {
        changes.truncate(first + length);
    }
    changes.truncate(room);
    changes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(expected: &str, actual: &str) -> String {
        lines(expected, actual, MOST_LINES).to_string()
    }

    #[test]
    fn a_difference_is_cut_and_its_first_wrong_letter_is_marked() {
        assert!(difference("a 1\n", "a 2\n").ends_with("  - a 1\n  + a 2\n      ^\n"));
        assert!(difference(&"due\n".repeat(40), "own\n").contains("  - ...\n  + own\n"));
        assert!(difference("a\n\nb\n", "a\nb\n").contains("  - (an empty line)\n"));
        assert!(!difference("Hit\n", "Miss\n").contains('^'));
    }
}
