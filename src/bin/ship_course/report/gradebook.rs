//! Fills scores into a platform's gradebook, and loses nothing that it holds.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::{EarlierColumn, Row, column, listed, number, with_id};
use crate::platforms::{self, Person, Platform, Roster, moodle};
use crate::sheet::{self, Change, Sheet};
use crate::submissions::Student;
use crate::text;

pub struct Gradebook {
    /// That of the filled copy.
    pub file_name: &'static str,
    sheet: Sheet,
    roster: Roster,
    /// The column for the scores, and its maximum if the sheet has one.
    column: usize,
    maximum: Option<f64>,
    /// For each of the roster's people, the index of their submission in the class.
    submissions: Vec<Option<usize>>,
}

/// What was done to the cells, and whose were left alone.
#[derive(Default)]
struct Filling {
    changes: Vec<Change>,
    new_scores: usize,
    exempt: Vec<String>,
    other_scores: Vec<String>,
    replaced: Vec<String>,
    other_comments: Vec<String>,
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
        let read = || {
            let (sheet, roster) = platforms::gradebook(&file)?;
            let chosen = &roster.assignments[column::choose(&sheet, &roster, asked, earlier)?];
            let refusal = |why| anyhow!("{:?} takes no scores: {why}.", chosen.title);
            // Blackboard tells by this extension that the text has tabs.
            let is_xls = path
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case("xls"));
            anyhow::Ok(Gradebook {
                file_name: if is_xls {
                    "gradebook.xls"
                } else {
                    "gradebook.csv"
                },
                column: chosen.index,
                maximum: chosen.maximum.clone().map_err(refusal)?,
                submissions: match_people(&roster.people, class),
                sheet,
                roster,
            })
        };
        read().with_context(|| format!("cannot use the gradebook {shown}"))
    }

    pub fn heading(&self) -> &str {
        self.sheet.header.text(self.column)
    }

    /// For each student of the class, the name that the gradebook has. A team's lists its members.
    pub fn names(&self, class: &[Student]) -> Vec<String> {
        let mut people: Vec<Vec<&Person>> = vec![Vec::new(); class.len()];
        for (person, submission) in self.roster.people.iter().zip(&self.submissions) {
            if let Some(index) = submission.filter(|_| !person.name.is_empty()) {
                people[index].push(person);
            }
        }
        let name = |(student, people): (&Student, Vec<&Person>)| match people[..] {
            [] => student.name.clone(),
            [only] if !is_team_of(student, only) => only.name.clone(),
            _ => {
                let members: Vec<&str> = people.iter().map(|one| one.name.as_str()).collect();
                format!("{}: {}", student.name, members.join(", "))
            }
        };
        class.iter().zip(people).map(name).collect()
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
        let mut filling = Filling::default();
        for (person, submission) in self.roster.people.iter().zip(&self.submissions) {
            let Some(row) = submission.map(|index| &rows[index]) else {
                filling.without_work.push(with_id(&person.name, &person.id));
                continue;
            };
            let Some(score) = row.score else { continue };
            let scaled = number(score / total * self.maximum.unwrap_or(total));
            let scaled = scaled.replace('.', &sign.to_string());
            if self.enter_score(person, scaled, may_overwrite, &mut filling)
                && let Some(column) = self.roster.comments
            {
                let comment = Change {
                    row: person.row,
                    column,
                    text: moodle::comment(&letter(row)?),
                };
                self.enter_comment(person, comment, may_overwrite, &mut filling);
            }
        }
        let notes = self.notes(&filling, rows, total);
        Ok((self.sheet.with(filling.changes), notes))
    }

    /// Returns whether the cell now holds the score.
    fn enter_score(
        &self,
        person: &Person,
        score: String,
        may_overwrite: bool,
        filling: &mut Filling,
    ) -> bool {
        let held = self.sheet.rows[person.row].text(self.column);
        let value = |text| sheet::number(text, 0.0).ok().map(number);
        let shown = with_id(&person.name, &person.id);
        if column::is_exempt(held) {
            filling.exempt.push(format!("{shown} has {held}"));
            return false;
        }
        if value(held) == value(&score) {
            return true;
        }
        if !column::is_empty(&self.roster, held) {
            if !may_overwrite {
                filling
                    .other_scores
                    .push(format!("{shown} has {held}, not {score}"));
                return false;
            }
            filling
                .replaced
                .push(format!("{shown} had {held}, and has {score}"));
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
    fn enter_comment(
        &self,
        person: &Person,
        comment: Change,
        may_overwrite: bool,
        filling: &mut Filling,
    ) {
        let held = self.sheet.rows[person.row].text(comment.column);
        if held.is_empty() || (may_overwrite && moodle::is_our_comment(held)) {
            filling.changes.push(comment);
        } else if held != comment.text {
            filling
                .other_comments
                .push(with_id(&person.name, &person.id));
        }
    }

    fn summary(&self, filling: &Filling, total: f64) -> String {
        let scale = match self.maximum {
            Some(maximum) => format!("out of {}.", number(maximum)),
            None => format!(
                "but the sheet gives it no Points Possible. The scores are out of {}, unscaled: check that before you upload.",
                number(total)
            ),
        };
        let count = text::counted(filling.new_scores, "new score");
        format!(
            "{} has {count} in the column {:?}, {scale}",
            self.file_name,
            self.heading()
        )
    }

    fn notes(&self, filling: &Filling, rows: &[Row], total: f64) -> Vec<String> {
        let mut unmatched: Vec<Option<&Row>> = rows.iter().map(Some).collect();
        self.submissions
            .iter()
            .flatten()
            .for_each(|&index| unmatched[index] = None);
        let unmatched: Vec<String> = unmatched
            .iter()
            .flatten()
            .map(|row| row.named.shown())
            .collect();
        let done = self.summary(filling, total);
        let lists = [
            (
                "Kept, since the cell holds another score (--overwrite replaces it)",
                &filling.other_scores,
            ),
            ("Overwritten", &filling.replaced),
            ("Kept, since the student is exempt", &filling.exempt),
            (
                "The comment that was there is kept",
                &filling.other_comments,
            ),
            ("Handed in, but not in the gradebook", &unmatched),
            (
                "In the gradebook, but handed in nothing",
                &filling.without_work,
            ),
        ];
        let lists = lists
            .into_iter()
            .filter_map(|(title, names)| listed(title, names));
        [done].into_iter().chain(lists).collect()
    }
}

fn is_team_of(student: &Student, person: &Person) -> bool {
    !person.team.is_empty()
        && moodle::team_in_download(&student.name) == moodle::team_in_download(&person.team)
}

/// A person has their team's submission, or else the one with their id. If two could be meant, neither is.
fn match_people(people: &[Person], class: &[Student]) -> Vec<Option<usize>> {
    let index_by = |key: &dyn Fn(&Student) -> String| {
        let mut map: HashMap<String, Option<usize>> = HashMap::new();
        for (index, student) in class.iter().enumerate() {
            map.entry(key(student))
                .and_modify(|only| *only = None)
                .or_insert(Some(index));
        }
        map
    };
    let by_team = index_by(&|student| moodle::team_in_download(&student.name));
    let team = |person: &Person| {
        let name = Some(moodle::team_in_download(&person.team)).filter(|name| !name.is_empty())?;
        *by_team.get(&name)?
    };
    let teams: HashSet<usize> = people.iter().filter_map(team).collect();
    let by_id = index_by(&|student| sheet::id(student.key()));
    let own = |person: &Person| {
        let index = (*by_id.get(&sheet::id(&person.id))?)?;
        let student = &class[index];
        let is_another =
            student.platform == Platform::Moodle && !moodle::is_own(&student.name, person);
        (!is_another && !teams.contains(&index)).then_some(index)
    };
    people
        .iter()
        .map(|person| team(person).or_else(|| own(person)))
        .collect()
}
