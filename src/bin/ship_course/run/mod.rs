//! Stage 3: running untrusted programs, compilers included, within limits.

mod limits;
mod os;
mod watch;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use limits::{End, Phase};
pub use os::{SHELL, check_confinement, make_executable};

use limits::Patience;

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

    /// A command that starts in the scratch folder, and knows nothing of the caller's environment.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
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
        command.stdin(input_end);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = self.spawn(command)?;
        let streams = watch::Streams::read(child.stdout.take(), child.stderr.take());

        let allowance = self.patience.lock().unwrap().allowance();
        let (run, needed) = watch::watch(child, streams, allowance, &self.scratch, |_| true)?;
        self.patience.lock().unwrap().learn(&run.end, needed);
        Ok(run)
    }

    fn spawn(&self, mut command: Command) -> io::Result<std::process::Child> {
        os::restrain(&mut command, self.phase, self.cage.clone());
        command.spawn().map_err(|error| {
            let program = command.get_program().display();
            io::Error::new(error.kind(), format!("cannot start {program}: {error}"))
        })
    }
}

/// A student's program, built and ready to run.
#[derive(Clone)]
pub struct Program {
    pub sandbox: Arc<Sandbox>,
    pub words: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// How the student starts it, for feedback.
    pub shown: String,
}

/// Signs that the machine failed, not the student.
const MACHINE_FAULTS: [&str; 3] = [
    "Error occurred during initialization of VM",
    "insufficient memory for the Java Runtime",
    "No space left on device",
];

/// Turns a failure of the machine into an error, so that it costs the student nothing.
pub fn blame_machine(run: Run) -> io::Result<Run> {
    let said = |fault: &&&str| run.output.contains(**fault) || run.errors.contains(**fault);
    match MACHINE_FAULTS.iter().find(said) {
        Some(fault) if run.end != End::Exited(0) => Err(io::Error::other(*fault)),
        _ => Ok(run),
    }
}

impl Program {
    /// The same program, with one more environment variable.
    pub fn with(&self, name: &'static str, value: &str) -> Program {
        let mut program = self.clone();
        program.variables.push((name, value.into()));
        program
    }

    /// Runs it through pipes.
    pub fn run(&self, arguments: &[&str], input: &str) -> io::Result<Run> {
        blame_machine(self.sandbox.run(self.command(arguments), input)?)
    }

    /// Runs it on a terminal, and types each answer only once its prompt shows.
    /// The run ends as [`End::Stopped`] if all prompts did. `None` means there are no terminals.
    pub fn converse(&self, arguments: &[&str], talk: &[(&str, &str)]) -> io::Result<Option<Run>> {
        let Some((mut keyboard, terminal)) = os::terminal()? else {
            return Ok(None);
        };
        let mut command = self.command(arguments);
        command.stdin(terminal.try_clone()?);
        command.stdout(terminal.try_clone()?).stderr(terminal);
        let child = self.sandbox.spawn(command)?;
        let streams = watch::Streams::read(Some(keyboard.try_clone()?), None::<io::Empty>);

        let (mut turn, mut seen) = (0, 0);
        let answer = |screen: &[u8]| {
            let (prompt, answer) = talk[turn];
            if without_colours(&String::from_utf8_lossy(&screen[seen..])).contains(prompt) {
                // If the program is gone, the next prompt will be found missing.
                let _ = writeln!(keyboard, "{answer}");
                (turn, seen) = (turn + 1, screen.len());
            }
            turn < talk.len()
        };
        let allowance = self.sandbox.patience.lock().unwrap().for_a_prompt();
        let (run, _) = watch::watch(child, streams, allowance, &self.sandbox.scratch, answer)?;
        blame_machine(run).map(Some)
    }

    /// Whether it mostly sleeps before it answers, so that runs are best made side by side.
    pub fn is_sleepy(&self) -> bool {
        self.sandbox.patience.lock().unwrap().needed.waiting >= Duration::from_millis(200)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.sandbox.command(&self.words[0]);
        command.args(&self.words[1..]).args(arguments);
        command.envs(self.variables.iter().cloned());
        command
    }
}

/// The text without the escapes that colour or clear a terminal.
pub fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let rest = part.split_once(|letter: char| letter.is_ascii_alphabetic());
        plain += rest.unwrap_or_default().1;
    }
    plain
}
