//! Builds the starter's dependencies once, for all submissions.

use std::fs::{self, File, TryLockError};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use minijinja::context;
use serde::Deserialize;

use super::cache::{self, cache_folder};
use super::toolchain::{self, Tool};
use crate::course::reference::{render, template};
use crate::files::{self, Files, text};
use crate::run::interrupt;

/// After a wait of this length, the tool tells the user what it is waiting for.
const LONG_WAIT: Duration = Duration::from_secs(1);
const NAP: Duration = Duration::from_millis(20);

/// The crates that a submission may name, if they have been built.
const NAMES: [&str; 3] = ["rand", "rand_chacha", "insta"];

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

/// Builds the dependencies, unless an earlier run has left them in the cache and they are still whole.
pub fn build(rust: &Tool, with_insta: bool) -> Result<Dependencies> {
    let manifest = render("manifest.toml", &context! { with_insta })?;
    let names = if with_insta {
        "rand, rand_chacha and insta"
    } else {
        "rand and rand_chacha"
    };
    // The project is a program, so every library that Cargo builds is a dependency.
    let project = Files::from([
        ("Cargo.toml".into(), manifest.into()),
        ("Cargo.lock".into(), template("manifest.lock").into()),
        ("src/main.rs".into(), "fn main() {}".into()),
    ]);
    let cache = cache_folder()?;
    let fingerprint = files::fingerprint(&rust.version, &project);
    let folder = cache.join(format!("rust-{fingerprint}"));

    if !cache::is_intact(&folder) {
        let _lock = lock(&cache)?;
        // Another run of the tool may have built them meanwhile.
        if !cache::is_intact(&folder) {
            if io::stderr().is_terminal() {
                tell(&format!(
                    "Building {names}. They are kept for the next time."
                ));
            }
            let draft = tempfile::tempdir_in(&cache)?;
            files::write_all(&project, draft.path())?;
            let messages = run_cargo(rust, draft.path(), names)?;
            let libraries = draft.path().join("libraries");
            copy_libraries(&messages, &libraries)?;
            // A damaged folder moves into the draft, and is deleted with it. In a new cache there is none to move.
            let _ = fs::rename(&folder, draft.path().join("damaged"));
            fs::rename(libraries, &folder)?;
            cache::seal(&folder)?;
        }
    }
    let flags = flags(&folder)?;
    Ok(Dependencies { folder, flags })
}

/// Locks the cache against other runs of the tool, until the returned file is dropped.
fn lock(cache: &Path) -> Result<File> {
    let lock = File::create(cache.join("lock")).with_context(|| {
        let shown = cache.display();
        format!(
            "cannot write in the cache folder {shown}. \
             Set the environment variable SHIP_COURSE_CACHE to a folder that you can write to"
        )
    })?;
    let mut wait = Wait::new();
    while let Err(error) = lock.try_lock() {
        if let TryLockError::Error(error) = error {
            bail!(
                "cannot lock the cache folder: {error}. \
                 Set the environment variable SHIP_COURSE_CACHE to a folder on a local disk."
            );
        }
        wait.nap(Some(
            "Waiting for another ship_course, which holds the lock on the cache.",
        ))?;
    }
    Ok(lock)
}

/// A wait that a signal ends, and that gives its reason once it has become long.
struct Wait {
    since: Instant,
    is_explained: bool,
}

impl Wait {
    fn new() -> Wait {
        Wait {
            since: Instant::now(),
            is_explained: false,
        }
    }

    /// Sleeps for a moment. `reason` says what blocks the work, and is `None` while the work makes progress.
    fn nap(&mut self, reason: Option<&str>) -> io::Result<()> {
        match reason {
            None => self.since = Instant::now(),
            Some(reason) if !self.is_explained && self.since.elapsed() > LONG_WAIT => {
                tell(reason);
                self.is_explained = true;
            }
            Some(_) => {}
        }
        thread::sleep(NAP);
        interrupt::check()
    }
}

fn tell(news: &str) {
    let _ = writeln!(io::stderr(), "{news}");
}

/// Builds the project, and returns Cargo's messages. `names` lists its dependencies for an error.
fn run_cargo(rust: &Tool, project: &Path, names: &str) -> Result<String> {
    let this_machine = toolchain::ask(&rust.program, &["--print", "host-tuple"])?;
    let (messages, errors) = (project.join("messages"), project.join("errors"));
    // The network is used only if the crates are not on this machine yet.
    for lock_flag in ["--frozen", "--locked"] {
        let mut cargo = Command::new("cargo")
            .args(["build", "--release", lock_flag, "--target-dir=target"])
            .arg("--message-format=json-render-diagnostics")
            // The user's own settings could give libraries that a plain `rustc` cannot link.
            .args(["--target", &this_machine])
            .env("RUSTC", &rust.program)
            .env("CARGO_ENCODED_RUSTFLAGS", "")
            .env("CARGO_PROFILE_RELEASE_LTO", "false")
            .env("CARGO_PROFILE_RELEASE_PANIC", "unwind")
            .env("CARGO_TERM_QUIET", "false")
            .current_dir(project)
            .stdout(File::create(&messages)?)
            .stderr(File::create(&errors)?)
            .spawn()
            .context("cannot start cargo. Install Rust")?;
        let mut wait = Wait::new();
        while cargo.try_wait()?.is_none() {
            if let Err(error) = wait.nap(why_cargo_waits(&errors)) {
                let _ = cargo.kill();
                cargo.wait()?;
                return Err(error.into());
            }
        }
        if cargo.wait()?.success() {
            return Ok(fs::read_to_string(messages)?);
        }
    }
    // Ctrl-C makes Cargo fail too, and the message must not blame the network for that.
    interrupt::check()?;
    let errors = text::decode(&fs::read(errors)?);
    bail!(
        "Cargo cannot build the crates {names}. It must download them the first time, \
         so check your network connection, and run this again. Cargo has printed:\n{errors}"
    )
}

/// Looks in Cargo's output for a wait on a lock. If Cargo changes its wording, the user only loses this explanation.
fn why_cargo_waits(errors: &Path) -> Option<&'static str> {
    let printed = fs::read_to_string(errors).ok()?;
    if printed.lines().last()?.contains("file lock") {
        return Some("Waiting for Cargo's lock, which another cargo holds, perhaps your editor's.");
    }
    None
}

/// Copies each library that Cargo's messages name into a new folder.
fn copy_libraries(messages: &str, folder: &Path) -> io::Result<()> {
    fs::create_dir(folder)?;
    for CargoMessage { filenames } in messages.lines().flat_map(serde_json::from_str) {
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
