//! Where a submission's programs run, and under which rules.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};

use super::limits::{Phase, Time};
use super::os;
use super::outcome::{Run, blame_machine};
use super::patience::Patience;
use super::process::Process;

/// The place and the rules for all runs of one submission in one phase.
pub struct Sandbox {
    scratch: PathBuf,
    phase: Phase,
    user: Option<os::User>,
    cage: Option<Arc<os::Cage>>,
    pub(super) patience: Mutex<Patience>,
}

impl Sandbox {
    /// With `readable`, programs are confined to those paths and the scratch folder.
    /// With a `user`, they run as that user.
    pub fn new(
        scratch: &Path,
        phase: Phase,
        user: Option<os::User>,
        readable: Option<&[PathBuf]>,
    ) -> io::Result<Sandbox> {
        let cage = match readable {
            Some(readable) => Some(Arc::new(os::Cage::new(scratch, readable, phase)?)),
            None => None,
        };
        Ok(Sandbox {
            scratch: scratch.to_path_buf(),
            phase,
            user,
            cage,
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
    pub fn run(&self, command: Command, input: &str) -> io::Result<Run> {
        self.run_within(self.phase.time(), command, input)
    }

    pub(super) fn run_within(
        &self,
        time: Time,
        mut command: Command,
        input: &str,
    ) -> io::Result<Run> {
        let (input_end, mut keyboard) = io::pipe()?;
        // Inputs are far smaller than a pipe, so this cannot block.
        keyboard.write_all(input.as_bytes())?;
        drop(keyboard);
        let (screen, output_end) = os::pipe()?;
        command.stdin(input_end).stdout(output_end);
        let mut process = self.start(command, screen)?;
        // With all its input there, it never waits for more.
        let end = process.watch(time, |_, _| false)?;
        let run = process.finish(end)?;
        blame_machine(&run.output, run.end)?;
        Ok(run)
    }

    /// Starts the command within the rules. Its standard output must arrive at `screen`.
    pub(super) fn start(&self, mut command: Command, screen: File) -> io::Result<Process<'_>> {
        os::restrain(&mut command, self.phase, self.user, self.cage.clone());
        Process::start(command, screen, &self.scratch, self.phase, &self.patience)
    }
}
