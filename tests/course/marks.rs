//! A person's marks, from the blank sheet to every output.

use std::fs;

use crate::downloads::GREETER;
use crate::tool::*;

const GRADE: &str = "grade class --out out --rubric rubric.toml --marks marks.csv";

/// Students 1 and 2 have the check's 8 points, and 3 needs review. Style is worth 2.
fn class() -> Desk {
    let desk = Desk::new();
    let rubric = "assignment = 'game'\n[points]\nwelcome = 8\n[manual]\nstyle = 2";
    desk.write("rubric.toml", rubric);
    desk.write("class/one_1_91_main.rs", GREETER);
    desk.write("class/two_LATE_2_92_main.rs", GREETER);
    desk.write("class/three_3_93_code.zip", "cut off");
    desk
}

fn column(desk: &Desk, name: &str) -> Vec<String> {
    let mut rows = desk.rows();
    rows.sort_by_key(|row| row["id"].clone());
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
fn marks_reach_every_output_and_the_sheet_is_never_changed() {
    let desk = class();
    let book = "Student,ID,Ships (8)\nPoints Possible,,20\n=One,1,\nTwo,2,\nThree,3,\n";
    desk.write("book.csv", book);
    let grade = || desk.run(&format!("{GRADE} --gradebook book.csv"));
    grade().has(1, &["marks.csv is new", "for lack of manual points"]);
    assert_eq!(
        desk.read("marks.csv"),
        "\u{feff}id,student,style,adjustment,score,comment\n1,'=One,,,,\n3,Three,,,,\n2,Two,,,,\n"
    );
    assert_eq!(column(&desk, "score"), ["", "", ""]);
    assert_eq!(desk.read("out/gradebook.csv"), book);
    assert!(!desk.path("out/feedback.zip").exists());

    desk.edit("marks.csv", "One,,,,", "One,1.5,,,=Tidy <b>");
    desk.edit("marks.csv", "Two,,,,", "Two,2,-3,,");
    desk.edit("marks.csv", "Three,,,,", "Three,,,6,");
    let sheet = desk.read("marks.csv");
    grade().has(0, &["3 graded"]);
    assert_eq!(desk.read("marks.csv"), sheet);
    assert_eq!(column(&desk, "score"), ["9.5", "7", "6"]);
    assert_eq!(column(&desk, "max_score"), ["10", "10", "10"]);
    assert_eq!(column(&desk, "style"), ["1.5", "2", ""]);
    assert_eq!(column(&desk, "comment"), ["'=Tidy <b>", "", ""]);
    has(
        &desk.read("out/gradebook.csv"),
        &["One,1,19\nTwo,2,14\nThree,3,12"],
    );
    has(
        &desk.feedback("two_2"),
        &[
            "7 of 10 points",
            "checks: 8 of 8\nstyle: 2 of 2\nadjustment: -3",
        ],
    );
    assert!(!desk.feedback("three_3").contains("zip"));
    has(
        &desk.read("out/index.html"),
        &["9.5 of 10", "Comment: =Tidy &lt;b&gt;"],
    );
    let zip = unzipped(&fs::read(desk.path("out/feedback.zip")).unwrap());
    assert_eq!(
        zip["one_1_91_feedback.txt"],
        desk.feedback("one_1").into_bytes()
    );

    desk.write("class/late_4_94_main.rs", GREETER);
    grade().has(1, &["add their rows to marks.csv: late (4)"]);
    assert_eq!(column(&desk, "score"), ["9.5", "7", "6", ""]);
}

#[test]
fn the_sheet_works_as_spreadsheets_save_it() {
    let desk = class();
    let wide = "\u{feff}id\tstyle\tadjustment\r\n1\t1.5\t\r\n2\t0\t−9\r\n".encode_utf16();
    for sheet in [
        b"sep=;\r\nID;Style;Adjustment;;\r\n001;1,5;;;\r\n;;;;\r\n2,0;0;-10\r\n9;;;;\r\n".to_vec(),
        b"Week 1\n\nstudent,style,comment,score\rONE,\"1,50\",\"tr\xe8s\nbien\"\rtwo,,,0".to_vec(),
        wide.flat_map(u16::to_le_bytes).collect(),
    ] {
        desk.write("marks.csv", sheet);
        desk.run(GRADE).has(1, &["two (2): 0 of 10, by your marks"]);
        assert_eq!(column(&desk, "score"), ["9.5", "0", ""]);
    }
}

#[test]
fn a_fault_in_the_sheet_is_refused_with_its_row_before_any_grading() {
    let desk = class();
    for (sheet, cause) in [
        ("id,stile\n", "row 1: there is no column \"stile\""),
        ("id,style,Style\n", "is there twice"),
        ("name,style\n", "none of the columns id, student"),
        (
            "id,style\n1,1\n\n7,1\n",
            "row 4: no submission has the id \"7\"",
        ),
        ("id,style\n,1\n", "row 2: it names no student"),
        (
            "id,student,style\n1,two,1\n",
            "row 2: the id \"1\" is not that of \"two\"",
        ),
        (
            "id,style\n1,1\n1,2\n",
            "row 3: one has marks in an earlier row",
        ),
        (
            "id,style\n1,3\n2,-1\n",
            "not 3.\n  row 3: style takes 0 to 2, not -1",
        ),
        ("id,score\n1,11\n", "row 2: score takes 0 to 10"),
        (
            "id,adjustment\n1,-110%\n",
            "row 2: adjustment takes -100% to 100%",
        ),
        ("id,adjustment\n1,late\n", "\"late\" is not a number"),
        ("id,welcome\n1,9\n", "row 2: welcome takes 0 to 8, not 9"),
        ("id,sea\n1,1\n", "no column \"sea\""),
        (
            "id,style,adjustment,score\n1,1,5,,\n",
            "row 2: it has 5 cells under 4 headings",
        ),
        ("id,style\n1,1,5\n", "row 2: \"5\" is under no heading"),
        (
            "id,comment\n1,\"Fine\n2,Good\n",
            "row 2: a cell starts with \"",
        ),
    ] {
        desk.write("marks.csv", sheet);
        desk.run(GRADE).has(2, &[cause]);
        assert!(!desk.path("out").exists());
    }
    desk.run("grade class --out out --marks out/grades.csv")
        .has(2, &["would overwrite grades.csv"]);
}

#[test]
fn a_percentage_an_absent_student_and_an_overturned_check_need_no_arithmetic() {
    let desk = class();
    desk.edit("rubric.toml", "welcome = 8", "welcome = 4\nsea = 4");
    desk.write("class/four_4_94_notes.pdf", "");
    desk.write("book.csv", "Student,ID,Ships (8)\nPoints Possible,,20\nOne,1,\nTwo,2,\nThree,3,\nFour,4,\nFive,5,\nSix,6,\n");
    let line = format!("{GRADE} --gradebook book.csv");
    desk.write("marks.csv", "id,comment\n5,Ill");
    desk.run(&line).has(
        2,
        &["row 2: Five handed in nothing, so their row needs a score"],
    );

    desk.write("marks.csv", "id,style,adjustment,score,Sea\n1,2,,,3\n2,2,\"-20,0 %\",,\n3,1,-1,,\n4,,-1,5,\n5,,,7,\n6,,,,");
    desk.run(&line).has(
        1,
        &[
            "hides the adjustment or the check's points of: Four (4)",
            "handed in nothing: Six (6)\n",
        ],
    );
    assert_eq!(column(&desk, "score"), ["9", "4", "", "5", "7"]);
    assert_eq!(
        column(&desk, "status"),
        ["graded", "graded", "needs_review", "graded", "graded"]
    );
    has(
        &desk.read("out/gradebook.csv"),
        &["One,1,18\nTwo,2,8\nThree,3,\nFour,4,10\nFive,5,14\nSix,6,\n"],
    );
    let feedback = desk.feedback("one_1");
    has(
        &feedback,
        &[
            "9 of 10 points, which is 18 of 20 in the gradebook",
            "overturned sea, and gives it 3 of 4",
        ],
    );
    assert!(
        !feedback.contains("Lost") && !feedback.contains("Every check"),
        "{feedback}"
    );
    has(
        &desk.feedback("two_2"),
        &["adjustment: -2", "Lost: 4 points, for sea"],
    );
    has(
        &desk.feedback("three_3"),
        &["checks: ? of 8\nstyle: 1 of 2\nadjustment: -1"],
    );
    has(&desk.read("out/index.html"), &["<bdi>style 1</bdi>"]);
}

#[test]
fn a_rerun_without_the_sheet_says_whose_scores_change_every_time() {
    let desk = class();
    desk.rubric("game", "welcome");
    desk.write("marks.csv", "id,adjustment\n2,-50%");
    assert!(!desk.run(GRADE).text.contains("earlier run"));
    for _ in 0..2 {
        let said = desk.run("grade class --out out --rubric rubric.toml");
        said.has(
            1,
            &[
                "with --marks",
                "These scores change: two (2) had 0.5, and has 1\n",
            ],
        );
    }
}
