//! The reference and a declaration make a starter; a starter and a student's files make a crate.

mod blank;
mod contents;
mod course_tests;
mod derives;
mod fill;
mod folder;
pub mod graft;
pub mod hidden;
mod layout;
pub mod migration;
pub mod outline;
mod own;
pub mod stand_in;
pub mod todos;

pub use contents::{OWN_TESTS, files, for_course, solved};
pub use fill::{fill, own_tests};
pub use folder::{Located, locate, locate_without_manifest, starter_around, write};
pub use layout::{place_in, source};
pub use own::own_sources;
