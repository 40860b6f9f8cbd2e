//! On Linux, `/proc` tells whether a program is waiting for its next line.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Child;

use rustix::event::{self, PollFd, PollFlags, Timespec};

/// A program may start the reader through a shell, but not through dozens of them.
const DEEPEST: usize = 4;

pub struct Listener {
    /// The program's end of its standard input.
    input: File,
    /// The thread that read last. A JVM has many, and asking them all is slow.
    reader: Option<PathBuf>,
}

impl Listener {
    pub fn new(input: File) -> Listener {
        Listener {
            input,
            reader: None,
        }
    }

    /// Whether the program has taken all its input, and is blocked reading more.
    /// `None` if it may be waiting in some other way, or if `/proc` does not tell.
    pub fn is_waiting(&mut self, child: &Child) -> Option<bool> {
        let mut input = [PollFd::new(&self.input, PollFlags::IN)];
        if event::poll(&mut input, Some(&Timespec::default())).ok()? > 0 {
            return Some(false);
        }
        if self.reader.as_deref().is_some_and(is_reading) {
            return Some(true);
        }
        self.reader = Some(find_reader(&child.id().to_string(), DEEPEST)?);
        Some(true)
    }
}

fn find_reader(process: &str, depth: usize) -> Option<PathBuf> {
    let mut threads = fs::read_dir(format!("/proc/{process}/task"))
        .ok()?
        .flatten();
    threads.find_map(|thread| {
        let thread = thread.path();
        if is_reading(&thread) {
            return Some(thread);
        }
        let children = fs::read_to_string(thread.join("children")).ok()?;
        let mut children = children.split_whitespace().filter(|_| depth > 0);
        children.find_map(|child| find_reader(child, depth - 1))
    })
}

fn is_reading(thread: &Path) -> bool {
    let call = fs::read_to_string(thread.join("syscall")).unwrap_or_default();
    let mut words = call.split(' ');
    let number = words.next().and_then(|number| number.parse().ok());
    matches!(number, Some(libc::SYS_read | libc::SYS_readv))
        && words.next() == Some("0x0")
        && is_asleep(thread)
}

/// A thread that has its line already may still be held up inside the call, but not in this state.
fn is_asleep(thread: &Path) -> bool {
    let status = fs::read_to_string(thread.join("stat")).unwrap_or_default();
    status
        .rsplit_once(") ")
        .is_some_and(|(_, rest)| rest.starts_with('S'))
}
