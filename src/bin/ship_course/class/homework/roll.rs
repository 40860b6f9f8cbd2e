//! Lists the class: everyone who has a hand-in, and everyone else whom the export or the marks sheet names.

use std::collections::BTreeSet;

use super::hand_ins::StudentFolder;
use super::marks_sheet::MarksSheet;
use super::students::{self, NOTHING, Named};
use crate::class::folder::last_run::LastRun;
use crate::hand_in::{Student, matching};
use crate::platforms::Person;
use crate::sheet;

/// Returns the class. `people` has everyone in this run's export, and is empty without an export.
pub fn class(
    mut folders: Vec<StudentFolder>,
    people: &[Person],
    marks_sheet: Option<&MarksSheet>,
    last: &LastRun,
) -> Vec<Named> {
    folders.sort_by_cached_key(|folder| {
        let student = &folder.latest().about.student;
        (student.name.to_lowercase(), student.id.clone())
    });
    let present = folders.iter().map(|one| one.latest().about.student.clone());
    let present: Vec<Student> = present.collect();
    let mut members = vec![Vec::new(); present.len()];
    let mut absent = Vec::new();
    let mut listed = BTreeSet::new();
    for (person, index) in people
        .iter()
        .zip(matching::submissions_of(people, &present))
    {
        if let Some(index) = index {
            members[index].push(person.clone());
        } else {
            listed.insert(sheet::id(&person.id));
            absent.push(Student::absent(person));
            members.push(vec![person.clone()]);
        }
    }

    let mut others = marks_sheet.map(MarksSheet::absent).unwrap_or_default();
    // A sheet may have lost its stamps, and its rows must still find their students.
    for (key, got) in last.students.iter().filter(|(_, got)| got.work == NOTHING) {
        others.push(Person {
            id: key.trim_end_matches('+').into(),
            name: got.name.clone(),
            ..Person::default()
        });
    }
    for (person, index) in others
        .iter()
        .zip(matching::submissions_of(&others, &present))
    {
        if index.is_none() && listed.insert(sheet::id(&person.id)) {
            absent.push(Student::absent(person));
        }
    }

    let mut class = students::class(folders, absent);
    for (named, people) in class.iter_mut().zip(members) {
        named.people = people;
        if let Some(name) = name_in_the_export(&named.student, named.people.clone()) {
            named.name = name;
        } else if let Some(got) = last.students.get(&named.key)
            && !got.name.is_empty()
        {
            named.name = got.name.clone();
        }
    }
    class
}

/// A team's name lists its members.
fn name_in_the_export(student: &Student, mut people: Vec<Person>) -> Option<String> {
    people.retain(|person| !person.name.is_empty());
    let names: Vec<&str> = people.iter().map(|one| one.name.as_str()).collect();
    match &people[..] {
        [] => None,
        [only] if !matching::is_team_of(student, only) => Some(only.name.clone()),
        _ => Some(format!("{}: {}", student.name, names.join(", "))),
    }
}
