//! Makes the file that goes into the platform's gradebook. It has only the cells that change.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use anyhow::Result;

use super::draft::Draft;
use super::flags::{command, command_with};
use super::folder::GRADEBOOKS;
use super::gradebook::{Fate, Gradebook};
use super::record::Record;
use super::row::Row;
use crate::feedback::phrases::{listed, number, with_id};
use crate::platforms::{Person, comment};
use crate::{files, text};

const THEIRS: &str = "Kept, since a person has entered another score";
const OURS: &str = "These scores from an earlier upload change";

/// The cells to send, and what the instructor is told of the others.
pub struct Upload<'a> {
    gradebook: &'a Gradebook,
    /// Each is a person, their row of the results, and their score.
    cells: Vec<(&'a Person, &'a Row<'a>, String)>,
    /// The people to tell of, by the title of their list.
    lists: BTreeMap<&'static str, Vec<String>>,
    /// The ids of those whose cell a person has filled.
    theirs: Vec<&'a str>,
}

impl<'a> Upload<'a> {
    pub fn new(gradebook: &'a Gradebook, rows: &'a [Row], total: f64) -> Upload<'a> {
        let mut upload = Upload {
            gradebook,
            cells: Vec::new(),
            lists: BTreeMap::new(),
            theirs: Vec::new(),
        };
        let by_person: BTreeMap<usize, &Row> = upload.rows_by_person(rows);
        for person in &gradebook.roster.people {
            let shown = with_id(&person.name, &person.id);
            let row = by_person.get(&person.row);
            if let Some(row) = row
                && let Some(score) = row.score
            {
                upload.enter(person, row, score / total);
            } else if gradebook.is_ours(person) {
                let entry = format!("{shown} has {}", gradebook.held(person));
                upload.list(
                    "No score here now, so an earlier upload's stays for the time being",
                    entry,
                );
            } else if row.is_none() {
                upload.list("In the gradebook, but handed in nothing", shown);
            }
        }
        upload
    }

    /// The rows by the places of their people in the export.
    fn rows_by_person(&mut self, rows: &'a [Row]) -> BTreeMap<usize, &'a Row<'a>> {
        let mut by_person = BTreeMap::new();
        for row in rows {
            let people = self.gradebook.people(row.named.index);
            if people.is_empty() {
                self.list("Handed in, but not in the gradebook", row.named.shown());
            }
            by_person.extend(people.iter().map(|person| (person.row, row)));
        }
        by_person
    }

    fn list(&mut self, title: &'static str, entry: String) {
        self.lists.entry(title).or_default().push(entry);
    }

    fn enter(&mut self, person: &'a Person, row: &'a Row, share: f64) {
        let gradebook = self.gradebook;
        let shown = with_id(&person.name, &person.id);
        let (held, score) = (gradebook.held(person), gradebook.scaled(share));
        match gradebook.fate(person, share) {
            Fate::Same => {}
            Fate::Exempt => self.list(
                "Kept, since the student is exempt",
                format!("{shown} has {held}"),
            ),
            Fate::Ours => self.list(OURS, format!("{shown} from {held} to {score}")),
            Fate::Theirs => {
                self.list(THEIRS, format!("{shown} has {held}, not {score}"));
                self.theirs.push(&person.id);
            }
            Fate::TooHigh => {
                let title = "Left out, since Moodle takes no score above the maximum. Lower these in the marks sheet";
                self.list(title, format!("{shown} has {score}"));
            }
            Fate::Sent => {
                if !held.is_empty() && held != score {
                    self.list(
                        "Overwritten",
                        format!("{shown} had {held}, and has {score}"),
                    );
                }
                if !gradebook.takes(share) {
                    self.list("The newest Moodle skips a score of 0, so enter these there if they do not arrive", shown);
                } else if share > 1.0 && score != gradebook.scaled(1.0) {
                    self.list("Above the maximum", format!("{shown} has {score}"));
                }
                self.cells.push((person, row, score));
            }
        }
    }

    /// Why nothing may go to the platform yet, and the command that will do.
    pub fn obstacle(&self, record: &Record) -> Option<String> {
        if record.export.as_ref()?.expires < SystemTime::now() {
            return Some(format!(
                "There is nothing to upload yet, since scores may have been entered after the export was made. \
                 Export the gradebook again, and run:{}",
                command_with("--gradebook", "FRESH_EXPORT")
            ));
        }
        let changes = listed(OURS, self.lists.get(OURS)?)?;
        Some(format!(
            "{changes}\nThere is nothing to upload until you confirm that:{}",
            command(&[], &["--overwrite"])
        ))
    }

    /// The indexes in the class of those whose score it changes.
    pub fn students(&self) -> BTreeSet<usize> {
        self.cells
            .iter()
            .map(|(_, row, _)| row.named.index)
            .collect()
    }

    /// Writes the file unless nothing changes, and returns what the instructor must know about it.
    pub fn write(mut self, draft: &Draft, record: &mut Record) -> Result<Vec<String>> {
        let Gradebook {
            sheet,
            roster,
            column,
            ..
        } = self.gradebook;
        let mut columns: Vec<usize> = roster
            .needed
            .iter()
            .filter_map(|heading| sheet.find(heading))
            .collect();
        columns.extend(
            [Some(*column), roster.comments, roster.comment_format]
                .iter()
                .flatten(),
        );
        // Moodle reads a decimal point in every language.
        let sign = if roster.is_moodle {
            '.'
        } else {
            sheet.decimal_sign(*column)
        };

        let mut table = vec![
            columns
                .iter()
                .map(|&column| sheet.header.text(column).into())
                .collect(),
        ];
        for (person, row, score) in std::mem::take(&mut self.cells) {
            let mut changes = self.comment(person, row, draft, record)?;
            changes.insert(*column, score.replace('.', &sign.to_string()));
            let mut cells = Vec::new();
            for column in &columns {
                cells.push(
                    changes
                        .remove(column)
                        .unwrap_or(sheet.rows[person.row].text(*column).into()),
                );
            }
            table.push(cells);
            let sent = record.sent.entry(self.gradebook.cell(person)).or_default();
            sent.retain(|earlier| *earlier != score);
            sent.push(score);
        }

        // Blackboard tells by this extension that the text has tabs.
        let is_xls = record
            .export
            .as_ref()
            .is_some_and(|export| files::extension(&export.place.absolute) == "xls");
        let name = if is_xls { GRADEBOOKS[1] } else { GRADEBOOKS[0] };
        let heading = self.gradebook.heading();
        let mut notes = vec![format!(
            "No score changes in the column {heading:?}, so there is no {name}."
        )];
        if table.len() > 1 {
            draft.put(name, &sheet.write_alike(&table)?)?;
            let count = text::counted(table.len() - 1, "new score");
            let maximum = number(self.gradebook.maximum);
            notes[0] = format!("{name} has {count} in the column {heading:?}, out of {maximum}.");
        }
        for (title, entries) in &self.lists {
            let mut note = listed(title, entries).unwrap_or_default();
            if *title == THEIRS {
                note += &format!(
                    "\nTo replace those on purpose, run:{}",
                    command_with("--replace", &self.theirs.join(","))
                );
            }
            notes.push(note);
        }
        Ok(notes)
    }

    /// The cells that give a person their feedback, by their columns. A comment that a person has written stays.
    fn comment(
        &mut self,
        person: &Person,
        row: &Row,
        draft: &Draft,
        record: &mut Record,
    ) -> Result<BTreeMap<usize, String>> {
        let Gradebook { sheet, roster, .. } = self.gradebook;
        let mut changes = BTreeMap::new();
        let Some(column) = roster.comments else {
            return Ok(changes);
        };
        let held = sheet.rows[person.row].text(column);
        if held.is_empty() || record.comments.contains(&comment::fingerprint(held)) {
            let text = comment::html(&text::decode(&draft.read(&row.named.letter_name())?));
            record.comments.insert(comment::fingerprint(&text));
            changes.insert(column, text);
            changes.extend(roster.comment_format.map(|column| (column, "HTML".into())));
        } else {
            self.list(
                "The comment that was there is kept",
                with_id(&person.name, &person.id),
            );
        }
        Ok(changes)
    }
}
