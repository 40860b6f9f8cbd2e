//! On Linux, `/proc` tells whether a program is waiting for its next line.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::Path;

use rustix::event::{self, PollFd, PollFlags, Timespec};

use super::user;

/// A program may start the reader through a shell, but not through dozens of them.
const DEEPEST: usize = 4;

/// When a thread was not reading at this many looks in a row, another thread may have taken over.
const MOST_MISSES: usize = 16;

pub struct Listener {
    /// The program's end of its standard input.
    input: File,
    /// The thread that read last. A JVM has many, and asking them all is slow.
    reader: Option<Thread>,
    /// How often in a row that thread was found not to be reading.
    misses: usize,
}

/// A thread's files in `/proc`. They stay open, since they are read again and again.
struct Thread {
    call: File,
    status: File,
    /// Whether it is a side thread that has never printed.
    /// Such a thread is blocked all the time, while another plays the game.
    only_reads: bool,
}

impl Listener {
    pub fn new(input: File) -> Listener {
        Listener {
            input,
            reader: None,
            misses: 0,
        }
    }

    /// Whether the program has taken all its input, and is blocked reading more.
    /// Returns `None` if it may be waiting in some other way, or if `/proc` does not tell.
    /// A program `is_trusted` once a thread that prints has been seen to wait.
    pub fn is_waiting(&mut self, process: u32, is_trusted: bool) -> Option<bool> {
        user::as_user_of(process, || self.look(process, is_trusted)).ok()?
    }

    fn look(&mut self, process: u32, is_trusted: bool) -> Option<bool> {
        let mut input = [PollFd::new(&self.input, PollFlags::IN)];
        if event::poll(&mut input, Some(&Timespec::default())).ok()? > 0 {
            return Some(false);
        }
        if let Some(reader) = &self.reader {
            if reader.is_reading() {
                self.misses = 0;
                return Some(true);
            }
            self.misses += 1;
            if self.misses < MOST_MISSES {
                return Some(false);
            }
        }
        let reader = find_reader(&process.to_string(), DEEPEST)?;
        if reader.only_reads && !is_trusted {
            return None;
        }
        self.reader = Some(reader);
        self.misses = 0;
        Some(true)
    }
}

/// Looks for a thread that reads standard input, in this process and `depth` generations below it.
fn find_reader(process: &str, depth: usize) -> Option<Thread> {
    let folders = fs::read_dir(format!("/proc/{process}/task")).ok()?;
    for folder in folders.flatten() {
        let path = folder.path();
        if let Some(mut thread) = Thread::open(&path)
            && thread.is_reading()
        {
            // The main thread has the id of its process.
            if folder.file_name() != process
                && let Ok(counts) = File::open(path.join("io"))
            {
                thread.only_reads = start_of(&counts).contains("wchar: 0\n");
            }
            return Some(thread);
        }
        let children = fs::read_to_string(path.join("children")).unwrap_or_default();
        for child in children.split_whitespace() {
            if depth > 0
                && let Some(thread) = find_reader(child, depth - 1)
            {
                return Some(thread);
            }
        }
    }
    None
}

impl Thread {
    fn open(folder: &Path) -> Option<Thread> {
        Some(Thread {
            call: File::open(folder.join("syscall")).ok()?,
            status: File::open(folder.join("stat")).ok()?,
            only_reads: false,
        })
    }

    fn is_reading(&self) -> bool {
        // The file has the number of the call, and then its arguments. Standard input is 0x0.
        let call = start_of(&self.call);
        let mut words = call.split(' ');
        let number = words.next().and_then(|number| number.parse().ok());
        let is_a_read = matches!(number, Some(libc::SYS_read | libc::SYS_readv));
        // A thread that has its line already may be held up inside the call, but is then not asleep.
        is_a_read && words.next() == Some("0x0") && self.is_asleep()
    }

    fn is_asleep(&self) -> bool {
        // The state follows the thread's name, which stands in brackets.
        let status = start_of(&self.status);
        let halves = status.rsplit_once(") ");
        halves.is_some_and(|(_, state)| state.starts_with('S'))
    }
}

fn start_of(file: &File) -> String {
    let mut bytes = [0; 64];
    let count = file.read_at(&mut bytes, 0).unwrap_or(0);
    String::from_utf8_lossy(&bytes[..count]).into_owned()
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    use rustix::thread::{self, CapabilitySet};

    use super::*;

    #[test]
    #[ignore = "it needs root"]
    fn root_in_a_container_sees_that_another_users_program_waits() {
        // Docker's root lacks this power.
        let mut powers = thread::capabilities(None).unwrap();
        powers.effective -= CapabilitySet::SYS_PTRACE;
        powers.permitted -= CapabilitySet::SYS_PTRACE;
        thread::set_capabilities(None, powers).unwrap();

        let (input, keyboard) = crate::run::os::pipe().unwrap();
        let mut cat = Command::new("/bin/cat");
        cat.uid(65534).gid(65534).stdout(Stdio::null());
        let mut cat = cat.stdin(input.try_clone().unwrap()).spawn().unwrap();
        let mut listener = Listener::new(input);
        let is_seen = (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            listener.is_waiting(cat.id(), false) == Some(true)
        });
        drop(keyboard);
        cat.wait().unwrap();
        assert!(is_seen);
        assert!(rustix::process::geteuid().is_root());
    }
}
