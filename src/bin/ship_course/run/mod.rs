//! Running untrusted programs, compilers included, within limits.

mod dialogue;
pub mod interrupt;
mod limits;
mod os;
mod process;
mod streams;

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex};

pub use dialogue::{Dialogue, Habits};
pub use limits::{End, Phase};
pub use os::{HAS_TERMINALS, SHELL, check_confinement, make_executable};

use crate::files::Files;
use limits::Patience;
use process::Process;

/// What a program did.
#[derive(Clone)]
pub struct Run {
    pub output: String,
    pub errors: String,
    pub end: End,
}

/// The place and the rules for all runs of one submission in one phase.
pub struct Sandbox {
    scratch: PathBuf,
    phase: Phase,
    cage: Option<Arc<os::Cage>>,
    patience: Mutex<Patience>,
}

impl Sandbox {
    /// With `readable`, programs are confined to those paths and the scratch folder.
    pub fn new(scratch: &Path, phase: Phase, readable: Option<&[PathBuf]>) -> io::Result<Sandbox> {
        let cage = readable.map(|readable| os::Cage::new(scratch, readable, phase));
        Ok(Sandbox {
            scratch: scratch.to_path_buf(),
            phase,
            cage: cage.transpose()?.map(Arc::new),
            patience: Mutex::new(Patience::new(phase)),
        })
    }

    /// Whether its programs can move a file into another folder. Before Linux 5.19, confined ones cannot.
    pub fn can_move_files(&self) -> bool {
        self.cage.as_ref().is_none_or(|cage| cage.can_move_files())
    }

    /// A command that starts in the scratch folder, and knows nothing of the caller's environment.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        os::set_environment(&mut command, &self.scratch);
        command.current_dir(&self.scratch);
        command
    }

    /// Runs the command with all its input written at once.
    pub fn run(&self, mut command: Command, input: &str) -> io::Result<Run> {
        let (input_end, mut keyboard) = io::pipe()?;
        // Inputs are far smaller than a pipe, so this cannot block.
        keyboard.write_all(input.as_bytes())?;
        drop(keyboard);
        let (screen, output_end) = os::pipe()?;
        command.stdin(input_end).stdout(output_end);
        let mut process = Process::start(self, command, screen)?;
        let allowed = self.patience.lock().unwrap().for_a_run();
        let end = process.watch(allowed, |_, _| false)?;
        let run = process.finish(end.unwrap_or(End::Stopped));
        blame_machine(&run.output, run.end)?;
        blame_machine(&run.errors, run.end)?;
        Ok(run)
    }
}

/// A student's program, built and ready to run.
#[derive(Clone)]
pub struct Program {
    pub sandbox: Arc<Sandbox>,
    /// Where it starts.
    pub folder: PathBuf,
    pub words: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// How the student starts it, for feedback.
    pub shown: String,
    /// Its source, for quoting the line at which it crashes.
    pub sources: Arc<Files>,
    /// If not, its input comes through a pipe.
    pub reads_a_terminal: bool,
    /// The words that start a host, which shows many of its fleets faster than real starts do.
    pub host: Option<Vec<OsString>>,
    pub habits: Arc<Mutex<Habits>>,
}

impl Program {
    /// The same program, with one more environment variable.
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

    /// Where waiting must be guessed, this spares the long quiet by which a prompt is learnt.
    pub fn expect_prompt(&self, prompt: &str) {
        self.habits.lock().unwrap().learn(prompt);
    }

    /// Runs it through pipes.
    pub fn run(&self, arguments: &[String], input: &str) -> io::Result<Run> {
        self.sandbox.run(self.command(arguments), input)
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

    fn command(&self, arguments: &[String]) -> Command {
        let mut command = self.sandbox.command(&self.words[0]);
        command.current_dir(&self.folder);
        command.args(&self.words[1..]).args(arguments);
        command.envs(self.variables.iter().cloned());
        command
    }
}

/// Signs that the machine failed, not the student.
const MACHINE_FAULTS: [&str; 4] = [
    "Error occurred during initialization of VM",
    "insufficient memory for the Java Runtime",
    "No space left on device",
    "Invalid cross-device link",
];

/// Turns a failure of the machine into an error, so that it costs the student nothing.
fn blame_machine(printed: &str, end: End) -> io::Result<()> {
    match MACHINE_FAULTS.iter().find(|fault| printed.contains(*fault)) {
        Some(fault) if end != End::Exited(0) => Err(io::Error::other(*fault)),
        _ => Ok(()),
    }
}
