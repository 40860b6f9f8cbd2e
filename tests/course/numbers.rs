//! A course's own numbers reach the handout, the checks and the feedback.

use crate::tool::*;

const USUAL: &str = "ROWS = 10, COLUMNS = 10, SHIPS = 8, MISSES = 12";
const USUAL_CHANCES: &str = "[2] = 20, [3] = 30, [4] = 50";

/// The rubric's table, the same numbers and chances as the plain game has them,
/// and the checks that a game with the usual numbers loses.
type Numbers = (&'static str, &'static str, &'static str, &'static str);

const WIDE: Numbers = (
    "rows = 7\ncolumns = 13\nships = 4\nmisses = 7\nsizes = { 2 = 10, 3 = 20, 4 = 30, 5 = 40 }",
    "ROWS = 7, COLUMNS = 13, SHIPS = 4, MISSES = 7",
    "[2] = 10, [3] = 20, [4] = 30, [5] = 40",
    "loss sea ship-count size-chances",
);
const SMALL: Numbers = (
    "rows = 5\ncolumns = 5\nships = 2\nmisses = 4\nsizes = { 2 = 75, 3 = 25 }",
    "ROWS = 5, COLUMNS = 5, SHIPS = 2, MISSES = 4",
    "[2] = 75, [3] = 25",
    "loss sea ship-count ship-shapes size-chances",
);
const LARGE: Numbers = (
    "rows = 20\ncolumns = 20\nships = 26\nmisses = 15\nsizes = { 2 = 70, 6 = 30 }",
    "ROWS = 20, COLUMNS = 20, SHIPS = 26, MISSES = 15",
    "[2] = 70, [6] = 30",
    "loss sea ship-count ship-shapes size-chances",
);

/// The one check that must fail, and the change to the plain game.
const FAULTS: &[(&str, (&str, &str))] = &[
    ("loss", ("misses < MISSES", "misses <= MISSES")),
    (
        "edges",
        ("row = rand() % ROWS,", "row = 1 + rand() % (ROWS - 1),"),
    ),
    ("size-chances", ("rand() % 100", "rand() % 50")),
    (
        "ship-hits",
        ("'A' + ship, hits[ship])", "'A' + ship, hits[ship] - 1)"),
    ),
    (
        "bad-answers",
        (
            " && number < FIRST + side) return number - FIRST",
            ") return (number - FIRST) % side",
        ),
    ),
    (
        "outcomes",
        (
            "puts(hits[ship] == length[ship]",
            "puts(hits[ship] > length[ship]",
        ),
    ),
];

fn with_rules(table: &str) -> Desk {
    let desk = Desk::new();
    let rubric = format!("assignment = \"game-own-words\"\n[rules]\n{table}\n");
    desk.write("rubric.toml", rubric);
    desk
}

fn game((_, numbers, chances, _): Numbers) -> String {
    changed(PLAIN_GAME, &[(USUAL, numbers), (USUAL_CHANCES, chances)])
}

#[test]
#[cfg(unix)]
#[ignore = "it builds many programs"]
fn with_any_numbers_a_correct_game_gets_100_and_each_fault_costs_its_check() {
    needs(&["cc"]);
    for numbers in [WIDE, SMALL, LARGE] {
        let desk = with_rules(numbers.0);
        let correct = changed(&game(numbers), &[("FIRST = 0", "FIRST = 1")]);
        desk.write("class/correct/game.c", &correct);
        desk.write("class/usual/game.c", PLAIN_GAME);
        for (check, change) in FAULTS {
            let faulty = changed(&correct, &[*change]);
            desk.write(&format!("class/{check}/game.c"), faulty);
        }
        let rows = desk.grade("class --rubric rubric.toml");
        assert_eq!(
            rows["correct"]["score"],
            "100",
            "{}",
            desk.feedback("correct")
        );
        for (check, _) in FAULTS {
            assert_eq!(failed(&rows[*check]), [*check], "{}", desk.feedback(check));
        }
        assert_eq!(
            rows["usual"]["status"],
            "graded",
            "{}",
            desk.feedback("usual")
        );
        assert_eq!(
            failed(&rows["usual"]).join(" "),
            numbers.3,
            "{}",
            desk.feedback("usual")
        );
    }
}

#[test]
#[cfg(unix)]
fn the_starter_has_the_numbers_and_a_plain_check_uses_them() {
    needs(&["cc"]);
    let desk = Desk::new();
    desk.write("rubric.toml", include_str!("own_numbers.toml"));
    desk.run("starter work --rubric rubric.toml").has(0, &[]);
    has(
        &desk.read("work/docs/game-own-words.md"),
        &[
            "7 rows and 13 columns",
            "4 ships, lettered from A to D",
            "5 with 40%",
            "7th miss",
        ],
    );
    desk.write("work/game.c", game(WIDE));
    desk.run("check work").has(0, &["Every check passes"]);
    desk.write("work/game.c", PLAIN_GAME);
    desk.run("check work")
        .has(1, &["the sea is 10 by 10", "Rule: The sea is 7 by 13"]);

    desk.run("gradescope bundle.zip --rubric rubric.toml")
        .has(0, &[]);
    let bundle = unzipped(&std::fs::read(desk.path("bundle.zip")).unwrap());
    has(&String::from_utf8_lossy(&bundle["rubric.toml"]), &[WIDE.0]);
}

#[test]
fn bad_numbers_are_refused_before_anything_is_written() {
    for (rubric, cause) in [
        (
            "assignment = 'game-own-words'\n[rules]\nheight = 7",
            "unknown field `height`",
        ),
        (
            "assignment = 'game-own-words'\n[rules]\nsizes = { 2 = 99 }",
            "add up to 99",
        ),
        (
            "assignment = 'game-own-words'\n[rules]\nships = 26",
            "too crowded",
        ),
        ("assignment = 'game'\n[rules]\nrows = 7", "game-own-words"),
    ] {
        let desk = Desk::new();
        desk.write("rubric.toml", rubric);
        desk.write("class/student/game.c", PLAIN_GAME);
        for command in ["starter new", "grade class --out new", "gradescope new"] {
            let said = desk.run(&format!("{command} --rubric rubric.toml"));
            said.has(2, &["rubric.toml", cause]);
            assert!(!desk.path("new").exists());
        }
    }
}
