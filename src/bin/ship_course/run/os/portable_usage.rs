//! What a program uses, on macOS and Windows.

use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::family::Family;
use crate::run::limits::MOST_PROCESSES;
use crate::run::meter::Usage;

pub fn usage(child: u32, family: &Family) -> Usage {
    // Details are slow to get, so the first look is for the ids and parents alone.
    let mut system = System::new();
    let ids_only = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, ids_only);
    let mut members = vec![Pid::from_u32(child)];
    let mut next = 0;
    while next < members.len() && members.len() <= MOST_PROCESSES {
        for (&id, process) in system.processes() {
            if process.parent() == Some(members[next]) && !family.is_stranger(id.as_u32()) {
                members.push(id);
            }
        }
        next += 1;
    }

    let details = ids_only.with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&members), false, details);
    let mut usage = Usage::default();
    for process in members.iter().filter_map(|id| system.process(*id)) {
        usage.processor += Duration::from_millis(process.accumulated_cpu_time());
        usage.memory += process.memory();
        usage.processes += 1;
    }
    usage
}
