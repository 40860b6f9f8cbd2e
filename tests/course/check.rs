//! `check` and `starter` in a student's hands.

use std::fs;

use crate::tool::*;

pub fn solved() -> Desk {
    let desk = Desk::new();
    desk.run("starter 'my work'");
    desk.solve("my work");
    desk
}

#[test]
fn it_lists_the_steps_and_explains_the_first_that_fails() {
    let desk = solved();
    desk.edit(
        "my work/src/sea.rs",
        "None if cell.is_hit() => 'x'",
        "None if cell.is_hit() => 'o'",
    );
    let said = desk.run("check 'my work/src'");
    assert_eq!(said.status, 1);
    insta::assert_snapshot!("wrong_mark", said.text);
}

#[test]
fn a_wrong_function_is_shown_with_its_call_and_its_comment() {
    let (_, said) = checked(
        "src/sea.rs",
        &[("Some(row) => row.len(),", "Some(_) => self.cells.len(),")],
        "--only step-2",
    );
    insta::assert_snapshot!("wrong_columns", said.text);
}

#[test]
fn an_untouched_starter_points_at_the_first_todo() {
    let desk = Desk::new();
    desk.run("starter work");
    let said = desk.run("check work");
    assert_eq!(said.status, 1);
    insta::assert_snapshot!("untouched", said.text);
}

#[test]
#[ignore = "it builds many programs"]
fn broken_code_gets_a_message_that_says_what_to_do() {
    for (new, words) in [
        (
            "self.hits += \"one\";",
            ["does not compile", "--> src/ship.rs:"],
        ),
        (
            "self.hits -= 1;",
            ["panics: attempt to subtract", "Edit src/ship.rs: hit"],
        ),
        ("loop {}", ["wrong  Ship::hit", "does not end in time"]),
        (
            "std::process::exit(0);",
            ["wrong  Ship::hit", "ends the whole program"],
        ),
        (
            "loop { println!(\"\\x1b[31mhit\"); }",
            ["wrong  Ship::hit", ": \\u{1b}[31mhit"],
        ),
    ] {
        let desk = solved();
        desk.edit("my work/src/ship.rs", "self.hits += 1;", new);
        let said = desk.run("check 'my work' --only step-1");
        said.has(1, &words);
        assert!(
            !said.text.contains('\x1b') && said.text.lines().count() < 24,
            "{}",
            said.text
        );
    }
}

#[test]
fn a_missing_file_and_a_wrong_folder_are_named() {
    let desk = solved();
    fs::remove_file(desk.path("my work/src/sea.rs")).unwrap();
    desk.run("check 'my work'").has(
        2,
        &["src/sea.rs is missing", "ship_course reset src/sea.rs"],
    );
    desk.run("check")
        .has(2, &["is not a starter", "--assignment"]);
    desk.run("check nowhere")
        .has(2, &["nowhere is not a folder"]);
    desk.edit("my work/Cargo.toml", "format = 1", "format = 4");
    desk.run("check 'my work'").has(2, &["newer ship_course"]);
}

#[test]
fn starter_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("work/README.md", "mine");
    desk.run("starter work").has(2, &["not empty", "README.md"]);
    desk.run("starter work/README.md").has(2, &["not a folder"]);
    assert_eq!(desk.read("work/README.md"), "mine");
    assert_eq!(fs::read_dir(desk.path("work")).unwrap().count(), 1);
}

#[test]
fn the_free_game_has_a_starter_too() {
    let desk = Desk::new();
    desk.run("starter work --assignment game");
    has(&desk.read("work/logs/play_won.txt"), &["You won!"]);
    desk.run("check work")
        .has(1, &["todo  welcome", "not written yet"]);
    desk.write("work/src/main.rs", RUST);
    desk.write("work/src/fleet.rs", RUST_FLEET);
    desk.run("check work").has(0, &["ok    size-chances"]);
}

/// What `check` says of the reference with these changes to one file.
fn checked(file: &str, changes: &[(&str, &str)], flags: &str) -> (Desk, Said) {
    let desk = solved();
    desk.write(
        &format!("my work/{file}"),
        changed(&reference(file), changes),
    );
    let said = desk.run(&format!("check 'my work' {flags}"));
    (desk, said)
}

#[test]
fn hints_fit_the_failure_and_come_in_levels() {
    let wraps = [(" % 26;", " as u8 % 26;")];
    let (desk, said) = checked("src/ship.rs", &wraps, "--only step-1");
    said.has(
        1,
        &[
            "wrong  Ship::new",
            "Edit src/ship.rs: new, take_letter",
            "add --hints",
        ],
    );
    assert!(!said.text.contains("step-2") && !said.text.contains("brackets"));
    desk.run("check 'my work' --only step-1 --hints")
        .has(1, &["brackets"]);
    desk.run("check 'my work' --only stp-1")
        .has(2, &["Did you mean \"step-1\"?"]);
}

#[test]
#[ignore = "it builds many programs"]
fn a_rubric_shows_its_points_and_a_failure_with_other_values_can_be_seen_again() {
    let recites = [("    (0..size).all", "    sea.rows() != 9 && (0..size).all")];
    let (desk, said) = checked("src/game.rs", &recites, "");
    said.has(0, &["Every check passes"]);
    desk.write(
        "week.toml",
        "[points]\nstep-3 = 2\nstep-4 = 3\n[manual]\nstyle = 1",
    );
    let said = desk.run("check 'my work' --rubric week.toml");
    said.has(
        1,
        &["ok     step-3", "2 of 5 points, and up to 1 for style"],
    );
    desk.solve("class/ada");
    desk.write("class/ada/src/game.rs", desk.read("my work/src/game.rs"));
    desk.grade("class --rubric week.toml");
    let feedback = desk.feedback("ada");
    let (_, rest) = feedback.split_once("Run  ship_course ").expect(&feedback);
    let command = rest.lines().next().unwrap();
    desk.run(&format!("{command} 'my work'"))
        .has(1, &["wrong  fits"]);
}

#[test]
fn a_half_written_step_shows_how_each_function_stands() {
    let unwritten = (
        "self.cell_mut(position)?.set_ship(None);\n        Ok(())",
        "todo!()",
    );
    let (desk, said) = checked("src/sea.rs", &[unwritten], "--only step-2");
    said.has(
        1,
        &[
            "ok     Cell::",
            "waits  Sea::",
            "todo   Sea::remove_part, in step-2",
        ],
    );

    desk.run("starter blank");
    desk.write("my work/src/sea.rs", desk.read("blank/src/sea.rs"));
    desk.edit("my work/src/cell.rs", "self.hit = hit;", "self.hit |= hit;");
    let said = desk.run("check 'my work'");
    said.has(
        1,
        &[
            "todo   Sea::new, rows",
            "wrong  Cell::set_hit",
            "Edit src/cell.rs: set_hit\n",
        ],
    );
}

#[test]
#[ignore = "it builds many programs"]
fn a_changed_constant_a_forgotten_question_mark_and_much_debugging_are_named() {
    let changes = [
        ("MISS_LIMIT: usize = 12", "MISS_LIMIT: usize = 30"),
        ("Sinking Game!\")?;", "Sinking Game!\");"),
    ];
    let (_, said) = checked("src/game.rs", &changes, "--only step-3");
    said.has(
        1,
        &[
            "wrong  MISS_LIMIT",
            "(game::MISS_LIMIT, 12);",
            "but it gives 30",
        ],
    );
    let (_, said) = checked("src/game.rs", &changes[1..], "--only step-3");
    said.has(0, &["src/game.rs:", "Is a `?` missing?"]);
    assert!(!said.text.contains("let _"));
    let chatter = [(
        "    (0..size).all",
        "    loop { dbg!(sea); }\n    (0..size).all",
    )];
    let (_, said) = checked("src/game.rs", &chatter, "--only step-4");
    said.has(
        1,
        &[
            "wrong  fits",
            "does not end in time",
            "lines, which end with:",
        ],
    );
}

#[test]
fn structure_is_advice_until_a_rubric_gives_it_points() {
    let changes = [
        ("    ships: Vec<Ship>,", "    pub ships: Vec<Ship>,"),
        (
            "fn digits(",
            "thread_local! { static SHOTS: &'static str = \"\"; }\nfn digits(",
        ),
    ];
    let (desk, said) = checked("src/sea.rs", &changes, "");
    said.has(
        0,
        &[
            "Advice:",
            "The field ships of Sea",
            "src/sea.rs, line",
            "Every check passes",
        ],
    );
    assert!(!said.text.contains("src/ship.rs, line"), "{}", said.text);
    desk.solve("class/tidy");
    desk.run("starter class/blank");
    desk.solve("class/public");
    desk.edit("class/public/src/sea.rs", changes[0].0, changes[0].1);
    desk.solve("class/global");
    desk.edit("class/global/src/sea.rs", changes[1].0, changes[1].1);
    desk.rubric("steps", "structure");
    let rows = desk.grade("class --rubric rubric.toml");
    assert_eq!(
        ["tidy", "blank", "public", "global"].map(|name| score(&rows[name])),
        [1.0, 0.0, 0.0, 0.0]
    );
}
