//! A results folder is one homework, remembers it, and is published whole.

use std::fs;

use crate::downloads::GREETER;
use crate::tool::*;

const FIRST: &str = "grade week/class --out week/out --rubric week/rubric.toml --marks week/marks.csv \
                     --gradebook week/book.csv --column ships";

/// One has 8 of 10 points by a penalty, and Two has 0.
fn graded_week() -> Desk {
    let desk = Desk::new();
    desk.write(
        "week/rubric.toml",
        "assignment = 'game'\n[points]\nwelcome = 10",
    );
    desk.write("week/class/one_1_91_main.rs", GREETER);
    desk.write("week/class/two_2_92_notes.txt", "");
    desk.write("week/marks.csv", "id,adjustment\n1,-20%");
    desk.write(
        "week/book.csv",
        "Student,ID,Quiz (7),Ships (8)\nPoints Possible,,5,20\nOne,1,,\nTwo,2,,",
    );
    desk.run(FIRST).has(0, &["2 new scores"]);
    desk
}

#[test]
fn the_folder_alone_is_a_whole_rerun_wherever_it_is_moved() {
    let desk = graded_week();
    let results = |folder: &str| {
        [
            "grades.csv",
            "gradebook.csv",
            "history.csv",
            "feedback/one_1.txt",
            "sources/one_1/main.rs",
        ]
        .map(|name| desk.read(&format!("{folder}/{name}")))
    };
    let first = results("week/out");
    fs::remove_dir_all(desk.path("week/class")).unwrap();
    fs::remove_dir_all(desk.path("week/out/.cache")).unwrap();
    fs::rename(desk.path("week"), desk.path("moved")).unwrap();
    desk.run("grade --out moved/out").has(0, &[]);
    assert_eq!(results("moved/out"), first);

    fs::rename(desk.path("moved/out"), desk.path("out")).unwrap();
    fs::remove_file(desk.path("moved/book.csv")).unwrap();
    fs::remove_file(desk.path("moved/rubric.toml")).unwrap();
    desk.run("grade --out out --assignment game").has(0, &[]);
    assert_eq!(results("out"), first);
}

#[test]
fn the_history_has_each_change_of_a_score_with_its_cause() {
    let desk = graded_week();
    desk.edit("week/marks.csv", "-20%", "-50%");
    desk.run("grade --out week/out").has(0, &[]);
    desk.edit("week/rubric.toml", "10", "20");
    desk.edit("week/marks.csv", "-50%", "-5");
    desk.run("grade --out week/out").has(0, &[]);
    desk.write(
        "week/out/history.csv",
        desk.read("week/out/history.csv") + "2026,One asked why",
    );
    desk.write("late/two_LATE_2_93_main.rs", GREETER);
    desk.run("grade late --out week/out").has(0, &[]);

    let history = desk.read("week/out/history.csv");
    let history = crate::marks::stamps().replace_all(&history, "STAMP");
    let lines: Vec<&str> = history
        .lines()
        .map(|line| line.split_once(',').unwrap().1)
        .collect();
    let expected = [
        "student,id,from,to,cause",
        "One,1,,8,\"first graded, work STAMP and marks: adjustment -2\"",
        "Two,2,,0,\"first graded, work STAMP\"",
        "One,1,8,5,marks: adjustment -5",
        "One,1,5,15,another rubric",
        "One asked why",
        "Two,2,0,20,new work STAMP",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn what_would_be_a_guess_is_refused_with_a_command_and_changes_nothing() {
    let desk = graded_week();
    desk.write("other.toml", "assignment = 'game'\n[points]\nsea = 1");
    desk.write("huge", vec![b'\n'; 21 << 20]);
    let before = desk.tree("");
    for (line, cause) in [
        (
            "week/class --out new",
            "grade week/class --out new --assignment NAME",
        ),
        (
            "--out new --assignment game",
            "grade --out new --assignment game DOWNLOAD",
        ),
        (
            "week/class --out new --assignment battleship --gradebook week/book.csv",
            "--rubric week.toml",
        ),
        (
            "week/class --out new --assignment game --column ships",
            "--gradebook FILE",
        ),
        (
            "week/class --out new --assignment game --build make",
            "--run COMMAND",
        ),
        (
            "week/class --out new --assignment game --marks no/marks.csv",
            "there is no folder",
        ),
        ("week/class --out new --rubric huge", "more than 1 MB"),
        (
            "week/class --out new --assignment game --marks huge",
            "more than 20 MB",
        ),
        (
            "week/class --out new --assignment game --gradebook huge",
            "more than 20 MB",
        ),
        (
            "--out week/out --assignment steps",
            "grade --assignment steps --out NEW_FOLDER",
        ),
        (
            "--out=week/out --rubric other.toml",
            "grade --rubric other.toml --out NEW_FOLDER",
        ),
        (
            "--out week/out --gradebook week/out/gradebook.csv",
            "would take the place of",
        ),
    ] {
        desk.run(&format!("grade {line}")).has(2, &[cause]);
        assert!(
            desk.tree("") == before && !desk.path("new").exists(),
            "{line}"
        );
    }

    desk.write(
        "week/rubric.toml",
        desk.read("week/rubric.toml") + "\nsea = 10",
    );
    let said = desk.run("grade --out week/out");
    said.has(2, &["has gained checks"]);
    desk.run(said.suggestion()).has(0, &[]);
}

#[test]
fn a_file_that_a_person_has_edited_is_never_replaced() {
    let desk = graded_week();
    desk.write("week/out/feedback/my notes.txt", "mine");
    desk.write("week/out/feedback/two_2.txt", "Come and see me.");
    desk.run("grade --out week/out").has(0, &[]);
    let zip = unzipped(&fs::read(desk.path("week/out/feedback.zip")).unwrap());
    assert_eq!(zip["two_2_92_feedback.txt"], b"Come and see me.");

    desk.write("late/one_1_93_main.rs", format!("{GREETER} // again"));
    for name in [
        "grades.csv",
        "gradebook.csv",
        "feedback.zip",
        "feedback/one_1.txt",
        "sources/one_1/main.rs",
    ] {
        let path = format!("week/out/{name}");
        let ours = fs::read(desk.path(&path)).unwrap();
        desk.write(&path, "mine");
        let published = || {
            let mut all = desk.tree("week/out");
            all.retain(|path, _| !path.starts_with(desk.path("week/out/.cache")));
            all
        };
        let before = published();
        desk.run("grade late --out week/out")
            .has(2, &["a person has written or changed"]);
        assert!(published() == before, "{name}");
        desk.write(&path, ours);
    }
    fs::remove_file(desk.path("week/out/grades.csv")).unwrap();
    desk.run("grade late --out week/out")
        .has(1, &["2 submissions"]);
    assert_eq!(desk.read("week/out/feedback/my notes.txt"), "mine");
    assert_eq!(desk.read("week/out/feedback/two_2.txt"), "Come and see me.");
}

#[test]
fn a_lost_copy_of_a_hand_in_is_no_zero_and_its_download_repairs_it() {
    let desk = graded_week();
    for path in desk.tree("week/out/.homework").keys() {
        if path.extension().is_some_and(|extension| extension == "zip") {
            fs::write(path, "damaged").unwrap();
        }
    }
    desk.run("grade --out week/out")
        .has(1, &["2 needs_review", "the download again"]);
    desk.run(FIRST).has(0, &["2 new scores"]);
    desk.run("grade --out week/out").has(0, &["2 new scores"]);
}
