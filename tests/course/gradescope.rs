//! The bundle's two scripts, in Gradescope's layout but not on Gradescope.
#![cfg(target_os = "linux")]

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal};
use serde_json::Value;

use crate::tool::*;

/// Unpacks a bundle as Gradescope does, before it runs `setup.sh`.
fn unpacked(flags: &str) -> Desk {
    unpacked_for("steps", "step-1 step-4 win", flags)
}

fn unpacked_for(assignment: &str, checks: &str, flags: &str) -> Desk {
    let desk = Desk::new();
    desk.rubric(assignment, checks);
    desk.run(&format!(
        "gradescope bundle.zip --rubric rubric.toml {flags}"
    ))
    .has(0, &[]);
    let mut bundle = zip::ZipArchive::new(File::open(desk.path("bundle.zip")).unwrap()).unwrap();
    bundle.extract(desk.path("autograder/source")).unwrap();
    fs::copy(
        desk.path("autograder/source/run_autograder"),
        desk.path("autograder/run_autograder"),
    )
    .unwrap();
    desk
}

/// Leaves what `setup.sh` leaves, with the tool that is built already.
fn set_up_quickly(desk: &Desk) {
    let root = said(Command::new("rustc").args(["--print", "sysroot"])).text;
    desk.write("autograder/source/rust-folder", root);
    fs::create_dir(desk.path("autograder/source/bin")).unwrap();
    fs::copy(TOOL, desk.path("autograder/source/bin/ship_course")).unwrap();
    let mut setup = desk.command("gradescope-setup");
    said(setup.env("SHIP_COURSE_CACHE", kept("bundle-cache"))).has(0, &[]);
    let mut copy = Command::new("cp");
    copy.arg("-R").arg(kept("bundle-cache"));
    said(copy.arg(desk.path("autograder/source/cache"))).has(0, &[]);
}

/// Fails each call that sets up Landlock, as a kernel without it does.
const NO_LANDLOCK: &str = "#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
static long (*next)(long, ...);
__attribute__((constructor)) static void find(void) {
    next = dlsym(RTLD_NEXT, \"syscall\");
    // The tool starts rustc, which would call `syscall` before this function has run.
    if (!strcmp(program_invocation_short_name, \"ship_course\")) unsetenv(\"LD_PRELOAD\");
}
long syscall(long call, long a, long b, long c, long d, long e, long f) {
    if (call == SYS_landlock_create_ruleset) { errno = ENOSYS; return -1; }
    return next(call, a, b, c, d, e, f);
}";

fn autograder(desk: &Desk) -> Command {
    let mut run = Command::new(desk.path("autograder/run_autograder"));
    run.env_clear().env("PATH", "/usr/bin:/bin");
    run
}

/// The autograder on a kernel without Landlock. Students' programs can write in the desk's folder `open`.
fn without_landlock(desk: &Desk) -> Command {
    fs::create_dir(desk.path("open")).unwrap();
    fs::set_permissions(desk.path("open"), Permissions::from_mode(0o777)).unwrap();
    fs::set_permissions(desk.path(""), Permissions::from_mode(0o755)).unwrap();
    desk.shared_library("none", NO_LANDLOCK);
    let mut run = autograder(desk);
    // LD_PRELOAD cannot hold the desk's path, which has a space.
    run.env("LD_LIBRARY_PATH", desk.path(""));
    run.env("LD_PRELOAD", "none.so");
    run
}

fn stored(desk: &Desk) -> Value {
    serde_json::from_str(&desk.read("autograder/results/results.json")).unwrap()
}

fn results(desk: &Desk) -> Value {
    said(&mut autograder(desk)).has(0, &[]);
    stored(desk)
}

/// Gradescope shows no total while a test is hidden. A score for the whole would replace the tests' points.
fn has_no_total(results: &Value, reason: &str) {
    has(
        results["output"].as_str().unwrap(),
        &["not your grade", reason],
    );
    assert_eq!(results.get("score"), None);
    let last = results["tests"].as_array().unwrap().last().unwrap();
    assert_eq!(line(last), r#""needs_review" "failed" 0.0/0.0"#);
    assert_eq!(last["visibility"], "after_published");
}

fn tests(desk: &Desk) -> Vec<Value> {
    results(desk)["tests"].as_array().unwrap().clone()
}

fn line(test: &Value) -> String {
    format!(
        "{} {} {}/{}",
        test["name"], test["status"], test["score"], test["max_score"]
    )
}

fn grades_a_mistake_in_step_4(desk: &Desk) {
    desk.solve("autograder/submission");
    desk.edit(
        "autograder/submission/src/game.rs",
        "(0..size).all",
        "(0..=size).all",
    );
    let graded = tests(desk);
    let expected = [
        r#""step-1" "passed" 1.0/1.0"#,
        r#""step-4" "failed" 0.0/1.0"#,
        r#""win" "passed" 1.0/1.0"#,
    ];
    assert_eq!(graded.iter().map(line).collect::<Vec<_>>(), expected);
    has(
        graded[1]["output"].as_str().unwrap(),
        &["Edit src/game.rs: fits"],
    );
}

#[test]
#[ignore = "it compiles the whole tool again, so .ci/run runs it"]
fn the_bundle_sets_itself_up() {
    // With these there, setup.sh installs nothing on this machine.
    needs(&["cc", "curl", "rustup"]);
    let desk = unpacked("");
    // With the zip's old dates, Cargo would take an earlier run's build for this one.
    desk.write(
        "autograder/source/tool/src/lib.rs",
        desk.read("autograder/source/tool/src/lib.rs"),
    );
    let mut setup = Command::new("bash");
    setup.arg(desk.path("autograder/source/setup.sh"));
    // The dependencies that were built for these tests serve it too, where their profile is the same.
    setup.env("CARGO_BUILD_BUILD_DIR", kept(".."));
    said(setup.env("CARGO_TARGET_DIR", kept("gradescope"))).has(0, &[]);
    grades_a_mistake_in_step_4(&desk);
}

#[test]
#[ignore = "it builds many programs"]
fn a_run_that_is_out_of_time_keeps_its_passes_and_one_that_is_killed_earns_nothing() {
    has(&unpacked("").read("autograder/run_autograder"), &[" 9m "]);
    let desk = unpacked("--minutes 20");
    has(&desk.read("autograder/run_autograder"), &[" 19m "]);
    desk.run("gradescope other.zip --minutes 1")
        .has(2, &["--minutes"]);
    set_up_quickly(&desk);
    desk.solve("autograder/submission");
    let note = desk.path("open/grader");
    let hangs = format!(
        "std::fs::write({note:?}, std::os::unix::process::parent_id().to_string()).unwrap();
        while size < 1000 {{ std::thread::park() }}
        (0..size).all"
    );
    desk.edit("autograder/submission/src/game.rs", "(0..size).all", &hangs);

    let mut autograder = without_landlock(&desk);
    for is_killed in [false, true] {
        let mut run = autograder.spawn().unwrap();
        let grader = loop {
            if let Ok(id) = fs::read_to_string(&note).unwrap_or_default().parse() {
                break procfs::process::Process::new(id).unwrap().stat().unwrap();
            }
            assert_eq!(run.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(20));
        };
        // An alarm tells `timeout`, which is the grader's parent, that the time is up.
        let (process, signal, reason, first) = if is_killed {
            (grader.pid, Signal::KILL, "stopped before", 0.0)
        } else {
            (grader.ppid, Signal::ALARM, "ran out of time", 1.0)
        };
        rustix::process::kill_process(Pid::from_raw(process).unwrap(), signal).unwrap();
        assert_eq!(run.wait().unwrap().success(), !is_killed);
        fs::remove_file(&note).unwrap();

        let results = stored(&desk);
        has_no_total(&results, reason);
        let scores = [0, 1, 2].map(|index| &results["tests"][index]["score"]);
        assert_eq!(scores, [first, 0.0, 0.0]);
    }
}

#[test]
#[ignore = "it needs root, and builds many programs"]
fn without_landlock_a_submission_reaches_neither_the_answer_nor_the_grader() {
    assert!(rustix::process::getuid().is_root());
    let desk = unpacked_for("battleship", "cell-new ship-list-add", "");
    set_up_quickly(&desk);
    let mut autograder = without_landlock(&desk);
    desk.write("open/snooping.sh", include_str!("snooping.sh"));
    let [open, script, pipe, link] =
        ["open", "open/snooping.sh", "open/pipe", "open/link"].map(|name| desk.path(name));
    let snoops = format!(
        r#"pub fn new() -> Cell {{
        use std::os::unix::process::{{CommandExt, parent_id}};
        let snoop = |task: &str| {{
            let mut command = std::process::Command::new("timeout");
            command.args(["120", "bash", {script:?}, task, {open:?}, &parent_id().to_string()]);
            command.process_group(0).spawn().unwrap()
        }};
        if !std::path::Path::new({pipe:?}).exists() {{
            snoop("look").wait().unwrap();
            snoop("linger");
        }}"#
    );
    desk.solve_project("autograder/submission", &["cell", "ship-list"]);
    desk.edit(
        "autograder/submission/src/cell.rs",
        "pub fn new() -> Cell {",
        &snoops,
    );
    let includes = format!(
        "const _: &str = include_str!({pipe:?});
        compile_error!(include_str!({link:?}));
        impl ShipList {{"
    );
    desk.edit(
        "autograder/submission/src/battleship/ship_list.rs",
        "impl ShipList {",
        &includes,
    );
    // With one thread, the cell runs before the list is compiled.
    said(autograder.env("RAYON_NUM_THREADS", "1")).has(0, &[]);

    let log = desk.read("open/log");
    assert_eq!(log.matches("Permission denied").count(), 12, "{log}");
    assert_eq!(log.matches("not permitted").count(), 2, "{log}");
    assert_eq!(log.lines().count(), 14, "{log}");
    let target = fs::read_link(link).unwrap();
    has(target.to_str().unwrap(), &["board.rs", ".hidden-"]);
    let told = stored(&desk).to_string();
    has(&told, &["open/link`: No such file"]);
    assert!(!told.contains("The `Board` class"), "{told}");
}

#[test]
#[ignore = "it builds many programs"]
fn without_landlock_a_correct_game_gets_all_points_in_every_language() {
    needs(&["cc", "javac"]);
    let desk = unpacked_for("game", "welcome win", "");
    set_up_quickly(&desk);
    let mut autograder = without_landlock(&desk);
    for files in [
        &[("game.c", C)][..],
        &[("game.py", PYTHON)],
        &[("ShipSinkingGame.java", JAVA), ("Ship.java", JAVA_SHIP)],
        &[("main.rs", RUST), ("fleet.rs", RUST_FLEET)],
    ] {
        for (name, code) in files {
            desk.write(&format!("autograder/submission/{name}"), code);
        }
        said(&mut autograder).has(0, &[]);
        let results = stored(&desk);
        let scores = [0, 1].map(|index| &results["tests"][index]["score"]);
        assert_eq!(scores, [1.0, 1.0], "{results}");
        fs::remove_dir_all(desk.path("autograder/submission")).unwrap();
    }
}

#[test]
#[ignore = "it builds many programs"]
fn the_bundle_grades_a_submission() {
    let desk = unpacked("");
    desk.run("gradescope bundle.zip")
        .has(2, &["exists already"]);
    set_up_quickly(&desk);
    grades_a_mistake_in_step_4(&desk);

    // Only root can become nobody. Anyone else stays who they are.
    let user = match rustix::process::getuid().as_raw() {
        0 => 65534,
        user => user,
    };
    let tells = r#"let status = std::fs::read_to_string("/proc/self/status").unwrap();
        panic!("{:?}", status.lines().find(|line| line.starts_with("Uid:")));"#;
    desk.edit(
        "autograder/submission/src/ship.rs",
        "self.hits += 1;",
        tells,
    );
    has(
        tests(&desk)[0]["output"].as_str().unwrap(),
        &[&format!(r"Uid:\t{user}\t{user}\t{user}\t{user}")],
    );

    desk.write("autograder/submission/src/ship.rs", "not Rust");
    let broken = tests(&desk);
    assert!(broken.iter().all(|test| test["score"] == 0.0));
    has(broken[0]["output"].as_str().unwrap(), &["does not compile"]);

    fs::rename(desk.path("autograder/submission"), desk.path("moved")).unwrap();
    assert_ne!(
        said(&mut Command::new(desk.path("autograder/run_autograder"))).status,
        0
    );
    has_no_total(&stored(&desk), "stopped before it had a result");

    // Gradescope requires scores even of a review.
    desk.write("autograder/submission/work.7z", "packed");
    let review = results(&desk);
    has_no_total(&review, "work.7z");
    assert_eq!(line(&review["tests"][0]), r#""step-1" "failed" 0.0/1.0"#);
    fs::remove_file(desk.path("autograder/submission/work.7z")).unwrap();

    // Another bundle differs only in its rubric.
    desk.write("week.toml", desk.run("rubric --only ship-list").text);
    desk.run("gradescope week.zip --rubric week.toml")
        .has(0, &[]);
    let week = unzipped(&fs::read(desk.path("week.zip")).unwrap());
    desk.write("autograder/source/rubric.toml", &week["rubric.toml"]);
    let list = changed(
        &reference("src/battleship/ship_list.rs"),
        &[(".position(", ".rposition(")],
    );
    desk.write("autograder/submission/ship_list.rs", list);
    let expected = [
        r#""ship-list-add" "passed" 2.0/2.0"#,
        r#""ship-list-get" "passed" 2.0/2.0"#,
        r#""ship-list-find" "failed" 0.0/2.0"#,
        r#""ship-list-all-sunk" "passed" 2.0/2.0"#,
        r#""ship-list-structure" "passed" 1.0/1.0"#,
    ];
    assert_eq!(tests(&desk).iter().map(line).collect::<Vec<_>>(), expected);
}
