//! Assesses a class, several students at once, and writes all that is each student's own.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::results::Results;
use crate::assess::Assessor;
use crate::checks::Examiner;
use crate::files::{self, Files};
use crate::model::{Assessment, Status, Stop};
use crate::report::marks::Marks;
use crate::report::overview::Overview;
use crate::report::{Named, Row, feedback};
use crate::rubric::Rubric;
use crate::run::interrupt;
use crate::submissions::{Class, HandIn};
use crate::{kinds, starter, text};

pub struct Grader<'a> {
    class: &'a Class,
    results: &'a Results,
    rubric: &'a Rubric,
    overview: &'a Overview,
    assessor: Assessor,
    starter: Files,
    /// Whether `--run` starts the programs. Then any text file may be source.
    has_commands: bool,
    pub recalled: AtomicUsize,
}

/// A row, and what tells whether `--build` and `--run` suit its submission.
struct Outcome<'a> {
    row: Row<'a>,
    has_failed: bool,
    extensions: BTreeSet<String>,
}

impl<'g> Grader<'g> {
    pub fn new(
        class: &'g Class,
        results: &'g Results,
        rubric: &'g Rubric,
        overview: &'g Overview,
        examiner: Examiner,
    ) -> Result<Grader<'g>> {
        Ok(Grader {
            class,
            results,
            rubric,
            overview,
            starter: starter::files(rubric.assignment)?,
            has_commands: examiner.commands.is_some(),
            assessor: Assessor::new(examiner),
            recalled: AtomicUsize::new(0),
        })
    }

    pub fn grade_all<'a>(
        &self,
        class: &'a [Named],
        marks: &'a [Marks],
        jobs: usize,
    ) -> Result<Vec<Row<'a>>> {
        let count = class.len() as u64;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")?;
        let progress = ProgressBar::new(count).with_style(style);
        let done = AtomicUsize::new(0);
        let grade = |(named, marks)| {
            let outcome = self.grade(named, marks, None)?;
            progress.inc(1);
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            // A log file gets lines in place of the bar.
            if !io::stderr().is_terminal() && done.is_multiple_of(25) {
                let _ = writeln!(io::stderr(), "{done}/{count}");
            }
            Ok(outcome)
        };
        progress.tick();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        let rows = pool.install(|| {
            let students = class.par_iter().zip(marks).with_max_len(1);
            self.doubt_commands(students.map(grade).collect::<Result<_>>()?)
        });
        progress.finish_and_clear();
        rows
    }

    /// Under `--build` and `--run`, a failure stands only if a submission with the same kinds of source works.
    fn doubt_commands<'a>(&self, outcomes: Vec<Outcome<'a>>) -> Result<Vec<Row<'a>>> {
        let working = outcomes.iter().filter(|outcome| !outcome.has_failed);
        let proven: BTreeSet<_> = working.map(|outcome| outcome.extensions.clone()).collect();
        let settle = |Outcome {
                          row, extensions, ..
                      }: Outcome<'a>| {
            let has_run =
                matches!(row.status, Status::Graded | Status::BuildFailed) && row.points.is_some();
            if !self.has_commands || !has_run || proven.contains(&extensions) {
                return Ok(row);
            }
            let doubt = "No submission with these kinds of files works with --build and --run. Check that those suit it.";
            Ok(self.grade(row.named, row.marks, Some(doubt))?.row)
        };
        outcomes.into_par_iter().map(settle).collect()
    }

    fn grade<'a>(
        &self,
        named: &'a Named,
        marks: &'a Marks,
        doubt: Option<&str>,
    ) -> Result<Outcome<'a>> {
        let (mut assessment, sources) = match self.class.read(named.student) {
            Ok(hand_in) => (self.assess(&hand_in)?, self.own_sources(hand_in.files)),
            Err(error) => (Stop::from(error).into(), Files::new()),
        };
        interrupt::check()?;
        if let Some(doubt) = doubt {
            assessment = assessment.in_doubt(doubt.into());
        }
        // A file name that this file system refuses must not stop the class.
        if let Err(error) = self.results.write_sources(&named.file_name, &sources) {
            assessment = Stop::from(error).into();
        }
        let row = Row::new(named, &assessment, marks, self.rubric);
        let letter = feedback::letter(&row, &assessment, self.rubric);
        files::write_whole(&self.results.letter(&named.file_name), letter.as_bytes())?;
        self.overview
            .add(&row, &assessment, self.rubric, &sources)?;
        Ok(Outcome {
            row,
            has_failed: self.rubric.is_failure(&assessment),
            extensions: extensions(&sources),
        })
    }

    /// A failure is never reused, since the machine may have been repaired.
    fn assess(&self, hand_in: &HandIn) -> Result<Assessment> {
        let fingerprint = self.assessor.fingerprint(&hand_in.files);
        let earlier = self.results.recall(&fingerprint);
        let mut assessment = match earlier.filter(|earlier| !self.rubric.is_failure(earlier)) {
            Some(earlier) => {
                self.recalled.fetch_add(1, Ordering::Relaxed);
                earlier
            }
            None => {
                let assessment = self.assessor.assess(hand_in, self.rubric);
                interrupt::check()?;
                if !self.rubric.is_failure(&assessment) {
                    self.results.remember(&fingerprint, &assessment)?;
                }
                assessment
            }
        };
        let notes: Vec<String> = hand_in.left_out.iter().map(ToString::to_string).collect();
        assessment.add_notes(&notes);
        Ok(assessment)
    }

    /// The source files, without those that the starter gave to everyone.
    fn own_sources(&self, mut files: Files) -> Files {
        let is_given = |path: &str, bytes: &[u8]| {
            let mut namesakes = self
                .starter
                .iter()
                .filter(|(given, _)| files::name(given) == files::name(path));
            namesakes.any(|(_, given)| *given == text::decode(bytes).into_bytes())
        };
        let is_text = |bytes: &[u8]| self.has_commands && !bytes.is_empty() && !bytes.contains(&0);
        files.retain(|path, bytes| {
            (kinds::is_source(path) || is_text(bytes)) && !is_given(path, bytes)
        });
        files
    }
}

/// Those of the files that are known to be source, or else of all. Headers tell no language.
fn extensions(sources: &Files) -> BTreeSet<String> {
    let is_known = sources.keys().any(|path| kinds::is_source(path));
    let telling = sources.iter().filter(|(path, bytes)| {
        kinds::is_source(path) || !(is_known || kinds::is_for_people(path, bytes))
    });
    let all = telling.map(|(path, _)| files::extension(path));
    all.filter(|extension| !["h", "hpp"].contains(&extension.as_str()))
        .collect()
}
