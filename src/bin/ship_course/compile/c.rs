//! Builds a game in C.

use std::collections::BTreeSet;

use super::builder::Builder;
use super::entry::{self, Entry};
use super::workshop::{Workshop, executable};
use crate::files::kinds::Language;
use crate::files::{self, Files};
use crate::model::Stop;
use crate::run::Program;

const CONSOLE: &str = "ship-course-support/support.c";
/// After a failed build, at most this many files are compiled one by one.
const MOST_TRIED: usize = 20;

/// With these flags, a new compiler accepts what the student's older one did: a header may define
/// a variable, a function may be undeclared, and a pointer may be of the wrong type.
fn lenient_flags(version: &str) -> [&'static str; 3] {
    if version.contains("clang") {
        ["-w", "-fcommon", "-Wno-everything"]
    } else {
        // If GCC were given Clang's flag, it would remark on that below the student's errors.
        ["-w", "-fcommon", "-fpermissive"]
    }
}

pub fn build(builder: &Builder, files: &Files, entry: &Entry) -> Result<(Workshop, Program), Stop> {
    let cc = builder.tool(Language::C)?;
    let mut tree = files.clone();
    tree.insert(CONSOLE.into(), include_str!("support/console.c").into());
    let workshop = builder.workshop(&tree, &cc)?;
    let built = executable("game");
    let header_flags = header_flags(files, entry);

    let compile_as = |standard: &str, paths: &[&str], last_flag: &str| {
        let mut compiler = workshop.compiler(&cc.program);
        compiler.args([standard, "-g1", "-o", &built, "-x", "c"]);
        compiler
            .args(lenient_flags(&cc.version))
            .args(&header_flags);
        compiler.args(paths.iter().map(|path| format!("./{path}")));
        compiler.arg(last_flag);
        workshop.compile(compiler)
    };
    // Code that defines its own `bool` needs C17, and code that takes `bool` for granted needs C23.
    let compile = |paths: &[&str], last_flag: &str| match compile_as("-std=gnu17", paths, last_flag)
    {
        Err(stop) if compile_as("-std=gnu2x", paths, last_flag).is_err() => Err(stop),
        _ => Ok(()),
    };
    link(files, entry, compile)?;

    let mut program = workshop.program(vec![workshop.path(&built).into()], "./game".into());
    program.folder = workshop.path(entry.home());
    Ok((workshop, program))
}

/// An `-I` flag for each folder with a header in it. The folders of backups and tests come last.
fn header_flags(files: &Files, entry: &Entry) -> Vec<String> {
    let mut flags = BTreeSet::new();
    for path in files.keys() {
        if files::extension(path) == "h" {
            flags.insert((entry.is_spare(path), format!("-I./{}", files::folder(path))));
        }
    }
    flags.into_iter().map(|(_, flag)| flag).collect()
}

/// Compiles the game with those of the other files that belong to it.
fn link(
    files: &Files,
    entry: &Entry,
    compile: impl Fn(&[&str], &str) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let link_with = |others: &[&str]| compile(&[&[&entry.path, CONSOLE], others].concat(), "-lm");
    let mut others = entry.companions(files);
    others.retain(|path| !entry::has_main(path, &files[*path]));
    let mut likely = others.clone();
    likely.retain(|path| !entry.is_spare(path));
    let Err(stop) = link_with(&likely) else {
        return Ok(());
    };

    // A file may be a broken draft, or only named like a backup, or included by the main file.
    others.truncate(MOST_TRIED);
    others.retain(|path| compile(&[path], "-fsyntax-only").is_ok());
    let mut without_drafts = likely.clone();
    without_drafts.retain(|path| others.contains(path));
    let mut choices = vec![without_drafts, others, Vec::new()];
    choices.dedup();
    for choice in choices {
        if choice != likely && link_with(&choice).is_ok() {
            return Ok(());
        }
    }
    Err(stop)
}
