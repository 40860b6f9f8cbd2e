//! What a running program prints, collected as it comes.

use std::fs::File;
use std::time::{Duration, Instant};

use super::limits::MOST_OUTPUT;
use super::os::{Reader, Received};

/// Only a process that has escaped its group can hold a stream open this long.
const LONGEST_DELAY: Duration = Duration::from_secs(10);
/// Marks where a part of standard error is left out. It is never valid in JSON, so the halves of two messages
/// from rustc cannot be read as one message.
pub const GAP: &str = "\t(left out)\t";

pub struct Streams {
    reader: Reader,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

impl Streams {
    pub fn new(output: File, errors: File) -> Streams {
        Streams {
            reader: Reader::new([output, errors]),
            output: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// Waits for more on either stream.
    pub fn receive(&mut self, longest: Duration) -> Received {
        let buffers = [&mut self.output, &mut self.errors];
        let received = self.reader.read(buffers, longest);
        // If standard error grows too long, its start and its end are kept, since they say the most.
        if self.errors.len() > MOST_OUTPUT {
            let middle = MOST_OUTPUT / 4..MOST_OUTPUT * 3 / 4;
            self.errors.splice(middle, GAP.bytes());
        }
        received
    }

    pub fn read_what_is_there(&mut self) {
        self.read_until_silent_for(Duration::ZERO);
    }

    pub fn read_until_closed(&mut self) {
        self.read_until_silent_for(LONGEST_DELAY);
    }

    fn read_until_silent_for(&mut self, silence: Duration) {
        let started = Instant::now();
        while let Some(left) = LONGEST_DELAY.checked_sub(started.elapsed()) {
            if self.is_flooded() || self.receive(silence.min(left)) != Received::Bytes {
                break;
            }
        }
    }

    pub fn is_flooded(&self) -> bool {
        self.output.len() > MOST_OUTPUT
    }

    /// The output since it was last taken. If there is too much, only its start is kept.
    pub fn take_output(&mut self) -> String {
        if self.is_flooded() {
            self.output.truncate(MOST_OUTPUT / 2);
        }
        String::from_utf8_lossy(&std::mem::take(&mut self.output)).into_owned()
    }
}
