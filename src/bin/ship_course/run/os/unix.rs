//! Process groups and terminals, on Linux and macOS.

use std::fs::{self, File, Permissions};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::{env, io};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal};
use rustix::pty;
use rustix::termios::{self, LocalModes, OptionalActions, OutputModes};

use super::Channel;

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

pub const HAS_TERMINALS: bool = true;
const TERMINAL: OFlags = OFlags::RDWR.union(OFlags::NOCTTY).union(OFlags::CLOEXEC);

impl Channel {
    /// A program's screen and its keyboard. The screen is a terminal.
    pub fn console(reads_a_terminal: bool) -> io::Result<(Channel, Channel)> {
        let screen = terminal()?;
        let (theirs, ours) = if reads_a_terminal {
            (screen.theirs.try_clone()?, screen.ours.try_clone()?)
        } else {
            let (reader, writer) = io::pipe()?;
            (OwnedFd::from(reader).into(), OwnedFd::from(writer).into())
        };
        Ok((screen, Channel { ours, theirs }))
    }

    /// Writes to the screen as the program does. It never blocks, since a program can stop its terminal.
    pub fn second_writer(&self) -> io::Result<File> {
        let name = pty::ptsname(&self.ours, Vec::new())?;
        Ok(rustix::fs::open(name, TERMINAL | OFlags::NONBLOCK, Mode::empty())?.into())
    }
}

/// A new pseudo-terminal, which neither echoes nor changes line ends.
fn terminal() -> io::Result<Channel> {
    let ours = rustix::fs::open("/dev/ptmx", TERMINAL, Mode::empty())?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, TERMINAL, Mode::empty())?;
    let mut settings = termios::tcgetattr(&theirs)?;
    settings.local_modes -= LocalModes::ECHO;
    settings.output_modes -= OutputModes::OPOST;
    termios::tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    Ok(Channel {
        ours: ours.into(),
        theirs: theirs.into(),
    })
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}
