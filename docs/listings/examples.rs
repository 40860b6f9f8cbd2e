//! Each lesson in `examples` is short, and prints what its page shows.
//! So do the two programs with a bug, before and after each edit that the tutorial makes to them.

use crate::support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use support::Run;

#[test]
fn each_lesson_prints_its_snapshot_and_a_steps_fits_on_one_screen() {
    let mut lessons = 0;
    for file in fs::read_dir("examples").unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name.starts_with("step") || name == "find_the_bug" {
            let lines = fs::read_to_string(&path).unwrap().lines().count();
            assert!(lines <= 45, "{name} has {lines} lines");
        }
        if name != "ship_and_cell" && name != "find_the_bug" {
            let run = support::run_example(name);
            support::compare(name, &run.output, &run);
            lessons += 1;
        }
    }
    assert_eq!(lessons, 19);
}

const CINEMA: &str = include_str!("cinema_with_a_bug.rs");
const TILL: &str = include_str!("../../examples/find_the_bug.rs");

#[test]
fn the_cinema_panics() {
    let run = run_main("cinema_panics", CINEMA);
    insta::assert_snapshot!("cinema_panics", without_thread_number(&run.errors));
}

#[test]
fn the_cinemas_test_fails_and_shows_what_dbg_wrote() {
    let with_dbg = "
        dbg!(self.seats.len());
        dbg!(self.seats[row].len());
        self.seats[row][seat].guest().is_some()";
    let line = "self.seats[row][seat].guest().is_some()";
    let run = run_tests("cinema_dbg", &CINEMA.replace(line, with_dbg.trim()));
    assert_ne!(run.status, Some(0));

    // The first list of failures holds what each failed test has printed.
    let printed = run.output.split("failures:").nth(1).unwrap();
    insta::assert_snapshot!("cinema_dbg", without_thread_number(printed.trim()));
}

#[test]
fn the_mended_cinema_passes_its_test() {
    let mended = CINEMA.replace(
        "seats: vec![vec![Seat::new(); rows]; seats_in_a_row],",
        "seats: vec![vec![Seat::new(); seats_in_a_row]; rows],",
    );
    support::require_success(&run_tests("cinema_mended", &mended));
}

/// The test that the answer adds to the till.
const TEST_FOR_THE_TILL: &str = "
#[test]
fn the_fourth_ticket_is_the_first_free_one() {
    assert_eq!(cost(3), 3 * PRICE);
    assert_eq!(cost(4), 3 * PRICE);
}
";

#[test]
fn the_till_panics_and_only_a_new_test_finds_its_bug() {
    let errors = support::run_example("find_the_bug").errors;
    assert!(errors.contains("attempt to subtract with overflow"));
    support::require_success(&run_tests("till", TILL));

    let run = run_tests("till_tested", &format!("{TILL}{TEST_FOR_THE_TILL}"));
    assert!(run.output.contains("1 passed; 1 failed"), "{}", run.output);
}

#[test]
fn the_mended_till_sells_all_tickets_and_passes_both_tests() {
    let mended = TILL.replace("tickets % 4", "tickets / 4") + TEST_FOR_THE_TILL;
    support::require_success(&run_tests("till_mended_tests", &mended));
    let run = run_main("till_mended", &mended);
    support::compare("find_the_bug_mended", &run.output, &run);
}

fn run_main(name: &str, source: &str) -> Run {
    run_without_backtrace(&compile(name, source, "--crate-type=bin"))
}

fn run_tests(name: &str, source: &str) -> Run {
    run_without_backtrace(&compile(name, source, "--test"))
}

/// Compiles the source as `src/main.rs` in a folder of this name, and returns the program.
fn compile(name: &str, source: &str, kind: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("src/main.rs"), source).unwrap();
    let build = Command::new("rustc")
        .args(["--edition=2024", kind, "src/main.rs"])
        .current_dir(&folder)
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&build.stderr);
    assert!(build.status.success(), "{name} does not compile:\n{errors}");
    folder.join("main")
}

fn run_without_backtrace(program: &Path) -> Run {
    let mut command = Command::new(program);
    command.env_remove("RUST_BACKTRACE");
    command.env_remove("RUST_TEST_NOCAPTURE");
    support::run(&mut command, b"")
}

/// Newer versions of Rust write `thread 'main' (1234) panicked`, with another number each time.
fn without_thread_number(text: &str) -> String {
    let (before, after) = text.split_once(" panicked at ").unwrap();
    let end_of_name = before.rfind('\'').unwrap();
    let before = before[..=end_of_name].trim_start();
    format!("{before} panicked at {after}")
}
