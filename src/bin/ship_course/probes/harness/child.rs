//! Runs a program within limits, so that a panic or an endless loop in it does no harm.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(10);
const MOST_OUTPUT: usize = 1_000_000;
pub const TOO_SLOW: &str = "does not end in time";

/// What a program has printed, and how it has ended.
pub struct Run {
    pub output: String,
    pub errors: String,
    pub has_succeeded: bool,
    /// If the program had to be stopped, this says what it did.
    pub stopped: Option<&'static str>,
}

pub fn run(command: &mut Command, input: &str) -> Run {
    command.env("RUST_BACKTRACE", "0").stdin(Stdio::piped());
    let started = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let mut child = started.unwrap_or_else(|error| panic!("Cannot start {command:?}: {error}"));
    // A program may end before it has read everything, so an error here is no failure.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let (output, errors) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
    let output = thread::spawn(|| start_and_end(output.take(MOST_OUTPUT as u64)));
    let errors = thread::spawn(|| start_and_end(errors));

    let deadline = Instant::now() + PATIENCE;
    while child.try_wait().unwrap().is_none() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
    let mut stopped = None;
    if child.try_wait().unwrap().is_none() {
        child.kill().unwrap();
        stopped = Some(TOO_SLOW);
    }
    let has_succeeded = child.wait().unwrap().success();
    let output = output.join().unwrap();
    if output.len() >= MOST_OUTPUT {
        stopped = Some("prints without end");
    }
    Run {
        output,
        errors: errors.join().unwrap(),
        has_succeeded,
        stopped,
    }
}

/// Reads a stream to its end. Of a very long stream, only the start and the end are kept.
fn start_and_end(mut stream: impl Read) -> String {
    let mut bytes = Vec::new();
    while let Ok(1..) = stream
        .by_ref()
        .take(MOST_OUTPUT as u64)
        .read_to_end(&mut bytes)
    {
        if bytes.len() > 2 * MOST_OUTPUT {
            bytes.drain(MOST_OUTPUT..bytes.len() - MOST_OUTPUT);
        }
    }
    String::from_utf8_lossy(&bytes).into()
}
