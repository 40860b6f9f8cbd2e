//! Builds the starter's dependencies once, for all submissions.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::rust::CRATE_NAME;
use super::toolchain::{Tool, cache_folder};
use crate::files::{self, Files};
use crate::reference::template;

pub const NAMES: [&str; 2] = ["rand", "rand_chacha"];

/// Builds them, unless an earlier run has, and returns their folder.
pub fn build(rust: &Tool) -> Result<PathBuf> {
    let project = Files::from([
        ("Cargo.toml".into(), template("manifest.toml").into()),
        ("Cargo.lock".into(), template("manifest.lock").into()),
        ("src/lib.rs".into(), Vec::new()),
    ]);
    let cache = cache_folder()?;
    let built = cache.join(format!(
        "rust-{}",
        files::fingerprint(&rust.version, &project)
    ));
    let lock = File::create(cache.join("lock")).and_then(|file| file.lock().map(|()| file));
    let _lock = lock.with_context(|| {
        format!(
            "cannot write in {}. Set SHIP_COURSE_CACHE to a writable folder",
            cache.display()
        )
    })?;
    if built.is_dir() {
        return Ok(built);
    }

    if io::stderr().is_terminal() {
        eprintln!("Building rand and rand_chacha. This happens only once.");
    }
    let draft = tempfile::tempdir_in(&cache)?;
    files::write_all(&project, draft.path())?;
    cargo_build(rust, draft.path())?;
    let libraries = draft.path().join("libraries");
    fs::create_dir(&libraries)?;
    for entry in walkdir::WalkDir::new(draft.path().join("target/release")) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy();
        if name.ends_with(".rlib") && name.contains('-') && !name.contains(CRATE_NAME) {
            fs::copy(entry.path(), libraries.join(&*name))?;
        }
    }
    fs::rename(libraries, &built)?;
    Ok(built)
}

fn cargo_build(rust: &Tool, folder: &Path) -> Result<()> {
    let cargo = |flags: &[&str]| {
        let mut cargo = Command::new("cargo");
        cargo
            .args(["build", "--release", "--locked", "--target-dir", "target"])
            .args(flags);
        cargo.env("RUSTC", &rust.program).env("RUSTFLAGS", "");
        cargo
            .env_remove("CARGO_BUILD_TARGET")
            .env_remove("CARGO_BUILD_BUILD_DIR");
        cargo
            .current_dir(folder)
            .output()
            .context("cannot start cargo. Install Rust")
    };
    if !cargo(&["--offline"])?.status.success() {
        let online = cargo(&[])?;
        if !online.status.success() {
            let messages = String::from_utf8_lossy(&online.stderr);
            bail!(
                "cannot build rand and rand_chacha. The first run needs the network.\n{messages}"
            );
        }
    }
    Ok(())
}

/// The flags that give them to `rustc`.
pub fn flags(folder: &Path) -> io::Result<Vec<String>> {
    let mut flags = vec![format!("-Ldependency={}", folder.display())];
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let own = NAMES
            .iter()
            .find(|name| file.starts_with(&format!("lib{name}-")));
        flags.extend(own.map(|name| format!("--extern={name}={}", path.display())));
    }
    Ok(flags)
}
