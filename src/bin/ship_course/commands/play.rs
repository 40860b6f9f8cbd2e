//! `ship_course play`: the real game on a student's finished classes, and the reference's for the rest.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use crate::checks::parts;
use crate::class::folder::paths;
use crate::compile::{Builder, Driver, Programs};
use crate::course::{PROJECT, Part};
use crate::feedback::terminal::say_aside;
use crate::feedback::{failures, reviews};
use crate::files::{self, Files, text};
use crate::model::Stop;
use crate::run::interrupt;
use crate::starter::{self, todos};

/// The status of a Rust program that has panicked.
const PANICKED: i32 = 101;

#[derive(clap::Args)]
pub struct Options {
    /// The folder with your work [default: the one that you are in]
    dir: Option<PathBuf>,
    /// Run this example, such as part3_ship_list, in place of the game
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// Flags for the game, such as --size 8x6 --level easy. `ship_course play -- --help` lists them
    #[arg(last = true)]
    flags: Vec<OsString>,
}

/// Returns the game's exit status. The student's files are only read: the build is made in a scratch folder.
pub fn run(options: Options) -> Result<u8> {
    let (tree, mut own) = finished_parts(&options.dir.unwrap_or(".".into()))?;
    let driver = match &options.example {
        Some(name) => Driver::main(&example(&tree, name)?),
        None => Driver::main(PROJECT.project().expect("it has parts").program),
    };
    let builder = Builder::default();
    let mut built = build(&builder, &tree, &own, &driver);
    let mut left_out = String::new();
    if matches!(built, Err(Stop::DoesNotCompile(_))) && build(&builder, &tree, &[], &driver).is_ok()
    {
        // Some class of the student's is the cause, so each is built alone.
        for part in std::mem::take(&mut own) {
            if let Err(Stop::DoesNotCompile(errors)) = build(&builder, &tree, &[part], &driver) {
                let why = failures::summary(&parts::failure_to_build(part, &tree, errors));
                let name = part.name;
                left_out += &format!(
                    "\nYour {name} is NOT used: {why}.\nSee `ship_course check --only {name}`."
                );
            } else {
                own.push(part);
            }
        }
        built = build(&builder, &tree, &own, &driver);
    }
    let programs = built.map_err(|stop| anyhow!("{}", reviews::stopped(&stop)))?;
    let whose = whose(&own) + &left_out;

    // Standard output is the game's alone.
    if options.example.is_none() {
        say_aside(&format!("{whose}\n"));
    }
    let program = programs
        .program(&driver)
        .as_ref()
        .expect("it has been built");
    let status = program.run_for_its_author(&options.flags)?.code();
    interrupt::check()?;
    // On a terminal, the first map has pushed the list of parts out of sight, so it is printed again.
    if options.example.is_some() || io::stderr().is_terminal() {
        say_aside(&format!("\n{whose}"));
    }
    if status.is_none_or(|status| status == PANICKED) {
        say_aside(
            "The program has crashed. `ship_course check` may show which class is the cause.",
        );
    }
    Ok(status.unwrap_or(1) as u8)
}

/// The student's crate, and those of its parts that have no `todo!` left.
fn finished_parts(given: &Path) -> Result<(Files, Vec<&'static Part>)> {
    if paths::around(given).is_some() {
        bail!(
            "this is a student's code in a results folder, and `play` would run it unconfined, with access to your files. \
             Use `check`, or copy the code out of the results folder if you trust it."
        );
    }
    let place = match starter::starter_around(given)? {
        Some(own) if given.is_dir() => own,
        _ => starter::locate(given, Some(PROJECT))?,
    };
    let assignment = place.assignment;
    if assignment.game().is_some() {
        bail!(
            "play is for the Battleship project, but this is a starter of {assignment}. Use `cargo run`."
        );
    }
    // The starter of `ship-and-cell` can be played too, with the two classes that it has.
    let mut own: Vec<&Part> = PROJECT.parts().iter().collect();
    own.retain(|part| assignment.editable().contains(&part.file));
    let due: Vec<&str> = own.iter().map(|part| part.file).collect();
    let shown = place.folder.display();
    let mut tree = match starter::fill(PROJECT, &place.read()?.files, &due) {
        Ok((tree, _)) => tree,
        Err(Stop::NoProgram(_)) => bail!(
            "{shown} has no class of Battleship. Go into your starter's folder, or make one with \
             `ship_course starter DIR --assignment {PROJECT}`."
        ),
        Err(Stop::TwoPrograms(one, other)) => bail!(
            "{shown} holds both {one} and {other}. Go into the folder of the starter that you want to play."
        ),
        Err(stop) => bail!("{}", reviews::stopped(&stop)),
    };
    for (path, bytes) in starter::files(PROJECT)? {
        if path.starts_with("examples/") {
            tree.entry(path).or_insert(bytes);
        }
    }
    own.retain(|part| todos::is_finished(&tree, part.file));
    Ok((tree, own))
}

/// The path of the example with this name.
fn example(tree: &Files, name: &str) -> Result<String> {
    let path = format!("examples/{name}.rs");
    if !tree.contains_key(&path) {
        let examples = tree
            .keys()
            .filter(|path| files::folder(path) == "examples/");
        let nearest = text::nearest(name, examples.map(|path| files::stem(path)));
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
    let (_, programs) = parts::build(builder, PROJECT, tree, &files, std::slice::from_ref(driver))?;
    match programs.program(driver) {
        Ok(_) => Ok(programs),
        Err(errors) => Err(Stop::DoesNotCompile(errors.clone())),
    }
}

/// Says which parts are the student's `own`.
fn whose(own: &[&Part]) -> String {
    let theirs: Vec<&str> = own.iter().map(|part| part.name).collect();
    let mut ours: Vec<&str> = PROJECT.parts().iter().map(|part| part.name).collect();
    ours.retain(|name| !theirs.contains(name));
    if theirs.is_empty() {
        "Every part is the model answer's.\nYour own parts are used once they compile and have no todo!() left."
            .into()
    } else if ours.is_empty() {
        "Every part is yours, so `cargo run` plays this game too.".into()
    } else {
        format!(
            "Your parts: {}.\nThe model answer's parts: {}.",
            theirs.join(", "),
            ours.join(", ")
        )
    }
}
