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

/// In a pattern, `{old|new}` marks a cell that changes, or a row that is left out.
fn before_and_after(pattern: &str) -> [String; 2] {
    let cell = regex::Regex::new(r"(?s)\{(.*?)\|(.*?)\}").unwrap();
    ["$1", "$2"].map(|side| cell.replace_all(pattern, side).into_owned())
}

/// Fills the sheet in new results, and holds it to the pattern.
#[track_caller]
fn fills(desk: &Desk, pattern: &str, flags: &str) -> Said {
    let _ = fs::remove_file(desk.path("out/.cache/record"));
    let _ = fs::remove_file(desk.path("out/gradebook.csv"));
    let [before, after] = before_and_after(pattern);
    let (said, filled) = fill(desk, before.as_bytes(), flags);
    assert_eq!(String::from_utf8(filled).unwrap(), after, "{}", said.text);
    said
}

#[test]
fn only_the_scores_change_and_they_are_scaled() {
    let desk = class();
    for pattern in [
        "Student,ID,SIS User ID,Section,Quiz (7),Game (8),Current Score\n,,,,,Manual Posting,\n    Points Possible,,,,5.00,20.00,(read only)\n\"One, Student\",1,\"a\"\"\nb\",A,4.50,{|6.67},90\nTwo,2,,A,1,{|0},\nThree,3,,A,,,\nFive,5,,A,EX,N/A,\n",
        "\u{feff}Student;ID;Section;Homework (8)\r\nPoints Possible;;;1.000,00\r\n;;;\r\n\r\nOne;1;A;{|333,33}\r\nTwo;2;A{|;0}\r\n",
        "Student;ID;Section;Homework (8)\nOne;1,0;A;{|1}\nStudent, Test;9;A;\n",
        "Term 1\nStudent,ID,Section,Homework (8)\nOne,1,A,{|1}",
        "LastName,FirstName,ID,Notizen,Homework (8),Override Score\nPoints\u{a0}Possible,,,,6,\nOne,Student,1,,{|2},\nFive,Student,5,,4,\n",
        "Identifier,\"Full name\",Grade,\"Maximum Grade\",Feedback\n\"Participant 1\",One,{|33.33},\"100,00\",=1+1\n{\"Participant 3\",Three,7,\"100,00\",\n|}",
        "Username,Ships [Total Pts: 6] |8\n1,{|2}\n",
        "Identifier;Grade;Maximum grade\rParticipant 1;{|0.33};1",
        "\"Last Name\",\"Username\",\"Total [Total Pts: up to 9 Score] |7\",\"Ships [Total Pts: 6 Score] |8\"\n\"One\",\"1\",\"\",{\"Needs Grading\"|2}\n",
    ] {
        fills(&desk, pattern, "").has(1, &["not in the gradebook: four (4)"]);
    }
    let no_maximum = "Student,ID,Homework (8)\nOne,1,{|1}";
    fills(&desk, no_maximum, "").has(1, &["no Points Possible", "unscaled"]);
}

#[test]
fn another_score_stays_unless_told_and_an_exemption_always() {
    let desk = class();
    let top = "Student,ID,Homework (8)\nPoints Possible,,3\n";
    fills(
        &desk,
        &format!("{top}One,1,2.5\nTwo,2,EX\nThree,3,1\nFour,4,0.00"),
        "",
    )
    .has(
        1,
        &["0 new scores", "One (1) has 2.5, not 1", "Two (2) has EX"],
    );
    let changed = format!("{top}One,1,{{2.5|1}}\nTwo,2,ex\nThree,3,1\nFour,4,N/A");
    fills(&desk, &changed, "--overwrite").has(1, &["Overwritten: One (1) had 2.5"]);
}

#[test]
fn a_rerun_keeps_its_column_and_another_weeks_checks_ask_again() {
    let desk = class();
    let sheet =
        |first| format!("Student,ID,Week 1 (7),Week 2 (8)\nOne,1,{first},\nTwo,2,{first},\n");
    fill(&desk, sheet("").as_bytes(), "--column 'week 1'")
        .0
        .has(1, &["\"Week 1 (7)\""]);
    // Week 2 is now the only empty one.
    fill(&desk, sheet("1").as_bytes(), "")
        .0
        .has(1, &["\"Week 1 (7)\""]);
    desk.rubric("game", "welcome sea");
    fill(&desk, sheet("1").as_bytes(), "")
        .0
        .has(2, &["Name one with --column"]);
}

#[test]
fn a_teams_score_goes_to_its_members_and_not_to_whoever_has_its_number() {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    desk.write("class/RD Team_1_assignsubmission_file/main.rs", GREETER);
    desk.write("class/Blue_2_assignsubmission_file/report.pdf", "");
    desk.write("class/Default group_assignsubmission_file/main.rs", GREETER);
    let teams = "Identifier,Full name,Group,Grade,Maximum grade
Participant 1,Student One,Blue,{|0},5
{Participant 2,Student Two,Green,,5
|}Participant 3,Student Three,R&D_Team,{|5},5
Participant 4,Student Four,R&D_Team,{|5},5
Participant 5,Student Five,Default group,{|5},5
";
    fills(&desk, teams, "").has(0, &["handed in nothing: Student Two (2)"]);
    has(
        &desk.read("out/index.html"),
        &["RD Team: Student Three, Student Four"],
    );
    desk.write("marks.csv", "id,student,score\n1,Student One,0");
    let (said, _) = fill(
        &desk,
        before_and_after(teams)[0].as_bytes(),
        "--marks marks.csv",
    );
    said.has(2, &["is not that of \"Student One\""]);
    // The number 2 is both the blue team's and that of a student who handed in nothing.
    desk.write("marks.csv", "id,student,score\n2,Student Two,1\n2,,0.5");
    let (_, filled) = fill(
        &desk,
        before_and_after(teams)[0].as_bytes(),
        "--marks marks.csv",
    );
    has(
        &String::from_utf8(filled).unwrap(),
        &["One,Blue,2.5,5", "Two,Green,5,5"],
    );
    let without_teams = "Identifier,Full name,Grade,Maximum grade{\nParticipant 1,Student One,,5|}";
    fills(&desk, without_teams, "").has(0, &["0 new scores", "RD Team (1)"]);
}

#[test]
fn a_regrade_on_moodle_replaces_our_comment_and_sends_only_what_changes() {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    for name in ["One_1", "Two_2", "Three_3"] {
        desk.write(
            &format!("class/{name}_assignsubmission_file/main.rs"),
            GREETER,
        );
    }
    let refill = |sheet: &str, marks: &str, flags: &str| {
        desk.write("marks.csv", format!("id,adjustment,comment\n{marks}"));
        let (said, filled) = fill(
            &desk,
            sheet.as_bytes(),
            &format!("--marks marks.csv {flags}"),
        );
        (said, String::from_utf8(filled).unwrap())
    };
    let header = "Identifier,Grade,Maximum grade,Feedback comments\n";
    let sheet = format!("{header}Participant 2,,1,See me\nParticipant 1,,1\nParticipant 3,,1,\n");
    let marks = "1,,\"<b>Très \"\"bien\"\"</b>=1\"";
    let (said, first) = refill(&sheet, marks, "");
    said.has(0, &["that was there is kept: 2"]);
    let ours = "<pre>One, game: 1 of 1 points<br><br>Comment: &lt;b&gt;Tr&#232;s &#34;bien&#34;&lt;/b&gt;&#61;1<br><br>Every check passes.</pre>";
    has(&first, &["Participant 2,1,1,See me\n", ours]);
    assert!(!desk.path("out/feedback-changed.zip").exists());

    // Moodle's export strips the tags.
    let export = regex::Regex::new("<[^>]*>")
        .unwrap()
        .replace_all(&first, "");
    assert_eq!(refill(&export, marks, "--overwrite").1, header);
    assert_eq!(refill(&export, "1,-50%,", "").1, header);
    let regraded = refill(&export, "1,-50%,", "--overwrite").1;
    has(
        &regraded,
        &[&format!(
            "{header}Participant 1,0.5,1,\"<pre>One, game: 0.5 of 1"
        )],
    );
    assert_eq!(regraded.lines().count(), 2);
    let names =
        |zip: &str| Vec::from_iter(unzipped(&fs::read(desk.path(zip)).unwrap()).into_keys());
    assert_eq!(
        names("out/feedback-changed.zip"),
        ["One_1_assignsubmission_file/feedback.txt"]
    );
    assert_eq!(names("out/feedback.zip").len(), 3);

    let edited = export.replace("passes.", "passes. Well done!");
    let (said, kept) = refill(&edited, "1,5%,\n3,-100%,", "--overwrite");
    said.has(
        0,
        &[
            "so lower these in the marks sheet: 1 has 1.05",
            "enter them there: 3\n",
            "is kept: 2; 1; 3",
        ],
    );
    assert_eq!(kept.matches("Well done!").count(), 2);
}

#[test]
fn blackboard_gets_feedback_where_the_file_has_a_column_for_it() {
    let desk = class();
    let sheet = "Username,Ships [Total Pts: 3] |8,Feedback to Learner,Feedback Format\n1,,,SMART_TEXT\n3,,Wait,SMART_TEXT\n";
    let filled = String::from_utf8(fill(&desk, sheet.as_bytes(), "").1).unwrap();
    has(
        &filled,
        &[
            "\n1,1,\"<pre>one, game: 1 of 3",
            "</pre>\",HTML\n3,,Wait,SMART_TEXT\n",
        ],
    );
}

#[test]
fn a_gradebook_in_the_results_that_is_not_ours_is_not_lost() {
    let desk = class();
    let sheet = b"Student,ID,Ships (8)\nOne,1,";
    desk.grade("class --rubric rubric.toml");
    desk.write("out/gradebook.csv", "mine");
    let (said, kept) = fill(&desk, sheet, "");
    said.has(2, &["did not write", "Move it away"]);
    assert_eq!(kept, b"mine");

    // An earlier release has filled one here, and has kept no fingerprint of it.
    desk.write(
        "out/.cache/record",
        r#"{"students":[],"zip":"","column":"Ships (8)","checks":[]}"#,
    );
    assert!(fill(&desk, sheet, "").1.ends_with(b"One,1,1"));
    assert_eq!(desk.read("out/earlier-gradebook.csv"), "mine");
    desk.edit("out/gradebook.csv", "One,1,1", "One,1,2");
    fill(&desk, sheet, "").0.has(2, &["changed since"]);
}

#[test]
fn blackboards_offline_file_stays_utf_16_with_tabs() {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    desk.write(
        "class/Ships_one_attempt_2026-03-01-10-00-00_main.rs",
        GREETER,
    );
    let pattern = "\u{feff}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Ships [Total Pts: 50 Score] |66\"\r\n\"Ün\"\t\"Student\"\t\"ONE\"\t{\"\"|50}\r\n";
    let [before, after] = before_and_after(pattern)
        .map(|text| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    desk.write("offline.xls", before);
    desk.grade("class --rubric rubric.toml --gradebook offline.xls");
    assert_eq!(fs::read(desk.path("out/gradebook.xls")).unwrap(), after);
    has(&desk.read("out/index.html"), &["Ün, Student"]);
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
        ("Name,Points\nOne,3\n", "", "none of the columns Student"),
        ("Student,Number,Section,Week 1\n", "", "no column \"ID\""),
        ("Identifier,Mark,Maximum Grade\n", "", "no column \"Grade\""),
        (
            "Identifier,Grade,Maximum Grade\nParticipant 1,,many\n",
            "",
            "\"many\" is not a number",
        ),
        (
            "Student,ID,Section,Final Score\n",
            "",
            "no column for an assignment",
        ),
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
        // The other one is for ships too, or is not assigned to all, or has only just been begun.
        (
            "Student,ID,Battleship (7),B (8)\nOne,1,5,\n",
            "",
            "--column",
        ),
        (
            "Student,ID,A (7),B (8)\nOne,1,N/A,\nTwo,2,,\n",
            "",
            "--column",
        ),
        (
            "Student,ID,A (7),B (8)\nOne,1,5,\nTwo,2,,\n",
            "",
            "--column",
        ),
        (two, "", "any of [\"Week 1 (7)\", \"Week 2 (8)\"]"),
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
