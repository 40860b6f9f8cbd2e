//! What `check --watch` shows. It fits the terminal, so nothing scrolls out of sight.

use super::causes::Cause;
use super::lines::{Lines, Style};
use super::progress::Progress;
use super::{difference, failures, reviews};
use crate::model::{Check, Slip};
use crate::text;

const BAR: usize = 20;

/// The size of the screen's body, and what the student has asked to see.
#[derive(Default)]
pub struct View {
    pub height: usize,
    pub width: usize,
    pub further_hints: usize,
    pub shows_list: bool,
}

/// A bar, and how many of the exercises pass. Once all do, the other checks are counted.
pub fn bar(progress: &Progress) -> String {
    let assignment = progress.rubric.assignment;
    let assessment = &progress.outcome.assessment;
    let mut checks: Vec<Check> = progress.rubric.checks.clone();
    checks.retain(|check| {
        let mut exercises = assignment.exercises();
        exercises.any(|(_, one)| one.check.name == check.name) || assignment.project().is_some()
    });
    let mut noun = assignment.exercise_noun;
    if checks.iter().all(|check| assessment.passes(check.name)) {
        checks = progress.rubric.checks.clone();
        noun = "check";
    }
    let passed = checks.iter().filter(|check| assessment.passes(check.name));
    let passed = passed.count();
    let filled = "#".repeat(BAR * passed / checks.len());
    let bar = format!(
        "[{filled:-<BAR$}] {passed} of {}",
        text::counted(checks.len(), noun)
    );
    match progress.score() {
        Some(score) => format!("{bar}, {score}"),
        None => bar,
    }
}

/// The last line of the screen, which lists the keys that do something.
pub fn keys(progress: Option<&Progress>, view: &View) -> String {
    let mut keys = "Save a file to check again.   ".to_string();
    let cause = progress.and_then(Progress::first_cause);
    if cause.is_some_and(|cause| cause.hints().len() > 1 + view.further_hints) {
        keys += "h: another hint   ";
    }
    keys += if view.shows_list {
        "l: back"
    } else {
        "l: list"
    };
    keys + "   q: quit"
}

/// All that stands between the bar and the keys.
pub fn body(progress: &Progress, view: &View) -> Lines {
    let warning = first_warning(progress).broken(view.width);
    let room = view.height.saturating_sub(warning.count());
    let body = if view.shows_list {
        list(progress, room, view.width)
    } else if let Some(cause) = progress.first_cause() {
        explanation(&cause, room, view)
    } else if progress.outcome.is_flawless() {
        let mut lines = progress.well_done();
        lines.paragraph(progress.remarks());
        lines.paragraph(reviews::short_preface(&progress.outcome, 0));
        lines.paragraph(progress.warnings());
        return fitted(&lines, view);
    } else {
        reviews::short_preface(&progress.outcome, 0)
    };
    let mut body = body.broken(view.width).cut(room);
    body.append(warning);
    fitted(&body, view)
}

pub fn fitted(lines: &Lines, view: &View) -> Lines {
    lines.broken(view.width).cut(view.height)
}

/// The first wrong line, what to run and the hints outlast all else.
fn explanation(cause: &Cause, room: usize, view: &View) -> Lines {
    let mut lines = cause.title().broken(view.width);
    let mut end = failures::replay(cause.failure);
    end.paragraph(cause.first_hints(1 + view.further_hints));
    let end = end.broken(view.width);

    let left = room.saturating_sub(lines.count() + end.count());
    let detail = difference::narrowed(failures::detail(cause.failure, left), view.width);
    let detail = detail.broken(view.width);
    let where_to_work = cause.where_to_work().broken(view.width);
    let all_fits = detail.count() + where_to_work.count() <= left;
    lines.append(detail.cut(left));
    if all_fits {
        lines.append(where_to_work);
    }
    lines.append(end);
    lines
}

/// A line for the first warning.
fn first_warning(progress: &Progress) -> Lines {
    let Some(warning) = progress.due_warnings().first().copied() else {
        return Lines::default();
    };
    let mut line = format!(
        "{}, at {}:{}",
        warning.headline, warning.files[0], warning.line
    );
    if warning.slip() == Some(Slip::DropsResult) {
        line += ". Is a ? missing?";
    }
    Lines::of(&line)
}

/// If there is no room for all, one line stands for the checks that pass.
fn list(progress: &Progress, room: usize, width: usize) -> Lines {
    let mut list = progress.list();
    for line in &mut list.all {
        line.text = text::shortened(&line.text, width.saturating_sub(4));
    }
    let count = list.count();
    if count <= room {
        return list;
    }
    list.all.retain(|line| line.style != Style::Passed);
    let passed = text::counted(count - list.count(), "check");
    let mut lines = Lines::default();
    lines.add_styled(Style::Passed, &format!("ok    {passed}"));
    lines.append(list);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignments;
    use crate::model::{Assessment, Evidence, Failure, Kind, Note, Replay, Verdict};
    use crate::report::outcome::Outcome;
    use crate::rubric::Rubric;

    fn shown(assessment: Assessment, height: usize) -> String {
        let progress = Progress {
            outcome: Outcome {
                assessment,
                review: None,
            },
            rubric: Rubric::default_for(assignments::PROJECT),
            advice: None,
            shows_points: false,
        };
        let view = View {
            height,
            width: 80,
            ..View::default()
        };
        body(&progress, &view).to_string().replace('\n', "|")
    }

    #[test]
    fn a_note_is_shown_even_if_every_check_passes() {
        let notes = vec![Note::Link("a.rs".into())];
        let shown = shown(
            Assessment {
                notes,
                ..Assessment::default()
            },
            24,
        );
        assert!(shown.starts_with("Every check passes. Well done!|"));
        assert!(shown.ends_with("||a.rs is a link, and was left out.|"));
    }

    #[test]
    fn the_first_wrong_line_and_what_to_run_outlast_all_else() {
        let logs = Evidence::Logs {
            expected: "new: ok\n".repeat(10) + &"due\n".repeat(6),
            actual: "new: ok\n".repeat(10) + &"own\n".repeat(6),
        };
        let kind = Kind::LogDiffers {
            expected: "due".into(),
            actual: "own".into(),
        };
        let mut failure = Failure::new(kind, vec![logs]);
        failure.shown_by = Some(Replay::Command("it".into()));
        let verdicts = vec![Verdict::new(
            &assignments::PROJECT.checks()[0],
            Some(failure),
        )];
        assert_eq!(
            shown(
                Assessment {
                    verdicts,
                    ..Assessment::default()
                },
                16
            ),
            "== cell-new: the log differs ==|Lines with - are expected, and lines with + are yours:||\
             \x20   new: ok|  - due|  - due|  - ...|  + own|  + own|  + own|\
             Edit src/cell.rs: new, ship, is_hit|Read docs/project/1-cell.md|Run  it||\
             Hint: A new Cell has no ship, and is not hit. No ship is None: Some(0) would be|      the first ship.|"
        );
    }
}
