//! Finds the folder in which the tool keeps files between runs.

use std::path::{self, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

/// Where built dependencies and the reference's logs are kept between runs. It is safe to delete.
pub fn cache_folder() -> Result<PathBuf> {
    let folder = match env::var_os("SHIP_COURSE_CACHE") {
        Some(chosen) if !chosen.is_empty() => PathBuf::from(chosen),
        _ => usual_caches().join("ship_course"),
    };
    fs::create_dir_all(&folder).with_context(|| {
        let shown = folder.display();
        format!("cannot make {shown}. Set SHIP_COURSE_CACHE to a writable folder")
    })?;
    Ok(path::absolute(folder)?)
}

/// The folder for all programs' caches, such as `~/.cache`.
fn usual_caches() -> PathBuf {
    match etcetera::choose_base_strategy() {
        Ok(folders) => folders.cache_dir(),
        // A user in a container may have no home.
        Err(_) => env::temp_dir(),
    }
}
