//! `game-own-words`: correct games in any style lose nothing, and each slip costs at its own check.

use std::fs;

use crate::tool::*;

const STYLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/course/styles");

/// Hands in the game of one style, with these changes.
pub fn submit(desk: &Desk, student: &str, style: &str, changes: &[(&str, &str)]) {
    for file in fs::read_dir(format!("{STYLES}/{style}")).unwrap().flatten() {
        let code = fs::read_to_string(file.path())
            .unwrap()
            .replace("\r\n", "\n");
        let name = file.file_name();
        desk.write(
            &format!("class/{student}/{}", name.display()),
            changed(&code, changes),
        );
    }
}

#[test]
#[ignore = "it builds many programs"]
fn correct_games_in_eight_styles_score_in_full() {
    needs(&["cc", "javac", "python3"]);
    let desk = Desk::new();
    let rows = desk.grade(&format!(
        "{} --assignment game-own-words",
        shlex::try_quote(STYLES).unwrap()
    ));
    assert_eq!(rows.len(), 8);
    for (student, row) in rows {
        assert_eq!(score(&row), 100.0, "{}", desk.feedback(&student));
    }
}

/// The checks that must fail, the style, and the changes to its correct game.
/// Where there are several checks, the slip leaves no way to try the others.
type Slip = (
    &'static str,
    &'static str,
    &'static [(&'static str, &'static str)],
);

const SLIPS: &[Slip] = &[
    (
        "play-mode",
        "c-scanf",
        &[("\"y\") && strcmp", "\"y\") || strcmp")],
    ),
    (
        "play-mode",
        "c-boxes",
        &[("offen && f->schiff", "f->schiff")],
    ),
    ("play-mode", "java-tokens", &[("cell <= 'H'", "cell < 'H'")]),
    (
        "cheat-mode",
        "c-scanf",
        &[(
            "strcmp(mode, \"y\") && strcmp(mode, \"Y\")",
            "!strcmp(mode, \"n\") || !strcmp(mode, \"N\")",
        )],
    ),
    (
        "cheat-mode outcomes ship-hits win",
        "python-beginner",
        &[("or modo == \"Y\"", "or \"Y\"")],
    ),
    (
        "capital-letters",
        "c-scanf",
        &[(" || !strcmp(word, \"Q\")", "")],
    ),
    (
        "capital-letters",
        "c-boxes",
        &[("strchr(\"yY\"", "strchr(\"y\"")],
    ),
    (
        "capital-letters",
        "python-beginner",
        &[(" or columna == \"Q\"", "")],
    ),
    ("sea", "c-scanf", &[(" 0123456789", "")]),
    ("sea", "c-boxes", &[("z < 10;", "z < 9;")]),
    (
        "sea",
        "python-beginner",
        &[("print(i, \"|\"", "print(i + 1, \"|\"")],
    ),
    (
        "sea",
        "rust-terse",
        &[("print!(\"{r} \")", "print!(\"  \")")],
    ),
    ("marks", "c-scanf", &[("'*' : 'X'", "'X' : '*'")]),
    ("marks", "c-boxes", &[("'x'", "'o'")]),
    (
        "marks",
        "python-beginner",
        &[("visto[f][c] = \"*\"", "visto[f][c] == \"*\"")],
    ),
    ("ship-count", "c-scanf", &[("SHIPS 8", "SHIPS 9")]),
    ("ship-count", "c-boxes", &[("ANZAHL = 8", "ANZAHL = 7")]),
    ("letters", "c-scanf", &[("'A' + s - 1", "'A' + s")]),
    ("letters", "c-boxes", &[("\"ABCDEFGH\"", "\"ABCDEFHI\"")]),
    ("ship-shapes", "c-scanf", &[("ok = 0;", "ok = 1;")]),
    ("ship-shapes", "c-boxes", &[("4, 4, 4}", "4, 4, 5}")]),
    (
        "orientations ship-shapes",
        "python-beginner",
        &[("[f + i, c]", "[f + i, c + i]")],
    ),
    (
        "orientations",
        "c-scanf",
        &[("down = rand() % 2", "down = rand() % 1")],
    ),
    (
        "orientations",
        "c-boxes",
        &[("dz = rand() % 2", "dz = rand() % 1 + 1")],
    ),
    (
        "edges",
        "c-scanf",
        &[("r + size[s] > N", "r + size[s] >= N")],
    ),
    ("edges", "c-boxes", &[("11 - s->laenge", "10 - s->laenge")]),
    ("size-chances", "c-scanf", &[("p < 5", "p < 3")]),
    (
        "size-chances",
        "c-boxes",
        &[("laengen[rand() % 10]", "2 + rand() % 3")],
    ),
    (
        "edges size-chances",
        "c-scanf",
        &[("srand(time(NULL));", "")],
    ),
    (
        "row-then-column",
        "c-scanf",
        &[("[row][col]", "[col][row]")],
    ),
    (
        "row-then-column",
        "python-colour",
        &[(
            "ask(\"row\"), ask(\"column\")",
            "(ask(\"column\"), ask(\"row\"))[::-1]",
        )],
    ),
    ("outcomes", "c-scanf", &[("DESTROYED ship", "HIT ship")]),
    ("outcomes", "c-boxes", &[(" puts(\"Versenkt!\");", "")]),
    ("outcomes", "c-scanf", &[("printf(\"MISS\\n\");", "")]),
    ("row-then-column", "c-scanf", &[("v < N)", "v < N - 1)")]),
    ("ship-hits", "c-boxes", &[("++s->treffer", "s->treffer++")]),
    (
        "ship-hits",
        "python-colour",
        &[("len(hull & fired)", "len(fleet.keys() & fired)")],
    ),
    ("win", "c-scanf", &[("sunk == SHIPS", "sunk > SHIPS")]),
    ("win", "c-boxes", &[("uebrig > 0", "uebrig > 1")]),
    (
        "win",
        "python-colour",
        &[("fleet.keys() <= fired", "fleet.keys() < fired")],
    ),
    (
        "quit",
        "c-scanf",
        &[("(col == -1) break", "(col == -1) continue")],
    ),
    ("quit", "c-boxes", &[("z == ENDE ? ENDE : ", "")]),
    ("final-sea", "c-scanf", &[("show(1);", "show(cheat);")]),
    ("final-sea", "c-boxes", &[("zeichne(1);", "")]),
    (
        "final-sea",
        "c-scanf",
        &[(
            "if (col == -1) break;",
            "if (col == -1) { show(cheat); printf(\"Shots: %d\", shots); return 0; }",
        )],
    ),
    (
        "shot-count",
        "c-scanf",
        &[(
            "Misses: %d Shots: %d\\n\", misses, shots",
            "Misses: %d\\n\", misses",
        )],
    ),
    (
        "shot-count",
        "c-boxes",
        &[("Schüssen!\\n\", schuesse", "Schüssen!\\n\", schuesse + 1")],
    ),
    (
        "shot-count",
        "python-colour",
        &[(" after {len(fired)} shots, coward", ", coward")],
    ),
    (
        "shot-count",
        "python-beginner",
        &[("perdido con\", fallos, \"fallos en\"", "perdido en\"")],
    ),
    ("loss", "c-scanf", &[("misses == 12", "misses > 12")]),
    (
        "loss",
        "c-boxes",
        &[("MAX_DANEBEN = 12", "MAX_DANEBEN = 10")],
    ),
    (
        "loss win",
        "python-beginner",
        &[("fallos == 12", "disparos == 12")],
    ),
    (
        "no-crash",
        "python-colour",
        &[("except ValueError", "except TypeError")],
    ),
    (
        "no-crash",
        "java-scanners",
        &[("NumberFormatException", "InputMismatchException")],
    ),
    ("bad-answers", "c-scanf", &[("v < N", "v <= N")]),
    (
        "bad-answers",
        "python-beginner",
        &[("int(texto) >= 0 and ", "")],
    ),
    ("no-crash", "java-tokens", &[("value >= 0 && ", "")]),
    (
        "no-crash",
        "rust-terse",
        &[(
            "s.parse::<usize>()",
            "if s.bytes().all(|d| d.is_ascii_digit()) { Ok(s.parse::<usize>().unwrap()) } else { Err(()) }",
        )],
    ),
    (
        "no-crash",
        "c-scanf",
        &[
            ("\"%31s%*[^ \\t\\n]\", word", "\"%s\", word"),
            ("word[32]", "word[8]"),
        ],
    ),
    (
        "no-crash",
        "python-beginner",
        &[("vale(columna)", "vale(fila)")],
    ),
    (
        "bad-answers",
        "c-boxes",
        &[(
            "koordinate(\"Spalte\")",
            "(tolower(*(antwort = lies(\"Spalte\"))) == 'q' ? ENDE : atoi(antwort))",
        )],
    ),
];

fn cost_at_their_checks(share: Share) {
    needs(&["cc", "javac", "python3"]);
    let desk = Desk::new();
    let slips = share.of(SLIPS);
    for (index, (_, style, changes)) in slips.iter().enumerate() {
        submit(&desk, &index.to_string(), style, changes);
    }
    let rows = desk.grade("class --assignment game-own-words");
    let mut surprises = String::new();
    for (index, (checks, _, changes)) in slips.iter().enumerate() {
        let row = &rows[&index.to_string()];
        if row["status"] != "graded" || failed(row).join(" ") != *checks {
            let feedback = desk.feedback(&index.to_string());
            surprises += &format!("{changes:?} should fail {checks}: {feedback}\n");
        }
    }
    assert!(surprises.is_empty(), "{surprises}");
}

#[test]
#[ignore = "the rest of a large table"]
fn the_other_slips_cost_nothing_else_either() {
    cost_at_their_checks(Share::Rest);
}

#[test]
fn each_rule_is_caught_in_two_styles_and_a_slip_costs_nothing_else() {
    cost_at_their_checks(Share::Few);
    let rubric = Desk::new().run("rubric --assignment game-own-words").text;
    for check in rubric.parse::<toml::Table>().unwrap()["points"]
        .as_table()
        .unwrap()
        .keys()
    {
        let slips = SLIPS
            .iter()
            .filter(|(names, ..)| names.split(' ').any(|name| name == check));
        let styles: std::collections::BTreeSet<_> = slips.map(|(_, style, _)| style).collect();
        assert!(styles.len() >= 2, "{check}");
    }
}

/// The checks that must fail, the cause that the feedback must lead with, and the changes to the plain game.
const FAULTS: &[Slip] = &[
    (
        "sea",
        "the sea is 9 by 9",
        &[("ROWS = 10, COLUMNS = 10", "ROWS = 9, COLUMNS = 9")],
    ),
    (
        "sea",
        "the sea is 9 by 9",
        &[
            ("%3d", "%d"),
            ("%3c", "%c"),
            ("int r = 0", "int r = 1"),
            ("int c = 0", "int c = 1"),
        ],
    ),
    (
        "outcomes",
        "a hit reads just like a ship's last hit",
        &[(
            "puts(hits[ship] == length[ship]",
            "puts(hits[ship] >= length[ship] - 1",
        )],
    ),
    (
        "outcomes",
        "a miss has no words of its own",
        &[
            ("puts(\"Splash.\");", ""),
            (
                "shots++;",
                "shots++; printf(\"You fire at %d, %d.\\n\", row, column);",
            ),
        ],
    ),
    (
        "ship-count",
        "a fleet has ",
        &[(
            "} while (!fits(row, column, down, size));",
            "if (rand() % 40 == 0) { sunk++; return; } } while (!fits(row, column, down, size));",
        )],
    ),
    (
        "loss",
        "goes on after miss 12",
        &[("sunk++;", "sunk++, misses = 0;")],
    ),
    (
        "final-sea",
        "has lost the mark",
        &[(
            "            draw(1);",
            "memset(mark, 0, sizeof mark); draw(1);",
        )],
    ),
    (
        "letters size-chances",
        "show as I",
        &[
            ("owner[r][c] ? owner[r][c] : '.'", "owner[r][c] ? 'I' : '.'"),
            ("\\n\", 'A' + ship,", "\\n\", 'I',"),
        ],
    ),
    (
        "size-chances",
        "% have size 4",
        &[(
            "down = rand() % 2;",
            "down = rand() % 2, size = 2 + rand() % 3;",
        )],
    ),
    (
        "ship-count",
        "ran out of time at the start of a game, on ",
        &[("    play();", "if (rand() % 8 == 0) for (;;); play();")],
    ),
    // Each copy meets other fleets, and must get the same score.
    (
        "ship-shapes",
        "ship-shapes: ship ",
        &[("if (owner[r][c]) return 0;", "")],
    ),
    (
        "ship-shapes",
        "ship-shapes: ship ",
        &[
            ("if (owner[r][c]) return 0;", ""),
            ("time(NULL)", "time(NULL) + 1"),
        ],
    ),
    (
        "ship-shapes",
        "ship-shapes: ship ",
        &[
            ("if (owner[r][c]) return 0;", ""),
            ("time(NULL)", "time(NULL) + 2"),
        ],
    ),
];

#[test]
#[cfg(unix)]
#[ignore = "it builds many programs"]
fn one_fault_costs_one_check_for_its_true_cause() {
    needs(&["cc"]);
    let desk = Desk::new();
    for (index, (_, _, changes)) in FAULTS.iter().enumerate() {
        desk.write(
            &format!("class/{index}/game.c"),
            changed(PLAIN_GAME, changes),
        );
    }
    let rows = desk.grade("class --assignment game-own-words");
    for (index, (check, cause, _)) in FAULTS.iter().enumerate() {
        let (row, feedback) = (&rows[&index.to_string()], desk.feedback(&index.to_string()));
        assert_eq!(row["status"], "graded", "{feedback}");
        assert_eq!(failed(row).join(" "), *check, "{feedback}");
        has(feedback.lines().nth(2).unwrap(), &[cause]);
    }
}

#[test]
#[cfg(unix)]
fn a_start_without_a_fleet_costs_only_the_count() {
    needs(&["cc"]);
    let desk = Desk::new();
    let change = (
        "for (int ship = 0; ship < SHIPS; ship++) place",
        "if (rand() % 4) for (int ship = 0; ship < SHIPS; ship++) place",
    );
    desk.write("class/student/game.c", changed(PLAIN_GAME, &[change]));
    let row = &desk.grade("class --assignment game-own-words")["student"];
    let feedback = desk.feedback("student");
    assert_eq!(failed(row), ["ship-count"], "{feedback}");
    has(&feedback, &["ship-count: some starts show no fleet"]);
}

#[test]
#[cfg(unix)]
fn a_check_that_was_not_tried_is_told_apart_and_names_what_was_in_its_way() {
    needs(&["cc"]);
    let desk = Desk::new();
    let early_end = [
        ("misses < MISSES", "misses < 1"),
        ("puts(\"That is not on the sea.\");", "abort();"),
    ];
    desk.write("class/early/game.c", changed(PLAIN_GAME, &early_end));
    let hidden = [
        ("cheat && owner[r][c] ?", "0 ?"),
        ("!strcmp(line, \"q\") || ", ""),
    ];
    desk.write("class/hidden/game.c", changed(PLAIN_GAME, &hidden));
    desk.grade("class --assignment game-own-words");
    has(
        &desk.feedback("early"),
        &[
            "for no-crash\n",
            "for bad-answers, which could not be tried because of this",
        ],
    );
    has(
        &desk.read("out/index.html"),
        &[
            "All output of no-crash (bad-answers could not be tried because of this)",
            "<b>no-crash</b><span class=\"figure\">1 of 2<",
            "<b>bad-answers</b><span class=\"figure\">0 of 2 failed, 1 not tried<",
            "so it earned no points:</p>\n<p class=\"names\"><a href=\"#of-early/bad-answers\">",
        ],
    );
    for (student, check, cause) in [
        ("early", "bad-answers", "the program crashed"),
        ("hidden", "win", "cheat mode hides ships"),
    ] {
        let line = format!("{check:<20} not tried, because {cause}");
        desk.run(&format!(
            "check class/{student} --assignment game-own-words"
        ))
        .has(1, &[&line]);
    }
}

#[test]
#[cfg(unix)]
fn an_unread_rule_goes_to_a_person_with_its_reply_and_the_other_results() {
    needs(&["cc"]);
    let desk = Desk::new();
    let only_signs = [
        ("It goes down.", "Boom!!!"),
        ("It is still afloat.", "Boom!"),
        ("misses < MISSES", "misses <= MISSES"),
    ];
    desk.write("class/student/game.c", changed(PLAIN_GAME, &only_signs));
    let row = &desk.grade("class --assignment game-own-words")["student"];
    assert_eq!(
        ["status", "score", "outcomes", "loss", "win"].map(|column| &row[column]),
        ["needs_review", "", "", "0", "6"]
    );
    let words = ["A person must judge outcomes", "Boom!", "each have a word"];
    has(&desk.feedback("student"), &words);
    desk.run("check class/student --assignment game-own-words")
        .has(1, &words);
}

#[test]
#[cfg(unix)]
fn a_scratch_file_and_a_question_that_needs_a_terminal_cost_nothing() {
    needs(&["python3"]);
    let desk = Desk::new();
    let one_key = "import sys, termios, tty
def tecla(pregunta):
    print(pregunta, end='', flush=True)
    antes = termios.tcgetattr(0)
    tty.setcbreak(0)
    letra = sys.stdin.read(1)
    termios.tcsetattr(0, termios.TCSAFLUSH, antes)
    return letra
modo = tecla(";
    submit(
        &desk,
        "one-key",
        "python-beginner",
        &[("modo = input(", one_key)],
    );
    submit(&desk, "scratch", "python-colour", &[]);
    desk.write("class/scratch/try_it.py", "import game\nprint(dir(game))\n");
    for (student, row) in desk.grade("class --assignment game-own-words") {
        assert_eq!(row["score"], "100", "{}", desk.feedback(&student));
    }
}

#[cfg(unix)]
const UNISTD: (&str, &str) = (
    "<time.h>",
    "<time.h>\n#include <unistd.h>\n#include <poll.h>",
);
const START: &str = "    printf(\"Play mode (y/n)? \");";

#[test]
#[cfg(unix)]
fn a_long_pause_and_other_ways_to_read_cost_nothing() {
    needs(&["cc"]);
    let desk = Desk::new();
    let habits: &[&[(&str, &str)]] = &[
        &[
            UNISTD,
            (
                "        shots++;",
                "shots++; if (shots == 3) { printf(\"Enter row: \"); fflush(stdout); sleep(2); }",
            ),
        ],
        &[(
            START,
            "printf(\"Your name? \"); scanf(\"%s\", mode); printf(\"Play mode (y/n)? \");",
        )],
        &[(
            "        if (sunk == SHIPS) {",
            "getchar(); puts(\"Press Enter to continue...\"); getchar(); if (sunk == SHIPS) {",
        )],
        &[
            (
                "            return 0;",
                "printf(\"Again (y/n)? \"); scanf(\"%s\", mode); return 0;",
            ),
            (
                "    show(1);",
                "printf(\"Sure (y/n)? \"); scanf(\"%s\", mode); if (*mode != 'y') abort(); show(1);",
            ),
        ],
        // The legend has the same word as the report.
        &[(
            "    while (1) {\n        show(cheat);",
            "puts(\"x = MISS\"); while (1) { show(cheat);",
        )],
        // Both coordinates are read before either is checked.
        &[
            ("printf(\"Invalid input!\\n\");", "return N;"),
            (
                "        int s = sea[row][col];",
                "if (row == N || col == N) continue; int s = sea[row][col];",
            ),
        ],
        // The system cannot tell that this one waits, so it is played as on macOS and Windows.
        &[
            UNISTD,
            (
                "if (scanf(",
                "if (poll(&(struct pollfd){0, POLLIN}, 1, -1) < 0 || scanf(",
            ),
            (
                "for (int s = 1; s <= SHIPS; s++) place(s);",
                "for (int s = 1; s <= SHIPS; s++) place(s); puts(\"Ahoy!\");",
            ),
        ],
    ];
    for (index, changes) in habits.iter().enumerate() {
        submit(&desk, &index.to_string(), "c-scanf", changes);
    }
    for (student, row) in desk.grade("class --assignment game-own-words --jobs 6") {
        assert_eq!(score(&row), 100.0, "{}", desk.feedback(&student));
    }
}

#[test]
#[ignore = "it waits for real time limits"]
fn a_thread_that_always_waits_for_input_does_not_cut_a_reply_short() {
    needs(&["python3"]);
    let desk = Desk::new();
    let relay = "import queue, sys, threading, time
lines = queue.Queue()
threading.Thread(target=lambda: [*map(lines.put, open(0))], daemon=True).start()
def input(prompt):
    time.sleep(0.02)
    print(prompt, end='', flush=True)
    return lines.get().strip()
def vale(";
    submit(&desk, "student", "python-beginner", &[("def vale(", relay)]);
    let rows = desk.grade("class --assignment game-own-words");
    assert_eq!(
        score(&rows["student"]),
        100.0,
        "{}",
        desk.feedback("student")
    );
}

#[test]
#[ignore = "it builds many programs"]
fn our_own_files_do_not_get_in_the_way_of_a_students() {
    needs(&["cc", "javac"]);
    let desk = Desk::new();
    submit(
        &desk,
        "module/src/ships",
        "java-tokens",
        &[("// A synthetic", "package ships; // A synthetic")],
    );
    desk.write("class/module/src/module-info.java", "module ships {}");
    submit(&desk, "namesake", "c-scanf", &[]);
    desk.write("class/namesake/ship_course", "the tool itself");
    for (student, row) in desk.grade("class --assignment game-own-words") {
        assert_eq!(row["score"], "100", "{}", desk.feedback(&student));
    }
}

#[test]
fn a_sea_that_cannot_be_read_is_for_a_person_to_judge() {
    needs(&["cc"]);
    let desk = Desk::new();
    let apart = ("printf(\"%d\", r);", "printf(\"Row number %d\\n\", r);");
    submit(&desk, "student", "c-scanf", &[apart]);
    assert_eq!(
        desk.grade("class --assignment game-own-words")["student"]["status"],
        "needs_review"
    );
    has(
        &desk.feedback("student"),
        &["cannot read this game's sea", "Row number 9"],
    );
}

#[test]
#[ignore = "it waits for real time limits"]
fn failing_on_some_starts_costs_once_and_names_the_line() {
    needs(&["cc", "javac", "python3"]);
    let desk = Desk::new();
    let crash = "int *nowhere = 0; if (rand() % 4 == 0) *nowhere = 1;";
    submit(
        &desk,
        "c",
        "c-scanf",
        &[(START, &format!("{crash}\n{START}"))],
    );
    let python = "trampa = 1 / __import__('random').randrange(4) > 0";
    submit(
        &desk,
        "python",
        "python-beginner",
        &[("trampa = True", python)],
    );
    let java = "int none = 1 / new java.util.Random().nextInt(4);";
    let main = "public static void main(String[] args) {";
    submit(
        &desk,
        "java",
        "java-tokens",
        &[(main, &format!("{main}\n{java}"))],
    );
    let rows = desk.grade("class --assignment game-own-words");
    for (student, words) in [
        ("c", ["crashed at game.c:", "Segmentation fault", crash]),
        (
            "python",
            ["crashed at game.py:", "ZeroDivisionError", python],
        ),
        (
            "java",
            ["crashed at Game.java:", "ArithmeticException", java],
        ),
    ] {
        let feedback = desk.feedback(student);
        assert_eq!(failed(&rows[student]), ["ship-count"], "{feedback}");
        has(&Vec::from_iter(feedback.lines().take(9)).join("\n"), &words);
    }
}

#[test]
fn a_program_that_shows_no_sea_gets_its_cause_in_a_sentence() {
    needs(&["python3"]);
    let desk = Desk::new();
    let programs = [
        ("def main(): pass", "ends without printing anything"),
        ("print('a\\nb\\nc')", "ends without waiting for an answer"),
        ("input('Mode? ')", "ends without showing a sea"),
        ("while True: input('Mode? ')", "no sea shows after the mode"),
        ("while True: input()", "waits without asking anything"),
        ("import sys\nprint(sys.argv[2])", "crashed at game.py:2"),
    ];
    for (index, (code, _)) in programs.iter().enumerate() {
        desk.write(&format!("class/{index}/game.py"), code);
    }
    let rows = desk.grade("class --assignment game-own-words");
    for (index, (_, cause)) in programs.iter().enumerate() {
        let feedback = desk.feedback(&index.to_string());
        assert_eq!(rows[&index.to_string()]["status"], "needs_review");
        has(feedback.lines().nth(4).unwrap(), &[cause]);
    }
}

#[test]
fn the_starter_is_a_handout_that_check_and_gradescope_know() {
    needs(&["python3"]);
    let desk = Desk::new();
    desk.run("starter class/work --assignment game-own-words")
        .has(0, &[]);
    has(
        &desk.read("class/work/docs/game-own-words.md"),
        &["12th miss"],
    );
    desk.run("check class/work").has(1, &["todo  sea"]);
    submit(&desk, "work", "python-beginner", &[]);
    desk.run("check class/work")
        .has(0, &["ok    no-crash", "Every check passes"]);

    desk.run("gradescope bundle.zip --assignment game-own-words")
        .has(0, &[]);
    let mut bundle =
        zip::ZipArchive::new(fs::File::open(desk.path("bundle.zip")).unwrap()).unwrap();
    bundle.extract(desk.path("source")).unwrap();
    has(&desk.read("source/setup.sh"), &["javac python3"]);
    submit(
        &desk,
        "../submission",
        "python-beginner",
        &[("fallos == 12", "fallos == 13")],
    );
    desk.write("rubric.toml", desk.read("source/rubric.toml"));
    let results = desk.run("gradescope-grade .").text;
    let results: serde_json::Value = serde_json::from_str(&results).unwrap();
    let tests = results["tests"].as_array().unwrap().iter();
    let failed: Vec<_> = tests
        .filter(|test| test["status"] == "failed")
        .map(|test| &test["name"])
        .collect();
    assert_eq!(failed, ["loss"]);
}

/// Each game notes its process, if it was started on a terminal of its own.
#[test]
#[cfg(unix)]
#[ignore = "it builds many programs"]
fn a_correct_game_is_really_started_fewer_than_30_times() {
    needs(&["cc", "javac", "python3"]);
    let desk = Desk::new();
    let log = |name: &str| desk.path(name).display().to_string();
    let c = format!(
        "if (isatty(1)) fprintf(fopen({:?}, \"a\"), \"%d\\n\", getpid()), fflush(0);\n{START}",
        log("c")
    );
    submit(&desk, "c", "c-scanf", &[UNISTD, (START, &c)]);
    let python = format!(
        "import os\nopen({:?}, 'a').write(f'{{os.getpid()}}\\n')\ntrampa = True",
        log("python")
    );
    submit(
        &desk,
        "python",
        "python-beginner",
        &[("trampa = True", &python)],
    );
    let main = "public static void main(String[] args) {";
    let java = format!(
        "{main} try (var log = new java.io.FileWriter({:?}, true)) {{ \
         log.write(ProcessHandle.current().pid() + \"\\n\"); }} catch (Exception e) {{}}",
        log("java")
    );
    submit(&desk, "java", "java-tokens", &[(main, &java)]);
    for (student, row) in desk.grade("class --assignment game-own-words --unconfined") {
        let starts = desk.read(&student);
        let count = std::collections::BTreeSet::from_iter(starts.lines()).len();
        assert!(
            score(&row) == 100.0 && (10..30).contains(&count),
            "{student}: {count}"
        );
    }
}
