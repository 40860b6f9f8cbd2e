//! Freely written games: the right ones lose nothing, and each mistake costs at its own check.

use crate::tool::*;

#[test]
fn correct_programs_in_four_languages_score_in_full_with_more_jobs_than_cores() {
    needs(&["cc", "javac", "python3"]);
    let desk = Desk::new();
    let class = format!("{}/tests/course/class", env!("CARGO_MANIFEST_DIR"));
    let rows = desk.grade(&format!(
        "{} --assignment game --jobs 16",
        shlex::try_quote(&class).unwrap()
    ));
    for student in [
        "correct-c",
        "correct-java",
        "correct-python",
        "correct-rust",
    ] {
        assert_eq!(score(&rows[student]), 100.0, "{}", desk.feedback(student));
    }
    let columns = |row: &Row| {
        ["student", "status", "score"]
            .map(|column| row[column].clone())
            .join(" ")
            + "\n"
    };
    insta::assert_snapshot!(
        "synthetic_class",
        desk.rows().iter().map(columns).collect::<String>()
    );
}

const START: &str = "    hide_fleet();\n";
const WINDOWS: &str = "#include <stdarg.h>
static void say(const char *format, ...) {
    char text[200]; va_list list; va_start(list, format); vsprintf(text, format, list);
    for (char *c = text; *c; c++) if (*c == '\\n') fputs(\"  \\r\\n\", stdout); else putchar(*c);
}
#define printf say
#define puts(text) say(\"%s\\n\", text)
enum {";

#[test]
#[ignore = "it builds many programs"]
fn what_the_handout_leaves_open_costs_nothing() {
    needs(&["cc"]);
    let desk = Desk::new();
    let variants: &[&[(&str, &str)]] = &[
        &[("enum {", WINDOWS)],
        &[
            (
                "shots++;",
                "shots++; fprintf(stderr, \"Row %d: miss?\\n\", row);",
            ),
            (
                START,
                "hide_fleet(); for (int i = 0; i < 9000; i++) fputs(\"debug: a long line of \
                 chatter on standard error\\n\", stderr);",
            ),
        ],
        &[
            (START, "hide_fleet(); usleep(700000);"),
            ("<stdio.h>", "<stdio.h>\n#include <unistd.h>"),
        ],
        &[
            (
                "strcmp(text, \"Q\") == 0",
                "strcmp(text, \"Q\") == 0 || strcmp(text, \"quit\") == 0",
            ),
            (
                "strcmp(mode, \"Y\") != 0",
                "strcmp(mode, \"Y\") != 0 && strcmp(mode, \"yes\") != 0",
            ),
        ],
        &[("used.\\n\"", "used.\"")],
        // Colour on a terminal only.
        &[
            ("<stdio.h>", "<stdio.h>\n#include <unistd.h>"),
            ("shots++;", "shots++; if (isatty(1)) printf(\"\\x1b[32m\");"),
        ],
        &[
            ("state = state *", "return rand() % below; state = state *"),
            (START, "srand(state); hide_fleet();"),
        ],
    ];
    for (index, changes) in variants.iter().enumerate() {
        desk.write(&format!("class/{index}/game.c"), changed(C, changes));
    }
    for (student, row) in desk.grade("class --assignment game") {
        assert_eq!(score(&row), 100.0, "{}", desk.feedback(&student));
    }
}

/// The checks that must fail, and no others; then the changes to the correct C program.
type Mistake = (&'static str, &'static [(&'static str, &'static str)]);

const MISTAKES: &[Mistake] = &[
    // The fleet.
    ("ship-count", &[("SHIPS = 8", "SHIPS = 7")]),
    ("ship-count", &[("SHIPS = 8", "SHIPS = 9")]),
    (
        "letters",
        &[
            ("down = draw(2);", "down = draw(2); next++;"),
            ("= next++", "= 'A' + (next - 'B') % 26"),
        ],
    ),
    ("letters", &[("next = 'A'", "next = 'B'")]),
    ("letters", &[("next = 'A'", "next = 'a'")]),
    (
        "ship-shapes",
        &[("if (owner[r][c] != WATER) return 0;", "")],
    ),
    (
        "ship-shapes",
        &[(
            "if (owner[r][c] != WATER)",
            "if (i < size - 1 && owner[r][c] != WATER)",
        )],
    ),
    ("ship-shapes", &[("roll < 5 ? 4", "roll < 5 ? 5")]),
    ("orientations", &[("down = draw(2)", "down = draw(1)")]),
    (
        "edges",
        &[(
            "if (r >= SIDE || c >= SIDE)",
            "if (r + down >= SIDE || c + !down >= SIDE)",
        )],
    ),
    ("edges", &[("row = draw(SIDE)", "row = draw(SIDE - 1)")]),
    (
        "edges",
        &[("column = draw(SIDE)", "column = 1 + draw(SIDE - 1)")],
    ),
    (
        "ships-touch",
        &[(
            "if (owner[r][c] != WATER) return 0;",
            "for (int y = 0; y < SIDE; y++) for (int x = 0; x < SIDE; x++) if (abs(y - r) + abs(x \
             - c) < 2 && owner[y][x] != WATER) return 0;",
        )],
    ),
    (
        "size-chances",
        &[("roll < 5 ? 4 : roll < 8 ? 3 : 2", "2 + draw(3)")],
    ),
    (
        "size-chances",
        &[("down = draw(2);", "down = draw(2); size = draw_size();")],
    ),
    (
        "size-chances",
        &[("roll < 5 ? 4", "roll <= 5 ? 4"), ("roll < 8", "roll <= 8")],
    ),
    ("size-chances", &[("roll < 8 ? 3 : 2", "3")]),
    (
        "size-chances",
        &[(
            "int size = draw_size(),",
            "int size = ship ? length[0] : draw_size(),",
        )],
    ),
    (
        "ship-count",
        &[(START, "hide_fleet(); if (draw(5) == 0) abort();")],
    ),
    (
        "seed",
        &[
            (START, "state = getpid() * 7919ULL; hide_fleet();"),
            ("<stdio.h>", "<stdio.h>\n#include <unistd.h>"),
        ],
    ),
    (
        "seed",
        &[
            (START, "state = time(0); hide_fleet();"),
            ("<stdio.h>", "<stdio.h>\n#include <time.h>"),
        ],
    ),
    // The start and the sea.
    (
        "welcome",
        &[(
            "    puts(\"Destroy 8 ships before you miss 12 times.\");",
            "",
        )],
    ),
    (
        "sea",
        &[("\\n  0 1 2 3 4 5 6 7 8 9", "\\n 0 1 2 3 4 5 6 7 8 9")],
    ),
    ("sea", &[("symbol = '.'", "symbol = '~'")]),
    ("sea", &[("printf(\"%d\", r);", "printf(\"%d:\", r);")]),
    (
        "cheat-mode",
        &[(
            "strcmp(mode, \"y\") != 0 &&",
            "*mode && strcmp(mode, \"y\") != 0 &&",
        )],
    ),
    (
        "cheat-mode",
        &[("strcmp(mode, \"y\") != 0 &&", "*mode != 'y' &&")],
    ),
    ("play-mode", &[("show(cheat)", "show(1)")]),
    ("play-mode", &[("show(cheat)", "show(cheat || shots > 0)")]),
    ("capital-letters", &[(" && strcmp(mode, \"Y\") != 0", "")]),
    ("capital-letters", &[(" || strcmp(text, \"Q\") == 0", "")]),
    // A turn.
    (
        "row-then-column",
        &[(
            "shots++;",
            "shots++; int swap = row; row = column; column = swap;",
        )],
    ),
    (
        "row-then-column",
        &[
            ("row = ask(\"Row\")", "row = ask(\"Column\")"),
            ("column = ask(\"Column\")", "column = ask(\"Row\")"),
        ],
    ),
    ("miss-count", &[("++misses", "misses++")]),
    (
        "miss-count",
        &[("++misses, LIMIT)", "shots, LIMIT); ++misses")],
    ),
    (
        "ship-hits",
        &[(
            "letter[ship], hits, hits == 1",
            "letter[ship], shots - misses, shots - misses == 1",
        )],
    ),
    ("ship-hits", &[("letter[ship], hits,", "letter[0], hits,")]),
    (
        "destroyed",
        &[("puts(hits == length[ship] ?", "puts(hits > length[ship] ?")],
    ),
    (
        "destroyed",
        &[(
            "\"A ship was destroyed!\"",
            "\"A ship was hit!\\nA ship was destroyed!\"",
        )],
    ),
    ("marks", &[("? 'x' : '*'", "? 'X' : '*'")]),
    (
        "marks",
        &[(
            "if (mark[r][c]) symbol",
            "if (mark[r][c] && symbol == '.') symbol",
        )],
    ),
    ("marks", &[("show(cheat)", "if (!shots) show(cheat)")]),
    (
        "repeated-shot",
        &[(
            "if (mark[row][column]) {",
            "if (mark[row][column] == 'x') {",
        )],
    ),
    (
        "repeated-shot",
        &[(
            "            ship = WATER;",
            "ship = WATER; mark[row][column] = 'x';",
        )],
    ),
    (
        "repeated-shot",
        &[("            ship = WATER;", "continue;")],
    ),
    (
        "repeated-shot",
        &[("            ship = WATER;", "ship = WATER; shots--;")],
    ),
    (
        "repeated-shot",
        &[("puts(\"You have already fired there.\");", "")],
    ),
    // Bad answers.
    (
        "not-a-number",
        &[("if (end == text) return BAD;", "if (end == text) abort();")],
    ),
    ("not-a-number", &[("if (*end) return BAD;", "")]),
    ("not-a-number", &[("if (end == text) return BAD;", "")]),
    (
        "not-a-number",
        &[("strcmp(text, \"q\") == 0", "*text == 'q'")],
    ),
    (
        "not-a-number",
        &[(
            "puts(\"Please enter a whole number from 0 to 9, or q.\");",
            "",
        )],
    ),
    ("out-of-range", &[("number < SIDE ?", "number <= SIDE ?")]),
    (
        "out-of-range",
        &[(
            "if (*end) return BAD;",
            "if (*end) return BAD; if (number < 0) abort();",
        )],
    ),
    (
        "huge-number",
        &[(
            "if (*end) return BAD;",
            "if (*end) return BAD; if (number > 2147483647) abort();",
        )],
    ),
    ("huge-number", &[("long number", "int number")]),
    (
        "ask-again",
        &[(
            "if (answer != BAD) return answer;",
            "if (answer != BAD) return answer; if (tries) abort();",
        )],
    ),
    (
        "ask-again",
        &[(
            "if (answer != BAD) return answer;",
            "if (answer != BAD && (answer != QUIT || tries != 1)) return answer;",
        )],
    ),
    (
        "bad-column",
        &[(
            "if (answer != BAD) return answer;",
            "if (answer != BAD) return answer; if (*name == 'C') name = \"Row\";",
        )],
    ),
    (
        "spaces",
        &[("while (isspace((unsigned char)*end)) end++;", "")],
    ),
    // The end.
    (
        "quit",
        &[(
            "if (column == QUIT) break;",
            "if (column == QUIT) continue;",
        )],
    ),
    ("loss", &[("LIMIT = 12", "LIMIT = 13")]),
    (
        "loss",
        &[
            ("misses < LIMIT", "misses < LIMIT - 1"),
            ("misses == LIMIT", "misses == LIMIT - 1"),
        ],
    ),
    (
        "loss",
        &[
            (
                "if (hits == length[ship]) afloat--;",
                "if (hits == length[ship]) afloat--, spare++;",
            ),
            ("misses < LIMIT", "misses < LIMIT + spare"),
            ("enum {", "static int spare; enum {"),
            ("misses == LIMIT", "misses >= LIMIT"),
        ],
    ),
    ("win", &[("if (hits == length[ship]) afloat--;", "")]),
    (
        "win",
        &[("if (afloat == 0)", "if (afloat == 0 && misses < 11)")],
    ),
    (
        "win",
        &[
            ("afloat > 0 &&", "afloat > 1 &&"),
            ("afloat == 0", "afloat == 1"),
        ],
    ),
    ("shot-count", &[("shots = 0", "shots = 1")]),
    (
        "shot-count",
        &[(
            "if (column == QUIT) break;",
            "if (column == QUIT) { shots++; break; }",
        )],
    ),
    (
        "final-sea",
        &[("    show(1);", "if (!afloat || misses == LIMIT) show(1);")],
    ),
    ("final-sea", &[("    show(1);", "show(cheat);")]),
    (
        "exit-status",
        &[("    }\n    return 0;", "} return misses == LIMIT;")],
    ),
    (
        "end-of-input",
        &[("strcpy(line, \"q\")", "strcpy(line, \"\")")],
    ),
    ("end-of-input", &[("strcpy(line, \"q\")", "for (;;)")]),
    ("end-of-input", &[("strcpy(line, \"q\")", "exit(0)")]),
    // The text.
    ("wording", &[("q to quit", "q to qiut")]),
    ("wording", &[("ask(\"Column\")", "ask(\"Colunm\")")]),
    ("wording", &[("%s (0-9, q to quit): ", "Enter a %s: ")]),
    ("wording", &[("quit): ", "quit):")]),
    ("wording", &[("quit): ", "quit):\\n")]),
    ("wording", &[("quit): ", "quit) ")]),
    (
        "wording",
        &[(
            "Hide the ships? (y = play mode, n = cheat mode): ",
            "Play for real (y/n)? ",
        )],
    ),
    (
        "wording",
        &[("Welcome to the Ship Sinking Game!", "Ahoy there!")],
    ),
    ("wording", &[("miss 12 times", "miss 21 times")]),
    (
        "wording",
        &[("No ship was hit. That is miss", "Splash! That makes")],
    ),
    ("wording", &[("A ship was destroyed!", "A ship was sunk!")]),
    ("wording", &[("You won!", "You wno!")]),
    ("wording", &[("Quitting early!", "Goodbye.")]),
    (
        "wording",
        &[(
            "Please enter a whole number from 0 to 9, or q.",
            "Try again",
        )],
    ),
    ("wording", &[("already fired there.", "shot there before.")]),
    ("wording", &[("hits == 1 ? \"\" : \"s\"", "\"s\"")]),
    ("wording", &[("\"shot was\"", "\"shots were\"")]),
    ("wording", &[("\\n  0 1 2", "  0 1 2")]),
    (
        "wording",
        &[("    return line;", "puts(line); return line;")],
    ),
    (
        "wording",
        &[(
            "shots++;",
            "shots++; printf(\"DEBUG %d %d\\n\", row, column);",
        )],
    ),
    (
        "wording",
        &[("shots++;", "shots++; printf(\"\\x1b[32m\");")],
    ),
    (
        "wording",
        &[("destroyed!\" : \"A ship was hit!", "destroyed!\" : \"")],
    ),
    (
        "flush",
        &[(
            START,
            "static char held[9999]; setvbuf(stdout, held, _IOFBF, 9999); hide_fleet();",
        )],
    ),
];

fn cost_at_their_checks(share: Share, snapshot: &str) {
    needs(&["cc"]);
    let desk = Desk::new();
    let mistakes = share.of(MISTAKES);
    for (index, (_, changes)) in mistakes.iter().enumerate() {
        desk.write(&format!("class/{index}/game.c"), changed(C, changes));
    }
    let rows = desk.grade("class --assignment game");
    let (mut surprises, mut causes) = (String::new(), String::new());
    for (index, (check, changes)) in mistakes.iter().enumerate() {
        let (row, feedback) = (&rows[&index.to_string()], desk.feedback(&index.to_string()));
        if failed(row) != [*check] || row["status"] != "graded" {
            surprises += &format!(
                "{changes:?} fails {:?}, not {check}: {feedback}\n",
                failed(row)
            );
        }
        causes += &format!("{}\n", feedback.lines().nth(2).unwrap_or_default());
    }
    assert!(surprises.is_empty(), "{surprises}");
    if cfg!(target_os = "linux") {
        insta::assert_snapshot!(snapshot, causes);
    }
}

#[test]
#[ignore = "the rest of a large table"]
fn the_other_mistakes_do_too() {
    cost_at_their_checks(Share::Rest, "other_causes");
}

#[test]
fn a_mistake_costs_at_the_check_that_names_it_and_nowhere_else() {
    cost_at_their_checks(Share::Few, "causes");
    let desk = Desk::new();
    // No check is there that cannot fail.
    let rubric = desk
        .run("rubric --assignment game")
        .text
        .parse::<toml::Table>()
        .unwrap();
    for check in rubric["points"].as_table().unwrap().keys() {
        assert!(MISTAKES.iter().any(|(name, _)| name == check), "{check}");
    }
}

#[test]
fn feedback_names_the_rule_the_difference_the_input_and_a_hint() {
    let desk = Desk::new();
    let mistake = (
        "_ => println!(\"You have already fired there.\"),",
        "_ => { sea[target] = 'x'; println!(\"You have already fired there.\") }",
    );
    desk.write(
        "class/student/main.rs",
        changed(RUST, &[mistake, ("io::stdout().flush().unwrap();", "")]),
    );
    desk.write("class/student/fleet.rs", RUST_FLEET);
    assert_eq!(
        failed(&desk.grade("class --assignment game")["student"]),
        ["flush", "repeated-shot"]
    );
    let feedback = desk.feedback("student");
    has(
        &feedback,
        &[
            "Rule: A repeated shot",
            "a hit shows as x, at row ",
            "The screen shows:",
            "| ./main --seed ",
            "Lost: 4 points, for repeated-shot",
        ],
    );
    has(
        &desk.read("out/index.html"),
        &["All output of repeated-shot", "Welcome to the Ship"],
    );
    assert!(!feedback.contains("Welcome"));
    // `check` prints the same words.
    let checked = desk.run("check class/student --assignment game").text;
    has(&feedback, &[&checked[checked.find("== ").unwrap()..]]);
}

#[test]
#[ignore = "it builds many programs"]
fn a_verdict_needs_evidence_and_does_not_depend_on_the_rubric() {
    needs(&["cc"]);
    let desk = Desk::new();
    let unwinnable = ("if (hits == length[ship]) afloat--;", "");
    let unseeded = (START, "state = getpid() * 7919ULL; hide_fleet();");
    let programs: [(&str, &[(&str, &str)]); 4] = [
        ("small", &[("SIDE = 10", "SIDE = 9"), (" 8 9\\n", " 8\\n")]),
        (
            "upright",
            &[("down = draw(2)", "down = 1"), ("= next++", "= next")],
        ),
        (
            "unseeded",
            &[
                unwinnable,
                unseeded,
                ("<stdio.h>", "<stdio.h>\n#include <unistd.h>"),
            ],
        ),
        ("plural", &[("hits == 1 ? \"\" : \"s\"", "\"s\"")]),
    ];
    for (student, changes) in programs {
        desk.write(&format!("class/{student}/game.c"), changed(C, changes));
    }
    let rows = desk.grade("class --assignment game");
    assert_eq!(failed(&rows["small"]), ["sea"]);
    assert!(failed(&rows["upright"]).contains(&"orientations"));
    assert_eq!(failed(&rows["unseeded"]), ["seed", "win"]);

    desk.rubric("game", "wording edges win");
    for (student, row) in desk.grade("class --rubric rubric.toml") {
        let mut all = failed(&rows[&student]);
        all.retain(|check| row.contains_key(*check));
        assert_eq!(failed(&row), all);
    }
}

#[test]
#[ignore = "it builds many programs"]
fn a_second_reader_or_other_words_cost_only_what_they_break() {
    needs(&["javac", "python3"]);
    let desk = Desk::new();
    let readers = (
        "INPUT.hasNextLine() ? INPUT.nextLine() : \"q\"",
        "new Scanner(System.in).nextLine()",
    );
    desk.write(
        "class/readers/ShipSinkingGame.java",
        changed(JAVA, &[readers]),
    );
    desk.write("class/readers/Ship.java", JAVA_SHIP);
    let words = [
        ("random.Random(int(sys.argv[2]))", "random.Random()"),
        ("Welcome to the Ship Sinking Game!", "Ahoy!"),
        ("{name} (0-9, q to quit): ", "Pick 0..9: "),
        ("You have already fired there.", ""),
        ("No ship was hit. That is miss", "Only water, for time"),
        ("A ship was destroyed!", "That one is finished."),
    ];
    desk.write("class/words/game.py", changed(PYTHON, &words));
    let rows = desk.grade("class --assignment game");
    assert_eq!(failed(&rows["readers"]), ["end-of-input"]);
    assert_eq!(failed(&rows["words"]), ["seed", "wording"]);
}

#[test]
fn feedback_tells_each_cause_once_and_the_first_in_detail() {
    needs(&["cc"]);
    let desk = Desk::new();
    let mut changes = vec![(
        "if (answer != BAD) return answer;",
        "if (answer != BAD) return answer;\nabort();",
    )];
    for check in [
        "letters",
        "edges",
        "sea",
        "marks",
        "miss-count",
        "shot-count",
        "final-sea",
        "exit-status",
    ] {
        changes.extend(MISTAKES.iter().rfind(|(name, _)| *name == check).unwrap().1);
    }
    desk.write("class/student/game.c", changed(C, &changes));
    desk.grade("class --assignment game");
    let feedback = desk.feedback("student");
    assert!(
        (2..=3).contains(&feedback.matches("\n== ").count()),
        "{feedback}"
    );
    assert_eq!(feedback.matches("Aborted").count(), 1, "{feedback}");
    has(
        &feedback,
        &["-1  exit-status: the program exited with status 1"],
    );
}

#[test]
fn a_c_program_that_crashes_keeps_the_points_for_what_it_printed() {
    needs(&["cc"]);
    let desk = Desk::new();
    desk.write(
        "class/student/game.c",
        changed(C, &[("show(cheat);", "show(cheat); abort();")]),
    );
    let row = &desk.grade("class --assignment game")["student"];
    assert_eq!(
        [&row["welcome"], &row["sea"], &row["edges"], &row["quit"]],
        ["2", "3", "3", "0"]
    );
}

#[test]
fn published_logs_from_memory_get_under_half() {
    needs(&["python3"]);
    let desk = Desk::new();
    desk.run("starter class/student --assignment game");
    // It recites a published log, whatever is typed.
    let program = r#"
import os, re
log = open(os.path.dirname(__file__) + "/logs/cheat_won.txt").read()
for reply in re.split(r"(?<=\): ).*\n", log):
    input(reply)
"#;
    desk.write("class/student/main.py", program);
    let rows = desk.grade("class --assignment game");
    // Its replies make no sense for a bad answer, so that check and the score are left to a person.
    let row = &rows["student"];
    assert_eq!([&row["status"], &row["score"]], ["needs_review", ""]);
    let checks = row.iter().filter(|(name, _)| *name != "max_score");
    let earned: f64 = checks.flat_map(|(_, points)| points.parse::<f64>()).sum();
    assert!(
        earned > 0.0 && earned < 50.0,
        "{}",
        desk.feedback("student")
    );
}

#[test]
fn another_language_is_graded_through_build_and_run() {
    needs(&["cc"]);
    let desk = Desk::new();
    desk.write("class/right/homework/game.other", C);
    desk.write("class/broken/game.other", "not a program");
    let rows = desk.grade("class --assignment game --build 'cc -x c -o game *.other' --run ./game");
    assert_eq!(score(&rows["right"]), 100.0);
    assert_eq!(rows["broken"]["status"], "needs_review");
    for commands in [
        "--build no-such-compiler --run ./game",
        "--run no-such-program",
    ] {
        let rows = desk.grade(&format!("class --assignment game {commands}"));
        assert_eq!(rows["right"]["status"], "needs_review");
    }
}
