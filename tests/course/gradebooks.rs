//! Gradebooks as platforms export them, and as spreadsheets save them.

use std::fs;

use crate::downloads::GREETER;
use crate::tool::*;

/// Student 1 has a third of the points, 2 has none, 3 needs review, and 4 is in no gradebook.
fn class() -> Desk {
    let desk = Desk::new();
    desk.rubric("game", "welcome sea quit");
    desk.write("class/one_1_91_main.rs", GREETER);
    desk.write("class/two_2_92_code.pdf", "");
    desk.write("class/three_3_93_code.zip", "cut off");
    desk.write("class/four_4_94_code.pdf", "");
    desk
}

fn fill(desk: &Desk, sheet: &[u8], flags: &str) -> (Said, Vec<u8>) {
    desk.write("book.csv", sheet);
    let said = desk.run(&format!(
        "grade class --out out --rubric rubric.toml --gradebook book.csv {flags}"
    ));
    assert_eq!(fs::read(desk.path("book.csv")).unwrap(), sheet);
    (
        said,
        fs::read(desk.path("out/gradebook.csv")).unwrap_or_default(),
    )
}

/// In a pattern, `{old|new}` marks a cell that changes.
fn before_and_after(pattern: &str) -> [String; 2] {
    let cell = regex::Regex::new(r"\{(.*?)\|(.*?)\}").unwrap();
    ["$1", "$2"].map(|side| cell.replace_all(pattern, side).into_owned())
}

#[test]
fn only_the_scores_change_and_they_are_scaled() {
    let desk = class();
    for pattern in [
        "Student,ID,SIS User ID,Section,Quiz (7),Ship game (8),Current Score\n,,,,,Manual Posting,\n    Points Possible,,,,5.00,20.00,(read only)\n\"One, Student\",1,\"a\"\"\nb\",A,4.50,{|6.67},90\nTwo,2,,A,,{|0},\nThree,3,,A,,,\nFive,5,,A,,,\n",
        "\u{feff}Student;ID;Section;Homework (8)\r\nPoints Possible;;;1.000,00\r\n;;;\r\n\r\nOne;1;A;{\"3,5\"|333,33}\r\nTwo;2;A{|;0}\r\n",
        "Student;ID;Section;Homework (8)\nOne;1,0;A;{|1}\nStudent, Test;9;A;\n",
        "Term 1\nStudent,ID,Section,Homework (8)\nOne,1,A,{|1}",
        "Identifier,\"Full name\",Grade,\"Maximum Grade\",Feedback\n\"Participant 1\",One,{|\"33,33\"},\"100,00\",=1+1\n\"Participant 3\",Three,7,\"100,00\",\n",
        "Identifier\tGrade\tMaximum grade\rParticipant 1\t{12|2}\t6",
    ] {
        let [before, after] = before_and_after(pattern);
        let (said, filled) = fill(&desk, before.as_bytes(), "");
        said.has(1, &["not in the gradebook: four (4)"]);
        assert_eq!(String::from_utf8(filled).unwrap(), after);
    }
}

#[test]
fn a_gradebook_keeps_its_encoding() {
    let desk = class();
    let sheets = before_and_after("Student,ID,Section,Übung (8)\nÜn,1,A,{|1}\nFünf,5,A,\n");
    let latin = sheets
        .clone()
        .map(|text| text.chars().map(|letter| letter as u8).collect::<Vec<u8>>());
    let wide = sheets.map(|text| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    });
    for [before, after] in [latin, wide] {
        let (said, filled) = fill(&desk, &before, "");
        said.has(1, &["\"Übung (8)\"", "handed in nothing: Fünf (5)"]);
        assert_eq!(filled, after);
    }
}

#[test]
fn a_gradebook_that_leaves_doubt_is_refused_before_any_grading() {
    let desk = class();
    let two = "Student,ID,Section,Week 1 (7),Week 2 (8)\nOne,1,A,,\n";
    for (sheet, flags, cause) in [
        (
            "Name,Points\nOne,3\n",
            "",
            "no column Student (Canvas) or Identifier (Moodle)",
        ),
        ("Student,Number,Section,Week 1\n", "", "no column \"ID\""),
        ("Identifier,Mark,Maximum Grade\n", "", "no column \"Grade\""),
        (
            "Identifier,Grade,Maximum Grade\nParticipant 1,,many\n",
            "",
            "is \"many\"",
        ),
        (
            "Student,ID,Section,Final Score\n",
            "",
            "no column for an assignment",
        ),
        (two, "", "Name one with --column"),
        (two, "--column 'Week 3'", "no column \"Week 3\""),
    ] {
        fill(&desk, sheet.as_bytes(), flags).0.has(2, &[cause]);
        assert!(!desk.path("out").exists());
    }
    assert!(
        fill(&desk, two.as_bytes(), "--column 'week 2'")
            .1
            .ends_with(b"One,1,A,,1\n")
    );
}
