//! The ways in which a run can end.

use std::fmt;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Exited(i32),
    Crashed,
    /// The caller had seen enough.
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

    /// What the program did, and what to look for.
    pub fn words(self) -> (String, Option<&'static str>) {
        let (what, advice) = match self {
            End::Exited(status) => return (format!("exited with status {status}"), None),
            End::Stopped => return ("was stopped".into(), None),
            End::Crashed => (
                "crashed",
                "look for endless recursion, a bad index or growing memory",
            ),
            End::TooSlow => ("ran out of time", "look for an endless loop"),
            End::Stuck => ("waited and did not go on", "look for a long sleep"),
            End::TooMuchOutput => ("printed without end", "look for an endless loop"),
            End::TooMuchMemory => (
                "used too much memory",
                "look for an endless loop that keeps adding",
            ),
            End::TooManyProcesses => ("started too many processes", "it needs none"),
            End::TooManyFiles => ("wrote too much to disk", "it needs no files"),
        };
        (what.into(), Some(advice))
    }
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.words() {
            (what, Some(advice)) => write!(formatter, "{what}: {advice}"),
            (what, None) => formatter.write_str(&what),
        }
    }
}
