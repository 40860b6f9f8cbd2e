//! Without Linux, every program runs as the tool's own user.

use std::io;
use std::path::Path;

/// It has no variants, so none can be made, and its methods are never called.
#[derive(Clone, Copy)]
pub enum User {}

impl User {
    pub fn unused() -> io::Result<User> {
        Err(io::Error::other("running code as another user needs Linux"))
    }

    pub fn take(self, _folder: &Path) -> io::Result<()> {
        match self {}
    }

    #[cfg(unix)]
    pub fn enter(self) -> io::Result<()> {
        match self {}
    }
}
