//! Reads a program's two streams with `poll`.
//!
//! Linux tells the very moment at which a program waits, and its reply must be whole by then.
//! A thread, as in the portable reader, might still be holding the last bytes.

use std::fs::File;
use std::io::Read;
use std::time::Duration;

use rustix::event::{self, PollFd, PollFlags, Timespec};

use super::received::Received;

/// It holds the streams that are still open, each with its index.
pub struct Reader(Vec<(usize, File)>);

impl Reader {
    pub fn new(streams: [File; 2]) -> Reader {
        Reader(streams.into_iter().enumerate().collect())
    }

    /// Waits for either stream, and adds what it has to the buffer with the same index.
    pub fn read(&mut self, buffers: [&mut Vec<u8>; 2], longest: Duration) -> Received {
        if self.0.is_empty() {
            return Received::Closed;
        }
        let mut polled = Vec::new();
        for (_, stream) in &self.0 {
            polled.push(PollFd::new(stream, PollFlags::IN));
        }
        if event::poll(&mut polled, Timespec::try_from(longest).ok().as_ref()) == Ok(0) {
            return Received::Nothing;
        }
        let events: Vec<PollFlags> = polled.iter().map(PollFd::revents).collect();
        // Going backwards, removing a stream does not move those that are still to be read.
        for place in (0..events.len()).rev() {
            if events[place].is_empty() {
                continue;
            }
            let (index, stream) = &mut self.0[place];
            let mut buffer = [0; 8 << 10];
            if let Ok(count @ 1..) = stream.read(&mut buffer) {
                buffers[*index].extend(&buffer[..count]);
            } else {
                // At its end a pipe gives no bytes, and a terminal gives an error.
                self.0.remove(place);
            }
        }
        Received::Bytes
    }
}
