//! The commands that need more than one stage.

pub mod check;
pub mod grade;
mod grader;
pub mod gradescope;
mod results;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::compile;

/// Prints a line. Unlike `println!`, it does not panic if nobody is reading.
pub fn say(text: &str) {
    // A console on Windows shows colours only once this has switched them on.
    let mut screen = anstream::AutoStream::always(io::stdout());
    let _ = writeln!(screen, "{}", text.trim_end());
}

/// These paths, and every place that holds the reference or another student's scratch folder.
fn secrets(paths: &[&Path]) -> Vec<PathBuf> {
    let mut secrets: Vec<PathBuf> = paths.iter().map(PathBuf::from).collect();
    secrets.extend([env::temp_dir(), env!("CARGO_MANIFEST_DIR").into()]);
    secrets.extend(
        env::current_exe()
            .into_iter()
            .chain(compile::cache_folder()),
    );
    secrets.iter().flat_map(fs::canonicalize).collect()
}
