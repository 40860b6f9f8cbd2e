//! A second download joins the first, and of a student's hand-ins the later one counts.

use crate::downloads::GREETER;
use crate::tool::*;

const WRONG: &str = "fn main() {}";

/// Grades a download of these files that was made so many minutes ago.
fn download(desk: &Desk, minutes: u64, files: &[(&str, &str)]) -> Said {
    let files: Vec<(&str, &[u8])> = files
        .iter()
        .map(|(name, code)| (*name, code.as_bytes()))
        .collect();
    desk.write("download.zip", zipped(&files));
    desk.age("download.zip", minutes);
    desk.rubric("game", "welcome");
    desk.run("grade download.zip --out out --rubric rubric.toml")
}

#[test]
fn the_later_hand_in_counts_in_whichever_order_the_downloads_are_given() {
    for [first, second, other] in [
        [
            "ann_1_99_main.rs",
            "ann_LATE_1_100_main.rs",
            "bob_2_98_a.pdf",
        ],
        [
            "Ann_1_assignsubmission_file/main.rs",
            "Ann_1_assignsubmission_file/game.rs",
            "Bob_2_assignsubmission_file/a.pdf",
        ],
        [
            "HW_ann_attempt_2026-03-01-10-00-00_main.rs",
            "HW_ann_attempt_2026-03-02-09-00-00_main.rs",
            "HW_bob_attempt_2026-03-01-10-00-00_a.pdf",
        ],
    ] {
        let desk = Desk::new();
        let early = |minutes| download(&desk, minutes, &[(first, WRONG), (other, "")]);
        let late = || download(&desk, 30, &[(second, GREETER)]);
        early(60);
        late();
        assert_eq!(desk.scores(), ["1", "0"], "{first}");
        // A copy of the early download has a new date.
        early(0).has(0, &["Left out, since the folder has a later program"]);
        assert_eq!(desk.scores(), ["1", "0"], "{first}");

        desk.forget();
        late();
        early(60);
        assert_eq!(desk.scores(), ["1", "0"], "{first}");
    }
}

#[test]
fn a_report_that_comes_afterwards_does_not_replace_the_program() {
    let desk = Desk::new();
    download(&desk, 60, &[("ann_1_91_main.rs", GREETER)]);
    download(&desk, 30, &[("ann_LATE_1_92_report.pdf", "")]);
    assert_eq!(desk.scores(), ["1"]);
}

#[test]
fn a_repair_counts_and_outlasts_the_next_download() {
    let desk = Desk::new();
    let two_programs = [
        ("ann_1_91_main.rs", GREETER),
        ("ann_1_92_other.rs", "fn main() { print!(\"?\") }"),
        ("ann_1_93_x.zip", "cut off"),
    ];
    download(&desk, 60, &two_programs).has(1, &["needs_review"]);
    for (code, status, score) in [(GREETER, 0, "1"), (WRONG, 1, ""), (GREETER, 0, "1")] {
        desk.write("unpacked/ann_1_91_main.rs", code);
        desk.run("grade unpacked --out out").has(status, &[]);
        assert_eq!(desk.scores(), [score]);
    }
    download(&desk, 0, &two_programs).has(0, &[]);
    assert_eq!(desk.scores(), ["1"]);
}

#[test]
fn new_work_from_most_of_the_class_is_taken_only_on_purpose() {
    let desk = Desk::new();
    let week = |folder: &str, start: usize| {
        for (id, name) in ["a", "b", "c", "d", "e"].iter().enumerate() {
            desk.write(
                &format!("{folder}/{name}_{id}_{}_notes.txt", start + id),
                folder,
            );
        }
        desk.run(&format!("grade {folder} --out out --assignment game"))
    };
    week("first", 100).has(0, &[]);
    let said = week("second", 200);
    said.has(2, &["other work for 5 of the 5", "--out NEW_FOLDER"]);
    desk.run(said.suggestion()).has(0, &["5 submissions"]);
}
