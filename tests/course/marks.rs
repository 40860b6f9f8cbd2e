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

pub fn stamps() -> regex::Regex {
    regex::Regex::new(r"\bw[0-9a-f]{6}\b").unwrap()
}

fn column(desk: &Desk, name: &str) -> Vec<String> {
    let mut rows = desk.rows();
    rows.sort_by_key(|row| row["id"].clone());
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
fn marks_reach_every_output_and_a_latecomer_gets_a_row() {
    let desk = class();
    let book = "Student,ID,Ships (8)\nPoints Possible,,20\n=One,1,\nTwo,2,\nThree,3,\n";
    desk.write("book.csv", book);
    let grade = || desk.run(&format!("{GRADE} --gradebook book.csv"));
    grade().has(1, &["marks.csv is new", "for lack of manual points"]);
    assert_eq!(
        stamps().replace_all(&desk.read("marks.csv"), "STAMP"),
        "\u{feff}id,student,style,adjustment,score (of 10),comment,work\n1,'=One,,,,,STAMP\n3,Three,,,,,STAMP\n2,Two,,,,,STAMP\n"
    );
    assert_eq!(column(&desk, "score"), ["", "", ""]);
    assert!(!desk.path("out/gradebook.csv").exists() && !desk.path("out/feedback.zip").exists());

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
            "Two, game: 7 of 10 points",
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
    grade().has(1, &["new rows at its end", "They are for: late (4)"]);
    assert_eq!(
        stamps().replace_all(&desk.read("marks.csv")[sheet.len()..], "STAMP"),
        "4,late,,,,,STAMP\n"
    );
    assert!(desk.read("marks.csv").starts_with(&sheet));
    assert_eq!(column(&desk, "score"), ["9.5", "7", "6", ""]);
}

#[test]
fn the_sheet_works_as_spreadsheets_save_it() {
    let desk = class();
    let wide = "\u{feff}id\tstyle\tadjustment\r\n1\t1.5\t\r\n2\t0\t−9\r\n".encode_utf16();
    let (adjusted, entered) = (
        "with your marks counted in",
        "which is the score in your marks sheet",
    );
    for (sheet, cause) in [
        (
            b"sep=;\r\nID;Style;Adjustment;;\r\n001;1,5;;;\r\n;;;;\r\n2,0;0;-10\r\n9;;;;\r\n"
                .to_vec(),
            adjusted,
        ),
        (
            b"Week 1\n\nstudent,style,comment,score\rONE,\"1,50\",\"tr\xe8s\nbien\"\rtwo,,,0"
                .to_vec(),
            entered,
        ),
        (wide.flat_map(u16::to_le_bytes).collect(), adjusted),
    ] {
        desk.forget();
        desk.write("marks.csv", sheet);
        // The second run reads the sheet as the first has completed it.
        for _ in 0..2 {
            desk.run(GRADE)
                .has(1, &[&format!("two (2): 0 of 10, {cause}")]);
            assert_eq!(column(&desk, "score"), ["9.5", "0", ""]);
        }
    }
}

#[test]
fn a_fault_in_the_sheet_is_refused_with_its_row_before_any_grading() {
    let desk = class();
    for (sheet, cause) in [
        (
            "id,stile\n",
            "row 1: a marks sheet can have no column \"stile\"",
        ),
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
        (
            "id,adjustment\n1,20%\n",
            "row 2: the adjustment 20% has no sign",
        ),
        ("id,score\n1,-5%\n", "row 2: score takes 0% to 100%"),
        ("id,adjustment\n1,late\n", "\"late\" is not a number"),
        ("id,welcome\n1,9\n", "row 2: welcome takes 0 to 8, not 9"),
        ("id,sea\n1,1\n", "no column \"sea\""),
        (
            "id,style,adjustment,score\n1,1,5,,\n",
            "row 2: it has 5 cells under 4 headings",
        ),
        (
            "id,score (of 12)\n1,9\n",
            "but the rubric now has 10 points",
        ),
        ("id,score,score (of 10)\n", "is there twice"),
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
    desk.run("grade class --out out --assignment game --marks out/grades.csv")
        .has(2, &["would take the place of out/grades.csv"]);
}

#[test]
fn a_percentage_an_absent_student_and_an_overturned_check_need_no_arithmetic() {
    let desk = class();
    desk.edit("rubric.toml", "welcome = 8", "welcome = 4\nsea = 4");
    desk.write("class/four_4_94_notes.pdf", "");
    desk.write("book.csv", "Student,ID,Ships (8)\nPoints Possible,,20\nOne,1,\nTwo,2,\nThree,3,\nFour,4,\nFive,5,\nSix,6,\n");
    let line = format!("{GRADE} --gradebook book.csv");
    desk.write("marks.csv", "id,comment\n5,Ill");
    desk.run(&line).has(1, &["marks but no hand-in"]);
    assert_eq!(desk.rows().len(), 4);
    desk.forget();

    desk.write("marks.csv", "id,style,adjustment,score,Sea\n1,2,,,3\n2,2,\"-20,0 %\",,\n3,1,-1,,\n4,,'+10%,50%,\n5,,,7,\n6,,,,");
    desk.run(&line).has(
        1,
        &[
            "the points for single checks do not count for: Four (4)",
            "to the whole group. The students are: Six (6)\n",
        ],
    );
    assert_eq!(column(&desk, "score"), ["9", "4", "", "5", "7"]);
    assert_eq!(
        column(&desk, "status"),
        ["graded", "graded", "needs_review", "graded", "graded"]
    );
    has(
        &desk.read("out/gradebook.csv"),
        &["One,1,18\nTwo,2,8\nFour,4,10\nFive,5,14\n"],
    );
    let feedback = desk.feedback("one_1");
    has(
        &feedback,
        &[
            "9 of 10 points, which is 18 of 20 on the gradebook's scale",
            "overturned sea, and gives it 3 of 4",
            "== sea: ",
            "Lost: 1 point, for sea",
        ],
    );
    assert!(!feedback.contains("Every check"), "{feedback}");
    has(
        &desk.feedback("two_2"),
        &["adjustment: -2", "Lost: 4 points, for sea"],
    );
    has(
        &desk.feedback("three_3"),
        &["checks: ? of 8\nstyle: 1 of 2\nadjustment: -1"],
    );
    has(&desk.read("out/index.html"), &["<bdi>style 1</bdi>"]);

    desk.edit("marks.csv", "1,2,,,3", "1,2,,,4");
    desk.edit("marks.csv", "4,,'+10%,50%,", "4,2,,,");
    // The list has the score of grades.csv, although it is the checks' points that are low.
    desk.run(&format!("{line} --drop-marks"))
        .has(1, &["Four (4): 2 of 10, "]);
    assert!(!desk.feedback("one_1").contains("Lost"));
}

#[test]
fn a_sheet_is_read_in_the_code_page_that_it_was_saved_in() {
    let desk = class();
    for (encoding, comment) in [
        (encoding_rs::WINDOWS_1250, "Świetna praca, ale błąd w pętli"),
        (encoding_rs::WINDOWS_1251, "Хорошая работа, но цикл неверен"),
        (
            encoding_rs::WINDOWS_1252,
            "Très bien, mais la boucle est trop compliquée",
        ),
        (encoding_rs::WINDOWS_1252, "Schön gelöst"),
        (encoding_rs::SHIFT_JIS, "よくできました"),
    ] {
        let sheet = format!("id;comment\r\n1;{comment}\r\n");
        desk.write("marks.csv", encoding.encode(&sheet).0);
        desk.run(GRADE)
            .has(1, &["is not in UTF-8, so it was read as "]);
        has(&desk.feedback("one_1"), &[comment]);
        let completed = fs::read(desk.path("marks.csv")).unwrap();
        has(
            &encoding.decode(&completed).0,
            &[&format!("\r\n1;{comment};")],
        );
    }
}

/// The class of a homework without manual items, in which student 2 has a penalty.
fn with_a_penalty() -> Desk {
    let desk = class();
    desk.rubric("game", "welcome");
    fs::remove_file(desk.path("class/three_3_93_code.zip")).unwrap();
    desk.run(GRADE).has(0, &["marks.csv is new"]);
    desk.edit("marks.csv", "2,two,,,,", "2,two,-50%,,Late,");
    desk.run("grade --out out").has(0, &[]);
    assert_eq!(desk.scores(), ["1", "0.5"]);
    desk
}

#[test]
fn marks_belong_to_their_hand_in_and_come_back_with_it() {
    let desk = with_a_penalty();
    for name in ["one_1_95", "two_2_96"] {
        desk.write(
            &format!("late/{name}_main.rs"),
            format!("{GREETER} // again"),
        );
    }
    desk.run("grade late --out out --take 1,2").has(
        1,
        &["two (2): needs_review: Row 3 of the marks sheet has adjustment -0.5"],
    );
    assert_eq!(desk.scores(), ["1", ""]);
    assert!(!desk.feedback("two_2").contains("Late"));
    // One's empty row serves for the new hand-in, and Two gets a second row.
    assert_eq!(desk.read("marks.csv").lines().count(), 4);

    desk.edit("marks.csv", "2,two,,,", "2,two,,keep,");
    desk.run("grade --out out").has(1, &[]);
    desk.edit("marks.csv", "2,two,,keep", "2,two,0,keep");
    desk.run("grade --out out").has(0, &[]);
    assert_eq!(desk.scores(), ["1", "1"]);

    fs::remove_dir_all(desk.path("out/hand-ins/two_2/2")).unwrap();
    desk.run("grade --out out").has(0, &[]);
    assert_eq!(desk.scores(), ["1", "0.5"]);
}

#[test]
fn last_weeks_sheet_is_refused_even_if_a_person_has_typed_it() {
    let desk = with_a_penalty();
    desk.write("typed.csv", "id,adjustment\n2,-50%");
    desk.grade("class --rubric rubric.toml --marks typed.csv");
    assert_eq!(desk.scores(), ["1", "0.5"]);
    desk.write("marks.csv", desk.read("marks.csv") + "9,Zed,,0\n");
    for name in ["one_1_95", "two_2_96", "zed_9_97"] {
        desk.write(
            &format!("next/{name}_main.rs"),
            format!("{GREETER} // next week"),
        );
    }
    for sheet in ["marks.csv", "typed.csv"] {
        desk.forget();
        let said = desk.run(&format!(
            "grade next --out out --rubric rubric.toml --marks {sheet}"
        ));
        said.has(2, &["is another homework's marks sheet"]);
        desk.run(said.suggestion()).has(0, &["marks.csv is new"]);
        assert_eq!(desk.scores(), ["1", "1", "1"]);
    }
}

#[test]
fn marks_that_are_gone_are_a_question() {
    let desk = with_a_penalty();
    let sheet = desk.read("marks.csv");
    for lossy in [
        sheet.lines().take(2).collect::<Vec<_>>().join("\n"),
        "id,comment\n2,Late".into(),
    ] {
        desk.write("marks.csv", lossy);
        let before = desk.visible();
        desk.run("grade --out out --overwrite")
            .has(2, &["two (2) had adjustment -0.5"]);
        assert!(desk.visible() == before);
    }
    desk.run("grade --out out --drop-marks").has(0, &[]);
    assert_eq!(desk.scores(), ["1", "1"]);

    desk.write("marks.csv", sheet);
    desk.run("grade --out out --marks mraks.csv")
        .has(2, &["all that is in marks.csv"]);
    assert!(!desk.path("mraks.csv").exists());
    fs::rename(desk.path("marks.csv"), desk.path("moved.csv")).unwrap();
    desk.run("grade --out out").has(2, &["no longer at"]);
    desk.run("grade --out out --marks moved.csv").has(0, &[]);
    assert_eq!(desk.scores(), ["1", "0.5"]);
}

/// Zed has handed in nothing, and has a row that the tool has written. Then his work comes.
fn with_a_latecomer() -> Desk {
    let desk = with_a_penalty();
    desk.write(
        "book.csv",
        "Student,ID,Ships (8)\nPoints Possible,,1\nOne,1,\nTwo,2,\nZed,9,",
    );
    desk.run("grade --out out --gradebook book.csv").has(0, &[]);
    desk.write("late/zed_LATE_9_99_main.rs", GREETER);
    desk
}

#[test]
fn a_score_for_handing_in_nothing_does_not_outlive_late_work() {
    for (row, is_run_in_between) in [
        ("9,Zed,,0,,nothing", true),
        ("9,Zed,,0,,nothing", false),
        ("9,Zed,,0", false),
    ] {
        let desk = with_a_latecomer();
        desk.edit("marks.csv", "9,Zed,,,,nothing", row);
        if is_run_in_between {
            desk.run("grade --out out").has(0, &[]);
            assert_eq!(desk.scores(), ["1", "0.5", "0"]);
        }
        desk.run("grade late --out out --gradebook book.csv").has(
            1,
            &["Zed (9): needs_review: Row 4 of the marks sheet has score 0"],
        );
        assert!(!desk.read("out/gradebook.csv").contains("Zed"));
        desk.edit("marks.csv", "9,Zed,,,", "9,Zed,0,,");
        desk.run("grade --out out").has(0, &[]);
        assert_eq!(desk.scores(), ["1", "0.5", "1"]);
        has(
            &desk.read("out/history.csv"),
            &["Zed,9,,1,marks: adjustment 0\n"],
        );
    }
}

#[test]
fn a_latecomers_penalty_may_be_entered_before_the_work_is_graded() {
    let desk = with_a_latecomer();
    desk.edit("marks.csv", "9,Zed,,", "9,Zed,-10%,");
    desk.run("grade --out out").has(0, &["2 students"]);
    desk.run("grade late --out out").has(0, &[]);
    assert_eq!(desk.scores(), ["1", "0.5", "0.9"]);
}

#[test]
fn a_column_called_marks_is_not_taken_for_the_check_of_that_name() {
    let desk = class();
    desk.edit("rubric.toml", "welcome = 8", "welcome = 4\nmarks = 4");
    desk.write("marks.csv", "id,Marks,style\n1,3,0");
    desk.run(GRADE).has(2, &["may mean the whole score"]);
    desk.edit("marks.csv", "Marks", "check marks");
    desk.run(GRADE);
    assert_eq!(column(&desk, "score")[0], "7");
}
