//! A second download adds to the hand-ins, and asks before it replaces one.

use std::fs;

use crate::downloads::GREETER;
use crate::tool::*;

const WRONG: &str = "fn main() {}";
const CANVAS: [&str; 3] = [
    "ann_1_99_main.rs",
    "ann_LATE_1_100_main.rs",
    "bob_2_98_a.pdf",
];
const BLACKBOARD: [&str; 3] = [
    "HW_ann_attempt_2026-03-01-10-00-00_main.rs",
    "HW_ann_attempt_2026-03-02-09-00-00_main.rs",
    "HW_bob_attempt_2026-03-01-10-00-00_a.pdf",
];
const ANN_ON_MOODLE: &str = "Ann_1_assignsubmission_file/main.rs";

/// Grades a download of these files.
fn download(desk: &Desk, files: &[(&str, &str)]) -> Said {
    let files: Vec<(&str, &[u8])> = files
        .iter()
        .map(|(name, code)| (*name, code.as_bytes()))
        .collect();
    desk.write("download.zip", zipped(&files));
    desk.rubric("game", "welcome");
    desk.run("grade download.zip --out out --rubric rubric.toml")
}

#[test]
fn an_attempt_that_the_platform_shows_to_be_earlier_is_left_out_without_a_question() {
    for [first, second, other] in [CANVAS, BLACKBOARD] {
        let desk = Desk::new();
        let early = || download(&desk, &[(first, WRONG), (other, "")]);
        early();
        let said = download(&desk, &[(second, GREETER)]);
        said.has(2, &["would replace hand-in 1. The new work scores 1"]);
        assert_eq!(desk.scores(), ["", "0"]);
        desk.run(said.suggestion()).has(0, &[]);
        early().has(0, &[]);
        assert_eq!(desk.scores(), ["1", "0"], "{first}");

        desk.forget();
        download(&desk, &[(second, GREETER), (other, "")]);
        early().has(
            0,
            &["Left out, since the results folder has a later attempt"],
        );
        assert_eq!(desk.scores(), ["1", "0"], "{first}");
    }
}

#[test]
fn a_student_may_go_back_to_earlier_work_and_a_deleted_hand_in_is_undone() {
    let desk = Desk::new();
    download(&desk, &[(ANN_ON_MOODLE, GREETER)]).has(0, &[]);
    desk.run(download(&desk, &[(ANN_ON_MOODLE, WRONG)]).suggestion());
    assert_eq!(desk.scores(), [""]);
    let said = download(&desk, &[(ANN_ON_MOODLE, GREETER)]);
    said.has(2, &["replace hand-in 2, and is the same as hand-in 1"]);
    desk.run(said.suggestion()).has(0, &[]);
    has(
        &desk.read("out/hand-ins/Ann_1/3/hand-in.json"),
        &["Ann_1_assignsubmission_file/"],
    );

    for (number, score) in [(3, ""), (2, "1")] {
        fs::remove_dir_all(desk.path(&format!("out/hand-ins/Ann_1/{number}"))).unwrap();
        desk.run("grade --out out");
        assert_eq!(desk.scores(), [score]);
    }
}

#[test]
fn each_replacement_can_be_taken_or_skipped_and_no_other_flag_answers() {
    let desk = Desk::new();
    download(
        &desk,
        &[("ann_1_91_main.rs", GREETER), ("bob_2_92_main.rs", GREETER)],
    );
    let before = desk.published();
    let other = [
        ("ann_1_95_main.rs", WRONG),
        ("bob_2_96_main.rs", WRONG),
        ("cem_3_97_main.rs", GREETER),
    ];
    let said = download(&desk, &other);
    let line = "grade download.zip --out out";
    desk.run(&format!(
        "{line} --overwrite --lower --drop-marks --change-column"
    ))
    .has(2, &["--take '1,2'"]);
    desk.run(&format!("{line} --take 1"))
        .has(2, &["--take 1 --take 2"]);
    assert!(desk.published() == before);

    desk.run(said.suggestions()[0]).has(0, &[]);
    assert_eq!(desk.scores(), ["1", "1", "1"]);
    desk.run(line).has(2, &[]);
    desk.run(&format!("{line} --take 2 --skip 1")).has(1, &[]);
    assert_eq!(desk.scores(), ["1", "", "1"]);
}

#[test]
fn a_first_hand_in_is_doubted_if_its_download_looks_like_another_homeworks() {
    let desk = Desk::new();
    download(&desk, &[("ann_1_500_main.rs", GREETER)]);
    download(
        &desk,
        &[("ann_1_91_main.rs", WRONG), ("bob_2_92_main.rs", GREETER)],
    )
    .has(
        2,
        &["bob (2): this is a first hand-in, but in a download that is older"],
    );

    desk.forget();
    download(&desk, &[(ANN_ON_MOODLE, GREETER)]);
    download(&desk, &[("Ann_57_assignsubmission_file/main.rs", GREETER)])
        .has(2, &["a student of this name has one under another id"]);
}

#[test]
fn a_report_that_comes_afterwards_does_not_replace_the_program() {
    let desk = Desk::new();
    download(&desk, &[("ann_1_91_main.rs", GREETER)]);
    download(&desk, &[("ann_LATE_1_92_report.pdf", "")]).has(0, &["only documents: ann (1)"]);
    assert_eq!(desk.scores(), ["1"]);
}

#[test]
fn the_same_work_in_a_later_attempt_asks_nothing() {
    let desk = Desk::new();
    download(&desk, &[(CANVAS[0], GREETER)]);
    download(&desk, &[(CANVAS[1], GREETER)]).has(0, &[]);
    assert_eq!(desk.rows()[0]["late"], "true");
}

#[test]
fn a_repair_counts_and_outlasts_the_next_download() {
    let desk = Desk::new();
    let broken = [("ann_1_91_main.rs", GREETER), ("ann_1_93_x.zip", "cut off")];
    download(&desk, &broken).has(1, &["needs_review"]);
    desk.write("unpacked/ann_1_91_main.rs", GREETER);
    desk.run("grade unpacked --out out --take 1").has(0, &[]);
    download(&desk, &broken).has(0, &[]);
    assert_eq!(desk.scores(), ["1"]);

    desk.forget();
    download(&desk, &[(ANN_ON_MOODLE, WRONG)]).has(1, &[]);
    desk.write("out/hand-ins/Ann_1/1/main.rs", GREETER);
    download(&desk, &[(ANN_ON_MOODLE, WRONG)]).has(0, &[]);
    has(&desk.read("out/history.csv"), &["Ann,1,,1,edited files"]);
}

#[test]
fn work_that_came_by_mail_can_be_put_among_the_hand_ins() {
    let desk = Desk::new();
    download(&desk, &[("ann_1_91_main.rs", WRONG)]);
    desk.write("out/hand-ins/ann_1/main.rs", GREETER);
    desk.run("grade --out out")
        .has(2, &["main.rs is not a hand-in"]);
    fs::remove_file(desk.path("out/hand-ins/ann_1/main.rs")).unwrap();
    desk.write("out/hand-ins/ann_1/2/main.rs", GREETER);
    desk.write(
        "out/hand-ins/bob_2/1/work.zip",
        zipped(&[("main.rs", GREETER.as_bytes())]),
    );
    desk.run("grade --out out").has(0, &[]);
    let rows = desk.rows();
    let ids = rows.iter().map(|row| [&row["id"], &row["score"]]);
    assert_eq!(Vec::from_iter(ids), [["1", "1"], ["2", "1"]]);
}

#[test]
fn files_that_the_folder_cannot_keep_as_they_are_go_to_review() {
    let desk = Desk::new();
    let forged = r#"{"student": {"id": "2"}}"#;
    download(
        &desk,
        &[
            ("ann_1_91_main.rs", GREETER),
            ("ann_1_92_hand-in.json", forged),
        ],
    )
    .has(1, &[]);
    desk.run("grade --out out")
        .has(1, &["ann (1): needs_review"]);
}

#[test]
fn a_download_in_which_nobody_has_a_program_is_refused() {
    let desk = Desk::new();
    download(&desk, &[("ann_1_91_feedback.txt", "Every check passes.")])
        .has(2, &["nobody in this download has a program"]);
    assert!(!desk.path("out").exists());
}
