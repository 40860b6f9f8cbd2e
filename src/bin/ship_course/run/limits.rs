//! What a program may use, and the ways in which it can end.

use std::fmt;
use std::time::Duration;

pub const MEGABYTE: u64 = 1 << 20;
pub const MOST_OUTPUT: usize = 256 << 10;
pub const MOST_PROCESSES: usize = 64;
pub const MOST_SCRATCH: u64 = 256 * MEGABYTE;
pub const MOST_SCRATCH_FILES: usize = 10_000;
/// A run that is within its limits and still takes this long has a machine too busy to grade on.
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

/// Time in two kinds. Standing in line for a busy processor is neither, so load fails nobody.
#[derive(Clone, Copy, Default)]
pub struct Time {
    pub processor: Duration,
    /// Asleep, or blocked on input.
    pub waiting: Duration,
}

/// The limits of one run.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Time,
    pub phase: Phase,
}

/// Once a program has run out of time, it gets only a multiple of what it has shown to need.
/// So one that hangs costs seconds, not the full limit for every check.
pub struct Patience {
    phase: Phase,
    /// The longest that any run has needed.
    pub needed: Time,
    has_hung: bool,
}

impl Patience {
    pub fn new(phase: Phase) -> Patience {
        Patience {
            phase,
            needed: Time::default(),
            has_hung: false,
        }
    }

    pub fn learn(&mut self, end: &End, needed: Time) {
        self.has_hung |= end.is_time_out();
        self.needed.processor = self.needed.processor.max(needed.processor);
        self.needed.waiting = self.needed.waiting.max(needed.waiting);
    }

    pub fn allowance(&self) -> Allowance {
        let mut time = self.phase.time();
        if self.has_hung && self.phase == Phase::Running {
            let margin = Duration::from_millis(300);
            time.processor = time.processor.min(3 * self.needed.processor + margin);
            time.waiting = time.waiting.min(3 * self.needed.waiting + margin);
        }
        Allowance {
            time,
            phase: self.phase,
        }
    }

    /// A missing prompt shows only as waiting, so that wait is always short.
    pub fn for_a_prompt(&self) -> Allowance {
        let mut allowance = self.allowance();
        allowance.time.waiting = 3 * self.needed.waiting + Duration::from_secs(1);
        allowance
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Exited(i32),
    Crashed,
    /// The caller had seen enough.
    Stopped,
    TooSlow,
    Stuck,
    TooMuchOutput,
    TooMuchMemory,
    TooManyProcesses,
    TooManyFiles,
}

impl End {
    pub fn is_time_out(&self) -> bool {
        matches!(self, End::TooSlow | End::Stuck)
    }
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            End::Exited(status) => return write!(formatter, "exited with status {status}"),
            End::Crashed => "crashed: look for endless recursion, a bad index or growing memory",
            End::Stopped => "was stopped",
            End::TooSlow => "ran out of time: look for an endless loop",
            End::Stuck => "waited and did not go on: look for a sleep or a read too many",
            End::TooMuchOutput => "printed without end: look for an endless loop",
            End::TooMuchMemory => "used too much memory: look for a loop that keeps adding",
            End::TooManyProcesses => "started too many processes: it needs none",
            End::TooManyFiles => "wrote too much to disk: it needs no files",
        })
    }
}
