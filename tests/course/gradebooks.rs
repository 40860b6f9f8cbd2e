//! Gradebooks as platforms export them, and as spreadsheets save them.

use std::fs;
use std::time::{Duration, SystemTime};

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

/// The upload that a new results folder makes of this export.
fn first_upload(desk: &Desk, sheet: &str, flags: &str) -> (Said, String) {
    desk.forget();
    let (said, upload) = fill(desk, sheet.as_bytes(), flags);
    (said, String::from_utf8(upload).unwrap())
}

#[test]
fn the_upload_has_only_the_new_scores_scaled_and_what_tells_whose_they_are() {
    let desk = class();
    for (sheet, flags, expected) in [
        (
            "Student,ID,SIS User ID,Section,Notes,Quiz (7),Game (8),Current Score\n,,,,,,Manual Posting,\n    Points Possible,,,,,5.00,20.00,(read only)\n\
             \"One, Student\",1,\"a\"\"\nb\",A,Ill,4.50,,90\nTwo,2,,A,,1,,\nThree,3,,A,,,,\nFive,5,,A,,EX,N/A,\n",
            "--column game",
            "Student,ID,SIS User ID,Section,Game (8)\n\"One, Student\",1,\"a\"\"\nb\",A,6.67\nTwo,2,,A,0\n",
        ),
        (
            "\u{feff}Student;ID;Section;Homework (8)\r\nPoints Possible;;;1.000,00\r\n;;;\r\n\r\nOne;1;A;\r\nTwo;2;A\r\n",
            "",
            "\u{feff}Student;ID;Section;Homework (8)\nOne;1;A;333,33\nTwo;2;A;0\n",
        ),
        (
            "Term 1\nStudent;ID;Section;Homework (8)\nPoints Possible;;;3\nOne;1,0;A;\nStudent, Test;9;A;\n",
            "",
            "Student;ID;Section;Homework (8)\nOne;1,0;A;1\n",
        ),
        (
            "LastName,FirstName,ID,Notizen,Homework (8),Override Score\nPoints\u{a0}Possible,,,,6,\nOne,Student,1,,,\nFive,Student,5,,4,\n",
            "",
            "LastName,FirstName,ID,Homework (8)\nOne,Student,1,2\n",
        ),
        (
            "Identifier,\"Full name\",Grade,\"Maximum Grade\",Last modified (grade),Online text\n\
             \"Participant 1\",One,,\"100,00\",-,=1+1\n\"Participant 3\",Three,7,\"100,00\",-,\n",
            "",
            "Identifier,Full name,Last modified (grade),Grade\nParticipant 1,One,-,33.33\n",
        ),
        (
            "Identifier;Grade;Maximum grade\rParticipant 1;;1",
            "",
            "Identifier;Grade\nParticipant 1;0.33\n",
        ),
        (
            "Username,Ships [Total Pts: 6] |8\n1,\n",
            "",
            "Username,Ships [Total Pts: 6] |8\n1,2\n",
        ),
        (
            "\"Username\",\"Total [Total Pts: up to 9 Score] |7\",\"Ships [Total Pts: 6 Score] |8\"\n\"1\",\"\",\"Needs Grading\"\n",
            "",
            "\"Username\",\"Ships [Total Pts: 6 Score] |8\"\n\"1\",\"2\"\n",
        ),
    ] {
        let (said, upload) = first_upload(&desk, sheet, flags);
        said.has(1, &["not in the gradebook: four (4)"]);
        assert_eq!(upload, expected);
    }
}

const TOP: &str = "Student,ID,Homework (8)\nPoints Possible,,6\n";

#[test]
fn what_a_person_has_entered_stays_until_it_is_replaced_on_purpose() {
    let desk = class();
    let sheet = format!("{TOP}One,1,2.5\nTwo,2,EX\nThree,3,1\nFour,4,0.00");
    let (said, upload) = first_upload(&desk, &sheet, "--overwrite");
    said.has(
        1,
        &[
            "has no new score",
            "One (1) has 2.5 in the gradebook and 2 in the results",
            "Two (2) has EX",
        ],
    );
    assert_eq!(upload, "");
    for student in ["one_1", "two_2"] {
        has(
            &desk.feedback(student),
            &["points, but the gradebook has another entry for you"],
        );
    }

    desk.run("grade --out out --gradebook book.csv --replace 7")
        .has(2, &["nobody in it has the id \"7\""]);
    desk.run(said.suggestion())
        .has(1, &["overwrites these scores: One (1) had 2.5"]);
    assert_eq!(
        desk.read("out/gradebook.csv"),
        "Student,ID,Homework (8)\nOne,1,2\n"
    );
    has(
        &desk.feedback("one_1"),
        &["which is 2 of 6 on the gradebook's scale"],
    );

    // The person enters the 2.5 again.
    for flags in ["", "--overwrite", "--replace 2"] {
        assert_eq!(fill(&desk, sheet.as_bytes(), flags).1, b"");
    }
}

/// The upload's rows for an export with these two cells.
fn send(desk: &Desk, cells: [&str; 2], flags: &str) -> (Said, String) {
    let sheet = format!("{TOP}One,1,{}\nTwo,2,{}", cells[0], cells[1]);
    let (said, upload) = fill(desk, sheet.as_bytes(), flags);
    let upload = String::from_utf8(upload).unwrap();
    (said, Vec::from_iter(upload.lines().skip(1)).join(" "))
}

#[test]
fn a_regrade_asks_first_and_changes_only_our_own_scores() {
    let desk = class();
    send(&desk, ["", ""], "--marks marks.csv");
    desk.write("marks.csv", "id,score\n1,3\n2,3");
    let before = desk.published();
    let said = send(&desk, ["2.00", "5"], "").0;
    said.has(2, &["One (1) has 2 in the gradebook and 6 in the results"]);
    assert!(desk.published() == before);
    for _ in 0..2 {
        desk.run(said.suggestion())
            .has(1, &["Two (2) has 5 in the gradebook and 6 in the results"]);
        assert_eq!(
            desk.read("out/gradebook.csv"),
            "Student,ID,Homework (8)\nOne,1,6\n"
        );
    }

    // The 6 may have been imported, although the export still shows the 2.
    desk.write("marks.csv", "id");
    assert_eq!(send(&desk, ["2", "5"], "--drop-marks").1, "One,1,2");
}

#[test]
fn a_regrade_that_is_confirmed_for_only_some_asks_about_the_others() {
    let desk = class();
    send(&desk, ["", ""], "--marks marks.csv");
    desk.write("marks.csv", "id,score\n1,3\n2,3");
    desk.run(send(&desk, ["2", "0"], "--overwrite=1").0.suggestion())
        .has(1, &["2 new scores"]);
}

#[test]
fn a_cell_that_a_person_has_set_back_stays_through_other_regrades() {
    let desk = class();
    send(&desk, ["", ""], "--marks marks.csv");
    desk.write("marks.csv", "id,score\n1,3");
    assert_eq!(send(&desk, ["2", "0"], "--overwrite").1, "One,1,6");
    let (set_back, upload) = send(&desk, ["2", "0"], "");
    set_back.has(1, &["has set the score back"]);
    assert_eq!(upload, "");

    desk.write("marks.csv", "id,score\n1,3\n2,1");
    desk.run(send(&desk, ["2", "0"], "").0.suggestion());
    assert_eq!(
        desk.read("out/gradebook.csv"),
        "Student,ID,Homework (8)\nTwo,2,2\n"
    );
    assert_eq!(send(&desk, ["2", "2"], "").1, "");
    // If the upload was only never imported, the printed command sends it again.
    desk.run(set_back.suggestion());
    has(&desk.read("out/gradebook.csv"), &["One,1,6"]);
    // Once an export has shown the 6, a 2 is a person's entry.
    send(&desk, ["6", "2"], "");
    assert_eq!(send(&desk, ["2", "2"], "--overwrite").1, "");
}

#[test]
fn only_this_runs_export_gives_an_upload_and_a_fresh_one_always_does() {
    let desk = class();
    let has_no_upload =
        || !desk.path("out/gradebook.csv").exists() && !desk.path("out/feedback.zip").exists();
    assert_eq!(send(&desk, ["", ""], "").1, "One,1,2 Two,2,0");
    desk.run("grade --out out")
        .has(1, &["this run had no export"]);
    assert!(has_no_upload());

    desk.forget();
    desk.age("book.csv", 61);
    let said = desk.run("grade class --out out --rubric rubric.toml --gradebook book.csv");
    said.has(1, &["over an hour old", "Two (2): 0 of 3"]);
    assert!(has_no_upload());
    let next_year = SystemTime::now() + Duration::from_secs(365 * 24 * 60 * 60);
    for date in [next_year, SystemTime::now(), SystemTime::now()] {
        let export = fs::File::options().write(true).open(desk.path("book.csv"));
        export.unwrap().set_modified(date).unwrap();
        desk.run(said.suggestion()).has(1, &["2 new scores"]);
    }
}

#[test]
fn the_column_is_named_once_and_another_is_a_question() {
    let desk = class();
    let sheet =
        "Student,ID,Week 1 (7),Final Exam (8)\nPoints Possible,,3,9\nOne,1,1,\nTwo,2,,\nFive,5,3,";
    let said = first_upload(&desk, sheet, "").0;
    said.has(
        2,
        &["--column 'Week 1 (7)'\n", "--column 'Final Exam (8)'\n"],
    );
    desk.run(said.suggestions()[0]);
    assert_eq!(
        fill(&desk, sheet.as_bytes(), "").1,
        b"Student,ID,Week 1 (7)\nTwo,2,0\n"
    );
    fill(&desk, format!("{TOP}One,1,").as_bytes(), "")
        .0
        .has(2, &["no column \"Week 1 (7)\""]);
    let renamed = sheet
        .replace("Week 1", "Ships")
        .replace("Two,2,,", "Two,2,0,");
    fill(&desk, renamed.as_bytes(), "")
        .0
        .has(1, &["no new score for the column \"Ships (7)\""]);
    fill(&desk, sheet.as_bytes(), "");

    let said = fill(&desk, sheet.as_bytes(), "--column 'final exam' --overwrite").0;
    said.has(2, &["\"Final Exam (8)\" in place of \"Week 1 (7)\""]);
    desk.run(said.suggestion())
        .has(1, &["2 new scores in the column \"Final Exam (8)\""]);
}

#[test]
fn a_teams_score_goes_to_its_members_and_not_to_whoever_has_its_number() {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    desk.write("class/RD Team_1_assignsubmission_file/main.rs", GREETER);
    desk.write("class/Blue_2_assignsubmission_file/report.pdf", "");
    desk.write("class/Default group_assignsubmission_file/main.rs", GREETER);
    let teams = "Identifier,Full name,Group,Grade,Maximum grade
Participant 1,Student One,Blue,,5
Participant 2,Student Two,Green,,5
Participant 3,Student Three,R&D_Team,,5
Participant 4,Student Four,R&D_Team,,5
Participant 5,Student Five,Default group,,5
";
    let (said, upload) = first_upload(&desk, teams, "");
    said.has(0, &["handed in nothing: Student Two (2)"]);
    let expected = "Identifier,Full name,Grade
Participant 1,Student One,0
Participant 3,Student Three,5
Participant 4,Student Four,5
Participant 5,Student Five,5
";
    assert_eq!(upload, expected);
    has(
        &desk.read("out/index.html"),
        &["RD Team: Student Three, Student Four"],
    );
    desk.write("marks.csv", "id,student,score\n1,Student One,0");
    desk.run("grade --out out --marks marks.csv")
        .has(2, &["is not that of \"Student One\""]);
    // The number 2 is both the blue team's and that of a student who handed in nothing.
    desk.write("marks.csv", "id,student,score\n2,Student Two,1\n2,,0.5");
    desk.run("grade --out out --marks marks.csv")
        .has(2, &["is not that of \"Student Two\""]);
    for flags in ["--gradebook book.csv", "", "--gradebook book.csv"] {
        desk.run(&format!("grade --out out --marks marks.csv {flags}"))
            .has(0, &[]);
        assert_eq!(desk.scores(), ["0.5", "1", "1", "1"]);
    }
    has(&desk.read("out/gradebook.csv"), &["One,2.5\n", "Two,5\n"]);
    desk.write("book.csv", teams.replace("Participant ", "Participant 7"));
    desk.run("grade --out out --gradebook book.csv")
        .has(2, &["a worksheet with none of the students"]);
    let without_teams = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Student One,,5";
    first_upload(&desk, without_teams, "")
        .0
        .has(0, &["has no new score", "RD Team (1)"]);
}

#[test]
fn a_regrade_on_moodle_sends_only_the_scores_that_change_and_no_comment() {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    for name in ["One_1", "Two_2", "Three_3"] {
        desk.write(
            &format!("class/{name}_assignsubmission_file/main.rs"),
            GREETER,
        );
    }
    let refill = |score: &str, marks: &str| {
        desk.write("marks.csv", format!("id,adjustment\n{marks}"));
        let rows = [1, 2, 3].map(|id| format!("Participant {id},{score},1,Use Vec<Ship> here\n"));
        let sheet = format!(
            "Identifier,Grade,Maximum grade,Feedback comments\n{}",
            rows.concat()
        );
        let (said, filled) = fill(&desk, sheet.as_bytes(), "--marks marks.csv --overwrite");
        (said, String::from_utf8(filled).unwrap())
    };
    assert_eq!(
        refill("", "").1,
        "Identifier,Grade\nParticipant 1,1\nParticipant 2,1\nParticipant 3,1\n"
    );
    assert!(!desk.path("out/feedback-changed.zip").exists());

    assert_eq!(
        refill("1", "1,-50%").1,
        "Identifier,Grade\nParticipant 1,0.5\n"
    );
    let names =
        |zip: &str| Vec::from_iter(unzipped(&fs::read(desk.path(zip)).unwrap()).into_keys());
    assert_eq!(
        names("out/feedback-changed.zip"),
        ["One_1_assignsubmission_file/feedback.txt"]
    );
    assert_eq!(names("out/feedback.zip").len(), 3);

    refill("1", "1,+5%\n3,-100%").0.has(
        0,
        &[
            "Lower these scores in the marks sheet: 1 has 1 in the gradebook and 1.05 in the results",
            "enter it in Moodle for these students: 3\n",
        ],
    );
}

#[test]
fn blackboard_gets_feedback_where_the_cell_is_empty_or_has_our_own() {
    let desk = class();
    let header = "Username,Ships [Total Pts: 3] |8,Feedback to Learner,Feedback Format\n";
    let refill = |rows: &str, marks: &str| {
        desk.write("marks.csv", format!("id,score,comment\n{marks}"));
        let (said, filled) = fill(
            &desk,
            format!("{header}{rows}").as_bytes(),
            "--marks marks.csv --overwrite",
        );
        (said, String::from_utf8(filled).unwrap().replace(header, ""))
    };
    let (said, first) = refill(
        "1,,,SMART_TEXT\n2,,Wait,SMART_TEXT\n",
        "1,1,\"<b>Très \"\"bien\"\"</b>=1\"",
    );
    said.has(1, &["does not add the feedback, for: 2"]);
    has(
        &first,
        &[
            "1,1,\"<pre>one, game: 1 of 3",
            "&lt;b&gt;Tr&#232;s &#34;bien&#34;&lt;/b&gt;&#61;1",
            "</pre>\",HTML\n2,0,Wait,SMART_TEXT",
        ],
    );

    has(
        &refill(&first, "1,2,Better").1,
        &["1,2,\"<pre>one, game: 2 of 3"],
    );
    let edited = first.replace("Comment:", "Well done!");
    has(
        &refill(&edited, "1,3,Best").1,
        &["1,3,\"<pre>one, game: 1 of 3", "Well done!"],
    );
}

#[test]
fn blackboards_offline_file_stays_utf_16_with_tabs() {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    desk.write(
        "class/Ships_one_attempt_2026-03-01-10-00-00_main.rs",
        GREETER,
    );
    let header = "\u{feff}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Ships [Total Pts: 50 Score] |66\"\n";
    let [before, after] = ["", "50"].map(|score| {
        let text = format!("{header}\"Ün\"\t\"Student\"\t\"ONE\"\t\"{score}\"\n");
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))
    });
    desk.write("offline.xls", before);
    desk.grade("class --rubric rubric.toml --gradebook offline.xls");
    assert_eq!(fs::read(desk.path("out/gradebook.xls")).unwrap(), after);
    has(&desk.read("out/index.html"), &["Ün, Student"]);
}

#[test]
fn an_export_that_a_spreadsheet_has_saved_goes_back_in_utf_8() {
    let desk = class();
    let sheet = "Student,ID,Übung (8)\nPoints Possible,,3\nMüller,1,\nFünf,5,\n";
    let (said, upload) = fill(&desk, &encoding_rs::WINDOWS_1252.encode(sheet).0, "");
    said.has(
        1,
        &[
            "\"Übung (8)\"",
            "to the whole group. The students are: Fünf (5)",
        ],
    );
    assert_eq!(upload, "Student,ID,Übung (8)\nMüller,1,1\n".as_bytes());
}

#[test]
fn a_gradebook_that_leaves_doubt_is_refused_before_any_grading() {
    let desk = class();
    let two = "Student,ID,Section,Week 1 (7),Week 2 (8)\nPoints Possible,,,3,3\nOne,1,A,,\n";
    for (sheet, flags, cause) in [
        ("Name,Points\nOne,3\n", "", "none of the columns Student"),
        ("Student,Number,Section,Week 1\n", "", "no column \"ID\""),
        ("Identifier,Mark,Maximum Grade\n", "", "no column \"Grade\""),
        (
            "Identifier,Grade,Maximum Grade\nParticipant 1,,many\n",
            "",
            "\"many\" is not a number",
        ),
        ("Student,ID,Section,Final Score\n", "", "it is no export"),
        ("Identifier,Grade,Scale\n", "", "graded on a scale"),
        (
            "OrgDefinedId,Username,Ships Points Grade\n",
            "",
            "from Brightspace",
        ),
        (
            "Username,Ships [Total Pts: 9 Letter] |8\n",
            "",
            "shown as Letter",
        ),
        (
            "Student,ID,A (7)\nPoints Possible,,\"1,000\"\n",
            "",
            "read in two ways",
        ),
        (
            "Student,ID,A (7),Override Score\nPoints Possible,,5,\n",
            "--column 'Override Score'",
            "no column \"Override Score\" for an assignment",
        ),
        (
            "Student,ID,A (7)\nOne,1,\n",
            "",
            "does not give its maximum",
        ),
        (two, "", "could go in several"),
        (two, "--column 'Week 3'", "no column \"Week 3\""),
    ] {
        fill(&desk, sheet.as_bytes(), flags).0.has(2, &[cause]);
        assert!(!desk.path("out").exists());
    }
    assert!(
        fill(&desk, two.as_bytes(), "--column 'week 2'")
            .1
            .ends_with(b"One,1,A,1\n")
    );
}
