//! Finds, reads and writes files on the disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::in_memory::Files;
use super::paths::folder;

/// The absolute path without links, although its last parts may not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_default();
    for start in path.ancestors() {
        if let (Ok(real), Ok(rest)) = (start.canonicalize(), path.strip_prefix(start)) {
            // Joining nothing to a path leaves a slash at its end, which this takes off.
            return real.join(rest).components().collect();
        }
    }
    path
}

/// The relative path that leads from a folder to a file.
pub fn way_to(file: &Path, folder: &Path) -> String {
    let file = resolved(file);
    let mut way_up = String::new();
    for above in resolved(folder).ancestors() {
        if let Ok(way_down) = file.strip_prefix(above) {
            return way_up + &way_down.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        }
        way_up += "../";
    }
    file.to_string_lossy().into()
}

/// Where a relative path leads from a folder. The folder need not exist.
pub fn followed(folder: &Path, way: &str) -> PathBuf {
    let mut path = folder.to_path_buf();
    for part in Path::new(way).components() {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
    }
    path
}

/// The path itself if nothing lies there, or else the first free one with a number, such as `marks-2.csv`.
pub fn unused_path(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
    let mut unused = path.to_path_buf();
    let mut number = 1;
    while unused.exists() {
        number += 1;
        unused = path.with_file_name(format!("{stem}-{number}{extension}"));
    }
    unused
}

/// The folder that holds this file.
pub fn beside(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Reads one of the instructor's files, unless it is larger than any real one.
pub fn read_within(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let most = megabytes << 20;
    let mut bytes = Vec::new();
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= most,
        "it has more than {megabytes} MB. Check that you have named the right file."
    );
    Ok(bytes)
}

/// Writes the files below `root`, which should be a new folder.
pub fn write_all(files: &Files, root: &Path) -> Result<()> {
    for (path, bytes) in files {
        let target = root.join(path);
        fs::create_dir_all(root.join(folder(path)))
            .and_then(|()| fs::write(&target, bytes))
            .with_context(|| format!("cannot write {}", target.display()))?;
    }
    Ok(())
}

/// Writes a file whole or not at all, even if the tool is killed meanwhile.
/// Until it is whole, it lies in the folder `drafts`, which must be on the same disk.
pub fn write_whole(path: &Path, contents: impl Read, drafts: &Path) -> Result<()> {
    write_and_rename(path, contents, drafts)
        .with_context(|| format!("cannot write {}", path.display()))
}

fn write_and_rename(path: &Path, mut contents: impl Read, drafts: &Path) -> io::Result<()> {
    // Unlike the default, this gives the file the usual permissions.
    let mut draft = tempfile::Builder::new().make_in(drafts, |path| File::create_new(path))?;
    io::copy(&mut contents, draft.as_file_mut())?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(path)?;
    Ok(())
}
