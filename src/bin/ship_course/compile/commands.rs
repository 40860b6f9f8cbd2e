//! Builds a game in another language, with the instructor's own commands.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Builder, Language, Stop, Workshop, game, toolchain};
use crate::files::{self, Files};
use crate::run::{self, Program};
use crate::{kinds, submissions};

/// The instructor's own shell commands, for another language.
#[derive(Clone, Debug)]
pub struct Commands {
    pub build: Option<String>,
    pub run: String,
}

impl Builder {
    /// Builds a game with the instructor's commands, in the innermost folder that holds all its files.
    pub fn by_commands(
        &self,
        files: &Files,
        commands: &Commands,
    ) -> Result<(Workshop, Program), Stop> {
        let own = files
            .iter()
            .filter(|(path, bytes)| !kinds::is_for_people(path, bytes));
        if own.clone().next().is_none() {
            return Err(submissions::no_program(files));
        }
        let root = files::shared_folder(own.map(|(path, _)| path.as_str()));
        let tree: Files = game::as_on_its_authors_machine(files, root)
            .into_iter()
            .filter_map(|(path, bytes)| Some((path.strip_prefix(root)?.to_string(), bytes)))
            .collect();

        let (folders, search_path) = self.tools_of(commands)?;
        let workshop = self.workshop(&tree, &folders)?;
        for path in tree.keys() {
            run::make_executable(&workshop.path(path))?;
        }
        let ([shell, flag], arguments) = run::SHELL;
        if let Some(build) = &commands.build {
            let mut compiler = workshop.compiler(Path::new(shell));
            compiler.args([flag, build]).env("PATH", &search_path);
            workshop.compile(compiler)?;
        }
        let words = vec![
            shell.into(),
            flag.into(),
            format!("{}{arguments}", commands.run).into(),
        ];
        let mut program = workshop.program(words, commands.run.clone());
        program.variables.push(("PATH", search_path));
        program.reads_a_terminal = !tree
            .keys()
            .any(|path| Language::of(path) == Some(Language::Python));
        Ok((workshop, program))
    }

    /// The folders of the programs and paths that the commands name, and a PATH that finds them.
    fn tools_of(&self, commands: &Commands) -> Result<(Vec<PathBuf>, OsString), Stop> {
        let line = format!(
            "{} {}",
            commands.build.as_deref().unwrap_or(""),
            commands.run
        );
        let words = shlex::split(&line).unwrap_or_default();
        let mut folders: Vec<PathBuf> = words
            .iter()
            .flat_map(|word| toolchain::installed_at(word))
            .collect();
        folders.extend(
            words
                .iter()
                .map(PathBuf::from)
                .filter(|path| path.is_absolute()),
        );
        let mut search_path: Vec<PathBuf> =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        // Version managers put stand-ins on the PATH, which cannot work confined.
        for (language, name) in [
            (Language::Rust, "rustc"),
            (Language::Rust, "cargo"),
            (Language::Java, "java"),
            (Language::Python, "python"),
        ] {
            if words.iter().any(|word| word.starts_with(name)) {
                let tool = self.toolchains.get(language)?;
                search_path.insert(0, tool.program.with_file_name(""));
                folders.extend(tool.folders);
            }
        }
        Ok((folders, env::join_paths(search_path)?))
    }
}
