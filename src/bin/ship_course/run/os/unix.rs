//! The shell, the environment, pipes and terminals, on Linux and macOS.

use std::fs::{self, File, Permissions};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::{env, io};

use rustix::fs::{Mode, OFlags};
use rustix::pty;
use rustix::termios::{self, LocalModes, OptionalActions, OutputModes};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

/// The words that hand a line to the shell, and what passes further arguments on to it.
pub const SHELL: ([&str; 2], &str) = (["/bin/sh", "-c"], " \"$0\" \"$@\"");

pub fn set_environment(command: &mut Command, scratch: &Path) {
    command.env_clear();
    for name in [
        "PATH",
        "JAVA_HOME",
        "LD_LIBRARY_PATH",
        "SDKROOT",
        "DEVELOPER_DIR",
    ] {
        if let Some(value) = env::var_os(name) {
            command.env(name, value);
        }
    }
    command.env("HOME", scratch).env("TMPDIR", scratch);
    command.env("LANG", "C.UTF-8");
}

/// Ctrl-C and `kill`. To catch a hang-up as well would undo `nohup`.
pub const INTERRUPTS: [i32; 2] = [SIGINT, SIGTERM];
/// What tells that the terminal has gone away.
pub const HANG_UPS: [i32; 1] = [SIGHUP];

pub const HAS_TERMINALS: bool = true;

/// Returns the end to read, and the end to write.
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

/// A new pseudo-terminal, which neither echoes nor changes line ends.
/// Returns the tool's end, and the program's.
pub fn screen() -> io::Result<(File, File)> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let ours = rustix::fs::open("/dev/ptmx", flags, Mode::empty())?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
    let mut settings = termios::tcgetattr(&theirs)?;
    settings.local_modes -= LocalModes::ECHO;
    settings.output_modes -= OutputModes::OPOST;
    termios::tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    Ok((ours.into(), theirs.into()))
}

/// Whether the terminal passes on each key at once, and not line by line.
pub fn is_raw(terminal: &File) -> bool {
    termios::tcgetattr(terminal)
        .is_ok_and(|settings| !settings.local_modes.contains(LocalModes::ICANON))
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}
