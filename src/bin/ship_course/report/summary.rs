//! What `grade` prints at its end: the counts, and whom to look at before uploading.

use super::{Row, listed};
use crate::model::Status;
use crate::rubric::Rubric;
use crate::text;

/// A class with more than this many unmarked gets their count in place of their names.
const MOST_NAMED: usize = 10;

/// A list of students under a title, each with a line that says why.
pub struct Attention<'a> {
    pub title: &'static str,
    pub students: Vec<(&'a Row<'a>, String)>,
}

/// Those that need review, and those with a low score. An empty list is left out.
pub fn attention<'a>(rows: &'a [Row], rubric: &Rubric) -> Vec<Attention<'a>> {
    let open = rows.iter().filter(|row| row.status == Status::NeedsReview);
    let review = Attention {
        title: "Without a score, for you to review",
        students: open
            .map(|row| (row, format!("needs_review: {}", row.cause)))
            .collect(),
    };
    let low = Attention {
        title: "Under 20%, to look at before you upload",
        students: rows
            .iter()
            .filter_map(|row| Some((row, row.low_score(rubric)?)))
            .collect(),
    };
    [review, low]
        .into_iter()
        .filter(|list| !list.students.is_empty())
        .collect()
}

/// Says who has no score for lack of manual points.
pub fn unmarked(rows: &[Row]) -> Option<String> {
    let waiting = rows
        .iter()
        .filter(|row| row.score.is_none() && row.points.is_some());
    let names: Vec<String> = waiting.map(|row| row.named.shown()).collect();
    let title = "No score yet, for lack of manual points in the --marks sheet";
    match names.len() {
        count if count > MOST_NAMED => Some(format!("{title}: {count} submissions")),
        _ => listed(title, &names),
    }
}

pub fn text(rows: &[Row], rubric: &Rubric, recalled: usize) -> String {
    let mut text = String::new();
    for Attention { title, students } in attention(rows, rubric) {
        text += &format!("{title}:\n");
        for (row, why) in students {
            text += &format!(
                "  {}\n",
                text::one_line(&format!("{}: {why}", row.named.shown()))
            );
        }
    }
    let counted = |status: Status| {
        let count = rows.iter().filter(|row| row.status == status).count();
        (count > 0).then(|| format!("{count} {}", status.name()))
    };
    let statuses = [
        Status::Graded,
        Status::BuildFailed,
        Status::NoProgram,
        Status::NeedsReview,
    ];
    let counts: Vec<String> = statuses.into_iter().filter_map(counted).collect();
    text += &format!(
        "{}: {}.",
        text::counted(rows.len(), "submission"),
        counts.join(", ")
    );
    if recalled > 0 {
        text += &format!(" Results were reused for {recalled}.");
    }
    text
}
