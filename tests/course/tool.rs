//! Runs the tool on folders that a test makes.

// The benchmarks use only some of these functions.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};
use std::{env, fs};

use tempfile::TempDir;

pub const TOOL: &str = env!("CARGO_BIN_EXE_ship_course");
pub const C: &str = include_str!("class/correct-c/game.c");
pub const PLAIN_GAME: &str = include_str!("plain_game.c");
pub const PYTHON: &str = include_str!("class/correct-python/game.py");
pub const JAVA: &str = include_str!("class/correct-java/ShipSinkingGame.java");
pub const JAVA_SHIP: &str = include_str!("class/correct-java/Ship.java");
pub const RUST: &str = include_str!("class/correct-rust/src/main.rs");
pub const RUST_FLEET: &str = include_str!("class/correct-rust/src/fleet.rs");
pub const EDITABLE: [&str; 4] = ["src/ship.rs", "src/cell.rs", "src/sea.rs", "src/game.rs"];
pub const PARTS: [&str; 9] = [
    "cell",
    "ship",
    "ship-list",
    "human",
    "ai",
    "board",
    "descriptions",
    "parser",
    "map-printer",
];

/// A temporary folder, with a space in its path.
pub struct Desk(TempDir);

/// What the tool printed on both streams, and its exit status.
pub struct Said {
    pub text: String,
    pub status: i32,
}

/// One row of `grades.csv`, by column.
pub type Row = BTreeMap<String, String>;

impl Desk {
    pub fn new() -> Desk {
        Desk(TempDir::with_prefix("my desk ").unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        self.write(name, changed(&self.read(name), &[(old, new)]));
    }

    /// Writes the reference's solution of the ten steps.
    pub fn solve(&self, folder: &str) {
        for path in EDITABLE {
            self.write(&format!("{folder}/{path}"), reference(path));
        }
    }

    /// Writes the reference's solution of these parts of Battleship.
    pub fn solve_project(&self, folder: &str, parts: &[&str]) {
        for path in parts.iter().map(|part| file_of(part)) {
            self.write(&format!("{folder}/{path}"), reference(&path));
        }
    }

    /// A rubric that gives one point to each of these checks.
    pub fn rubric(&self, assignment: &str, checks: &str) {
        let lines: String = checks
            .split(' ')
            .map(|check| format!("{check} = 1\n"))
            .collect();
        self.write(
            "rubric.toml",
            format!("assignment = \"{assignment}\"\n[points]\n{lines}"),
        );
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(TOOL);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path());
        command.env("SHIP_COURSE_CACHE", kept("cache"));
        if line.starts_with("grade ") && !cfg!(target_os = "linux") {
            command.arg("--unconfined");
        }
        command
    }

    pub fn run(&self, line: &str) -> Said {
        said(&mut self.command(line))
    }

    /// Runs the tool in one of the desk's folders.
    pub fn run_in(&self, folder: &str, line: &str) -> Said {
        said(self.command(line).current_dir(self.path(folder)))
    }

    /// Compiles C into `NAME.so`, with which a test can change the system calls that the tool sees.
    pub fn shared_library(&self, name: &str, code: &str) {
        let (source, library) = (format!("{name}.c"), format!("{name}.so"));
        self.write(&source, code);
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "-o", &library, &source, "-ldl"]);
        said(cc.current_dir(self.path(""))).has(0, &[]);
    }

    /// Empties `out` for another homework. The stored assessments stay, since they only save time.
    pub fn forget(&self) {
        for entry in fs::read_dir(self.path("out"))
            .into_iter()
            .flatten()
            .flatten()
        {
            if entry.file_name() != ".cache" {
                let path = entry.path();
                fs::remove_dir_all(&path)
                    .or_else(|_| fs::remove_file(&path))
                    .unwrap();
            }
        }
    }

    /// Grades into a new `out`, and returns the rows by student.
    pub fn grade(&self, arguments: &str) -> BTreeMap<String, Row> {
        self.forget();
        let said = self.run(&format!("grade --out out {arguments}"));
        assert!(said.status < 2, "{}", said.text);
        // This holds for every submission of every test.
        for file in fs::read_dir(self.path("out/feedback")).unwrap().flatten() {
            let feedback = fs::read_to_string(file.path()).unwrap();
            assert!(feedback.lines().count() <= 100, "{feedback}");
        }
        self.rows()
            .into_iter()
            .map(|row| (row["student"].clone(), row))
            .collect()
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut table = csv::Reader::from_path(self.path("out/grades.csv")).unwrap();
        table.deserialize().map(Result::unwrap).collect()
    }

    /// The scores in `out`, in the order of the students' names.
    pub fn scores(&self) -> Vec<String> {
        self.rows().iter().map(|row| row["score"].clone()).collect()
    }

    /// Every file below this folder, by its path.
    pub fn tree(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let all = walkdir::WalkDir::new(self.path(folder))
            .into_iter()
            .flatten();
        let files = all.filter(|entry| entry.file_type().is_file());
        files
            .map(|file| (file.path().into(), fs::read(file.path()).unwrap()))
            .collect()
    }

    /// Every file on the desk, without the hidden folders in which a run works.
    pub fn visible(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut all = self.tree("");
        all.retain(|path, _| {
            !path
                .iter()
                .any(|part| part == ".cache" || part == ".homework")
        });
        all
    }

    /// The visible files in `out`.
    pub fn published(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut all = self.visible();
        all.retain(|path, _| path.starts_with(self.path("out")));
        all
    }

    /// Copies a folder as `cp -r from/* to` does, without dates and hidden folders.
    pub fn copy(&self, from: &str, to: &str) {
        for (path, bytes) in self.visible() {
            if let Ok(below) = path.strip_prefix(self.path(from)) {
                self.write(&format!("{to}/{}", below.display()), bytes);
            }
        }
    }

    /// Sets a file's date back.
    pub fn age(&self, name: &str, minutes: u64) {
        let file = fs::File::options()
            .write(true)
            .open(self.path(name))
            .unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(60 * minutes))
            .unwrap();
    }

    pub fn feedback(&self, student: &str) -> String {
        self.read(&format!("out/feedback/{student}.txt"))
    }

    /// Cargo in a starter. All starters share one target folder, so that `rand` is built once.
    pub fn cargo(&self, folder: &str, line: &str) -> Said {
        static LAST: Mutex<Option<PathBuf>> = Mutex::new(None);
        let run = |line: &str| {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.args(line.split(' ')).current_dir(self.path(folder));
            cargo
                .env("CARGO_TARGET_DIR", kept("starters"))
                .env("CARGO_TERM_COLOR", "never");
            if let Ok(typed) = fs::File::open(self.path("typed")) {
                cargo.stdin(typed);
            }
            said(
                cargo
                    .env_remove("RUST_TEST_THREADS")
                    .env_remove("INSTA_UPDATE"),
            )
        };
        // They all have one name, so Cargo would take another starter's build for this one's.
        let mut last = LAST.lock().unwrap();
        if last.replace(self.path(folder)) != Some(self.path(folder)) {
            run("clean --quiet --package ship_sinking");
        }
        run(line)
    }
}

impl Said {
    /// The commands that it prints, without the tool's name.
    pub fn suggestions(&self) -> Vec<&str> {
        let lines = self.text.lines();
        lines
            .filter_map(|line| line.strip_prefix("    ship_course "))
            .collect()
    }

    /// The last of those commands.
    pub fn suggestion(&self) -> &str {
        self.suggestions().pop().expect(&self.text)
    }

    #[track_caller]
    pub fn has(&self, status: i32, words: &[&str]) {
        assert_eq!(self.status, status, "{}", self.text);
        has(&self.text, words);
    }
}

#[track_caller]
pub fn has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "{word:?} is not in:\n{text}");
    }
}

pub fn said(command: &mut Command) -> Said {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    // The tests share one cache, so any of them may have to fill it, or to wait for another.
    let waiting = "Waiting for another ship_course, which holds the lock on the cache.\n";
    let building = "Building rand and rand_chacha. They are kept for the next time.\n";
    Said {
        text: text.replace(waiting, "").replace(building, ""),
        status: output.status.code().unwrap(),
    }
}

/// A folder that outlasts the tests, for what is slow to build.
pub fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn file_of(part: &str) -> String {
    let folder = if part == "cell" {
        "src"
    } else {
        "src/battleship"
    };
    format!("{folder}/{}.rs", part.replace('-', "_"))
}

pub fn reference(path: &str) -> String {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
    text.unwrap().replace("\r\n", "\n")
}

#[track_caller]
pub fn changed(text: &str, changes: &[(&str, &str)]) -> String {
    let mut text = text.to_string();
    for (old, new) in changes {
        assert!(text.contains(old), "{old:?} is not there to change");
        text = text.replace(old, new);
    }
    text
}

/// Which rows of a large table a test runs. A plain `cargo test` leaves the rest to `-- --ignored`.
#[derive(Clone, Copy, PartialEq)]
pub enum Share {
    Few,
    Rest,
}

impl Share {
    pub fn of<T: Clone>(self, rows: &[T]) -> Vec<T> {
        let all = rows.iter().enumerate();
        let own = all.filter(|(index, _)| (index % 10 == 0) == (self == Share::Few));
        own.map(|(_, row)| row.clone()).collect()
    }
}

/// The functions that the first finding in this text calls wrong.
pub fn blamed(text: &str) -> Vec<&str> {
    let mut titles = text.lines().filter_map(|line| line.strip_prefix("wrong  "));
    let title = titles.find_map(|line| line.split_once(", in "));
    let names = title.into_iter().flat_map(|(names, _)| names.split(" or "));
    names.filter_map(|name| name.rsplit("::").next()).collect()
}

/// The Rust below the title of the first finding in this text.
pub fn case_in(text: &str) -> String {
    let lines = text
        .lines()
        .skip_while(|line| !(line.starts_with("wrong  ") && line.contains(", in ")));
    let case = lines.skip(1).take_while(|line| line.starts_with("    "));
    case.map(|line| format!("{line}\n")).collect()
}

/// The flags that give `rustc` the dependencies which the tool has built.
pub fn dependencies() -> Vec<String> {
    let folders = fs::read_dir(kept("cache"))
        .unwrap()
        .flatten()
        .map(|entry| entry.path());
    let built = folders.filter(|path| path.is_dir());
    let folder = built
        .max_by_key(|path| path.metadata().unwrap().modified().unwrap())
        .unwrap();
    let mut flags = vec![format!("-Ldependency={}", folder.display())];
    for entry in fs::read_dir(folder).unwrap().flatten() {
        let name = entry.file_name().to_string_lossy()[3..]
            .split('-')
            .next()
            .unwrap()
            .to_string();
        flags.push(format!("--extern={name}={}", entry.path().display()));
    }
    flags
}

/// The checks with 0 points, in alphabetical order.
pub fn failed(row: &Row) -> Vec<&str> {
    let is_check = |name: &str| !["student", "id", "score"].contains(&name);
    let failed = row
        .iter()
        .filter(|(name, points)| *points == "0" && is_check(name));
    failed.map(|(name, _)| name.as_str()).collect()
}

pub fn score(row: &Row) -> f64 {
    row["score"].parse().unwrap()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn unzipped(zip: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let count = zip.len();
    let file = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8_lossy(file.name_raw()).into(), bytes)
    };
    (0..count).map(file).collect()
}

/// Fails the test if one of these programs is missing, since it could then show nothing.
pub fn needs(programs: &[&str]) {
    for program in programs {
        let answer = Command::new(program).arg("--version").output();
        assert!(
            answer.is_ok_and(|said| said.status.success()),
            "This test needs {program}. Install it, or run .ci/run, which does."
        );
    }
}
