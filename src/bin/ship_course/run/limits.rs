//! What a program may use, and the ways in which it can end.

use std::fmt;
use std::time::Duration;

pub const MEGABYTE: u64 = 1 << 20;
/// In one run, or in one reply of a dialogue.
pub const MOST_OUTPUT: usize = 256 << 10;
pub const MOST_DIALOGUE: usize = 8 * MOST_OUTPUT;
/// A reply may always pause for 2 s. This leaves a margin.
pub const LONGEST_PAUSE: Duration = Duration::from_millis(2500);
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

/// Once a program has run out of time, it gets only a multiple of what it has shown to need.
/// So one that hangs costs seconds, not the full limit for every check.
pub struct Patience {
    phase: Phase,
    /// The longest that any run or reply has needed.
    needed: Time,
    has_hung: bool,
    has_slept_for_ever: bool,
}

impl Patience {
    pub fn new(phase: Phase) -> Patience {
        Patience {
            phase,
            needed: Time::default(),
            has_hung: false,
            has_slept_for_ever: false,
        }
    }

    /// Takes note of a run or a reply.
    pub fn learn(&mut self, end: Option<End>, used: Time) {
        if end.is_some_and(End::is_time_out) {
            self.has_hung = true;
            self.has_slept_for_ever |= end == Some(End::Stuck);
        } else {
            self.needed.processor = self.needed.processor.max(used.processor);
            self.needed.waiting = self.needed.waiting.max(used.waiting);
        }
    }

    pub fn for_a_run(&self) -> Time {
        let mut time = self.phase.time();
        if self.has_hung && self.phase == Phase::Running {
            let margin = Duration::from_millis(300);
            time.processor = time.processor.min(3 * self.needed.processor + margin);
            time.waiting = time.waiting.min(3 * self.needed.waiting + margin);
        }
        time
    }

    pub fn for_a_reply(&self) -> Time {
        let mut time = self.for_a_run();
        time.waiting = time.waiting.max(LONGEST_PAUSE + Duration::from_millis(300));
        time
    }

    /// Whether the program spends its time asleep, so that its runs are best made side by side.
    pub fn is_sleepy(&self) -> bool {
        self.has_slept_for_ever || self.needed.waiting >= Duration::from_millis(100)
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
    /// Whether a shell says that it cannot find or start the command. 9009 is how Windows says it.
    pub fn is_not_started(self) -> bool {
        matches!(self, End::Exited(126 | 127 | 9009))
    }

    pub fn is_time_out(self) -> bool {
        matches!(self, End::TooSlow | End::Stuck)
    }

    /// What the program did, and what to look for.
    pub fn words(self) -> (String, Option<&'static str>) {
        let (what, advice) = match self {
            End::Exited(status) => return (format!("exited with status {status}"), None),
            End::Stopped => return ("was stopped".into(), None),
            End::Crashed => (
                "crashed",
                "look for endless recursion, a bad index or growing memory",
            ),
            End::TooSlow => ("ran out of time", "look for an endless loop"),
            End::Stuck => ("waited and did not go on", "look for a long sleep"),
            End::TooMuchOutput => ("printed without end", "look for an endless loop"),
            End::TooMuchMemory => (
                "used too much memory",
                "look for an endless loop that keeps adding",
            ),
            End::TooManyProcesses => ("started too many processes", "it needs none"),
            End::TooManyFiles => ("wrote too much to disk", "it needs no files"),
        };
        (what.into(), Some(advice))
    }
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.words() {
            (what, Some(advice)) => write!(formatter, "{what}: {advice}"),
            (what, None) => formatter.write_str(&what),
        }
    }
}
