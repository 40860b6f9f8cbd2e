//! Builds a game in Java.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::sync::LazyLock;

use regex::Regex;

use super::builder::Builder;
use super::entry::{self, Entry};
use super::workshop::Workshop;
use crate::files::kinds::{self, Language};
use crate::files::{self, Files, text};
use crate::model::Stop;
use crate::run::Program;

/// The flags of every JVM, the compiler's included.
const JVM: [&str; 9] = [
    // Without the next two flags and an -Xmx flag, a JVM does not start within the memory limit.
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    // A JVM starts faster if it keeps no statistics.
    "-XX:-UsePerfData",
    // Which of these settings counts depends on the version of Java.
    "-Dfile.encoding=UTF-8",
    "-Dstdin.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dsun.stdout.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
];

const JAVAC: [&str; 7] = [
    "-J-Xmx512m",
    // The tool reads the compiler's messages, so they must not be translated.
    "-J-Duser.language=en",
    "-proc:none",
    "-nowarn",
    // Java's default way of joining strings makes each start slower.
    "-XDstringConcat=inline",
    "-encoding",
    "UTF-8",
];
const MOST_FOLDERS: usize = 50;
const HOST: &str = "src/ship_course/ManyStarts.java";

static PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*package\s+(\w+(?:\.\w+)*)\s*;").unwrap());
/// Finds each brace, each start of a class, and each `main`.
static OUTLINE: LazyLock<Regex> = LazyLock::new(|| {
    let modifiers = r"\b(?<public>public\s+)?(?:(?:final|abstract|sealed)\s+)*";
    let class = format!(r"{modifiers}(?:class|interface|enum|record)\s+(?<class>[\w$]+)");
    Regex::new(&format!(r"{class}|[{{}}]|\bvoid\s+main\s*\(")).unwrap()
});

pub fn build(builder: &Builder, files: &Files, entry: &Entry) -> Result<(Workshop, Program), Stop> {
    let javac = builder.tool(Language::Java)?;
    let mut tree = Files::new();
    for (path, bytes) in files {
        if !kinds::is_source(path) && files::extension(path) != "class" {
            tree.insert(format!("data/{path}"), bytes.clone());
        }
    }
    let mut class_folders = vec!["classes".to_string()];
    class_folders.extend(resource_folders(&tree).into_iter().take(MOST_FOLDERS));
    let (main_file, main_class) = place(&entry.path, &files[&entry.path]);
    tree.insert(main_file.clone(), files[&entry.path].clone());
    tree.insert(HOST.into(), include_str!("support/ManyStarts.java").into());
    let companions = add_companions(&mut tree, files, entry);

    let workshop = builder.workshop(&tree, &javac)?;
    let compile_with = |others: &[String]| {
        let mut compiler = workshop.compiler(&javac.program);
        compiler.args(JVM.map(|flag| format!("-J{flag}")));
        compiler.args(JAVAC);
        compiler.args(["-sourcepath", "src", "-d", "classes", HOST, &main_file]);
        compiler.args(others);
        workshop.compile(compiler)
    };
    // A broken file that the game never uses does not count.
    if let Err(stop) = compile_with(&companions)
        && compile_with(&[]).is_err()
    {
        return Err(stop);
    }

    let class_path = env::join_paths(class_folders.iter().map(|folder| workshop.path(folder)))?;
    let mut java: Vec<OsString> = vec![javac.program.with_file_name("java").into()];
    java.extend(JVM.map(OsString::from));
    java.extend(["-Xmx128m".into(), "-cp".into(), class_path]);
    let mut host = java.clone();
    host.extend(["ship_course.ManyStarts".into(), main_class.clone().into()]);
    java.push(main_class.clone().into());

    let mut program = workshop.program(java, format!("java {}", text::quoted(&main_class)));
    program.host = Some(host);
    program.folder = workshop.folder(&format!("data/{}", entry.home()))?;
    Ok((workshop, program))
}

/// Adds the game's other files to the tree, and returns the paths of the ones that are neither backups nor tests.
fn add_companions(tree: &mut Files, files: &Files, entry: &Entry) -> Vec<String> {
    let mut likely = Vec::new();
    for path in entry.companions(files) {
        let (file, _) = place(path, &files[path]);
        if tree.contains_key(&file) {
            continue;
        }
        tree.insert(file.clone(), files[path].clone());
        if !entry.is_spare(path) {
            likely.push(file);
        }
    }
    likely
}

/// Any folder above a data file may be one that the student's editor puts on the class path.
fn resource_folders(data: &Files) -> BTreeSet<String> {
    let mut folders = BTreeSet::new();
    for path in data.keys() {
        for (end, _) in path.match_indices('/') {
            folders.insert(path[..end].to_string());
        }
    }
    folders
}

/// Returns the path at which Java wants the file, and the full name of the class with its `main`.
/// A file must be named after its public class, and lie in its package's folder.
fn place(path: &str, bytes: &[u8]) -> (String, String) {
    let code = entry::without_comments_and_texts(&text::decode(bytes));
    let package = match PACKAGE.captures(&code) {
        Some(found) => format!("{}.", &found[1]),
        None => String::new(),
    };
    let (public, with_main) = outermost_classes(&code);
    let file = kinds::without_suffix(files::name(path));
    let name = public.unwrap_or(files::stem(&file));
    let folders = package.replace('.', "/");
    (
        format!("src/{folders}{name}.java"),
        format!("{package}{}", with_main.unwrap_or(name)),
    )
}

/// Returns the name of the file's public class, and that of the class which holds `main`.
fn outermost_classes(code: &str) -> (Option<&str>, Option<&str>) {
    let mut public = None;
    let mut with_main = None;
    let mut current = None;
    let mut depth = 0;
    for found in OUTLINE.captures_iter(code) {
        if &found[0] == "{" {
            depth += 1;
        } else if &found[0] == "}" {
            depth -= 1;
        } else if let Some(class) = found.name("class") {
            if depth == 0 {
                current = Some(class.as_str());
                if public.is_none() && found.name("public").is_some() {
                    public = current;
                }
            }
        } else if depth == 0 {
            // With `main` outside any class, the whole file is one class that is named after it.
            return (None, None);
        } else if depth == 1 && (with_main.is_none() || current == public) {
            with_main = current;
        }
    }
    (public, with_main)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_after_its_public_class_in_its_package() {
        let code = b"package a.b; public class Sea { class In {} } class Go { void main() {} }";
        let (file, class) = place("x (1).java", code);
        assert_eq!([file, class], ["src/a/b/Sea.java", "a.b.Go"]);
    }

    #[test]
    fn a_compact_source_file_keeps_its_own_name() {
        let (file, class) = place("Game (1).java", b"public record Ship() {} void main() {}");
        assert_eq!([file, class], ["src/Game.java", "Game"]);
    }
}
