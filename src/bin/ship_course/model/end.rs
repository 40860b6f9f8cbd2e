//! The ways in which a program can end.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Crashed,
    /// The tool had seen enough, and ended the program.
    Stopped,
    TooSlow,
    Stuck,
    TooMuchOutput,
    TooMuchMemory,
    TooManyProcesses,
    TooManyFiles,
}

impl End {
    /// Whether a shell says that it cannot find or start the command. 9009 is how Windows says it.
    pub fn is_not_started(self) -> bool {
        matches!(self, End::Exited(126 | 127 | 9009))
    }

    pub fn is_time_out(self) -> bool {
        matches!(self, End::TooSlow | End::Stuck)
    }
}
