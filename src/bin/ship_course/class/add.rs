//! Adds a download's work to the hand-ins. Work that would replace a hand-in needs the instructor's confirmation.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::flags::{Flags, Question, command};
use super::folder::last_run::LastRun;
use super::homework::hand_ins::{self, About, Kept, StudentFolder};
use super::homework::inputs::Inputs;
use super::homework::students::FileNames;
use super::scores::row::Row;
use crate::feedback::phrases::{listed, number, with_id};
use crate::files::{self, kinds};
use crate::hand_in::Class;
use crate::platforms::Platform;
use crate::sheet;

/// The hand-ins as they will be if the instructor agrees.
#[derive(Default)]
pub struct Added {
    pub students: Vec<StudentFolder>,
    pub doubts: Vec<Doubt>,
    /// The notes say what was left out.
    pub notes: Vec<String>,
}

/// Work in the download that waits for `--take` or `--skip`.
pub struct Doubt {
    /// The name of the student's folder.
    folder: String,
    /// The student's id after `--take` and `--skip`.
    id: String,
    why: String,
}

/// How work in a download compares with the hand-ins that its student has.
#[derive(PartialEq)]
enum Standing {
    /// The results folder has this work already.
    Known,
    /// The platform's names show that it is an earlier attempt, which the folder has not seen.
    Earlier,
    OnlyDocuments,
    /// The work that counts has been handed in once more.
    Repeated,
    Replacement,
}

pub fn add(
    mut students: Vec<StudentFolder>,
    download: &Class,
    flags: &Flags,
    inputs: &Inputs,
) -> Result<Added> {
    let salt = hand_ins::salt(&inputs.rubric);
    let indexes = (0..download.submissions.len()).into_par_iter();
    let (arrivals, has_source): (Vec<About>, Vec<bool>) = indexes
        .map(|index| describe(download, index, &salt))
        .unzip();
    if students.is_empty() && inputs.commands.is_none() && !has_source.contains(&true) {
        bail!(
            "nobody in this download has a program, so it is probably not the students' submissions. \
             Name the zip that the platform gives you when you download them."
        );
    }
    let owners = owners(&students, &arrivals);
    let mut standings = Vec::new();
    for (arrival, owner) in arrivals.iter().zip(&owners) {
        standings.push(owner.map(|owner| standing(arrival, &students[owner], &flags.out)));
    }
    let is_older = standings.contains(&Some(Standing::Earlier));
    let unmatched_names = unmatched_names(&students, &owners);

    let mut file_names = FileNames::besides(&students);
    let mut doubts = Vec::new();
    let (mut earlier, mut documents) = (Vec::new(), Vec::new());
    for (index, mut about) in arrivals.into_iter().enumerate() {
        let student = about.student.clone();
        let shown = with_id(&student.name, &student.id);
        let folder = match owners[index] {
            Some(owner) => students[owner].name.clone(),
            None => file_names.next(&student.name, &student.id),
        };
        let id = if student.id.is_empty() {
            folder.clone()
        } else {
            student.id.clone()
        };
        let doubt = match (&standings[index], owners[index]) {
            _ if flags.skip.contains(&id) => continue,
            (Some(Standing::Known), _) => continue,
            (Some(Standing::Earlier), _) => {
                earlier.push(shown);
                continue;
            }
            (Some(Standing::OnlyDocuments), _) => {
                documents.push(shown);
                continue;
            }
            (Some(Standing::Replacement), Some(owner)) => Some(replaces(&about, &students[owner])),
            (None, _) if is_older => {
                Some("this is a first hand-in, but in a download that is older than other students' hand-ins".into())
            }
            // Moodle gives a student another number in each assignment.
            (None, _) if unmatched_names.contains(&student.name) => {
                Some("this is a first hand-in, but a student of this name has one under another id".into())
            }
            _ => None,
        };
        if let Some(why) = doubt
            && !flags.take.contains(&id)
        {
            let folder = folder.clone();
            doubts.push(Doubt { folder, id, why });
        }

        let owner = owners[index].unwrap_or(students.len());
        if owner == students.len() {
            students.push(StudentFolder {
                name: folder,
                hand_ins: Vec::new(),
            });
        }
        let hand_ins = &mut students[owner].hand_ins;
        let mut next = 1;
        for known in hand_ins.iter() {
            next = known.number.saturating_add(1);
            // A folder that the instructor has named after an id says less about its student than the platform did.
            if student.platform == Platform::Plain {
                about.student = known.about.student.clone();
            }
            if known.about.fingerprint == about.fingerprint {
                about.work = known.about.work.clone();
            }
        }
        hand_ins.push(Kept {
            number: next,
            about,
            in_download: Some(index),
        });
    }
    let mut notes = Vec::new();
    notes.extend(listed(
        "Left out, since the results folder has a later attempt. To grade the earlier attempt, \
         delete the later one from the folder hand-ins, and run this again. The students are",
        &earlier,
    ));
    notes.extend(listed(
        "Left out, since the new hand-in has only documents",
        &documents,
    ));
    notes.extend(listed(
        "Not graded, since these parts of the download are no student's work",
        &download.ignored,
    ));
    Ok(Added {
        students,
        doubts,
        notes,
    })
}

/// Describes one student's work in the download, and says whether it may have source code.
fn describe(download: &Class, index: usize, salt: &str) -> (About, bool) {
    let submission = &download.submissions[index];
    let (hand_in, problem) = download.read(submission);
    let is_whole = problem.is_empty() && hand_in.left_out.is_empty();
    let paths = || hand_in.files.keys();
    let has_source = !problem.is_empty() || paths().any(|path| kinds::is_source(path));
    let about = About {
        student: submission.student.clone(),
        names_in_the_download: submission.names.clone(),
        work: hand_ins::stamp(&format!("{salt} {}", !problem.is_empty()), &hand_in.files),
        fingerprint: files::fingerprint(&problem, &hand_in.files),
        attempts: submission.attempts.clone(),
        has_only_documents: is_whole && paths().all(|path| kinds::is_document(path)),
        left_out: hand_in.left_out,
        problem,
    };
    (about, has_source)
}

/// For each piece of work in the download, finds the index of the student who has hand-ins under the same id.
fn owners(students: &[StudentFolder], arrivals: &[About]) -> Vec<Option<usize>> {
    let mut by_id: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, student) in students.iter().enumerate() {
        let id = sheet::id(student.latest().about.student.key());
        by_id.entry(id).or_default().push(index);
    }
    let mut owners = Vec::new();
    for about in arrivals {
        let found = by_id.entry(sheet::id(about.student.key())).or_default();
        // A folder that the instructor has added may have the id of a platform's submission.
        let same_platform = found.iter().position(|&index| {
            students[index].latest().about.student.platform == about.student.platform
        });
        owners.push(if found.is_empty() {
            None
        } else {
            Some(found.remove(same_platform.unwrap_or(0)))
        });
    }
    owners
}

/// The names of the students who are not in the download. A name that several have, such as "anon", is left out.
fn unmatched_names(students: &[StudentFolder], owners: &[Option<usize>]) -> BTreeSet<String> {
    let matched: BTreeSet<&usize> = owners.iter().flatten().collect();
    let (mut seen, mut names) = (BTreeSet::new(), BTreeSet::new());
    for (index, student) in students.iter().enumerate() {
        let name = &student.latest().about.student.name;
        if seen.insert(name) && !matched.contains(&index) {
            names.insert(name.clone());
        } else {
            names.remove(name);
        }
    }
    names
}

fn standing(new: &About, student: &StudentFolder, results: &Path) -> Standing {
    let latest = student.latest();
    let all = student.hand_ins.iter();
    let is_seen = all
        .clone()
        .any(|old| old.about.fingerprint == new.fingerprint);
    let attempts: BTreeSet<&String> = all.flat_map(|old| &old.about.attempts).collect();
    let (own, last) = (new.attempts.last(), attempts.last().copied());
    let has_times = own.is_some() && last.is_some();

    if latest.about.fingerprint == new.fingerprint {
        if !has_times || own <= last {
            return Standing::Known;
        }
        // The instructor may have repaired the files since they came.
        let files = hand_ins::read(&results.join(hand_ins::path(&student.name, latest.number)));
        if files::fingerprint("", &files.unwrap_or_default()) == new.fingerprint {
            return Standing::Repeated;
        }
    } else if has_times && own <= last && is_seen {
        return Standing::Known;
    } else if new.has_only_documents && !latest.about.has_only_documents {
        return Standing::OnlyDocuments;
    } else if has_times
        && own < last
        && !latest.about.has_only_documents
        && !own.is_some_and(|own| attempts.contains(own))
    {
        return Standing::Earlier;
    }
    Standing::Replacement
}

fn replaces(new: &About, student: &StudentFolder) -> String {
    let mut text = format!(
        "this work would replace hand-in {}",
        student.latest().number
    );
    let mut earlier = student.hand_ins.iter();
    if let Some(same) = earlier.find(|old| old.about.fingerprint == new.fingerprint) {
        text += &format!(", and is the same as hand-in {}", same.number);
    }
    text
}

/// Asks about all work that needs `--take` or `--skip`, and shows the score that it would get.
pub fn question(doubts: &[Doubt], rows: &[Row], last: &LastRun) -> Question {
    let by_folder: BTreeMap<&String, &Row> =
        rows.iter().map(|row| (&row.named.file_name, row)).collect();
    let (mut changes, mut ids) = (Vec::new(), Vec::new());
    for Doubt { folder, id, why } in doubts {
        let row = by_folder[folder];
        let mut change = format!("{}: {why}. ", row.named.shown());
        change += &match (row.score, row.for_checks()) {
            (Some(score), _) => format!("The new work scores {}", number(score)),
            (None, Some(points)) => format!(
                "The new work gets {} from the checks, but has no score until you enter marks for it",
                number(points)
            ),
            (None, None) => "The new work would need review".into(),
        };
        if let Some(got) = last.students.get(&row.named.key)
            && !got.score.is_empty()
        {
            change += &format!(". The student's present score is {}", got.score);
        }
        changes.push(change + ".");
        ids.push(id.as_str());
    }
    let ids = ids.join(",");
    Question {
        title: "These students may have handed in again, or this may be an old download or another homework's".into(),
        changes,
        otherwise: format!(
            "The flag --take grades a student's new work, and --skip leaves it out. You may name each id after either flag. \
             To skip all of these students, and add only the rest of the download, run:{}",
            command(&[], &["--skip", &ids])
        ),
        answer: vec!["--take".into(), ids],
    }
}
