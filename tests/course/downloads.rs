//! Downloads as they really come, and those that cannot be read.

use crate::tool::*;

/// Passes the check `welcome`, and is quick to build.
pub const GREETER: &str = r#"fn main() {
    println!("Welcome to the Ship Sinking Game!\nDestroy 8 ships before you miss 12 times.");
    print!("Hide the ships? (y = play mode, n = cheat mode): ");
}"#;
const RIGHT: &[u8] = GREETER.as_bytes();
const WRONG: &[u8] = b"fn main() {}";

/// Each row's student, id, late, status and points.
fn grade(desk: &Desk, download: &str) -> Vec<String> {
    desk.rubric("game", "welcome");
    desk.grade(&format!("{download} --rubric rubric.toml"));
    let columns = |row: &Row| {
        ["student", "id", "late", "status", "welcome"]
            .map(|name| row[name].clone())
            .join("|")
    };
    desk.rows().iter().map(columns).collect()
}

#[test]
fn canvas_names_give_the_student_and_the_files_true_names() {
    let desk = Desk::new();
    let inner = zipped(&[
        ("hw\\hw\\src\\main.rs", RIGHT),
        ("__MACOSX/hw/._main.rs", b"\0"),
        ("hw/hw/target/debug/build/main.rs", WRONG),
    ]);
    let files: &[(&str, &[u8])] = &[
        (
            "one_LATE_11_901_main-1.rs",
            b"mod my_part; fn main() { my_part::go() }",
        ),
        (
            "one_LATE_11_902_my_part-2.rs",
            &GREETER.replace("fn main", "pub fn go").into_bytes(),
        ),
        ("same_12_903_hw.zip", &inner),
        ("same_13_904_main.rs", WRONG),
        ("anon_x7Qa2_905_main.rs", RIGHT),
        ("_14_906_2024_10_main.rs", RIGHT),
        ("link_15_link.html", b"<a>"),
    ];
    desk.write("download.zip", zipped(files));
    let expected = [
        "|14|false|graded|1",
        "anon|x7Qa2|false|graded|1",
        "link|15|false|needs_review|",
        "one|11|true|graded|1",
        "same|12|false|graded|1",
        "same|13|false|needs_review|0",
    ];
    assert_eq!(grade(&desk, "download.zip"), expected);
    has(&desk.read("out/sources/one_11/my_part.rs"), &["pub fn go"]);
    assert_ne!(desk.feedback("same_12"), desk.feedback("same_13"));
}

#[test]
fn moodle_comes_in_folders_or_flat_and_in_any_script() {
    let desk = Desk::new();
    let files: &[(&str, &[u8])] = &[
        ("Course/Étudiant Ün_1_assignsubmission_file/main.rs", RIGHT),
        ("Course/学生 二_2_assignsubmission_file_/src/main.rs", RIGHT),
        (
            "Course/学生 二_2_assignsubmission_onlinetext_/onlinetext.html",
            b"Hello",
        ),
        (
            "Course/Student Three_3_assignsubmission_file_main.rs",
            RIGHT,
        ),
    ];
    desk.write("download.zip", zipped(files));
    let expected = [
        "Student Three|3|false|graded|1",
        "Étudiant Ün|1|false|graded|1",
        "学生 二|2|false|graded|1",
    ];
    assert_eq!(grade(&desk, "download.zip"), expected);
}

#[test]
fn of_blackboards_attempts_the_last_counts() {
    let desk = Desk::new();
    desk.write("class/HW_1_a_one_attempt_2026-03-01-10-00-00_old.rs", WRONG);
    desk.write(
        "class/HW_1_a_one_attempt_2026-03-02-09-00-00_main.rs",
        RIGHT,
    );
    desk.write(
        "class/HW_1_a_one_attempt_2026-03-02-09-00-00.txt",
        "Name: Student One (a_one)\r\n",
    );
    desk.write(
        "class/HW_1_b_one_attempt_2026-03-01-10-00-00_main.rs",
        WRONG,
    );
    desk.write(
        "class/HW_1_three_attempt_2026-03-01-10-00-00.txt",
        "Submission Field: see my repository",
    );
    let expected = [
        "b_one|b_one|false|needs_review|0",
        "Student One|a_one|false|graded|1",
        "three|three|false|needs_review|",
    ];
    assert_eq!(grade(&desk, "class"), expected);
}

#[test]
fn groups_parts_and_other_languages_are_told_apart() {
    let desk = Desk::new();
    let (start, rest) = (
        b"mod part; fn main() { part::go() }",
        GREETER.replace("fn main", "pub fn go"),
    );
    let files: &[(&str, &[u8])] = &[
        ("monday_1_411_9001_main.rs", RIGHT),
        ("friday_1_412_9002_main.rs", WRONG),
        (
            "parts_413_9003_work-1.rs",
            b"#[path = \"work-2.rs\"] mod part; fn main() { part::go() }",
        ),
        ("parts_413_9004_work-2.rs", rest.as_bytes()),
        ("twice_414_9005_main.rs", WRONG),
        (
            "twice_414_9006_main-0f8fad5b-d9cb-469f-a165-70867728950e.rs",
            start,
        ),
        ("twice_414_9007_part.rs", rest.as_bytes()),
        ("Schepen_een_poging_2026-03-01-09-00-00_main.rs", WRONG),
        ("Schepen_een_poging_2026-03-02-09-00-00_main.rs", RIGHT),
        (
            "Schepen_een_poging_2026-03-02-09-00-00.txt",
            b"Naam: Student Een (een)",
        ),
        ("Schepen_een_poging_2026-03-03-09-00-00_verslag.pdf", b""),
        ("1-7 - Flat - Dec 9, 2025 1159 PM - main.rs", WRONG),
        ("1-7 - Flat - Dec 10, 2025 915 AM - main.rs", RIGHT),
        ("2-7 - In Folders - Nov 30, 2025 915 AM/main.rs", WRONG),
        ("2-7 - In Folders - Dec 1, 2025 915 AM/main.rs", RIGHT),
        ("3-7 - Unsorted - 1 déc. 2025 0915/main.rs", WRONG),
        ("3-7 - Unsorted - 2 déc. 2025 0915/main.rs", RIGHT),
        ("index.html", b""),
    ];
    desk.write("download.zip", zipped(files));
    let expected = [
        "Flat|1-7|false|graded|1",
        "friday_1|412|false|needs_review|0",
        "In Folders|2-7|false|graded|1",
        "monday_1|411|false|graded|1",
        "parts|413|false|graded|1",
        "Student Een|een|false|graded|1",
        "twice|414|false|graded|1",
        "Unsorted|3-7|false|needs_review|",
    ];
    assert_eq!(grade(&desk, "download.zip"), expected);
}

#[test]
fn source_may_have_8_mb_however_many_pictures_come_with_it() {
    let desk = Desk::new();
    let megabyte = vec![b' '; 1_000_000];
    for (student, parts) in [("at", 8), ("over", 9)] {
        desk.write(&format!("class/{student}/main.rs"), RIGHT);
        for number in 0..parts {
            desk.write(&format!("class/{student}/a{number}.png"), &megabyte);
            desk.write(&format!("class/{student}/b{number}.h"), &megabyte);
        }
    }
    assert_eq!(
        grade(&desk, "class"),
        ["at||false|graded|1", "over||false|needs_review|"]
    );
}

#[test]
#[ignore = "it writes a very large zip"]
fn a_zip_with_too_many_entries_is_not_called_cut_off() {
    let desk = Desk::new();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for number in 0..=200_000 {
        let options = zip::write::SimpleFileOptions::default();
        zip.add_directory(number.to_string(), options).unwrap();
    }
    desk.write("download.zip", zip.finish().unwrap().into_inner());
    let said = desk.run("grade download.zip --out out --assignment game");
    said.has(2, &["more than 200000 entries"]);
    assert!(!said.text.contains("cut off"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_cannot_be_read_is_named_with_its_cause() {
    use rustix::fs::{Mode, chmod};
    use rustix::thread::{CapabilitySet, remove_capability_from_bounding_set};

    let desk = Desk::new();
    desk.write("class/a/src/main.rs", RIGHT);
    desk.write("class/b/main.rs", RIGHT);
    chmod(desk.path("class/a/src"), Mode::empty()).unwrap();
    let as_anyone = || {
        // Root may read any folder, unless its thread gives that up. Nobody else has it to give up.
        let _ = remove_capability_from_bounding_set(CapabilitySet::DAC_OVERRIDE);
        let _ = remove_capability_from_bounding_set(CapabilitySet::DAC_READ_SEARCH);
        grade(&desk, "class")
    };
    let rows = std::thread::scope(|scope| scope.spawn(as_anyone).join().unwrap());
    chmod(desk.path("class/a/src"), Mode::RWXU).unwrap();
    assert_eq!(rows, ["a||false|needs_review|", "b||false|graded|1"]);
    has(&desk.feedback("a"), &["Permission denied", "./src/"]);
}

#[test]
fn clones_keep_their_names_however_they_are_wrapped() {
    let desk = Desk::new();
    desk.write("term/week 3/first/src/main.rs", RIGHT);
    desk.write("term/week 3/first/build.rs", WRONG);
    desk.write("term/week 3/first/examples/try.rs", WRONG);
    desk.write("term/week 3/only git/.git/HEAD", "");
    desk.write("term/week 3/third.zip", zipped(&[("main.rs", RIGHT)]));
    let expected = [
        "first||false|graded|1",
        "only git||false|no_program|0",
        "third||false|graded|1",
    ];
    assert_eq!(grade(&desk, "term"), expected);
    desk.write("small/alone/project/src/main.rs", RIGHT);
    desk.write("small/alone/report.pdf", "");
    assert_eq!(grade(&desk, "small"), ["alone||false|graded|1"]);
    assert_eq!(
        grade(&desk, "small/alone/project"),
        ["project||false|graded|1"]
    );
}

#[test]
#[ignore = "it builds many programs"]
fn programs_are_found_in_every_usual_layout() {
    needs(&["cc", "javac", "python3"]);
    let desk = Desk::new();
    let packaged =
        |code| format!("\u{feff}package edu.course;\r\n// Caf\u{e9}: class Other {{\r\n{code}");
    desk.write("class/java/ShipSinkingGame (1).java", packaged(JAVA));
    desk.write("class/java/Ship.java", packaged(JAVA_SHIP));
    desk.write("class/java/ShipTest.java", "import org.junit.Test;");
    desk.write(
        "class/python/hw/game.py",
        [b"# caf\xe9\n", PYTHON.as_bytes()].concat(),
    );
    desk.write(
        "class/python/hw/run it.py",
        "from game import main\nmain()\n",
    );
    desk.write(
        "class/python/hw/test_game.py",
        "import unittest\nunittest.main()\n",
    );
    desk.write(
        "class/c/src/-main.c",
        "#include \"go.h\"\nint main(int n, char **a) { return go(n, a); }",
    );
    desk.write(
        "class/c/src/old.c",
        "/* int main(void) { return 0; } */ int unused;",
    );
    desk.write("class/c/include/go.h", "int go(int, char **);");
    desk.write("class/c/src/go.c", C.replace("int main", "int go"));
    for student in ["library", "library without manifest"] {
        desk.write(
            &format!("class/{student}/src/lib.rs"),
            GREETER.replace("fn main", "pub fn gen"),
        );
        desk.write(
            &format!("class/{student}/src/main.rs"),
            "fn main() { my_game::gen() }",
        );
    }
    desk.write(
        "class/library/Cargo.toml",
        "[package]\nname = \"my-game\"\nedition = \"2021\"",
    );
    for row in grade(&desk, "class") {
        assert!(
            row.ends_with("graded|1"),
            "{}",
            desk.feedback(row.split('|').next().unwrap())
        );
    }
}

#[test]
fn what_cannot_be_graded_has_a_row_and_a_cause() {
    let desk = Desk::new();
    let whole = zipped(&[("main.rs", RIGHT)]);
    let names: Vec<String> = (0..2001).map(|number| format!("{number}.txt")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    desk.write("class/cut/hw.zip", &whole[..whole.len() / 2]);
    desk.write("class/crowded.zip", zipped(&many));
    desk.write(
        "class/huge.zip",
        zipped(&[("main.rs", &vec![b' '; 2 << 20])]),
    );
    desk.write("class/rar/hw.rar", "Rar!");
    desk.write("class/two/first/main.rs", RIGHT);
    desk.write("class/two/second/main.rs", WRONG);
    desk.write("class/cpp/main.cpp", "int main() {}");
    desk.write("class/crates/src/main.rs", "use colored::*; fn main() {}");
    desk.write("class/crates/Cargo.toml", "[dependencies]\ncolored = \"2\"");
    desk.write("class/pdf/code.pdf", "%PDF-1.7");
    std::fs::create_dir(desk.path("class/empty")).unwrap();
    desk.rubric("game", "welcome");
    desk.run("grade class --out out --rubric rubric.toml")
        .has(1, &["7 needs_review"]);
    let rows = desk.grade("class --rubric rubric.toml");
    for (student, status, cause) in [
        ("cut", "needs_review", "not a whole zip"),
        ("crowded", "needs_review", "more than 2000 files"),
        ("huge", "needs_review", "main.rs is too large"),
        ("rar", "needs_review", "hw.rar is an archive"),
        ("two", "needs_review", "two programs"),
        ("cpp", "needs_review", "--build and --run"),
        ("crates", "needs_review", "asks for colored 2"),
        ("pdf", "no_program", "only code.pdf"),
        ("empty", "no_program", "is empty"),
    ] {
        let score = if status == "needs_review" { "" } else { "0" };
        assert_eq!(
            [&rows[student]["status"], &rows[student]["score"]],
            [status, score]
        );
        has(&desk.feedback(student), &[cause]);
    }

    desk.write("download.zip", &whole[..whole.len() - 9]);
    desk.run("grade download.zip --out new --assignment steps")
        .has(2, &["not a whole zip", "download it again"]);
    desk.run("grade class/empty --out new --assignment steps")
        .has(2, &["holds no submissions"]);
    desk.run("grade class/cpp --out new --assignment steps")
        .has(1, &["another --assignment"]);
}

#[test]
fn an_archive_cannot_write_outside_its_folder() {
    let desk = Desk::new();
    let outside = desk.path("outside.rs").to_string_lossy().into_owned();
    let inner = zipped(&[
        ("main.rs", RIGHT),
        ("../../../outside.rs", b"// up"),
        (&outside, b"// absolute"),
    ]);
    desk.write(
        "download.zip",
        zipped(&[("student_1_2_hw.zip", &inner), ("student_1_3_..", b"")]),
    );
    assert_eq!(grade(&desk, "download.zip"), ["student|1|false|graded|1"]);
    assert_eq!(desk.read("out/sources/student_1/hw/outside.rs"), "// up");
    assert!(!desk.path("outside.rs").exists() && !desk.path("out/outside.rs").exists());
}

#[cfg(unix)]
#[test]
fn a_missing_or_broken_compiler_costs_the_student_nothing() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    desk.write("class/c/game.c", C);
    desk.write("class/java/ShipSinkingGame.java", JAVA);
    desk.write("bin/cc", "#!/bin/sh\n[ \"$1\" = --version ]");
    std::fs::set_permissions(desk.path("bin/cc"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = desk.command("grade class --out out --assignment game");
    said(command.env("PATH", desk.path("bin")))
        .has(1, &["No working Java", "Even a correct C program fails"]);
    let overview = desk.read("out/index.html");
    assert!(overview.contains("No working Java"));
    assert!(!overview.contains("again: No working Java"));
    assert!(desk.rows().iter().all(|row| row["score"].is_empty()));
}
