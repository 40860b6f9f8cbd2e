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
    let cargo = |line| desk.cargo("work", line, "homework-starter");
    cargo("test").has(1, &["todo  part01_cell", "todo  part10_random_seed"]);
    let said = desk.run("check work");
    said.has(1, &["== cell: not written yet"]);
    assert!(
        !said.text.contains("ok  ") && !said.text.contains("FAIL"),
        "{}",
        said.text
    );

    solve(&desk, "work");
    cargo("test").has(0, &["ok    part10_random_seed", "1 passed"]);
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

#[rustfmt::skip]
const MISTAKES: &[(&str, &str, &str, &str)] = &[
    ("has-point", SHIP, "start..start + self.length", "start..=start + self.length"),
    ("has-point", SHIP, "if self.is_horizontal {\n            y ==", "if true {\n            y =="),
    ("random-places", SHIP, "0..=self.board.width - self.length", "0..(self.board.width - self.length).max(1)"),
    ("random-places", SHIP, "0..self.board.height)", "0..self.board.height.min(15))"),
    ("board-edges", SHIP, "x < starts(", "x <= starts("),
    ("board-edges", SHIP, "starts(self.board.height, tall)", "starts(self.board.width, tall)"),
    ("board-edges", SHIP, "starts(self.board.width, wide)", "starts(15, wide)"),
    ("random-seed", SHIP, "let (name, length) = descriptions", "let rng: &mut ChaCha8Rng = &mut rand::make_rng(); let (name, length) = descriptions"),
    ("random-names", SHIP, "let (name, length) = descriptions", "descriptions.next_ship(); let (name, length) = descriptions"),
    ("hits", SHIP, "if !self.is_sunk()", "if true"),
    ("name-and-length", SHIP, "if name.is_empty() {", "if name.is_empty() { self.name.clear();"),
    ("new", SHIP, "ship.set_y_position(y)?;", "ship.y_position = y;"),
    ("display", SHIP, "{} @ ({},{})", "{} @ ({}, {})"),
    ("cell", "src/cell.rs", "self.ship = ship;", "self.ship = ship; self.hit = false;"),
    ("catch-last-column", MAIN, "assert_eq!(places.len(), 8 * 6 + 9 * 5);", ""),
    ("catch-hit-when-sunk", MAIN, "assert_eq!(ship.hits(), 4);", ""),
    ("main-passes", MAIN, "assert!(ship.is_sunk());", "assert!(!ship.is_sunk());"),
];

#[test]
fn each_typical_mistake_loses_the_points_of_its_check() {
    let desk = Desk::new();
    for (index, (_, path, old, new)) in MISTAKES.iter().enumerate() {
        solve(&desk, &format!("class/{index}"));
        desk.edit(&format!("class/{index}/{path}"), old, new);
    }
    let rows = desk.grade("class --assignment ship-and-cell");
    for (index, (check, _, _, new)) in MISTAKES.iter().enumerate() {
        let row = &rows[&index.to_string()];
        assert!(
            row[*check] == "0" && score(row) >= 70.0,
            "{new}: {:?}",
            failed(row)
        );
    }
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
