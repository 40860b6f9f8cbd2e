//! On Linux and macOS, a program and all that it starts are one process group.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;

use rustix::process::{Pid, Resource, Rlimit, Signal};

use super::basics::SHELL;
use super::cage::Cage;
use super::user::User;
use crate::run::limits::{MOST_SCRATCH, Phase};

/// A child, and everything that it starts.
pub struct Family(Pid);

impl Family {
    pub fn of(child: &Child) -> Family {
        Family(Pid::from_child(child))
    }

    /// On Unix an orphan gets a new parent, so every process that seems to descend from the child really does.
    #[cfg(not(target_os = "linux"))]
    pub fn is_stranger(&self, _descendant: u32) -> bool {
        false
    }

    pub fn kill(&mut self) {
        // This fails only if all of them are gone already.
        let _ = rustix::process::kill_process_group(self.0, Signal::KILL);
    }
}

/// Makes the command start in a process group of its own, within limits, as the user and in the cage.
#[allow(unsafe_code)]
pub fn restrain(command: &mut Command, phase: Phase, user: Option<User>, cage: Option<Arc<Cage>>) {
    command.process_group(0);
    let is_a_shell = is_a_shell_line(command);
    // The closure has a name, so that none of it stands in the `unsafe` block.
    let enter = move || {
        // This comes first, since a change of user clears the signal for the parent's death.
        if let Some(user) = user {
            user.enter()?;
        }
        // The tool ends a run long before this limit. The limit matters only if the tool itself is killed.
        lower(Resource::Cpu, 2 * phase.time().processor.as_secs())?;
        lower(Resource::Fsize, MOST_SCRATCH)?;
        lower(Resource::Core, 0)?;
        #[cfg(target_os = "linux")]
        {
            lower(Resource::Data, phase.memory())?;
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        }
        if let Some(cage) = &cage {
            cage.enter(is_a_shell)?;
        }
        Ok(())
    };
    // SAFETY: between fork and exec, `enter` only makes system calls on values prepared before.
    unsafe { command.pre_exec(enter) };
}

/// Whether the command is the shell with a line of `--build` or `--run`.
/// The script of a host does not count, since a failure in a host fails no check.
fn is_a_shell_line(command: &Command) -> bool {
    let ([shell, flag], _) = SHELL;
    command.get_program() == shell && command.get_args().next() == Some(flag.as_ref())
}

fn lower(resource: Resource, most: u64) -> io::Result<()> {
    // A process may not raise its ceiling.
    let ceiling = rustix::process::getrlimit(resource).maximum;
    let most = Some(most.min(ceiling.unwrap_or(u64::MAX)));
    let limit = Rlimit {
        current: most,
        maximum: most,
    };
    Ok(rustix::process::setrlimit(resource, limit)?)
}

pub fn was_killed(status: ExitStatus) -> bool {
    status.signal() == Some(Signal::KILL.as_raw())
}
