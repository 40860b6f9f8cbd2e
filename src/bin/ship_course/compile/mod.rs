//! Turns one submission's files into programs. It knows no assignment.

mod aliases;
mod builder;
mod c;
mod cache;
pub mod commands;
mod dependencies;
pub mod diagnostics;
pub mod drivers;
mod entry;
pub mod game;
mod java;
pub mod manifest;
mod python;
mod readable_paths;
mod rust;
mod rust_game;
mod toolchain;
mod workshop;

pub use builder::Builder;
pub use cache::cache_folder;
pub use commands::Commands;
pub use drivers::{Driver, Programs};
pub use entry::Entry;
