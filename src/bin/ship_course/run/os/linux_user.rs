//! On Linux, root can give each scratch folder a user of its own, who has no rights anywhere else.

use std::os::unix::fs::{MetadataExt, lchown};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, io};

use rustix::process::{Gid, Uid};
use rustix::thread::{set_no_new_privs, set_thread_groups, set_thread_res_gid, set_thread_res_uid};
use walkdir::WalkDir;

/// The id of a user and of that user's group. It needs no account.
#[derive(Clone, Copy)]
pub struct User(u32);

impl User {
    /// A user that no earlier folder has had, so a process that is left over from one cannot enter the next.
    pub fn unused() -> io::Result<User> {
        // The first is `nobody`. A container may have no higher ids.
        static NEXT: AtomicU32 = AtomicU32::new(65534);
        if !rustix::process::getuid().is_root() {
            return Err(io::Error::other("only root can run code as another user"));
        }
        Ok(User(NEXT.fetch_sub(1, Ordering::SeqCst)))
    }

    /// Makes the user the owner of the folder, and of all that it holds.
    pub fn take(self, folder: &Path) -> io::Result<()> {
        for entry in WalkDir::new(folder) {
            lchown(entry?.path(), Some(self.0), Some(self.0))?;
        }
        Ok(())
    }

    /// Becomes the user for good. This runs between fork and exec, so it may not allocate.
    pub fn enter(self) -> io::Result<()> {
        let (user, group) = (Uid::from_raw(self.0), Gid::from_raw(self.0));
        for stream in [c"/proc/self/fd/0", c"/proc/self/fd/1", c"/proc/self/fd/2"] {
            // Only a program that opens `/dev/stdin` or the like needs this, so it may fail.
            let _ = rustix::fs::chown(stream, Some(user), Some(group));
        }
        set_no_new_privs(true)?;
        set_thread_groups(&[])?;
        set_thread_res_gid(group, group, group)?;
        Ok(set_thread_res_uid(user, user, user)?)
    }
}

/// Calls `look` with the rights of the process's user.
/// In a container, even root may not see which system call another user's process is in.
pub fn as_user_of<T>(process: u32, look: impl FnOnce() -> T) -> io::Result<T> {
    if !rustix::process::getuid().is_root() {
        return Ok(look());
    }
    let owner = fs::metadata(format!("/proc/{process}"))?;
    if owner.uid() == 0 {
        return Ok(look());
    }
    // The real and the saved ids stay root's, so that user can neither signal nor read this thread.
    let own_group = rustix::process::getegid();
    set_thread_res_gid(None, Gid::from_raw(owner.gid()), None)?;
    set_thread_res_uid(None, Uid::from_raw(owner.uid()), None)?;
    let seen = look();
    set_thread_res_uid(None, Uid::ROOT, None)?;
    set_thread_res_gid(None, own_group, None)?;
    Ok(seen)
}
