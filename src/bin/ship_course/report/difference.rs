//! Shows the first place where two logs differ.

use similar::{ChangeTag, TextDiff};

use super::lines::{Lines, Style};
use crate::text;

/// This is enough for a whole sea before the difference, and another within it.
pub const MOST_LINES: usize = 24;
const WIDTH: usize = 72;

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
    // If the first wrong letter is far to the right, the start of both lines makes way for it.
    let mut skipped = 0;
    if same_letters >= WIDTH - 10 {
        skipped = same_letters - WIDTH / 2;
    }

    let mut lines = Lines::of("Lines with - are expected, and lines with + are yours:");
    lines.gap();
    for (index, (tag, line)) in changes.iter().enumerate() {
        let mut line = line.clone();
        if skipped > 0 && [first_expected, first_actual].contains(&Some(index)) {
            let rest: String = line.chars().skip(skipped + 3).collect();
            line = format!("...{rest}");
        }
        let style = match tag {
            ChangeTag::Equal => Style::Plain,
            ChangeTag::Delete => Style::Expected,
            ChangeTag::Insert => Style::Actual,
        };
        lines.add_styled(style, &format!("  {tag} {}", text::shortened(&line, WIDTH)));
        if same_letters > 0 && first_actual == Some(index) {
            lines.add(&format!("    {}^", " ".repeat(same_letters - skipped)));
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
    fn a_difference_far_along_a_line_is_shown_and_marked() {
        let (start, end) = ("a".repeat(256), "z".repeat(40));
        let shown = difference(&format!("{start}X{end}\n"), &format!("{start}Y{end}\n"));
        let lines: Vec<&str> = shown.lines().skip(2).collect();
        assert_eq!(
            [lines[0].find('X'), lines[1].find('Y'), lines[2].find('^')],
            [Some(40); 3]
        );
        assert!(lines.iter().all(|line| line.len() <= 80));
        assert!(difference(&"due\n".repeat(40), "own\n").contains("  - ...\n  + own\n"));
        assert!(difference("a\n\nb\n", "a\nb\n").contains("  - (an empty line)\n"));
        assert!(!difference("Hit\n", "Miss\n").contains('^'));
    }
}
