//! The commands in the instructor's guide run as they are printed, and print what the guide shows.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use regex::Regex;

use crate::tool::*;

/// The guide's first homework, and the rest of it.
fn halves() -> (String, String) {
    let guide = reference("docs/instructors.md");
    let (first, rest) = guide.split_once("\n## Before the deadline").unwrap();
    (first.into(), rest.into())
}

#[test]
#[ignore = "it grades whole games in four languages"]
fn the_first_homework_goes_as_the_guide_says() {
    needs(&["cc", "javac", "python3"]);
    let (guide, _) = halves();
    let desk = Desk::new();
    fs::create_dir(desk.path("project")).unwrap();
    for folder in ["docs", "tests"] {
        let real = format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"));
        symlink(real, desk.path(&format!("project/{folder}"))).unwrap();
    }
    for line in guide
        .lines()
        .filter(|line| line.starts_with("mkdir ") || line.starts_with("cp "))
    {
        said(
            Command::new("sh")
                .args(["-c", line])
                .current_dir(desk.path("project")),
        )
        .has(0, &[]);
    }
    let mut commands = guide
        .lines()
        .filter_map(|line| line.strip_prefix("ship_course "));
    // The guide must not depend on the version of the compiler.
    let version = Regex::new(r"rustc [0-9][^)]*\)").unwrap();
    let mut run = |status| {
        let said = desk.run_in("first-homework", commands.next().unwrap());
        said.has(status, &[]);
        version.replace_all(&said.text, "rustc").into_owned()
    };

    insta::assert_snapshot!("first_run", run(1));
    let sheet = "first-homework/results/marks.csv";
    desk.edit(sheet, "does-not-compile,,,", "does-not-compile,,keep,");
    desk.edit(sheet, "correct-c,,", "correct-c,-10,");
    insta::assert_snapshot!("second_run", run(0));
    insta::assert_snapshot!("upload", desk.read("first-homework/results/gradebook.csv"));
}

#[test]
fn the_other_commands_run_as_printed() {
    let desk = Desk::new();
    let work = zipped(&[("ada_4711_91_cell.rs", reference("src/cell.rs").as_bytes())]);
    desk.write("download.zip", &work);
    desk.write("late.zip", &work);
    desk.write(
        "export.csv",
        "Student,ID,Ships (8)\nPoints Possible,,20\nAda,4711,\n",
    );
    let (_, guide) = halves();
    for line in guide
        .lines()
        .filter_map(|line| line.strip_prefix("ship_course "))
    {
        let (line, file) = line.split_once(" > ").unwrap_or((line, "said"));
        let said = desk.run(line);
        // The disputed check fails, and Ada's cell.rs is neither due in week 3 nor C++.
        let finds_something = ["check results", "--out week3", "g++"]
            .iter()
            .any(|word| line.contains(word));
        said.has(i32::from(finds_something), &[]);
        desk.write(file, said.text);
    }
    has(&desk.read("results/gradebook.csv"), &["Ada,4711,0"]);
}
