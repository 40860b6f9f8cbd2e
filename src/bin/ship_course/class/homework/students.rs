//! The students of a homework, and the names by which reports and their files know them.

use std::collections::HashSet;

use super::hand_ins::{Kept, StudentFolder};
use super::marks::Marks;
use crate::feedback::phrases::with_id;
use crate::hand_in::Student;
use crate::platforms::{Person, Remark};
use crate::sheet;

/// This stands in place of a stamp for a student who has handed in nothing.
pub const NOTHING: &str = "nothing";

/// A student or a team in the class.
#[derive(Default)]
pub struct Named {
    pub student: Student,
    /// The gradebook's name for the student, if an export has given one.
    pub name: String,
    pub file_name: String,
    /// The student's id in the form in which ids are compared. No other student has it.
    pub key: String,
    /// The last hand-in counts. A student who has handed in nothing has none.
    pub hand_ins: Vec<Kept>,
    /// The people in this run's export who get this student's score. A team has several.
    pub people: Vec<Person>,
    /// The marks for the hand-in that counts.
    pub marks: Marks,
    /// The filled cells in all the student's rows of the marks sheet, also in the rows for other hand-ins.
    pub cells: Vec<(String, String)>,
}

/// The class: those who have handed in, in the order of their folders, and then the `absent` ones.
pub fn class(folders: Vec<StudentFolder>, absent: Vec<Student>) -> Vec<Named> {
    let mut file_names = FileNames::besides(&folders);
    let mut all = Vec::new();
    for folder in folders {
        let student = folder.latest().about.student.clone();
        all.push((student, folder.name, folder.hand_ins));
    }
    for student in absent {
        let file_name = file_names.next(&student.name, &student.id);
        all.push((student, file_name, Vec::new()));
    }
    let mut keys = HashSet::new();
    let mut class = Vec::new();
    for (student, file_name, hand_ins) in all {
        let mut key = sheet::id(student.key());
        // In Moodle, a team's number may also be that of a participant who has handed in nothing.
        while !keys.insert(key.clone()) {
            key.push('+');
        }
        class.push(Named {
            name: student.name.clone(),
            student,
            file_name,
            key,
            hand_ins,
            ..Named::default()
        });
    }
    class
}

impl Named {
    /// The stamp of the hand-in that counts.
    pub fn stamp(&self) -> &str {
        self.hand_ins
            .last()
            .map_or(NOTHING, |kept| &kept.about.work)
    }

    /// Moodle would attach a feedback file to a reopened attempt, which is empty.
    pub fn may_get_feedback(&self) -> bool {
        let mut remarks = self.people.iter().flat_map(|person| person.remark);
        !remarks.any(|remark| matches!(remark, Remark::Reopened | Remark::Unreadable))
    }

    pub fn letter_name(&self) -> String {
        format!("feedback/{}.txt", self.file_name)
    }

    pub fn shown(&self) -> String {
        with_id(&self.name, &self.student.id)
    }

    /// The name in plain small letters and then the id, so that Émile stands between Elif and Eva.
    pub fn sort_key(&self) -> String {
        deunicode::deunicode(&format!("{} {}", self.name, self.student.key())).to_lowercase()
    }
}

/// Hands out file names that every file system takes, and that no other student has.
#[derive(Default)]
pub struct FileNames {
    taken: HashSet<String>,
}

impl FileNames {
    pub fn besides(taken: &[StudentFolder]) -> FileNames {
        FileNames {
            taken: taken.iter().map(|one| one.name.to_lowercase()).collect(),
        }
    }

    pub fn next(&mut self, name: &str, id: &str) -> String {
        let mut parts = vec![made_safe(name, 120), made_safe(id, 60)];
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        if parts.is_empty() {
            parts.push("student".into());
        }
        let plain = parts.join("_");
        let mut file_name = plain.clone();
        let mut count = 1;
        // Some file systems do not tell capitals from small letters.
        while !self.taken.insert(file_name.to_lowercase()) {
            count += 1;
            file_name = format!("{plain}_{count}");
        }
        file_name
    }
}

/// Whether a file name may have this letter. The range holds the accents that follow their letters.
fn is_safe(letter: char) -> bool {
    letter.is_alphanumeric() || " -_".contains(letter) || matches!(letter, '\u{300}'..='\u{36f}')
}

fn made_safe(text: &str, most_bytes: usize) -> String {
    let mut safe = String::new();
    for (position, letter) in text.char_indices() {
        if position < most_bytes {
            safe.push(if is_safe(letter) { letter } else { '_' });
        }
    }
    safe.trim_matches([' ', '-']).into()
}
