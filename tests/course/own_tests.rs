//! The check `own-tests`, which judges a student's tests by the planted bugs that they catch.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::tool::*;

const ALL: &str = include_str!("own_tests/all.rs");
const MINE: &str = "work/tests/mine.rs";
const SNAPSHOT_FILE: &str = "tests/snapshots/mine__play_mode_hides_the_ships.snap";
const SNAPSHOT: &str = "---\nsource: tests/mine.rs\n---\n  0 1 2\n0 . . .\n1 . . .\n";
const CHECK: &str = "check work --only own-tests";
const OFFER: &str = "check --only own-tests";

/// A starter with these tests, in which no function is written.
fn with_tests(tests: &str) -> Desk {
    let desk = Desk::new();
    desk.run("starter work");
    desk.write(MINE, tests);
    desk.write(&format!("work/{SNAPSHOT_FILE}"), SNAPSHOT);
    desk
}

/// The tests that catch every bug, with only those switched on whose indexes are `kept`.
fn only(kept: impl Fn(usize) -> bool) -> String {
    let mut parts = ALL.split("#[test]");
    let mut code = parts.next().unwrap().to_string();
    for (index, test) in parts.enumerate() {
        if kept(index) {
            code += &format!("#[test]{test}");
        }
    }
    code
}

fn one_test(body: &str) -> String {
    format!("{}#[test]\nfn my_test() {{\n{body}\n}}\n", only(|_| false))
}

#[test]
fn good_tests_catch_every_bug_although_the_students_code_does_not_compile() {
    let desk = with_tests(ALL);
    desk.write("work/src/sea.rs", "This is no Rust.");
    let said = desk.run(CHECK);
    said.has(0, &["Your tests catch 12 of 12 planted bugs.\n"]);
    assert_eq!(said.text.matches("12 of 12").count(), 1);
}

#[test]
fn ten_bugs_are_enough_and_nine_are_not() {
    let desk = with_tests(&only(|index| index < 10));
    let figure = "Your tests catch 10 of 12 planted bugs. One that they miss is in `Sea::shoot`.";
    desk.run(CHECK).has(0, &[figure]);
    desk.write(MINE, only(|index| index < 9));
    let words = [
        "catch 9 of 12",
        "`read_target`",
        "least 10 of 12",
        "Edit tests/mine.rs",
    ];
    desk.run(CHECK).has(1, &words);
}

#[test]
#[ignore = "slow: it runs the check twelve times"]
fn each_test_catches_just_its_own_bug() {
    for own in 0..12 {
        let desk = with_tests(&only(|index| index == own));
        desk.run(CHECK).has(1, &["catch 1 of 12"]);
    }
}

#[test]
fn missing_or_untouched_tests_are_not_written_yet() {
    let desk = with_tests(ALL);
    desk.run_in("work", "reset tests/mine.rs")
        .has(0, &["kept as tests/mine.rs.bak"]);
    desk.run(CHECK).has(1, &["own-tests: not written yet"]);
    fs::remove_file(desk.path(MINE)).unwrap();
    desk.run(CHECK).has(1, &["own-tests: not written yet"]);
}

#[test]
fn a_test_that_fails_on_the_model_answer_is_shown_with_its_message() {
    let wrong = "#[test]\nfn wrong() { assert_eq!(Sea::new(2, 3).rows(), 3, \"my words\"); }";
    let said = with_tests(&format!("{ALL}{wrong}")).run(CHECK);
    said.has(
        1,
        &[
            "test wrong fails on the model answer",
            "my words",
            "left: 2",
        ],
    );
    assert!(!said.text.contains("Your tests catch"), "{}", said.text);
}

#[test]
fn a_wrong_or_missing_snapshot_fails_and_is_never_written() {
    let desk = with_tests(ALL);
    let snapshot = format!("work/{SNAPSHOT_FILE}");
    desk.edit(&snapshot, "0 . . .", "0 A A .");
    for words in ["-0 A A .", "+0 . . ."] {
        let before = desk.visible();
        let said = said(desk.command(CHECK).env("INSTA_UPDATE", "always"));
        said.has(1, &["test play_mode_hides_the_ships fails", words]);
        assert_eq!(desk.visible(), before);
        let _ = fs::remove_file(desk.path(&snapshot));
    }
}

#[test]
fn a_test_that_fails_by_chance_catches_nothing() {
    let tests = one_test("assert!(rand::random::<bool>() && rand::random::<bool>());");
    with_tests(&tests)
        .run(CHECK)
        .has(1, &["test my_test fails on the model answer"]);
}

#[test]
fn a_test_that_hangs_on_a_bug_catches_it_without_a_long_wait() {
    let desk = with_tests(&one_test(""));
    // The first run fills the cache, and the second shows how long this machine needs.
    desk.run(CHECK).has(1, &["catch 0 of 12"]);
    let start = Instant::now();
    desk.run(CHECK);
    let usual = start.elapsed();
    desk.write(MINE, one_test("while !Sea::new(1, 1).all_destroyed() {}"));
    let start = Instant::now();
    desk.run(CHECK).has(1, &["catch 1 of 12"]);
    assert!(start.elapsed() < 3 * usual + Duration::from_secs(2));
}

#[test]
#[ignore = "slow: it waits for the full time limit"]
fn a_test_that_hangs_on_the_model_answer_is_named() {
    let tests = format!("{ALL}#[test]\nfn endless() {{ loop {{}} }}");
    with_tests(&tests)
        .run(CHECK)
        .has(1, &["test endless ran out of time on the model answer"]);
}

#[test]
fn the_compilers_errors_quote_nothing_of_the_model_answer() {
    let desk = with_tests(&one_test(
        "Sea::new(1); Sea::new(1, 1).cell(Position::new(0, 0));",
    ));
    // The compiler would quote from a file that equals the one from which the library was built.
    desk.solve("work");
    let said = desk.run(CHECK);
    said.has(
        1,
        &[
            "tests/mine.rs does not compile",
            "built with the model answer",
        ],
    );
    assert!(
        !said.text.contains("fn new") && !said.text.contains("fn cell"),
        "{}",
        said.text
    );
}

#[test]
fn what_is_packed_or_handed_in_flat_gets_its_grade() {
    let desk = with_tests(ALL);
    desk.rubric("steps", "own-tests structure");
    desk.solve("work");
    desk.write("work/tests/snapshots/mine__other.snap.new", "");
    fs::create_dir(desk.path("class")).unwrap();
    let line = "pack --rubric ../rubric.toml --out ../class/ada.zip";
    desk.run_in("work", line)
        .has(0, &["12 of 12", "would score 2 of 2"]);
    let mut packed = unzipped(&fs::read(desk.path("class/ada.zip")).unwrap());
    for (path, bytes) in &packed {
        let name = path.rsplit('/').next().unwrap();
        desk.write(&format!("class/flat/{name}"), bytes);
        desk.write(&format!("class/broken/{path}"), bytes);
    }
    packed.retain(|path, _| path.starts_with("tests/"));
    assert_eq!(
        Vec::from_iter(packed.keys()),
        ["tests/mine.rs", SNAPSHOT_FILE]
    );
    desk.write("class/flat/mine.rs", format!("{ALL}static OWN: u8 = 0;"));
    desk.write("class/broken/src/sea.rs", "This is no Rust.");
    desk.solve("class/without");

    let rows = desk.grade("class --rubric rubric.toml");
    let points = |name: &str| [&rows[name]["own-tests"], &rows[name]["structure"]];
    assert_eq!(points("ada"), ["1", "1"]);
    assert_eq!(points("flat"), ["1", "1"]);
    assert_eq!(points("broken"), ["1", "0"]);
    assert_eq!(points("without"), ["0", "1"]);
    has(&desk.feedback("ada"), &["Your tests catch 12 of 12"]);
    has(&desk.feedback("broken"), &["src/sea.rs does not compile"]);
    assert_eq!(desk.read("out/sources/ada/ada/tests/mine.rs"), ALL);
}

#[test]
fn a_snapshot_that_canvas_may_have_renamed_leaves_the_score_to_a_person() {
    let desk = Desk::new();
    desk.rubric("steps", "own-tests");
    let tests = one_test("insta::assert_snapshot!(\"a\"); insta::assert_snapshot!(\"b\");");
    desk.write("class/ada_1_11_mine.rs", tests);
    desk.write(
        "class/ada_1_12_mine__my_test.snap",
        "---\nsource: a\n---\na\n",
    );
    desk.write(
        "class/ada_1_13_mine__my_test-2.snap",
        "---\nsource: a\n---\nb\n",
    );
    let rows = desk.grade("class --rubric rubric.toml");
    assert_eq!(rows["ada"]["status"], "needs_review");
}

#[test]
fn watching_notices_a_change_to_the_tests() {
    let desk = with_tests(&only(|index| index == 0));
    let mut command = desk.command(&format!("{CHECK} --watch"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let (sender, lines) = mpsc::channel();
    let mut screen = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::spawn(move || screen.try_for_each(|line| sender.send(line.unwrap())));
    let shows = |words: &str| {
        let mut lines = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(300)).ok());
        lines.any(|line| line.contains(words))
    };
    let has_started = shows("catch 1 of 12");
    desk.write(MINE, ALL);
    let has_noticed = shows("catch 12 of 12");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_started && has_noticed);
}

#[test]
fn a_plain_check_that_passes_offers_the_check_unless_the_starter_is_an_earlier_one() {
    let desk = with_tests("This is no Rust.");
    desk.solve("work");
    desk.run("check work").has(0, &[OFFER]);

    let stored = File::open("tests/course/format_1/steps.zip").unwrap();
    let mut zip = zip::ZipArchive::new(stored).unwrap();
    zip.extract(desk.path("earlier")).unwrap();
    desk.solve("earlier");
    let said = desk.run("check earlier");
    said.has(0, &["Every check passes"]);
    assert!(!said.text.contains(OFFER));
}

#[test]
#[ignore = "slow: it fills a new cache"]
fn gradescope_builds_insta_only_for_a_rubric_that_needs_it() {
    let desk = Desk::new();
    let run = |line: &str| {
        let mut command = desk.command(line);
        said(command.env("SHIP_COURSE_CACHE", desk.path("cache")))
    };
    for (checks, needs_insta) in [("step-1", false), ("own-tests", true)] {
        desk.rubric("steps", checks);
        run("gradescope-setup rubric.toml").has(0, &[]);
        let mut paths = desk.tree("cache").into_keys();
        let has_insta = paths.any(|path| path.to_string_lossy().contains("libinsta-"));
        assert_eq!(has_insta, needs_insta);
    }
    desk.write("submission/mine.rs", ALL);
    desk.write(&format!("submission/{SNAPSHOT_FILE}"), SNAPSHOT);
    let before = desk.tree("cache").len();
    run("gradescope-grade .").has(0, &["catch 12 of 12", "\"passed\""]);
    assert_eq!(desk.tree("cache").len(), before);
}
