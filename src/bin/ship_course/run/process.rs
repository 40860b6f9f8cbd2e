//! One started program, watched until it ends or passes a limit.

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{io, thread};

use walkdir::WalkDir;

use super::limits::{self, Phase, Time};
use super::meter::Meter;
use super::outcome::{Run, blame_machine};
use super::patience::Patience;
use super::streams::Streams;
use super::{interrupt, os};
use crate::model::End;

/// How often the limits are checked.
const TICK: Duration = Duration::from_millis(50);
/// Output usually comes before anything else can happen, so there is no need to look sooner.
const FIRST_NAP: Duration = Duration::from_millis(1);
const LONGEST_NAP: Duration = Duration::from_millis(10);

/// Dropping it ends the program, and all that the program has started.
pub struct Process<'a> {
    pub streams: Streams,
    child: Child,
    family: os::Family,
    scratch: &'a Path,
    phase: Phase,
    patience: &'a Mutex<Patience>,
    last_tick: Instant,
    is_killed: bool,
}

impl<'a> Process<'a> {
    /// `screen` is where the command's standard output arrives.
    pub fn start(
        mut command: Command,
        screen: File,
        scratch: &'a Path,
        phase: Phase,
        patience: &'a Mutex<Patience>,
    ) -> io::Result<Process<'a>> {
        interrupt::check()?;
        let (errors, errors_end) = os::pipe()?;
        command.stderr(errors_end);
        let child = command.spawn().map_err(|error| {
            let program = command.get_program().display();
            io::Error::new(error.kind(), format!("cannot start {program}: {error}"))
        })?;
        Ok(Process {
            family: os::Family::of(&child),
            child,
            streams: Streams::new(screen, errors),
            scratch,
            phase,
            patience,
            last_tick: Instant::now(),
            is_killed: false,
        })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Watches until the program ends, or returns `None` as soon as it `is_waiting`.
    /// `is_waiting` is called whenever nothing new is printed, with the time for which the program has idled.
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
            if self.is_silent_for(nap) {
                if let Some(status) = self.child.try_wait()? {
                    break Some(end_of(status)?);
                }
                if is_waiting(self, meter.quiet_since(self.streams.output.len())) {
                    break None;
                }
                nap = (2 * nap + Duration::from_micros(30)).min(LONGEST_NAP);
            } else {
                // A program that has just printed may be about to wait, so look again at once.
                nap = Duration::ZERO;
            }
            if let Some(end) = self.passed_limit(&mut meter, allowed) {
                break Some(end);
            }
            if started.elapsed() > limits::LONGEST_RUN {
                return Err(io::Error::other(
                    "this computer is too busy to run the program. Try again when it has less to do",
                ));
            }
        };
        self.patience.lock().unwrap().learn(end, meter.used);
        Ok(end)
    }

    /// Ends all its processes, and returns what they have printed.
    /// `end` is what `watch` returned last.
    pub fn finish(mut self, end: Option<End>) -> io::Result<Run> {
        self.kill();
        self.streams.read_until_closed();
        let mut end = end.unwrap_or(End::Stopped);
        if self.streams.is_flooded() && self.phase == Phase::Running {
            end = End::TooMuchOutput;
        }
        let output = self.streams.take_output();
        let errors = String::from_utf8_lossy(&self.streams.errors).into_owned();
        blame_machine(&errors, end)?;
        Ok(Run {
            output,
            errors,
            end,
        })
    }

    pub fn kill(&mut self) {
        // The program is killed only once, since its id may later belong to another process.
        if !self.is_killed {
            self.is_killed = true;
            self.family.kill();
            // These calls fail only if the program is gone already.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }

    fn is_silent_for(&mut self, nap: Duration) -> bool {
        let received = self.streams.receive(nap);
        if received == os::Received::Closed {
            thread::sleep(nap);
        }
        received != os::Received::Bytes
    }

    fn passed_limit(&mut self, meter: &mut Meter, allowed: Time) -> Option<End> {
        if self.streams.is_flooded() {
            return Some(End::TooMuchOutput);
        }
        if self.last_tick.elapsed() < TICK {
            return None;
        }
        let usage = os::usage(self.id(), &self.family);
        // If the tool itself was held up, it cannot know what the program did meanwhile.
        let passed = self.last_tick.elapsed().min(2 * TICK);
        meter.add(&usage, passed, self.streams.output.len());
        self.last_tick = Instant::now();
        if usage.processes > limits::MOST_PROCESSES {
            Some(End::TooManyProcesses)
        } else if usage.memory > self.phase.memory() {
            Some(End::TooMuchMemory)
        } else if is_too_full(self.scratch) {
            Some(End::TooManyFiles)
        } else if meter.used.processor > allowed.processor {
            Some(End::TooSlow)
        } else if meter.used.waiting > allowed.waiting {
            Some(End::Stuck)
        } else {
            None
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}

fn is_too_full(scratch: &Path) -> bool {
    let mut files = 0;
    let mut bytes = 0;
    for entry in WalkDir::new(scratch).into_iter().flatten() {
        files += 1;
        bytes += entry.metadata().map_or(0, |data| data.len());
        if files >= limits::MOST_SCRATCH_FILES || bytes > limits::MOST_SCRATCH {
            return true;
        }
    }
    false
}

fn end_of(status: ExitStatus) -> io::Result<End> {
    if os::was_killed(status) {
        let reason = "the program was killed, perhaps because this computer has run out of memory. \
                      Try again when more memory is free";
        return Err(io::Error::other(reason));
    }
    // On Unix a crash is a signal, which leaves no code.
    match status.code() {
        Some(code) if !is_windows_crash(code as u32) => Ok(End::Exited(code)),
        _ => Ok(End::Crashed),
    }
}

/// Windows ends a crashed program with the code of its error, such as 0xC0000005 for a bad pointer.
/// No other system has codes this large. A program's own `exit(-1)` gives 0xFFFFFFFF.
fn is_windows_crash(code: u32) -> bool {
    const BREAKPOINT: u32 = 0x8000_0003;
    code == BREAKPOINT || (0xC000_0000..=0xC000_FFFF).contains(&code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_pointer_a_stack_overflow_and_an_abort_are_crashes_on_windows() {
        for code in [0xC000_0005, 0xC000_00FD, 0xC000_0409, 0x8000_0003] {
            assert!(is_windows_crash(code), "{code:x}");
        }
    }

    #[test]
    fn a_status_that_the_program_chose_is_no_crash() {
        for code in [0, 1, 101, 255, 9009, -1, -1000_i32] {
            assert!(!is_windows_crash(code as u32), "{code}");
        }
    }
}
