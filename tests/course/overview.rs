//! What `index.html` says of each student, and where its links lead.

use crate::downloads::GREETER;
use crate::tool::*;

/// The text from `start` up to the next `end`.
#[track_caller]
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).expect(start);
    rest.split_once(end).expect(end).0
}

fn section<'a>(page: &'a str, student: &str) -> &'a str {
    between(page, &format!("id=\"of-{student}\""), "</nav>")
}

#[test]
fn a_link_from_a_check_or_a_copy_names_that_part_of_the_students_section() {
    let desk = Desk::new();
    desk.rubric("game", "welcome sea");
    let code = format!("fn main() {{ {} }}", "let _ = 0;".repeat(100));
    desk.write("class/ada/main.rs", &code);
    desk.write("class/bo/a.rs", "// This one comes first, and is no copy.");
    desk.write("class/bo/mine.rs", &code);
    desk.write("marks.csv", "student,score\nada,keep\nbo,keep\n");
    desk.grade("class --rubric rubric.toml --marks marks.csv");
    let page = desk.read("out/index.html");

    for (student, file) in [("ada", "main.rs"), ("bo", "mine.rs")] {
        let copies = between(&page, "The same code", "</ul>");
        let part = between(copies, &format!("href=\"#of-{student}/"), "\"");
        let target = format!("data-parts=\"{part}\"><summary>{file}<");
        has(section(&page, student), &[&target]);
    }
    // Both checks fail for one cause, so they share their evidence.
    has(&page, &["href=\"#of-bo/welcome\"", "href=\"#of-bo/sea\""]);
    has(section(&page, "bo"), &["data-parts=\"welcome sea\""]);
}

#[test]
fn a_row_says_what_was_set_by_hand() {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    for student in ["ada", "bo", "cy"] {
        desk.write(&format!("class/{student}/main.rs"), GREETER);
    }
    desk.write("marks.csv", "student,score,welcome\nada,1,\nbo,,0.5\ncy,,");
    desk.grade("class --rubric rubric.toml --marks marks.csv");
    let page = desk.read("out/index.html");
    let row = |student| between(section(&page, student), "<summary>", "</summary>");
    has(row("ada"), &["score set by hand"]);
    has(row("bo"), &["welcome set by hand to 0.5"]);
    assert!(!row("cy").contains("by hand"));
}
