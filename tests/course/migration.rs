//! Results folders and marks sheets of earlier releases, as those releases wrote them.

use std::fs::{self, File};

use crate::downloads::GREETER;
use crate::tool::*;

const FLAGS: &str = "--out out --rubric rubric.toml --gradebook export.csv";

/// Unpacks a release's homework, and returns the flag for its marks sheet if it has one.
fn unpack(desk: &Desk, release: &str) -> &'static str {
    let stored = File::open(format!("tests/course/earlier_results/{release}.zip")).unwrap();
    zip::ZipArchive::new(stored)
        .unwrap()
        .extract(desk.path(""))
        .unwrap();
    desk.age("export.csv", 0);
    if desk.path("marks.csv").exists() {
        "--marks marks.csv"
    } else {
        ""
    }
}

#[test]
fn each_releases_folder_opens_with_the_same_scores_and_loses_nothing() {
    for release in ["20a8c93", "4f77823", "7a66a9e"] {
        let desk = Desk::new();
        let marks = unpack(&desk, release);
        desk.write("out/feedback/one_1.txt", "A remark of my own");
        let (scores, filled) = (desk.scores(), desk.read("out/gradebook.csv"));
        let grades = desk.read("out/grades.csv");

        desk.write("late/six_6_96_main.rs", GREETER);
        for (line, cause) in [
            (
                format!("class --out out --assignment game --gradebook export.csv {marks}"),
                "--rubric",
            ),
            (
                format!("class --out out --assignment steps {marks}"),
                "another homework",
            ),
            (format!("late {FLAGS} {marks}"), "whole download"),
        ] {
            desk.run(&format!("grade {line}")).has(2, &[cause]);
            assert_eq!(desk.read("out/grades.csv"), grades);
        }
        if !marks.is_empty() {
            desk.run(&format!("grade class {FLAGS}"))
                .has(2, &["after --marks"]);
        }

        for line in [&format!("class {FLAGS} {marks}"), "--out out"] {
            assert!(desk.run(&format!("grade {line}")).status < 2);
            let mut now = desk.scores();
            let mut before = scores.clone();
            now.sort();
            before.sort();
            assert_eq!(now, before, "{release}");
        }
        assert_eq!(desk.read("out/earlier/grades.csv"), grades);
        assert_eq!(
            desk.read("out/earlier/feedback/one_1.txt"),
            "A remark of my own"
        );

        // The earlier upload is known as ours, but not the 5 that a person has entered for Four.
        desk.write("export.csv", filled);
        desk.edit("rubric.toml", "sea = 2", "sea = 8");
        desk.run("grade --out out --overwrite --gradebook export.csv");
        let upload = desk.read("out/gradebook.csv");
        assert!(
            upload.contains("One,1,A,10\n") && !upload.contains("Four"),
            "{release}: {upload}"
        );
    }
}

#[test]
fn an_earlier_sheets_marks_are_for_the_earlier_work() {
    let desk = Desk::new();
    let marks = unpack(&desk, "7a66a9e");
    fs::remove_file(desk.path("class/two_LATE_2_92_main.rs")).unwrap();
    desk.write("class/two_LATE_2_98_main.rs", format!("{GREETER} // again"));
    desk.write("class/five_LATE_5_99_main.rs", GREETER);
    desk.run(&format!("grade class {FLAGS} {marks}")).has(
        1,
        &[
            "Two (2): needs_review: Row ",
            "Five (5): needs_review: Row ",
        ],
    );
}

#[test]
fn a_folder_with_a_hidden_record_opens_whole_without_its_downloads() {
    let desk = Desk::new();
    unpack(&desk, "a2b2455");
    let (grades, history) = (desk.read("out/grades.csv"), desk.read("out/history.csv"));
    desk.write("out/feedback/one_1.txt", "A remark of my own");
    desk.run("check out/sources/two_2").has(1, &["8 of 10"]);
    for _ in 0..2 {
        desk.run("grade --out out").has(
            1,
            &[
                "Seven (7): needs_review: Row 4",
                "Six (6): needs_review: Row 8",
            ],
        );
        assert_eq!(desk.read("out/grades.csv"), grades);
        assert_eq!(desk.read("out/history.csv"), history);
    }
    assert_eq!(desk.tree("out/.homework").len(), 1, "only the lock is left");
    assert_eq!(desk.feedback("one_1"), "A remark of my own");
    has(
        &desk.read("out/hand-ins/seven_7/1/main.rs"),
        &["seven again"],
    );

    // What was sent is still ours, and the 5 that a person has entered for Four is not.
    desk.edit("marks.csv", "2,Two,-2", "2,Two,-3");
    let said = desk.run("grade --out out --gradebook export.csv");
    desk.run(said.suggestion())
        .has(1, &["Four (4) has 5 in the gradebook"]);
    assert_eq!(
        desk.read("out/gradebook.csv"),
        "Student,ID,SIS User ID,Section,Ships (8)\nTwo,2,sis2,A,10\n"
    );
}

#[test]
fn the_first_run_on_such_a_folder_asks_as_any_other() {
    let desk = Desk::new();
    unpack(&desk, "a2b2455");
    desk.write("out/.homework/moves.json", "");
    desk.edit("marks.csv", "2,Two,-2,,\"Late, but tidy\"", "2,Two,,,");
    desk.write(
        "again/one_1_91_main.rs",
        desk.read("out/sources/one_1/main.rs"),
    );
    let said = desk.run("grade again --out out --run 'echo Hello'");
    said.has(
        2,
        &[
            "Two (2) had adjustment -2, comment \"Late, but tidy\"\n",
            "One (1) would lose welcome. ",
        ],
    );
    assert!(!said.text.contains("--take"), "{}", said.text);
}
