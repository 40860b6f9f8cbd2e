//! Rust without Cargo: the dependencies are built once, and `rustc` is called for each submission.
//!
//! Submissions share no target folder. Cargo goes by crate names and file dates, and would take
//! one student's program for another's.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use super::builder::Builder;
use super::workshop::{Workshop, executable};
use crate::files::kinds::Language;
use crate::files::{self, Files};
use crate::model::Stop;
use crate::run::Program;
use crate::starter::hidden;

pub const CRATE_NAME: &str = "ship_sinking";

/// A scratch folder with Rust code in it.
pub struct Crate {
    pub workshop: Workshop,
    pub name: String,
    pub edition: String,
    /// The names that are set for `#[cfg]`.
    pub labels: Vec<String>,
    /// The files with the reference's text.
    hidden: Vec<String>,
    rustc: PathBuf,
    flags: Vec<String>,
}

impl Crate {
    pub fn new(builder: &Builder, files: &Files) -> Result<Crate, Stop> {
        let mut rust = builder.tool(Language::Rust)?;
        let dependencies = builder.dependencies()?;
        rust.folders.push(dependencies.folder);

        let mut flags = vec![
            "--error-format=json",
            "-Cembed-bitcode=no",
            "-Cstrip=symbols",
            // These warnings may explain a failure, whatever the student's code allows.
            "--force-warn=unused_must_use",
            "--force-warn=unconditional_recursion",
            "--force-warn=unused_assignments",
            "--force-warn=unused_variables",
        ];
        if builder.warns {
            // In a program, even public functions count as dead.
            flags.extend(["--cap-lints=warn", "-Adead_code"]);
        } else {
            flags.push("--cap-lints=allow");
        }
        if builder.shares_cores {
            // Splitting the work is quicker for one student, but slower for a class that fills all cores.
            flags.push("-Ccodegen-units=1");
        }
        flags.extend(dependencies.flags.iter().map(String::as_str));
        let mut files = files.clone();
        let hidden = hidden::hide(&mut files);
        Ok(Crate {
            workshop: builder.workshop(&files, &rust)?,
            hidden,
            name: CRATE_NAME.into(),
            edition: "2024".into(),
            labels: Vec::new(),
            rustc: rust.program,
            flags: flags.into_iter().map(String::from).collect(),
        })
    }

    /// Compiles the library that starts at `root`, and returns its file.
    pub fn library(&self, root: &str) -> Result<PathBuf, Stop> {
        // rustc moves an ordinary library out of a temporary folder. Where confinement forbids that, a dynamic one is built.
        let (built, flags) = if self.workshop.building.can_move_files() {
            ("libown.rlib", vec!["--crate-type=lib"])
        } else {
            ("libown.so", vec!["--crate-type=dylib", "-Cprefer-dynamic"])
        };
        let mut rustc = self.rustc(root, built);
        rustc.args(flags).args(["--crate-name", &self.name]);
        self.workshop.compile(rustc)?;
        Ok(self.workshop.path(built))
    }

    /// Compiles the program that starts at `root`. Each program of a crate needs a `name` of its own.
    pub fn program(&self, root: &str, name: &str, library: Option<&Path>) -> Result<Program, Stop> {
        self.link(root, name, library, &["--crate-name", "program"])
    }

    /// Compiles the `#[test]`s in `root`. The program runs one test at a time, and never writes a snapshot.
    pub fn tests(&self, root: &str, library: &Path) -> Result<Program, Stop> {
        // The names of insta's snapshot files start with the crate's name, which Cargo takes from the file.
        let flags = ["--test", "--crate-name", files::stem(root)];
        let mut tests = self.link(root, "tests", Some(library), &flags)?;
        tests.words.push("--test-threads=1".into());
        // Without a root, insta would start Cargo to ask for it.
        let root = ("INSTA_WORKSPACE_ROOT", self.workshop.path("").into());
        tests.variables.push(root);
        Ok(tests.with("INSTA_UPDATE", "no"))
    }

    fn link(
        &self,
        root: &str,
        name: &str,
        library: Option<&Path>,
        flags: &[&str],
    ) -> Result<Program, Stop> {
        let built = executable(name);
        let mut rustc = self.rustc(root, &built);
        rustc.args(flags);
        if let Some(library) = library {
            rustc.arg(format!("--extern={}={}", self.name, library.display()));
            rustc.arg("-Crpath");
        }
        self.workshop.compile(rustc)?;
        let words = vec![self.workshop.path(&built).into()];
        Ok(self.workshop.program(words, "cargo run --".into()))
    }

    /// Ends the building, and leaves the folder without any text that its programs must not read.
    pub fn finish(self) -> io::Result<Workshop> {
        for path in &self.hidden {
            fs::remove_file(self.workshop.path(path))?;
        }
        Ok(self.workshop)
    }

    fn rustc(&self, root: &str, built: &str) -> Command {
        let mut rustc = self.workshop.compiler(&self.rustc);
        if root.starts_with(['-', '@']) {
            // Such a path would be taken for an option.
            rustc.arg(format!("./{root}"));
        } else {
            rustc.arg(root);
        }
        rustc.args(["-o", built, "--edition", &self.edition]);
        rustc.args(&self.flags);
        for label in &self.labels {
            rustc.args(["--cfg", label]);
        }
        // Code that was written for Cargo may ask for these with `env!`.
        rustc.env("CARGO_MANIFEST_DIR", self.workshop.path(""));
        for variable in ["CARGO_PKG_NAME", "CARGO_CRATE_NAME", "CARGO_BIN_NAME"] {
            rustc.env(variable, &self.name);
        }
        rustc.env("CARGO_PKG_VERSION", "0.1.0");
        rustc.env("CARGO_PKG_AUTHORS", "");
        rustc.env("CARGO_PKG_DESCRIPTION", "");
        rustc
    }
}
