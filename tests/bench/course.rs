//! Times `check` and `grade` against what they are held to, side by side in one run.
//!
//! `cargo bench --all-features --bench course` runs all parts.
//! For one, add `-- check`, `-- parts`, `-- week`, `-- steps`, `-- game`, `-- names`, `-- copies`, `-- rerun`, `-- languages` or one such as `-- Java`.

#[path = "../course/tool.rs"]
mod tool;

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use rayon::prelude::*;
use tool::*;

fn main() {
    let asked: Vec<String> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let is_asked = |part: &str| asked.is_empty() || asked.iter().any(|word| word == part);
    println!("{} cores", rayon::current_num_threads());
    if is_asked("check") {
        check();
    }
    if is_asked("parts") {
        parts();
    }
    if is_asked("week") {
        rust_class("battleship");
    }
    if is_asked("steps") {
        rust_class("steps");
    }
    if is_asked("game") {
        rust_class("game");
    }
    if is_asked("names") {
        names();
    }
    if is_asked("copies") {
        copies();
    }
    if is_asked("rerun") {
        rerun();
    }
    for language in ["C", "Rust", "Python", "Java"] {
        if is_asked("languages") || is_asked(language) {
            class_in(language);
        }
    }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

fn check() {
    let desk = Desk::new();
    desk.run("starter work");
    desk.solve("work");
    let mut watcher = desk.command("check watched --watch");
    desk.run("starter watched");
    desk.solve("watched");
    let mut watcher = watcher.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines();
    let mut wait_for = |words: &str| assert!(lines.any(|line| line.unwrap().contains(words)));
    wait_for("Watching");
    let baseline = env::var_os("SHIP_COURSE_BASELINE");
    let mut times = [const { Vec::new() }; 4];
    for round in 0..12 {
        let line = format!("self.hits += {round} + 1 - {round};");
        let ship = changed(&reference("src/ship.rs"), &[("self.hits += 1;", &line)]);
        desk.write("work/src/ship.rs", &ship);
        times[0].push(seconds(|| desk.cargo("work", "build").has(0, &[])));
        times[1].push(seconds(|| desk.run("check work").has(0, &[])));
        times[2].push(seconds(|| {
            desk.write("watched/src/ship.rs", &ship);
            wait_for("step-1 passes.");
        }));
        wait_for("Watching");
        times[3].extend(baseline.iter().map(|tool| {
            seconds(|| said(Command::new(tool).arg("check").arg(desk.path("work"))).has(0, &[]))
        }));
    }
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    println!("after a one-line edit:");
    let names = [
        "cargo build",
        "check",
        "--watch, the step at hand",
        "the baseline's check",
    ];
    for (name, times) in names
        .iter()
        .zip(&mut times)
        .filter(|(_, times)| !times.is_empty())
    {
        // The first round builds the dependencies.
        times[1..].sort_by(f64::total_cmp);
        println!("  {name}: {:.2} s", times[6]);
    }
}

/// Each part of Battleship in turn is edited, with the whole project written.
fn parts() {
    let desk = Desk::new();
    desk.run("starter work --assignment battleship");
    desk.solve_project("work", &PARTS);
    println!("after a one-line edit, cargo build and check --only:");
    for part in PARTS {
        let mut times = [const { Vec::new() }; 3];
        for round in 0..8 {
            desk.write(&format!("work/{}", file_of(part)), numbered(part, round));
            times[0].push(seconds(|| desk.cargo("work", "build").has(0, &[])));
            times[1].push(seconds(|| {
                desk.run(&format!("check work --only {part}")).has(0, &[])
            }));
            let tool = env::var_os("SHIP_COURSE_BASELINE").unwrap_or(TOOL.into());
            let mut baseline = Command::new(tool);
            baseline
                .args(["check", "--only", part])
                .current_dir(desk.path("work"));
            times[2].push(seconds(|| said(&mut baseline).has(0, &[])));
        }
        // The first round may build the dependencies.
        let [build, check, baseline] = times.map(|mut times| {
            times[1..].sort_by(f64::total_cmp);
            times[4]
        });
        println!(
            "  {part}: {build:.2} s, {check:.2} s, where {:.2} s are allowed and the baseline takes {baseline:.2} s",
            2.0 * build + 0.5
        );
    }
    println!(
        "  all parts: {:.2} s",
        seconds(|| desk.run("check work").has(0, &[]))
    );
}

/// The reference's class, with a line in its constructor that has this number.
fn numbered(part: &str, number: usize) -> String {
    let mut code = reference(&file_of(part));
    let start = code.find("pub fn new(").unwrap();
    let body = start + code[start..].find("{\n").unwrap() + 1;
    code.insert_str(body, &format!(" std::hint::black_box({number});"));
    code
}

/// All but the compiling and playing: a Blackboard download of receipts and reports, with its gradebook.
fn names() {
    let time = |size: usize| {
        let desk = Desk::new();
        let mut book = String::from("Username,Ships [Total Pts: 10 Score] |7\n");
        for number in 0..size {
            let start = format!("class/Ships_{number}_attempt_2026-03-01-10-00-00");
            desk.write(&format!("{start}.txt"), format!("Name: Student ({number})"));
            desk.write(&format!("{start}_report.pdf"), "");
            book += &format!("{number},\n");
        }
        desk.write("book.csv", book);
        let line = "grade class --out out --assignment game --gradebook book.csv";
        let mut times = [0; 5].map(|_| {
            let _ = fs::remove_dir_all(desk.path("out"));
            seconds(|| desk.run(line).has(0, &[&format!("{size} new scores")]))
        });
        times.sort_by(f64::total_cmp);
        times[2]
    };
    let (few, many) = (time(300), time(3_000));
    println!(
        "names: {few:.2} s for 300, {many:.2} s for 3,000, a ratio of {:.1}",
        many / few
    );
}

/// The search for copies alone: a class in a language that is not built, with and without a name that is compared.
fn copies() {
    let code = EDITABLE.map(reference).concat();
    for size in [300, 3_000] {
        let desk = Desk::new();
        for number in 0..size {
            let own = format!("{code}int pair = {};", number / 2);
            desk.write(&format!("cpp/{number}/game.cpp"), &own);
            desk.write(&format!("other/{number}/game.other"), &own);
        }
        let mut times = [const { Vec::new() }; 2];
        for _ in 0..5 {
            for (class, times) in ["cpp", "other"].iter().zip(&mut times) {
                let _ = fs::remove_dir_all(desk.path("out"));
                let words: &[&str] = if *class == "cpp" {
                    &["game.cpp: 0; 1\n"]
                } else {
                    &[]
                };
                let line = format!("grade {class} --out out --assignment game");
                times.push(seconds(|| desk.run(&line).has(1, words)));
            }
        }
        let [with, without] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[2]
        });
        println!("copies among {size}: {with:.2} s, and {without:.2} s without the search");
    }
}

/// A rerun without new work, on a Canvas download with marks and a gradebook. Only the notes differ, so little is built.
fn rerun() {
    let baseline = env::var_os("SHIP_COURSE_BASELINE");
    for size in [300, 3_000] {
        let desk = Desk::new();
        let mut book = String::from("Student,ID,Section,Ships (8)\nPoints Possible,,,20\n");
        let mut marks = String::from("id,adjustment\n");
        let code = EDITABLE.map(reference);
        let mut files = Vec::new();
        for id in 1000..1000 + size {
            for (path, code) in EDITABLE.iter().zip(&code) {
                files.push((
                    format!("s_{id}_9{id}_{}", &path[4..]),
                    format!("{code}// {}", id % 10),
                ));
            }
            book += &format!("Student {id},{id},A,\n");
            marks += &format!("{id},-0.5\n");
        }
        let files: Vec<(&str, &[u8])> = files
            .iter()
            .map(|(name, code)| (name.as_str(), code.as_bytes()))
            .collect();
        desk.write("download.zip", zipped(&files));
        desk.write("book.csv", book);
        desk.write("marks.csv", &marks);
        desk.write("baseline.csv", marks);
        desk.rubric("steps", "step-1");
        let whole = "download.zip --rubric rubric.toml --gradebook book.csv";
        let mut runs = vec![
            (
                "with the download",
                TOOL.into(),
                format!("{whole} --marks marks.csv --out out"),
            ),
            (
                "the folder alone",
                TOOL.into(),
                "--out out --gradebook book.csv".into(),
            ),
        ];
        runs.extend(baseline.clone().map(|tool| {
            (
                "the baseline",
                tool,
                format!("{whole} --marks baseline.csv --out baseline"),
            )
        }));
        let mut times = vec![Vec::new(); runs.len()];
        let mut memory = vec![0; runs.len()];
        for _ in 0..6 {
            for (index, (_, tool, flags)) in runs.iter().enumerate() {
                let mut command = Command::new(tool);
                command
                    .arg("grade")
                    .args(flags.split(' '))
                    .current_dir(desk.path(""));
                command
                    .env("SHIP_COURSE_CACHE", kept("cache"))
                    .stdout(Stdio::null())
                    .stderr(Stdio::null());
                times[index].push(seconds(|| {
                    let mut child = command.spawn().unwrap();
                    while child.try_wait().unwrap().is_none() {
                        memory[index] = peak_memory(child.id()).unwrap_or(memory[index]);
                        thread::sleep(Duration::from_millis(10));
                    }
                    assert!(child.wait().unwrap().success());
                }));
            }
        }
        println!("a rerun of {size}:");
        for (index, (name, ..)) in runs.iter().enumerate() {
            // The first round grades.
            times[index][1..].sort_by(f64::total_cmp);
            println!("  {name}: {:.2} s, {} MB", times[index][3], memory[index]);
        }
    }
}

/// The most memory that a running process has used, in MB.
fn peak_memory(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.split_whitespace().next()?.parse::<u64>().ok()? >> 10)
}

/// The week with the most to build and to run.
const WEEK: [&str; 2] = ["human", "ai"];

/// A correct submission whose code is unlike every other's, so that no result can be reused.
fn submit(desk: &Desk, assignment: &str, folder: &str, number: usize) {
    desk.run(&format!("starter {folder} --assignment {assignment}"));
    if assignment == "steps" {
        desk.solve(folder);
        let line = format!("self.hits += {number} + 1 - {number};");
        desk.edit(&format!("{folder}/src/ship.rs"), "self.hits += 1;", &line);
    } else if assignment == "battleship" {
        desk.solve_project(folder, &PARTS);
        for part in WEEK {
            desk.write(
                &format!("{folder}/{}", file_of(part)),
                numbered(part, number),
            );
        }
    } else {
        desk.write(&format!("{folder}/src/main.rs"), RUST);
        let fleet = changed(
            RUST_FLEET,
            &[("from_u64(seed)", &format!("from_u64(seed + {number})"))],
        );
        desk.write(&format!("{folder}/src/fleet.rs"), fleet);
    }
}

fn rust_class(assignment: &str) {
    let desk = Desk::new();
    println!("{assignment}:");
    submit(&desk, assignment, "warm-up/0", 0);
    grade(&desk, "warm-up", assignment);

    let libraries = dependencies();
    let size = 30;
    (0..size).for_each(|number| submit(&desk, assignment, &format!("{size}/{number}"), number));
    let floor = |half: std::ops::Range<usize>| {
        let one = |number| compile(&desk.path(&format!("{size}/{number}")), &libraries);
        seconds(|| half.into_par_iter().for_each(one))
    };
    // Half of the floor before and half after, in case the machine's speed drifts.
    let before = floor(0..size / 2);
    let (time, memory, scratch) = grade(&desk, &size.to_string(), assignment);
    let after = floor(size / 2..size);
    let each = time / size as f64;
    println!(
        "  {size} submissions: {time:.1} s, {each:.2} s each, memory {memory} MB, scratch {scratch} MB"
    );
    println!(
        "    the floor: {before:.1} s + {after:.1} s; grading takes {:.2} times that",
        time / (before + after)
    );

    let sample = 2;
    let fresh = seconds(|| {
        for number in 0..sample {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.arg("test").env_remove("CARGO_TARGET_DIR");
            said(cargo.current_dir(desk.path(&format!("{size}/{number}")))).has(0, &[]);
        }
    }) / sample as f64;
    println!(
        "  a fresh cargo test: {fresh:.1} s each, so grading is {:.0} times faster",
        fresh / each
    );
}

/// The seconds, and the peaks of the tool's own memory and of its scratch space in MB.
fn grade(desk: &Desk, class: &str, assignment: &str) -> (f64, u64, u64) {
    let _ = fs::remove_dir_all(desk.path("out"));
    fs::create_dir_all(desk.path("scratch")).unwrap();
    let mut rubric = desk.command(&format!("rubric --assignment {assignment}"));
    if assignment == "battleship" {
        rubric.args(WEEK.map(|part| format!("--only={part}")));
    }
    desk.write("rubric.toml", said(&mut rubric).text);
    let mut command = desk.command(&format!("grade {class} --out out --rubric rubric.toml"));
    command
        .env("TMPDIR", desk.path("scratch"))
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let (mut memory, mut scratch) = (0, 0);
    let time = seconds(|| {
        let mut child = command.spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            memory = peak_memory(child.id()).unwrap_or(memory);
            let files = walkdir::WalkDir::new(desk.path("scratch"))
                .into_iter()
                .flatten();
            scratch = scratch.max(
                files
                    .flat_map(|file| file.metadata())
                    .map(|data| data.len())
                    .sum::<u64>()
                    >> 20,
            );
            thread::sleep(Duration::from_millis(100));
        }
    });
    assert!(
        desk.rows()
            .iter()
            .all(|row| row["score"] == row["max_score"])
    );
    (time, memory, scratch)
}

/// The floor: the student's library and game, without debug information, Cargo, examples or runs.
fn compile(folder: &Path, libraries: &[String]) {
    let rustc = |arguments: &str| {
        let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
        rustc.args([
            "--edition=2024",
            "--cap-lints=allow",
            "-Cembed-bitcode=no",
            "--out-dir=target",
        ]);
        said(
            rustc
                .args(libraries)
                .args(arguments.split(' '))
                .current_dir(folder),
        )
        .has(0, &[]);
    };
    if folder.join("src/lib.rs").exists() {
        rustc("src/lib.rs --crate-type=lib --crate-name=ship_sinking");
        let games = ["src/bin/ship_sinking_game.rs", "src/bin/battleship.rs"];
        let game = games
            .iter()
            .find(|path| folder.join(path).exists())
            .unwrap();
        rustc(&format!(
            "{game} --extern=ship_sinking=target/libship_sinking.rlib"
        ));
    } else {
        rustc("src/main.rs");
    }
    fs::remove_dir_all(folder.join("target")).unwrap();
}

/// A class of correct games in one language, beside its compiler and 40 starts of each program.
/// With `SHIP_COURSE_BASELINE` set to another build of the tool, that one grades `game` too.
fn class_in(language: &str) {
    let desk = Desk::new();
    desk.write("answers", "n\nq\n");
    let (compiler, program) = submit_class(&desk, language);
    let floor = || {
        let one = |number| {
            let folder = desk.path(&format!("class/{number}"));
            let build = desk.path(&format!("build/{number}"));
            fs::create_dir_all(&build).unwrap();
            for file in fs::read_dir(folder).unwrap().flatten() {
                fs::copy(file.path(), build.join(file.file_name())).unwrap();
            }
            start(&compiler, &build, &desk);
            (0..STARTS).for_each(|_| start(&program, &build, &desk));
        };
        seconds(|| (0..CLASS).into_par_iter().for_each(one))
    };
    let time = |tool: &OsStr, assignment: &str| {
        let _ = fs::remove_dir_all(desk.path("out"));
        let mut command = Command::new(tool);
        command.args(["grade", "class", "--out", "out", "--assignment", assignment]);
        command
            .env("SHIP_COURSE_CACHE", kept("cache"))
            .current_dir(desk.path(""));
        let time = seconds(|| said(&mut command).has(0, &[]));
        for row in desk.rows() {
            assert_eq!(score(&row), 100.0, "{}", desk.feedback(&row["student"]));
        }
        time
    };
    let baseline = env::var_os("SHIP_COURSE_BASELINE");
    let mut rounds = [const { Vec::new() }; 4];
    for _ in 0..3 {
        rounds[0].push(floor());
        rounds[1].push(time(TOOL.as_ref(), "game"));
        rounds[2].push(time(TOOL.as_ref(), "game-own-words"));
        // One round of a slow baseline is enough.
        let is_due = rounds[3]
            .first()
            .is_none_or(|first| *first < 2.0 * rounds[1][0]);
        rounds[3].extend(
            baseline
                .iter()
                .filter(|_| is_due)
                .map(|tool| time(tool, "game")),
        );
    }
    let names = [
        "the compiler and 40 starts",
        "game",
        "game-own-words",
        "the baseline's game",
    ];
    println!("{language}, {CLASS} submissions:");
    for (name, mut times) in names.into_iter().zip(rounds) {
        times.sort_by(f64::total_cmp);
        if let Some(each) = times.get(times.len() / 2).map(|time| time / CLASS as f64) {
            println!("  {name}: {each:.2} s each, {:.1} min for 300", 5.0 * each);
        }
    }
}

const CLASS: usize = 12;
const STARTS: usize = 40;

/// Writes games that take a seed if they get one. Returns the words that compile one, and start it.
fn submit_class(desk: &Desk, language: &str) -> (Vec<String>, Vec<String>) {
    for number in 0..CLASS {
        let write = |name: &str, code: &str, seed: &str, shifted: &str| {
            let shifted = shifted.replace('#', &number.to_string());
            desk.write(
                &format!("class/{number}/{name}"),
                changed(code, &[(seed, &shifted)]),
            );
        };
        match language {
            "C" => write(
                "game.c",
                &changed(C, &[("<stdio.h>", "<stdio.h>\n#include <time.h>")]),
                "10) : 1;",
                "10) + # : time(0);",
            ),
            "Python" => write(
                "game.py",
                PYTHON,
                "int(sys.argv[2])",
                "int(sys.argv[2]) + # if sys.argv[1:] else None",
            ),
            "Java" => {
                let seed = "arguments.length > 1 ? Integer.parseInt(arguments[1]) + #L : System.nanoTime()";
                write(
                    "ShipSinkingGame.java",
                    JAVA,
                    "Integer.parseInt(arguments[1])",
                    seed,
                );
                desk.write(&format!("class/{number}/Ship.java"), JAVA_SHIP);
            }
            _ => {
                write(
                    "main.rs",
                    RUST,
                    "unwrap().parse().unwrap());",
                    "map_or(rand::random(), |seed| seed.parse::<u64>().unwrap() + #));",
                );
                desk.write(&format!("class/{number}/fleet.rs"), RUST_FLEET);
            }
        }
    }
    let words = |line: &str| Vec::from_iter(line.split(' ').map(String::from));
    match language {
        "C" => (words("cc -o game game.c"), words("./game")),
        "Java" => (
            words("javac Ship.java ShipSinkingGame.java"),
            words("java ShipSinkingGame"),
        ),
        "Python" => {
            // A version manager's stand-in would make each start slower.
            let python =
                said(Command::new("python3").args(["-c", "import sys; print(end=sys.executable)"]))
                    .text;
            let with = |line| [vec![python.clone()], words(line)].concat();
            (with("-m py_compile game.py"), with("game.py"))
        }
        _ => {
            desk.grade("class --assignment game");
            let rustc = Path::new(env!("CARGO"))
                .with_file_name("rustc")
                .display()
                .to_string();
            (
                [vec![rustc], words("--edition=2024 main.rs"), dependencies()].concat(),
                words("./main"),
            )
        }
    }
}

/// Runs a compiler, or a game up to its first sea and a `q`.
fn start(words: &[String], folder: &Path, desk: &Desk) {
    let mut command = Command::new(if words[0].starts_with("./") {
        folder.join(&words[0])
    } else {
        words[0].clone().into()
    });
    command.args(&words[1..]).current_dir(folder);
    said(command.stdin(fs::File::open(desk.path("answers")).unwrap())).has(0, &[]);
}
