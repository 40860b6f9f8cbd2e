//! The homework `ship-and-cell`.

use crate::tool::*;

const SHIP: &str = "src/battleship/ship.rs";
const MAIN: &str = "examples/ship_and_cell.rs";

fn solve(desk: &Desk, folder: &str) {
    for path in [SHIP, "src/cell.rs", MAIN] {
        desk.write(&format!("{folder}/{path}"), reference(path));
    }
}

#[test]
fn the_starter_works_with_cargo_alone_and_with_check() {
    let desk = Desk::new();
    desk.run("starter work --assignment ship-and-cell");
    let cargo = |line| desk.cargo("work", line);
    cargo("test").has(101, &["todo   Cell::new, in cell", "0 passed; 11 failed"]);
    let said = desk.run("check work");
    said.has(1, &["todo   Cell::new, in cell"]);
    assert!(
        !said.text.contains("ok  ") && !said.text.contains("wrong "),
        "{}",
        said.text
    );

    solve(&desk, "work");
    cargo("test").has(0, &["your_main ... ok", "11 passed"]);
    desk.run("check work").has(0, &["Every check passes"]);
}

#[test]
fn a_solution_that_is_written_differently_loses_nothing() {
    let desk = Desk::new();
    for path in [
        "second_homework/ship.rs",
        "second_homework/main.rs",
        "second_solution/cell.rs",
    ] {
        let name = path.rsplit('/').next().unwrap();
        desk.write(
            &format!("class/student_1_2_{name}"),
            reference(&format!("tests/course/{path}")),
        );
    }
    let rows = desk.grade("class --assignment ship-and-cell");
    assert_eq!(
        score(&rows["student"]),
        100.0,
        "{}",
        desk.feedback("student_1")
    );
}

const MISTAKES: &[(&str, &str, &str, &str)] = &[
    (
        "has-point",
        SHIP,
        "start..start + self.length",
        "start..=start + self.length",
    ),
    (
        "has-point",
        SHIP,
        "if self.is_horizontal {\n            y ==",
        "if true {\n            y ==",
    ),
    (
        "random-places",
        SHIP,
        "0..=self.board.width - self.length",
        "0..(self.board.width - self.length).max(1)",
    ),
    (
        "random-places",
        SHIP,
        "0..self.board.height)",
        "0..self.board.height.min(15))",
    ),
    ("board-edges", SHIP, "x < starts(", "x <= starts("),
    (
        "board-edges new",
        SHIP,
        "starts(self.board.height, tall)",
        "starts(self.board.width, tall)",
    ),
    (
        "board-edges new",
        SHIP,
        "starts(self.board.width, wide)",
        "starts(15, wide)",
    ),
    (
        "random-seed",
        SHIP,
        "let (name, length) = descriptions",
        "let rng: &mut ChaCha8Rng = &mut rand::make_rng(); let (name, length) = descriptions",
    ),
    (
        "random-names",
        SHIP,
        "let (name, length) = descriptions",
        "descriptions.next_ship(); let (name, length) = descriptions",
    ),
    ("hits", SHIP, "if !self.is_sunk()", "if true"),
    (
        "name-and-length",
        SHIP,
        "if name.is_empty() {",
        "if name.is_empty() { self.name.clear();",
    ),
    (
        "new",
        SHIP,
        "ship.set_y_position(y)?;",
        "ship.y_position = y;",
    ),
    ("display", SHIP, "{} @ ({},{})", "{} @ ({}, {})"),
    (
        "cell",
        "src/cell.rs",
        "self.ship = ship;",
        "self.ship = ship; self.hit = false;",
    ),
    (
        "catch-last-column",
        MAIN,
        "assert_eq!(places.len(), 8 * 6 + 9 * 5);",
        "",
    ),
    (
        "catch-hit-when-sunk",
        MAIN,
        "assert_eq!(ship.hits(), 4);",
        "",
    ),
    (
        "main-passes",
        MAIN,
        "assert!(ship.is_sunk());",
        "assert!(!ship.is_sunk());",
    ),
];

fn lose_their_checks(share: Share) {
    let desk = Desk::new();
    let mistakes = share.of(MISTAKES);
    for (index, (_, path, old, new)) in mistakes.iter().enumerate() {
        solve(&desk, &format!("class/{index}"));
        desk.edit(&format!("class/{index}/{path}"), old, new);
    }
    let rows = desk.grade("class --assignment ship-and-cell");
    let mut lost = Vec::new();
    for index in 0..mistakes.len() {
        let mut checks = failed(&rows[&index.to_string()]);
        // A main that fails on correct classes catches nothing.
        if checks.contains(&"main-passes") {
            checks.retain(|check| !check.starts_with("catch-"));
        }
        lost.push(checks.join(" "));
    }
    assert_eq!(lost, Vec::from_iter(mistakes.iter().map(|row| row.0)));
}

#[test]
fn a_typical_mistake_loses_the_points_of_its_check() {
    lose_their_checks(Share::Few);
}

#[test]
#[ignore = "the rest of a large table"]
fn the_other_typical_mistakes_do_too() {
    lose_their_checks(Share::Rest);
}

#[test]
fn a_main_that_tests_nothing_or_always_fails_catches_nothing() {
    let desk = Desk::new();
    for (student, main) in [
        ("idle", "fn main() {}"),
        ("fails", "fn main() { panic!() }"),
        (
            "counts",
            "fn main() { std::fs::File::create_new(\"been here\").unwrap(); }",
        ),
    ] {
        solve(&desk, &format!("class/{student}"));
        desk.write(&format!("class/{student}/{MAIN}"), main);
    }
    let rows = desk.grade("class --assignment ship-and-cell");
    assert_eq!(
        ["idle", "fails", "counts"].map(|student| score(&rows[student])),
        [72.0, 70.0, 70.0]
    );
}
