//! `ship_course`: starters and checks for students, and grading for instructors.
//!
//! Each folder imports only those above it.
//!
//! | To change | Look in |
//! |---|---|
//! | what an assignment hands out, checks and scores | [`assignments`], one declaration each |
//! | a platform's file names, gradebook or feedback zip | [`platforms`] |
//! | how a download becomes each student's files | [`submissions`] |
//! | how a starter is cut from the reference, and filled in again | [`starter`] |
//! | limits, confinement, and the dialogue with a running program | [`run`] |
//! | how files become programs | [`compile`], one file for each language |
//! | how seas, reports and crashes are read out of a program's replies | [`transcript`] |
//! | how exercises, a project's parts, faulty classes and whole games are judged | [`checks`] |
//! | when a failure is left to a person | [`assess`] |
//! | feedback, marks, grades and the overview | [`report`] |
//! | flags, and what each command does | [`commands`] |
//!
//! All of them may use the single files: [`model`] has the shared types, [`rubric`] the points, and
//! [`mod@reference`] this crate's own source. [`files`], [`kinds`], [`sheet`] and [`text`] are helpers.

mod assess;
mod assignments;
mod checks;
mod commands;
mod compile;
mod files;
mod kinds;
mod model;
mod platforms;
mod reference;
mod report;
mod rubric;
mod run;
mod sheet;
mod starter;
mod submissions;
mod text;
mod transcript;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use assignments::Assignment;
use commands::{check, grade, gradescope, play, say};
use rubric::Rubric;

/// Starters, checks and grades for the ship assignments.
#[derive(Parser)]
#[command(name = "ship_course", version)]
enum Command {
    /// Write the files that a student starts from
    Starter {
        /// A new or empty folder
        dir: PathBuf,
        #[arg(long, value_name = "NAME", default_value = assignments::DEFAULT.name)]
        assignment: &'static Assignment,
    },
    /// Test your work, and see what to fix next
    Check(check::Options),
    /// Play Battleship on your finished classes, with the model answer for the others
    Play(play::Options),
    /// Grade a whole class
    Grade(grade::Options),
    /// Print the points of each check, as a file to edit
    Rubric {
        /// [default: steps, or battleship if --only names one of its parts]
        #[arg(long, value_name = "NAME")]
        assignment: Option<&'static Assignment>,
        /// Give points only to this part or check, such as ship-list. You may give the flag several times
        #[arg(long, value_name = "NAME")]
        only: Vec<String>,
    },
    /// Write an autograder bundle for Gradescope
    Gradescope(gradescope::Options),
    // A bundle calls these two on its own copy of the tool. They are no promise to anyone else.
    #[command(hide = true)]
    GradescopeSetup,
    #[command(hide = true)]
    GradescopeGrade { root: PathBuf },
}

fn main() -> ExitCode {
    match run_command(Command::parse()) {
        _ if run::interrupt::check().is_err() => ExitCode::from(run::interrupt::STATUS),
        Ok(status) => ExitCode::from(status),
        Err(error) => {
            let message = text::printable(&format!("{error:#}"));
            let _ = writeln!(io::stderr(), "ship_course: {message}");
            ExitCode::from(2)
        }
    }
}

/// Returns the exit status. It is 1 if the command worked, but found something that a person must see to.
fn run_command(command: Command) -> Result<u8> {
    run::interrupt::catch()?;
    match command {
        Command::Check(options) => return Ok(u8::from(!check::run(options)?)),
        Command::Play(options) => return play::run(options),
        Command::Grade(options) => return Ok(u8::from(!grade::run(options)?)),
        Command::Starter { dir, assignment } => {
            starter::write(&dir, assignment)?;
            let readme = dir.join("README.md");
            say(&text::printable(&format!(
                "The starter is ready. Read {} first.",
                readme.display()
            )));
        }
        Command::Rubric { assignment, only } => {
            let mut rubric = Rubric::default_for(assignment.unwrap_or(assignments::with(&only)));
            rubric.keep_only(&only)?;
            say(&rubric.to_toml());
        }
        Command::Gradescope(options) => gradescope::bundle(options)?,
        Command::GradescopeSetup => gradescope::set_up()?,
        Command::GradescopeGrade { root } => gradescope::grade(&root)?,
    }
    Ok(0)
}
