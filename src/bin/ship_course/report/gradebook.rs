//! Fills scores into a platform's gradebook, and loses nothing that it holds.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::column::{self, EarlierColumn};
use super::phrases::{listed, number, with_id};
use super::row::Row;
use crate::platforms::{self, Person, Roster, moodle};
use crate::sheet::{self, Change, Sheet};
use crate::submissions::{Student, matching};
use crate::{files, text};

pub struct Gradebook {
    /// The name under which the filled copy is saved.
    pub file_name: &'static str,
    sheet: Sheet,
    roster: Roster,
    /// The column for the scores.
    column: usize,
    /// What the scores are scaled to, if the sheet says.
    maximum: Option<f64>,
    /// For each of the roster's people, the index of their submission in the class.
    submissions: Vec<Option<usize>>,
}

/// The changes to the sheet, and the lists of people that the instructor is shown.
#[derive(Default)]
struct Filling {
    may_overwrite: bool,
    changes: Vec<Change>,
    new_scores: usize,
    kept_scores: Vec<String>,
    overwritten: Vec<String>,
    exempt: Vec<String>,
    kept_comments: Vec<String>,
    without_work: Vec<String>,
}

impl Gradebook {
    /// `asked` names the column for the scores.
    pub fn open(
        path: &Path,
        class: &[Student],
        asked: Option<&str>,
        earlier: &EarlierColumn,
    ) -> Result<Gradebook> {
        let shown = path.display();
        let file = fs::read(path).with_context(|| format!("cannot read the gradebook {shown}"))?;
        let mut gradebook = Gradebook::parse(&file, class, asked, earlier)
            .with_context(|| format!("cannot use the gradebook {shown}"))?;
        // Blackboard tells by this extension that the text has tabs.
        if files::extension(&shown.to_string()) == "xls" {
            gradebook.file_name = "gradebook.xls";
        }
        Ok(gradebook)
    }

    fn parse(
        file: &[u8],
        class: &[Student],
        asked: Option<&str>,
        earlier: &EarlierColumn,
    ) -> Result<Gradebook> {
        let (sheet, roster) = platforms::gradebook(file)?;
        let chosen = column::choose(&sheet, &roster, asked, earlier)?;
        let maximum = match &chosen.maximum {
            Ok(maximum) => *maximum,
            Err(why) => bail!("{:?} takes no scores: {why}.", chosen.title),
        };
        Ok(Gradebook {
            file_name: "gradebook.csv",
            column: chosen.index,
            maximum,
            submissions: matching::submissions_of(&roster.people, class),
            sheet,
            roster,
        })
    }

    pub fn heading(&self) -> &str {
        self.sheet.header.text(self.column)
    }

    /// For each student of the class, the name that the gradebook has. A team's lists its members.
    pub fn names(&self, class: &[Student]) -> Vec<String> {
        let mut people_of: Vec<Vec<&Person>> = vec![Vec::new(); class.len()];
        for (person, submission) in self.roster.people.iter().zip(&self.submissions) {
            if let Some(index) = *submission
                && !person.name.is_empty()
            {
                people_of[index].push(person);
            }
        }
        let mut names = Vec::new();
        for (student, people) in class.iter().zip(people_of) {
            let members: Vec<&str> = people.iter().map(|one| one.name.as_str()).collect();
            names.push(match people[..] {
                [] => student.name.clone(),
                [only] if !matching::is_team_of(student, only) => only.name.clone(),
                _ => format!("{}: {}", student.name, members.join(", ")),
            });
        }
        names
    }

    /// The filled-in file, and what the instructor must know about it.
    pub fn fill(
        &self,
        rows: &[Row],
        total: f64,
        may_overwrite: bool,
        letter: impl Fn(&Row) -> Result<String>,
    ) -> Result<(Vec<u8>, Vec<String>)> {
        let sign = if self.roster.needs_decimal_point {
            '.'
        } else {
            self.sheet.decimal_sign(self.column)
        };
        let mut filling = Filling {
            may_overwrite,
            ..Filling::default()
        };
        for (person, submission) in self.roster.people.iter().zip(&self.submissions) {
            let Some(row) = submission.map(|index| &rows[index]) else {
                filling.without_work.push(with_id(&person.name, &person.id));
                continue;
            };
            let Some(score) = row.score else { continue };
            let scaled = number(score / total * self.maximum.unwrap_or(total));
            let scaled = scaled.replace('.', &sign.to_string());
            let holds_score = self.enter_score(person, scaled, &mut filling);
            if holds_score && let Some(column) = self.roster.comments {
                self.enter_comment(person, column, &letter(row)?, &mut filling);
            }
        }
        let notes = self.notes(&filling, rows, total);
        Ok((self.sheet.with(filling.changes), notes))
    }

    /// Returns whether the cell now holds the score.
    fn enter_score(&self, person: &Person, score: String, filling: &mut Filling) -> bool {
        let held = self.sheet.rows[person.row].text(self.column);
        let shown = with_id(&person.name, &person.id);
        if column::is_exempt(held) {
            filling.exempt.push(format!("{shown} has {held}"));
            return false;
        }
        if rounded(held) == rounded(&score) {
            return true;
        }
        if !column::is_empty(&self.roster, held) {
            if !filling.may_overwrite {
                let note = format!("{shown} has {held}, not {score}");
                filling.kept_scores.push(note);
                return false;
            }
            let note = format!("{shown} had {held}, and has {score}");
            filling.overwritten.push(note);
        }
        filling.new_scores += 1;
        filling.changes.push(Change {
            row: person.row,
            column: self.column,
            text: score,
        });
        true
    }

    /// A comment that a person has written always stays.
    fn enter_comment(&self, person: &Person, column: usize, letter: &str, filling: &mut Filling) {
        let row = person.row;
        let held = self.sheet.rows[row].text(column);
        let text = moodle::comment(letter);
        if held.is_empty() || (filling.may_overwrite && moodle::is_our_comment(held)) {
            filling.changes.push(Change { row, column, text });
        } else if held != text {
            let shown = with_id(&person.name, &person.id);
            filling.kept_comments.push(shown);
        }
    }

    fn notes(&self, filling: &Filling, rows: &[Row], total: f64) -> Vec<String> {
        let mut unmatched = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            if !self.submissions.contains(&Some(index)) {
                unmatched.push(row.named.shown());
            }
        }
        let scale = match self.maximum {
            Some(maximum) => format!("out of {}.", number(maximum)),
            None => format!(
                "but the sheet gives it no Points Possible. The scores are out of {}, unscaled: check that before you upload.",
                number(total)
            ),
        };
        let mut notes = vec![format!(
            "{} has {} in the column {:?}, {scale}",
            self.file_name,
            text::counted(filling.new_scores, "new score"),
            self.heading()
        )];
        let title = "Kept, since the cell holds another score (--overwrite replaces it)";
        notes.extend(listed(title, &filling.kept_scores));
        notes.extend(listed("Overwritten", &filling.overwritten));
        notes.extend(listed("Kept, since the student is exempt", &filling.exempt));
        let title = "The comment that was there is kept";
        notes.extend(listed(title, &filling.kept_comments));
        notes.extend(listed("Handed in, but not in the gradebook", &unmatched));
        let title = "In the gradebook, but handed in nothing";
        notes.extend(listed(title, &filling.without_work));
        notes
    }
}

/// A cell's number as the tool would write it, so that `2,50` and `2.5` are the same score.
fn rounded(cell: &str) -> Option<String> {
    sheet::number(cell, 0.0).ok().map(number)
}
