//! Windows: no process groups, and no terminals.

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::OwnedHandle;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::{Channel, Received};

/// The words that hand a line to the shell, and what passes further arguments on to it.
pub const SHELL: ([&str; 2], &str) = (["cmd", "/C"], "");

/// Linkers here depend on many variables, so all are kept.
pub fn set_environment(command: &mut Command, scratch: &Path) {
    command.env("TMP", scratch).env("TEMP", scratch);
    command.env("RUST_BACKTRACE", "0");
    // Through a pipe, Python would hold its lines back.
    command.env("PYTHONUNBUFFERED", "1");
}

pub fn kill_all(child: &mut Child) {
    // This fails only if it is gone already.
    let _ = child.kill();
}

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
