//! One started program, watched until it ends or passes a limit.

use std::fs::File;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::limits::{self, End, Phase, Time};
use super::os::Received;
use super::streams::Streams;
use super::{Run, Sandbox, interrupt, os};

/// How often the limits are checked.
const TICK: Duration = Duration::from_millis(50);
/// Output usually comes before anything else can happen, so there is no need to look sooner.
const FIRST_NAP: Duration = Duration::from_millis(1);
const LONGEST_NAP: Duration = Duration::from_millis(10);

/// Dropping it ends the program, and all that the program has started.
pub struct Process<'a> {
    pub child: Child,
    pub streams: Streams,
    family: os::Family,
    sandbox: &'a Sandbox,
    last_tick: Instant,
    is_over: bool,
}

/// What a program has used since the watch began.
#[derive(Default)]
struct Meter {
    used: Time,
    processor_before: Option<Duration>,
    /// The length of the output at the last tick, and how long the program has idled since it grew.
    printed: usize,
    quiet: Duration,
}

impl<'a> Process<'a> {
    /// `screen` is where the command's standard output arrives.
    pub fn start(
        sandbox: &'a Sandbox,
        mut command: Command,
        screen: File,
    ) -> io::Result<Process<'a>> {
        interrupt::check()?;
        let (errors, errors_end) = os::pipe()?;
        command.stderr(errors_end);
        os::restrain(&mut command, sandbox.phase, sandbox.cage.clone());
        let child = command.spawn().map_err(|error| {
            let program = command.get_program().display();
            io::Error::new(error.kind(), format!("cannot start {program}: {error}"))
        })?;
        Ok(Process {
            family: os::Family::of(&child),
            child,
            streams: Streams::new(screen, errors),
            sandbox,
            last_tick: Instant::now(),
            is_over: false,
        })
    }

    /// Watches until the program ends, or returns `None` as soon as it `is_waiting`.
    /// That is asked whenever nothing new is printed, and is told for how long the program has idled.
    pub fn watch(
        &mut self,
        allowed: Time,
        mut is_waiting: impl FnMut(&Process, Duration) -> bool,
    ) -> io::Result<Option<End>> {
        let started = Instant::now();
        let mut meter = Meter::default();
        let mut nap = FIRST_NAP;
        let end = loop {
            interrupt::check()?;
            let is_silent = self.is_silent_for(nap);
            nap = (2 * nap + Duration::from_micros(30)).min(LONGEST_NAP) * u32::from(is_silent);
            if is_silent {
                if let Some(status) = self.child.try_wait()? {
                    break Some(ended(status)?);
                }
                let is_current = meter.printed == self.streams.output.len();
                if is_waiting(self, meter.quiet * u32::from(is_current)) {
                    break None;
                }
            }
            if let Some(end) = self.passed_limit(&mut meter, allowed) {
                break Some(end);
            }
            if started.elapsed() > limits::LONGEST_RUN {
                return Err(io::Error::other("the machine is too busy to run it"));
            }
        };
        self.sandbox.patience.lock().unwrap().learn(end, meter.used);
        Ok(end)
    }

    /// Ends all its processes, and returns what they have printed.
    pub fn finish(mut self, mut end: End) -> Run {
        self.kill();
        self.streams.catch_up(true);
        if self.streams.is_flooded() && self.sandbox.phase == Phase::Running {
            end = End::TooMuchOutput;
        }
        Run {
            output: self.streams.take_output(),
            errors: String::from_utf8_lossy(&self.streams.errors).into_owned(),
            end,
        }
    }

    pub fn kill(&mut self) {
        // A second time, the id might be another process's.
        if !std::mem::replace(&mut self.is_over, true) {
            self.family.kill();
            // These fail only if it is gone already.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }

    fn is_silent_for(&mut self, nap: Duration) -> bool {
        let received = self.streams.receive(nap);
        if received == Received::Closed {
            thread::sleep(nap);
        }
        received != Received::Some
    }

    fn passed_limit(&mut self, meter: &mut Meter, allowed: Time) -> Option<End> {
        if self.streams.is_flooded() {
            return Some(End::TooMuchOutput);
        }
        if self.last_tick.elapsed() < TICK {
            return None;
        }
        let usage = os::usage(&self.child);
        // If the tool itself was held up, it cannot know what the program did meanwhile.
        let passed = self.last_tick.elapsed().min(2 * TICK);
        meter.add(&usage, passed, self.streams.output.len());
        self.last_tick = Instant::now();
        if usage.processes > limits::MOST_PROCESSES {
            Some(End::TooManyProcesses)
        } else if usage.memory > self.sandbox.phase.memory() {
            Some(End::TooMuchMemory)
        } else if self.has_filled_scratch() {
            Some(End::TooManyFiles)
        } else if meter.used.processor > allowed.processor {
            Some(End::TooSlow)
        } else {
            (meter.used.waiting > allowed.waiting).then_some(End::Stuck)
        }
    }

    fn has_filled_scratch(&self) -> bool {
        let entries = WalkDir::new(&self.sandbox.scratch).into_iter().flatten();
        let sizes = entries.map(|entry| entry.metadata().map_or(0, |data| data.len()));
        let sizes: Vec<u64> = sizes.take(limits::MOST_SCRATCH_FILES).collect();
        sizes.len() == limits::MOST_SCRATCH_FILES
            || sizes.iter().sum::<u64>() > limits::MOST_SCRATCH
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Meter {
    fn add(&mut self, usage: &os::Usage, passed: Duration, printed: usize) {
        // The time up to the first tick may belong to an earlier reply.
        let Some(before) = self.processor_before else {
            self.processor_before = Some(usage.processor);
            return;
        };
        let processor = usage.processor.saturating_sub(before);
        let is_working = usage.is_working || processor > self.used.processor + passed / 4;
        self.used.processor = self.used.processor.max(processor);
        let idled = passed * u32::from(!is_working);
        self.used.waiting += idled;
        self.quiet = (self.quiet + idled) * u32::from(printed == self.printed);
        self.printed = printed;
    }
}

fn ended(status: ExitStatus) -> io::Result<End> {
    if os::was_killed(status) {
        return Err(io::Error::other(
            "it was killed, perhaps for lack of memory",
        ));
    }
    Ok(status.code().map_or(End::Crashed, End::Exited))
}
