//! Only Linux can tell whether a program waits for input.

use std::fs::File;

pub struct Listener;

impl Listener {
    pub fn new(_input: File) -> Listener {
        Listener
    }

    /// Returns no answer, so that the dialogue guesses.
    pub fn is_waiting(&mut self, _process: u32, _is_trusted: bool) -> Option<bool> {
        None
    }
}
