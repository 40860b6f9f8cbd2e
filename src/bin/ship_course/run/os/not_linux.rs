//! Without Linux there is no confinement, and less is known of what a program does.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::Usage;
use crate::run::limits::{MOST_PROCESSES, Phase};

pub enum Cage {}

impl Cage {
    pub fn new(_scratch: &Path, _readable: &[PathBuf], _phase: Phase) -> io::Result<Cage> {
        Err(io::Error::other("confinement needs Linux"))
    }

    pub fn can_move_files(&self) -> bool {
        match *self {}
    }

    #[cfg(unix)]
    pub(super) fn enter(&self) -> io::Result<()> {
        match *self {}
    }
}

pub fn check_confinement() -> io::Result<()> {
    Cage::new(Path::new(""), &[], Phase::Running).map(drop)
}

pub fn usage(child: &Child) -> Usage {
    let (mut system, parents) = (System::new(), ProcessRefreshKind::nothing());
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, parents.without_tasks());
    let mut family = vec![Pid::from_u32(child.id())];
    let mut next = 0;
    while next < family.len() && family.len() <= MOST_PROCESSES {
        let all = system.processes().values();
        let parent = Some(family[next]);
        let children = all.filter(|process| process.parent() == parent);
        family.extend(children.map(|process| process.pid()));
        next += 1;
    }
    let details = parents.with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&family), false, details);
    let mut usage = Usage::default();
    for process in family.iter().filter_map(|id| system.process(*id)) {
        usage.processor += Duration::from_millis(process.accumulated_cpu_time());
        usage.memory += process.memory();
        usage.processes += 1;
    }
    usage
}

pub struct Listener;

impl Listener {
    pub fn new(_input: File) -> Listener {
        Listener
    }

    /// These systems cannot tell whether a program waits for input.
    pub fn is_waiting(&mut self, _child: &Child, _is_trusted: bool) -> Option<bool> {
        None
    }
}
