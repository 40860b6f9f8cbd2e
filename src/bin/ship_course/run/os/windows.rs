//! The shell, the environment and pipes, on Windows.

use std::fs::File;
use std::io;
use std::os::windows::io::OwnedHandle;
use std::path::Path;
use std::process::Command;

use signal_hook::consts::{SIGBREAK, SIGINT};

/// The words that hand a line to the shell, and what passes further arguments on to it.
pub const SHELL: ([&str; 2], &str) = (["cmd", "/C"], "");

/// Linkers here depend on many variables, so all are kept.
pub fn set_environment(command: &mut Command, scratch: &Path) {
    command.env("TMP", scratch).env("TEMP", scratch);
    command.env("RUST_BACKTRACE", "0");
    // Through a pipe, Python would hold its lines back.
    command.env("PYTHONUNBUFFERED", "1");
}

/// Ctrl-C and Ctrl-Break.
pub const INTERRUPTS: [i32; 2] = [SIGINT, SIGBREAK];
/// No signal tells that the terminal has gone away.
pub const HANG_UPS: [i32; 0] = [];

pub const HAS_TERMINALS: bool = false;

/// Returns the end to read, and the end to write.
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((
        OwnedHandle::from(reader).into(),
        OwnedHandle::from(writer).into(),
    ))
}

/// Without terminals, a program's screen is a pipe. Returns the tool's end, and the program's.
pub fn screen() -> io::Result<(File, File)> {
    pipe()
}

pub fn is_raw(_terminal: &File) -> bool {
    false
}

pub fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}
