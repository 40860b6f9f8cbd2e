//! Prepares a game in Python.

use std::env;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::builder::Builder;
use super::entry::Entry;
use super::workshop::Workshop;
use crate::files::kinds::Language;
use crate::files::{self, Files, text};
use crate::model::Stop;
use crate::run::Program;

/// The folder that must be on `PYTHONPATH`, once [`add_start_up_file`] has filled it.
pub const SUPPORT: &str = "ship-course-support";
const HOST: &str = "ship-course-support/many_starts.py";

static CODING_LINE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\A(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*(\w+)").unwrap());

/// Whether the file names an encoding other than UTF-8, by which Python will read it.
pub fn has_own_encoding(path: &str, bytes: &[u8]) -> bool {
    let named = CODING_LINE.captures(bytes);
    let is_other = named.is_some_and(|found| !found[1].to_ascii_lowercase().starts_with(b"utf"));
    is_other && Language::of(path) == Some(Language::Python)
}

/// Adds a file that Python runs before the game, so that the game's prompts reach the screen.
pub fn add_start_up_file(tree: &mut Files) {
    let code = include_str!("support/sitecustomize.py");
    tree.insert(format!("{SUPPORT}/sitecustomize.py"), code.into());
}

pub fn build(builder: &Builder, files: &Files, entry: &Entry) -> Result<(Workshop, Program), Stop> {
    let python = builder.tool(Language::Python)?;
    let mut tree = Files::from([(HOST.into(), include_str!("support/many_starts.py").into())]);
    add_start_up_file(&mut tree);
    for (path, bytes) in files {
        tree.insert(format!("code/{path}"), bytes.clone());
    }
    let workshop = builder.workshop(&tree, &python)?;
    let script = format!("code/{}", entry.path);
    let mut compiler = workshop.compiler(&python.program);
    compiler.args(["-I", "-m", "py_compile", &script]);
    workshop.compile(compiler)?;

    let folder = files::folder(&script);
    let above = workshop.path(files::parent(folder));
    let mut module = files::stem(&script).to_string();
    let mut program = workshop.program(vec![python.program.clone().into()], String::new());
    // A file that imports its neighbours through its package must be started as a module of that package.
    let code = text::decode(&files[&entry.path]);
    if code.lines().any(|line| line.starts_with("from .")) {
        module = format!("{}.{module}", files::name(folder.trim_end_matches('/')));
        program.words.extend(["-m".into(), module.clone().into()]);
        program.shown = format!("python3 -m {}", text::quoted(&module));
        program.folder = above.clone();
    } else {
        program.words.push(workshop.path(&script).into());
        program.shown = format!("python3 {}", text::quoted(files::name(&script)));
        program.folder = workshop.path(&format!("code/{}", entry.home()));
    }
    program.host = Some(vec![
        python.program.into(),
        workshop.path(HOST).into(),
        workshop.path("code").into(),
        workshop.path(folder).into(),
        module.into(),
    ]);
    let search_path = env::join_paths([workshop.path(SUPPORT), above])?;
    program.variables.push(("PYTHONPATH", search_path));
    Ok((workshop, program.with("PYTHONUTF8", "1")))
}
