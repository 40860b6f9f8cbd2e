//! What came of a run, and whether the machine is to blame for it.

use std::io;

use crate::model::End;

/// What a program did.
#[derive(Clone)]
pub struct Run {
    pub output: String,
    pub errors: String,
    pub end: End,
}

/// Signs that the machine failed, not the student.
const MACHINE_FAULTS: [&str; 4] = [
    "Error occurred during initialization of VM",
    "insufficient memory for the Java Runtime",
    "No space left on device",
    "Invalid cross-device link",
];

/// Turns a failure of the machine into an error, so that it costs the student nothing.
pub fn blame_machine(printed: &str, end: End) -> io::Result<()> {
    for fault in MACHINE_FAULTS {
        if end != End::Exited(0) && printed.contains(fault) {
            return Err(io::Error::other(format!(
                "the compiler or the program has failed with \"{fault}\". \
                 That is probably the fault of this computer, so fix the cause and try again"
            )));
        }
    }
    Ok(())
}
