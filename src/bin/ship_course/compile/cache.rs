//! The folder in which the tool keeps files between runs, and how damage to them is noticed.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use crate::files;

/// Where built dependencies and the reference's logs are kept between runs. It is safe to delete.
pub fn cache_folder() -> Result<PathBuf> {
    let folder = match env::var_os("SHIP_COURSE_CACHE") {
        Some(chosen) if !chosen.is_empty() => PathBuf::from(chosen),
        _ => usual_caches().join("ship_course"),
    };
    fs::create_dir_all(&folder).with_context(|| {
        let shown = folder.display();
        format!(
            "cannot make the cache folder {shown}. \
             Set the environment variable SHIP_COURSE_CACHE to a folder that you can write to"
        )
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

/// Notes what a folder of the cache holds now.
pub fn seal(folder: &Path) -> io::Result<()> {
    write_note(folder, "contents", contents)?;
    write_note(folder, "dates", date_and_size)
}

/// Whether the folder still holds what it did when it was sealed.
pub fn is_intact(folder: &Path) -> bool {
    // Comparing dates is quick. The contents are read only if the dates differ, as they do in a copy of the cache.
    if is_as_noted(folder, "dates", date_and_size) {
        return true;
    }
    let is_whole = is_as_noted(folder, "contents", contents);
    if is_whole {
        // The new dates only save time in the next run, so an error does not matter.
        let _ = write_note(folder, "dates", date_and_size);
    }
    is_whole
}

/// Gives a text that changes when the file does.
type Describer = fn(&Path) -> io::Result<String>;

fn write_note(folder: &Path, note: &str, of_file: Describer) -> io::Result<()> {
    fs::write(folder.with_extension(note), describe(folder, of_file)?)
}

fn is_as_noted(folder: &Path, note: &str, of_file: Describer) -> bool {
    let noted = fs::read_to_string(folder.with_extension(note));
    noted.is_ok_and(|noted| describe(folder, of_file).is_ok_and(|now| now == noted))
}

fn describe(folder: &Path, of_file: Describer) -> io::Result<String> {
    let mut lines = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        lines.push(format!(
            "{} {}\n",
            entry.file_name().display(),
            of_file(&entry.path())?
        ));
    }
    lines.sort();
    Ok(lines.concat())
}

fn contents(file: &Path) -> io::Result<String> {
    files::fingerprint_of(File::open(file)?)
}

fn date_and_size(file: &Path) -> io::Result<String> {
    let data = file.metadata()?;
    Ok(format!("{:?} {}", data.modified()?, data.len()))
}
