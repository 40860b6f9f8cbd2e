//! Without Linux there is no confinement.

use std::io;
use std::path::{Path, PathBuf};

use crate::run::limits::Phase;

/// It has no variants, so none can be made, and its methods are never called.
pub enum Cage {}

const NO_CAGE: &str = "confinement needs Linux";

impl Cage {
    pub fn new(_scratch: &Path, _readable: &[PathBuf], _phase: Phase) -> io::Result<Cage> {
        Err(io::Error::other(NO_CAGE))
    }

    pub fn can_move_files(&self) -> bool {
        match *self {}
    }

    #[cfg(unix)]
    pub fn enter(&self, _is_a_shell: bool) -> io::Result<()> {
        match *self {}
    }
}

pub fn check_confinement() -> io::Result<()> {
    Err(io::Error::other(NO_CAGE))
}
