//! Finds the file that starts a freely written game.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::course::reference;
use crate::files::kinds::{self, Language, prefer};
use crate::files::{self, Files, text};
use crate::model::Stop;

static RUST_MAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bfn\s+main\s*\(").unwrap());
static JAVA_MAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bvoid\s+main\s*\(").unwrap());
static C_MAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bmain\s*\([^)]*\)[^;(]*\{").unwrap());
/// Python has no `main`, so this finds a line that does something and is not indented.
static PYTHON_MAIN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^(if\s+\(?__name__|[A-Za-z_][\w.]*\(|while\b|try:|raise\s+SystemExit)")
        .unwrap()
});

/// Finds code that reads input. A C file that includes a file of its own may leave the reading to that file.
static MAY_PLAY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"input\s*\(|stdin|System\.(in|console)|IO\.read|scanf|getch|gets|#\s*include\s*""#)
        .unwrap()
});

static COMMENTS_AND_TEXTS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#).unwrap()
});

/// The one file that starts the game.
#[derive(Clone)]
pub struct Entry {
    pub language: Language,
    pub path: String,
    /// Other files that might start it, but were taken for backups or the like.
    pub rivals: Vec<String>,
    /// Files that can be started too, but that another file uses.
    imported: Vec<Entry>,
}

/// A file in one of our languages.
struct Source<'a> {
    path: &'a str,
    /// The file's name in lower case, without what a browser or a platform has added.
    name: String,
    language: Language,
    code: String,
}

impl Entry {
    pub fn find(files: &Files) -> Result<Entry, Stop> {
        let stub = reference::template("main.rs.txt");
        let sources: Vec<Source> = files
            .iter()
            .filter_map(|(path, bytes)| Source::new(path, bytes))
            .collect();
        let mut starts: Vec<&Source> = sources.iter().collect();
        // Any Python file can be started.
        starts.retain(|source| source.language == Language::Python || source.has_main());
        prefer(&mut starts, |source| source.code != stub);
        let mut rivals = starts.clone();
        narrow(&mut starts, &sources);
        let only = match starts[..] {
            [] => return Err(Stop::NoProgram(files.keys().cloned().collect())),
            [only] => only,
            [first, second, ..] => {
                return Err(Stop::TwoPrograms(first.path.into(), second.path.into()));
            }
        };
        // The starter's untouched `main` is not the game if there is code in another language.
        if only.code == stub && files.keys().any(|path| kinds::is_other_language(path)) {
            return Err(Stop::NoProgram(files.keys().cloned().collect()));
        }
        rivals.retain(|other| other.code != only.code);
        let mut entry = only.to_entry();
        for other in rivals {
            if !other.is_used(&sources) {
                entry.rivals.push(other.path.into());
            } else if other.has_main() && other.may_play(&sources) && !entry.is_spare(other.path) {
                let mut imported = other.to_entry();
                imported.rivals.push(only.path.into());
                entry.imported.push(imported);
            }
        }
        Ok(entry)
    }

    /// The entries to try if this one turns out not to start the game.
    pub fn imported(&self) -> Vec<Entry> {
        self.imported.clone()
    }

    /// The folder in which its author starts it: its own, or that of the project whose `src` it is in.
    pub fn home(&self) -> &str {
        match format!("/{}", self.path).rfind("/src/") {
            Some(end) => &self.path[..end],
            None => files::folder(&self.path),
        }
    }

    /// The other files in its language, without copies. Those that are likelier to belong come first.
    pub fn companions<'a>(&self, files: &'a Files) -> Vec<&'a str> {
        let mut others: Vec<&str> = files.keys().map(String::as_str).collect();
        others.retain(|path| Language::of(path) == Some(self.language));
        others.sort_by_key(|path| {
            let is_elsewhere = files::folder(path) != files::folder(&self.path);
            (self.is_spare(path), is_elsewhere, path.len())
        });
        let mut seen = BTreeSet::from([&files[&self.path]]);
        others.retain(|path| seen.insert(&files[*path]));
        others
    }

    /// Whether the file is a test or a backup, and so probably no part of the game.
    pub fn is_spare(&self, path: &str) -> bool {
        is_spare_beside(path, &self.path)
    }
}

/// Leaves the files that are likeliest to start the game, without copies.
fn narrow(starts: &mut Vec<&Source>, sources: &[Source]) {
    // An editor's "Hello, world" is no game.
    prefer(starts, |source| source.may_play(sources));
    let paths: Vec<&str> = sources.iter().map(|source| source.path).collect();
    let shared = files::shared_folder(&paths).len();
    prefer(starts, |source| {
        !kinds::is_scaffolding(&source.path[shared..])
    });
    prefer(starts, |source| !kinds::is_backup(&source.path[shared..]));
    prefer(starts, |source| source.has_main());
    // A class that another file uses may still have a `main` with which the student once tried it out.
    prefer(starts, |source| !source.is_used(sources));
    starts.sort_by_key(|source| (&source.code, source.path.len()));
    starts.dedup_by_key(|source| &source.code);
}

/// Whether the file is a test or a backup. The folders that both paths share do not count.
fn is_spare_beside(path: &str, other: &str) -> bool {
    let rest = &path[files::shared_folder(&[path, other]).len()..];
    kinds::is_scaffolding(rest) || kinds::is_backup(rest)
}

impl<'a> Source<'a> {
    fn new(path: &'a str, bytes: &[u8]) -> Option<Source<'a>> {
        Some(Source {
            path,
            name: kinds::plain_name(path),
            language: Language::of(path)?,
            code: text::decode(bytes),
        })
    }

    fn to_entry(&self) -> Entry {
        Entry {
            language: self.language,
            path: self.path.into(),
            rivals: Vec::new(),
            imported: Vec::new(),
        }
    }

    fn has_main(&self) -> bool {
        let main = match self.language {
            Language::Python => return PYTHON_MAIN.is_match(&self.code),
            Language::Rust => &RUST_MAIN,
            Language::Java => &JAVA_MAIN,
            Language::C => &C_MAIN,
        };
        self.name != "lib.rs" && main.is_match(&without_comments_and_texts(&self.code))
    }

    /// Whether it reads input, or names another file that might.
    fn may_play(&self, sources: &[Source]) -> bool {
        let code = self.code.to_lowercase();
        for other in sources {
            let is_named =
                !other.name.starts_with("main.") && code.contains(files::stem(&other.name));
            if other.name == "lib.rs" || (other.name != self.name && is_named) {
                return true;
            }
        }
        MAY_PLAY.is_match(&self.code)
    }

    /// Whether another file makes this one a part of itself.
    fn is_used(&self, sources: &[Source]) -> bool {
        let name = kinds::without_suffix(files::name(self.path));
        let stem = format!("(?i:{})", regex::escape(files::stem(&name)));
        let pattern = match self.language {
            Language::Rust => format!(r"\bmod\s+{stem}\s*;"),
            Language::Java => {
                // Here the letter case tells a class from a variable.
                let class = regex::escape(files::stem(&name));
                format!(r"\bnew\s+{class}\s*[(\[]|\b{class}\.\w+\(")
            }
            Language::Python => format!(r"(?m)^\s*(from|import)\s[^#\n]*\b{stem}\b"),
            Language::C => format!(r#"#\s*include\s*"[^"]*\b{stem}\.c""#),
        };
        let Ok(usage) = Regex::new(&pattern) else {
            return false;
        };
        sources.iter().any(|other| {
            other.language == self.language
                && other.name != self.name
                && !is_spare_beside(other.path, self.path)
                && usage.is_match(&other.code)
        })
    }
}

/// Code in Rust, Java or C, without its comments and quoted texts.
pub fn without_comments_and_texts(code: &str) -> String {
    COMMENTS_AND_TEXTS.replace_all(code, " ").into_owned()
}

pub fn has_main(path: &str, bytes: &[u8]) -> bool {
    Source::new(path, bytes).is_some_and(|source| source.has_main())
}
