//! `check` and `starter` in a student's hands.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::tool::{Desk, RUST, RUST_FLEET, has};

fn solved() -> Desk {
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
fn an_untouched_starter_points_at_the_first_todo() {
    let desk = Desk::new();
    desk.run("starter work");
    let said = desk.run("check work");
    assert_eq!(said.status, 1);
    insta::assert_snapshot!("untouched", said.text);
}

#[test]
fn broken_code_gets_a_message_that_says_what_to_do() {
    for (new, words) in [
        (
            "self.hits += \"one\";",
            ["does not compile", "--> src/ship.rs:"],
        ),
        (
            "self.hits -= 1;",
            ["panicked at src/ship.rs:", "Edit src/ship.rs"],
        ),
        (
            "loop {}",
            ["step-1: the program ran out of time", "endless loop"],
        ),
        (
            "loop { println!(\"\\x1b[31mhit\"); }",
            ["printed without end", "+ \\u{1b}[31mhit"],
        ),
    ] {
        let desk = solved();
        desk.edit("my work/src/ship.rs", "self.hits += 1;", new);
        let said = desk.run("check 'my work'");
        said.has(1, &words);
        assert!(
            !said.text.contains('\x1b') && said.text.lines().count() < 100,
            "{}",
            said.text
        );
    }
}

#[test]
fn a_missing_file_and_a_wrong_folder_are_named() {
    let desk = solved();
    fs::remove_file(desk.path("my work/src/sea.rs")).unwrap();
    desk.run("check 'my work'")
        .has(2, &["src/sea.rs is missing", "ship_course starter"]);
    desk.run("check")
        .has(2, &["is not a starter", "--assignment"]);
    desk.run("check nowhere")
        .has(2, &["nowhere is not a folder"]);
    desk.edit("my work/Cargo.toml", "format = 1", "format = 2");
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

#[test]
fn watching_notices_a_save_by_renaming() {
    let desk = solved();
    let mut child = desk
        .command("check 'my work' --watch")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (sender, lines) = mpsc::channel();
    let screen = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || {
        screen
            .lines()
            .try_for_each(|line| sender.send(line.unwrap()))
    });
    let shows = |words: &str| {
        let mut lines = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(300)).ok());
        lines.any(|line| line.contains(words))
    };
    let passed = shows("Every check passes");

    let ship = desk.path("my work/src/ship.rs");
    desk.write(
        "draft",
        desk.read("my work/src/ship.rs").replace("+= 1", "+= 2"),
    );
    // The same size and the same date: only the contents tell.
    let draft = fs::File::options()
        .write(true)
        .open(desk.path("draft"))
        .unwrap();
    draft
        .set_modified(ship.metadata().unwrap().modified().unwrap())
        .unwrap();
    fs::rename(desk.path("draft"), ship).unwrap();
    let failed = shows("FAIL  step-1");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(passed && failed);
}
