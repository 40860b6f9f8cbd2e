//! All that differs between operating systems. Nothing outside this folder uses `cfg`.

use std::fs::File;
use std::time::Duration;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
pub use linux::*;
#[cfg(target_os = "linux")]
mod linux_listener;
#[cfg(target_os = "linux")]
pub use linux_listener::Listener;

#[cfg(not(target_os = "linux"))]
mod not_linux;
#[cfg(not(target_os = "linux"))]
pub use not_linux::*;

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::*;

#[cfg(not(unix))]
mod not_unix;
#[cfg(not(unix))]
pub use not_unix::*;

/// What a program and all its children use at one moment.
#[derive(Default)]
pub struct Usage {
    pub processor: Duration,
    pub memory: u64,
    pub processes: usize,
    /// Whether any thread runs, or waits only for a processor or the disk. Only Linux tells.
    pub is_working: bool,
}

/// A pipe or a terminal between the tool and a program.
pub struct Channel {
    pub ours: File,
    pub theirs: File,
}

/// What came of waiting for a program's output.
#[derive(PartialEq)]
pub enum Received {
    Some,
    Nothing,
    Closed,
}
