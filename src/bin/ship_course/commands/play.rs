//! `ship_course play`: the real game on a student's finished classes, and the reference's for the rest.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::check;
use crate::assignments::{PROJECT, Part};
use crate::checks::parts;
use crate::compile::{Builder, Driver, Programs};
use crate::files::{self, Files};
use crate::model::Stop;
use crate::run::interrupt;
use crate::starter::{self, stand_in};
use crate::text;

/// The status of a Rust program that has panicked.
const PANICKED: i32 = 101;

#[derive(clap::Args)]
pub struct Options {
    /// The folder with your work [default: the one that you are in]
    dir: Option<PathBuf>,
    /// Run this example, such as part3_ship_list, in place of the game
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// For the game, such as --size 8x6 --level easy. `ship_course play -- --help` lists them
    #[arg(last = true)]
    flags: Vec<OsString>,
}

/// Returns the game's exit status. The student's files are only read: the build is made in a scratch folder.
pub fn run(options: Options) -> Result<u8> {
    let (tree, own) = finished_parts(options.dir)?;
    let is_the_game = options.example.is_none();
    let driver = Driver::main(&program(&tree, options.example)?);
    let (programs, whose) =
        build_what_compiles(&tree, own, &driver).map_err(|stop| anyhow!(stop.reason()))?;

    if is_the_game {
        tell(&format!("{whose}\n"));
    }
    let program = programs
        .program(&driver)
        .as_ref()
        .expect("it has been built");
    let status = program.run_for_its_author(&options.flags)?.code();
    interrupt::check()?;
    // On a terminal, the first map pushes those lines out of sight.
    if !is_the_game || io::stderr().is_terminal() {
        tell(&format!("\n{whose}"));
    }
    if status.is_none_or(|status| status == PANICKED) {
        tell("The program has crashed. `ship_course check` may show which class is the cause.");
    }
    Ok(status.unwrap_or(1) as u8)
}

/// Returns the program, and some lines on whose classes it has.
fn build_what_compiles(
    tree: &Files,
    mut own: Vec<&Part>,
    driver: &Driver,
) -> Result<(Programs, String), Stop> {
    let builder = Builder::new(None);
    let build = |parts: &[&Part]| build(&builder, tree, parts, driver);
    let (mut built, mut left_out) = (build(&own), String::new());
    if matches!(built, Err(Stop::BuildFailed(_))) && build(&[]).is_ok() {
        own.retain(|part| {
            let Err(Stop::BuildFailed(reason)) = build(&[part]) else {
                return true;
            };
            let (name, summary) = (part.name, parts::broken(part, tree, &reason).summary);
            left_out += &format!(
                "\nYour {name} is NOT used: {summary}.\nSee `ship_course check --only {name}`."
            );
            false
        });
        built = build(&own);
    }
    Ok((built?, whose(&own) + &left_out))
}

/// The student's crate, and those of its parts that have no `todo!` left.
fn finished_parts(folder: Option<PathBuf>) -> Result<(Files, Vec<&'static Part>)> {
    let located = check::locate(folder.clone(), None);
    let (folder, assignment) = located.or_else(|_| check::locate(folder, Some(PROJECT)))?;
    if assignment.game().is_some() {
        bail!(
            "play is for the Battleship project, but this is a starter of {assignment}. Use `cargo run`."
        );
    }
    // The first homework's starter will do too.
    let (files, written) = (check::read(&folder)?, assignment.editable());
    let mut own: Vec<&Part> = PROJECT.parts().iter().collect();
    own.retain(|part| written.contains(&part.file));
    let due: Vec<&str> = own.iter().map(|part| part.file).collect();
    let (mut tree, _) = starter::fill(PROJECT, &files, &due).map_err(|stop| match stop {
        Stop::NeedsReview(reason) => anyhow!(reason),
        _ => anyhow!(
            "{} has no class of Battleship. Go into your starter's folder, or make one with \
             `ship_course starter DIR --assignment {PROJECT}`.",
            folder.display()
        ),
    })?;
    for (path, bytes) in starter::files(PROJECT)? {
        if path.starts_with("examples/") {
            tree.entry(path).or_insert(bytes);
        }
    }
    own.retain(|part| stand_in::is_finished(&tree, part.file));
    Ok((tree, own))
}

/// The path of the game, or of the example.
fn program(tree: &Files, example: Option<String>) -> Result<String> {
    let Some(name) = example else {
        return Ok(PROJECT.project().expect("it has parts").program.into());
    };
    let path = format!("examples/{name}.rs");
    if !tree.contains_key(&path) {
        let examples = tree
            .keys()
            .filter(|path| files::folder(path) == "examples/");
        let nearest = text::nearest(&name, examples.map(|path| files::stem(path)));
        bail!("there is no example {name:?}. Did you mean {nearest:?}?");
    }
    Ok(path)
}

fn build(
    builder: &Builder,
    tree: &Files,
    own: &[&Part],
    driver: &Driver,
) -> Result<Programs, Stop> {
    let files: Vec<&str> = own.iter().map(|part| part.file).collect();
    let (_, programs) = parts::build(builder, PROJECT, tree, &files, &[driver])?;
    match programs.program(driver) {
        Ok(_) => Ok(programs),
        Err(reason) => Err(Stop::BuildFailed(reason.clone())),
    }
}

fn whose(own: &[&Part]) -> String {
    let all = PROJECT.parts().iter().map(|part| part.name);
    let (theirs, ours): (Vec<&str>, Vec<&str>) =
        all.partition(|name| own.iter().any(|part| part.name == *name));
    match [theirs, ours].map(|names| names.join(", ")) {
        [theirs, _] if theirs.is_empty() => "Every part is the model answer's. Yours count once they compile and have no todo!() left.".into(),
        [_, ours] if ours.is_empty() => "Every part is yours, so `cargo run` plays this game too.".into(),
        [theirs, ours] => format!("Your parts: {theirs}.\nThe model answer's parts: {ours}."),
    }
}

/// Standard output is the game's alone.
fn tell(sentence: &str) {
    let _ = write!(
        io::stderr(),
        "{}",
        text::wrapped(&text::printable(sentence))
    );
}
