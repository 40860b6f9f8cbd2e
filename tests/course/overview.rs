//! What `index.html` says of each student, and where its links lead.

#[cfg(unix)]
mod browser;

use crate::downloads::GREETER;
use crate::tool::*;

const STYLE_RUBRIC: &str = "assignment = \"game\"\n[points]\nwelcome = 4\n[manual]\nstyle = 20";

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
        let copies = between(&page, "Possible copies", "</ul>");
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
    // Half of a check's points are no pass.
    let failed = between(&page, "Who failed each check", "id=\"students\"");
    has(failed, &["1 of 3", "#of-bo/welcome"]);
}

#[test]
fn a_game_that_does_not_build_has_no_score_and_is_not_counted_until_it_is_kept() {
    needs(&["cc"]);
    let desk = Desk::new();
    desk.write("rubric.toml", STYLE_RUBRIC);
    desk.write("class/ada/main.rs", GREETER);
    desk.write("class/bo/game.c", "int main(void) { return missing; }");
    desk.write("marks.csv", "student,style\nbo,15");
    desk.grade("class --rubric rubric.toml --marks marks.csv");
    let page = desk.read("out/index.html");
    has(section(&page, "ada"), &[">4 + your marks<"]);
    has(
        section(&page, "bo"),
        &[">no score<", "write the word keep as its score", "missing"],
    );
    has(
        &page,
        &["the mean is 4 and the median 4.", "count only 1 of the"],
    );
    assert!(!page.contains("-Wno-") && !page.contains("-fpermissive"));

    desk.write("marks.csv", "student,style,score\nbo,15,keep");
    desk.grade("class --rubric rubric.toml --marks marks.csv");
    let page = desk.read("out/index.html");
    has(section(&page, "bo"), &[">15 of 24<"]);
    has(&page, &["the mean is 2 and the median 2."]);
}

#[test]
fn the_sentence_above_a_difference_is_not_in_the_block_that_scrolls() {
    needs(&["cc"]);
    let desk = Desk::new();
    desk.rubric("game", "wording");
    desk.write("class/ada/game.c", changed(C, &[("Welcome", "Hello")]));
    desk.grade("class --rubric rubric.toml");
    let block = "yours is the line with +:\n<span class=\"difference\">- Welcome";
    has(&desk.read("out/index.html"), &[block]);
}

#[test]
fn an_upload_that_is_held_back_comes_first_with_its_command_apart() {
    let desk = Desk::new();
    desk.write("class/one_1_91_main.rs", GREETER);
    desk.write(
        "book.csv",
        "Student,ID,Section,Game (8)\nPoints Possible,,,20\nOne,1,A,\n",
    );
    let notice = || {
        let page = desk.read("out/index.html");
        between(&page, "</h1>\n<div class=\"notice\">", "</div>").to_string()
    };
    desk.rubric("game", "welcome");
    desk.grade("class --rubric rubric.toml --gradebook book.csv");
    assert!(!desk.read("out/index.html").contains("class=\"notice\""));
    desk.run("grade --out out");
    has(&notice(), &["had no export.\nTo get the upload"]);
    desk.age("book.csv", 61);
    desk.run("grade --out out --gradebook book.csv");
    has(
        &notice(),
        &[
            "over an hour old",
            "<pre>ship_course grade --out out --gradebook book.csv",
        ],
    );
}

#[test]
#[cfg(unix)]
#[ignore = "it needs a browser"]
fn the_marker_keeps_their_place_through_a_rerun_and_a_reload() {
    needs(&["python3"]);
    let desk = Desk::new();
    desk.write("rubric.toml", STYLE_RUBRIC);
    // Only ada and bo pass the check, so they come last. The others hand in no program.
    for student in ["ada", "bo"] {
        desk.write(&format!("class/{student}/game.py"), PYTHON);
    }
    let lowest_first = ["cy", "di", "ed", "flo", "gus", "hal", "ada", "bo"];
    for student in &lowest_first[..6] {
        desk.write(&format!("class/{student}/code.pdf"), "");
    }
    desk.grade("class --rubric rubric.toml");
    let browser = browser::Browser::open(&desk.path("out/index.html"));
    let open_student = || browser.text(".student[open] > summary b");
    let next = ".student[open] button[value='1']";
    browser.click("#order option[value='1']");
    browser.click(".student > summary");
    for _ in 0..2 {
        browser.click(".student[open] button[value='-1']");
        assert_eq!(open_student(), "cy");
    }
    for student in &lowest_first[1..5] {
        browser.click(next);
        assert_eq!(open_student(), *student);
    }

    // No kind of mark may move a student.
    let marks = "student,style,score,welcome\ncy,20,,\ndi,18,,\ned,,24,\nflo,15,,4\ngus,19,,";
    desk.write("marks.csv", marks);
    desk.run("grade --out out --marks marks.csv")
        .has(1, &["8 students"]);
    browser.reload();
    assert_eq!(browser.text(".student[open] .figure"), "19 of 24");
    for student in ["hal", "ada", "bo", "bo"] {
        browser.click(next);
        assert_eq!(open_student(), student);
    }
}
