//! Grades several students at once, and drafts each student's feedback, sources and section of the overview.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use rayon::prelude::*;

use super::folder::draft::Draft;
use super::homework::hand_ins::{self, Kept};
use super::homework::students::Named;
use super::reports::letter;
use super::reports::overview::Overview;
use super::scores::copies::Originals;
use super::scores::row::Row;
use super::scores::stored::Stored;
use super::upload::gradebook::Gradebook;
use crate::checks::Grader;
use crate::course::Rubric;
use crate::feedback::outcome::Outcome;
use crate::feedback::phrases::number;
use crate::feedback::review::{self, Case, Review};
use crate::feedback::terminal;
use crate::files::{self, Files};
use crate::hand_in::{Class, HandIn};
use crate::model::{Assessment, Stop};
use crate::run::interrupt;
use crate::starter;

/// All that the grading of each student needs.
pub struct Grading<'a> {
    pub rubric: &'a Rubric,
    pub download: Option<&'a Class>,
    /// The export from which the upload is made. The feedback says what the gradebook will hold.
    pub gradebook: Option<&'a Gradebook>,
    pub grader: Grader,
    pub draft: &'a Draft<'a>,
    pub stored: &'a Stored,
    pub overview: &'a Overview,
    pub originals: Originals,
}

impl<'a> Grading<'a> {
    /// A row for each student who has a hand-in, or else a score in the marks sheet.
    pub fn grade_all(&self, class: &'a [Named], jobs: usize) -> Result<Vec<Row<'a>>> {
        let mut class: Vec<_> = class.iter().collect();
        class.retain(|named| !named.hand_ins.is_empty() || named.marks.score.is_some());
        let count = AtomicUsize::new(0);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs.min(class.len()))
            .build()?;
        pool.install(|| {
            let students = class.par_iter().with_max_len(1);
            let rows = students.map(|named| {
                let row = self.grade(named)?;
                terminal::count(count.fetch_add(1, Ordering::Relaxed) + 1, class.len());
                Ok(row)
            });
            rows.collect()
        })
    }

    /// Returns a hand-in's files, and the reason if some could not be read. A new hand-in is also drafted for the results folder.
    fn read(&self, named: &Named, kept: &Kept) -> Result<(Files, String)> {
        let name = hand_ins::path(&named.file_name, kept.number);
        if let (Some(index), Some(download)) = (kept.in_download, self.download) {
            let files = download.read(&download.submissions[index]).0.files;
            let about = hand_ins::write(&self.draft.lasting(&name), &files, kept.about.clone())?;
            return Ok((files, about.problem));
        }
        Ok(match hand_ins::read(&self.draft.folder.path.join(&name)) {
            Ok(files) => (files, kept.about.problem.clone()),
            Err(error) => (Files::new(), format!("{error:#}")),
        })
    }

    fn grade(&self, named: &'a Named) -> Result<Row<'a>> {
        let (rubric, grader) = (self.rubric, &self.grader);
        let (mut hand_in, mut problem) = (HandIn::default(), String::new());
        if let Some(kept) = named.hand_ins.last() {
            (hand_in.files, problem) = self.read(named, kept)?;
            hand_in.left_out = kept.about.left_out.clone();
        }
        let mut assessment = if problem.is_empty() {
            self.stored.assess(grader, rubric, &hand_in.files)?
        } else {
            Assessment::stopped(Stop::Error(problem))
        };
        assessment.notes.extend(hand_in.left_out.clone());
        let mut review = review::decide(&Case {
            grader,
            rubric,
            hand_in: &hand_in,
            assessment: &assessment,
            is_for_a_grade: true,
        });
        interrupt::check()?;
        if named.marks.keeps_a_low_score && matches!(review, Some(Review::BarelyRuns)) {
            review = None;
        }

        let mut failed: Vec<&str> = rubric.checks.iter().map(|check| check.name).collect();
        failed.retain(|name| !assessment.passes(name));
        let mut outcome = Outcome { assessment, review };
        // With `--run`, or under review, any text file may be source.
        let with_texts = grader.commands.is_some() || outcome.review.is_some();
        let sources = starter::own_sources(rubric.assignment, &hand_in.files, with_texts)?;
        // A file name that this file system refuses must not stop the class.
        let name = format!("sources/{}", named.file_name);
        if let Err(error) = self.draft.put_folder(&name, &sources) {
            outcome.review = Some(Review::Stopped(error.into()));
        }
        for check in &rubric.checks {
            // A failure that still costs points keeps its evidence.
            if let Some(&points) = named.marks.overturned.get(check.name) {
                let verdicts = &mut outcome.assessment.verdicts;
                verdicts.retain(|verdict| {
                    let still_costs = points < check.points
                        && verdict
                            .failure
                            .as_ref()
                            .is_some_and(|failure| !failure.is_unread());
                    verdict.check != check.name || still_costs
                });
            }
        }

        let row = Row {
            prints: self.originals.prints(&sources),
            files: files::fingerprint("", &hand_in.files),
            failed,
            ..Row::new(named, &outcome, rubric)
        };
        let letter = letter::letter(&row, &outcome, rubric, self.gradebook);
        let name = named.letter_name();
        if self.has_the_same_result(&row) && self.draft.folder.is_edited(&name) {
            self.draft.keep(&name);
        } else {
            self.draft.put(&name, letter.to_string().as_bytes())?;
        }
        self.overview
            .add(&row, &letter, &outcome, rubric, &sources)?;
        Ok(row)
    }

    /// Whether the student's score, files and marks are those of the last run. If so, feedback that the instructor has edited is kept.
    fn has_the_same_result(&self, row: &Row) -> bool {
        let last = &self.draft.folder.last;
        last.students.get(&row.named.key).is_some_and(|got| {
            got.score == row.score.map(number).unwrap_or_default()
                && got.files == row.files
                && got.marks.ends_with(&row.marks.cells())
        })
    }
}
