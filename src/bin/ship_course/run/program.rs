//! A built program, and the ways to start it.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex};

use super::habits::Habits;
use super::outcome::Run;
use super::sandbox::Sandbox;
use crate::files::Files;

/// A student's program, built and ready to run.
#[derive(Clone)]
pub struct Program {
    pub sandbox: Arc<Sandbox>,
    /// The folder in which it starts.
    pub folder: PathBuf,
    pub words: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// How the student starts it, for feedback.
    pub shown: String,
    /// Its source, for quoting the line at which it crashes.
    pub sources: Arc<Files>,
    /// Whether the instructor's `--run` command starts it.
    pub is_a_command: bool,
    /// The command that starts a host. A host is a helper in `compile/support` that starts the game many times
    /// and prints each fleet, which is faster than real starts.
    pub host: Option<Vec<OsString>>,
    pub habits: Arc<Mutex<Habits>>,
}

impl Program {
    /// A copy of the program, with one more environment variable.
    pub fn with(&self, name: &'static str, value: &str) -> Program {
        let mut program = self.clone();
        program.variables.push((name, value.into()));
        program
    }

    /// Its host, as a program of its own.
    pub fn in_its_host(&self) -> Option<Program> {
        let host = Program {
            words: self.host.clone()?,
            habits: Arc::default(),
            ..self.clone()
        };
        host.expect_prompt("ready");
        Some(host)
    }

    /// Makes a prompt known in advance. On a system where waiting must be guessed, learning it would take a long silence.
    pub fn expect_prompt(&self, prompt: &str) {
        self.habits.lock().unwrap().learn(prompt);
    }

    /// Runs it through pipes.
    pub fn run(&self, arguments: &[String], input: &str) -> io::Result<Run> {
        self.sandbox.run(self.command(arguments), input)
    }

    /// Runs it without input, and with only a multiple of the time of its earlier runs. So a hang is soon over.
    pub fn run_again(&self) -> io::Result<Run> {
        let time = self.sandbox.patience.lock().unwrap().as_needed_before();
        self.sandbox.run_within(time, self.command(&[]), "")
    }

    /// Runs it at the user's own terminal, without limits.
    pub fn run_for_its_author(&self, arguments: &[OsString]) -> io::Result<ExitStatus> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).args(arguments);
        command.envs(self.variables.iter().cloned()).status()
    }

    /// Whether it spends its time asleep, so that its runs are best made side by side.
    pub fn is_sleepy(&self) -> bool {
        self.sandbox.patience.lock().unwrap().is_sleepy()
    }

    pub(super) fn command(&self, arguments: &[String]) -> Command {
        let mut command = self.sandbox.command(&self.words[0]);
        command.current_dir(&self.folder);
        command.args(&self.words[1..]).args(arguments);
        command.envs(self.variables.iter().cloned());
        command
    }
}
