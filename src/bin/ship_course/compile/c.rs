//! Builds a game in C.

use std::collections::BTreeSet;

use super::entry::{self, Entry};
use super::{Builder, Language, Stop, Workshop, executable};
use crate::files::{self, Files};
use crate::run::Program;

const CONSOLE: &str = "ship-course-support/support.c";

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
        let compile = |others: &Vec<&str>| {
            let mut compiler = workshop.compiler(&cc.program);
            // Older compilers let a header define a variable, as -fcommon does.
            compiler.args(["-w", "-g1", "-fcommon", "-o", &built, "-x", "c"]);
            compiler.args(header_folders.iter().map(|(_, path)| format!("-I./{path}")));
            compiler.arg(format!("./{}", entry.path));
            compiler.args(others.iter().map(|path| format!("./{path}")));
            compiler.args([CONSOLE, "-lm"]);
            workshop.compile(compiler)
        };

        let mut all = entry.companions(files);
        all.retain(|path| !entry::has_main(path, &files[*path]));
        let mut likely = all.clone();
        likely.retain(|path| !entry.is_spare(path));
        // The others may be included by `main`'s file, or left over, or only named like a backup.
        let mut choices = vec![Vec::new(), all];
        choices.retain(|others| *others != likely);
        if let Err(stop) = compile(&likely)
            && choices.iter().all(|others| compile(others).is_err())
        {
            return Err(stop);
        }
        let mut program = workshop.program(vec![workshop.path(&built).into()], "./game".into());
        program.folder = workshop.path(entry.home());
        Ok((workshop, program))
    }
}
