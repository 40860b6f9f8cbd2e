//! The second step: grades several students at once, and drafts all that is each student's own.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use rayon::prelude::*;

use super::copies::Originals;
use super::draft::Draft;
use super::gather::Plan;
use super::marks::Marks;
use super::names::Named;
use super::overview::Overview;
use super::record::Work;
use super::row::Row;
use super::stored::Stored;
use super::{hand_ins, letter};
use crate::feedback::outcome::Outcome;
use crate::feedback::review::{self, Case, Review};
use crate::feedback::terminal;
use crate::files::Files;
use crate::grader::Grader;
use crate::hand_in::HandIn;
use crate::model::{Assessment, Stop};
use crate::run::interrupt;
use crate::starter;

/// All that the grading of each student needs.
pub struct Grading<'a> {
    plan: &'a Plan,
    grader: Grader,
    draft: &'a Draft<'a>,
    stored: &'a Stored,
    overview: &'a Overview,
    originals: Originals,
}

impl<'a> Grading<'a> {
    pub fn new(
        plan: &'a Plan,
        grader: Grader,
        draft: &'a Draft,
        stored: &'a Stored,
        overview: &'a Overview,
    ) -> Result<Grading<'a>> {
        let originals = Originals::new(&plan.rubric)?;
        Ok(Grading {
            plan,
            grader,
            draft,
            stored,
            overview,
            originals,
        })
    }

    pub fn grade_all(&self, jobs: usize) -> Result<Vec<Row<'a>>> {
        let class = &self.plan.class;
        let count = AtomicUsize::new(0);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs.min(class.len()))
            .build()?;
        pool.install(|| {
            let students = class.par_iter().with_max_len(1);
            let rows = students.map(|(named, marks)| {
                let row = self.grade(named, marks)?;
                terminal::count(count.fetch_add(1, Ordering::Relaxed) + 1, class.len());
                Ok(row)
            });
            rows.collect()
        })
    }

    /// A hand-in, and why it is not whole if it is not. The folder keeps a copy, since a download may not last.
    fn read(&self, work: &Work) -> Result<(HandIn, Option<String>)> {
        let name = hand_ins::copy_name(work);
        let mut hand_in = HandIn {
            files: Files::new(),
            left_out: work.left_out.clone(),
        };
        let mut error = work.error.clone();
        let copy = hand_ins::unpack(&self.draft.folder.path_of(&name));
        self.draft.keep(&name);
        match copy {
            Ok(files) => hand_in.files = files,
            Err(why) => match self
                .plan
                .download
                .as_ref()
                .and_then(|download| download.files_of(work))
            {
                Some(files) => {
                    self.draft.put_anew(&name, &hand_ins::pack(&files)?)?;
                    hand_in.files = files;
                }
                None => error = Some(format!("{why:#}")),
            },
        }
        Ok((hand_in, error))
    }

    fn grade(&self, named: &'a Named, marks: &'a Marks) -> Result<Row<'a>> {
        let (rubric, grader) = (&self.plan.rubric, &self.grader);
        let (hand_in, error) = match &named.work {
            Some(work) => self.read(work)?,
            None => (HandIn::default(), None),
        };
        let mut assessment = match error {
            Some(error) => Assessment::stopped(Stop::Error(error)),
            None => self.stored.assess(grader, rubric, &hand_in.files)?,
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
        if marks.keeps_a_low_score && matches!(review, Some(Review::BarelyRuns)) {
            review = None;
        }

        let mut outcome = Outcome { assessment, review };
        // With `--run`, or under review, any text file may be source.
        let with_texts = grader.commands.is_some() || outcome.review.is_some();
        let sources = starter::own_sources(rubric.assignment, &hand_in.files, with_texts)?;
        // A file name that this file system refuses must not stop the class.
        if let Err(error) = self
            .draft
            .put_folder(&format!("sources/{}", named.file_name), &sources)
        {
            outcome.review = Some(Review::Stopped(error.into()));
        }
        for check in &rubric.checks {
            // A failure that still costs points keeps its evidence.
            if let Some(&points) = marks.overturned.get(check.name) {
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

        let mut row = Row::new(named, &outcome, marks, rubric);
        row.prints = self.originals.prints(&sources);
        let letter = letter::letter(&row, &outcome, rubric, self.plan.gradebook.as_ref());
        self.draft
            .put(&named.letter_name(), letter.to_string().as_bytes())?;
        self.overview
            .add(&row, &letter, &outcome, rubric, &sources)?;
        Ok(row)
    }
}
