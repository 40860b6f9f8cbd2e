//! What `check --watch` shows. It fits the terminal, so nothing scrolls out of sight.

use super::feedback;
use super::progress::Progress;
use crate::text;

const BAR: usize = 20;

/// What the student has asked to see.
#[derive(Default)]
pub struct View {
    pub further_hints: usize,
    pub shows_list: bool,
}

/// A bar, and how many of the exercises pass. Once all do, the other checks are counted.
pub fn bar(progress: &Progress) -> String {
    let (assignment, checks) = (progress.rubric.assignment, &progress.rubric.checks);
    let is_exercise = |name: &&str| {
        assignment
            .exercises()
            .any(|(_, one)| one.check.name == *name)
    };
    let all: Vec<&str> = checks.iter().map(|check| check.name).collect();
    let exercises: Vec<&str> = all.iter().copied().filter(is_exercise).collect();
    let passed = |names: &[&str]| {
        names
            .iter()
            .filter(|name| progress.assessment.passes(name))
            .count()
    };
    let (names, noun) = if passed(&exercises) < exercises.len() {
        (exercises, assignment.exercise_noun)
    } else {
        (all, "check")
    };
    let filled = BAR * passed(&names) / names.len().max(1);
    let score = progress
        .score()
        .map_or(String::new(), |score| format!(", {score}"));
    let count = text::counted(names.len(), noun);
    format!(
        "[{:-<BAR$}] {} of {count}{score}",
        "#".repeat(filled),
        passed(&names)
    )
}

/// At most `height` lines of at most `width` letters.
pub fn body(progress: &Progress, view: &View, (height, width): (usize, usize)) -> Vec<String> {
    let lines = |text: &str| broken(text, width);
    let aside = lines(&aside(progress));
    let room = height.saturating_sub(aside.len());
    let mut body = match progress.first_failure() {
        _ if view.shows_list => list(progress, room, width),
        None if progress.assessment.is_flawless() => {
            let all = format!(
                "Every check passes. Well done!\n\n{}\n{}",
                progress.advice,
                progress.warnings()
            );
            return shortened(lines(all.trim_end()), height);
        }
        None => shortened(lines(&feedback::notes(&progress.assessment, 0)), room),
        Some(group) => {
            let hints = group.hints().into_iter().take(1 + view.further_hints);
            let hints = lines(
                &hints
                    .map(|hint| text::labelled("Hint:", hint))
                    .collect::<String>(),
            );
            let detail = lines(text::printable(&group.failure.detail).trim_end());
            let detail = around_the_error(detail, room.saturating_sub(hints.len() + 2));
            [lines(&group.title()), detail, vec![String::new()], hints].concat()
        }
    };
    body.extend(aside);
    shortened(body, height)
}

pub fn message(text: &str, (height, width): (usize, usize)) -> Vec<String> {
    shortened(broken(&text::printable(text), width), height)
}

/// A line for the first warning, which may well explain the failure.
fn aside(progress: &Progress) -> String {
    let first = progress.assessment.warnings.first();
    let words = first
        .into_iter()
        .flat_map(|warning| warning.lines().take(2));
    let words: Vec<&str> = words
        .map(|line| line.trim_start_matches([' ', '-', '>']))
        .collect();
    text::one_line(&words.join(", at "))
}

/// If there is no room for all, the checks that pass give way.
fn list(progress: &Progress, room: usize, width: usize) -> Vec<String> {
    let all = progress.list();
    let mut lines: Vec<String> = all
        .lines()
        .map(|line| line.chars().take(width).collect())
        .collect();
    let mut surplus = lines.len().saturating_sub(room);
    lines.retain(|line| {
        let goes = surplus > 0 && line.starts_with("ok ");
        surplus -= usize::from(goes);
        !goes
    });
    shortened(lines, room)
}

/// Leaves out the lines that were right, and then those after the first that is wrong.
fn around_the_error(mut lines: Vec<String>, room: usize) -> Vec<String> {
    let is_quoted = |line: &String| line.starts_with("    ");
    let is_wrong = |line: &String| line.starts_with("  -") || line.starts_with("  +");
    lines.retain(|line| !line.is_empty());
    while lines.len() > room {
        let first_wrong = lines.iter().position(is_wrong).unwrap_or(0);
        let last_wrong = lines
            .iter()
            .rposition(is_wrong)
            .map_or(lines.len(), |last| last + 1);
        let context: Vec<usize> = (0..first_wrong)
            .filter(|&index| is_quoted(&lines[index]))
            .collect();
        let after = lines
            .iter()
            .rposition(|line| is_quoted(line) && line.trim() != "^");
        let sign_after = |index: usize| lines.get(index + 1).map(|line| line.chars().nth(2));
        // Of a run of expected or actual lines, the first is the one to keep.
        let repeated = (first_wrong..last_wrong).rfind(|&index| {
            is_wrong(&lines[index]) && sign_after(index) == Some(lines[index].chars().nth(2))
        });
        let dropped = (after.filter(|&index| index > first_wrong))
            .or(context.first().copied().filter(|_| context.len() > 2))
            .or(repeated.map(|index| index + 1))
            .unwrap_or(lines.len() - 1);
        lines.remove(dropped);
    }
    lines
}

fn broken(text: &str, width: usize) -> Vec<String> {
    let lines = text
        .lines()
        .flat_map(|line| match textwrap::core::display_width(line) {
            fits if fits <= width => vec![line.into()],
            _ => textwrap::wrap(line, width),
        });
    lines.map(|line| line.replace('\t', " ")).collect()
}

fn shortened(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        lines.truncate(most.saturating_sub(1));
        lines.extend((most > 0).then(|| "    ...".into()));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_wrong_line_and_what_to_run_outlast_all_else() {
        let (before, due, own) = (
            "    right\n".repeat(10),
            "  - due\n".repeat(6),
            "  + own\n".repeat(6),
        );
        let detail = format!("Title\n\n{before}{due}{own}    after\n\nRun  it\n");
        let kept = around_the_error(broken(&detail, 80), 6);
        assert_eq!(
            kept,
            [
                "Title",
                "    right",
                "    right",
                "  - due",
                "  + own",
                "Run  it"
            ]
        );
    }
}
