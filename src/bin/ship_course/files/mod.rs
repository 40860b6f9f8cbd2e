//! Helpers for files, which every other folder may use.

mod disk;
mod in_memory;
pub mod kinds;
mod paths;
pub mod text;

pub use disk::*;
pub use in_memory::*;
pub use paths::*;
