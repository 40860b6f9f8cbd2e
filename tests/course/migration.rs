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
            (
                format!("late {FLAGS} {marks}"),
                if marks.is_empty() {
                    "whole download"
                } else {
                    "handed in nothing"
                },
            ),
        ] {
            desk.run(&format!("grade {line}")).has(2, &[cause]);
            assert_eq!(desk.read("out/grades.csv"), grades);
        }
        if !marks.is_empty() {
            desk.run(&format!("grade class {FLAGS}"))
                .has(2, &["--marks FILE"]);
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
        desk.run("grade --out out --overwrite");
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
            "Two (2): needs_review: Their row",
            "Five (5): needs_review: Their row",
        ],
    );
}
