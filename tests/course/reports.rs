//! The results folder, reruns, and rubrics.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::downloads::GREETER;
use crate::tool::*;

#[test]
fn a_students_name_and_output_stay_text_in_every_report() {
    let desk = Desk::new();
    let code = r#"fn main() { // </pre><script>alert(1)</script>
        std::io::Write::write_all(&mut std::io::stdout(), b"\x1b]0;title\x07<img src=x>\xff\n");
    }"#;
    let name = "=SUM(1,2);@x <b>\"\x1b[2J_7_assignsubmission_file/<i>.rs";
    desk.write("download.zip", zipped(&[(name, code.as_bytes())]));
    let said = desk.run("grade download.zip --out out --assignment game");
    assert_eq!(desk.rows()[0]["student"], "'=SUM(1,2);'@x <b>\"\\u{1b}[2J");
    let file = fs::read_dir(desk.path("out/feedback"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let (page, feedback) = (
        desk.read("out/index.html"),
        fs::read_to_string(file.path()).unwrap(),
    );
    has(
        &page,
        &[
            "&lt;script&gt;",
            "&lt;img src=x&gt;",
            "&lt;b&gt;",
            "&lt;i&gt;.rs",
        ],
    );
    assert!(page.matches("<script").count() == 1 && !page.contains("<img"));
    has(&page, &["script-src 'nonce-"]);
    assert!(
        ![page, feedback, said.text]
            .concat()
            .contains(['\x1b', '\x07'])
    );
}

#[test]
fn a_rerun_grades_only_what_changed_and_killing_it_loses_no_result() {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    desk.write("class/a/main.rs", GREETER);
    desk.write(
        "class/b/main.rs",
        "fn main() { loop { std::thread::park() } }",
    );
    let line = "grade class --out out --rubric rubric.toml --jobs 1";
    let mut command = desk.command(line);
    fs::create_dir(desk.path("scratch")).unwrap();
    let mut child = command
        .env("TMPDIR", desk.path("scratch"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !desk
        .path("out/.homework/drafts/new/feedback/a.txt")
        .exists()
        && child.try_wait().unwrap().is_none()
    {
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    desk.write("class/b/main.rs", "fn main() {}");
    desk.run(line).has(1, &["1 graded", "reused for 1."]);
    desk.write("class/late/main.rs", format!("{GREETER} // late"));
    desk.edit("rubric.toml", "welcome = 1", "welcome = 2.5");
    // The failure is tried again, since the machine may have been repaired.
    desk.run(line).has(1, &["2 graded", "reused for 1."]);
    assert_eq!(desk.scores(), ["2.5", "", "2.5"]);
}

#[test]
fn a_flood_of_compiler_errors_is_cut_in_the_feedback_and_whole_in_the_overview() {
    let desk = Desk::new();
    let calls: String = (0..60)
        .map(|number| format!("missing_{number}();\n"))
        .collect();
    desk.write("class/a/main.rs", format!("fn main() {{\n{calls}}}"));
    desk.grade("class --assignment game");
    has(&desk.feedback("a"), &["`missing_0`", "    ..."]);
    has(&desk.read("out/index.html"), &["`missing_59`"]);
}

#[test]
fn sources_are_the_students_own_files() {
    let desk = Desk::new();
    desk.run("starter class/student");
    desk.solve("class/student");
    desk.rubric("steps", "step-1");
    desk.grade("class --rubric rubric.toml");
    let files = walkdir::WalkDir::new(desk.path("out/sources"))
        .into_iter()
        .flatten();
    assert_eq!(
        files.filter(|entry| entry.file_type().is_file()).count(),
        EDITABLE.len()
    );
    assert_eq!(
        desk.read("out/sources/student/src/sea.rs"),
        reference("src/sea.rs")
    );
}

#[test]
fn results_overwrite_nothing_of_the_instructors() {
    let desk = Desk::new();
    desk.write("class/a/other.cpp", "");
    desk.write("site/index.html", "mine");
    let run = |line: &str| desk.run(&format!("{line} --assignment steps"));
    run("grade class --out site").has(2, &["a person has written or changed", "index.html"]);
    run("grade class --out class").has(2, &["would take the place of class"]);
    assert_eq!(desk.read("site/index.html"), "mine");
    for _ in 0..2 {
        run("grade class --out class/results").has(1, &["1 student:"]);
    }
    run("grade class --out out").has(1, &["1 student:", "are no student's work: results/"]);
    for out in ["class/a", "class/a/results"] {
        run(&format!("grade class --out {out}")).has(2, &["is in the submission of a"]);
    }
    assert_eq!(fs::read_dir(desk.path("class/a")).unwrap().count(), 1);
}

#[test]
fn feedback_is_named_for_the_platform_and_goes_with_its_student() {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    desk.write("class/lab_1_411_9001_a.pdf", "");
    desk.write("class/lab_1_411_9002_main.rs", GREETER);
    desk.write(
        "class/two_412_9003_hw.zip",
        zipped(&[("main.rs", GREETER.as_bytes())]),
    );
    desk.write("class/three_413_9004_a.pdf", "");
    desk.write("class/.Four_7_assignsubmission_file/main.rs", GREETER);
    let line = "grade class --out out --rubric rubric.toml";
    desk.run(line)
        .has(0, &["from the folder feedback: three (413)"]);
    let zip = || unzipped(&fs::read(desk.path("out/feedback.zip")).unwrap());
    let names = [
        "Four_7_assignsubmission_file/feedback.txt",
        "lab_411_9002_feedback.txt",
        "two_412_9003_feedback.zip",
    ];
    assert_eq!(Vec::from_iter(zip().into_keys()), names);
    assert_eq!(
        unzipped(&zip()[names[2]])["feedback.txt"],
        desk.feedback("two_412").into_bytes()
    );
}

#[test]
fn the_overview_links_each_check_to_who_failed_it_and_colours_differences() {
    let desk = Desk::new();
    desk.rubric("steps", "step-1");
    let ship = reference("src/ship.rs");
    desk.write("class/right/ship.rs", &ship);
    desk.write(
        "class/wrong one/ship.rs",
        changed(&ship, &[("hits += 1", "hits += 2")]),
    );
    desk.grade("class --rubric rubric.toml");
    let page = desk.read("out/index.html");
    has(
        &page,
        &[
            "<p class=\"names\"><a href=\"#of-wrong.one/step-1\"><bdi>wrong one</bdi></a> </p>",
            "id=\"of-wrong.one\"",
            "<span class=\"expected\">    assert_eq!(ship.hits(), 1);",
            "<span class=\"actual\">    &#x2f;&#x2f; but it gives 2",
            "id=\"of-right\" data-rank=\"1",
            "<span class=\"difference\">",
            "under 20%</small>",
            "hits += 2",
        ],
    );
}

#[test]
fn the_printed_rubric_is_the_default_and_adds_up_to_100() {
    let desk = Desk::new();
    desk.write("class/a/notes.txt", "");
    desk.write("class/b/other.cpp", "");
    for assignment in [
        "steps",
        "game",
        "game-own-words",
        "ship-and-cell",
        "battleship",
    ] {
        let printed = desk.run(&format!("rubric --assignment {assignment}")).text;
        desk.write(
            "rubric.toml",
            format!("\u{feff}{}", printed.replace('\n', "\r\n")),
        );
        let rows = desk.grade("class --rubric rubric.toml");
        assert_eq!(
            rows,
            desk.grade(&format!("class --assignment {assignment}"))
        );
        assert_eq!(rows["a"]["max_score"], "100");
        // Stored rubrics and reports name these checks, so none may go or be renamed.
        insta::assert_snapshot!(format!("rubric_{assignment}"), printed);
    }
}

#[test]
fn a_bad_rubric_is_refused_with_its_cause() {
    let desk = Desk::new();
    desk.write("class/a/notes.txt", "");
    for (rubric, cause) in [
        (
            "[points]\nstep-11 = 1",
            "no check \"step-11\". Did you mean \"step-1\"?",
        ),
        ("[points]\nstep-1 = -1", "from 0 to"),
        ("[points]\nstep-1 = nan", "from 0 to"),
        ("[points]\nstep-1 = 0", "no check has any points"),
        (
            "[points]\nstep-1 = \"many\"",
            "must be a number without quotes",
        ),
        (
            "[points]\nstep-1 = 1\n[manual]\nScore = 1",
            "name of another column",
        ),
        ("[points]\nstep-1 = 1\n[manual]\nstyle = -1", "from 0 to"),
        (
            "[points]\nstep-1 = 1\n[manual]\nstyle = '20'",
            "must be a number without quotes",
        ),
        ("[pionts]\nstep-1 = 1", "pionts"),
        (
            "assignment = \"game\"\n[points]\nwin = 1",
            "for the assignment game, not steps",
        ),
    ] {
        desk.write("rubric.toml", rubric);
        desk.run("grade class --out out --assignment steps --rubric rubric.toml")
            .has(2, &[cause]);
    }
}

#[test]
fn the_overview_and_the_blank_sheet_sort_names_as_a_person_would() {
    let desk = Desk::new();
    let names = ["Elif", "Émile", "eva", "Łukasz", "Øystein", "Zoe"];
    for name in names {
        desk.write(&format!("class/{name}/other.cpp"), "");
    }
    desk.grade("class --assignment steps --marks marks.csv");
    let page = desk.read("out/index.html");
    assert!(
        names
            .map(|name| page.find(&format!("id=\"of-{name}")).unwrap())
            .is_sorted()
    );
    assert!(
        names
            .map(|name| desk.read("marks.csv").find(name).unwrap())
            .is_sorted()
    );
}
