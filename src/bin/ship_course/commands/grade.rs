//! `ship_course grade`: a whole class, from the download to the gradebook.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::results::{self, Results};
use super::{say, secrets};
use crate::assess::{Assessment, Assessor, Status};
use crate::assignments::Assignment;
use crate::compile::{self, Builder, Commands, Stop};
use crate::files::{self, Files};
use crate::report::gradebook::Gradebook;
use crate::report::overview::Overview;
use crate::report::{self, Row, feedback, grades};
use crate::rubric::Rubric;
use crate::submissions::{Class, Student};
use crate::{run, starter, text};

#[derive(clap::Args)]
pub struct Options {
    /// A folder or zip, as Canvas, Moodle or Blackboard makes it, or a folder of clones
    submissions: PathBuf,
    /// The folder for the results. A rerun grades only what has changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// [default: the rubric's, or else steps]
    #[arg(long, value_name = "NAME")]
    assignment: Option<Assignment>,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Your own points for the checks; see `ship_course rubric`
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// A CSV export from Canvas or Moodle. A copy gets the scores
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the scores, if several could be meant
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    column: Option<String>,
    /// For another language: a shell command that builds a game in its folder
    #[arg(long, value_name = "COMMAND", requires = "run")]
    build: Option<String>,
    /// For another language: a shell command that starts the game; `game` adds --seed N
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// Let students' code read, write and connect as you can
    #[arg(long)]
    unconfined: bool,
}

/// Returns whether every student has a score.
pub fn run(options: Options) -> Result<bool> {
    // Everything that can be refused is looked at before the long work starts.
    let rubric = Rubric::choose(options.rubric.as_deref(), options.assignment)?;
    let gradebook = options
        .gradebook
        .as_deref()
        .map(|path| Gradebook::open(path, options.column.as_deref()))
        .transpose()?;
    if options.run.is_some() && !rubric.assignment.is_written_freely() {
        bail!(
            "--build and --run are for freely written games. Add --assignment game or game-own-words."
        );
    }
    if !options.unconfined {
        run::check_confinement().context(
            "students' code cannot be confined here. Grade on Linux 5.13 or newer, \
             or add --unconfined on a machine that you can throw away",
        )?;
    }
    let class = Class::open(
        &options.submissions,
        &options.out.canonicalize().unwrap_or_default(),
    )?;
    let inputs: Vec<&Path> = [&options.submissions]
        .into_iter()
        .chain(&options.gradebook)
        .map(PathBuf::as_path)
        .collect();
    let results = Results::open(&options.out, &inputs)?;

    let secrets = (!options.unconfined).then(|| secrets(&[&inputs[..], &[&options.out]].concat()));
    let commands = options.run.map(|run| Commands {
        build: options.build,
        run,
    });
    let grader = Grader {
        keeps_any_text: commands.is_some(),
        assessor: Assessor::new(
            rubric.assignment,
            rubric.names(),
            commands,
            Builder::new(secrets),
        ),
        overview: Overview::new(results.drafts())?,
        starter: starter::files(rubric.assignment)?,
        recalled: AtomicUsize::new(0),
        class: &class,
        results: &results,
        rubric: &rubric,
    };
    let file_names = results::file_names(&class.students);
    let jobs = options
        .jobs
        .or(thread::available_parallelism().ok())
        .map_or(1, NonZeroUsize::get);
    let rows = grader.grade_all(&file_names, jobs.min(class.students.len()))?;

    let mut notes = Vec::new();
    if !class.ignored.is_empty() {
        notes.push(text::one_line(&format!(
            "Not taken for submissions: {}",
            class.ignored.join(", ")
        )));
    }
    results.write("grades.csv", &grades::csv(&rows, &rubric)?)?;
    if let Some(gradebook) = gradebook {
        let (filled, remarks) = gradebook.fill(&rows, rubric.total());
        results.write("gradebook.csv", &filled)?;
        notes.extend(remarks);
    } else if results.folder.join("gradebook.csv").exists() {
        notes.push("gradebook.csv is from an earlier run. Add --gradebook to renew it.".into());
    }
    grader
        .overview
        .write(&results.folder.join("index.html"), &rows, &rubric, &notes)
        .context("cannot write index.html")?;
    for row in rows.iter().filter(|row| row.status != Status::Graded) {
        let student = format!("{} {}", row.student.name, row.student.id);
        say(&text::one_line(&format!(
            "{}: {}: {}",
            student.trim(),
            row.status.name(),
            row.reason
        )));
    }
    say(&summary(&rows, grader.recalled.into_inner()));
    notes.iter().for_each(|note| say(note));
    say(&text::printable(&format!(
        "Open {} for the overview.",
        options.out.join("index.html").display()
    )));
    Ok(rows.iter().all(|row| row.status != Status::NeedsReview))
}

struct Grader<'a> {
    class: &'a Class,
    results: &'a Results,
    rubric: &'a Rubric,
    assessor: Assessor,
    overview: Overview,
    starter: Files,
    /// In another language, any text file may be source.
    keeps_any_text: bool,
    recalled: AtomicUsize,
}

impl<'a> Grader<'a> {
    fn grade_all(&self, file_names: &'a [String], jobs: usize) -> Result<Vec<Row<'a>>> {
        let count = file_names.len() as u64;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")?;
        let progress = ProgressBar::new(count).with_style(style);
        let done = AtomicUsize::new(0);
        let grade = |(student, file_name): (&'a Student, &'a String)| {
            let row = self.grade(student, file_name)?;
            progress.inc(1);
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            // A log file gets lines in place of the bar.
            if !io::stderr().is_terminal() && done.is_multiple_of(25) {
                let _ = writeln!(io::stderr(), "{done}/{count}");
            }
            Ok(row)
        };
        progress.tick();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        let students = self
            .class
            .students
            .par_iter()
            .zip(file_names)
            .with_max_len(1);
        let rows = pool.install(|| students.map(grade).collect());
        progress.finish_and_clear();
        rows
    }

    /// Writes all that is one student's.
    fn grade(&self, student: &'a Student, file_name: &'a str) -> Result<Row<'a>> {
        let (mut assessment, sources, notes) = match self.class.read(student) {
            Ok((files, notes)) => (self.assess(&files)?, self.own_sources(files), notes),
            Err(stop) => (stop.into(), Files::new(), Vec::new()),
        };
        assessment.notes.extend(notes);
        // A file name that this file system refuses must not stop the class.
        if let Err(error) = self.results.write_sources(file_name, &sources) {
            assessment = Stop::from(error).into();
        }
        let row = Row {
            student,
            file_name,
            status: assessment.status,
            reason: assessment
                .notes
                .first()
                .and_then(|note| note.lines().next())
                .unwrap_or("")
                .into(),
            points: report::points(&assessment, self.rubric),
        };
        let letter = feedback::letter(&student.name, &assessment, self.rubric);
        self.results
            .write(&format!("feedback/{file_name}.txt"), letter.as_bytes())?;
        self.overview
            .add(&row, &assessment, self.rubric, &sources)?;
        Ok(row)
    }

    fn assess(&self, files: &Files) -> Result<Assessment> {
        let fingerprint = self.assessor.fingerprint(files);
        if let Some(assessment) = self.results.recall(&fingerprint) {
            self.recalled.fetch_add(1, Ordering::Relaxed);
            return Ok(assessment);
        }
        let assessment = self.assessor.assess_for_a_grade(files);
        run::interrupt::check()?;
        self.results.remember(&fingerprint, &assessment)?;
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
        let is_text =
            |bytes: &[u8]| self.keeps_any_text && !bytes.is_empty() && !bytes.contains(&0);
        files.retain(|path, bytes| {
            (compile::is_source(path) || is_text(bytes)) && !is_given(path, bytes)
        });
        files
    }
}

fn summary(rows: &[Row], recalled: usize) -> String {
    let mut counts = Vec::new();
    for status in [
        Status::Graded,
        Status::BuildFailed,
        Status::NoProgram,
        Status::NeedsReview,
    ] {
        let count = rows.iter().filter(|row| row.status == status).count();
        if count > 0 {
            counts.push(format!("{count} {}", status.name()));
        }
    }
    let unchanged = if recalled > 0 {
        format!(" Results were reused for {recalled}.")
    } else {
        String::new()
    };
    format!(
        "{}: {}.{unchanged}",
        text::counted(rows.len(), "submission"),
        counts.join(", ")
    )
}
