//! What an instructor can tell `grade`, and the commands that its questions and refusals print.

use std::env;
use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{Arg, Args};

use crate::course::Assignment;
use crate::files::{self, text};

const ANSWERS: &str = "Answers to grade's questions, which hold for one run";

#[derive(Args)]
#[command(
    after_help = "The results folder keeps the hand-ins, and saves the settings in homework.toml.
So `ship_course grade --out DIR` alone grades again. For an upload, add --gradebook."
)]
pub struct Flags {
    /// The download from Canvas, Moodle, Blackboard or Brightspace, as a zip or a folder, or a folder of Git clones
    pub download: Option<PathBuf>,
    /// The results folder of this homework
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The assignment to grade. A new results folder needs this flag or --rubric
    #[arg(long, value_name = "NAME")]
    pub assignment: Option<&'static Assignment>,
    /// Your own points for the checks; see `ship_course rubric`
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// The marks sheet: a CSV file for your own points, adjustments and comments. If it is missing, grade writes it
    #[arg(long, value_name = "FILE")]
    pub marks: Option<PathBuf>,
    /// The gradebook, exported from Canvas, Moodle or Blackboard within the last hour. The upload is made from it
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column for the scores, if it has several assignments
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    pub column: Option<String>,
    /// For another language: a shell command that builds a game in its folder
    #[arg(long, value_name = "COMMAND")]
    pub build: Option<String>,
    /// For another language: a shell command that starts the game. For the assignment `game`, grade adds --seed N
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Run students' code without confinement, so that it can reach your files and the network
    #[arg(long)]
    pub unconfined: bool,

    /// Take these students' work from the download, in place of the hand-in that counts now
    #[arg(long, value_name = "ID,ID", value_delimiter = ',', help_heading = ANSWERS)]
    pub take: Vec<String>,
    /// Do not take these students' work from the download
    #[arg(long, value_name = "ID,ID", value_delimiter = ',', help_heading = ANSWERS)]
    pub skip: Vec<String>,
    /// Go on without marks that the last run had
    #[arg(long, help_heading = ANSWERS)]
    pub drop_marks: bool,
    /// Let checks fail that the same work passed in the last run
    #[arg(long, help_heading = ANSWERS)]
    pub lower: bool,
    /// Put the scores into a different column of the gradebook than the last upload did
    #[arg(long, help_heading = ANSWERS)]
    pub change_column: bool,
    /// Regrade: change scores that an earlier upload has put into the gradebook, for everyone or for these students
    #[arg(long, value_name = "ID,ID", value_delimiter = ',', num_args = 0..=1, require_equals = true, help_heading = ANSWERS)]
    pub overwrite: Option<Vec<String>>,
    /// Change these students' cells in the gradebook, although their scores did not come from this folder
    #[arg(long, value_name = "ID,ID", value_delimiter = ',', requires = "gradebook", help_heading = ANSWERS)]
    pub replace: Vec<String>,
}

/// A question that stops a run, because the run would take something away.
pub struct Question {
    pub title: String,
    /// A line for each thing that would change.
    pub changes: Vec<String>,
    /// What the instructor can do if the change is not wanted.
    pub otherwise: String,
    /// The flag that confirms the change, and its value if it takes one.
    pub answer: Vec<String>,
}

/// Stops the run if any of the questions lists a change. One command confirms them all.
pub fn ask(mut questions: Vec<Question>) -> Result<()> {
    questions.retain(|question| !question.changes.is_empty());
    if questions.is_empty() {
        return Ok(());
    }
    let mut message = String::from("nothing has changed yet, since this run needs your answer.\n");
    let (mut answers, mut flags) = (Vec::new(), Vec::new());
    for question in &questions {
        message += &format!("\n{}:\n", question.title);
        for change in &question.changes {
            message += &format!("  {}\n", text::one_line(change));
        }
        message += &format!("{}\n", question.otherwise);
        answers.extend(question.answer.iter().map(String::as_str));
        flags.extend(question.answer[0].split('=').next());
    }
    bail!(
        "{message}\nTo confirm the listed changes with {}, run:{}",
        flags.join(" and "),
        command(&[], &answers)
    )
}

/// This run's command on a line of its own, without the flags in `gone`, and with the words in `added` at its end.
pub fn command(gone: &[&str], added: &[&str]) -> String {
    let grade = Flags::augment_args(clap::Command::new("grade"));
    let typed = grade.clone().try_get_matches_from(env::args_os().skip(1));
    let typed = typed.unwrap_or_default();
    let mut words = Vec::new();
    for id in typed.ids() {
        if let Some(flag) = grade.get_arguments().find(|flag| flag.get_id() == id)
            && typed.value_source(id.as_str()) == Some(ValueSource::CommandLine)
            && !gone.contains(&flag.get_long().unwrap_or(""))
        {
            let values = typed.get_raw(id.as_str()).into_iter().flatten();
            let values: Vec<_> = values.map(OsStr::to_string_lossy).collect();
            words.extend(as_words(flag, values.join(",")));
        }
    }
    words.extend(added.iter().map(|word| word.to_string()));
    let quoted: Vec<String> = words.iter().map(|word| text::quoted(word)).collect();
    format!("\n    ship_course grade {}", quoted.join(" "))
}

/// The words that give a flag this value on the command line.
fn as_words(flag: &Arg, value: String) -> Vec<String> {
    let Some(name) = flag.get_long() else {
        return vec![value];
    };
    if !flag.get_action().takes_values() || (flag.is_require_equals_set() && value.is_empty()) {
        vec![format!("--{name}")]
    } else if flag.is_require_equals_set() || value.starts_with('-') {
        vec![format!("--{name}={value}")]
    } else {
        vec![format!("--{name}"), value]
    }
}

/// This run's command, with another value for one flag.
pub fn command_with(flag: &str, value: &str) -> String {
    command(&[flag], &[&format!("--{flag}"), value])
}

impl Flags {
    /// Advice to start a new results folder. It has the command, if this run's flags are enough for a new folder.
    pub fn new_folder(&self) -> String {
        let advice = "grade the download into a new --out folder";
        if self.download.is_none() || (self.rubric.is_none() && self.assignment.is_none()) {
            return format!("{advice}.");
        }
        let folder = files::unused_path(&self.out);
        let command = command_with("out", &folder.to_string_lossy());
        format!("{advice}:{command}")
    }
}
