//! Process groups and terminals, on Linux and macOS.

use std::env;
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{self, PollFd, PollFlags, Timespec};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Resource, Rlimit, Signal};
use rustix::pty;
use rustix::termios::{self, LocalModes, OptionalActions, OutputModes};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::{Cage, Channel, Received};
use crate::run::limits::{MOST_SCRATCH, Phase};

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

/// Ctrl-C and `kill`. To catch a hang-up as well would undo `nohup`.
pub const INTERRUPTS: [i32; 2] = [SIGINT, SIGTERM];

/// A child, and everything that it starts.
pub struct Family(Pid);

impl Family {
    pub fn of(child: &Child) -> Family {
        Family(Pid::from_child(child))
    }

    pub fn kill(&mut self) {
        // This fails only if all of them are gone already.
        let _ = rustix::process::kill_process_group(self.0, Signal::KILL);
    }
}

/// Makes the command start in a process group of its own, within limits and in the cage.
#[allow(unsafe_code)]
pub fn restrain(command: &mut Command, phase: Phase, cage: Option<Arc<Cage>>) {
    let enter = move || {
        // The watcher ends a run long before this. It is for when the tool itself is killed.
        lower(Resource::Cpu, 2 * phase.time().processor.as_secs())?;
        lower(Resource::Fsize, MOST_SCRATCH)?;
        lower(Resource::Core, 0)?;
        #[cfg(target_os = "linux")]
        {
            lower(Resource::Data, phase.memory())?;
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        }
        cage.as_ref().map_or(Ok(()), |cage| cage.enter())
    };
    command.process_group(0);
    // SAFETY: between fork and exec, `enter` only makes system calls on values prepared before.
    unsafe { command.pre_exec(enter) };
}

fn lower(resource: Resource, most: u64) -> io::Result<()> {
    let ceiling = rustix::process::getrlimit(resource).maximum;
    let most = Some(ceiling.map_or(most, |ceiling| ceiling.min(most)));
    let limit = Rlimit {
        current: most,
        maximum: most,
    };
    Ok(rustix::process::setrlimit(resource, limit)?)
}

pub fn was_killed(status: ExitStatus) -> bool {
    status.signal() == Some(Signal::KILL.as_raw())
}

pub const HAS_TERMINALS: bool = true;

impl Channel {
    /// A program's screen and its keyboard. The screen is a terminal.
    pub fn console(reads_a_terminal: bool) -> io::Result<(Channel, Channel)> {
        let screen = terminal()?;
        if !reads_a_terminal {
            let (theirs, ours) = pipe()?;
            return Ok((screen, Channel { ours, theirs }));
        }
        let (ours, theirs) = (screen.ours.try_clone()?, screen.theirs.try_clone()?);
        Ok((screen, Channel { ours, theirs }))
    }
}

/// The end to read, and the end to write.
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

/// Reads whichever of a program's two streams has something.
pub struct Reader([Option<File>; 2]);

impl Reader {
    pub fn new(streams: [File; 2]) -> Reader {
        Reader(streams.map(Some))
    }

    pub fn read(&mut self, into: [&mut Vec<u8>; 2], longest: Duration) -> Received {
        let open = self.0.iter().flatten();
        let mut polled: Vec<_> = open
            .map(|stream| PollFd::new(stream, PollFlags::IN))
            .collect();
        if polled.is_empty() {
            return Received::Closed;
        }
        if event::poll(&mut polled, Timespec::try_from(longest).ok().as_ref()) == Ok(0) {
            return Received::Nothing;
        }
        let ready: Vec<bool> = polled
            .iter()
            .map(|stream| !stream.revents().is_empty())
            .collect();
        let open = self
            .0
            .iter_mut()
            .zip(into)
            .filter(|(stream, _)| stream.is_some());
        for ((stream, bytes), _) in open.zip(ready).filter(|(_, is_ready)| *is_ready) {
            let mut buffer = [0; 8 << 10];
            match stream.as_mut().map(|stream| stream.read(&mut buffer)) {
                Some(Ok(count @ 1..)) => bytes.extend(&buffer[..count]),
                // A terminal's end is an error.
                _ => *stream = None,
            }
        }
        Received::Some
    }
}

/// A new pseudo-terminal, which neither echoes nor changes line ends.
fn terminal() -> io::Result<Channel> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let ours = rustix::fs::open("/dev/ptmx", flags, Mode::empty())?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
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
