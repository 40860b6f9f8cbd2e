//! What a running program prints, collected as it comes.

use std::io::Read;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::limits::MOST_OUTPUT;

/// Only a process that has escaped its group can hold a stream open this long.
const LONGEST_DELAY: Duration = Duration::from_secs(10);

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

pub struct Streams {
    chunks: Receiver<Chunk>,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

impl Streams {
    pub fn read(output: impl Read + Send + 'static, errors: impl Read + Send + 'static) -> Streams {
        let (sender, chunks) = mpsc::sync_channel(64);
        forward(output, sender.clone(), Chunk::Output);
        forward(errors, sender, Chunk::Errors);
        Streams {
            chunks,
            output: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// Waits for one chunk.
    pub fn receive(&mut self, longest: Duration) -> Result<(), RecvTimeoutError> {
        match self.chunks.recv_timeout(longest)? {
            Chunk::Output(bytes) => self.output.extend(bytes),
            Chunk::Errors(bytes) => self.errors.extend(bytes),
        }
        // Standard error is never judged. Its start and its end say the most.
        if self.errors.len() > MOST_OUTPUT {
            self.errors.drain(MOST_OUTPUT / 4..MOST_OUTPUT * 3 / 4);
        }
        Ok(())
    }

    /// Collects what is still on its way, until the output passes the test or the streams close.
    pub fn receive_until(&mut self, is_whole: impl Fn(&[u8]) -> bool) {
        let started = Instant::now();
        while !is_whole(&self.output) && !self.is_flooded() {
            let left = LONGEST_DELAY.saturating_sub(started.elapsed());
            if left.is_zero() || self.receive(left).is_err() {
                break;
            }
        }
    }

    pub fn is_flooded(&self) -> bool {
        self.output.len() > MOST_OUTPUT
    }

    /// The output since it was last taken. Of a flood, the start is enough.
    pub fn take_output(&mut self) -> String {
        if self.is_flooded() {
            self.output.truncate(MOST_OUTPUT / 8);
        }
        String::from_utf8_lossy(&std::mem::take(&mut self.output)).into_owned()
    }
}

fn forward(
    mut stream: impl Read + Send + 'static,
    sender: SyncSender<Chunk>,
    wrap: fn(Vec<u8>) -> Chunk,
) {
    thread::spawn(move || {
        let mut buffer = [0; 16 << 10];
        while let Ok(count @ 1..) = stream.read(&mut buffer) {
            if sender.send(wrap(buffer[..count].to_vec())).is_err() {
                break;
            }
        }
    });
}
