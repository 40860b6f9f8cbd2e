//! All that differs between operating systems. Nothing outside this folder uses `cfg`.
//!
//! Most modules here have two files with the same public items, and the system decides which is built.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod basics;

#[cfg_attr(unix, path = "unix_family.rs")]
#[cfg_attr(windows, path = "windows_family.rs")]
mod family;

#[cfg_attr(target_os = "linux", path = "linux_cage.rs")]
#[cfg_attr(not(target_os = "linux"), path = "no_cage.rs")]
mod cage;

#[cfg_attr(target_os = "linux", path = "linux_listener.rs")]
#[cfg_attr(not(target_os = "linux"), path = "no_listener.rs")]
mod listener;

#[cfg_attr(target_os = "linux", path = "linux_reader.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable_reader.rs")]
mod reader;

#[cfg_attr(target_os = "linux", path = "linux_usage.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable_usage.rs")]
mod usage;

#[cfg_attr(target_os = "linux", path = "linux_user.rs")]
#[cfg_attr(not(target_os = "linux"), path = "no_user.rs")]
mod user;

#[cfg(target_os = "linux")]
mod linux_calls;
mod received;

pub use basics::*;
pub use cage::{Cage, check_confinement};
pub use family::{Family, restrain, was_killed};
pub use listener::Listener;
pub use reader::Reader;
pub use received::Received;
pub use usage::usage;
pub use user::User;

// Linux does not use this reader, but runs its tests.
#[cfg(test)]
#[cfg(target_os = "linux")]
mod portable_reader;
