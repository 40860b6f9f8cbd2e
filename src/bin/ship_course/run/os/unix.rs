//! Process groups and terminals, on Linux and macOS.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::{env, io};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal};
use rustix::pty;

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
        command.envs(env::var_os(name).map(|value| (name, value)));
    }
    command.env("HOME", scratch).env("TMPDIR", scratch);
    command.env("LANG", "C.UTF-8");
}

/// Ends the child and everything that it started.
pub fn kill_all(child: &mut Child) {
    // This fails only if all of them are gone already.
    let _ = rustix::process::kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
}

pub fn was_killed(status: ExitStatus) -> bool {
    status.signal() == Some(Signal::KILL.as_raw())
}

/// A new pseudo-terminal: the end that a person would sit at, and the program's end.
pub fn terminal() -> io::Result<Option<(File, File)>> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let person = rustix::fs::open("/dev/ptmx", flags, Mode::empty())?;
    pty::grantpt(&person)?;
    pty::unlockpt(&person)?;
    let program = rustix::fs::open(pty::ptsname(&person, Vec::new())?, flags, Mode::empty())?;
    Ok(Some((person.into(), program.into())))
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}
