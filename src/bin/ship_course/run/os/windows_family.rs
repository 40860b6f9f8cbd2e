//! On Windows, a program and all that it starts are one job.

use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;

use win32job::{ExtendedLimitInfo, Job};

use super::cage::Cage;
use super::user::User;
use crate::run::limits::Phase;

/// A child, and everything that it starts. They end when the job is closed, even if the tool is killed.
pub struct Family(Option<Job>);

impl Family {
    pub fn of(child: &Child) -> Family {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
        let handle = child.as_raw_handle() as isize;
        // A child that has ended already joins no job, and needs none.
        Family(job.ok().filter(|job| job.assign_process(handle).is_ok()))
    }

    /// Whether a process only seems to descend from the child. It keeps the id of a parent that
    /// has ended, and ids are reused, so only the job knows.
    pub fn is_stranger(&self, descendant: u32) -> bool {
        let Some(job) = &self.0 else { return true };
        let members = job.query_process_id_list().unwrap_or_default();
        !members.contains(&(descendant as usize))
    }

    pub fn kill(&mut self) {
        self.0 = None;
    }
}

pub fn restrain(
    _command: &mut Command,
    _phase: Phase,
    _user: Option<User>,
    _cage: Option<Arc<Cage>>,
) {
}

pub fn was_killed(_status: ExitStatus) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use std::process::Stdio;

    use super::*;

    #[test]
    fn a_process_outside_the_job_is_a_stranger() {
        let mut child = Command::new("cmd").stdin(Stdio::piped()).spawn().unwrap();
        let family = Family::of(&child);
        assert!(!family.is_stranger(child.id()));
        assert!(family.is_stranger(std::process::id()));
        child.wait().unwrap();
    }
}
