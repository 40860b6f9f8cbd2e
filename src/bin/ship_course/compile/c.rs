//! Builds a game in C.

use std::collections::BTreeSet;

use super::entry::{self, Entry};
use super::{Builder, Language, Stop, Workshop, executable};
use crate::files::{self, Files};
use crate::run::Program;

const CONSOLE: &str = "ship-course-support/support.c";
/// After a failed build, so many files are compiled one by one.
const MOST_TRIED: usize = 20;

impl Builder {
    pub(super) fn c(&self, files: &Files, entry: &Entry) -> Result<(Workshop, Program), Stop> {
        let cc = self.toolchains.get(Language::C)?;
        let mut tree = files.clone();
        tree.insert(CONSOLE.into(), include_str!("support/console.c").into());
        let workshop = self.workshop(&tree, &cc.folders)?;
        let headers = files.keys().filter(|path| files::extension(path) == "h");
        let header_folders: BTreeSet<(bool, &str)> = headers
            .map(|path| (entry.is_spare(path), files::folder(path)))
            .collect();
        let built = executable("game");
        let cc_with = |paths: &[&str], last: &str| {
            let mut compiler = workshop.compiler(&cc.program);
            // Older compilers let a header define a variable, as -fcommon does.
            compiler.args(["-w", "-g1", "-fcommon", "-o", &built, "-x", "c"]);
            compiler.args(header_folders.iter().map(|(_, path)| format!("-I./{path}")));
            compiler
                .args(paths.iter().map(|path| format!("./{path}")))
                .arg(last);
            compiler
        };
        let compile = |others: &[&str]| {
            workshop.compile(cc_with(
                &[&[entry.path.as_str(), CONSOLE], others].concat(),
                "-lm",
            ))
        };

        link(files, entry, compile, |path| {
            workshop.compile(cc_with(&[path], "-fsyntax-only")).is_ok()
        })?;
        let mut program = workshop.program(vec![workshop.path(&built).into()], "./game".into());
        program.folder = workshop.path(entry.home());
        Ok((workshop, program))
    }
}

/// Compiles the game with those of the other files that belong to it.
fn link(
    files: &Files,
    entry: &Entry,
    compile: impl Fn(&[&str]) -> Result<(), Stop>,
    is_sound: impl Fn(&str) -> bool,
) -> Result<(), Stop> {
    let mut all = entry.companions(files);
    all.retain(|path| !entry::has_main(path, &files[*path]));
    let mut likely = all.clone();
    likely.retain(|path| !entry.is_spare(path));
    compile(&likely).or_else(|stop| {
        // A file may be a broken draft, or included by `main`'s, or only named like a backup.
        all.truncate(MOST_TRIED);
        all.retain(|path| is_sound(path));
        let both = likely.iter().copied().filter(|path| all.contains(path));
        let mut choices = vec![both.collect(), all.clone(), Vec::new()];
        choices.dedup();
        let works = |others: &Vec<&str>| *others != likely && compile(others).is_ok();
        choices.iter().any(works).then_some(()).ok_or(stop)
    })
}
