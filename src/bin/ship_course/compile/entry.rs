//! Finds the file that starts a freely written game.

use std::sync::LazyLock;

use regex::Regex;

use super::Stop;
use crate::files::{self, Files};
use crate::{reference, text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Rust,
    Java,
    Python,
    C,
}

/// These need `--build` and `--run`.
const OTHER_LANGUAGES: &str = "cpp cc cxx hpp cs go js mjs ts kt rb swift scala hs ml lua php pl \
                               jl dart zig pas rkt ipynb";

/// For each language, what starts a program.
static STARTS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    let python = r"(?m)^(if\s+\(?__name__|[A-Za-z_][\w.]*\(|while\b|try:|raise\s+SystemExit)";
    let patterns = [
        r"\bfn\s+main\s*\(",
        r"\bvoid\s+main\s*\(",
        python,
        r"\bmain\s*\([^)]*\)[^;(]*\{",
    ];
    patterns.map(|pattern| Regex::new(pattern).unwrap())
});

static COMMENTS_AND_TEXTS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#).unwrap()
});

/// Code in Rust, Java or C, without its comments and quoted texts.
pub fn bare(code: &str) -> String {
    COMMENTS_AND_TEXTS.replace_all(code, " ").into_owned()
}

impl Language {
    pub const ALL: [Language; 4] = [
        Language::Rust,
        Language::Java,
        Language::Python,
        Language::C,
    ];

    pub fn of(path: &str) -> Option<Language> {
        match files::extension(path).as_str() {
            "rs" => Some(Language::Rust),
            "java" => Some(Language::Java),
            "py" => Some(Language::Python),
            "c" => Some(Language::C),
            _ => None,
        }
    }
}

/// Whether the file is code, in any language.
pub fn is_source(path: &str) -> bool {
    let extension = files::extension(path);
    let is_other = OTHER_LANGUAGES
        .split_whitespace()
        .any(|other| other == extension);
    Language::of(path).is_some() || extension == "h" || is_other
}

/// Whether the file tests or builds the program, rather than being a part of it.
pub fn is_scaffolding(path: &str) -> bool {
    let stem = files::stem(path);
    let is_test = stem.to_lowercase().starts_with("test")
        || ["Test", "Tests", "Tester", "_test", "_tests"]
            .iter()
            .any(|end| stem.ends_with(end));
    let mut folders = files::folder(path).split('/');
    is_test
        || ["build.rs", "setup.py", "conftest.py"].contains(&files::name(path))
        || folders.any(|folder| ["test", "tests", "examples", "benches"].contains(&folder))
}

pub fn has_main(path: &str, code: &str) -> bool {
    match Language::of(path) {
        None => false,
        Some(Language::Python) => STARTS[Language::Python as usize].is_match(code),
        Some(_) if files::name(path) == "lib.rs" => false,
        Some(language) => STARTS[language as usize].is_match(&bare(code)),
    }
}

/// The one file that starts the game.
pub fn find(files: &Files) -> Result<(Language, String), Stop> {
    let stub = reference::template("main.rs.txt");
    let sources = files
        .iter()
        .filter(|(path, _)| Language::of(path).is_some());
    let sources: Vec<(&str, String)> = sources
        .map(|(path, bytes)| (path.as_str(), text::decode(bytes)))
        .collect();

    let mut starts: Vec<&(&str, String)> = sources
        .iter()
        .filter(|(path, code)| has_main(path, code))
        .collect();
    // Each of these narrows the choice only if something is left.
    let mut prefer = |keep: &dyn Fn(&str, &str) -> bool| {
        if starts.iter().any(|(path, code)| keep(path, code)) {
            starts.retain(|(path, code)| keep(path, code));
        }
    };
    prefer(&|_, code| code != stub);
    prefer(&|path, _| !is_scaffolding(path));
    // A class may keep the temporary `main` of its step.
    prefer(&|path, _| {
        let mut others = sources
            .iter()
            .filter(|(other, _)| *other != path && !is_scaffolding(other));
        !others.any(|(other, code)| uses(other, code, path))
    });
    starts.sort_by_key(|(path, code)| (code, path.len()));
    starts.dedup_by_key(|(_, code)| code);

    let other = files.keys().find(|path| {
        is_source(path) && Language::of(path).is_none() && files::extension(path) != "h"
    });
    let scripts: Vec<_> = sources
        .iter()
        .filter(|(path, _)| Language::of(path) == Some(Language::Python))
        .collect();
    let has_own = starts.iter().any(|(_, code)| *code != stub);
    let path = match (&starts[..], &scripts[..], other) {
        ([first, second, ..], _, _) => return Err(two_programs(first.0, second.0)),
        (_, [only], _) if !has_own => only.0,
        (_, _, Some(other)) if !has_own => {
            return Err(Stop::NeedsReview(format!(
                "{other} is not Rust, Java, Python or C. Grade it with --build and --run."
            )));
        }
        ([only], _, _) => only.0,
        ([], _, _) => return Err(no_program(files)),
    };
    Ok((
        Language::of(path).expect("it is a source"),
        path.to_string(),
    ))
}

/// The language of the game, if there is one.
pub fn language(files: &Files) -> Option<Language> {
    find(files).ok().map(|(language, _)| language)
}

/// Whether `code`, in the file `user`, makes the file `path` a part of itself.
fn uses(user: &str, code: &str, path: &str) -> bool {
    let stem = regex::escape(files::stem(path));
    let pattern = match Language::of(path) {
        language if language != Language::of(user) || !code.contains(files::stem(path)) => {
            return false;
        }
        Some(Language::Rust) => format!(r"\bmod\s+{stem}\s*;"),
        Some(Language::Java) => format!(r"\bnew\s+{stem}\s*[(\[]|\b{stem}\.\w+\("),
        Some(Language::Python) => format!(r"(?m)^\s*(from|import)\s[^#\n]*\b{stem}\b"),
        _ => format!(r#"#\s*include\s*"[^"]*\b{stem}\.c""#),
    };
    files::stem(user) != files::stem(path)
        && Regex::new(&pattern).is_ok_and(|pattern| pattern.is_match(code))
}

pub fn two_programs(first: &str, second: &str) -> Stop {
    Stop::NeedsReview(format!(
        "There are two programs, {first} and {second}. Keep the one that counts, and remove the other."
    ))
}

/// Says what there is in place of a program.
pub fn no_program(files: &Files) -> Stop {
    let names: Vec<&str> = files.keys().take(5).map(String::as_str).collect();
    let is_archive = |path: &&String| {
        ["rar", "7z", "tar", "gz", "tgz", "xz", "bz2", "jar"]
            .contains(&files::extension(path).as_str())
    };
    if let Some(archive) = files.keys().find(is_archive) {
        return Stop::NeedsReview(format!(
            "{archive} is an archive, but not a zip. Unpack it into the student's folder."
        ));
    }
    let is_misnamed = |path: &&String| is_source(files::stem(path));
    if let Some(path) = files.keys().find(is_misnamed) {
        return Stop::NeedsReview(format!(
            "{path} may be code under a wrong name. Take off its last extension."
        ));
    }
    Stop::NoProgram(if names.is_empty() {
        "The submission is empty. Hand in your source files.".into()
    } else if files.keys().any(|path| is_source(path)) {
        format!(
            "No file has a `main`, among {}. Hand in the whole program.",
            names.join(", ")
        )
    } else {
        format!(
            "There is no source code, only {}. Hand in your source files.",
            names.join(", ")
        )
    })
}
