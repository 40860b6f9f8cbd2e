//! Builds a library and the programs that use it. They are linked as one, since linking takes the most time.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use super::rust::{CRATE_NAME, Crate, first_place};
use super::{Builder, Stop, Workshop};
use crate::files::Files;
use crate::run::Program;
use crate::submissions::modules;
use crate::text;

const LIBRARY: &str = "src/lib.rs";
const JOINT: &str = "src/lib-with-examples.rs";
/// Tells the joint program which driver to be.
const DRIVER: &str = "SHIP_COURSE_DRIVER";

/// A program that uses the library.
pub struct Driver {
    /// A name for `#[cfg]`, which is set whenever this driver is built.
    pub label: String,
    /// Its file in the crate. Several drivers may share one.
    pub path: String,
    /// The expression in that file to run in place of its `main`.
    pub call: Option<String>,
}

/// A program for each driver, or the compiler's reason why there is none.
pub struct Programs {
    programs: BTreeMap<String, Result<Program, String>>,
    workshop: Workshop,
}

impl Driver {
    /// A file's own `main`.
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
    pub fn program(&self, driver: &Driver) -> &Result<Program, String> {
        &self.programs[&driver.label]
    }

    /// The compiler's warnings about these files.
    pub fn warnings(&self, paths: &[String]) -> Vec<String> {
        let mut warnings = self.workshop.warnings.lock().unwrap().clone();
        warnings.retain(|warning| paths.contains(&first_place(warning)));
        warnings
    }
}

impl Builder {
    /// `tree` is a crate with `src/lib.rs` and the drivers' files.
    pub fn programs(&self, mut tree: Files, drivers: &[&Driver]) -> Result<Programs, Stop> {
        let roots: Vec<&str> = drivers.iter().map(|driver| driver.path.as_str()).collect();
        modules::put_in_place(&mut tree, &[&[LIBRARY], &roots[..]].concat());
        for driver in drivers {
            let (label, call) = (&driver.label, driver.call.as_deref().unwrap_or("main()"));
            let entry = format!(
                "\n#[cfg({label})] pub fn {label}() -> std::process::ExitCode {{ std::process::Termination::report({call}) }}"
            );
            tree.entry(driver.path.clone())
                .or_default()
                .extend(entry.bytes());
            tree.insert(alone(driver), main(std::slice::from_ref(driver)).into());
        }
        let library = text::decode(&tree[LIBRARY]);
        let joint = format!(
            "{library}\nextern crate self as {CRATE_NAME};\n{}",
            main(drivers)
        );
        tree.insert(JOINT.into(), joint.into());

        let mut code = self.rust_crate(&tree)?;
        let common = code.flags.clone();
        code.flags.extend(
            drivers
                .iter()
                .map(|driver| format!("--cfg={}", driver.label)),
        );
        let programs: Vec<_> = match code.program(JOINT, "all", None) {
            Ok(joint) => drivers
                .iter()
                .map(|driver| Ok(joint.with(DRIVER, &driver.label)))
                .collect(),
            Err(Stop::BuildFailed(_)) => one_by_one(&mut code, &common, drivers)?,
            Err(stop) => return Err(stop),
        };
        let labels = drivers.iter().map(|driver| driver.label.clone());
        Ok(Programs {
            programs: labels.zip(programs).collect(),
            workshop: code.workshop,
        })
    }

    /// A library of our own code. Unconfined, it becomes an ordinary one on every kernel.
    pub fn trusted_library(tree: &Files) -> Result<Vec<u8>, Stop> {
        let code = Builder::new(None).rust_crate(tree)?;
        Ok(fs::read(code.library(LIBRARY, "trusted")?)?)
    }

    /// One program, linked with that library in place of the tree's own.
    pub fn linked_with(
        &self,
        mut tree: Files,
        main: &str,
        library: &[u8],
    ) -> Result<(Workshop, Result<Program, String>), Stop> {
        modules::put_in_place(&mut tree, &[main]);
        tree.insert("libtrusted.rlib".into(), library.into());
        let code = self.rust_crate(&tree)?;
        let library = code.workshop.path("libtrusted.rlib");
        let program = or_reason(code.program(main, "main", Some(&library)))?;
        fs::remove_file(library)?;
        Ok((code.workshop, program))
    }
}

/// Built singly, a changed signature costs only the drivers that call it.
fn one_by_one(
    code: &mut Crate,
    flags: &[String],
    drivers: &[&Driver],
) -> Result<Vec<Result<Program, String>>, Stop> {
    let library = code.library(LIBRARY, "own")?;
    let build = |driver: &&Driver| {
        code.flags = [flags, &[format!("--cfg={}", driver.label)]].concat();
        let root = if driver.call.is_some() {
            alone(driver)
        } else {
            driver.path.clone()
        };
        let built = code.program(&root, &driver.label, Some(&library));
        or_reason(built.map(|program| program.with(DRIVER, &driver.label)))
    };
    drivers.iter().map(build).collect()
}

fn or_reason(built: Result<Program, Stop>) -> Result<Result<Program, String>, Stop> {
    match built {
        Err(Stop::BuildFailed(reason)) => Ok(Err(reason.replace("src/../", ""))),
        built => built.map(Ok),
    }
}

/// The root of a program with only this driver.
fn alone(driver: &Driver) -> String {
    format!("src/only-{}.rs", driver.label)
}

/// The code of a `main` in `src` that can be any of these drivers.
fn main(drivers: &[&Driver]) -> String {
    let paths: BTreeSet<&str> = drivers.iter().map(|driver| driver.path.as_str()).collect();
    let (mut modules, mut arms) = (String::new(), String::new());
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
