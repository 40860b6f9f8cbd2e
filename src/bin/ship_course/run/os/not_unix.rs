//! Windows: no process groups, and no terminals.

use std::fs::File;
use std::io;
use std::os::windows::io::OwnedHandle;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

use super::Channel;

/// The words that hand a line to the shell, and what passes further arguments on to it.
pub const SHELL: ([&str; 2], &str) = (["cmd", "/C"], "");

/// Linkers here depend on many variables, so all are kept.
pub fn set_environment(command: &mut Command, scratch: &Path) {
    command.env("TMP", scratch).env("TEMP", scratch);
    command.env("RUST_BACKTRACE", "0");
    // Through a pipe, Python would hold its lines back.
    command.env("PYTHONUNBUFFERED", "1");
}

pub fn kill_all(child: &mut Child) {
    // This fails only if it is gone already.
    let _ = child.kill();
}

pub fn was_killed(_status: ExitStatus) -> bool {
    false
}

pub const HAS_TERMINALS: bool = false;

impl Channel {
    /// A program's screen and its keyboard. Both are pipes.
    pub fn console(_reads_a_terminal: bool) -> io::Result<(Channel, Channel)> {
        let (ours, theirs) = pipe()?;
        let screen = Channel { ours, theirs };
        let (theirs, ours) = pipe()?;
        Ok((screen, Channel { ours, theirs }))
    }

    /// Writes to the screen as the program does.
    pub fn second_writer(&self) -> io::Result<File> {
        self.theirs.try_clone()
    }
}

fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((
        OwnedHandle::from(reader).into(),
        OwnedHandle::from(writer).into(),
    ))
}

pub fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}
