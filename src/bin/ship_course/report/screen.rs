//! What `check --watch` shows. It fits the terminal, so nothing scrolls out of sight.

use super::feedback;
use super::progress::Progress;
use crate::text;

const BAR: usize = 20;
/// The fewest lines that are kept before a wrong one, and of a run of expected ones.
const CONTEXT: usize = 3;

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
        let mut exercises = assignment.exercises();
        exercises.any(|(_, one)| one.check.name == *name) || assignment.part_of(name).is_some()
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
                "Every check passes. Well done!\n{}\n{}{}\n{}",
                progress.figures(),
                feedback::notes(&progress.assessment, 0),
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
    let advice = words
        .first()
        .filter(|title| title.contains("unused `Result`"))
        .map(|_| ". Is a ? missing?");
    text::one_line(&words.join(", at ")) + advice.unwrap_or_default()
}

/// If there is no room for all, one line stands for the checks that pass.
fn list(progress: &Progress, room: usize, width: usize) -> Vec<String> {
    let all = progress.list();
    let cut = |line| text::shortened(line, width.saturating_sub(4));
    let mut lines: Vec<String> = all.lines().map(cut).collect();
    if lines.len() > room {
        let passed = lines.extract_if(.., |line| line.starts_with("ok ")).count();
        lines.insert(0, format!("ok    {}", text::counted(passed, "check")));
    }
    shortened(lines, room)
}

/// Keeps the first wrong line in view, and marks each gap that it makes.
fn around_the_error(mut lines: Vec<String>, room: usize) -> Vec<String> {
    let is_advice = |line: &String| {
        ["Edit ", "To see it again"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let mut advice = lines.split_off(lines.iter().position(is_advice).unwrap_or(lines.len()));
    advice.retain(|line| !line.is_empty());
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    if lines.len() + advice.len() > room {
        // The last line is the command to run.
        advice.drain(..advice.len().saturating_sub(1));
    }
    let room = room.saturating_sub(advice.len());
    let sign = |line: &String| {
        ["  -", "  +"]
            .into_iter()
            .find(|sign| line.starts_with(sign))
    };
    if let Some(wrong) = lines.iter().position(|line| sign(line).is_some()) {
        let quoted = lines
            .iter()
            .rposition(|line| line.starts_with("Lines with"))
            .map_or(wrong, |title| title + 1);
        let surplus = lines
            .len()
            .saturating_sub(room)
            .min(wrong.saturating_sub(quoted + CONTEXT));
        let expected = lines[wrong..]
            .iter()
            .take_while(|line| sign(line) == Some("  -"))
            .count();
        if expected > CONTEXT && wrong - surplus + expected + CONTEXT > room {
            lines.splice(wrong + CONTEXT - 1..wrong + expected, ["  - ...".into()]);
        }
        if surplus > 0 {
            lines.splice(quoted..=quoted + surplus, ["    ...".into()]);
        }
    }
    [shortened(lines, room), advice].concat()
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
    use crate::assignments;
    use crate::model::Assessment;
    use crate::rubric::Rubric;

    #[test]
    fn a_note_is_shown_even_if_every_check_passes() {
        let rubric = Rubric::default_for(assignments::PROJECT);
        let assessment = Assessment::graded(Vec::new(), vec!["Cargo needs more.".into()]);
        let progress = Progress::new(assessment, &rubric, &[], false);
        assert_eq!(
            body(&progress, &View::default(), (24, 80)),
            ["Every check passes. Well done!", "", "Cargo needs more."]
        );
    }

    #[test]
    fn the_first_wrong_line_and_what_to_run_outlast_all_else() {
        let (before, due, own) = (
            "    right\n".repeat(10),
            "  - due\n".repeat(6),
            "  + own\n".repeat(6),
        );
        let detail = format!("Lines with\n\n{before}{due}{own}\nEdit it\nRun  it\n");
        let kept = around_the_error(broken(&detail, 80), 10).join("|");
        assert_eq!(
            kept,
            "Lines with|    ...|    right|    right|  - due|  - due|  - ...|  + own|    ...|Run  it"
        );
    }
}
