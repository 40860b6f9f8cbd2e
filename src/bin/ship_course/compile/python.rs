//! Prepares a game in Python.

use std::ffi::OsString;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::entry::Entry;
use super::{Builder, Language, Stop, Workshop};
use crate::files::{self, Files};
use crate::run::Program;
use crate::text;

const HOST: &str = "ship-course-support/many_starts.py";

static CODING_LINE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\A(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*(\w+)").unwrap());

/// Whether the file names an encoding other than UTF-8, by which Python will read it.
pub fn has_own_encoding(path: &str, bytes: &[u8]) -> bool {
    let named = CODING_LINE.captures(bytes);
    let is_other = named.is_some_and(|found| !found[1].to_ascii_lowercase().starts_with(b"utf"));
    is_other && Language::of(path) == Some(Language::Python)
}

impl Builder {
    pub(super) fn python(&self, files: &Files, entry: &Entry) -> Result<(Workshop, Program), Stop> {
        let python = self.toolchains.get(Language::Python)?;
        let mut tree: Files = files
            .iter()
            .map(|(path, bytes)| (format!("code/{path}"), bytes.clone()))
            .collect();
        tree.insert(HOST.into(), include_str!("support/many_starts.py").into());
        let workshop = self.workshop(&tree, &python.folders)?;
        let script = format!("code/{}", entry.path);
        let mut compiler = workshop.compiler(&python.program);
        compiler.args(["-I", "-m", "py_compile", &script]);
        workshop.compile(compiler)?;

        // The file may lie in a package, and import its neighbours through that.
        let (folder, stem) = (files::folder(&script), files::stem(&script));
        let package = files::name(folder.trim_end_matches('/'));
        let code = text::decode(&files[&entry.path]);
        let is_module = code.lines().any(|line| line.starts_with("from ."));
        let interpreter = OsString::from(&python.program);
        let (mut program, module);
        if is_module {
            module = format!("{package}.{stem}");
            let words = vec![interpreter.clone(), "-m".into(), (&module).into()];
            program = workshop.program(words, format!("python3 -m {}", text::quoted(&module)));
            program.folder = workshop.path(files::parent(folder));
        } else {
            module = stem.into();
            let words = vec![interpreter.clone(), workshop.path(&script).into()];
            let name = text::quoted(files::name(&script));
            program = workshop.program(words, format!("python3 {name}"));
            program.folder = workshop.path(&format!("code/{}", entry.home()));
        }
        let [host, code, own] = [HOST, "code", folder].map(|path| workshop.path(path).into());
        program.host = Some(vec![interpreter, host, code, own, module.into()]);
        // With a terminal for its input, `input` would write its prompts to standard error.
        program.reads_a_terminal = false;
        let packages = workshop.path(files::parent(folder));
        program.variables.push(("PYTHONPATH", packages.into()));
        Ok((workshop, program.with("PYTHONUTF8", "1")))
    }
}
