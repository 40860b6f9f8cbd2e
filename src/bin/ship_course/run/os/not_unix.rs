//! Windows: jobs in place of process groups, and no terminals.

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGBREAK, SIGINT};
use win32job::{ExtendedLimitInfo, Job};

use super::{Cage, Channel, Received};
use crate::run::Phase;

/// The words that hand a line to the shell, and what passes further arguments on to it.
pub const SHELL: ([&str; 2], &str) = (["cmd", "/C"], "");

/// Linkers here depend on many variables, so all are kept.
pub fn set_environment(command: &mut Command, scratch: &Path) {
    command.env("TMP", scratch).env("TEMP", scratch);
    command.env("RUST_BACKTRACE", "0");
    // Through a pipe, Python would hold its lines back.
    command.env("PYTHONUNBUFFERED", "1");
}

/// Ctrl-C and Ctrl-Break.
pub const INTERRUPTS: [i32; 2] = [SIGINT, SIGBREAK];

/// A child, and everything that it starts. They end when the job is closed, even if the tool is killed.
pub struct Family(Option<Job>);

impl Family {
    pub fn of(child: &Child) -> Family {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
        let handle = child.as_raw_handle() as isize;
        // A child that has ended already joins no job, and needs none.
        Family(job.ok().filter(|job| job.assign_process(handle).is_ok()))
    }

    pub fn kill(&mut self) {
        drop(self.0.take());
    }
}

pub fn restrain(_command: &mut Command, _phase: Phase, _cage: Option<Arc<Cage>>) {}

pub fn was_killed(_status: ExitStatus) -> bool {
    false
}

pub const HAS_TERMINALS: bool = false;

impl Channel {
    /// A program's screen and its keyboard. Both are pipes.
    pub fn console(_reads_a_terminal: bool) -> io::Result<(Channel, Channel)> {
        let (ours, theirs) = pipe()?;
        let screen = Channel { ours, theirs };
        let (theirs, ours) = pipe()?;
        Ok((screen, Channel { ours, theirs }))
    }
}

/// The end to read, and the end to write.
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((
        OwnedHandle::from(reader).into(),
        OwnedHandle::from(writer).into(),
    ))
}

/// Reads whichever of a program's two streams has something. Each has a thread of its own.
pub struct Reader(Receiver<(usize, Vec<u8>)>);

impl Reader {
    pub fn new(streams: [File; 2]) -> Reader {
        let (sender, chunks) = mpsc::sync_channel(64);
        for (index, mut stream) in streams.into_iter().enumerate() {
            let sender = sender.clone();
            thread::spawn(move || {
                let mut buffer = [0; 8 << 10];
                while let Ok(count @ 1..) = stream.read(&mut buffer) {
                    if sender.send((index, buffer[..count].to_vec())).is_err() {
                        break;
                    }
                }
            });
        }
        Reader(chunks)
    }

    pub fn read(&mut self, into: [&mut Vec<u8>; 2], longest: Duration) -> Received {
        match self.0.recv_timeout(longest) {
            Ok((index, bytes)) => {
                into[index].extend(bytes);
                Received::Some
            }
            Err(RecvTimeoutError::Timeout) => Received::Nothing,
            Err(RecvTimeoutError::Disconnected) => Received::Closed,
        }
    }
}

pub fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}
