//! Builds a library and the programs that use it. They are linked as one, since linking takes the most time.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use super::builder::Builder;
use super::rust::{CRATE_NAME, Crate};
use super::workshop::Workshop;
use crate::files::{Files, text};
use crate::hand_in::modules;
use crate::model::{BuildFailure, Diagnostic, Stop};
use crate::run::Program;

const LIBRARY: &str = "src/lib.rs";
/// The root of the one program that holds the library and all the drivers.
const JOINT: &str = "src/lib-with-examples.rs";
/// The file with which probes write down their results.
pub const PROBING: &str = "checks/harness/probing.rs";
/// The environment variable that tells the joint program which driver to be.
const DRIVER: &str = "SHIP_COURSE_DRIVER";

/// A program that uses the library.
#[derive(Clone)]
pub struct Driver {
    /// A name for `#[cfg]`, which is set whenever this driver is built.
    pub label: String,
    /// Its file in the crate. Several drivers may share one.
    pub path: String,
    /// The expression in that file to run in place of its `main`.
    pub call: Option<String>,
}

/// For each driver, its program or the reason why it does not compile.
pub struct Programs {
    programs: BTreeMap<String, Result<Program, BuildFailure>>,
    workshop: Workshop,
}

impl Driver {
    /// The driver that runs a file's own `main`.
    pub fn main(path: &str) -> Driver {
        Driver {
            label: "own_main".into(),
            path: path.into(),
            call: None,
        }
    }
}

impl Programs {
    /// The driver must be one of those that were built.
    pub fn program(&self, driver: &Driver) -> &Result<Program, BuildFailure> {
        &self.programs[&driver.label]
    }

    /// The compiler's warnings about these files.
    pub fn warnings(&self, paths: &[String]) -> Vec<Diagnostic> {
        let mut warnings = self.workshop.warnings.lock().unwrap().clone();
        warnings.retain(|warning| {
            warning
                .files
                .first()
                .is_some_and(|file| paths.contains(file))
        });
        warnings
    }
}

/// Builds the drivers of a crate. A driver that does not compile is no error here, but a library that does not is.
pub fn build(builder: &Builder, tree: &Files, drivers: &[Driver]) -> Result<Programs, Stop> {
    let mut code = Crate::new(builder, &with_entry_points(tree, drivers))?;
    code.labels = drivers.iter().map(|driver| driver.label.clone()).collect();
    let mut programs = BTreeMap::new();
    if let Ok(joint) = or_failure(code.program(JOINT, "all", None))? {
        for Driver { label, .. } in drivers {
            programs.insert(label.clone(), Ok(joint.with(DRIVER, label)));
        }
    } else {
        // The drivers are now built one by one, so that a changed signature fails only the drivers that call it.
        let library = code.library(LIBRARY)?;
        for driver in drivers {
            let label = &driver.label;
            code.labels = vec![label.clone()];
            let built = or_failure(code.program(&root_of(driver), label, Some(&library)))?;
            programs.insert(label.clone(), built.map(|own| own.with(DRIVER, label)));
        }
    }
    Ok(Programs {
        programs,
        workshop: code.finish()?,
    })
}

/// Builds a library of our own code. It is not confined, so it is an ordinary library on every kernel.
pub fn trusted_library(builder: &Builder, tree: &Files) -> Result<Vec<u8>, Stop> {
    let mut unconfined = Builder::default();
    unconfined.has_insta = builder.has_insta;
    let code = Crate::new(&unconfined, tree)?;
    Ok(fs::read(code.library(LIBRARY)?)?)
}

/// Builds one of a crate's programs with a trusted library in place of the crate's own.
/// As under Cargo, a file in `tests` becomes a program that runs its `#[test]`s.
pub fn build_with_library(
    builder: &Builder,
    tree: &Files,
    main: &Driver,
    library: &[u8],
) -> Result<Programs, Stop> {
    let mut tree = tree.clone();
    modules::put_in_place(&mut tree, &[&main.path]);
    tree.insert("libtrusted.rlib".into(), library.into());
    let code = Crate::new(builder, &tree)?;
    let library = code.workshop.path("libtrusted.rlib");
    let built = or_failure(if main.path.starts_with("tests/") {
        code.tests(&main.path, &library)
    } else {
        code.program(&main.path, "main", Some(&library))
    })?;
    // The student's program could read the library's secrets from it.
    fs::remove_file(library)?;
    Ok(Programs {
        programs: BTreeMap::from([(main.label.clone(), built)]),
        workshop: code.finish()?,
    })
}

/// Separates two kinds of error. Code that does not compile only fails a check, and any other error stops the grading.
fn or_failure(built: Result<Program, Stop>) -> Result<Result<Program, BuildFailure>, Stop> {
    match built {
        Ok(program) => Ok(Ok(program)),
        Err(Stop::DoesNotCompile(failure)) => Ok(Err(failure)),
        Err(stop) => Err(stop),
    }
}

/// Adds a function and a `main` for each driver to the crate, and one more `main` that can run any of the drivers.
fn with_entry_points(tree: &Files, drivers: &[Driver]) -> Files {
    let mut tree = tree.clone();
    let mut roots = vec![LIBRARY];
    roots.extend(drivers.iter().map(|driver| driver.path.as_str()));
    modules::put_in_place(&mut tree, &roots);
    for driver in drivers {
        let label = &driver.label;
        let call = driver.call.as_deref().unwrap_or("main()");
        let function = format!(
            "\n#[cfg({label})] pub fn {label}() -> std::process::ExitCode {{ std::process::Termination::report({call}) }}"
        );
        let file = tree.entry(driver.path.clone()).or_default();
        file.extend(function.bytes());
        if driver.call.is_some() {
            tree.insert(root_of(driver), main(std::slice::from_ref(driver)).into());
        }
    }
    let library = text::decode(&tree[LIBRARY]);
    let main = main(drivers);
    let joint = format!("{library}\nextern crate self as {CRATE_NAME};\n{main}");
    tree.insert(JOINT.into(), joint.into());
    tree
}

/// The file that starts a program with only this driver.
fn root_of(driver: &Driver) -> String {
    match driver.call {
        Some(_) => format!("src/only-{}.rs", driver.label),
        None => driver.path.clone(),
    }
}

/// The code of a `main` in `src` that can be any of these drivers.
fn main(drivers: &[Driver]) -> String {
    let paths: BTreeSet<&str> = drivers.iter().map(|driver| driver.path.as_str()).collect();
    let mut modules = String::new();
    if drivers.iter().any(|driver| driver.call.is_some()) {
        modules +=
            "#[allow(warnings)] #[path = \"../checks/harness\"] mod harness { pub mod probing; }\n";
    }
    let mut arms = String::new();
    for (index, path) in paths.into_iter().enumerate() {
        modules += &format!("#[allow(warnings)] #[path = \"../{path}\"]\nmod driver_{index};\n");
        for Driver { label, .. } in drivers.iter().filter(|driver| driver.path == path) {
            arms += &format!("Ok({label:?}) => driver_{index}::{label}(),\n");
        }
    }
    format!(
        "{modules}fn main() -> std::process::ExitCode {{
            match std::env::var({DRIVER:?}).as_deref() {{ {arms} _ => unreachable!() }}
        }}"
    )
}
