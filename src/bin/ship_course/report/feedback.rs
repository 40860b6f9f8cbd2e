//! What a student reads, in `check` and in a feedback file alike. Each cause is told once.

use super::{Row, number, results};
use crate::model::{Assessment, Cause, Check, Failure, Status};
use crate::rubric::Rubric;
use crate::text;

/// A beginner reads no more than this.
const MOST_LINES: usize = 100;
const MOST_IN_DETAIL: usize = 3;
/// One cause in detail gets at least the first, and at most the second.
pub const DETAIL_LINES: (usize, usize) = (26, 50);
/// The end of a detail, which says what to run, is never cut.
const LAST_LINES: usize = 5;

/// The failed checks that have one cause.
pub struct Group<'a> {
    /// The check that names the mistake, and its failure.
    pub check: &'a Check,
    pub failure: &'a Failure,
    /// All of them, in the rubric's order.
    pub checks: Vec<&'a Check>,
}

impl Group<'_> {
    fn lost(&self) -> f64 {
        self.checks.iter().map(|check| check.points).sum()
    }

    pub fn title(&self) -> String {
        text::one_line(&format!(
            "== {}: {} ==",
            self.check.name, self.failure.title
        ))
    }

    /// From a nudge to nearly the answer.
    pub fn hints(&self) -> Vec<&str> {
        match (&self.failure.advice, &self.failure.hints[..]) {
            (Some(advice), _) => vec![advice],
            (None, []) => vec![self.check.hint],
            (None, hints) => hints.iter().map(String::as_str).collect(),
        }
    }

    /// The rule, what went wrong, and the first hint, in at most this many lines.
    pub fn detail(&self, most: usize) -> String {
        let (title, failure) = (self.title(), self.failure);
        let hint = text::labelled("Hint:", self.hints()[0]);
        let rule = failure
            .advice
            .is_none()
            .then(|| text::labelled("Rule:", self.check.rule));
        let rule = rule.unwrap_or_default();
        let room = most.saturating_sub(4 + rule.lines().count() + hint.lines().count());
        let detail = text::printable(failure.detail.trim_end());
        let detail = cut(&detail, room, LAST_LINES);
        // A crash says more than the rule that it happened to break.
        if matches!(failure.cause, Cause::Breakdown(_)) || rule.is_empty() {
            format!("{title}\n\n{detail}\n{rule}{hint}")
        } else {
            format!("{title}\n\n{rule}\n{detail}\n{hint}")
        }
    }

    /// The checks by name, as far as they fit in a line.
    fn names(&self) -> String {
        let others = self.checks.iter().map(|check| check.name);
        let others: Vec<&str> = others.filter(|name| *name != self.check.name).collect();
        match others.len() {
            0..5 => [&[self.check.name], &others[..]].concat().join(", "),
            count => format!("{} and {count} more checks", self.check.name),
        }
    }

    fn line(&self) -> String {
        let lost = format!("-{}", number(self.lost()));
        format!(
            "{lost:>6}  {}: {}\n",
            self.names(),
            text::one_line(&self.failure.summary)
        )
    }
}

/// The failures by cause, in the order in which to fix them.
pub fn groups<'a>(assessment: &'a Assessment, rubric: &'a Rubric) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for (check, failure) in results(assessment, rubric) {
        let Some(failure) = failure else { continue };
        match groups
            .iter_mut()
            .find(|group| group.failure.cause == failure.cause)
        {
            Some(group) => {
                group.checks.push(check);
                if group.failure.is_consequence && !failure.is_consequence {
                    (group.check, group.failure) = (check, failure);
                }
            }
            None => groups.push(Group {
                check,
                failure,
                checks: vec![check],
            }),
        }
    }
    groups
}

/// In one line: why it was not graded, or else its first failure.
pub fn cause(assessment: &Assessment, rubric: &Rubric) -> String {
    let first = groups(assessment, rubric).into_iter().next();
    let failure = first.map(|group| format!("{}: {}", group.check.name, group.failure.summary));
    let note = assessment
        .notes
        .first()
        .and_then(|note| note.lines().next());
    failure.or(note.map(String::from)).unwrap_or_default()
}

/// The score, or why there is none.
fn headline(row: &Row, rubric: &Rubric) -> String {
    match (row.score, &row.points) {
        (Some(score), _) => format!("{} of {} points", number(score), number(rubric.total())),
        (None, Some(_)) => "no score yet, since a person has yet to mark this".into(),
        (None, None) => "no score yet, since a person must look at this".into(),
    }
}

/// How a person's marks make the score, and their comment.
fn marks(row: &Row, rubric: &Rubric) -> String {
    let (marks, mut text) = (row.marks, String::new());
    if marks.score.is_some() {
        text += "Your instructor has set this score.\n";
    } else if let Some(points) = row.for_checks()
        && (marks.adjustment.is_some() || !rubric.manual.is_empty())
    {
        text += &format!(
            "checks: {} of {}\n",
            number(points),
            number(rubric.for_checks())
        );
        for (item, most) in &rubric.manual {
            let given = marks
                .manual
                .get(item)
                .map_or("?".into(), |&points| number(points));
            text += &format!("{item}: {given} of {}\n", number(*most));
        }
        text.extend(marks.adjustment.map(|points| {
            format!(
                "adjustment: {}{}\n",
                if points > 0.0 { "+" } else { "" },
                number(points)
            )
        }));
    }
    if !marks.comment.is_empty() {
        text += &format!("Comment: {}\n", marks.comment);
    }
    if text.is_empty() {
        text
    } else {
        text::printable(&text) + "\n"
    }
}

/// One line for one check.
pub fn line(check: &Check, failure: Option<&Failure>) -> String {
    let Some(failure) = failure else {
        return format!("ok    {}\n", check.name);
    };
    let (mark, summary) = match failure.cause {
        Cause::Unwritten => ("todo", failure.summary.clone()),
        _ if failure.is_consequence => ("FAIL", "not tried, because of another failure".into()),
        _ => ("FAIL", text::one_line(&failure.summary)),
    };
    format!("{mark}  {:<20} {summary}\n", check.name)
}

/// Why it was not graded, or what was left out. Of a compiler's messages, the first are enough.
pub fn notes(assessment: &Assessment, lines_before: usize) -> String {
    let notes: Vec<&str> = assessment
        .notes
        .iter()
        .map(|note| note.trim_end())
        .collect();
    let most = if assessment.status == Status::Graded {
        8
    } else {
        80_usize.saturating_sub(lines_before).max(8)
    };
    let notes = cut(&text::printable(&notes.join("\n\n")), most, 0);
    if notes.is_empty() {
        notes
    } else {
        notes + "\n"
    }
}

/// A whole feedback file.
pub fn letter(row: &Row, assessment: &Assessment, rubric: &Rubric) -> String {
    let student = text::one_line(&row.named.student.name);
    let (assignment, headline) = (rubric.assignment, headline(row, rubric));
    let mut start = format!(
        "{student}, {assignment}: {headline}\n\n{}",
        marks(row, rubric)
    );
    // Once a review is settled, its reason is of no use to the student.
    if row.status == assessment.status {
        start += &notes(assessment, start.lines().count());
    }
    let room = MOST_LINES.saturating_sub(start.lines().count());
    start + &causes(assessment, rubric, room)
}

/// Up to three causes in detail, and a line for each other.
fn causes(assessment: &Assessment, rubric: &Rubric, room: usize) -> String {
    let groups = groups(assessment, rubric);
    let end = passes(assessment, rubric);
    // Each cause has a line that gives its points. The list of those has a title and a gap.
    let room = room.saturating_sub(groups.len() + 3);
    let count = MOST_IN_DETAIL
        .min(groups.len())
        .min(room / (DETAIL_LINES.0 + 1));
    // The first cause comes first, since others may follow from it. Then come the dearest.
    let mut chosen: Vec<usize> = (0..groups.len()).collect();
    chosen.sort_by(|&a, &b| {
        (a > 0)
            .cmp(&(b > 0))
            .then(groups[b].lost().total_cmp(&groups[a].lost()))
    });
    chosen.truncate(count);

    let (mut text, mut room) = (String::new(), room);
    for (told, &index) in chosen.iter().enumerate() {
        let detail = groups[index].detail((room / (count - told) - 1).min(DETAIL_LINES.1));
        room = room.saturating_sub(detail.lines().count() + 1);
        text += &format!(
            "{detail}Lost: {}, for {}\n\n",
            counted_points(groups[index].lost()),
            groups[index].names()
        );
    }
    let others = (0..groups.len()).filter(|index| !chosen.contains(index));
    let others: String = others.map(|index| groups[index].line()).collect();
    if !others.is_empty() {
        text += &format!("Further points lost:\n{others}\n");
    }
    text + &end
}

fn passes(assessment: &Assessment, rubric: &Rubric) -> String {
    let passed = results(assessment, rubric)
        .iter()
        .filter(|(_, failure)| failure.is_none())
        .count();
    match passed {
        0 => String::new(),
        _ if assessment.is_flawless() => "Every check passes.\n".into(),
        1 => "The other check passes.\n".into(),
        _ => format!("The other {passed} checks pass.\n"),
    }
}

fn counted_points(points: f64) -> String {
    format!(
        "{} point{}",
        number(points),
        if points == 1.0 { "" } else { "s" }
    )
}

/// At most this many lines, among them the last ones.
fn cut(text: &str, most: usize, last: usize) -> String {
    let mut lines: Vec<String> = text
        .lines()
        .map(|line| text::shortened(line, 1_000) + "\n")
        .collect();
    if lines.len() > most {
        let end = lines.len() - last.min(most.saturating_sub(1));
        lines.splice(
            most.saturating_sub(last + 1)..end,
            ["    ...\n".to_string()],
        );
    }
    lines.concat()
}
