//! Decides which row of the marks sheet counts for each student, and gives a row to each student who needs one.
//!
//! A row says in its column `work` which hand-in it is for, by that hand-in's stamp. `grade` fills in
//! that column and adds rows, but it never changes a mark, a comment or a name.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::hand_ins;
use super::known::Known;
use super::marks::{self, Marks};
use super::students::{NOTHING, Named};
use crate::class::flags::{command, command_with};
use crate::class::folder::paths::{Folder, HAND_INS};
use crate::course::Rubric;
use crate::feedback::phrases::listed;
use crate::files::{self, Files};
use crate::platforms::Person;
use crate::sheet::{self, Record, Sheet, never_a_formula};

/// An error lists at most this many faulty rows.
const MOST_FAULTS: usize = 20;

pub struct MarksSheet {
    pub path: PathBuf,
    /// The file as it was read. It is empty if there is none yet.
    file: Vec<u8>,
    /// The file as it will be saved. [`MarksSheet::mark`] adds the missing rows and stamps to it.
    pub contents: Vec<u8>,
    sheet: Sheet,
    rubric: Rubric,
}

/// One row of the sheet, once its student has been found.
struct Entry {
    number: usize,
    marks: Marks,
    /// The stamp of the hand-in that the row is for. It is empty if that hand-in is not known.
    work: String,
}

impl MarksSheet {
    pub fn read(path: &Path, rubric: &Rubric) -> Result<MarksSheet> {
        let unusable = || format!("cannot use the marks sheet {}", path.display());
        let mut file = Vec::new();
        if path.exists() {
            file = files::read_within(path, sheet::MOST_MEGABYTES).with_context(unusable)?;
        }
        // Without a byte-order mark, Excel garbles the names.
        let blank = "\u{feff}id".as_bytes();
        let sheet = Sheet::read(
            if file.is_empty() { blank } else { &file },
            &["id", "student"],
        );
        let sheet = sheet.with_context(unusable)?;
        marks::check_header(&sheet, rubric)
            .with_context(|| format!("{}: row {}", unusable(), sheet.header.number))?;
        Ok(MarksSheet {
            path: path.into(),
            contents: file.clone(),
            file,
            sheet,
            rubric: rubric.clone(),
        })
    }

    /// The students whose rows say that they have handed in nothing. These rows keep them in the class when a run has no export.
    pub fn absent(&self) -> Vec<Person> {
        let mut people = Vec::new();
        for row in &self.sheet.rows {
            let [id, name] = ["id", "student"].map(|heading| self.sheet.cell(row, heading));
            if self.stamp_in(row) == NOTHING && !id.is_empty() {
                people.push(Person {
                    id: id.trim_start_matches('\'').into(),
                    name: name.trim_start_matches('\'').into(),
                    ..Person::default()
                });
            }
        }
        people
    }

    fn stamp_in(&self, row: &Record) -> String {
        let heading = marks::stamp_heading(&self.rubric);
        self.sheet.cell(row, heading).to_lowercase()
    }

    /// Gives each student of the class their marks, and returns notes for the instructor.
    pub fn mark(&mut self, class: &mut [Named], folder: &Folder) -> Result<Vec<String>> {
        let all = class.iter().flat_map(|named| &named.hand_ins);
        let stamps: BTreeSet<&str> = all.map(|kept| kept.about.work.as_str()).collect();
        self.refuse_another_homeworks(&stamps, folder)?;

        let known = Known::new(class);
        let mut entries: Vec<Vec<Entry>> = class.iter().map(|_| Vec::new()).collect();
        let (mut faults, mut unused, mut strays) = (Vec::new(), Vec::new(), BTreeSet::new());
        for row in &self.sheet.rows {
            let [id, name] = ["id", "student"].map(|heading| self.sheet.cell(row, heading));
            let stamp = self.stamp_in(row);
            let is_deleted =
                is_a_stamp(&stamp) && !stamps.contains(stamp.as_str()) && !known.has_id(id);
            match (
                marks::marks_in(&self.sheet, row, &self.rubric),
                known.find(id, name, !stamp.is_empty()),
            ) {
                (Ok(marks), Ok(index)) => entries[index].push(Entry {
                    number: row.number,
                    work: self.work_of(stamp, &marks, &class[index], folder),
                    marks,
                }),
                (Ok(marks), Err(_)) if marks.is_blank() => {
                    if is_deleted {
                        strays.insert(row.number);
                    }
                }
                (Ok(_), Err(_)) if is_deleted => unused.push(id.to_string()),
                (Err(fault), _) | (_, Err(fault)) => {
                    faults.push(format!("\n  row {}: {fault:#}.", row.number));
                }
            }
        }
        for (named, entries) in class.iter_mut().zip(&mut entries) {
            if let Err(fault) = give(named, entries) {
                faults.push(format!("\n  {fault}."));
            } else if named.hand_ins.is_empty()
                && named.marks.score.is_none()
                && (named.marks.is_judged() || named.marks.for_other_work.is_some())
            {
                unused.push(named.student.id.clone());
            }
        }
        faults.truncate(MOST_FAULTS);
        let shown = self.path.display().to_string();
        ensure!(
            faults.is_empty(),
            "cannot use the marks sheet {shown}: fix these rows, and run this again:{}",
            faults.concat()
        );

        let mut notes = Vec::from_iter(self.complete(class, &entries, &strays)?);
        let title = "Some ids have marks but no hand-in, so they get no score. If you have removed such a student, \
                     delete their row of the marks sheet too. To give a score for missing work, enter it in the column score, \
                     in the student's row that has \"nothing\" in the column work. The ids are";
        notes.extend(listed(title, &unused));
        if let Some(encoding) = self.sheet.guessed_encoding() {
            notes.push(format!(
                "{shown} is not in UTF-8, so it was read as {encoding}. If a comment looks wrong in the feedback, save the sheet as CSV UTF-8."
            ));
        }
        Ok(notes)
    }

    fn refuse_another_homeworks(&self, stamps: &BTreeSet<&str>, folder: &Folder) -> Result<()> {
        let mut own: Vec<String> = self
            .sheet
            .rows
            .iter()
            .map(|row| self.stamp_in(row))
            .collect();
        own.retain(|stamp| is_a_stamp(stamp));
        if !own.is_empty() && !own.iter().any(|stamp| stamps.contains(stamp.as_str())) {
            let new = files::unused_path(&folder.path.join("marks.csv"));
            bail!(
                "{} is another homework's marks sheet: its column work names no hand-in of this homework. \
                 Name this homework's sheet after --marks. To start a new sheet, run:{}",
                self.path.display(),
                command_with("marks", &new.to_string_lossy())
            );
        }
        Ok(())
    }

    /// The stamp of the work that a row is for. A row without a stamp is for the hand-in that the instructor could see before this run.
    fn work_of(&self, stamp: String, marks: &Marks, named: &Named, folder: &Folder) -> String {
        // An earlier release wrote the stamp of an empty hand-in in place of the word "nothing".
        if named.hand_ins.is_empty()
            && stamp == hand_ins::stamp(&hand_ins::salt(&self.rubric), &Files::new())
        {
            return NOTHING.into();
        }
        let has_score = marks.score.is_some() || marks.keeps_a_low_score;
        if is_a_stamp(&stamp) || (stamp == NOTHING && has_score) {
            return stamp;
        }
        if let Some(marked) = folder.last.marked.get(&named.key) {
            return marked.clone();
        }
        let before = named
            .hand_ins
            .iter()
            .filter(|kept| kept.in_download.is_none());
        let before: BTreeSet<&String> = before.map(|kept| &kept.about.work).collect();
        match Vec::from_iter(before)[..] {
            [] if has_score && folder.has(HAND_INS) => NOTHING.into(),
            [] => named.stamp().into(),
            [only] => only.clone(),
            _ => String::new(),
        }
    }

    /// Adds the usual columns, each row's stamp, and a row for each hand-in that counts. Returns a note on the new rows.
    /// `strays` has the numbers of the rows to remove, which are the empty rows of deleted students.
    fn complete(
        &mut self,
        class: &[Named],
        entries: &[Vec<Entry>],
        strays: &BTreeSet<usize>,
    ) -> Result<Option<String>> {
        let mut table = self.sheet.table();
        let header = &mut table[self.sheet.header.number - 1];
        let mut columns = BTreeMap::new();
        for heading in marks::headings(&self.rubric) {
            let is_score = heading.starts_with("score (");
            let own = if is_score {
                marks::score_heading(&self.sheet)
            } else {
                &heading
            };
            let column = self.sheet.find(own).unwrap_or(header.len());
            if column == header.len() {
                header.push(never_a_formula(&heading));
            } else if is_score && own != "score" {
                header[column] = heading.clone();
            }
            columns.insert(heading, column);
        }
        let width = header.len();
        for row in &mut table[self.sheet.header.number..] {
            row.resize(width, String::new());
        }

        let work = columns[marks::stamp_heading(&self.rubric)];
        let mut lacking = Vec::new();
        for (named, entries) in class.iter().zip(entries) {
            for entry in entries {
                let cell = &mut table[entry.number - 1][work];
                if !entry.work.is_empty() && !cell.trim().eq_ignore_ascii_case(&entry.work) {
                    *cell = entry.work.clone();
                }
            }
            if !entries.iter().any(|entry| entry.work == named.stamp()) {
                lacking.push(named);
            }
        }
        for number in strays.iter().rev() {
            table.remove(number - 1);
        }
        lacking.sort_by_cached_key(|named| named.sort_key());
        for named in &lacking {
            let mut row = vec![String::new(); width];
            row[columns["id"]] = never_a_formula(named.student.key());
            row[columns["student"]] = never_a_formula(&named.name);
            row[work] = named.stamp().into();
            table.push(row);
        }

        let shown = self.path.display();
        let names: Vec<String> = lacking.iter().map(|named| named.shown()).collect();
        let note = if self.file.is_empty() {
            Some(format!(
                "{shown} is new, with a row for each student. If you enter marks in it, run this again before you upload."
            ))
        } else {
            listed(
                &format!(
                    "{shown} has new rows at its end, so open it again in your spreadsheet. They are for"
                ),
                &names,
            )
        };
        if table != self.sheet.table() {
            self.contents = self.sheet.write_back(&table)?;
        }
        Ok(note)
    }

    /// Refuses if a person has saved the sheet during the run, since the results would lack those marks.
    pub fn save(&self) -> Result<()> {
        let shown = self.path.display();
        ensure!(
            fs::read(&self.path).unwrap_or_default() == self.file,
            "someone saved {shown} during this run, so the results would lack the latest marks. Run this again:{}",
            command(&[], &[])
        );
        if self.contents == self.file {
            return Ok(());
        }
        let real = files::resolved(&self.path);
        files::write_whole(&real, self.contents.as_slice(), files::beside(&real)).with_context(|| {
            format!("cannot update the marks sheet {shown}. If a spreadsheet has it open, close it and run this again")
        })
    }
}

fn is_a_stamp(work: &str) -> bool {
    !work.is_empty() && work != NOTHING
}

/// Gives a student the marks from their rows. If no row is for the hand-in that counts, an empty row is turned into that row.
fn give(named: &mut Named, entries: &mut [Entry]) -> Result<()> {
    if !entries.iter().any(|entry| entry.work == named.stamp())
        && let Some(blank) = entries.iter_mut().find(|entry| entry.marks.is_blank())
    {
        blank.work = named.stamp().into();
    }
    let mut for_other_work = None;
    for Entry {
        number,
        marks,
        work,
    } in entries
    {
        named.cells.extend(marks.cells());
        if work != named.stamp() {
            if marks.is_judged() {
                let cells = marks::in_words(&marks.cells());
                for_other_work = Some(format!("Row {number} of the marks sheet has {cells}"));
            }
        } else if named.marks.is_blank() {
            named.marks = marks.clone();
        } else if named.marks != *marks && !marks.is_blank() {
            let name = &named.name;
            bail!(
                "row {number}: {name} has marks in an earlier row too. Keep only one of the two rows"
            );
        }
    }
    // Marks never pass to another hand-in. So that they are not lost unnoticed, the student needs review until the new hand-in is marked.
    if for_other_work.is_some() && !named.marks.is_judged() {
        named.marks = Marks {
            for_other_work,
            ..Marks::default()
        };
    }
    Ok(())
}
