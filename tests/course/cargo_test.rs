//! A starter is an ordinary crate, in which Cargo alone tests, explains and helps to debug.

use std::collections::BTreeSet;
use std::fs;
use std::io::Cursor;

use regex::Regex;

use crate::project::{edit, start};
use crate::tool::*;

fn solved_steps() -> Desk {
    let desk = Desk::new();
    desk.run("starter work");
    desk.solve("work");
    desk
}

#[test]
#[ignore = "it builds many programs"]
fn cargos_usual_options_work_or_fail_loudly() {
    let desk = solved_steps();
    desk.edit("work/src/game.rs", "SHIPS: usize = 8", "SHIPS: usize = 9");
    let cargo = |line| desk.cargo("work", line);
    for line in [
        "test",
        "test -- --test-threads 1",
        "test -- --test-threads=4 --nocapture",
        "test step03 -- --exact",
    ] {
        let said = cargo(line);
        said.has(101, &["wrong  SHIPS, in step-3"]);
        assert_eq!(said.text.matches("wrong  ").count(), 1, "{}", said.text);
    }
    cargo("test -- --skip step03 --skip whole_games").has(0, &["9 passed"]);
    cargo("test -- --list").has(
        0,
        &["step01: test\n", "step10: test\n", "whole_games: test\n"],
    );
    cargo("test step-3").has(1, &["No test is called step-3"]);
    cargo("test -- --hints").has(101, &["Unrecognized option"]);
}

#[test]
#[ignore = "it builds many programs"]
fn a_finding_shows_what_was_printed_and_a_case_that_can_be_pasted() {
    let desk = solved_steps();
    let right = desk.read("work/src/game.rs");
    desk.edit(
        "work/src/game.rs",
        "(0..size).all",
        "dbg!(size); (0..=size).all",
    );
    let said = desk.cargo("work", "test");
    for text in [&said.text, &desk.run("check work").text] {
        has(
            text,
            &[
                "wrong  fits",
                "Your code printed:\n    [src/game.rs:",
                "] size = ",
            ],
        );
        assert!(
            !text.contains("Hint:") && text.matches("size = ").count() < 3,
            "{text}"
        );
    }
    desk.cargo("work", "hint").has(101, &["Hint: "]);

    let own = desk.read("work/tests/mine.rs");
    desk.write(
        "work/tests/mine.rs",
        format!("{own}#[test]\nfn pasted() {{\n{}}}", case_in(&said.text)),
    );
    desk.cargo("work", "test --test mine")
        .has(101, &["pasted ... FAILED"]);
    desk.write("work/src/game.rs", right);
    desk.cargo("work", "test").has(0, &["pasted ... ok"]);
}

#[test]
#[ignore = "it builds many programs"]
fn green_means_green() {
    let desk = solved_steps();
    for (file, old, new, words) in [
        ("game", "count == 1", "count <= 1", "in step-10"),
        (
            "sea",
            "self.cell_mut(position)?.set_ship(None)",
            "*self.cell_mut(position)? = Cell::new()",
            "wrong  Sea::remove_part",
        ),
        (
            "sea",
            "self.ships.push(ship);",
            "",
            "Read docs/tutorial/02-sea-ships.md",
        ),
        (
            "game",
            "misses >= miss_limit",
            "misses >= MISS_LIMIT",
            "wrong  play",
        ),
    ] {
        desk.solve("work");
        desk.edit(&format!("work/src/{file}.rs"), old, new);
        desk.cargo("work", "test").has(101, &[words]);
    }

    let desk = Desk::new();
    start(&desk, "work", &PARTS);
    edit(
        &desk,
        "work",
        "ship-list",
        "    ships: Vec",
        "    pub ships: Vec",
    );
    desk.cargo("work", "test part3")
        .has(101, &["has a public field"]);
}

#[test]
#[ignore = "it waits for real time limits"]
fn runaway_code_is_stopped_once_and_its_cause_is_named() {
    let desk = Desk::new();
    start(&desk, "work", &PARTS);
    let first_line = "let mut ship = Ship::in_the_corner(";
    // Each run that reaches the loop leaves a line in this file.
    let count = "use std::io::Write; writeln!(std::fs::File::options().append(true).create(true).open(\"waits\").unwrap()).unwrap();";
    edit(
        &desk,
        "work",
        "ship",
        first_line,
        &format!("{count} while length > 0 {{ std::thread::park() }} {first_line}"),
    );
    desk.cargo("work", "test")
        .has(101, &["wrong  Ship::new", "does not end in time"]);
    assert_eq!(desk.read("work/waits"), "\n");

    edit(
        &desk,
        "work",
        "ship",
        "while length > 0 { std::thread::park() }",
        "let mut all = Vec::new(); while length > 0 { all.push([0_u8; 1000]) }",
    );
    for said in [
        desk.cargo("work", "test part2"),
        desk.run("check work --only ship"),
    ] {
        has(&said.text, &["wrong  Ship::new", "uses too much memory"]);
    }
}

#[test]
#[ignore = "it builds many programs"]
fn every_command_that_a_starters_pages_advise_runs() {
    let command = Regex::new(r"(?m)(?:^|`)((?:cargo|ship_course) [^`#\n]+)").unwrap();
    // These need the network, a terminal, the course's source or a program that the student adds, or have a word that the student fills in.
    let cannot_run =
        Regex::new(r"install|cargo add|robot|--watch| starter |\b[A-Z]{3,}\b").unwrap();
    for assignment in ["steps", "ship-and-cell", "battleship"] {
        let desk = Desk::new();
        desk.run(&format!("starter work --assignment {assignment}"));
        let mut lines = BTreeSet::new();
        for (path, bytes) in desk.tree("work") {
            let text = String::from_utf8(bytes).unwrap();
            if path.extension().is_some_and(|extension| extension == "md") {
                lines.extend(
                    command
                        .captures_iter(&text)
                        .map(|found| found[1].trim().to_string()),
                );
            }
        }
        desk.write(
            "work/week1.toml",
            desk.run(&format!("rubric --assignment {assignment}")).text,
        );
        desk.write("typed", "q\n");
        // The page "Where next" is about both games, and only Battleship has this flag.
        lines.retain(|line| assignment == "battleship" || !line.contains("--simulate"));
        for line in lines.iter().filter(|line| !cannot_run.is_match(line)) {
            crate::assignments::solve(&desk, "work");
            let said = match line.split_once(' ').unwrap() {
                ("cargo", rest) => desk.cargo("work", rest),
                (_, rest) => desk.run_in("work", rest),
            };
            // The planted bug is there to be found, and the student has yet to write tests of their own.
            let may_fail = line.contains("find_the_bug") || line.contains("own-tests");
            let is_refused = said.text.contains("error: no")
                || said.text.contains("error: unexpected")
                || said.status == 2;
            assert!(
                said.status == 0 || (may_fail && !is_refused),
                "{assignment}: {line}\n{}",
                said.text
            );
        }
    }
}

#[test]
fn a_starter_with_its_checks_in_tests_is_graded_as_before() {
    let desk = Desk::new();
    let stored = fs::read("tests/course/format_1/steps-a2b2455.zip").unwrap();
    let mut starter = zip::ZipArchive::new(Cursor::new(stored)).unwrap();
    starter.extract(desk.path("class/ann")).unwrap();
    desk.run("check class/ann")
        .has(1, &["todo   Ship::with_letter, in step-1"]);
    desk.solve("class/ann");
    assert_eq!(score(&desk.grade("class --assignment steps")["ann"]), 100.0);
    assert_eq!(desk.tree("out/sources").len(), EDITABLE.len());

    let reset = |file| desk.run_in("class/ann", &format!("reset {file}"));
    reset("src/console.rs").has(0, &[]);
    reset("Cargo.toml").has(2, &["from an earlier ship_course"]);
}
