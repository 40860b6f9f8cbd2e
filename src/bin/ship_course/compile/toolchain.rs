//! Finds each language's compiler on this machine, once, and only when it is needed.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::{Language, Stop, dependencies};

/// A compiler or interpreter.
#[derive(Clone)]
pub struct Tool {
    /// The program itself, not a version manager's stand-in, which would be slow and confined out.
    pub program: PathBuf,
    /// Where it is installed.
    pub folders: Vec<PathBuf>,
    pub version: String,
}

#[derive(Default)]
pub struct Toolchains {
    tools: [OnceLock<Result<Tool, Stop>>; 4],
    dependencies: OnceLock<Result<PathBuf, Stop>>,
}

impl Toolchains {
    pub fn get(&self, language: Language) -> Result<Tool, Stop> {
        let find = || {
            let remedy =
                format!("No working {language:?} was found. Install it, and run this again");
            Ok(find(language).context(remedy)?)
        };
        self.tools[language as usize].get_or_init(find).clone()
    }

    /// The folder with `rand` and `rand_chacha`, built.
    pub fn dependencies(&self) -> Result<PathBuf, Stop> {
        let build = || Ok(dependencies::build(&self.get(Language::Rust)?)?);
        self.dependencies.get_or_init(build).clone()
    }
}

fn find(language: Language) -> Result<Tool> {
    let (program, mut folders) = match language {
        Language::Rust => find_rust()?,
        Language::Java => find_java()?,
        Language::Python => find_python()?,
        Language::C => {
            let compiler = ["cc", "gcc", "clang"].into_iter().find_map(on_path);
            (compiler.context("cc is not on the PATH")?, Vec::new())
        }
    };
    // Rust links with the C compiler.
    if matches!(language, Language::Rust | Language::C) {
        let tools = ["cc", "gcc", "clang", "ld", "as"];
        folders.extend(tools.into_iter().flat_map(installed_at));
    }
    let version = ask(&program, &["--version"])?;
    let version = version.lines().next().unwrap_or_default().into();
    Ok(Tool {
        program,
        folders,
        version,
    })
}

fn find_rust() -> Result<(PathBuf, Vec<PathBuf>)> {
    let root = PathBuf::from(ask(Path::new("rustc"), &["--print", "sysroot"])?);
    let rustc = root.join(format!("bin/rustc{}", env::consts::EXE_SUFFIX));
    Ok((rustc, vec![root]))
}

fn find_java() -> Result<(PathBuf, Vec<PathBuf>)> {
    let flags = ["-J-XshowSettings:properties", "-version"];
    let settings = ask(Path::new("javac"), &flags)?;
    let mut lines = settings.lines();
    let home = lines.find_map(|line| line.trim().strip_prefix("java.home = "));
    let home = PathBuf::from(home.context("javac names no java.home")?);
    Ok((home.join("bin/javac"), vec![home]))
}

fn find_python() -> Result<(PathBuf, Vec<PathBuf>)> {
    let code = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
    // Python's installer for Windows puts only the last on the PATH.
    let mut names = ["python3", "python", "py"].into_iter();
    let places = names.find_map(|name| ask(Path::new(name), &["-c", code]).ok());
    let places = places.context("none of python3, python and py runs")?;
    let mut places = places.lines().map(PathBuf::from);
    let python = places.next().context("python3 names no path")?;
    Ok((python, places.collect()))
}

/// Runs one of the machine's own tools, and returns all that it said.
fn ask(program: &Path, arguments: &[&str]) -> Result<String> {
    let mut command = Command::new(program);
    // A student's folder may hold a rust-toolchain.toml or a .python-version.
    command
        .args(arguments)
        .current_dir(env::temp_dir().ancestors().last().unwrap_or(Path::new("/")));
    let shown = program.display();
    let said = command.stdin(Stdio::null()).output();
    let said = said.with_context(|| format!("cannot start {shown}"))?;
    let (output, errors) = (
        String::from_utf8_lossy(&said.stdout),
        String::from_utf8_lossy(&said.stderr),
    );
    if !said.status.success() {
        bail!("{shown} failed: {output}{errors}");
    }
    // Java alone answers on standard error.
    let is_java = arguments.iter().any(|argument| argument.starts_with("-J"));
    Ok(if is_java { errors } else { output }.trim().to_string())
}

fn on_path(name: &str) -> Option<PathBuf> {
    let name = format!("{name}{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH")?;
    let mut places = env::split_paths(&folders).map(|folder| folder.join(&name));
    places.find(|place| place.is_absolute() && place.is_file())
}

/// A program on the PATH, and the folder around its `bin`, unless that is somebody's home.
pub fn installed_at(name: &str) -> Vec<PathBuf> {
    let Some(program) = on_path(name).and_then(|path| path.canonicalize().ok()) else {
        return Vec::new();
    };
    let home = env::home_dir().unwrap_or_default();
    let bin = program.parent().filter(|bin| bin.ends_with("bin"));
    let root = bin
        .and_then(Path::parent)
        .filter(|root| !home.starts_with(root));
    let root = root.filter(|root| !root.ends_with(".cargo") && !root.ends_with(".local"));
    root.into_iter()
        .chain([program.as_path()])
        .map(Path::to_path_buf)
        .collect()
}

/// Where built dependencies and the reference's logs are kept between runs. It is safe to delete.
pub fn cache_folder() -> Result<PathBuf> {
    let place = |name| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let home = || Some(env::home_dir()?.join(".cache"));
    let usual = place("XDG_CACHE_HOME")
        .or(place("LOCALAPPDATA"))
        .or_else(home);
    let usual = usual.unwrap_or_else(env::temp_dir).join("ship_course");
    let folder = place("SHIP_COURSE_CACHE").unwrap_or(usual);
    let made = fs::create_dir_all(&folder).and_then(|()| std::path::absolute(&folder));
    let shown = folder.display();
    made.with_context(|| format!("cannot make {shown}. Set SHIP_COURSE_CACHE to a writable folder"))
}
