//! A platform's export: whose row is whose, and what becomes of each cell in the homework's column.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};

use super::flags::{Flags, command, command_for_a_new_folder, command_with};
use super::record::Record;
use crate::feedback::phrases::number;
use crate::hand_in::{Student, matching};
use crate::platforms::{self, Column, Person, Roster};
use crate::sheet::{self, Sheet};

/// Canvas writes these for a student who is excused, and for one who was not given the assignment.
const EXEMPT: [&str; 2] = ["EX", "N/A"];

pub struct Gradebook {
    pub sheet: Sheet,
    pub roster: Roster,
    /// The column for the scores.
    pub column: usize,
    /// What the scores are scaled to.
    pub maximum: f64,
    /// For each student of the class, the indexes of their people in the roster. A team has several.
    people_of: Vec<Vec<usize>>,
    /// The scores that this folder's uploads have held, as [`Record::sent`] has them.
    pub sent: BTreeMap<String, Vec<String>>,
    may_overwrite: bool,
    /// The cells that `--replace` names.
    replaced: BTreeSet<String>,
}

/// What becomes of one cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// The upload has the score.
    Sent,
    /// The cell has the score already.
    Same,
    /// The cell has another score of ours, which only a regrade may change.
    Ours,
    /// The cell has what a person has entered.
    Theirs,
    Exempt,
    /// Moodle would skip the score.
    TooHigh,
}

impl Gradebook {
    /// Adds to the class each person who has handed in nothing, since the marks may give them a score.
    pub fn open(
        file: &[u8],
        flags: &Flags,
        record: &mut Record,
        class: &mut Vec<Student>,
    ) -> Result<Gradebook> {
        let (sheet, roster) = platforms::gradebook(file)?;
        let asked = flags.column.as_deref().or(record.column.as_deref());
        let column = choose_column(&sheet, &roster, asked)?;
        let maximum = match &column.maximum {
            Ok(maximum) => *maximum,
            Err(why) => bail!("{:?} takes no scores: {why}.", column.title),
        };
        record.column = Some(sheet.header.text(column.index).into());

        let mut people_of = vec![Vec::new(); class.len()];
        for (index, submission) in matching::submissions_of(&roster.people, class)
            .into_iter()
            .enumerate()
        {
            if let Some(submission) = submission {
                people_of[submission].push(index);
            } else {
                class.push(Student::absent(&roster.people[index]));
                people_of.push(vec![index]);
            }
        }
        Ok(Gradebook {
            column: column.index,
            sheet,
            roster,
            maximum,
            people_of,
            sent: BTreeMap::new(),
            may_overwrite: flags.overwrite,
            replaced: BTreeSet::new(),
        })
    }

    /// Takes in what the `last` run knew of the cells. A new export may show that an upload has arrived.
    pub fn recall(&mut self, last: &Record, record: &Record, replace: &[String]) -> Result<()> {
        let [before, now] = [last, record].map(|one| {
            one.export
                .clone()
                .map(|export| export.fingerprints)
                .unwrap_or_default()
        });
        let is_new = before != now;
        if is_new
            && now.last().is_some_and(|own| before.contains(own))
            && !self.shows_the_last_upload(last)
        {
            bail!(
                "the export is a copy of an earlier one than this folder has read last. Export the gradebook again, and run:{}\n\
                 If the gradebook has really gone back to that state, run:{}",
                command_with("--gradebook", "FRESH_EXPORT"),
                command_for_a_new_folder()
            );
        }
        let mut sent = last.sent.clone();
        let mut unknown: BTreeSet<String> = replace.iter().map(|id| sheet::id(id)).collect();
        for person in &self.roster.people {
            let (cell, held) = (self.cell(person), self.held(person));
            let scores = sent.entry(cell.clone()).or_default();
            // From now on, one of our earlier scores in this cell is one that a person has put back.
            if is_new && scores.last() == Some(&held) {
                *scores = vec![held.clone()];
            }
            if unknown.remove(&sheet::id(&person.id)) {
                scores.insert(0, held);
                self.replaced.insert(cell);
            }
        }
        if let Some(id) = unknown.first() {
            bail!(
                "nobody in the gradebook has the id {id:?}. To see the ids, run:{}",
                command(&["--replace"], &[])
            );
        }
        self.sent = sent;
        Ok(())
    }

    /// Whether something has been sent, and each of those cells has its latest score.
    fn shows_the_last_upload(&self, last: &Record) -> bool {
        let mut arrivals = Vec::new();
        for person in &self.roster.people {
            if let Some(score) = last
                .sent
                .get(&self.cell(person))
                .and_then(|scores| scores.last())
            {
                arrivals.push(*score == self.held(person));
            }
        }
        !arrivals.is_empty() && !arrivals.contains(&false)
    }

    pub fn heading(&self) -> &str {
        self.sheet.header.text(self.column)
    }

    /// The people whose score is that of the student with this index in the class.
    pub fn people(&self, student: usize) -> Vec<&Person> {
        self.people_of[student]
            .iter()
            .map(|&index| &self.roster.people[index])
            .collect()
    }

    /// The name that the gradebook has for a student. A team's lists its members.
    pub fn name(&self, index: usize, student: &Student) -> String {
        let mut people = self.people(index);
        people.retain(|person| !person.name.is_empty());
        let members: Vec<&str> = people.iter().map(|one| one.name.as_str()).collect();
        match people[..] {
            [] => student.name.clone(),
            [only] if !matching::is_team_of(student, only) => only.name.clone(),
            _ => format!("{}: {}", student.name, members.join(", ")),
        }
    }

    /// The name by which the folder remembers a person's cell.
    pub fn cell(&self, person: &Person) -> String {
        cell_name(self.heading(), person)
    }

    /// What a person's cell holds. A number is as the tool would write it, so that `2,50` is `2.5`.
    pub fn held(&self, person: &Person) -> String {
        let text = self.sheet.rows[person.row].text(self.column);
        if self.roster.placeholders.contains(&text) {
            return String::new();
        }
        sheet::number(text, 0.0).map_or(text.into(), number)
    }

    /// The score for a share of all points.
    pub fn scaled(&self, share: f64) -> String {
        number(share * self.maximum)
    }

    pub fn is_ours(&self, person: &Person) -> bool {
        self.sent[&self.cell(person)].contains(&self.held(person))
    }

    pub fn fate(&self, person: &Person, share: f64) -> Fate {
        let (cell, held, score) = (self.cell(person), self.held(person), self.scaled(share));
        let sent = &self.sent[&cell];
        let is_allowed =
            self.may_overwrite || self.replaced.contains(&cell) || sent.last() == Some(&score);
        // An upload with another score may have been imported since this export was made.
        let may_have_changed = self.is_ours(person) && sent.iter().any(|earlier| *earlier != score);
        if EXEMPT.iter().any(|word| word.eq_ignore_ascii_case(&held)) {
            Fate::Exempt
        } else if held == score && !may_have_changed {
            Fate::Same
        } else if !held.is_empty() && !self.is_ours(person) {
            Fate::Theirs
        } else if self.roster.is_moodle && share > 1.0 && score != self.scaled(1.0) {
            Fate::TooHigh
        } else if held.is_empty() || held == score || is_allowed {
            Fate::Sent
        } else {
            Fate::Ours
        }
    }

    /// Whether the platform is known to take this score. The newest Moodle skips a 0.
    pub fn takes(&self, share: f64) -> bool {
        !self.roster.is_moodle || self.scaled(share) != "0"
    }
}

pub fn cell_name(heading: &str, person: &Person) -> String {
    format!("{heading}, {}", sheet::id(&person.id))
}

/// The assignment with the heading or title that is `asked` for, or else the only one.
fn choose_column<'a>(sheet: &Sheet, roster: &'a Roster, asked: Option<&str>) -> Result<&'a Column> {
    let mut list = String::new();
    let mut candidates = Vec::new();
    for column in &roster.assignments {
        let heading = sheet.header.text(column.index);
        list += &format!("\n    {heading}");
        let names = [heading.to_lowercase(), column.title.to_lowercase()];
        if asked.is_none_or(|asked| names.contains(&asked.trim().to_lowercase())) {
            candidates.push(column);
        }
    }
    roster
        .assignments
        .first()
        .context("it has no column for an assignment. Create the assignment, and export again.")?;
    let trouble = match (&candidates[..], asked) {
        ([only], _) => return Ok(only),
        ([], Some(asked)) => format!("it has no column {asked:?} for an assignment, only these:"),
        _ => "the scores could go in any of these columns:".into(),
    };
    bail!(
        "{trouble}{list}\nName this homework's, which the folder then remembers:{}",
        command_with("--column", "HEADING")
    )
}
