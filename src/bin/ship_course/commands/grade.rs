//! `ship_course grade`: a whole class, from the download to the gradebook.

use std::fs::{self, File};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, bail};

use super::grader::Grader;
use super::results::{self, Record, Results};
use super::{say, secrets};
use crate::assignments::Assignment;
use crate::checks::Examiner;
use crate::compile::{Builder, Commands};
use crate::report::gradebook::Gradebook;
use crate::report::marks::{self, Marks};
use crate::report::overview::Overview;
use crate::report::{self, Named, Row, feedback_zip, grades, summary};
use crate::rubric::Rubric;
use crate::submissions::{Class, Student};
use crate::{run, text};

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
    let class = Class::open(&options.submissions, &options.out)?;
    let gradebook = options.open_gradebook(&class.students, &rubric)?;
    let named = name(&class.students, gradebook.as_ref());
    let (marks, mut notes) = options.read_marks(&named, &rubric)?;
    let filled_name = gradebook.as_ref().map(|gradebook| gradebook.file_name);
    let mut results = Results::open(&options.out, &options.inputs(), filled_name, &named)?;
    notes.extend(options.write_blank_marks(&named, &rubric)?);
    results.remove_former_students(&named)?;

    let overview = Overview::new(results.drafts())?;
    let grader = Grader::new(
        &class,
        &results,
        &rubric,
        &overview,
        options.examiner(&rubric),
    )?;
    let rows = grader.grade_all(&named, &marks, options.jobs().min(named.len()))?;
    let recalled = grader.recalled.into_inner();
    results.remove_unused()?;

    notes.extend(summary::unmarked(&rows));
    notes.extend(report::listed("Not taken for submissions", &class.ignored));
    let table = grades::csv(&rows, &rubric, options.marks.is_some())?;
    results.write("grades.csv", &table)?;
    let uploads = write_uploads(&mut results, gradebook, &rows, &rubric, options.overwrite)?;
    notes.extend(uploads);
    let page = options.out.join("index.html");
    overview
        .write(&page, &rows, &rubric, &notes)
        .context("cannot write index.html")?;

    say(&summary::text(&rows, &rubric, recalled));
    notes.push(format!("Open {} for the overview.", page.display()));
    notes.iter().for_each(|note| say(&text::printable(note)));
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
        let sheets = self.gradebook.iter().chain(&self.marks);
        sheets
            .chain([&self.submissions])
            .map(PathBuf::as_path)
            .collect()
    }

    fn jobs(&self) -> usize {
        let jobs = self.jobs.or(thread::available_parallelism().ok());
        jobs.map_or(1, NonZeroUsize::get)
    }

    fn examiner(&self, rubric: &Rubric) -> Examiner {
        let hidden = [self.inputs(), vec![&self.out]].concat();
        let mut builder = Builder::new((!self.unconfined).then(|| secrets(&hidden)));
        builder.shares_cores = true;
        let build = self.build.clone();
        let commands = self.run.clone().map(|run| Commands { build, run });
        Examiner::new(rubric.assignment, rubric.names(), commands, builder)
    }

    fn open_gradebook(&self, class: &[Student], rubric: &Rubric) -> Result<Option<Gradebook>> {
        let earlier = Record::of(&self.out).column(&self.out, rubric);
        let open = |path| Gradebook::open(path, class, self.column.as_deref(), &earlier);
        self.gradebook.as_deref().map(open).transpose()
    }

    /// Each student's marks, and a note on those who have no row.
    fn read_marks(&self, class: &[Named], rubric: &Rubric) -> Result<(Vec<Marks>, Vec<String>)> {
        let Some(path) = self.marks.as_ref().filter(|path| path.exists()) else {
            return Ok((vec![Marks::default(); class.len()], Vec::new()));
        };
        let marks = marks::read(path, class, rubric)?;
        let missing = class
            .iter()
            .zip(&marks)
            .filter(|(_, marks)| marks.is_none());
        let missing: Vec<String> = missing.map(|(named, _)| named.shown()).collect();
        let title = format!("To mark these, add their rows to {}", path.display());
        // Without manual items, a sheet need only list the exceptions.
        let note = report::listed(&title, &missing).filter(|_| !rubric.manual.is_empty());
        let marks = marks.into_iter().map(Option::unwrap_or_default);
        Ok((marks.collect(), note.into_iter().collect()))
    }

    /// Writes the marks sheet if it is missing, and says so.
    fn write_blank_marks(&self, class: &[Named], rubric: &Rubric) -> Result<Option<String>> {
        let Some(path) = self.marks.as_ref().filter(|path| !path.exists()) else {
            return Ok(None);
        };
        let (shown, sheet) = (path.display(), marks::blank(class, rubric)?);
        File::create_new(path)
            .and_then(|mut file| file.write_all(&sheet))
            .with_context(|| format!("cannot write {shown}. Name another --marks file"))?;
        Ok(Some(format!(
            "{shown} is new, with a row for each student. Fill it in, and run this again."
        )))
    }
}

fn name<'a>(class: &'a [Student], gradebook: Option<&Gradebook>) -> Vec<Named<'a>> {
    let as_handed_in = || class.iter().map(|student| student.name.clone()).collect();
    let names: Vec<String> =
        gradebook.map_or_else(as_handed_in, |gradebook| gradebook.names(class));
    let file_names = results::file_names(class.iter().map(|one| [one.name.as_str(), &one.id]));
    let all = class.iter().zip(names).zip(file_names);
    all.map(|((student, name), file_name)| Named {
        student,
        name,
        file_name,
    })
    .collect()
}

/// Writes the gradebook and the feedback zip, and returns what the instructor must know about them.
fn write_uploads(
    results: &mut Results,
    gradebook: Option<Gradebook>,
    rows: &[Row],
    rubric: &Rubric,
    may_overwrite: bool,
) -> Result<Vec<String>> {
    let letter = |row: &Row| Ok(fs::read_to_string(results.letter(&row.named.file_name))?);
    let (zip, mut zip_notes) = feedback_zip::make(rows, letter)?;
    let mut notes = Vec::new();
    if let Some(gradebook) = &gradebook {
        let filled;
        (filled, notes) = gradebook.fill(rows, rubric.total(), may_overwrite, letter)?;
        results.write(gradebook.file_name, &filled)?;
        results.keep_column(gradebook.heading(), rubric)?;
    } else if let Some(name) = results::GRADEBOOKS
        .iter()
        .find(|name| results.folder.join(name).exists())
    {
        notes.push(format!(
            "{name} is from an earlier run. Add --gradebook to renew it."
        ));
    }
    if !results.replace_zip(zip)? {
        let name = feedback_zip::NAME;
        zip_notes = vec![format!(
            "{name} is not from this tool, so it stays. Move it away, and run this again."
        )];
    }
    Ok([notes, zip_notes].concat())
}
