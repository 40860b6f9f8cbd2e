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
    let mut changes = first_changes(expected, actual, room);
    if let Some(heading) = heading_above(expected, text::equal_lines(expected, actual)) {
        if let Some(place) = changes.iter().position(|(_, line)| line == heading) {
            changes.drain(..place);
        } else if room > 0 {
            changes = first_changes(expected, actual, room.saturating_sub(2).max(3));
            changes.splice(
                ..0,
                [heading, "..."].map(|line| (ChangeTag::Equal, line.into())),
            );
        }
    }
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

/// The first line of the paragraph that has this line, if that tells what is tried there, such as the board's size.
fn heading_above(log: &str, line_number: usize) -> Option<&str> {
    let above: Vec<&str> = log.lines().take(line_number).collect();
    let paragraph = above.rsplit(|line| line.is_empty()).next()?;
    paragraph
        .first()
        .copied()
        .filter(|line| line.ends_with(':'))
}

/// Cuts the lines of each difference to a terminal's width, since a broken one would part from its mark.
pub fn narrowed(mut lines: Lines, width: usize) -> Lines {
    let room = width.saturating_sub(MARGIN + " ...".len());
    let caret = lines.all.iter().find(|line| line.style == Style::Caret);
    let column = caret.map_or(0, |line| line.text.len() - 1 - MARGIN);
    // If the first wrong letter is far to the right, the start of the wrong lines makes way for it.
    let skipped = if column + 10 >= room {
        column.saturating_sub(room / 2)
    } else {
        0
    };
    for line in &mut lines.all {
        let is_wrong = matches!(line.style, Style::Expected | Style::Actual);
        if line.style == Style::Caret {
            line.text.drain(..skipped);
        } else if is_wrong && skipped > 0 {
            let rest: String = line.text.chars().skip(MARGIN + skipped + 3).collect();
            line.text = format!("{}...{rest}", &line.text[..MARGIN]);
        }
        if is_wrong || line.style == Style::Same {
            line.text = text::shortened(&line.text, MARGIN + room);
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
        narrowed(lines(expected, actual, MOST_LINES), 80).to_string()
    }

    #[test]
    fn the_heading_of_the_failing_board_is_shown_however_little_room_there_is() {
        let start = format!("First:\nright\n\nSecond:\n{}", "right\n".repeat(30));
        let shown = lines(&format!("{start}due\n"), &format!("{start}own\n"), 5).to_string();
        assert!(
            shown.ends_with("\n    Second:\n    ...\n  - due\n  + own\n"),
            "{shown}"
        );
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
