//! Reads a program's two streams with a thread for each.
//!
//! Windows has no `poll` for pipes, and that of macOS does not support terminals.

use std::fs::File;
use std::io::Read;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::received::Received;

/// It receives the index of a stream, with some bytes from it.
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

    /// Waits for either stream, and adds what it has to the buffer with the same index.
    pub fn read(&mut self, buffers: [&mut Vec<u8>; 2], longest: Duration) -> Received {
        match self.0.recv_timeout(longest) {
            Ok((index, bytes)) => {
                buffers[index].extend(bytes);
                Received::Bytes
            }
            Err(RecvTimeoutError::Timeout) => Received::Nothing,
            Err(RecvTimeoutError::Disconnected) => Received::Closed,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::run::os::basics::{pipe, screen};

    #[test]
    fn a_silent_screen_does_not_block_and_its_end_is_noticed() {
        let (screen, mut output_end) = screen().unwrap();
        let (errors, mut errors_end) = pipe().unwrap();
        let mut reader = Reader::new([screen, errors]);
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        let mut read = |longest| reader.read([&mut output, &mut errors], longest);
        let long = Duration::from_secs(60);

        assert_eq!(read(Duration::ZERO), Received::Nothing);
        output_end.write_all(b"?").unwrap();
        assert_eq!(read(long), Received::Bytes);
        errors_end.write_all(b"!").unwrap();
        assert_eq!(read(long), Received::Bytes);
        drop((output_end, errors_end));
        assert_eq!(read(long), Received::Closed);
        assert_eq!(output, b"?");
        assert_eq!(errors, b"!");
    }
}
