//! A results folder is one homework in plain files. A run is published whole, and asks before it takes something away.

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
fn the_folder_gives_the_same_grades_wherever_it_is_copied_or_moved() {
    let desk = graded_week();
    let results = |folder: &str| {
        ["grades.csv", "history.csv", "sources/one_1/main.rs"]
            .map(|name| desk.read(&format!("{folder}/{name}")))
    };
    let first = results("week/out");
    fs::remove_dir_all(desk.path("week/class")).unwrap();
    for copy in ["week/beside", "far/away/alone"] {
        desk.copy("week/out", copy);
        desk.run(&format!("grade --out {copy} --gradebook week/book.csv"))
            .has(0, &["2 new scores"]);
        assert_eq!(results(copy), first);
    }
    fs::rename(desk.path("week"), desk.path("moved")).unwrap();
    desk.run("grade --out moved/out").has(0, &[]);
    assert_eq!(results("moved/out"), first);

    // A colleague gets the folder, and nothing else.
    desk.copy("moved/out", "out");
    fs::remove_dir_all(desk.path("moved")).unwrap();
    let said = desk.run("grade --out out");
    said.has(2, &["no longer at"]);
    desk.run(said.suggestion()).has(0, &["its copy"]);
    assert_eq!(results("out"), first);
    desk.edit("out/marks-copy.csv", "-20%", "-50%");
    desk.edit("out/rubric-copy.toml", "10", "20");
    desk.run("grade --out out").has(0, &[]);
    assert_eq!(desk.scores(), ["10", "0"]);
}

#[test]
fn the_settings_can_be_edited_and_keep_a_persons_comments() {
    let desk = graded_week();
    desk.write(
        "week/double.toml",
        "assignment = 'game'\n[points]\nwelcome = 20",
    );
    desk.edit(
        "week/out/homework.toml",
        "\"../rubric.toml\"",
        "'../double.toml' # mine",
    );
    desk.run("grade --out week/out").has(0, &[]);
    has(&desk.read("week/out/grades.csv"), &["graded,16,20"]);
    desk.run(FIRST).has(0, &[]);
    has(
        &desk.read("week/out/homework.toml"),
        &[
            "rubric = \"../rubric.toml\" # mine",
            "column = \"Ships (8)\"",
        ],
    );
    desk.edit("week/out/homework.toml", "column =", "colum =");
    desk.run("grade --out week/out")
        .has(2, &["homework.toml", "colum"]);
}

#[test]
fn a_student_whose_folder_is_deleted_is_in_no_result() {
    let desk = graded_week();
    desk.write("Downloads/stray/main.rs", GREETER);
    desk.run("grade Downloads --out week/out")
        .has(0, &["3 students"]);
    for student in ["stray", "one_1"] {
        fs::remove_dir_all(desk.path(&format!("week/out/hand-ins/{student}"))).unwrap();
    }
    desk.run("grade --out week/out").has(0, &["1 student"]);
    for (path, bytes) in desk.visible() {
        let is_a_result = path.starts_with(desk.path("week/out")) && !path.ends_with("history.csv");
        let text = format!("{} {}", path.display(), String::from_utf8_lossy(&bytes));
        assert!(
            !is_a_result || !(text.contains("stray") || text.contains("one_1")),
            "{text}"
        );
    }
    has(
        &desk.read("week/out/history.csv"),
        &["One,1,8,,hand-ins deleted"],
    );
    has(&desk.read("week/marks.csv"), &["1,-20%"]);
}

#[test]
fn the_folder_keeps_no_copy_of_the_gradebook() {
    let desk = graded_week();
    desk.write("week/book.csv", "Student,ID,SIS User ID,Quiz (7),Ships (8)\nPoints Possible,,,5,20\nOne,1,secret,4.75,16\nTwo,2,secret,,0");
    desk.run(FIRST).has(0, &["has no new score"]);
    for bytes in desk.tree("week/out").values() {
        let text = String::from_utf8_lossy(bytes);
        assert!(!text.contains("secret") && !text.contains("4.75"));
    }
}

#[test]
#[cfg(unix)]
fn a_check_that_fails_only_on_this_computer_is_a_question() {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    desk.write("class/ann/game.sh", crate::term::GREETER);
    desk.write("marks.csv", "id,score\nann,keep");
    desk.run("grade class --out out --rubric rubric.toml --marks marks.csv --run 'sh game.sh'")
        .has(0, &[]);
    desk.write("marks.csv", "id,score,comment\nann,keep,Good");
    let said = desk.run("grade --out out --run 'echo Hello' --overwrite --drop-marks");
    said.has(2, &["ann would lose welcome"]);
    assert_eq!(desk.scores(), ["1"]);
    desk.run(said.suggestion());
    assert_ne!(desk.scores(), ["1"]);
}

#[test]
fn the_folder_opens_after_a_power_cut_and_without_its_notes() {
    let desk = graded_week();
    desk.write("week/out/.homework/moves.json", "");
    desk.run(FIRST).has(0, &["2 new scores"]);
    desk.write("week/out/last-run.json", "");
    desk.run(FIRST)
        .has(2, &["last-run.json is damaged. Delete it"]);
    fs::remove_file(desk.path("week/out/last-run.json")).unwrap();
    desk.write("week/out/feedback/one_1.txt", "mine");
    desk.run(FIRST).has(0, &["2 new scores"]);
    assert_eq!(desk.read("week/out/earlier/feedback/one_1.txt"), "mine");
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
    desk.run("grade late --out week/out --take 2").has(0, &[]);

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
        "One,1,8,8,the upload has 16 for Ships (8)",
        "Two,2,0,0,the upload has 0 for Ships (8)",
        "One,1,8,5,marks: adjustment -5",
        "One,1,5,15,another rubric",
        "One asked why",
        "Two,2,0,20,\"another hand-in counts, work STAMP\"",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn what_would_be_a_guess_is_refused_and_changes_nothing() {
    let desk = graded_week();
    desk.write("other.toml", "assignment = 'game'\n[points]\nsea = 1");
    desk.write("huge", vec![b'\n'; 21 << 20]);
    let before = desk.tree("");
    for (line, cause) in [
        (
            "week/class --out new",
            "grade week/class --out new --assignment battleship",
        ),
        ("--out new --assignment game", "Name the download"),
        (
            "week/class --out new --assignment battleship --gradebook week/book.csv",
            "that week's --rubric",
        ),
        (
            "week/class --out new --assignment game --column ships",
            "--gradebook <FILE>",
        ),
        (
            "week/class --out new --assignment game --build make",
            "--build needs --run",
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
            "week/class --out week/out --assignment steps",
            "grade week/class --assignment steps --out week/out-2",
        ),
        (
            "week/class --out=week/out --rubric other.toml",
            "grade week/class --rubric other.toml --out week/out-2",
        ),
        (
            "--out week/out --gradebook week/out/gradebook.csv",
            "would take the place of",
        ),
        (
            "--out week/out --gradebook week/marks.csv",
            "it is no export",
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
    desk.run(FIRST).has(0, &[]);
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
        let before = desk.visible();
        desk.run("grade late --out week/out --take 1")
            .has(2, &["a person has written or changed"]);
        assert!(desk.visible() == before, "{name}");
        desk.write(&path, ours);
    }
    fs::remove_file(desk.path("week/out/grades.csv")).unwrap();
    desk.run("grade late --out week/out --take 1")
        .has(1, &["2 students"]);
    assert_eq!(desk.read("week/out/feedback/my notes.txt"), "mine");
    assert_eq!(desk.read("week/out/feedback/two_2.txt"), "Come and see me.");
}

#[test]
fn a_hand_in_that_has_lost_its_files_is_no_zero() {
    let desk = graded_week();
    fs::remove_file(desk.path("week/out/hand-ins/one_1/1/main.rs")).unwrap();
    desk.run(FIRST).has(2, &["One (1) would lose welcome"]);
    fs::remove_dir_all(desk.path("week/out/hand-ins/one_1")).unwrap();
    desk.run(FIRST).has(0, &["2 new scores"]);
}
