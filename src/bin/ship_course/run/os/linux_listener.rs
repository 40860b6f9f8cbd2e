//! On Linux, `/proc` tells whether a program is waiting for its next line.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::process::Child;

use rustix::event::{self, PollFd, PollFlags, Timespec};

/// A program may start the reader through a shell, but not through dozens of them.
const DEEPEST: usize = 4;

/// After this many, another thread may have taken over the reading.
const MOST_DOUBTS: usize = 16;

pub struct Listener {
    /// The program's end of its standard input.
    input: File,
    /// The thread that read last. A JVM has many, and asking them all is slow.
    reader: Option<Thread>,
    /// How often in a row that thread was found not to be reading.
    doubts: usize,
}

/// A thread's files in `/proc`. They stay open, since they are read again and again.
struct Thread {
    call: File,
    status: File,
    /// Such a thread is blocked all the time, while another plays the game.
    only_reads: bool,
}

impl Listener {
    pub fn new(input: File) -> Listener {
        Listener {
            input,
            reader: None,
            doubts: 0,
        }
    }

    /// Whether the program has taken all its input, and is blocked reading more.
    /// `None` if it may be waiting in some other way, or if `/proc` does not tell.
    /// A program `is_trusted` once a thread that prints has been seen to wait.
    pub fn is_waiting(&mut self, child: &Child, is_trusted: bool) -> Option<bool> {
        let mut input = [PollFd::new(&self.input, PollFlags::IN)];
        if event::poll(&mut input, Some(&Timespec::default())).ok()? > 0 {
            return Some(false);
        }
        if let Some(reader) = &self.reader {
            self.doubts = if reader.is_reading() {
                0
            } else {
                self.doubts + 1
            };
            if self.doubts < MOST_DOUBTS {
                return Some(self.doubts == 0);
            }
        }
        let reader = find_reader(&child.id().to_string(), DEEPEST);
        self.reader = Some(reader.filter(|reader| is_trusted || !reader.only_reads)?);
        self.doubts = 0;
        Some(true)
    }
}

fn find_reader(process: &str, depth: usize) -> Option<Thread> {
    let mut folders = fs::read_dir(format!("/proc/{process}/task"))
        .ok()?
        .flatten();
    folders.find_map(|folder| {
        let open = |name| File::open(folder.path().join(name)).ok();
        let thread = Thread {
            call: open("syscall")?,
            status: open("stat")?,
            only_reads: false,
        };
        if thread.is_reading() {
            let is_silent =
                open("io").is_some_and(|counts| start_of(&counts).contains("wchar: 0\n"));
            let only_reads = is_silent && folder.file_name() != process;
            return Some(Thread {
                only_reads,
                ..thread
            });
        }
        let children = fs::read_to_string(folder.path().join("children")).ok()?;
        let mut children = children.split_whitespace().filter(|_| depth > 0);
        children.find_map(|child| find_reader(child, depth - 1))
    })
}

impl Thread {
    fn is_reading(&self) -> bool {
        let call = start_of(&self.call);
        let mut words = call.split(' ');
        let number = words.next().and_then(|number| number.parse().ok());
        // A thread that has its line already may be held up inside the call, but is then not asleep.
        let is_asleep = || {
            start_of(&self.status)
                .rsplit_once(") ")
                .is_some_and(|(_, rest)| rest.starts_with('S'))
        };
        matches!(number, Some(libc::SYS_read | libc::SYS_readv))
            && words.next() == Some("0x0")
            && is_asleep()
    }
}

fn start_of(file: &File) -> String {
    let mut bytes = [0; 64];
    let count = file.read_at(&mut bytes, 0).unwrap_or(0);
    String::from_utf8_lossy(&bytes[..count]).into_owned()
}
