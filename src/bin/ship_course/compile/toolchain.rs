//! Finds a language's compiler on this machine.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail};

use crate::files::kinds::Language;

const C_COMPILERS: [&str; 3] = ["cc", "gcc", "clang"];

/// A compiler or interpreter.
#[derive(Clone)]
pub struct Tool {
    /// The program itself, and not a version manager's wrapper, which is slow and cannot run confined.
    pub program: PathBuf,
    /// Where it is installed.
    pub folders: Vec<PathBuf>,
    /// The first line that `--version` prints, such as `javac 17.0.8`.
    pub version: String,
}

impl Tool {
    fn new(program: PathBuf, folders: Vec<PathBuf>) -> Result<Tool> {
        let version = ask(&program, &["--version"])?;
        Ok(Tool {
            program,
            folders,
            version: version.lines().next().unwrap_or_default().into(),
        })
    }
}

pub fn find(language: Language) -> Result<Tool> {
    match language {
        Language::Rust => find_rust(),
        Language::Java => find_java(),
        Language::Python => find_python(),
        Language::C => find_c(),
    }
}

fn find_rust() -> Result<Tool> {
    let root = PathBuf::from(ask(Path::new("rustc"), &["--print", "sysroot"])?);
    let rustc = root.join(format!("bin/rustc{}", env::consts::EXE_SUFFIX));
    // Rust links with the C compiler.
    Tool::new(rustc, [vec![root], c_folders()].concat())
}

fn find_java() -> Result<Tool> {
    // Left to itself, Java on Windows would print its path in the console's code page. The setting was renamed in Java 19.
    let flags = [
        "-J-XshowSettings:properties",
        "-J-Dsun.stderr.encoding=UTF-8",
        "-J-Dstderr.encoding=UTF-8",
        "-version",
    ];
    // Java lists its settings on standard error.
    let settings = run(Path::new("javac"), &flags)?.stderr;
    let settings = String::from_utf8_lossy(&settings);
    // Up to Java 8, versions were numbered like 1.8.
    if settings.contains("java.specification.version = 1.") {
        bail!("the javac on the PATH is of Java 8 or older. Use Java 17 or newer");
    }
    let mut lines = settings.lines();
    let home = lines.find_map(|line| line.trim().strip_prefix("java.home = "));
    let home = PathBuf::from(home.context("javac does not say where Java is installed")?);
    Tool::new(home.join("bin/javac"), vec![home])
}

fn find_python() -> Result<Tool> {
    let code = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
    // Python's installer for Windows puts only `py` on the PATH.
    for name in ["python3", "python", "py"] {
        if let Ok(places) = ask(Path::new(name), &["-c", code]) {
            let mut places = places.lines().map(PathBuf::from);
            let python = places
                .next()
                .context("Python does not say where it is installed")?;
            return Tool::new(python, places.collect());
        }
    }
    bail!("none of the commands python3, python and py works")
}

fn find_c() -> Result<Tool> {
    let compiler = C_COMPILERS.into_iter().find_map(on_path);
    Tool::new(
        compiler.context("none of cc, gcc and clang is on the PATH")?,
        c_folders(),
    )
}

/// Where the C compilers, the linker and the assembler are installed.
fn c_folders() -> Vec<PathBuf> {
    let names = C_COMPILERS.into_iter().chain(["ld", "as"]);
    names.flat_map(installed_at).collect()
}

/// Runs one of the machine's own tools, and returns its standard output.
pub fn ask(program: &Path, arguments: &[&str]) -> Result<String> {
    let answer = run(program, arguments)?.stdout;
    Ok(String::from_utf8_lossy(&answer).trim().to_string())
}

fn run(program: &Path, arguments: &[&str]) -> Result<Output> {
    let shown = program.display();
    // The tool runs in the root folder, since a student's folder may hold a rust-toolchain.toml or a .python-version.
    let output = Command::new(program)
        .args(arguments)
        // On Windows, Python too would print its path in a code page.
        .env("PYTHONIOENCODING", "utf-8")
        .current_dir(env::temp_dir().ancestors().last().unwrap_or(Path::new("/")))
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("cannot start {shown}"))?;
    if !output.status.success() {
        let printed = [output.stdout, output.stderr].concat();
        bail!("{shown} failed: {}", String::from_utf8_lossy(&printed));
    }
    Ok(output)
}

/// Finds a program on the PATH. The current folder may be a student's, so it is never searched.
fn on_path(name: &str) -> Option<PathBuf> {
    let mut places = which::which_all_global(name).ok()?;
    places.find(|place| place.is_absolute())
}

/// The paths that a program on the PATH needs: its own, and the folder above its `bin`.
/// That folder is left out if it also holds the user's own files.
pub fn installed_at(name: &str) -> Vec<PathBuf> {
    let Some(program) = on_path(name).and_then(|path| path.canonicalize().ok()) else {
        return Vec::new();
    };
    if let Some(bin) = program.parent()
        && let Some(root) = bin.parent()
        && bin.ends_with("bin")
        && !is_personal(root)
    {
        return vec![root.to_path_buf(), program];
    }
    vec![program]
}

fn is_personal(folder: &Path) -> bool {
    let home = env::home_dir().unwrap_or_default();
    home.starts_with(folder) || folder.ends_with(".cargo") || folder.ends_with(".local")
}
