//! `ship_course grade`: a whole class, from the download to the gradebook.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, bail};

use super::secrets::secrets;
use crate::assignments::Assignment;
use crate::checks::Grader;
use crate::class::copies::Originals;
use crate::class::folder::Results;
use crate::class::gradebook::Gradebook;
use crate::class::grades;
use crate::class::grading::Grading;
use crate::class::marks::{self, Marks};
use crate::class::names::{FileNames, Named};
use crate::class::overview::Overview;
use crate::class::record::Record;
use crate::class::stored::Stored;
use crate::class::summary;
use crate::class::uploads;
use crate::compile::{Builder, Commands};
use crate::report::phrases::listed;
use crate::report::terminal::say;
use crate::rubric::Rubric;
use crate::submissions::{Class, Student};
use crate::{files, run};

#[derive(clap::Args)]
pub struct Options {
    /// A folder or zip, as Canvas, Moodle, Blackboard or Brightspace makes it, or a folder of clones
    submissions: PathBuf,
    /// The folder for the results. A rerun grades only what has changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// [default: the rubric's, or else steps]
    #[arg(long, value_name = "NAME")]
    assignment: Option<&'static Assignment>,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Your own points for the checks; see `ship_course rubric`
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// A CSV sheet with your own points, adjustments and comments. If it is missing, it is written
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    /// An export from Canvas, Moodle or Blackboard. A copy gets the scores
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the scores, if several could be meant
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    column: Option<String>,
    /// Replace the scores that the gradebook already has, as for a regrade. EX and N/A stay
    #[arg(long, requires = "gradebook")]
    overwrite: bool,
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
    options.check(&rubric)?;
    let mut class = Class::open(&options.submissions, &options.out)?;
    let mut gradebook = options.open_gradebook(&class.students, &rubric)?;
    if let Some(gradebook) = &mut gradebook {
        gradebook.add_the_absent(&mut class.students);
    }
    let mut notes = Vec::new();
    let everyone = name(&class.students, gradebook.as_ref());
    let (named, marks) = options.read_marks(everyone, &rubric, &mut notes)?;
    let has_marks = options.existing_marks().is_some();
    let gradebook_name = gradebook.as_ref().map(|gradebook| gradebook.file_name);
    let mut results = Results::open(&options.out, &options.inputs(), gradebook_name)?;
    options.write_blank_marks(&named, &rubric, &mut notes)?;
    results.set_class(&named)?;

    let unfinished = format!(
        "{} may now hold new feedback beside old grades. Run this again before you upload anything",
        options.out.display()
    );
    let stored = Stored::default();
    let overview = Overview::new(results.drafts())?;
    let grading = Grading {
        class: &class,
        rubric: &rubric,
        grader: &options.grader(&rubric),
        results: &results,
        stored: &stored,
        overview: &overview,
        originals: &Originals::new(&rubric)?,
        scale: gradebook.as_ref().and_then(|gradebook| gradebook.maximum),
    };
    let rows = grading.grade_all(&named, &marks, options.jobs().min(named.len()));
    let rows = rows.context(unfinished.clone())?;
    notes.extend(summary::unmarked(&rows));
    notes.extend(summary::hidden_marks(&rows));
    notes.extend(listed("Not taken for submissions", &class.ignored));
    let table = grades::csv(&rows, &rubric, options.marks.is_some())?;
    results
        .write("grades.csv", table.as_slice())
        .context(unfinished.clone())?;
    let uploads = uploads::write(&mut results, gradebook, &rows, &rubric, options.overwrite);
    notes.extend(uploads.context(unfinished)?);
    if !has_marks {
        notes.extend(summary::forgotten_marks(
            &rows,
            &results.record.marked_scores,
        ));
    }
    let path = options.out.join("index.html");
    let page = overview.page(&rows, &rubric, &notes);
    results.write(
        "index.html",
        page.with_context(|| format!("cannot write {}", path.display()))?,
    )?;
    stored.remove_unused(&results)?;

    say(&summary::text(&rows, &rubric, stored.reused.into_inner()));
    for note in notes {
        say(&note);
    }
    say(&format!("Open {} for the overview.", path.display()));
    Ok(rows.iter().all(|row| row.score.is_some()))
}

impl Options {
    fn check(&self, rubric: &Rubric) -> Result<()> {
        if self.run.is_some() && rubric.assignment.free_game().is_none() {
            bail!(
                "--build and --run are for freely written games. Add --assignment game or game-own-words."
            );
        }
        if !self.unconfined {
            run::check_confinement().context(
                "students' code cannot be confined here. Grade on Linux 5.13 or newer, \
                 or add --unconfined on a machine that you can throw away",
            )?;
        }
        Ok(())
    }

    /// The instructor's files, which neither the results nor a student's program may touch.
    fn inputs(&self) -> Vec<&Path> {
        let mut inputs = vec![self.submissions.as_path()];
        inputs.extend(self.gradebook.as_deref());
        inputs.extend(self.marks.as_deref());
        inputs
    }

    fn jobs(&self) -> usize {
        let jobs = self.jobs.or(thread::available_parallelism().ok());
        jobs.map_or(1, NonZeroUsize::get)
    }

    fn grader(&self, rubric: &Rubric) -> Grader {
        let mut builder = Builder::default();
        builder.shares_cores = true;
        if !self.unconfined {
            let mut hidden = self.inputs();
            hidden.push(&self.out);
            builder.secrets = Some(secrets(&hidden));
        }
        let mut grader = Grader::new(rubric, builder);
        if let Some(run) = self.run.clone() {
            let build = self.build.clone();
            grader.commands = Some(Commands { build, run });
        }
        grader
    }

    fn open_gradebook(&self, class: &[Student], rubric: &Rubric) -> Result<Option<Gradebook>> {
        let Some(path) = &self.gradebook else {
            return Ok(None);
        };
        let earlier = Record::of(&self.out).column(&self.out, rubric);
        Ok(Some(Gradebook::open(
            path,
            class,
            self.column.as_deref(),
            &earlier,
        )?))
    }

    /// The marks sheet, unless none is named or it has yet to be written.
    fn existing_marks(&self) -> Option<&Path> {
        self.marks.as_deref().filter(|path| path.exists())
    }

    /// Returns the students with their marks, and adds a note on those who have no row.
    /// Of those who handed in nothing, only the ones with a score stay.
    fn read_marks<'a>(
        &self,
        everyone: Vec<Named<'a>>,
        rubric: &Rubric,
        notes: &mut Vec<String>,
    ) -> Result<(Vec<Named<'a>>, Vec<Marks>)> {
        let sheet = self.existing_marks();
        let entered = match sheet {
            Some(path) => marks::read(path, &everyone, rubric)?,
            None => vec![None; everyone.len()],
        };
        let (mut class, mut all) = (Vec::new(), Vec::new());
        let mut missing = Vec::new();
        for (named, marks) in everyone.into_iter().zip(entered) {
            if named.student.is_absent && marks.as_ref().is_none_or(|marks| marks.score.is_none()) {
                continue;
            }
            // Without manual items, a sheet need only list the exceptions.
            if marks.is_none() && !rubric.manual.is_empty() {
                missing.push(named.shown());
            }
            class.push(named);
            all.push(marks.unwrap_or_default());
        }
        if let Some(path) = sheet {
            let title = format!("To mark these, add their rows to {}", path.display());
            notes.extend(listed(&title, &missing));
        }
        Ok((class, all))
    }

    /// Writes the marks sheet if it is missing, and adds a note that says so.
    fn write_blank_marks(
        &self,
        class: &[Named],
        rubric: &Rubric,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        if let Some(path) = &self.marks
            && !path.exists()
        {
            let sheet = marks::blank(class, rubric)?;
            files::write_whole(path, sheet.as_slice(), files::beside(path))
                .context("name another --marks file")?;
            notes.push(format!(
                "{} is new, with a row for each student. Fill it in, and run this again.",
                path.display()
            ));
        }
        Ok(())
    }
}

fn name<'a>(class: &'a [Student], gradebook: Option<&Gradebook>) -> Vec<Named<'a>> {
    let names = match gradebook {
        Some(gradebook) => gradebook.names(class),
        None => class.iter().map(|student| student.name.clone()).collect(),
    };
    let mut file_names = FileNames::default();
    let mut named = Vec::new();
    for (student, name) in class.iter().zip(names) {
        let file_name = file_names.next(&student.name, &student.id);
        named.push(Named {
            student,
            index: named.len(),
            name,
            file_name,
        });
    }
    named
}
