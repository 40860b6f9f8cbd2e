//! Finds the submission of each person in a gradebook.

use std::collections::{BTreeMap, BTreeSet};

use super::student::Student;
use crate::platforms::{Person, Platform, moodle};
use crate::sheet;

/// For each person, the index of their submission in the class: their team's, or else the one with their id.
pub fn submissions_of(people: &[Person], class: &[Student]) -> Vec<Option<usize>> {
    let names = indexes(
        class
            .iter()
            .map(|student| moodle::team_in_download(&student.name)),
    );
    let ids = indexes(class.iter().map(|student| sheet::id(student.key())));
    let mut by_team: Vec<Option<usize>> = Vec::new();
    for person in people {
        let team = moodle::team_in_download(&person.team);
        by_team.push(names.get(&team).copied().flatten());
    }
    let of_a_team: BTreeSet<&usize> = by_team.iter().flatten().collect();

    let mut submissions = by_team.clone();
    for (person, submission) in people.iter().zip(&mut submissions) {
        if submission.is_none()
            && let Some(&Some(index)) = ids.get(&sheet::id(&person.id))
        {
            // In Moodle, a team's number may also be that of some participant.
            let student = &class[index];
            let is_own =
                student.platform != Platform::Moodle || moodle::is_own(&student.name, person);
            if is_own && !of_a_team.contains(&index) {
                *submission = Some(index);
            }
        }
    }
    submissions
}

/// The index of each key that is not empty. If two submissions have one key, neither is taken.
fn indexes(keys: impl Iterator<Item = String>) -> BTreeMap<String, Option<usize>> {
    let mut indexes = BTreeMap::new();
    for (index, key) in keys.enumerate() {
        let is_shared = key.is_empty() || indexes.contains_key(&key);
        indexes.insert(key, if is_shared { None } else { Some(index) });
    }
    indexes
}

/// Whether the submission is that of this person's team.
pub fn is_team_of(student: &Student, person: &Person) -> bool {
    !person.team.is_empty()
        && moodle::team_in_download(&student.name) == moodle::team_in_download(&person.team)
}
