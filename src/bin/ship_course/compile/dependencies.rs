//! Builds the starter's dependencies once, for all submissions.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::cache::cache_folder;
use super::toolchain::{self, Tool};
use crate::files::{self, Files};
use crate::reference::template;

pub const NAMES: [&str; 2] = ["rand", "rand_chacha"];

/// The built crates that a submission may use.
#[derive(Clone)]
pub struct Dependencies {
    pub folder: PathBuf,
    /// The flags that give them to `rustc`.
    pub flags: Vec<String>,
}

/// One line of Cargo's JSON. Only a line about a finished crate lists files.
#[derive(Deserialize)]
struct CargoMessage {
    filenames: Vec<PathBuf>,
}

/// Builds the dependencies, unless an earlier run has left them in the cache.
pub fn build(rust: &Tool) -> Result<Dependencies> {
    // The project is a program, so every library that Cargo builds is a dependency.
    let project = Files::from([
        ("Cargo.toml".into(), template("manifest.toml").into()),
        ("Cargo.lock".into(), template("manifest.lock").into()),
        ("src/main.rs".into(), "fn main() {}".into()),
    ]);
    let cache = cache_folder()?;
    let fingerprint = files::fingerprint(&rust.version, &project);
    let folder = cache.join(format!("rust-{fingerprint}"));

    // Another run of the tool may be building them at this moment.
    let lock = File::create(cache.join("lock")).with_context(|| {
        let shown = cache.display();
        format!("cannot write in {shown}. Set SHIP_COURSE_CACHE to a writable folder")
    })?;
    lock.lock()
        .context("cannot lock the cache. Set SHIP_COURSE_CACHE to a folder on a local disk")?;
    if !folder.is_dir() {
        if io::stderr().is_terminal() {
            eprintln!("Building rand and rand_chacha. This happens only once.");
        }
        let draft = tempfile::tempdir_in(&cache)?;
        files::write_all(&project, draft.path())?;
        let messages = run_cargo(rust, draft.path())?;
        // The folder gets its name last, so an interrupted run leaves no half of it.
        let libraries = draft.path().join("libraries");
        copy_libraries(&messages, &libraries)?;
        fs::rename(libraries, &folder)?;
    }
    let flags = flags(&folder)?;
    Ok(Dependencies { folder, flags })
}

/// Builds the project, and returns Cargo's messages.
fn run_cargo(rust: &Tool, project: &Path) -> Result<String> {
    let this_machine = toolchain::ask(&rust.program, &["--print", "host-tuple"])?;
    let mut errors = Vec::new();
    // The network is used only if the crates are not on this machine yet.
    for lock_flag in ["--frozen", "--locked"] {
        let output = Command::new("cargo")
            .args(["build", "--release", lock_flag, "--target-dir=target"])
            .arg("--message-format=json-render-diagnostics")
            // The user's own settings could give libraries that a plain `rustc` cannot link.
            .args(["--target", &this_machine])
            .env("RUSTC", &rust.program)
            .env("CARGO_ENCODED_RUSTFLAGS", "")
            .env("CARGO_PROFILE_RELEASE_LTO", "false")
            .env("CARGO_PROFILE_RELEASE_PANIC", "unwind")
            .current_dir(project)
            .output()
            .context("cannot start cargo. Install Rust")?;
        if output.status.success() {
            return Ok(String::from_utf8(output.stdout)?);
        }
        errors = output.stderr;
    }
    let errors = String::from_utf8_lossy(&errors);
    bail!("cannot build rand and rand_chacha. The first run needs the network.\n{errors}")
}

/// Copies each library that Cargo's messages name into a new folder.
fn copy_libraries(messages: &str, folder: &Path) -> io::Result<()> {
    fs::create_dir(folder)?;
    for message in messages.lines().flat_map(serde_json::from_str) {
        let CargoMessage { filenames } = message;
        for path in filenames {
            // Nightly Rust may keep a library's metadata only in the .rmeta file.
            let extension = path.extension().unwrap_or_default();
            if extension == "rlib" || extension == "rmeta" {
                fs::copy(&path, folder.join(path.file_name().unwrap_or_default()))?;
            }
        }
    }
    Ok(())
}

fn flags(folder: &Path) -> io::Result<Vec<String>> {
    let mut flags = vec![format!("-Ldependency={}", folder.display())];
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        for name in NAMES {
            let start = format!("lib{name}-");
            if entry.file_name().to_string_lossy().starts_with(&start) {
                flags.push(format!("--extern={name}={}", entry.path().display()));
            }
        }
    }
    Ok(flags)
}
