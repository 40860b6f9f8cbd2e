//! What a program uses, as `/proc` tells it.

use std::time::Duration;

use procfs::process::{Process, all_processes};

use super::family::Family;
use crate::run::meter::Usage;

/// The child's process group has the child's id, so the family need not be asked.
pub fn usage(child: u32, _family: &Family) -> Usage {
    let mut usage = Usage::default();
    let Ok(processes) = all_processes() else {
        return usage;
    };
    // Any process may end while it is being looked at, and is then left out.
    for process in processes.flatten() {
        if let Ok(stat) = process.stat()
            && stat.pgrp as u32 == child
        {
            let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
            usage.processor += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
            usage.memory += stat.rss * procfs::page_size();
            usage.processes += 1;
            usage.is_working |= is_working(&process);
        }
    }
    usage
}

/// Whether any of its threads is ready to run (`R`), or waits for the disk (`D`).
fn is_working(process: &Process) -> bool {
    let Ok(threads) = process.tasks() else {
        return false;
    };
    let mut stats = threads.flatten().filter_map(|thread| thread.stat().ok());
    stats.any(|stat| matches!(stat.state, 'R' | 'D'))
}
