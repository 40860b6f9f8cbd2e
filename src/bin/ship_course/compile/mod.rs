//! Turns one submission's files into programs. It knows no assignment.

mod aliases;
mod c;
mod cache;
mod commands;
mod dependencies;
mod drivers;
mod entry;
mod game;
mod java;
mod python;
mod readable_paths;
mod rust;
mod toolchain;
mod toolchains;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::{fs, io};

use anyhow::Context;
use tempfile::TempDir;

use crate::files::{self, Files};
use crate::kinds::{Language, is_source};
use crate::model::Stop;
use crate::run::{End, Phase, Program, Sandbox};
use crate::text;

pub use cache::cache_folder;
pub use commands::Commands;
pub use drivers::{Driver, Programs};
pub use entry::Entry;
pub use rust::{excuse, first_place};

use toolchains::Toolchains;

/// The folder for our own files among a submission's.
const SUPPORT: &str = "ship-course-support/";

/// Builds submissions. One serves all threads of a run.
#[derive(Clone)]
pub struct Builder {
    toolchains: Arc<Toolchains>,
    /// What confined programs must not read. `None` means no confinement.
    secrets: Option<Vec<PathBuf>>,
    /// Whether other builds keep the other cores busy.
    pub shares_cores: bool,
    /// Whether Rust's warnings are wanted.
    pub warns: bool,
}

impl Builder {
    pub fn new(secrets: Option<Vec<PathBuf>>) -> Builder {
        Builder {
            toolchains: Arc::default(),
            secrets,
            shares_cores: false,
            warns: false,
        }
    }

    pub fn is_confined(&self) -> bool {
        self.secrets.is_some()
    }

    /// Writes the files into a new scratch folder. Its programs may read the `tools`.
    fn workshop(&self, files: &Files, tools: &[PathBuf]) -> Result<Workshop, Stop> {
        let scratch = tempfile::Builder::new().prefix("ship_course-").tempdir();
        let scratch =
            scratch.context("cannot make a scratch folder. Set TMPDIR to a writable one")?;
        files::write_all(files, scratch.path())?;
        let readable = self
            .secrets
            .as_ref()
            .map(|secrets| readable_paths::list(tools, secrets));
        let sandbox = |phase| Sandbox::new(scratch.path(), phase, readable.as_deref());
        let mut sources = files.clone();
        sources.retain(|path, _| is_source(path) && !path.starts_with(SUPPORT));
        Ok(Workshop {
            building: sandbox(Phase::Building)?,
            running: Arc::new(sandbox(Phase::Running)?),
            sources: Arc::new(sources),
            warnings: Mutex::default(),
            scratch,
        })
    }
}

/// One submission's scratch folder, which is deleted with it.
///
/// Write nothing there once a student's program has run: it may have left links to elsewhere.
pub struct Workshop {
    scratch: TempDir,
    building: Sandbox,
    running: Arc<Sandbox>,
    sources: Arc<Files>,
    warnings: Mutex<Vec<String>>,
}

impl Workshop {
    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// As `path`, for a folder that must exist.
    fn folder(&self, name: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(self.path(name)).map(|()| self.path(name))
    }

    fn compiler(&self, program: &Path) -> Command {
        self.building.command(program)
    }

    /// Runs a compiler. Its messages become the reason if it fails.
    fn compile(&self, compiler: Command) -> Result<(), Stop> {
        let run = self.building.run(compiler, "")?;
        let scratch = self.path("").to_string_lossy().into_owned();
        let printed = (run.output + &run.errors).replace(&scratch, "");
        // Rust sets its messages apart with empty lines. Warnings would only hide the first error.
        let is_warning = |message: &&str| message.starts_with("warning: ");
        let (warnings, others): (Vec<&str>, Vec<&str>) =
            printed.split("\n\n").partition(is_warning);
        self.warnings
            .lock()
            .unwrap()
            .extend(warnings.into_iter().map(String::from));
        let messages = text::indented(&others.join("\n\n"));
        let reason = format!("The compiler {}.\n\n{messages}", run.end);
        match run.end {
            End::Exited(0) => Ok(()),
            end if end.is_not_started() => Err(Stop::NeedsReview(reason)),
            End::Crashed | End::Stuck => Err(Stop::NeedsReview(reason)),
            End::Exited(_) => Err(Stop::BuildFailed(format!(
                "The code does not compile. Fix the first error; others often follow from it.\n\n{messages}"
            ))),
            _ => Err(Stop::BuildFailed(reason)),
        }
    }

    fn program(&self, words: Vec<OsString>, shown: String) -> Program {
        Program {
            sandbox: self.running.clone(),
            folder: self.path(""),
            words,
            variables: Vec::new(),
            shown,
            sources: self.sources.clone(),
            reads_a_terminal: true,
            host: None,
            habits: Arc::default(),
        }
    }
}

/// The name of a program that a compiler makes.
fn executable(name: &str) -> String {
    format!("built-{name}{}", std::env::consts::EXE_SUFFIX)
}
