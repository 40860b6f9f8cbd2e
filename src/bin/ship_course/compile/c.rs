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

        let mut all = entry.companions(files);
        all.retain(|path| !entry::has_main(path, &files[*path]));
        let mut likely = all.clone();
        likely.retain(|path| !entry.is_spare(path));
        if let Err(stop) = compile(&likely) {
            // A file may be a broken draft, or included by `main`'s, or only named like a backup.
            let is_sound =
                |path: &&str| workshop.compile(cc_with(&[path], "-fsyntax-only")).is_ok();
            let sound: Vec<&str> = all.into_iter().take(MOST_TRIED).filter(is_sound).collect();
            let both = likely.iter().copied().filter(|path| sound.contains(path));
            let mut choices = vec![both.collect(), sound.clone(), Vec::new()];
            choices.dedup();
            if choices
                .iter()
                .all(|others| *others == likely || compile(others).is_err())
            {
                return Err(stop);
            }
        }
        let mut program = workshop.program(vec![workshop.path(&built).into()], "./game".into());
        program.folder = workshop.path(entry.home());
        Ok((workshop, program))
    }
}
