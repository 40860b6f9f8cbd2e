//! Grades a class, several students at once, and writes all that is each student's own.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::copies::Originals;
use super::folder::Results;
use super::letter;
use super::marks::Marks;
use super::names::Named;
use super::overview::Overview;
use super::row::Row;
use super::stored::Stored;
use crate::checks::Grader;
use crate::files::{self, Files};
use crate::model::Assessment;
use crate::report::outcome::{Outcome, Status};
use crate::report::terminal;
use crate::review::{self, Case, Review};
use crate::rubric::Rubric;
use crate::run::interrupt;
use crate::submissions::Class;
use crate::{kinds, starter};

/// All that the grading of each student needs.
pub struct Grading<'a> {
    pub class: &'a Class,
    pub rubric: &'a Rubric,
    pub grader: &'a Grader,
    pub results: &'a Results,
    pub stored: &'a Stored,
    pub overview: &'a Overview,
    pub originals: &'a Originals,
    /// The gradebook's maximum.
    pub scale: Option<f64>,
}

/// A student's row, and what tells whether `--build` and `--run` suit their submission.
struct Done<'a> {
    row: Row<'a>,
    works: bool,
    extensions: BTreeSet<String>,
}

impl Grading<'_> {
    pub fn grade_all<'a>(
        &self,
        class: &'a [Named],
        marks: &'a [Marks],
        jobs: usize,
    ) -> Result<Vec<Row<'a>>> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")?;
        let bar = ProgressBar::new(class.len() as u64).with_style(style);
        bar.tick();
        let count = AtomicUsize::new(0);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        let rows = pool.install(|| {
            let students = class.par_iter().zip(marks).with_max_len(1);
            let done = students.map(|(named, marks)| {
                let done = self.grade(named, marks, false)?;
                bar.inc(1);
                // A log file gets lines in place of the bar.
                let count = count.fetch_add(1, Ordering::Relaxed) + 1;
                if count.is_multiple_of(25) && !io::stderr().is_terminal() {
                    terminal::say_aside(&format!("{count}/{}", class.len()));
                }
                Ok(done)
            });
            self.doubt_the_commands(done.collect::<Result<_>>()?)
        });
        bar.finish_and_clear();
        rows
    }

    /// Under `--build` and `--run`, a failure stands only if a submission with the same kinds of source works.
    fn doubt_the_commands<'a>(&self, all: Vec<Done<'a>>) -> Result<Vec<Row<'a>>> {
        let working = all.iter().filter(|done| done.works);
        let proven: BTreeSet<_> = working.map(|done| done.extensions.clone()).collect();
        let rows = all.into_par_iter().map(|done| {
            let was_tried = done.row.status_by_the_checks != Status::NeedsReview
                && done.row.status_by_the_checks != Status::NoProgram;
            if self.grader.commands.is_some() && was_tried && !proven.contains(&done.extensions) {
                return Ok(self.grade(done.row.named, done.row.marks, true)?.row);
            }
            Ok(done.row)
        });
        rows.collect()
    }

    fn grade<'a>(
        &self,
        named: &'a Named,
        marks: &'a Marks,
        has_unproven_commands: bool,
    ) -> Result<Done<'a>> {
        let Grading {
            rubric,
            grader,
            results,
            ..
        } = *self;
        let (hand_in, mut assessment) = match self.class.read(named.student) {
            Ok(hand_in) => {
                let assessment = self
                    .stored
                    .assess(results, grader, rubric, &hand_in.files)?;
                (hand_in, assessment)
            }
            Err(error) => (
                self.class.salvage(named.student),
                Assessment::stopped(error.into()),
            ),
        };
        assessment.notes.extend(hand_in.left_out.clone());
        let review = review::decide(&Case {
            grader,
            rubric,
            hand_in: &hand_in,
            assessment: &assessment,
            is_for_a_grade: true,
            has_unproven_commands,
        });
        interrupt::check()?;

        let mut outcome = Outcome { assessment, review };
        let works = outcome.review.is_none() && !rubric.is_failure(&outcome.assessment);
        // With `--run`, or under review, any text file may be source.
        let with_texts = grader.commands.is_some() || outcome.review.is_some();
        let sources = starter::own_sources(rubric.assignment, &hand_in.files, with_texts)?;
        // A file name that this file system refuses must not stop the class.
        if let Err(error) = results.write_sources(named, &sources) {
            outcome.review = Some(Review::Stopped(error.into()));
        }
        let verdicts = &mut outcome.assessment.verdicts;
        verdicts.retain(|verdict| !marks.overturned.contains_key(&verdict.check));

        let mut row = Row::new(named, &outcome, marks, rubric);
        row.prints = self.originals.prints(&sources);
        let letter = letter::letter(&row, &outcome, rubric, self.scale);
        results.write_letter(named, &letter.to_string())?;
        self.overview
            .add(&row, &letter, &outcome, rubric, &sources)?;
        Ok(Done {
            row,
            works,
            extensions: extensions(&sources),
        })
    }
}

/// The extensions that tell a submission's language: those of known source, or else of all that may be code.
fn extensions(sources: &Files) -> BTreeSet<String> {
    let mut paths: Vec<&String> = sources.keys().collect();
    paths.retain(|path| !kinds::is_for_people(path, &sources[*path]));
    kinds::prefer(&mut paths, |path| kinds::is_source(path));
    let mut extensions: BTreeSet<String> =
        paths.iter().map(|path| files::extension(path)).collect();
    // C and C++ share their headers.
    extensions.retain(|extension| extension != "h" && extension != "hpp");
    extensions
}
