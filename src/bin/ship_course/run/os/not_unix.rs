//! Windows: no process groups, and no terminals.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

/// The words that hand a line to the shell, and what passes further arguments on to it.
pub const SHELL: ([&str; 2], &str) = (["cmd", "/C"], "");

/// Linkers here depend on many variables, so all are kept.
pub fn set_environment(command: &mut Command, scratch: &Path) {
    command.env("TMP", scratch).env("TEMP", scratch);
    command.env("RUST_BACKTRACE", "0");
}

pub fn kill_all(child: &mut Child) {
    // This fails only if it is gone already.
    let _ = child.kill();
}

pub fn was_killed(_status: ExitStatus) -> bool {
    false
}

pub fn terminal() -> io::Result<Option<(File, File)>> {
    Ok(None)
}

pub fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}
