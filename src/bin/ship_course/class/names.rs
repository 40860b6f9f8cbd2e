//! The names by which reports and their files know each student.

use std::collections::HashSet;

use super::record::Work;
use crate::feedback::phrases::with_id;
use crate::hand_in::Student;

pub struct Named {
    pub student: Student,
    /// The student's index in the class.
    pub index: usize,
    /// The gradebook's name for the student, if there is a gradebook.
    pub name: String,
    pub file_name: String,
    /// What the folder remembers their score and their marks by. No other student has it.
    pub key: String,
    /// A student who has handed in nothing has no work, but a stamp all the same.
    pub work: Option<Work>,
    pub stamp: String,
}

/// A short name for a hand-in. The letter keeps a spreadsheet from taking it for a number.
pub fn stamp(fingerprint: &str) -> String {
    let digits: String = fingerprint.chars().take(6).collect();
    format!("w{digits}")
}

impl Named {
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
    pub fn besides<'a>(taken: impl Iterator<Item = &'a String>) -> FileNames {
        FileNames {
            taken: taken.map(|name| name.to_lowercase()).collect(),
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
