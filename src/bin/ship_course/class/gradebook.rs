//! Fills scores into a platform's gradebook, and loses nothing that it holds.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::column::{self, EarlierColumn};
use super::row::Row;
use crate::platforms::{self, Person, Roster, comment};
use crate::report::phrases::{listed, number, with_id};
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
    pub maximum: Option<f64>,
    /// For each of the roster's people, the index of their submission in the class.
    submissions: Vec<Option<usize>>,
}

/// What a run has been told, and what it knows from earlier ones.
pub struct Terms<'a> {
    pub total: f64,
    pub may_overwrite: bool,
    /// The fingerprints of the comments that earlier runs have written.
    pub our_comments: &'a BTreeSet<String>,
}

/// The filled-in file, and what it does.
#[derive(Default)]
pub struct Filled {
    pub file: Vec<u8>,
    /// What the instructor must know about it.
    pub notes: Vec<String>,
    /// The indexes in the class of those whose score it changes.
    pub changed: BTreeSet<usize>,
    pub is_a_regrade: bool,
}

/// The changes to the sheet, and the lists of people that the instructor is shown.
#[derive(Default)]
struct Filling {
    changes: Vec<Change>,
    new_scores: usize,
    kept_scores: Vec<String>,
    overwritten: Vec<String>,
    exempt: Vec<String>,
    too_high: Vec<String>,
    zeros: Vec<String>,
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

    /// Adds to the class each person who has handed in nothing, since the marks may give them a score.
    pub fn add_the_absent(&mut self, class: &mut Vec<Student>) {
        for (person, submission) in self.roster.people.iter().zip(&mut self.submissions) {
            if submission.is_none() {
                *submission = Some(class.len());
                class.push(Student::absent(person));
            }
        }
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

    pub fn fill(
        &self,
        rows: &[Row],
        terms: &Terms,
        letter: impl Fn(&Row) -> Result<String>,
    ) -> Result<Filled> {
        let by_index: HashMap<usize, &Row> =
            rows.iter().map(|row| (row.named.index, row)).collect();
        let mut filled = Filled::default();
        let mut filling = Filling::default();
        let sign = if self.roster.is_moodle {
            '.'
        } else {
            self.sheet.decimal_sign(self.column)
        };
        for (person, submission) in self.roster.people.iter().zip(&self.submissions) {
            let Some(row) = submission.and_then(|index| by_index.get(&index)) else {
                filling.without_work.push(with_id(&person.name, &person.id));
                continue;
            };
            let Some(score) = row.score else { continue };
            let scaled = number(score / terms.total * self.maximum.unwrap_or(terms.total));
            let scaled = scaled.replace('.', &sign.to_string());
            let Some(is_new) = self.enter_score(person, scaled, terms, &mut filling) else {
                continue;
            };
            if is_new {
                filled.changed.insert(row.named.index);
            }
            if let Some(column) = self.roster.comments {
                self.enter_comment(person, column, &letter(row)?, is_new, terms, &mut filling);
            }
        }
        filled.notes = self.notes(&filling, rows, terms.total);
        filled.is_a_regrade = !filling.overwritten.is_empty();
        // Moodle exports comments without their form, and would store them so from a row that is sent back.
        filled.file = self.sheet.with(filling.changes, !self.roster.is_moodle);
        Ok(filled)
    }

    /// Returns whether the score is new, or `None` if the cell keeps something else.
    fn enter_score(
        &self,
        person: &Person,
        score: String,
        terms: &Terms,
        filling: &mut Filling,
    ) -> Option<bool> {
        let held = self.sheet.rows[person.row].text(self.column);
        let shown = with_id(&person.name, &person.id);
        if column::is_exempt(held) {
            filling.exempt.push(format!("{shown} has {held}"));
            return None;
        }
        if rounded(held) == rounded(&score) {
            return Some(false);
        }
        if !column::is_empty(&self.roster, held) {
            if !terms.may_overwrite {
                let note = format!("{shown} has {held}, not {score}");
                filling.kept_scores.push(note);
                return None;
            }
            let note = format!("{shown} had {held}, and has {score}");
            filling.overwritten.push(note);
        }
        let points = sheet::number(&score, 0.0).unwrap_or_default();
        if points > self.maximum.unwrap_or(terms.total) {
            filling.too_high.push(format!("{shown} has {score}"));
        } else if points == 0.0 && self.roster.is_moodle {
            filling.zeros.push(shown);
        }
        filling.new_scores += 1;
        filling.changes.push(Change {
            row: person.row,
            column: self.column,
            text: score,
        });
        Some(true)
    }

    /// A comment that a person has written always stays. One of ours goes with its score.
    fn enter_comment(
        &self,
        person: &Person,
        column: usize,
        letter: &str,
        has_new_score: bool,
        terms: &Terms,
        filling: &mut Filling,
    ) {
        let row = person.row;
        let held = self.sheet.rows[row].text(column);
        let text = comment::html(letter);
        let fingerprint = comment::fingerprint(held);
        let is_up_to_date = fingerprint == comment::fingerprint(&text);
        let is_ours = is_up_to_date || terms.our_comments.contains(&fingerprint);
        if is_up_to_date && !has_new_score {
            return;
        }
        if !held.is_empty() && !(is_ours && (has_new_score || terms.may_overwrite)) {
            filling
                .kept_comments
                .push(with_id(&person.name, &person.id));
            return;
        }
        filling.changes.push(Change { row, column, text });
        if let Some(column) = self.roster.comment_format {
            let text = "HTML".into();
            filling.changes.push(Change { row, column, text });
        }
    }

    fn notes(&self, filling: &Filling, rows: &[Row], total: f64) -> Vec<String> {
        let matched: BTreeSet<&usize> = self.submissions.iter().flatten().collect();
        let mut unmatched = Vec::new();
        for row in rows
            .iter()
            .filter(|row| !matched.contains(&row.named.index))
        {
            unmatched.push(row.named.shown());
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
        let title = if self.roster.is_moodle {
            "Moodle skips a score above the maximum, so lower these in the marks sheet"
        } else {
            "Above the maximum"
        };
        notes.extend(listed(title, &filling.too_high));
        let title =
            "The newest Moodle skips a score of 0, so see that these arrive, or enter them there";
        notes.extend(listed(title, &filling.zeros));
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
