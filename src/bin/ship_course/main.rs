//! `ship_course`: starters and checks for students, and grading for instructors.
//!
//! Each folder imports only those above it, and no two files import each other.
//!
//! | To change | Look in |
//! |---|---|
//! | how files are named, read, written and decoded, and which are source or backups | [`files`] |
//! | the values that the stages pass on, such as a failure and its evidence | [`model`] |
//! | an assignment's files, checks and points; the rubric; a game's numbers | [`course`], one declaration for each assignment |
//! | how a spreadsheet's CSV is read and written | [`sheet`] |
//! | a platform's file names, gradebook or feedback zip | [`platforms`], one file for each |
//! | how a download becomes each student's files | [`hand_in`] |
//! | how a starter is cut from the reference and filled in again, and what an earlier one needs | [`starter`] |
//! | limits, confinement, and the dialogue with a running program | [`run`] |
//! | how files become programs | [`compile`], one file for each language |
//! | how a whole game is played, read and judged | [`whole_game`] |
//! | which checks run on a submission, and how its functions, parts and tests are judged | [`checks`] |
//! | when a failure is left to a person, the hints, and all words for one student | [`feedback`] |
//! | marks, scores, the results folder, uploads, the overview and copies | [`class`] |
//! | flags, and what each command does | [`commands`], one file for each |
//!
//! The folder `probes` is no module. It holds the code that tries students' functions, and a starter gets it as `checks/`.
//!
//! The code has one word for each thing:
//!
//! | Word | Means |
//! |---|---|
//! | reference | this crate's own solution, which students know as the model answer |
//! | check | one rule, with a name and points |
//! | probe | our code that calls the student's functions one at a time, and writes down each result |
//! | exercise | a check that compares a probe's results with the reference's |
//! | driver | a program that runs one probe, or a starter's own `main` |
//! | finding | the first call of a probe that goes wrong, in words |
//! | tree | the files of a crate, by their paths in it |
//! | grader | what runs the wanted checks |
//! | judge | to give checks their verdicts, each of which is a pass or a failure |
//! | stand-in | code of the reference that takes the place of the student's, so that one mistake fails only one check |
//! | stop | what keeps all checks from running |
//! | assessment | the verdicts on one submission, or its stop |
//! | review | a reason why a person must give the score |
//! | outcome | an assessment with its review, if it has one |

mod checks;
mod class;
mod commands;
mod compile;
mod course;
mod feedback;
mod files;
mod hand_in;
mod model;
mod platforms;
mod run;
mod sheet;
mod starter;
mod whole_game;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use commands::{check, compare, grade, gradescope, pack, play, reset};
use course::{Assignment, Rubric};
use feedback::terminal::{say, say_aside};
use run::interrupt;

/// Starters, checks and grades for the ship assignments.
#[derive(Parser)]
#[command(name = "ship_course", version)]
enum Command {
    /// Write a starter, the files that a student starts from
    Starter {
        /// The folder to write the starter into. It must be new or empty
        dir: PathBuf,
        /// The assignment whose starter to write [default: the rubric's, or else steps]
        #[arg(long, value_name = "NAME")]
        assignment: Option<&'static Assignment>,
        /// A rubric with your own numbers for game-own-words. The starter's handout then has those numbers
        #[arg(long, value_name = "FILE")]
        rubric: Option<PathBuf>,
        /// The address of a Git repository from which students can install this tool. The starter's README then gives that address
        #[arg(long, value_name = "ADDRESS")]
        source: Option<String>,
    },
    /// Test your work, and see what to fix next
    Check(check::Options),
    /// Show the model answer beside your own, once yours passes
    Compare {
        /// A step or a part, such as 3 or ship-list
        part: String,
    },
    /// Write a zip of just what you hand in, and see what it would score
    Pack(pack::Options),
    /// Get back the starter's version of one file. Your version is kept beside it
    Reset {
        /// The file to get back, such as src/cell.rs
        file: PathBuf,
    },
    /// Play Battleship on your finished classes, with the model answer for the others
    Play(play::Options),
    /// Grade a whole class, and write the scores and the feedback into a results folder
    Grade(Box<class::flags::Flags>),
    /// Print a rubric, which gives each check its points. Save it as a file to edit
    Rubric {
        /// The assignment whose rubric to print [default: steps, or battleship if --only names one of its parts]
        #[arg(long, value_name = "NAME")]
        assignment: Option<&'static Assignment>,
        /// Give points only to this part or check, such as ship-list. You may give the flag several times
        #[arg(long, value_name = "NAME")]
        only: Vec<String>,
    },
    /// Write an autograder bundle for Gradescope
    Gradescope(gradescope::Options),
    // Only the scripts in a Gradescope bundle call these two commands, on their own copy of the tool. So the commands may change freely.
    #[command(hide = true)]
    GradescopeSetup { rubric: Option<PathBuf> },
    #[command(hide = true)]
    GradescopeGrade {
        root: PathBuf,
        #[arg(long)]
        own_users: bool,
    },
}

fn main() -> ExitCode {
    let status = match run_command(Command::parse()) {
        Ok(status) => status,
        Err(error) => {
            say_aside(&format!("ship_course: {error:#}"));
            2
        }
    };
    if interrupt::check().is_err() {
        return ExitCode::from(interrupt::STATUS);
    }
    ExitCode::from(status)
}

/// Returns the exit status. It is 1 if the command worked, but found something that a person must see to.
fn run_command(command: Command) -> Result<u8> {
    interrupt::catch()?;
    let mut all_is_well = true;
    match command {
        Command::Starter {
            dir,
            assignment,
            rubric,
            source,
        } => {
            let rubric = Rubric::choose(rubric.as_deref(), assignment)?;
            let all = starter::for_course(rubric.assignment, &rubric.rules, source.as_deref())?;
            starter::write(&dir, &all)?;
            let readme = dir.join("README.md");
            say(&format!(
                "The starter is ready. Read {} first.",
                readme.display()
            ));
        }
        Command::Check(options) => all_is_well = check::run(options)?,
        Command::Compare { part } => all_is_well = compare::run(part)?,
        Command::Pack(options) => pack::run(options)?,
        Command::Reset { file } => reset::run(&file)?,
        Command::Play(options) => return play::run(options),
        Command::Grade(options) => all_is_well = grade::run(*options)?,
        Command::Rubric { assignment, only } => {
            let mut rubric = Rubric::default_for(assignment.unwrap_or(course::with(&only)));
            rubric.keep_only(&only)?;
            say(&rubric.to_toml());
        }
        Command::Gradescope(options) => gradescope::bundle(options)?,
        Command::GradescopeSetup { rubric } => gradescope::set_up(rubric.as_deref())?,
        Command::GradescopeGrade { root, own_users } => gradescope::grade(&root, own_users)?,
    }
    Ok(if all_is_well { 0 } else { 1 })
}
