//! Finds the submission of each person in a gradebook.

use super::student::Student;
use crate::platforms::{Person, Platform, moodle};
use crate::sheet;

/// For each person, the index of their submission in the class: their team's, or else the one with their id.
pub fn submissions_of(people: &[Person], class: &[Student]) -> Vec<Option<usize>> {
    let mut names = Vec::new();
    let mut ids = Vec::new();
    for student in class {
        names.push(moodle::team_in_download(&student.name));
        ids.push(sheet::id(student.key()));
    }
    let teams = people.iter().map(|one| moodle::team_in_download(&one.team));
    let by_team: Vec<Option<usize>> = teams.map(|team| only_position(&names, &team)).collect();

    let mut submissions = by_team.clone();
    for (person, submission) in people.iter().zip(&mut submissions) {
        if submission.is_none()
            && let Some(index) = only_position(&ids, &sheet::id(&person.id))
        {
            // In Moodle, a team's number may also be that of some participant.
            let student = &class[index];
            let is_own =
                student.platform != Platform::Moodle || moodle::is_own(&student.name, person);
            if is_own && !by_team.contains(&Some(index)) {
                *submission = Some(index);
            }
        }
    }
    submissions
}

/// If two submissions could be meant, neither is taken.
fn only_position(keys: &[String], wanted: &str) -> Option<usize> {
    if wanted.is_empty() || keys.iter().filter(|key| *key == wanted).count() > 1 {
        return None;
    }
    keys.iter().position(|key| key == wanted)
}

/// Whether the submission is that of this person's team.
pub fn is_team_of(student: &Student, person: &Person) -> bool {
    !person.team.is_empty()
        && moodle::team_in_download(&student.name) == moodle::team_in_download(&person.team)
}
