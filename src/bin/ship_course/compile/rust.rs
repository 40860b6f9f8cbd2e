//! Rust without Cargo: the dependencies are built once, and `rustc` is called for each submission.
//!
//! Submissions share no target folder. Cargo goes by crate names and file dates, and would take
//! one student's program for another's.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, bail};
use regex::Regex;

use super::entry::Entry;
use super::toolchain::{Tool, cache_folder};
use super::{Builder, Language, Stop, Workshop, executable, layout};
use crate::files::{self, Files};
use crate::reference::template;
use crate::run::Program;
use crate::{kinds, text};

const DEPENDENCIES: [&str; 2] = ["rand", "rand_chacha"];
pub const CRATE_NAME: &str = "ship_sinking";

/// An error that may come of a missing crate, or of another version of `rand`.
static OF_A_CRATE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\s*error.*(\bcrate\b|\brand|Rng|unresolved import)").unwrap()
});

/// Builds the starter's dependencies, unless an earlier run has, and returns their folder.
pub fn build_dependencies(rust: &Tool) -> anyhow::Result<PathBuf> {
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
            .current_dir(draft.path())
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
    let (release, libraries) = (
        draft.path().join("target/release"),
        draft.path().join("libraries"),
    );
    fs::create_dir(&libraries)?;
    for entry in walkdir::WalkDir::new(release) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy();
        if name.ends_with(".rlib") && name.contains('-') && !name.contains(CRATE_NAME) {
            fs::copy(entry.path(), libraries.join(&*name))?;
        }
    }
    fs::rename(libraries, &built)?;
    Ok(built)
}

/// A scratch folder with Rust code in it.
pub struct Crate {
    pub workshop: Workshop,
    rust: Tool,
    dependencies: PathBuf,
    pub name: String,
    pub edition: String,
}

impl Builder {
    pub(super) fn rust_crate(&self, files: &Files) -> Result<Crate, Stop> {
        let rust = self.toolchains.get(Language::Rust)?;
        let dependencies = self.toolchains.dependencies()?;
        let tools = [rust.folders.clone(), vec![dependencies.clone()]].concat();
        Ok(Crate {
            workshop: self.workshop(files, &tools)?,
            rust,
            dependencies,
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
        layout::mend_modules(&mut tree, &roots);

        let mut code = self.rust_crate(&tree)?;
        // `main` may call its library by any name, and older editions allow other code.
        let manifest = manifest(files, entry);
        let field =
            |table: &str, key| Some(manifest.get(table)?.get(key)?.as_str()?.replace('-', "_"));
        let name = field("lib", "name").or(field("package", "name"));
        let name = name.or_else(|| library.as_ref().and(layout::library_name(&tree, entry)));
        code.name = name.unwrap_or(code.name);
        let editions =
            field("package", "edition").map_or(vec!["2024".into(), "2021".into()], |own| vec![own]);

        let mut first_failure = None;
        for edition in editions {
            code.edition = edition;
            let libraries = library.iter().map(|root| code.library(root, "own"));
            let built = libraries.collect::<Result<Vec<_>, _>>();
            // A `main` that holds all its modules needs no library, even a broken one.
            let alone = |stop| code.program(entry, "game", None).map_err(|_| stop);
            match built.map_or_else(alone, |built| code.program(entry, "game", built.first())) {
                Ok(program) => {
                    let folder = code.workshop.path(home);
                    return Ok((code.workshop, Program { folder, ..program }));
                }
                Err(stop) => first_failure.get_or_insert(stop),
            };
        }
        Err(match first_failure.expect("an edition was tried") {
            Stop::BuildFailed(reason) if manifest.is_empty() && OF_A_CRATE.is_match(&reason) => {
                Stop::NeedsReview(format!(
                    "It has no Cargo.toml, and may need other crates than rand 0.10 and rand_chacha 0.10.\n{reason}"
                ))
            }
            stop => excuse(stop, files),
        })
    }
}

impl Crate {
    /// Compiles a library, and returns its file.
    pub fn library(&self, root: &str, name: &str) -> Result<PathBuf, Stop> {
        // rustc packs an ordinary library in a folder of its own, and then moves it.
        let (extension, kind) = if self.workshop.building.can_move_files() {
            ("rlib", ["--crate-type=lib"].as_slice())
        } else {
            ("so", ["--crate-type=dylib", "-Cprefer-dynamic"].as_slice())
        };
        let built = format!("lib{name}.{extension}");
        let mut rustc = self.rustc(root, &built)?;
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
        let mut rustc = self.rustc(root, &built)?;
        rustc.args(["--crate-name", "program"]);
        if let Some(library) = library {
            let own = format!("{}={}", self.name, library.display());
            rustc.args(["--extern", &own, "-Crpath"]);
        }
        self.workshop.compile(rustc)?;
        let words = vec![self.workshop.path(&built).into()];
        Ok(self.workshop.program(words, "cargo run --".into()))
    }

    fn rustc(&self, root: &str, built: &str) -> Result<Command, Stop> {
        let mut rustc = self.workshop.compiler(&self.rust.program);
        // A path that starts with `-` or `@` would be taken for an option.
        let start = if root.starts_with(['-', '@']) {
            "./"
        } else {
            ""
        };
        rustc.arg(format!("{start}{root}")).args(["-o", built]);
        rustc.args([
            "--edition",
            &self.edition,
            "--cap-lints",
            "allow",
            "--color",
            "never",
        ]);
        rustc.args(["-Cembed-bitcode=no", "-Cstrip=symbols"]);
        // Splitting the work is quicker for one student, but slower for a class that fills all cores.
        if rayon::current_thread_index().is_some() {
            rustc.arg("-Ccodegen-units=1");
        }
        rustc
            .arg("-L")
            .arg(format!("dependency={}", self.dependencies.display()));
        for entry in fs::read_dir(&self.dependencies)? {
            let path = entry?.path();
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            if let Some(name) = DEPENDENCIES
                .iter()
                .find(|name| file.starts_with(&format!("lib{name}-")))
            {
                rustc
                    .arg("--extern")
                    .arg(format!("{name}={}", path.display()));
            }
        }
        rustc.env("CARGO_MANIFEST_DIR", self.workshop.path(""));
        for variable in ["CARGO_PKG_NAME", "CARGO_CRATE_NAME", "CARGO_BIN_NAME"] {
            rustc.env(variable, &self.name);
        }
        rustc.env("CARGO_PKG_VERSION", "0.1.0");
        rustc
            .env("CARGO_PKG_AUTHORS", "")
            .env("CARGO_PKG_DESCRIPTION", "");
        Ok(rustc)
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
            let is_ours = DEPENDENCIES.contains(&name.as_str()) && wanted.get("features").is_none();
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
