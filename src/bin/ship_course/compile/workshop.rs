//! One submission's scratch folder, in which its compilers and its programs run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::{env, fs, io};

use anyhow::Context;
use tempfile::TempDir;

use super::diagnostics;
use crate::files::{self, Files, kinds};
use crate::model::{BuildFailure, Diagnostic, End, Stop};
use crate::run::{Phase, Program, Sandbox, User};

/// The folder for our own files among a submission's.
const SUPPORT: &str = "ship-course-support/";

/// Dropping a workshop deletes its folder.
///
/// Write nothing there once a student's program has run: it may have left links to elsewhere.
pub struct Workshop {
    scratch: TempDir,
    user: Option<User>,
    /// The compiler's name and version.
    compiler: String,
    pub building: Sandbox,
    running: Arc<Sandbox>,
    sources: Arc<Files>,
    pub warnings: Mutex<Vec<Diagnostic>>,
}

impl Workshop {
    /// With `readable`, all that runs here is confined to those paths and the scratch folder.
    /// With a `user`, the folder belongs to that user, and all that runs here runs as that user.
    pub fn new(
        files: &Files,
        compiler: &str,
        user: Option<User>,
        readable: Option<&[PathBuf]>,
    ) -> Result<Self, Stop> {
        let scratch = TempDir::with_prefix("ship_course-").context(
            "cannot make a temporary folder to build the code in. \
             Set the environment variable TMPDIR to a folder that you can write to",
        )?;
        files::write_all(files, scratch.path())?;
        if let Some(user) = user {
            user.take(scratch.path())?;
        }
        let mut sources = files.clone();
        sources.retain(|path, _| kinds::is_source(path) && !path.starts_with(SUPPORT));
        Ok(Workshop {
            compiler: compiler.into(),
            building: Sandbox::new(scratch.path(), Phase::Building, user, readable)?,
            running: Arc::new(Sandbox::new(
                scratch.path(),
                Phase::Running,
                user,
                readable,
            )?),
            sources: Arc::new(sources),
            warnings: Mutex::default(),
            scratch,
            user,
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// The path of a folder, which is made if it is missing.
    pub fn folder(&self, name: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(self.path(name))?;
        if let Some(user) = self.user {
            user.take(self.scratch.path())?;
        }
        Ok(self.path(name))
    }

    /// A command for [`Workshop::compile`], still without its arguments.
    pub fn compiler(&self, program: &Path) -> Command {
        self.building.command(program)
    }

    /// Runs a compiler, and keeps its warnings.
    pub fn compile(&self, compiler: Command) -> Result<(), Stop> {
        let run = self.building.run(compiler, "")?;
        let printed = run.output + &run.errors;
        let (errors, warnings) = diagnostics::read(&printed, &self.path("").to_string_lossy());
        self.warnings.lock().unwrap().extend(warnings);
        if run.end == End::Exited(0) {
            return Ok(());
        }
        let failure = BuildFailure {
            compiler: self.compiler.clone(),
            end: run.end,
            errors,
        };
        if run.end.is_not_started() || matches!(run.end, End::Crashed | End::Stuck) {
            Err(Stop::CompilerFails(failure))
        } else {
            Err(Stop::DoesNotCompile(failure))
        }
    }

    /// The program that these words start. `shown` is what its author would type.
    pub fn program(&self, words: Vec<OsString>, shown: String) -> Program {
        Program {
            sandbox: self.running.clone(),
            folder: self.path(""),
            words,
            variables: Vec::new(),
            shown,
            is_a_command: false,
            sources: self.sources.clone(),
            host: None,
            habits: Arc::default(),
        }
    }
}

/// The file name for a program that a compiler makes.
pub fn executable(name: &str) -> String {
    format!("built-{name}{}", env::consts::EXE_SUFFIX)
}
