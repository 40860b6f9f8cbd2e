//! Rust without Cargo: the dependencies are built once, and `rustc` is called for each submission.
//!
//! Submissions share no target folder. Cargo goes by crate names and file dates, and would take
//! one student's program for another's.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use regex::Regex;

use super::entry::Entry;
use super::toolchain::Tool;
use super::{Builder, Language, Stop, Workshop, dependencies, executable};
use crate::files::{self, Files};
use crate::run::Program;
use crate::submissions::modules;
use crate::{kinds, text};

pub const CRATE_NAME: &str = "ship_sinking";

/// An error that may come of a missing crate, or of another version of `rand`.
static OF_A_CRATE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\s*error.*(\bcrate\b|\brand|Rng|unresolved import)").unwrap()
});

/// A scratch folder with Rust code in it.
pub struct Crate {
    pub workshop: Workshop,
    rust: Tool,
    pub flags: Vec<String>,
    pub name: String,
    pub edition: String,
}

impl Builder {
    pub(super) fn rust_crate(&self, files: &Files) -> Result<Crate, Stop> {
        let rust = self.toolchains.get(Language::Rust)?;
        let built = self.toolchains.dependencies()?;
        let mut flags = built.flags;
        flags.extend(["--color=never", "-Cembed-bitcode=no", "-Cstrip=symbols"].map(String::from));
        // In a program, even public functions count as dead. Older starters hide a forgotten `?`.
        let lints = if self.warns {
            "--cap-lints=warn -Adead_code --force-warn=unused_must_use"
        } else {
            "--cap-lints=allow"
        };
        flags.extend(lints.split(' ').map(String::from));
        // Splitting the work is quicker for one student, but slower for a class that fills all cores.
        flags.extend(self.shares_cores.then(|| "-Ccodegen-units=1".into()));
        let tools = [rust.folders.clone(), vec![built.folder]].concat();
        Ok(Crate {
            workshop: self.workshop(files, &tools)?,
            rust,
            flags,
            name: CRATE_NAME.into(),
            edition: "2024".into(),
        })
    }

    /// A freely written game.
    pub(super) fn free_rust(
        &self,
        files: &Files,
        entry: &Entry,
    ) -> Result<(Workshop, Program), Stop> {
        let (home, entry) = (entry.home(), entry.path.as_str());
        let mut places = files
            .keys()
            .filter(|path| kinds::plain_name(path) == "lib.rs");
        let library = places
            .rfind(|path| entry.starts_with(files::folder(path)))
            .cloned();
        let mut tree = files.clone();
        let roots: Vec<&str> = library.as_deref().into_iter().chain([entry]).collect();
        modules::put_in_place(&mut tree, &roots);

        let mut code = self.rust_crate(&tree)?;
        // `main` may call its library by any name, and older editions allow other code.
        let manifest = manifest(files, entry);
        let field =
            |table: &str, key| Some(manifest.get(table)?.get(key)?.as_str()?.replace('-', "_"));
        let name = field("lib", "name").or(field("package", "name"));
        let name = name.or_else(|| library.as_ref().and(modules::library_name(&tree, entry)));
        code.name = name.unwrap_or(code.name);
        let editions =
            field("package", "edition").map_or(vec!["2024".into(), "2021".into()], |own| vec![own]);

        let mut build = |edition: &String| {
            code.edition = edition.clone();
            code.game(entry, library.as_deref())
        };
        let built = build(&editions[0]).or_else(|stop| {
            editions
                .get(1)
                .and_then(|older| build(older).ok())
                .ok_or(stop)
        });
        let program = built.map_err(|stop| excuse_game(stop, files, !manifest.is_empty()))?;
        let folder = code.workshop.path(home);
        Ok((code.workshop, Program { folder, ..program }))
    }
}

impl Crate {
    fn game(&self, entry: &str, library: Option<&str>) -> Result<Program, Stop> {
        match library.map(|root| self.library(root, "own")).transpose() {
            Ok(built) => self.program(entry, "game", built.as_ref()),
            // A `main` that holds all its modules needs no library, even a broken one.
            Err(stop) => self.program(entry, "game", None).map_err(|_| stop),
        }
    }

    /// Compiles a library, and returns its file.
    pub fn library(&self, root: &str, name: &str) -> Result<PathBuf, Stop> {
        // rustc packs an ordinary library in a folder of its own, and then moves it.
        let (extension, kind) = if self.workshop.building.can_move_files() {
            ("rlib", ["--crate-type=lib"].as_slice())
        } else {
            ("so", ["--crate-type=dylib", "-Cprefer-dynamic"].as_slice())
        };
        let built = format!("lib{name}.{extension}");
        let mut rustc = self.rustc(root, &built);
        rustc.args(kind).args(["--crate-name", &self.name]);
        self.workshop.compile(rustc)?;
        Ok(self.workshop.path(&built))
    }

    /// Compiles a program.
    pub fn program(
        &self,
        root: &str,
        name: &str,
        library: Option<&PathBuf>,
    ) -> Result<Program, Stop> {
        let built = executable(name);
        let mut rustc = self.rustc(root, &built);
        rustc.args(["--crate-name", "program"]);
        if let Some(library) = library {
            let own = format!("{}={}", self.name, library.display());
            rustc.args(["--extern", &own, "-Crpath"]);
        }
        self.workshop.compile(rustc)?;
        let words = vec![self.workshop.path(&built).into()];
        Ok(self.workshop.program(words, "cargo run --".into()))
    }

    fn rustc(&self, root: &str, built: &str) -> Command {
        let mut rustc = self.workshop.compiler(&self.rust.program);
        // A path that starts with `-` or `@` would be taken for an option.
        let start = if root.starts_with(['-', '@']) {
            "./"
        } else {
            ""
        };
        rustc.arg(format!("{start}{root}")).args(["-o", built]);
        rustc.args(["--edition", &self.edition]).args(&self.flags);
        rustc.env("CARGO_MANIFEST_DIR", self.workshop.path(""));
        for variable in ["CARGO_PKG_NAME", "CARGO_CRATE_NAME", "CARGO_BIN_NAME"] {
            rustc.env(variable, &self.name);
        }
        rustc.env("CARGO_PKG_VERSION", "0.1.0");
        rustc
            .env("CARGO_PKG_AUTHORS", "")
            .env("CARGO_PKG_DESCRIPTION", "");
        rustc
    }
}

/// The student's manifest that is nearest above this file, or an empty one.
fn manifest(files: &Files, path: &str) -> toml::Table {
    let manifests = files.iter().filter(|(place, _)| {
        kinds::plain_name(place) == "cargo.toml" && path.starts_with(files::folder(place))
    });
    let nearest = manifests.max_by_key(|(place, _)| place.len());
    let parsed = nearest.and_then(|(_, bytes)| text::decode(bytes).parse().ok());
    parsed.unwrap_or_default()
}

fn excuse_game(stop: Stop, files: &Files, has_manifest: bool) -> Stop {
    match stop {
        Stop::BuildFailed(reason) if !has_manifest && OF_A_CRATE.is_match(&reason) => {
            Stop::NeedsReview(format!(
                "It has no Cargo.toml, and may need other crates than rand 0.10 and rand_chacha 0.10.\n{reason}"
            ))
        }
        other => excuse(other, files),
    }
}

/// The file that the compiler's first message is about.
pub fn first_place(messages: &str) -> String {
    let (_, place) = messages.split_once("--> ").unwrap_or_default();
    let (file, _) = place.split_once(':').unwrap_or_default();
    file.replace('\\', "/")
}

/// A failed build may be no fault of the code, if it was written for other dependencies.
pub fn excuse(stop: Stop, files: &Files) -> Stop {
    let Stop::BuildFailed(reason) = &stop else {
        return stop;
    };
    let mut others = Vec::new();
    for path in files
        .keys()
        .filter(|path| kinds::plain_name(path) == "cargo.toml")
    {
        let manifest = manifest(files, path);
        let named = manifest.get("dependencies").and_then(toml::Value::as_table);
        for (name, wanted) in named.into_iter().flatten() {
            let version = wanted
                .get("version")
                .unwrap_or(wanted)
                .as_str()
                .unwrap_or("");
            let is_ours =
                dependencies::NAMES.contains(&name.as_str()) && wanted.get("features").is_none();
            if !is_ours
                || !version
                    .trim_start_matches(['^', '=', '~'])
                    .starts_with("0.10")
            {
                others.push(format!("{name} {version}").trim().to_string());
            }
        }
    }
    if others.is_empty() {
        return stop;
    }
    Stop::NeedsReview(format!(
        "Its Cargo.toml asks for {}, but it is built with rand 0.10 and rand_chacha 0.10 alone.\n{reason}",
        others.join(", ")
    ))
}
