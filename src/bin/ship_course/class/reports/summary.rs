//! What `grade` prints at its end: the counts, and whom to look at before uploading.

use crate::class::scores::copies;
use crate::class::scores::row::{self, Row};
use crate::course::Rubric;
use crate::feedback::outcome::Status;
use crate::feedback::phrases::listed;
use crate::files::text;

/// If more students than this lack manual points, the note gives their number in place of their names.
const MOST_NAMED: usize = 10;
const KEEP_ADVICE: &str = "A game that needs review may have failed by the student's own fault. \
    If so, write the word keep as its score in the marks sheet (--marks), and it gets the checks' points. \
    The word affects only such games, so you may copy it into every empty cell of that column.";

/// A list of students under a title, each with a line that says why.
pub struct Attention<'a> {
    pub title: &'static str,
    pub students: Vec<(&'a Row<'a>, String)>,
}

/// What the instructor can do about a review, unless its cause says that already.
pub fn how_to_settle(row: &Row) -> Option<&'static str> {
    if row.status != Status::NeedsReview || row.marks.for_other_work.is_some() {
        None
    } else if row.barely_runs {
        Some(KEEP_ADVICE)
    } else {
        Some(
            "To settle a review, enter a score in the marks sheet (--marks), or repair the hand-in.",
        )
    }
}

/// Lists the students who need review, and the students with a low score. An empty list is left out.
pub fn attention<'a>(rows: &'a [Row], rubric: &Rubric) -> Vec<Attention<'a>> {
    let (mut review, mut low) = (Vec::new(), Vec::new());
    for row in rows {
        if row.status == Status::NeedsReview {
            review.push((row, format!("needs_review: {}", row.cause)));
        } else if let Some(why) = row.low_score(rubric) {
            low.push((row, why));
        }
    }
    let mut lists = vec![
        Attention {
            title: "Without a score, for you to review",
            students: review,
        },
        Attention {
            title: "Under 20%, to look at before you upload",
            students: low,
        },
    ];
    lists.retain(|list| !list.students.is_empty());
    lists
}

/// Says who has no score for lack of manual points.
pub fn unmarked(rows: &[Row]) -> Option<String> {
    let waiting = rows
        .iter()
        .filter(|row| row.score.is_none() && row.status != Status::NeedsReview);
    let names: Vec<String> = waiting.map(|row| row.named.shown()).collect();
    let title = "No score yet, for lack of manual points in the marks sheet (--marks)";
    if names.len() > MOST_NAMED {
        return Some(format!("{title}: {} students", names.len()));
    }
    listed(title, &names)
}

/// Says whose `score` leaves their other marks without effect.
pub fn hidden_marks(rows: &[Row]) -> Option<String> {
    let mut names = Vec::new();
    for Row { named, marks, .. } in rows {
        if marks.score.is_some() && (marks.adjustment.is_some() || !marks.overturned.is_empty()) {
            names.push(named.shown());
        }
    }
    listed(
        "A score in the marks sheet is final, so the adjustment and the points for single checks do not count for",
        &names,
    )
}

/// `reused` is the number of results that an earlier run has stored.
pub fn text(rows: &[Row], rubric: &Rubric, reused: usize) -> String {
    let mut text = String::new();
    for Attention { title, students } in attention(rows, rubric) {
        text += &format!("{title}:\n");
        for (row, why) in students {
            let line = format!("  {}: {why}", row.named.shown());
            text += &(text::one_line(&line) + "\n");
        }
    }
    if rows
        .iter()
        .any(|row| how_to_settle(row) == Some(KEEP_ADVICE))
    {
        text += &format!("{KEEP_ADVICE}\n");
    }
    let groups = row::copies_among(rows);
    if !groups.is_empty() {
        text += &format!("{}:\n", copies::TITLE);
    }
    for copies::Group { files, paths } in groups {
        let names: Vec<String> = paths
            .keys()
            .map(|&index| rows[index].named.shown())
            .collect();
        text += &format!(
            "  {}\n",
            text::one_line(&format!("{files}: {}", names.join("; ")))
        );
    }
    let mut counts = Vec::new();
    for status in Status::ALL {
        let count = rows.iter().filter(|row| row.status == status).count();
        if count > 0 {
            counts.push(format!("{count} {}", status.name()));
        }
    }
    let all = text::counted(rows.len(), "student");
    text += &format!("{all}: {}.", counts.join(", "));
    let unscored = rows.iter().filter(|row| row.score.is_none()).count();
    if unscored > 0 {
        text += &format!(" There is no score yet for {unscored} of them.");
    }
    if reused > 0 {
        text += &format!(" The results of an earlier run were reused for {reused}.");
    }
    text
}
