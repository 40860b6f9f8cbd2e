//! Builds a game in Java.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::sync::LazyLock;

use regex::Regex;

use super::entry::{self, Entry};
use super::{Builder, Language, Stop, Workshop};
use crate::files::{self, Files};
use crate::run::Program;
use crate::{kinds, text};

/// Without the first three, a JVM does not start within the memory limit. The others save time.
const JVM: [&str; 5] = [
    "-Xmx128m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
];

const JAVAC: [&str; 9] = [
    "-encoding",
    "UTF-8",
    "-proc:none",
    "-nowarn",
    // The default way of joining strings is set up anew at each start.
    "-XDstringConcat=inline",
    "-sourcepath",
    "src",
    "-d",
    "classes",
];
const MOST_FOLDERS: usize = 50;
const HOST: &str = "src/ship_course/ManyStarts.java";

static PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*package\s+([\w.]+)\s*;").unwrap());
static CLASS: LazyLock<Regex> = LazyLock::new(|| {
    let modifiers = r"\b(public\s+)?(?:(?:final|abstract|sealed)\s+)*";
    let class = format!(r"{modifiers}(?:class|interface|enum|record)\s+([\w$]+)");
    Regex::new(&format!(r"{class}|[{{}}]|\bvoid\s+main\s*\(")).unwrap()
});

impl Builder {
    pub(super) fn java(&self, files: &Files, entry: &Entry) -> Result<(Workshop, Program), Stop> {
        let javac = self.toolchains.get(Language::Java)?;
        let is_data = |path: &str| !kinds::is_source(path) && files::extension(path) != "class";
        let data = files.iter().filter(|(path, _)| is_data(path));
        let mut tree: Files = data
            .map(|(path, bytes)| (format!("data/{path}"), bytes.clone()))
            .collect();
        let resources = resource_folders(&tree);
        let (sources, main_class) = add_sources(&mut tree, files, entry);

        let workshop = self.workshop(&tree, &javac.folders)?;
        let compile = |sources: &[String]| {
            let mut compiler = workshop.compiler(&javac.program);
            let flags = JVM[1..].iter().chain(&["-Xmx512m"]);
            compiler.args(flags.map(|flag| format!("-J{flag}")));
            compiler.args(JAVAC).args(sources);
            workshop.compile(compiler)
        };
        // A broken file that the game never uses does not count.
        compile(&sources).or_else(|stop| compile(&sources[..2]).map_err(|_| stop))?;

        let class_path = ["classes"]
            .into_iter()
            .chain(resources.iter().map(String::as_str));
        let class_path = env::join_paths(class_path.map(|folder| workshop.path(folder)))?;
        let java = |classes: &[&str]| {
            let mut words = vec![javac.program.with_file_name("java").into()];
            words.extend(JVM.map(OsString::from));
            words.extend(["-cp".into(), class_path.clone()]);
            words.extend(classes.iter().map(OsString::from));
            words
        };
        let shown = format!("java {}", text::quoted(&main_class));
        let mut program = workshop.program(java(&[&main_class]), shown);
        program.host = Some(java(&["ship_course.ManyStarts", &main_class]));
        program.folder = workshop.folder(&format!("data/{}", entry.home()))?;
        Ok((workshop, program))
    }
}

/// Returns the files to compile, of which the first two are the host and the game's own, and the main class.
fn add_sources(tree: &mut Files, files: &Files, entry: &Entry) -> (Vec<String>, String) {
    tree.insert(HOST.into(), include_str!("support/ManyStarts.java").into());
    let (main_file, main_class) = place(&entry.path, &files[&entry.path]);
    tree.insert(main_file.clone(), files[&entry.path].clone());
    let mut sources = vec![HOST.to_string(), main_file];
    for path in entry.companions(files) {
        let (file, _) = place(path, &files[path]);
        if !tree.contains_key(&file) && !entry.is_spare(path) {
            sources.push(file.clone());
        }
        tree.entry(file).or_insert(files[path].clone());
    }

    (sources, main_class)
}

/// Any folder above a data file may be one that the student's editor puts on the class path.
fn resource_folders(data: &Files) -> Vec<String> {
    let above = data
        .keys()
        .flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]));
    let folders: BTreeSet<&str> = above.collect();
    folders
        .into_iter()
        .take(MOST_FOLDERS)
        .map(String::from)
        .collect()
}

/// Where Java wants the file: named after its public class, in its package's folder.
/// With that comes the full name of the class that holds its `main`.
fn place(path: &str, bytes: &[u8]) -> (String, String) {
    let code = entry::bare(&text::decode(bytes));
    let package = PACKAGE.captures(&code);
    let package = package.map_or(String::new(), |found| format!("{}.", &found[1]));
    let (public, with_main) = classes(&code);
    let file = kinds::without_suffix(files::name(path));
    let name = public.unwrap_or(files::stem(&file));
    let folders = package.split('.').filter(|part| !part.is_empty());
    let folders: String = folders.map(|part| format!("{part}/")).collect();
    (
        format!("src/{folders}{name}.java"),
        format!("{package}{}", with_main.unwrap_or(name)),
    )
}

/// Among a file's outermost classes: the public one, and the one that holds `main`.
fn classes(code: &str) -> (Option<&str>, Option<&str>) {
    let (mut public, mut with_main, mut current, mut depth) = (None, None, None, 0);
    for found in CLASS.captures_iter(code) {
        match (&found[0], found.get(2)) {
            ("{", _) => depth += 1,
            ("}", _) => depth -= 1,
            (_, Some(name)) if depth == 0 => {
                current = Some(name.as_str());
                public = public.or(found.get(1).and(current));
            }
            (text, _)
                if text.starts_with("void")
                    && depth == 1
                    && (with_main.is_none() || current == public) =>
            {
                with_main = current
            }
            _ => {}
        }
    }
    (public, with_main)
}
