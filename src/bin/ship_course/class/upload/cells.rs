//! Makes the file that goes into the platform's gradebook. It has only the cells that change.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::gradebook::{Change, Gradebook};
use crate::class::flags::{Flags, Question, command};
use crate::class::folder::draft::Draft;
use crate::class::folder::last_run::LastRun;
use crate::class::scores::row::Row;
use crate::feedback::phrases::{listed, number, with_id};
use crate::files::text;
use crate::platforms::{self, Person, Platform, Remark, comment};

/// What becomes of each cell whose student has a score.
pub struct Upload<'a> {
    pub gradebook: &'a Gradebook,
    rows: &'a [Row<'a>],
    cells: Vec<Cell<'a>>,
}

pub struct Cell<'a> {
    pub person: &'a Person,
    pub row: &'a Row<'a>,
    /// The student's share of all points.
    share: f64,
    /// The score on the gradebook's scale.
    pub score: String,
    /// What the cell holds in the export.
    held: String,
    change: Change,
}

impl<'a> Upload<'a> {
    pub fn new(gradebook: &'a Gradebook, rows: &'a [Row], total: f64) -> Upload<'a> {
        let mut cells = Vec::new();
        for row in rows {
            let Some(score) = row.score else { continue };
            for person in &row.named.people {
                let share = score / total;
                cells.push(Cell {
                    person,
                    row,
                    share,
                    score: gradebook.scaled(share),
                    held: gradebook.held(person),
                    change: gradebook.change(person, share),
                });
            }
        }
        cells.sort_by_key(|cell| cell.person.row);
        Upload {
            gradebook,
            rows,
            cells,
        }
    }

    pub fn with(&self, change: Change) -> Vec<&Cell<'a>> {
        self.cells
            .iter()
            .filter(|cell| cell.change == change)
            .collect()
    }

    /// Whether a score stays out of the gradebook until the instructor does something.
    pub fn is_waiting(&self) -> bool {
        let mut changes = self.cells.iter().map(|cell| cell.change);
        changes.any(|change| {
            matches!(
                change,
                Change::NotArrived | Change::Closed(Remark::Unreadable)
            )
        })
    }

    pub fn question(&self, flags: &Flags) -> Question {
        let regrades = self.with(Change::Regrade);
        // A plain `--overwrite` would also change a cell that a person may have set back.
        let answer = if self.with(Change::NotArrived).is_empty() && flags.overwrite.is_none() {
            "--overwrite".into()
        } else {
            format!("--overwrite={}", ids(&regrades))
        };
        Question {
            title: "The upload would change these scores, which an earlier upload has put into the gradebook".into(),
            changes: lines(&regrades),
            otherwise: "To look at the new results first, leave out --gradebook.".into(),
            answer: vec![answer],
        }
    }

    /// The scores that each cell may hold from this folder, once this upload exists.
    pub fn sent(&self) -> BTreeMap<String, Vec<String>> {
        let mut sent = self.gradebook.sent.clone();
        for cell in self.with(Change::Sent) {
            let scores = sent.entry(self.gradebook.cell(cell.person)).or_default();
            scores.retain(|earlier| *earlier != cell.score);
            scores.push(cell.score.clone());
        }
        sent
    }

    /// Drafts the file under this name, unless no cell changes. Returns a sentence that says whether there is a file.
    pub fn write(&self, name: &str, draft: &Draft) -> Result<String> {
        let Gradebook {
            sheet,
            roster,
            column,
            ..
        } = self.gradebook;
        let needed = roster.needed.iter();
        let mut columns: Vec<usize> = needed.filter_map(|heading| sheet.find(heading)).collect();
        columns.extend(
            [Some(*column), roster.comments, roster.comment_format]
                .iter()
                .flatten(),
        );
        // Moodle reads a decimal point in every language.
        let sign = if self.gradebook.is_from(Platform::Moodle) {
            '.'
        } else {
            sheet.decimal_sign(*column)
        };

        let headings = columns
            .iter()
            .map(|&column| sheet.header.text(column).into());
        let mut table = vec![headings.collect()];
        for cell in self.with(Change::Sent) {
            let mut changes =
                BTreeMap::from([(*column, cell.score.replace('.', &sign.to_string()))]);
            if let Some(comments) = roster.comments
                && !self.has_a_persons_comment(cell.person)
            {
                let letter = draft.read(&cell.row.named.letter_name())?;
                changes.insert(comments, comment::html(&text::decode(&letter)));
                changes.extend(roster.comment_format.map(|column| (column, "HTML".into())));
            }
            let mut cells = Vec::new();
            for column in &columns {
                let exported = sheet.rows[cell.person.row].text(*column);
                cells.push(changes.remove(column).unwrap_or(exported.into()));
            }
            table.push(cells);
        }

        let heading = self.gradebook.heading();
        if table.len() == 1 {
            return Ok(format!(
                "This run has no new score for the column {heading:?}, so there is no {name}."
            ));
        }
        draft.put(name, &sheet.write_alike(&table)?)?;
        let count = text::counted(table.len() - 1, "new score");
        let maximum = number(self.gradebook.maximum);
        Ok(format!(
            "{name} has {count} in the column {heading:?}, out of {maximum}."
        ))
    }

    fn has_a_persons_comment(&self, person: &Person) -> bool {
        let Gradebook { sheet, roster, .. } = self.gradebook;
        let held = roster
            .comments
            .map_or("", |column| sheet.rows[person.row].text(column));
        !held.is_empty() && !comment::is_ours(held)
    }

    /// What the instructor must know about the cells that are left out, and about unusual ones that are sent.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.people_without_a_score();
        for (change, title) in [
            (
                Change::Closed(Remark::Reopened),
                "Left out with their feedback, since Moodle has reopened their attempt, and a score would go to the new, empty attempt",
            ),
            (
                Change::Closed(Remark::Locked),
                "Left out, since their grade is locked or overridden in Moodle's gradebook",
            ),
            (
                Change::Closed(Remark::Unreadable),
                "Left out with their feedback, since their Status is not in English, and may mean that the attempt is reopened. \
               Switch Moodle to English, and download the worksheet again. The students are",
            ),
            (Change::Exempt, "Left out, since the student is exempt"),
            (
                Change::TooHigh,
                "Left out, since Moodle takes no score above the maximum. Lower these scores in the marks sheet",
            ),
            (
                Change::NotOurs,
                "The upload leaves out some students, since the gradebook has a score for them that did not come from this folder. \
                 It may come from a person, or from the platform's policy for late or missing work. Check also that the column is this homework's. The students are",
            ),
            (
                Change::NotArrived,
                "Left out, since the gradebook still has the score from before the regrade. Either that upload was not \
                 imported, or a person or a late policy has set the score back. To keep the gradebook's score, enter it in the marks sheet. The students are",
            ),
        ] {
            let cells = self.with(change);
            let Some(note) = listed(title, &lines(&cells)) else {
                continue;
            };
            let advice = "\nTo upload the scores from the results for these students, run:";
            notes.push(match change {
                Change::NotOurs => note + advice + &command(&[], &["--replace", &ids(&cells)]),
                Change::NotArrived => {
                    note + advice + &command(&[], &[&format!("--overwrite={}", ids(&cells))])
                }
                _ => note,
            });
        }

        let gradebook = self.gradebook;
        let mut lists: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for cell in self.with(Change::Sent) {
            let (person, held, score) = (cell.person, &cell.held, &cell.score);
            let mut list =
                |title, more: &str| lists.entry(title).or_default().push(shown(person) + more);
            if !held.is_empty() && held != score {
                list(
                    "The upload overwrites these scores",
                    &format!(" had {held}, and gets {score}"),
                );
            }
            if gradebook.is_from(Platform::Moodle) && score == "0" {
                list(
                    "The newest Moodle skips a score of 0, so if the 0 does not arrive, enter it in Moodle for these students",
                    "",
                );
            } else if cell.share > 1.0 && *score != gradebook.scaled(1.0) {
                list(
                    "The upload has these scores above the maximum",
                    &format!(" has {score}"),
                );
            }
            if person.remark == Some(Remark::Draft) {
                list(
                    "Graded, although the work is a draft that the student has not submitted",
                    "",
                );
            }
            if self.has_a_persons_comment(person) {
                list(
                    "The upload keeps the gradebook's comment, and does not add the feedback, for",
                    "",
                );
            }
        }
        for (title, entries) in lists {
            notes.extend(listed(title, &entries));
        }
        notes
    }

    fn people_without_a_score(&self) -> Vec<String> {
        let scored: BTreeSet<usize> = self.cells.iter().map(|cell| cell.person.row).collect();
        let in_the_results = self.rows.iter().flat_map(|row| &row.named.people);
        let in_the_results: BTreeSet<usize> = in_the_results.map(|person| person.row).collect();
        let (mut stale, mut absent) = (Vec::new(), Vec::new());
        for person in &self.gradebook.roster.people {
            let held = self.gradebook.held(person);
            if !scored.contains(&person.row) && self.gradebook.is_ours(person) {
                stale.push(format!("{} has {held}", shown(person)));
            } else if !in_the_results.contains(&person.row) && held.is_empty() {
                absent.push(shown(person));
            }
        }
        let strangers = self.rows.iter().filter(|row| row.named.people.is_empty());
        let strangers: Vec<String> = strangers.map(|row| row.named.shown()).collect();
        let title = if self.gradebook.is_from(Platform::Canvas) {
            "Some students in the gradebook have handed in nothing. To give one of them 0, enter that score in the marks sheet. \
             But if this is a group assignment, a partner may have handed in, and Canvas would pass the 0 on to the whole group. The students are"
        } else {
            "In the gradebook, but handed in nothing"
        };
        let notes = [
            listed("In the results, but not in the gradebook", &strangers),
            listed(title, &absent),
            listed(
                "These students now have no score in the results, so the score from an earlier upload stays in the gradebook",
                &stale,
            ),
        ];
        notes.into_iter().flatten().collect()
    }
}

/// Asks before the scores go into another column than those of the last run.
pub fn another_column(gradebook: &Gradebook, last: &LastRun, flags: &Flags) -> Question {
    let mut changes = Vec::new();
    let mut people = gradebook.roster.people.iter();
    if !last.column.is_empty() && !platforms::is_one_column(&last.column, gradebook.heading()) {
        changes.push(format!(
            "{:?} in place of {:?}",
            gradebook.heading(),
            last.column
        ));
    // Moodle gives every assignment's column the same heading, but its students other numbers.
    } else if gradebook.is_from(Platform::Moodle)
        && !last.sent.is_empty()
        && !people.any(|person| last.sent.contains_key(&gradebook.cell(person)))
    {
        changes.push("a worksheet with none of the students whose scores were sent before".into());
    }
    if flags.change_column {
        changes.clear();
    }
    Question {
        title: "The scores would go into another column of the gradebook".into(),
        changes,
        otherwise: format!(
            "The new column would get a score for every hand-in in this folder, and the old column would keep its scores. \
                If you have mistyped, correct --column or --gradebook. If this is a new homework, {}",
            flags.new_folder()
        ),
        answer: vec!["--change-column".into()],
    }
}

/// Says for each cell what the gradebook holds, and what the results folder gives.
fn lines(cells: &[&Cell]) -> Vec<String> {
    let mut lines = Vec::new();
    for cell in cells {
        let held = if cell.held.is_empty() {
            "no score"
        } else {
            &cell.held
        };
        lines.push(format!(
            "{} has {held} in the gradebook and {} in the results",
            shown(cell.person),
            cell.score
        ));
    }
    lines
}

fn shown(person: &Person) -> String {
    with_id(&person.name, &person.id)
}

fn ids(cells: &[&Cell]) -> String {
    let ids: Vec<&str> = cells.iter().map(|cell| cell.person.id.as_str()).collect();
    ids.join(",")
}
