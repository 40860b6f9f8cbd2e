//! What a confined program must not read.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::compile;

/// These paths, and every place that holds the reference or another student's scratch folder.
pub fn secrets(paths: &[&Path]) -> Vec<PathBuf> {
    let mut secrets: Vec<PathBuf> = paths.iter().map(PathBuf::from).collect();
    secrets.push(env::temp_dir());
    secrets.push(env!("CARGO_MANIFEST_DIR").into());
    secrets.extend(env::current_exe());
    secrets.extend(compile::cache_folder());
    secrets.iter().flat_map(fs::canonicalize).collect()
}
