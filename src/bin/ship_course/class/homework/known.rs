//! Finds the student whom a row of the marks sheet names.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::students::{NOTHING, Named};
use crate::files::{kinds, text};
use crate::platforms::Platform;
use crate::sheet;

/// Finds students by the texts that a row may have for them.
pub struct Known<'a> {
    class: &'a [Named],
    /// The indexes of the students with each id.
    by_id: HashMap<String, Vec<usize>>,
    /// The indexes of the students with each id, name in the download and name in the gradebook.
    by_name: HashMap<String, Vec<usize>>,
}

impl Known<'_> {
    pub fn new(class: &[Named]) -> Known<'_> {
        let mut by_id: HashMap<String, Vec<usize>> = HashMap::new();
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, Named { student, name, .. }) in class.iter().enumerate() {
            by_id
                .entry(comparable(student.key()))
                .or_default()
                .push(index);
            for name in [student.key(), &student.name, name] {
                let indexes = by_name.entry(comparable(name)).or_default();
                indexes.push(index);
                indexes.dedup();
            }
        }
        Known {
            class,
            by_id,
            by_name,
        }
    }

    pub fn has_id(&self, id: &str) -> bool {
        self.by_id.contains_key(&comparable(id))
    }

    /// The index of the student with this id, or with this name if the id is empty.
    pub fn find(&self, id: &str, name: &str, has_a_stamp: bool) -> Result<usize> {
        let (heading, text, indexes) = match (id, name) {
            ("", "") => bail!("it names no student. Fill in the id"),
            ("", name) => ("student", name, &self.by_name),
            (id, _) => ("id", id, &self.by_id),
        };
        let mut found = indexes.get(&comparable(text)).cloned().unwrap_or_default();
        let namesakes = self
            .by_name
            .get(&comparable(name))
            .cloned()
            .unwrap_or_default();
        // A team also answers to the names of its members, which are part of the name that is shown.
        let answers =
            |index: &usize| self.class[*index].name.contains(name) || namesakes.contains(index);
        // In Moodle, a team's number may also be that of a participant who handed in nothing.
        if found
            .iter()
            .any(|&index| self.class[index].hand_ins.is_empty())
        {
            kinds::prefer(&mut found, answers);
            kinds::prefer(&mut found, |&index| !self.class[index].hand_ins.is_empty());
        }
        let student = match found[..] {
            [only] => only,
            [] => bail!(
                "no submission has the {heading} {text:?}. Use one from grades.csv, or delete the row. \
                 For a student who has handed in nothing, write {NOTHING} in the column work"
            ),
            _ => {
                bail!("several submissions have the {heading} {text:?}. Give each an id of its own")
            }
        };
        // An id and a name disagree if someone has sorted one column alone, or has typed a member's number for the team's.
        let may_be_a_teams =
            !has_a_stamp && self.class[student].student.platform == Platform::Moodle;
        if !answers(&student)
            && (may_be_a_teams || (0..self.class.len()).any(|other| answers(&other)))
        {
            bail!("the id {text:?} is not that of {name:?}. Correct one of the two");
        }
        Ok(student)
    }
}

/// An id or name without what the blank sheet or a spreadsheet may have changed.
fn comparable(text: &str) -> String {
    sheet::id(&text::one_line(text).replace(";'", ";"))
}
