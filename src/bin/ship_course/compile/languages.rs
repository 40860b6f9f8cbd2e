//! Builds a freely written game, in whatever language it is.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::entry::{self, Language};
use super::{Builder, Stop, Workshop, executable, toolchain};
use crate::files::{self, Files};
use crate::run::{self, End, Program};
use crate::text;

/// Without the first three, a JVM does not start within the memory limit. The others save time.
const JVM: [&str; 5] = [
    "-Xmx128m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
];

/// Our own files, which are added to a submission. Each says what it is for.
const C_CONSOLE: (&str, &str) = (
    "ship-course-support/support.c",
    include_str!("support/console.c"),
);
const SHELL_HOST: (&str, &str) = (
    "ship-course-support/many_starts.sh",
    include_str!("support/many_starts.sh"),
);
const JAVA_HOST: (&str, &str) = (
    "src/ship_course/ManyStarts.java",
    include_str!("support/ManyStarts.java"),
);
const PYTHON_HOST: (&str, &str) = (
    "ship-course-support/many_starts.py",
    include_str!("support/many_starts.py"),
);

static PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*package\s+([\w.]+)\s*;").unwrap());
static CLASS: LazyLock<Regex> = LazyLock::new(|| {
    let modifiers = r"\b(public\s+)?(?:(?:final|abstract|sealed)\s+)*";
    let class = format!(r"{modifiers}(?:class|interface|enum|record)\s+([\w$]+)");
    Regex::new(&format!(r"{class}|[{{}}]|\bvoid\s+main\s*\(")).unwrap()
});

/// The instructor's own shell commands, for another language.
#[derive(Clone, Debug)]
pub struct Commands {
    pub build: Option<String>,
    pub run: String,
}

impl Builder {
    /// Finds the game among the files, and builds it.
    pub fn game(&self, files: &Files) -> Result<(Workshop, Program), Stop> {
        let (language, entry) = entry::find(files)?;
        let mut files = files.clone();
        for (_, bytes) in files.iter_mut().filter(|(path, _)| entry::is_source(path)) {
            *bytes = text::decode(bytes).into_bytes();
        }
        files.insert(SHELL_HOST.0.into(), SHELL_HOST.1.into());
        let (workshop, mut program) = match language {
            Language::Rust => self.free_rust(&files, &entry),
            Language::Java => self.java(&files, &entry),
            Language::Python => self.python(&files, &entry),
            Language::C => self.c(&files, &entry),
        }?;
        let in_a_shell = || {
            vec![
                run::SHELL.0[0].into(),
                SHELL_HOST.0.into(),
                program.words[0].clone(),
            ]
        };
        program.host = program.host.clone().or(run::HAS_TERMINALS.then(in_a_shell));
        Ok((workshop, program))
    }

    /// The versions of the compilers that these files could need.
    pub fn versions(&self, files: &Files) -> Vec<String> {
        let is_used = |language: &Language| {
            files
                .keys()
                .any(|path| Language::of(path) == Some(*language))
        };
        let tools = Language::ALL
            .into_iter()
            .filter(is_used)
            .flat_map(|language| self.toolchains.get(language));
        tools.map(|tool| tool.version).collect()
    }

    /// Builds and runs a correct program, to tell a broken machine from a broken submission.
    pub fn try_out(&self, language: Language) -> Result<(), Stop> {
        let (name, code) = match language {
            Language::Rust => ("main.rs", "fn main() { rand::random::<u8>(); }"),
            Language::Java => (
                "Main.java",
                "class Main { public static void main(String[] a) {} }",
            ),
            Language::Python => ("main.py", "import random\nrandom.random()"),
            Language::C => ("main.c", "#include <stdio.h>\nint main(void) { return 0; }"),
        };
        let reason = match self.game(&Files::from([(name.into(), code.into())])) {
            Ok((_workshop, program)) => match program.run(&[], "")? {
                run if run.end == End::Exited(0) => return Ok(()),
                run => format!("It {}.\n{}{}", run.end, run.output, run.errors),
            },
            Err(
                Stop::BuildFailed(reason) | Stop::NoProgram(reason) | Stop::NeedsReview(reason),
            ) => reason,
        };
        Err(Stop::NeedsReview(format!(
            "Even a correct {language:?} program fails on this machine. Mend its installation, and run this again. {reason}"
        )))
    }

    fn java(&self, files: &Files, entry: &str) -> Result<(Workshop, Program), Stop> {
        let javac = self.toolchains.get(Language::Java)?;
        // Java wants each file named after its public class, in its package's folder.
        let mut tree = Files::new();
        let (mut main_file, mut main_class) = (String::new(), String::new());
        for path in companions(files, entry).into_iter().chain([entry]) {
            let code = entry::bare(&text::decode(&files[path]));
            let package = PACKAGE
                .captures(&code)
                .map_or(String::new(), |found| format!("{}.", &found[1]));
            let (public, with_main) = java_classes(&code);
            let name = public.unwrap_or(files::stem(path));
            let folders: String = package
                .split('.')
                .filter(|part| !part.is_empty())
                .map(|part| format!("{part}/"))
                .collect();
            main_file = format!("src/{folders}{name}.java");
            main_class = format!("{package}{}", with_main.unwrap_or(name));
            tree.insert(main_file.clone(), files[path].clone());
        }
        tree.insert(JAVA_HOST.0.into(), JAVA_HOST.1.into());
        let workshop = self.workshop(&tree, &javac.folders)?;
        let compile = |sources: &[&String]| {
            let mut compiler = workshop.compiler(&javac.program);
            compiler.args(
                JVM[1..]
                    .iter()
                    .chain(&["-Xmx512m"])
                    .map(|flag| format!("-J{flag}")),
            );
            compiler.args([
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
            ]);
            compiler.args(sources);
            workshop.compile(compiler)
        };
        // A broken file that the game never uses does not count.
        compile(&tree.keys().collect::<Vec<_>>())
            .or_else(|stop| compile(&[&main_file, &JAVA_HOST.0.into()]).map_err(|_| stop))?;

        let java = |classes: &[&str]| {
            let words = JVM.iter().chain(&["-cp", "classes"]).chain(classes);
            let java = javac.program.with_file_name("java").into();
            [java]
                .into_iter()
                .chain(words.map(OsString::from))
                .collect()
        };
        let mut program = workshop.program(
            java(&[&main_class]),
            format!("java {}", text::quoted(&main_class)),
        );
        program.host = Some(java(&["ship_course.ManyStarts", &main_class]));
        Ok((workshop, program))
    }

    fn python(&self, files: &Files, entry: &str) -> Result<(Workshop, Program), Stop> {
        let python = self.toolchains.get(Language::Python)?;
        let mut tree: Files = files
            .iter()
            .map(|(path, bytes)| (format!("code/{path}"), bytes.clone()))
            .collect();
        tree.insert(PYTHON_HOST.0.into(), PYTHON_HOST.1.into());
        let workshop = self.workshop(&tree, &python.folders)?;
        let script = format!("code/{entry}");
        let mut compiler = workshop.compiler(&python.program);
        compiler.args(["-I", "-m", "py_compile", &script]);
        workshop.compile(compiler)?;

        // The file may lie in a package, and import its neighbours through that.
        let folder = files::folder(&script).trim_end_matches('/');
        let is_module = text::decode(&files[entry])
            .lines()
            .any(|line| line.starts_with("from ."));
        let module = format!("{}.{}", files::name(folder), files::stem(entry));
        let arguments = if is_module {
            vec!["-m", &module]
        } else {
            vec![script.as_str()]
        };
        let words = |arguments: &[&str]| {
            let python = [python.program.clone().into()].into_iter();
            python.chain(arguments.iter().map(OsString::from)).collect()
        };
        let shown = if is_module {
            format!("-m {}", text::quoted(&module))
        } else {
            text::quoted(files::name(entry))
        };
        let mut program = workshop.program(words(&arguments), format!("python3 {shown}"));
        let name = if is_module {
            &module
        } else {
            files::stem(entry)
        };
        program.host = Some(words(&[PYTHON_HOST.0, folder, name]));
        // With a terminal for its input, `input` would write its prompts to standard error.
        program.reads_a_terminal = false;
        program
            .variables
            .push(("PYTHONPATH", workshop.path(files::folder(folder)).into()));
        program.variables.push(("PYTHONUTF8", "1".into()));
        Ok((workshop, program))
    }

    fn c(&self, files: &Files, entry: &str) -> Result<(Workshop, Program), Stop> {
        let cc = self.toolchains.get(Language::C)?;
        let mut tree = files.clone();
        tree.insert(C_CONSOLE.0.into(), C_CONSOLE.1.into());
        let workshop = self.workshop(&tree, &cc.folders)?;
        let headers = files.keys().filter(|path| files::extension(path) == "h");
        let header_folders: BTreeSet<&str> = headers.map(|path| files::folder(path)).collect();
        let built = executable("game");
        let compile = |others: &[&str]| {
            let mut compiler = workshop.compiler(&cc.program);
            compiler.args(["-w", "-g1", "-o", &built, "-x", "c"]);
            compiler.args(header_folders.iter().map(|folder| format!("-I./{folder}")));
            compiler.args([entry].iter().chain(others).map(|path| format!("./{path}")));
            compiler.args([C_CONSOLE.0, "-lm"]);
            workshop.compile(compiler)
        };
        let mut others = companions(files, entry);
        others.retain(|path| !entry::has_main(path, &text::decode(&files[*path])));
        // The others may be included by `main`'s file, or left over and broken.
        compile(&others).or_else(|stop| compile(&[]).map_err(|_| stop))?;
        let program = workshop.program(vec![workshop.path(&built).into()], "./game".into());
        Ok((workshop, program))
    }

    /// Builds a game with the instructor's commands, in the innermost folder that holds all its files.
    pub fn by_commands(
        &self,
        files: &Files,
        commands: &Commands,
    ) -> Result<(Workshop, Program), Stop> {
        let is_document = |path: &String| {
            ["pdf", "doc", "docx", "odt", "png", "jpg", "zip"]
                .contains(&files::extension(path).as_str())
        };
        let Some(first) = files.keys().find(|path| !is_document(path)) else {
            return Err(entry::no_program(files));
        };
        let mut root = files::folder(first);
        while !files
            .keys()
            .all(|path| path.starts_with(root) || is_document(path))
        {
            root = files::folder(root.trim_end_matches('/'));
        }
        let tree = files.iter().filter_map(|(path, bytes)| {
            let bytes = if bytes.starts_with(b"#!") || entry::is_source(path) {
                text::decode(bytes).into()
            } else {
                bytes.clone()
            };
            Some((path.strip_prefix(root)?.to_string(), bytes))
        });
        let tree: Files = tree.collect();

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

/// The other files in the entry's language, without tests and without copies.
fn companions<'a>(files: &'a Files, entry: &str) -> Vec<&'a str> {
    let mut seen = BTreeSet::from([&files[entry]]);
    let others = files.iter().filter(|(path, _)| {
        Language::of(path) == Language::of(entry) && !entry::is_scaffolding(path)
    });
    others
        .filter(|(_, bytes)| seen.insert(bytes))
        .map(|(path, _)| path.as_str())
        .collect()
}

/// Among a file's outermost classes: the public one, and the one that holds `main`.
fn java_classes(code: &str) -> (Option<&str>, Option<&str>) {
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
