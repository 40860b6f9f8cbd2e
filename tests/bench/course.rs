//! Times `check` and `grade` against what they are held to, side by side in one run.
//!
//! `cargo bench --all-features --bench course` runs all parts.
//! For one, add `-- check`, `-- steps`, `-- game` or `-- languages`.

#[path = "../course/tool.rs"]
mod tool;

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
    if is_asked("steps") {
        rust_class("steps", &[30, 300]);
    }
    if is_asked("game") {
        rust_class("game", &[30]);
    }
    if is_asked("languages") {
        languages();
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
    let (mut builds, mut checks) = (Vec::new(), Vec::new());
    for round in 0..12 {
        let line = format!("self.hits += {round} + 1 - {round};");
        desk.write(
            "work/src/ship.rs",
            changed(&reference("src/ship.rs"), &[("self.hits += 1;", &line)]),
        );
        builds.push(seconds(|| {
            desk.cargo("work", "build", "bench-starter").has(0, &[])
        }));
        checks.push(seconds(|| desk.run("check work").has(0, &[])));
    }
    // The first round builds the dependencies.
    let [build, check] = [builds, checks].map(|mut times| {
        times[1..].sort_by(f64::total_cmp);
        times[6]
    });
    println!(
        "after a one-line edit: cargo build {build:.2} s, check {check:.2} s, allowed {:.2} s",
        2.0 * build + 0.5
    );
}

/// A correct submission whose code is unlike every other's, so that no result can be reused.
fn submit(desk: &Desk, assignment: &str, folder: &str, number: usize) {
    desk.run(&format!("starter {folder} --assignment {assignment}"));
    if assignment == "steps" {
        desk.solve(folder);
        let line = format!("self.hits += {number} + 1 - {number};");
        desk.edit(&format!("{folder}/src/ship.rs"), "self.hits += 1;", &line);
    } else {
        desk.write(&format!("{folder}/src/main.rs"), RUST);
        let fleet = changed(
            RUST_FLEET,
            &[("from_u64(seed)", &format!("from_u64(seed + {number})"))],
        );
        desk.write(&format!("{folder}/src/fleet.rs"), fleet);
    }
}

fn rust_class(assignment: &str, sizes: &[usize]) {
    let desk = Desk::new();
    println!("{assignment}:");
    submit(&desk, assignment, "warm-up/0", 0);
    grade(&desk, "warm-up", assignment);

    let libraries = dependencies();
    let mut each = 0.0;
    for &size in sizes {
        (0..size).for_each(|number| submit(&desk, assignment, &format!("{size}/{number}"), number));
        let floor = |half: std::ops::Range<usize>| {
            let one = |number| compile(&desk.path(&format!("{size}/{number}")), &libraries);
            seconds(|| half.into_par_iter().for_each(one))
        };
        // Half of the floor before and half after, in case the machine's speed drifts.
        let before = floor(0..size / 2);
        let (time, memory, scratch) = grade(&desk, &size.to_string(), assignment);
        let after = floor(size / 2..size);
        each = time / size as f64;
        println!(
            "  {size} submissions: {time:.1} s, {each:.2} s each, memory {memory} MB, scratch {scratch} MB"
        );
        println!(
            "    the floor: {before:.1} s + {after:.1} s; grading takes {:.2} times that",
            time / (before + after)
        );
    }

    let sample = 2;
    let fresh = seconds(|| {
        for number in 0..sample {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.arg("test").env_remove("CARGO_TARGET_DIR");
            said(cargo.current_dir(desk.path(&format!("30/{number}")))).has(0, &[]);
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
    let mut command = desk.command(&format!(
        "grade {class} --out out --assignment {assignment}"
    ));
    command
        .env("TMPDIR", desk.path("scratch"))
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let (mut memory, mut scratch) = (0, 0);
    let time = seconds(|| {
        let mut child = command.spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let peak = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?
                    .split_whitespace()
                    .next()?
                    .parse()
                    .ok()
            });
            memory = memory.max(peak.unwrap_or(0) >> 10);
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
    assert!(desk.rows().iter().all(|row| score(row) == 100.0));
    (time, memory, scratch)
}

/// The flags that give `rustc` the dependencies which the tool has built.
fn dependencies() -> Vec<String> {
    let folders = fs::read_dir(kept("cache"))
        .unwrap()
        .flatten()
        .map(|entry| entry.path());
    let built = folders.filter(|path| {
        path.file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with("rust-")
    });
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
        rustc("src/bin/ship_sinking_game.rs --extern=ship_sinking=target/libship_sinking.rlib");
    } else {
        rustc("src/main.rs");
    }
    fs::remove_dir_all(folder.join("target")).unwrap();
}

fn languages() {
    let (desk, size) = (Desk::new(), 10);
    for number in 0..size {
        let shifted = |code, seed: &str| changed(code, &[(seed, &format!("{number} + {seed}"))]);
        desk.write(&format!("C/{number}/game.c"), shifted(C, "strtoull("));
        desk.write(
            &format!("Python/{number}/game.py"),
            shifted(PYTHON, "int(sys.argv[2])"),
        );
        desk.write(
            &format!("Java/{number}/ShipSinkingGame.java"),
            shifted(JAVA, "Integer.parseInt(arguments[1])"),
        );
        desk.write(&format!("Java/{number}/Ship.java"), JAVA_SHIP);
    }
    for language in ["C", "Python", "Java"] {
        let (time, ..) = grade(&desk, language, "game");
        println!(
            "{language}: {:.2} s for each of {size} submissions",
            time / size as f64
        );
    }
}
