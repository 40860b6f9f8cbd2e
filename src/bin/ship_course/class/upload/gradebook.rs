//! A platform's export: which row belongs to which person, and what becomes of each cell in the homework's column.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::class::flags::{Flags, command, command_with};
use crate::class::folder::last_run::LastRun;
use crate::feedback::phrases::number;
use crate::files;
use crate::platforms::{self, Column, Person, Platform, Remark, Roster};
use crate::sheet::{self, Sheet};

/// A person may enter a score at any time, so an older export no longer tells what the gradebook holds.
const FRESH_FOR: Duration = Duration::from_secs(60 * 60);
/// Canvas writes these for a student who is excused, and for one who was not given the assignment.
const EXEMPT: [&str; 2] = ["EX", "N/A"];

pub struct Gradebook {
    pub sheet: Sheet,
    pub roster: Roster,
    pub is_fresh: bool,
    /// The column for the scores.
    pub column: usize,
    /// What the scores are scaled to.
    pub maximum: f64,
    /// The scores that earlier uploads may have put into each cell, as [`LastRun::sent`] has them.
    pub sent: BTreeMap<String, Vec<String>>,
    /// The ids after `--overwrite`. An empty set stands for everyone.
    overwritten: Option<BTreeSet<String>>,
    /// The ids after `--replace`.
    replaced: BTreeSet<String>,
}

/// What becomes of one cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// The upload has the score.
    Sent,
    /// The cell has the score already.
    Same,
    /// The cell has another score of ours, which only a regrade may change.
    Regrade,
    /// The regrade was sent, but the cell has our earlier score. The upload was not imported, or a person has set the cell back.
    NotArrived,
    /// The cell has a score that did not come from this folder. A person may have entered it, or the platform's late policy.
    NotOurs,
    Exempt,
    /// The export says that this row should get no score.
    Closed(Remark),
    /// Moodle would skip the score.
    TooHigh,
}

impl Gradebook {
    /// `column` is the heading or title of the column for the scores. It may be empty if there is only one.
    pub fn open(path: &Path, column: &str, flags: &Flags, last: &LastRun) -> Result<Gradebook> {
        let file = files::read_within(path, sheet::MOST_MEGABYTES)?;
        let (sheet, roster) = platforms::gradebook(&file)?;
        let column = choose_column(&sheet, &roster, column)?;
        let maximum = match &column.maximum {
            Ok(maximum) => *maximum,
            Err(why) => bail!("{:?} takes no scores: {why}.", column.title),
        };
        // A date in the future comes from another computer's clock, and counts as now.
        let age = fs::metadata(path)?
            .modified()?
            .elapsed()
            .unwrap_or_default();
        let mut gradebook = Gradebook {
            is_fresh: age <= FRESH_FOR,
            column: column.index,
            maximum,
            sent: BTreeMap::new(),
            overwritten: flags.overwrite.as_deref().map(comparable),
            replaced: comparable(&flags.replace),
            sheet,
            roster,
        };

        let mut sent = last.sent.clone();
        let is_the_last_column = platforms::is_one_column(&last.column, gradebook.heading());
        let mut unknown = gradebook.replaced.clone();
        for person in &gradebook.roster.people {
            unknown.remove(&sheet::id(&person.id));
            if is_the_last_column
                && let Some(scores) = sent.remove(&cell_name(&last.column, person))
            {
                sent.insert(gradebook.cell(person), scores);
            }
            // Once our latest score has arrived, an earlier one in this cell is one that a person has put back.
            let held = gradebook.held(person);
            if let Some(scores) = sent.get_mut(&gradebook.cell(person))
                && scores.last() == Some(&held)
            {
                *scores = vec![held];
            }
        }
        if let Some(id) = unknown.first() {
            bail!(
                "nobody in it has the id {id:?}, which you have named after --replace. To see the ids, run:{}",
                command(&["replace"], &[])
            );
        }
        gradebook.sent = sent;
        Ok(gradebook)
    }

    pub fn is_from(&self, platform: Platform) -> bool {
        self.roster.platform == platform
    }

    pub fn heading(&self) -> &str {
        self.sheet.header.text(self.column)
    }

    /// The name by which `last-run.json` knows a person's cell.
    pub fn cell(&self, person: &Person) -> String {
        cell_name(self.heading(), person)
    }

    /// What a person's cell holds. A number is as the tool would write it, so that `2,50` is `2.5`.
    pub fn held(&self, person: &Person) -> String {
        let mut text = self.sheet.rows[person.row].text(self.column);
        let (words, in_brackets) = text.split_once('(').unwrap_or((text, ""));
        if self.roster.placeholders.contains(&words.trim_end()) {
            text = in_brackets.trim_end_matches(')');
        }
        sheet::number(text, 0.0).map_or(text.into(), number)
    }

    /// The score for a share of all points.
    pub fn scaled(&self, share: f64) -> String {
        number(share * self.maximum)
    }

    /// Whether the cell holds a score that an upload from this folder had.
    pub fn is_ours(&self, person: &Person) -> bool {
        let sent = self.sent.get(&self.cell(person));
        sent.is_some_and(|sent| sent.contains(&self.held(person)))
    }

    pub fn change(&self, person: &Person, share: f64) -> Change {
        let (id, held, score) = (sheet::id(&person.id), self.held(person), self.scaled(share));
        let last_sent = self
            .sent
            .get(&self.cell(person))
            .and_then(|sent| sent.last());
        let may_overwrite = self
            .overwritten
            .as_ref()
            .is_some_and(|ids| ids.is_empty() || ids.contains(&id));
        let is_free = held.is_empty() || self.replaced.contains(&id);
        if EXEMPT.iter().any(|word| word.eq_ignore_ascii_case(&held)) {
            Change::Exempt
        } else if held == score && self.is_ours(person) && last_sent != Some(&score) {
            // An upload with another score may have been imported since this export was made.
            Change::Sent
        } else if held == score {
            Change::Same
        } else if let Some(remark) = person.remark
            && remark != Remark::Draft
        {
            Change::Closed(remark)
        } else if !is_free && !self.is_ours(person) {
            Change::NotOurs
        } else if self.is_from(Platform::Moodle) && share > 1.0 && score != self.scaled(1.0) {
            Change::TooHigh
        } else if is_free || may_overwrite {
            Change::Sent
        } else if last_sent == Some(&score) {
            Change::NotArrived
        } else {
            Change::Regrade
        }
    }
}

fn comparable(ids: &[String]) -> BTreeSet<String> {
    ids.iter().map(|id| sheet::id(id)).collect()
}

pub fn cell_name(heading: &str, person: &Person) -> String {
    format!("{heading}, {}", sheet::id(&person.id))
}

/// The assignment with the heading or title that is `asked` for, or else the only one.
fn choose_column<'a>(sheet: &Sheet, roster: &'a Roster, asked: &str) -> Result<&'a Column> {
    if roster.assignments.is_empty() {
        bail!(
            "it is no export of a gradebook, since it has no column for an assignment. \
             Export the gradebook from Canvas, Moodle or Blackboard once the assignment is there, and name that file."
        );
    }
    let mut commands = String::new();
    let mut candidates = Vec::new();
    for column in &roster.assignments {
        let heading = sheet.header.text(column.index);
        commands += &command_with("column", heading);
        let names = [heading.to_lowercase(), column.title.to_lowercase()];
        if asked.is_empty()
            || names.contains(&asked.trim().to_lowercase())
            || platforms::is_one_column(asked, heading)
        {
            candidates.push(column);
        }
    }
    let trouble = match candidates[..] {
        [only] => return Ok(only),
        [] => format!("it has no column {asked:?} for an assignment."),
        _ => "the scores could go in several of its columns.".into(),
    };
    bail!("{trouble} Run the command with this homework's column:{commands}")
}
