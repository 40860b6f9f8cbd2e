//! Builds a freely written game in Rust.

use super::builder::Builder;
use super::entry::Entry;
use super::manifest::Manifest;
use super::rust::Crate;
use super::workshop::Workshop;
use crate::files::{self, Files, kinds, text};
use crate::hand_in::modules;
use crate::model::Stop;
use crate::run::Program;

pub fn build(builder: &Builder, files: &Files, entry: &Entry) -> Result<(Workshop, Program), Stop> {
    let main = entry.path.as_str();
    let library = files
        .keys()
        .rfind(|path| kinds::plain_name(path) == "lib.rs" && main.starts_with(files::folder(path)))
        .map(String::as_str);
    let mut tree = files.clone();
    match library {
        Some(library) => modules::put_in_place(&mut tree, &[library, main]),
        None => modules::put_in_place(&mut tree, &[main]),
    }

    let manifest = Manifest::above(files, main);
    let mut code = Crate::new(builder, &tree)?;
    if let Some(name) = manifest.library_name() {
        code.name = name;
    } else if library.is_some() {
        code.name = modules::library_name(&tree, main).unwrap_or(code.name);
    }
    if let Some(edition) = manifest.edition() {
        code.edition = edition.into();
    }

    let mut built = compile(&code, main, library);
    if built.is_err() && manifest.edition().is_none() {
        // Nothing says which edition it was written for, and the older one allows other code.
        code.edition = "2021".into();
        if let Ok(program) = compile(&code, main, library) {
            built = Ok(program);
        }
    }
    let mut program = built?;
    if !files.keys().any(|path| files::name(path) == "Cargo.toml") {
        // Without a manifest there is no `cargo run`, so this is what `rustc` would have made.
        program.shown = format!("./{}", text::quoted(files::stem(main)));
    }
    program.folder = code.workshop.path(entry.home());
    Ok((code.finish()?, program))
}

fn compile(code: &Crate, main: &str, library: Option<&str>) -> Result<Program, Stop> {
    let Some(library) = library else {
        return code.program(main, "game", None);
    };
    match code.library(library) {
        Ok(built) => code.program(main, "game", Some(&built)),
        // A `main` that holds all its modules needs no library, even a broken one.
        Err(stop) => code.program(main, "game", None).map_err(|_| stop),
    }
}
