//! Builds a game in another language, with the instructor's own commands.

use std::env;
use std::path::{MAIN_SEPARATOR_STR, PathBuf};

use super::builder::Builder;
use super::toolchain::{self, Tool};
use super::workshop::Workshop;
use super::{game, python};
use crate::files::kinds::{self, Language};
use crate::files::{self, Files};
use crate::model::Stop;
use crate::run::{self, Program};

/// A version manager such as rustup puts wrappers for these programs on the PATH. A wrapper cannot run confined.
const MANAGED: [(&str, Language); 4] = [
    ("rustc", Language::Rust),
    ("cargo", Language::Rust),
    ("java", Language::Java),
    ("python", Language::Python),
];

/// The shell commands of `--build` and `--run`.
#[derive(Clone, Debug)]
pub struct Commands {
    pub build: Option<String>,
    pub run: String,
}

pub fn build(
    builder: &Builder,
    files: &Files,
    commands: &Commands,
) -> Result<(Workshop, Program), Stop> {
    let mut tree = innermost_folder(files)?;
    python::add_start_up_file(&mut tree);
    let ([shell, flag], arguments) = run::SHELL;
    let (folders, search_path) = tools_of(builder, commands)?;
    let search_path = env::join_paths(search_path)?;
    let shell = Tool {
        program: shell.into(),
        folders,
        version: "--build".into(),
    };
    let workshop = builder.workshop(&tree, &shell)?;
    for path in tree.keys() {
        run::make_executable(&workshop.path(path))?;
    }
    if let Some(build) = &commands.build {
        let mut compiler = workshop.compiler(&shell.program);
        compiler.args([flag, build]).env("PATH", &search_path);
        workshop.compile(compiler)?;
    }

    // The shell of Windows would take a `/` in a program's name for the start of a flag.
    let (name, rest) = commands.run.split_once(' ').unwrap_or((&commands.run, ""));
    let line = format!(
        "{} {rest}{arguments}",
        name.replace('/', MAIN_SEPARATOR_STR)
    );
    let words = vec![shell.program.into(), flag.into(), line.into()];
    let mut program = workshop.program(words, commands.run.clone());
    program.is_a_command = true;
    program.variables.push(("PATH", search_path));
    program
        .variables
        .push(("PYTHONPATH", workshop.path(python::SUPPORT).into()));
    Ok((workshop, program))
}

/// The contents of the innermost folder that holds all of the program's files.
fn innermost_folder(files: &Files) -> Result<Files, Stop> {
    let mut paths: Vec<&str> = files.keys().map(String::as_str).collect();
    paths.retain(|path| !kinds::is_for_people(path, &files[*path]));
    if paths.is_empty() {
        return Err(Stop::NoProgram(files.keys().cloned().collect()));
    }
    let root = files::shared_folder(&paths);
    let mut tree = Files::new();
    for (path, bytes) in game::as_on_its_authors_machine(files, root) {
        if let Some(inside) = path.strip_prefix(root) {
            tree.insert(inside.into(), bytes);
        }
    }
    Ok(tree)
}

/// Returns the folders of the programs and paths that the commands name, and a PATH that finds them.
fn tools_of(builder: &Builder, commands: &Commands) -> Result<(Vec<PathBuf>, Vec<PathBuf>), Stop> {
    let build = commands.build.as_deref().unwrap_or("");
    let words = shlex::split(&format!("{build} {}", commands.run)).unwrap_or_default();
    let mut folders = Vec::new();
    for word in &words {
        folders.extend(toolchain::installed_at(word));
        if PathBuf::from(word).is_absolute() {
            folders.push(word.into());
        }
    }
    let mut search_path: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    for (name, language) in MANAGED {
        if words.iter().any(|word| word.starts_with(name)) {
            let tool = builder.tool(language)?;
            search_path.insert(0, tool.program.with_file_name(""));
            folders.extend(tool.folders);
        }
    }
    Ok((folders, search_path))
}
