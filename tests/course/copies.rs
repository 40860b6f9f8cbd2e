//! Copies are pointed out to the instructor, and `sources` has what a similarity checker needs.

use std::fs::File;

use crate::tool::*;

#[test]
fn copies_are_listed_for_the_instructor_alone_and_change_no_score() {
    let desk = Desk::new();
    desk.write(
        "week.toml",
        desk.run("rubric --only cell --only parser").text,
    );
    let own = reference("tests/course/second_project/parser.rs");
    let disguised = format!(
        "/* Mine! */\r\n{}",
        own.replace("    ", "\t").replace('\n', " // x\r\n")
    );
    let model = reference(&file_of("parser")).replace("/// ", "// ");
    let other = own.clone() + "const UNUSED: u8 = 0;";
    for (name, code) in [
        ("ada", own),
        ("bo", disguised),
        ("cy", model),
        ("di", other),
    ] {
        desk.write(&format!("class/{name}/parser.rs"), code);
        // One is too short to mean anything, and the other is not due.
        desk.solve_project(&format!("class/{name}"), &["cell", "board"]);
    }
    let said = desk.run("grade class --out out --rubric week.toml");
    said.has(
        0,
        &["no score:\n  parser.rs: ada; bo\n  the model answer's parser.rs: cy\n4 students"],
    );
    has(
        &desk.read("out/index.html"),
        &["parser.rs: <a href=\"#of-cy/"],
    );
    for row in desk.rows() {
        assert_eq!(row["score"], row["max_score"]);
        assert!(
            desk.feedback(&row["student"])
                .ends_with("points\n\nEvery check passes.\n")
        );
    }
}

#[test]
#[ignore = "it builds many programs"]
fn sources_have_the_code_of_those_under_review_and_no_earlier_starters_files() {
    let desk = Desk::new();
    desk.write("class/renamed/ship.rs.txt", "fn main() {}");
    desk.write("class/damaged/cell.rs", "fn main() {}");
    desk.write("class/damaged/rest.zip", "cut off");
    let stored = File::open("tests/course/format_1/battleship.zip").unwrap();
    zip::ZipArchive::new(stored)
        .unwrap()
        .extract(desk.path("class/earlier"))
        .unwrap();
    let rows = desk.grade("class --assignment battleship");
    for path in ["renamed/ship.rs.txt", "damaged/cell.rs"] {
        assert_eq!(
            rows[path.split('/').next().unwrap()]["status"],
            "needs_review"
        );
        assert_eq!(desk.read(&format!("out/sources/{path}")), "fn main() {}");
    }
    assert!(
        !desk
            .path("out/sources/earlier/src/battleship/hard.rs")
            .exists()
    );
}
