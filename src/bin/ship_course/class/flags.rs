//! What an instructor can tell `grade`, and the command that a refusal suggests.

use std::env;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::course::Assignment;
use crate::text;

#[derive(clap::Args)]
#[command(
    after_help = "The results folder remembers the students, the files, the column and the commands.
So `ship_course grade --out DIR` alone is a whole rerun."
)]
pub struct Flags {
    /// A folder or zip, as Canvas, Moodle, Blackboard or Brightspace makes it, or a folder of clones. It joins the earlier ones
    pub download: Option<PathBuf>,
    /// The results folder of this homework
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// A new folder needs this or --rubric
    #[arg(long, value_name = "NAME")]
    pub assignment: Option<&'static Assignment>,
    /// Your own points for the checks; see `ship_course rubric`
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// A CSV sheet with your own points, adjustments and comments. If it is missing, it is written
    #[arg(long, value_name = "FILE")]
    pub marks: Option<PathBuf>,
    /// A fresh export from Canvas, Moodle or Blackboard, from which the upload is made
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column for the scores, if it has several assignments
    #[arg(long, value_name = "HEADING")]
    pub column: Option<String>,
    /// Regrade: let the upload change the scores that this folder has put into the gradebook
    #[arg(long)]
    pub overwrite: bool,
    /// Let the upload change what a person has entered for these students
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    pub replace: Vec<String>,
    /// For another language: a shell command that builds a game in its folder
    #[arg(long, value_name = "COMMAND")]
    pub build: Option<String>,
    /// For another language: a shell command that starts the game; `game` adds --seed N
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Let students' code read, write and connect as you can
    #[arg(long)]
    pub unconfined: bool,
}

/// This run's command on a line of its own, without the flags in `gone` and their values, and with the words in `added`.
pub fn command(gone: &[&str], added: &[&str]) -> String {
    let mut line = String::from("\n    ship_course");
    let mut typed = env::args_os().skip(1);
    while let Some(word) = typed.next() {
        let word = word.to_string_lossy();
        if gone.contains(&word.as_ref()) {
            typed.next();
        } else if !gone.contains(&word.split('=').next().unwrap_or("")) {
            line += &format!(" {}", text::quoted(&word));
        }
    }
    for word in added {
        line += &format!(" {}", text::quoted(word));
    }
    line
}

/// This run's command, with another value for one flag.
pub fn command_with(flag: &str, value: &str) -> String {
    command(&[flag], &[flag, value])
}

/// This run's command, for a results folder of its own.
pub fn command_for_a_new_folder() -> String {
    command_with("--out", "NEW_FOLDER")
}
