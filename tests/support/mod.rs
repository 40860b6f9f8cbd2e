//! Runs a program, and compares its log with the expected one.

// Each test file uses only some of these functions.
#![allow(dead_code)]

mod logs;

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// Names another program to test, in place of this crate's game.
pub const OTHER_PROGRAM: &str = "SHIP_SINKING_COMMAND";

const PROMPT_END: &str = "): ";
const PATIENCE: Duration = Duration::from_secs(10);
const MOST_OUTPUT: usize = 1_000_000;

/// What a program has printed, and how it has ended.
pub struct Run {
    pub output: String,
    pub errors: String,
    pub status: Option<i32>,
}

/// Runs the command on this input. Fails the test if it hangs or prints without end.
pub fn run(command: &mut Command, input: &[u8]) -> Run {
    let started = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let mut child = started.unwrap_or_else(|error| {
        panic!("Cannot start {command:?}: {error}. Check the program's name and path.")
    });
    let mut keyboard = child.stdin.take().unwrap();
    let input = input.to_vec();
    // A program may end before it has read everything, so an error here is no failure.
    thread::spawn(move || keyboard.write_all(&input));
    let output = collect(child.stdout.take().unwrap());
    let errors = collect(child.stderr.take().unwrap());

    let deadline = Instant::now() + PATIENCE;
    while child.try_wait().unwrap().is_none() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(2));
    }
    let mut stopped = None;
    if child.try_wait().unwrap().is_none() {
        child.kill().unwrap();
        stopped = Some("does not end in time");
    }
    let run = Run {
        status: child.wait().unwrap().code(),
        output: output.recv_timeout(PATIENCE).unwrap_or_default(),
        errors: errors.recv_timeout(PATIENCE).unwrap_or_default(),
    };
    if run.output.len().max(run.errors.len()) >= MOST_OUTPUT {
        stopped = Some("prints without end");
    }
    if let Some(what) = stopped {
        panic!("The program {what}. It is too slow, or a loop never ends.");
    }
    run
}

fn collect(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = stream.take(MOST_OUTPUT as u64).read_to_end(&mut bytes);
        sender.send(String::from_utf8_lossy(&bytes).into_owned())
    });
    receiver
}

/// Builds and runs an example.
pub fn run_example(name: &str) -> Run {
    let mut cargo = Command::new(env!("CARGO"));
    // With the settings that the tests have, Cargo has usually built it already.
    cargo.args(["build", "--quiet", "--profile=test", "--example", name]);
    if cfg!(all(feature = "course", feature = "screen")) {
        cargo.arg("--all-features");
    }
    let build = cargo
        .arg("--target-dir")
        .arg(target_folder())
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&build.stderr);
    assert!(build.status.success(), "{name} does not compile:\n{errors}");

    let program = target_folder().join("debug/examples").join(name);
    run(&mut Command::new(program), b"")
}

fn target_folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

/// What a terminal would show: the output, with each typed line after its prompt.
pub fn log(output: &str, input: &str) -> String {
    let mut typed = input.lines();
    let mut log = String::new();
    for part in output.split_inclusive(PROMPT_END) {
        log += part;
        if part.ends_with(PROMPT_END) {
            log += typed.next().unwrap_or("");
            log += "\n";
        }
    }
    log
}

/// Fails the test unless the log equals the expected one of this name, and the program ended well.
pub fn compare(name: &str, log: &str, run: &Run) {
    // After a panic, its message says more than a difference would.
    if run.errors.contains("panicked at") {
        require_success(run);
    }
    logs::compare(name, &as_text(log));
    require_success(run);
}

/// Fails the test unless the program exited with status 0.
pub fn require_success(run: &Run) {
    let errors = as_text(&run.errors);
    assert!(
        run.status == Some(0),
        "The program must exit with status 0.\n{errors}"
    );
}

/// Drops line ends and trailing spaces, which never count, and disarms terminal escapes.
fn as_text(text: &str) -> String {
    let control = |letter: char| letter.is_control() && letter != '\t';
    let mut plain = String::new();
    for line in text.lines() {
        plain += &line.trim_end().replace(control, "\u{fffd}");
        plain += "\n";
    }
    plain
}
