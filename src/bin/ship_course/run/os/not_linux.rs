//! Without Linux there is no confinement, and all of a program's time counts as waiting.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;

use super::Usage;
use crate::run::Phase;

pub enum Cage {}

impl Cage {
    pub fn new(_scratch: &Path, _readable: &[PathBuf], _phase: Phase) -> io::Result<Cage> {
        Err(io::Error::other("confinement needs Linux"))
    }
}

pub fn check_confinement() -> io::Result<()> {
    Cage::new(Path::new(""), &[], Phase::Running).map(drop)
}

pub fn restrain(_command: &mut Command, _phase: Phase, _cage: Option<Arc<Cage>>) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(_command, 0);
}

pub fn usage(_child: &Child) -> Usage {
    Usage::default()
}

pub struct Listener;

impl Listener {
    pub fn new(_input: File) -> Listener {
        Listener
    }

    /// These systems cannot tell whether a program waits for input.
    pub fn is_waiting(&mut self, _child: &Child, _is_trusted: bool) -> Option<bool> {
        None
    }
}
