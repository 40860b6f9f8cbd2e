//! Chooses among the ways in which a name in a download can be read, so that no work is filed under another student.
//!
//! On Canvas, `section_101_4711_90001_a.c` may be from the user 101 or from the group `section_101`.
//! On Blackboard, `Ships_ann_lee_attempt_…` may be from `ann_lee`, or from `lee` in the assignment `Ships_ann`.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use crate::files::kinds::prefer;
use crate::platforms::{self, Label, Platform, Roster};
use crate::sheet;

/// What is known of the class from outside the download's names.
#[derive(Default)]
pub struct Known {
    pub export: Option<Roster>,
    /// Names of files from downloads, each with the id of the student to whom it certainly belongs.
    pub names: Vec<(String, String)>,
}

/// The right label for each name. `known` is called only if some name can be read in several ways.
pub fn choose(
    mut readings: BTreeMap<String, Vec<Label>>,
    known: impl FnOnce() -> Result<Known>,
) -> Result<BTreeMap<String, Label>> {
    // One download is of one assignment, so all of Blackboard's names start with that assignment.
    let mut of_blackboard: Vec<String> = readings.keys().cloned().collect();
    of_blackboard.retain(|name| readings[name][0].platform == Platform::Blackboard);
    if let (Some(first), Some(last)) = (of_blackboard.first(), of_blackboard.last()) {
        for name in &of_blackboard {
            let all = readings.get_mut(name).unwrap();
            prefer(all, |label| {
                first.starts_with(&label.start) && last.starts_with(&label.start)
            });
        }
    }

    if readings.values().any(|all| all.len() > 1) {
        let known = known()?;
        let mut starts = BTreeSet::new();
        for all in readings.values().filter(|all| all.len() == 1) {
            starts.insert(all[0].start.clone());
        }
        for (name, id) in &known.names {
            let own = platforms::readings(name)
                .into_iter()
                .filter(|label| label.id == *id);
            starts.extend(own.map(|label| label.start));
        }
        for (name, all) in readings.iter_mut().filter(|(_, all)| all.len() > 1) {
            prefer(all, |label| starts.contains(&label.start));
            match &known.export {
                Some(roster) => narrow_by_the_export(all, roster),
                // Groups are often numbered, while few users have so short an id.
                None if all[0].platform == Platform::Canvas => {
                    prefer(all, |label| label.id.len() > 2)
                }
                None => {}
            }
            if let [one, other, ..] = &all[..] {
                bail!(
                    "{name} may be from the student {} or from the student {}. To tell which, `grade` needs an export of the gradebook. Name one after --gradebook; an old one will do. \
                     If that does not decide it, unpack the download, and move this student's files into a folder that is named after their id.",
                    one.id,
                    other.id
                );
            }
        }
    }
    Ok(readings
        .into_iter()
        .map(|(name, mut all)| (name, all.remove(0)))
        .collect())
}

fn narrow_by_the_export(all: &mut Vec<Label>, roster: &Roster) {
    let person = |label: &Label| {
        roster
            .people
            .iter()
            .find(|person| sheet::id(&person.id) == sheet::id(&label.id))
    };
    prefer(all, |label| person(label).is_some());
    if all[0].platform == Platform::Blackboard {
        let titles: Vec<String> = roster
            .assignments
            .iter()
            .map(|column| letters(&column.title))
            .collect();
        prefer(all, |label| titles.contains(&letters(&label.start)));
    } else {
        // Canvas starts a student's files with the student's name, and a group's with the group's.
        let is_own =
            person(&all[0]).is_none_or(|person| letters(&person.name) == letters(&all[0].name));
        if is_own {
            all.truncate(1);
        } else if all.len() > 1 {
            all.remove(0);
        }
    }
}

fn letters(text: &str) -> String {
    let mut letters = deunicode::deunicode(text).to_lowercase();
    letters.retain(|sign| sign.is_ascii_alphanumeric());
    letters
}
