//! What each platform says of a name or a row, and what an upload must leave alone.

use std::fs;

use crate::downloads::GREETER;
use crate::tool::*;

const GRADE: &str = "grade class --out out --rubric rubric.toml";

fn class(names: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    for name in names {
        desk.write(&format!("class/{name}"), GREETER);
    }
    desk
}

fn fill(desk: &Desk, export: &str) -> (Said, String) {
    desk.write("book.csv", export);
    let said = desk.run(&format!("{GRADE} --gradebook book.csv"));
    (
        said,
        fs::read_to_string(desk.path("out/gradebook.csv")).unwrap_or_default(),
    )
}

fn feedback_names(desk: &Desk) -> Vec<String> {
    unzipped(&fs::read(desk.path("out/feedback.zip")).unwrap())
        .into_keys()
        .collect()
}

#[test]
fn a_reopened_or_locked_row_of_moodles_is_left_out_and_a_draft_is_listed() {
    let names = ["Ann_1", "Bob_2", "Cem_3", "Dee_4"]
        .map(|name| format!("{name}_assignsubmission_file/main.rs"));
    let desk = class(&names.each_ref().map(String::as_str));
    let export = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed
Participant 1,Ann,Submitted for grading - 2 days late,,1,Yes
Participant 2,Bob,Reopened,,1,Yes
Participant 3,Cem,Submitted for grading,,1,No
Participant 4,Dee,Draft (not submitted) - 2 days 22 hours late,,1,Yes
";
    let (said, upload) = fill(&desk, export);
    said.has(
        0,
        &[
            "empty attempt: Bob (2)",
            "Moodle's gradebook: Cem (3)",
            "has not submitted: Dee (4)",
        ],
    );
    assert_eq!(
        upload,
        "Identifier,Full name,Grade\nParticipant 1,Ann,1\nParticipant 4,Dee,1\n"
    );
    assert!(!feedback_names(&desk).concat().contains("Bob"));
    assert!(!desk.read("out/history.csv").contains("Cem,3,1,1"));

    let (said, upload) = fill(
        &desk,
        &export
            .replace("Reopened", "Neu geöffnet")
            .replace("Yes", "Ja"),
    );
    said.has(1, &["Switch Moodle to English"]);
    assert_eq!(upload, "");
}

#[test]
fn canvass_own_penalty_and_a_groups_partner_are_told_of_truly() {
    let desk = class(&["ann_LATE_1_91_main.rs"]);
    let (said, _) = fill(
        &desk,
        "Student,ID,Ships (8)\nPoints Possible,,10\nAnn,1,0\nBob,2,10\nCem,3,",
    );
    said.has(
        0,
        &[
            "policy for late or missing work",
            "to the whole group. The students are: Cem (3)\n",
        ],
    );
    assert!(!desk.feedback("ann_1").contains("instructor"));
}

#[test]
fn the_export_decides_between_a_user_and_a_group() {
    let export = "Student,ID,Ships (8)\nPoints Possible,,1\n\"Lee, Bo\",101,\nAnn,4711,\n";
    for (name, row) in [
        ("section_101_4711_90001_main.rs", "Ann,4711,1\n"),
        ("leebo_101_4711_90001_main.rs", "\"Lee, Bo\",101,1\n"),
    ] {
        let desk = class(&[name]);
        desk.run(GRADE)
            .has(2, &["from the student 101 or from the student 4711"]);
        assert_eq!(
            fill(&desk, export).1,
            format!("Student,ID,Ships (8)\n{row}")
        );
        // The folder knows the name from now on.
        desk.run(GRADE).has(0, &["1 student"]);
    }
}

#[test]
fn the_export_or_a_receipt_decides_where_blackboards_user_name_starts() {
    let name = "Ships_ann_lee_attempt_2026-03-01-10-00-00";
    let export =
        |title: &str| format!("Username,{title} [Total Pts: 1 Score] |8\nann_lee,\nlee,\n");
    let desk = class(&[&format!("{name}_main.rs")]);
    fill(&desk, &export("Week 1"))
        .0
        .has(2, &["from the student ann_lee or from the student lee"]);
    has(&fill(&desk, &export("Ships")).1, &["|8\nann_lee,1\n"]);

    desk.forget();
    desk.write(&format!("class/{name}.txt"), "Name: Ann Lee (ann_lee)");
    has(&fill(&desk, &export("Week 1")).1, &["|8\nann_lee,1\n"]);
}

#[test]
fn a_blackboard_cell_that_needs_grading_again_holds_its_earlier_score() {
    let desk = class(&["Ships_ann_attempt_2026-03-01-10-00-00_main.rs"]);
    let export = |cell: &str| format!("Username,Ships [Total Pts: 18.6 Score] |8\nann,{cell}\n");
    has(&fill(&desk, &export("Needs Grading")).1, &["ann,18.6"]);
    fill(&desk, &export("Needs Grading(18.60)"))
        .0
        .has(0, &["has no new score"]);
    fill(&desk, &export("In Progress(20.00)"))
        .0
        .has(0, &["ann has 20 in the gradebook and 18.6 in the results"]);
}

#[test]
fn brightspaces_feedback_has_the_name_of_the_attempt_that_counts() {
    let desk = class(&[
        "1-7 - Ann - Dec 9, 2025 1159 PM/main.rs",
        "1-7 - Ann - Dec 10, 2025 915 AM/main.rs",
        "2-7 - Bob - Dec 9, 2025 1159 PM - main.rs",
    ]);
    desk.run(GRADE).has(0, &[]);
    assert_eq!(
        feedback_names(&desk),
        [
            "1-7 - Ann - Dec 10, 2025 915 AM/feedback.txt",
            "2-7 - Bob - Dec 9, 2025 1159 PM - feedback.txt"
        ]
    );
}
