//! A student's feedback file: the score, a person's marks, and the causes of lost points.

use crate::class::scores::row::Row;
use crate::class::upload::gradebook::{Change, Gradebook};
use crate::course::Rubric;
use crate::feedback::causes::{self, Cause};
use crate::feedback::failures;
use crate::feedback::lines::Lines;
use crate::feedback::outcome::{Outcome, Status};
use crate::feedback::phrases::{number, out_of};
use crate::feedback::reviews;
use crate::files::text;

/// A beginner reads no more than this.
const MOST_LINES: usize = 100;
const MOST_IN_DETAIL: usize = 3;

pub fn letter(
    row: &Row,
    outcome: &Outcome,
    rubric: &Rubric,
    gradebook: Option<&Gradebook>,
) -> Lines {
    let score = match (row.score, row.for_checks()) {
        (Some(score), _) => {
            let own = out_of(score, rubric.total());
            let in_gradebook =
                gradebook.and_then(|gradebook| in_gradebook(row, score, rubric.total(), gradebook));
            format!("{own} points{}", in_gradebook.unwrap_or_default())
        }
        (None, Some(_)) => "no score yet, since your instructor has yet to mark your work".into(),
        (None, _) => "no score yet, since your instructor must look at your work".into(),
    };
    let student = text::one_line(&row.named.name);
    let mut letter = Lines::of(&format!("{student}, {}: {score}", rubric.assignment));
    letter.paragraph(marks(row, rubric));
    // The instructor's score has replaced the verdicts on a game that barely runs, so they are of no use to the student.
    if row.barely_runs && row.marks.score.is_some() {
        return letter;
    }
    // Once a review is settled, its reason is of no use to the student.
    let lacks_a_program = outcome.status() == Status::NoProgram && row.marks.score.is_none();
    if row.status == outcome.status() || lacks_a_program || row.marks.for_other_work.is_some() {
        letter.paragraph(reviews::short_preface(outcome, letter.count()));
    }
    if let Some(figure) = outcome.bugs_caught(rubric) {
        letter.gap();
        letter.sentence(figure);
    }
    let room = MOST_LINES.saturating_sub(letter.count() + 1);
    // A check that is overturned in part loses only the rest of its points.
    let mut at_stake = rubric.clone();
    for check in &mut at_stake.checks {
        check.points -= row.marks.overturned.get(check.name).unwrap_or(&0.0);
    }
    letter.paragraph(lost_points(outcome, &at_stake, room));
    letter.paragraph(passes(row, outcome, rubric));
    letter
}

/// What the gradebook makes of the score, if that is not just the same number. The platform may still take off a late penalty.
fn in_gradebook(row: &Row, score: f64, total: f64, gradebook: &Gradebook) -> Option<String> {
    let share = score / total;
    let people = row.named.people.iter();
    let changes: Vec<Change> = people
        .map(|person| gradebook.change(person, share))
        .collect();
    if changes.contains(&Change::NotOurs) || changes.contains(&Change::Exempt) {
        return Some(", but the gradebook has another entry for you, and that counts".into());
    }
    if changes.is_empty() || number(gradebook.maximum) == number(total) {
        return None;
    }
    Some(format!(
        ", which is {} of {} on the gradebook's scale",
        gradebook.scaled(share),
        number(gradebook.maximum)
    ))
}

/// How a person's marks make the score, and their comment.
fn marks(row: &Row, rubric: &Rubric) -> Lines {
    let marks = row.marks;
    let mut lines = Lines::default();
    if marks.score.is_some() {
        lines.add("Your instructor has set this score.");
    } else if marks.adjustment.is_some() || !rubric.manual.is_empty() {
        let points = row.for_checks().map_or("?".into(), number);
        lines.add(&format!(
            "checks: {points} of {}",
            number(rubric.for_checks())
        ));
        for (item, &most) in &rubric.manual {
            match marks.manual.get(item) {
                Some(&given) => lines.add(&format!("{item}: {}", out_of(given, most))),
                None => lines.add(&format!("{item}: ? of {}", number(most))),
            }
        }
        if let Some(points) = marks.adjustment {
            let plus = if points > 0.0 { "+" } else { "" };
            lines.add(&format!("adjustment: {plus}{}", number(points)));
        }
    }
    for check in &rubric.checks {
        if let Some(&points) = marks.overturned.get(check.name) {
            let points = out_of(points, check.points);
            lines.add(&format!(
                "Your instructor has overturned {}, and gives it {points}.",
                check.name
            ));
        }
    }
    if !marks.comment.is_empty() {
        lines.add(&format!("Comment: {}", marks.comment));
    }
    lines
}

/// Up to three causes in detail, and a line for each other.
fn lost_points(outcome: &Outcome, rubric: &Rubric, room: usize) -> Lines {
    let mut causes = causes::all(outcome, rubric);
    // The first cause comes first, since others may follow from it. The others are sorted by the points that they cost.
    if let Some(others) = causes.get_mut(1..) {
        others.sort_by(|one, other| other.lost().total_cmp(&one.lost()));
    }
    // Each loss needs a line. Three more lines are kept for the title of the further losses and for the end of the letter.
    let room = room.saturating_sub(causes.iter().flat_map(Cause::losses).count() + 3);
    let mut lines = Lines::default();
    let mut count = 0;
    for cause in causes.iter().take(MOST_IN_DETAIL) {
        let explanation = cause.explained(room.min(causes::MOST_LINES));
        // A screen is not cut to make room for another.
        if lines.count() + explanation.count() > room {
            break;
        }
        count += 1;
        lines.paragraph(explanation);
        for loss in cause.losses() {
            let noun = if loss.points == 1.0 {
                "point"
            } else {
                "points"
            };
            let mut line = format!("Lost: {} {noun}, for {}", number(loss.points), loss.names);
            if loss.is_untried {
                line += ", which could not be tried because of this";
            }
            lines.add(&line);
        }
    }
    if count < causes.len() {
        lines.paragraph(further_points(&causes[count..]));
    }
    lines
}

fn further_points(causes: &[Cause]) -> Lines {
    let mut lines = Lines::of("Further points lost:");
    for cause in causes {
        for loss in cause.losses() {
            let lost = format!("-{}", number(loss.points));
            let summary = if loss.is_untried {
                failures::summary(&cause.failure.consequence())
            } else {
                failures::summary(cause.failure)
            };
            lines.add(&format!("{lost:>6}  {}: {summary}", loss.names));
        }
    }
    lines
}

fn passes(row: &Row, outcome: &Outcome, rubric: &Rubric) -> Lines {
    let results = outcome.results(rubric);
    let passed = results.iter().filter(|(_, failure)| failure.is_none());
    match passed.count() {
        0 => Lines::default(),
        _ if outcome.is_flawless() && row.marks.overturned.is_empty() => {
            Lines::of("Every check passes.")
        }
        1 => Lines::of("The other check passes."),
        count => Lines::of(&format!("The other {count} checks pass.")),
    }
}
