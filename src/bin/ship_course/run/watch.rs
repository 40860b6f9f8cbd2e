//! Watches one started program until it ends or passes a limit.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::limits::{self, Allowance, End, MOST_OUTPUT, Phase, Time};
use super::{Run, os};

const TICK: Duration = Duration::from_millis(50);

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// What a program prints, as it comes.
pub struct Streams {
    chunks: Receiver<Chunk>,
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Streams {
    pub fn read(
        output: Option<impl Read + Send + 'static>,
        errors: Option<impl Read + Send + 'static>,
    ) -> Streams {
        let (sender, chunks) = mpsc::sync_channel(64);
        forward(output, sender.clone(), Chunk::Output);
        forward(errors, sender, Chunk::Errors);
        Streams {
            chunks,
            output: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// Waits for one chunk, and says whether it was output.
    fn receive(&mut self, longest: Duration) -> Result<bool, RecvTimeoutError> {
        match self.chunks.recv_timeout(longest)? {
            Chunk::Output(bytes) => {
                self.output.extend(bytes);
                Ok(true)
            }
            Chunk::Errors(bytes) => {
                self.errors.extend(bytes);
                // Standard error is never judged. Its start and its end say the most.
                if self.errors.len() > MOST_OUTPUT {
                    self.errors.drain(MOST_OUTPUT / 4..MOST_OUTPUT * 3 / 4);
                }
                Ok(false)
            }
        }
    }
}

fn forward(
    stream: Option<impl Read + Send + 'static>,
    sender: SyncSender<Chunk>,
    wrap: fn(Vec<u8>) -> Chunk,
) {
    let Some(mut stream) = stream else { return };
    thread::spawn(move || {
        let mut buffer = [0; 16 << 10];
        while let Ok(count @ 1..) = stream.read(&mut buffer) {
            if sender.send(wrap(buffer[..count].to_vec())).is_err() {
                break;
            }
        }
    });
}

/// Returns the run, and the time that it needed: to end, or else to print its first output.
/// `go_on` sees all output so far whenever more comes. No process of the run is left afterwards.
pub fn watch(
    mut child: Child,
    mut streams: Streams,
    allowance: Allowance,
    scratch: &Path,
    go_on: impl FnMut(&[u8]) -> bool,
) -> io::Result<(Run, Time)> {
    let watched = until_the_end(&mut child, &mut streams, allowance, scratch, go_on);
    os::kill_all(&mut child);
    child.wait()?;
    let (mut end, needed) = watched?;

    let deadline = Instant::now() + Duration::from_secs(10);
    let left = || deadline.saturating_duration_since(Instant::now());
    while streams.output.len() <= MOST_OUTPUT
        && !left().is_zero()
        && streams.receive(left()).is_ok()
    {}
    if streams.output.len() > MOST_OUTPUT {
        streams.output.truncate(MOST_OUTPUT / 8);
        if allowance.phase == Phase::Running {
            end = End::TooMuchOutput;
        }
    }
    let run = Run {
        output: String::from_utf8_lossy(&streams.output).into_owned(),
        errors: String::from_utf8_lossy(&streams.errors).into_owned(),
        end,
    };
    Ok((run, needed))
}

fn until_the_end(
    child: &mut Child,
    streams: &mut Streams,
    allowance: Allowance,
    scratch: &Path,
    mut go_on: impl FnMut(&[u8]) -> bool,
) -> io::Result<(End, Time)> {
    let started = Instant::now();
    let mut last_tick = started;
    let (mut used, mut needed) = (Time::default(), Time::default());
    let mut was_silent = true;
    let mut nap = Duration::from_micros(50);
    loop {
        match streams.receive(TICK.saturating_sub(last_tick.elapsed())) {
            Ok(true) if streams.output.len() > MOST_OUTPUT => {
                return Ok((End::TooMuchOutput, needed));
            }
            Ok(true) if !go_on(&streams.output) => return Ok((End::Stopped, needed)),
            Ok(_) | Err(RecvTimeoutError::Timeout) => {}
            // The streams close a moment before the exit status is there.
            Err(RecvTimeoutError::Disconnected) => {
                if let Some(status) = child.try_wait()? {
                    return Ok((ended(status)?, used));
                }
                thread::sleep(nap);
                nap = TICK.min(2 * nap);
            }
        }
        if last_tick.elapsed() < TICK {
            continue;
        }
        if let Some(status) = child.try_wait()? {
            return Ok((ended(status)?, used));
        }
        let usage = os::usage(child);
        used.processor = used.processor.max(usage.processor);
        if !usage.is_working {
            // If the tool itself was held up, it cannot know what the program did meanwhile.
            used.waiting += last_tick.elapsed().min(2 * TICK);
        }
        last_tick = Instant::now();
        if was_silent && !streams.output.is_empty() {
            (needed, was_silent) = (used, false);
        }
        if let Some(end) = passed_limit(used, &usage, allowance, scratch) {
            return Ok((end, needed));
        }
        if started.elapsed() > limits::LONGEST_RUN {
            return Err(io::Error::other("the machine is too busy to run it"));
        }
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

fn passed_limit(
    used: Time,
    usage: &os::Usage,
    allowance: Allowance,
    scratch: &Path,
) -> Option<End> {
    let entries = WalkDir::new(scratch).into_iter().flatten();
    let sizes = entries.map(|entry| entry.metadata().map_or(0, |data| data.len()));
    let sizes: Vec<u64> = sizes.take(limits::MOST_SCRATCH_FILES).collect();
    if usage.processes > limits::MOST_PROCESSES {
        Some(End::TooManyProcesses)
    } else if usage.memory > allowance.phase.memory() {
        Some(End::TooMuchMemory)
    } else if sizes.len() == limits::MOST_SCRATCH_FILES
        || sizes.iter().sum::<u64>() > limits::MOST_SCRATCH
    {
        Some(End::TooManyFiles)
    } else if used.processor > allowance.time.processor {
        Some(End::TooSlow)
    } else if used.waiting > allowance.time.waiting {
        Some(End::Stuck)
    } else {
        None
    }
}
