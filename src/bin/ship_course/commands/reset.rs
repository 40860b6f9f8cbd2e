//! `ship_course reset`: gives back the starter's version of one file, and keeps the student's beside it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::feedback::terminal::say;
use crate::files::{self, Files, text};
use crate::starter;

pub fn run(typed: &Path) -> Result<()> {
    let here = Path::new(".");
    let located = match starter::locate(here, None) {
        Err(_) if typed.ends_with("Cargo.toml") => starter::locate_without_manifest(here)?,
        found => found?,
    };
    let given = starter::for_course(
        located.assignment,
        &located.rules,
        located.source.as_deref(),
    )?;
    let path = path_in_starter(typed, &located.folder, &given)?;
    let suits = located.is_current || (located.has_current_source && path.starts_with("src/"));
    if !suits && !located.assignment.editable().contains(&path.as_str()) {
        bail!(
            "this starter is from an earlier ship_course, and this version's {path} might not work in it. \
             Copy that file from the starter that your instructor gave you."
        );
    }
    // The compiler refuses a module that is there both as `sea.rs` and as `sea/mod.rs`.
    let moved = path.replace(".rs", "/mod.rs");
    let has_moved = !located.folder.join(&path).exists() && located.folder.join(&moved).is_file();
    put_back(&located.folder, &path, &given[&path])?;
    if has_moved {
        set_aside(&located.folder, &moved)?;
    }
    if !located.is_current {
        add_newer_modules(&located.folder, &given[&path], &given)?;
    }
    Ok(())
}

/// The file may be named from the current folder, or from the starter's own.
fn path_in_starter(typed: &Path, folder: &Path, given: &Files) -> Result<String> {
    let here = files::resolved(&Path::new(".").join(files::beside(typed)))
        .join(typed.file_name().unwrap_or_default());
    for place in [here.strip_prefix(folder).unwrap_or(typed), typed] {
        let path = place.to_string_lossy().replace('\\', "/");
        if given.contains_key(&path) {
            return Ok(path);
        }
    }
    let name = typed.file_name().unwrap_or_default().to_string_lossy();
    let nearest = text::nearest(&name, given.keys().map(|path| files::name(path)));
    let mut meant: Vec<&str> = given.keys().map(String::as_str).collect();
    meant.retain(|path| files::name(path) == nearest);
    bail!(
        "the starter has no file {}, so nothing was changed. Did you mean {}?",
        typed.display(),
        meant.join(" or ")
    )
}

fn put_back(folder: &Path, path: &str, contents: &[u8]) -> Result<()> {
    let target = folder.join(path);
    if fs::read(&target).is_ok_and(|own| own == contents) {
        say(&format!("{path} is as the starter has it already."));
        return Ok(());
    }
    // The new file is whole before the old one moves, so a full disk changes nothing.
    let trouble = || format!("cannot write {path}, so it was left as it is");
    fs::create_dir_all(files::beside(&target)).with_context(trouble)?;
    let drafts = tempfile::tempdir_in(files::beside(&target)).with_context(trouble)?;
    let draft = drafts.path().join("draft");
    fs::write(&draft, contents).with_context(trouble)?;
    if target.symlink_metadata().is_ok() {
        set_aside(folder, path)?;
    }
    fs::rename(draft, target).with_context(|| format!("cannot write {path}"))?;
    say(&format!("{path} is now as the starter has it."));
    Ok(())
}

/// Renames the file to a name that is still free, so that no earlier copy is lost.
fn set_aside(folder: &Path, path: &str) -> Result<()> {
    let mut kept = PathBuf::from(format!("{path}.bak"));
    let mut number = 1;
    while folder.join(&kept).symlink_metadata().is_ok() {
        number += 1;
        kept = format!("{path}.{number}.bak").into();
    }
    fs::rename(folder.join(path), folder.join(&kept)).with_context(|| {
        format!("cannot rename {path}, so it was left as it is. Make its folder writable")
    })?;
    say(&format!("Your version is kept as {}.", kept.display()));
    Ok(())
}

/// Adds the starter's modules that this release's `code` needs, and that an earlier release's starter lacks.
fn add_newer_modules(folder: &Path, code: &[u8], given: &Files) -> Result<()> {
    for (path, contents) in given {
        let mention = format!("#[path = {:?}]", path.trim_start_matches("src/bin/"));
        if text::decode(code).contains(&mention) && !folder.join(path).exists() {
            put_back(folder, path, contents)?;
        }
    }
    let library = folder.join("src/lib.rs");
    let mut list = text::decode(&fs::read(&library).unwrap_or_default());
    for path in starter::migration::missing_modules(code, &list, given) {
        put_back(folder, path, &given[path])?;
        list += &format!("\npub mod {};\n", files::stem(path));
        files::write_whole(&library, list.as_bytes(), folder)?;
    }
    Ok(())
}
