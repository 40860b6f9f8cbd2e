//! What a program may use.

use std::time::Duration;

pub const MEGABYTE: u64 = 1 << 20;
/// The most bytes that a program may print in one run, or in one reply of a dialogue.
pub const MOST_OUTPUT: usize = 256 << 10;
pub const MOST_DIALOGUE: usize = 8 * MOST_OUTPUT;
/// A program may always pause for 2 seconds within a reply. The rest is a margin.
pub const LONGEST_PAUSE: Duration = Duration::from_millis(2500);
pub const MOST_PROCESSES: usize = 64;
pub const MOST_SCRATCH: u64 = 256 * MEGABYTE;
pub const MOST_SCRATCH_FILES: usize = 10_000;
/// If a run is within its limits and still takes this long, the machine is too busy to grade on.
pub const LONGEST_RUN: Duration = Duration::from_secs(900);

/// Compilers get more room than the programs that they build.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Building,
    Running,
}

impl Phase {
    pub fn memory(self) -> u64 {
        match self {
            Phase::Building => 2048 * MEGABYTE,
            Phase::Running => 512 * MEGABYTE,
        }
    }

    pub fn time(self) -> Time {
        let (processor, waiting) = match self {
            Phase::Building => (60, 60),
            Phase::Running => (5, 10),
        };
        Time {
            processor: Duration::from_secs(processor),
            waiting: Duration::from_secs(waiting),
        }
    }
}

/// The time that a program works, and the time that it waits.
/// Waiting for a busy processor counts as neither, so a loaded machine fails nobody.
#[derive(Clone, Copy, Default)]
pub struct Time {
    pub processor: Duration,
    /// The time spent asleep, or blocked on input.
    pub waiting: Duration,
}
