//! `ship_course`: starters and checks for students, and grading for instructors.
//!
//! Data flows one way, through a folder for each stage:
//!
//! 1. [`submissions`] finds each student's files, by the names that the [`platforms`] give them.
//! 2. [`compile`] turns them into programs.
//! 3. [`run`] runs those within limits, and holds dialogues with them.
//! 4. [`checks`] gives verdicts on what they print, which [`transcript`] reads.
//! 5. [`report`] turns verdicts and a person's marks into feedback and grades.
//!
//! [`assess`] takes one submission through stages 2 to 4, for each of the [`commands`], and
//! leaves a failure to a person if [`doubts`] finds a reason.

mod assess;
mod assignments;
mod checks;
mod commands;
mod compile;
mod doubts;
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
use commands::{check, grade, gradescope, say};
use rubric::Rubric;

/// Starters, checks and grades for the ship assignments.
#[derive(Parser)]
#[command(name = "ship_course", version)]
enum Command {
    /// Write the files that a student starts from
    Starter {
        /// A new or empty folder
        dir: PathBuf,
        #[arg(long, value_name = "NAME", default_value_t)]
        assignment: Assignment,
    },
    /// Test your work, and see what to fix next
    Check(check::Options),
    /// Grade a whole class
    Grade(grade::Options),
    /// Print the points of each check, as a file to edit
    Rubric {
        #[arg(long, value_name = "NAME", default_value_t)]
        assignment: Assignment,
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
    match obey(Command::parse()) {
        _ if run::interrupt::check().is_err() => ExitCode::from(run::interrupt::STATUS),
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            let message = text::printable(&format!("{error:#}"));
            let _ = writeln!(io::stderr(), "ship_course: {message}");
            ExitCode::from(2)
        }
    }
}

/// Returns false if the command worked, but found something that a person must see to.
fn obey(command: Command) -> Result<bool> {
    run::interrupt::catch()?;
    match command {
        Command::Check(options) => return check::run(options),
        Command::Grade(options) => return grade::run(options),
        Command::Starter { dir, assignment } => {
            starter::write(&dir, assignment)?;
            let readme = dir.join("README.md");
            say(&text::printable(&format!(
                "The starter is ready. Read {} first.",
                readme.display()
            )));
        }
        Command::Rubric { assignment } => say(&Rubric::default_for(assignment).to_toml()),
        Command::Gradescope(options) => gradescope::bundle(options)?,
        Command::GradescopeSetup => gradescope::set_up()?,
        Command::GradescopeGrade { root } => gradescope::grade(&root)?,
    }
    Ok(true)
}
