//! No wrong zero: what runs on its author's machine runs here, or goes to a person.

use crate::downloads::GREETER;
use crate::tool::*;

/// Each case is a student, and the files that they hand in.
pub type Case<'a> = (&'a str, &'a [(&'a str, &'a [u8])]);

const WELCOME: &str = r#""Welcome to the Ship Sinking Game!\nDestroy 8 ships before you miss 12 times.\nHide the ships? (y = play mode, n = cheat mode): ""#;

/// In a file, `WELCOME` stands for the quoted text that passes the check `welcome`.
pub fn class(cases: &[Case]) -> Desk {
    let desk = Desk::new();
    desk.rubric("game", "welcome");
    let marker = regex::bytes::Regex::new("WELCOME").unwrap();
    for (student, files) in cases {
        for (path, bytes) in *files {
            let bytes = marker.replace_all(bytes, WELCOME.as_bytes());
            desk.write(&format!("class/{student}/{path}"), bytes);
        }
    }
    desk
}

const PYTHON: &[u8] = b"print(end=WELCOME)";
const C: &[u8] = b"#include <stdio.h>\nint main(void) { printf(WELCOME); }";
const C_MAIN: &[u8] = b"#include \"lib\\go.h\"\nint main(void) { go(); }";
const C_GO: &[u8] = b"#include <stdio.h>\nvoid go(void) { printf(WELCOME); }";
const JAVA_MAIN: &[u8] = b"class Game { public static void main(String[] a) { Sea.greet(); } }";
const JAVA_SEA: &[u8] = b"public class Sea {
    static void greet() { System.out.print(WELCOME); }
    public static void main(String[] a) {}
}";

const RUN_AT_HOME: &[Case] = &[
    (
        "python data",
        &[
            (
                "hw/game.py",
                b"import os\nopen(os.path.join('data', 'a' + '.txt'))\nprint(end=WELCOME)",
            ),
            ("hw/data/a.txt", b""),
        ],
    ),
    (
        "python data renamed",
        &[
            ("game.py", b"open('data/words.txt')\nprint(end=WELCOME)"),
            ("Words (1).TXT", b""),
        ],
    ),
    (
        "python coding line",
        &[(
            "game.py",
            b"# coding: cp1252\nassert len('\xc1') == 1\nprint(end=WELCOME)",
        )],
    ),
    ("python windowed", &[("game.pyw", PYTHON)]),
    (
        "python suffix",
        &[
            ("game (2).py", b"import sea\nsea.go()"),
            ("sea (1).py", b"def go(): print(end=WELCOME)"),
        ],
    ),
    (
        "python environment",
        &[
            ("game.py", PYTHON),
            ("env/pyvenv.cfg", b""),
            ("env/Scripts/activate_this.py", b"exit()"),
        ],
    ),
    (
        "python in its environment",
        &[("venv/game.py", PYTHON), ("venv/bin/tool.py", b"exit()")],
    ),
    (
        "python backups",
        &[
            ("game.py", PYTHON),
            ("game - Copy.py", b"exit()"),
            (".ipynb_checkpoints/game.py", b"exit()"),
            ("build/lib/game.py", b"quit()"),
        ],
    ),
    (
        "python beside a template",
        &[
            ("game.py", b"done = input(WELCOME)"),
            ("main.py", b"print('Hi')"),
        ],
    ),
    (
        "python data from windows",
        &[
            ("game.py", b"open('a.txt').read()\nprint(end=WELCOME)"),
            ("a.txt", b"caf\xe9"),
        ],
    ),
    (
        "c draft",
        &[
            ("main.c", C_MAIN),
            ("go.c", C_GO),
            ("lib/go.h", b"void go(void);"),
            ("draft.c", b"oops"),
        ],
    ),
    (
        "java resource",
        &[
            (
                "src/main/java/Game.java",
                b"class Game { public static void main(String[] a) { \
                 Game.class.getResource(\"/a\").getPath(); System.out.print(WELCOME); } }",
            ),
            ("src/main/resources/a", b""),
        ],
    ),
    (
        "c names",
        &[
            ("main.c", C_MAIN),
            ("go.c", C_GO),
            ("Lib/Go.H", b"void go(void);"),
        ],
    ),
    (
        "c leftovers",
        &[
            ("main.c", C_MAIN),
            ("lib/go.c", C_GO),
            ("lib/go.h", b"void go(void); int shared;"),
            ("go_old.c", b"void go(void) {}"),
            ("debug/CMakeFiles/id.c", b"int main() {}"),
        ],
    ),
    (
        "c named like a backup",
        &[
            ("main.c", C_MAIN),
            ("copy_sea.c", C_GO),
            ("lib/go.h", b"void go(void);"),
        ],
    ),
    (
        "c data",
        &[
            (
                "hw/game.c",
                b"#include <stdio.h>\nint main(void) { if (fopen(\"a\", \"r\")) printf(WELCOME); }",
            ),
            ("hw/a", b""),
        ],
    ),
    (
        "java in test",
        &[
            ("test/Game.java", JAVA_MAIN),
            ("test/Sea.java", JAVA_SEA),
            ("test/SeaTest.java", b"class SeaTest { void main() {} }"),
        ],
    ),
    (
        "java backup",
        &[
            ("Game.java", JAVA_MAIN),
            ("Sea.java", JAVA_SEA),
            ("old/Sea.java", b"public class Sea {}"),
            ("v1/Sea.java", b"public class Sea { }"),
        ],
    ),
    (
        "java data",
        &[
            (
                "hw/src/Game.java",
                b"class Game { public static void main(String[] a) throws Exception { new \
                 java.io.FileReader(\"a\"); System.out.print(WELCOME); } }",
            ),
            ("hw/a", b""),
        ],
    ),
    (
        "rust names",
        &[
            ("Main.rs", b"mod sea; fn main() { sea::go() }"),
            ("Sea (1).rs", b"pub fn go() { print!(WELCOME) }"),
        ],
    ),
    (
        "rust data",
        &[
            (
                "hw/src/main.rs",
                b"fn main() { std::fs::read(\"a\").unwrap(); print!(WELCOME) }",
            ),
            ("hw/a", b""),
        ],
    ),
];

#[test]
#[ignore = "it builds many programs"]
fn a_program_that_runs_on_its_authors_machine_runs_here() {
    needs(&["cc", "javac", "python3"]);
    let desk = class(RUN_AT_HOME);
    let rows = desk.grade("class --rubric rubric.toml");
    assert_eq!(rows.len(), RUN_AT_HOME.len());
    for (student, row) in rows {
        assert_eq!(row["score"], "1", "{}", desk.feedback(&student));
    }
    has(
        &desk.feedback("python backups"),
        &["game.py was taken for the game"],
    );
}

/// Each student is named after words that the reason must have.
const IN_DOUBT: &[Case] = &[
    (
        "No module named",
        &[("game.py", b"import not_installed\nprint(end=WELCOME)")],
    ),
    (
        "No such file",
        &[("game.c", b"#include <windows.h>\nint main(void) {}")],
    ),
    (
        "has no attribute",
        &[("game.py", b"import itertools\nitertools.from_the_future()")],
    ),
    (
        "FileNotFoundError",
        &[("game.py", b"open('forgotten.txt')")],
    ),
    (
        "is an archive",
        &[("game.txz", b"\0"), ("hello.c", b"int main(void) {}")],
    ),
    ("is no source file", &[("game", C)]),
    (
        "a link to it",
        &[
            ("where.txt", b"https://example.org/game"),
            ("report.pdf", b""),
        ],
    ),
    ("under a wrong name", &[("game.c.txt", C)]),
    ("nor has any other file", &[("go.c", C_GO)]),
    ("left out for its size", &[("game.bin", &[1; 2 << 20])]),
];

/// Each student is named after words of the first error.
const BARELY_RUN: &[Case] = &[
    (
        "undefined reference",
        &[("game.c", b"int getch(void); int main(void) { getch(); }")],
    ),
    (
        "does not exist",
        &[(
            "Game.java",
            b"import org.other.Colour;\nclass Game { public static void main(String[] a) {} }",
        )],
    ),
    (
        "cannot find symbol",
        &[(
            "Game.java",
            b"class Game { public static void main(String[] a) { \"\".fromTheFuture(); } }",
        )],
    ),
    (
        "SyntaxError",
        &[(
            "game.py",
            b"print(*[*words for words in (['a'], ['b'])]) when ready",
        )],
    ),
    (
        "unknown type name",
        &[
            ("game.c", b"uint128_t wide; int main(void) {}"),
            ("report.pdf", &[1; 2 << 20]),
        ],
    ),
    (
        "thread_rng",
        &[("main.rs", b"fn main() { rand::thread_rng(); }")],
    ),
    ("ZeroDivisionError", &[("game.py", b"print(1 / 0)")]),
    (
        "without printing",
        &[("game.py", b"exit()\ninput()"), ("game copy.py", PYTHON)],
    ),
];

const NO_PROGRAM: Case = (
    "pictures",
    &[
        ("code.pdf", b""),
        ("photo.JPG", b""),
        ("sorry.txt", b"I was ill."),
    ],
);

#[test]
#[ignore = "it builds many programs"]
fn a_game_that_barely_runs_gets_its_zero_only_from_a_person() {
    needs(&["cc", "javac", "python3"]);
    let desk = class(
        &[
            IN_DOUBT,
            BARELY_RUN,
            &[NO_PROGRAM, ("right", &[("game.py", PYTHON)])],
        ]
        .concat(),
    );
    let said = desk.run("grade class --out out --rubric rubric.toml --marks marks.csv");
    let causes = [
        "Under 20%",
        "0 of 1, no_program: There is no source code",
        "needs_review: javac ",
        "Game.java:1: error: cannot find symbol",
        "needs_review: welcome: the program crashed at game.py:1: ZeroDivisionError",
    ];
    said.has(1, &causes);
    said.has(1, &["write the word keep as its score"]);
    has(&desk.read("out/index.html"), &causes);
    for (student, _) in [IN_DOUBT, BARELY_RUN].concat() {
        let feedback = desk.feedback(student);
        assert!(
            feedback.contains("no score yet") && feedback.matches(student).count() > 1,
            "{feedback}"
        );
    }

    // The word is filled down the whole column, and settles only those that barely run.
    let rows = desk.rows();
    let lines = rows.iter().map(|row| format!("{},Keep\n", row["student"]));
    desk.write(
        "marks.csv",
        format!("id,score\n{}", String::from_iter(lines)),
    );
    desk.run("grade --out out")
        .has(1, &["0 of 1, build_failed: javac "]);
    for row in desk.rows() {
        let due = match row["student"].as_str() {
            "right" => "1",
            name if IN_DOUBT.iter().any(|(other, _)| *other == name) => "",
            _ => "0",
        };
        assert_eq!(row["score"], due, "{row:?}");
    }
}

#[test]
fn in_a_starter_only_an_unstable_feature_leaves_a_compile_error_to_a_person() {
    let desk = Desk::new();
    desk.rubric("steps", "step-1");
    let ship = reference("src/ship.rs");
    desk.write(
        "class/newer/ship.rs",
        format!("{ship} fn f() {{ std::intrinsics::abort() }}"),
    );
    desk.write("class/wrong/ship.rs", format!("{ship} fn f() {{ oops }}"));
    let rows = desk.grade("class --rubric rubric.toml");
    assert_eq!(
        ["newer", "wrong"].map(|name| &rows[name]["status"]),
        ["needs_review", "build_failed"]
    );
}

#[test]
fn points_are_not_lost_while_a_second_upload_lies_unused() {
    let desk = class(&[
        (
            "again",
            &[
                ("main.rs", b"mod sea; fn main() { print!(WELCOME) }"),
                ("sea.rs", b""),
                ("sea (1).rs", b"// fixed"),
            ],
        ),
        (
            "once",
            &[
                ("main.rs", b"mod sea; fn main() { print!(WELCOME) }"),
                ("sea.rs", b""),
            ],
        ),
    ]);
    desk.rubric("game", "welcome sea");
    let rows = desk.grade("class --rubric rubric.toml");
    assert_eq!([&rows["again"]["score"], &rows["once"]["score"]], ["", "1"]);
}

#[test]
fn a_starters_files_count_under_other_names_and_beside_backups() {
    let desk = Desk::new();
    desk.rubric("steps", "step-1");
    let ship = reference("src/ship.rs");
    desk.write("class/renamed/Ship (1).rs", &ship);
    desk.write("class/backup/src/ship.rs", &ship);
    desk.write("class/backup/old/ship.rs", "an early try");
    desk.run("starter class/twice");
    desk.write("class/twice/src/ship.rs", "an early try");
    desk.write("class/twice/src/ship (1).rs", &ship);
    desk.write("class/misnamed/ship_final.rs", &ship);
    desk.write("class/misnamed/cell.rs", reference("src/cell.rs"));
    let rows = desk.grade("class --rubric rubric.toml");
    let scores = ["renamed", "backup", "twice", "misnamed"].map(|name| &rows[name]["score"]);
    assert_eq!(scores, ["1", "1", "", ""]);
}

#[test]
fn under_the_instructors_commands_a_failure_goes_to_a_person_too() {
    needs(&["cc"]);
    let desk = class(&[
        ("right", &[("game.c", C)]),
        ("wrong", &[("game.c", b"oops")]),
        ("other language", &[("main.rs", GREETER.as_bytes())]),
        ("archive", &[("game.7z", b"\0")]),
    ]);
    let scores = |build: &str| {
        let rows = desk.grade(&format!(
            "class --rubric rubric.toml --build '{build}' --run ./game"
        ));
        ["right", "wrong", "other language", "archive"].map(|name| rows[name]["score"].clone())
    };
    assert_eq!(scores("cc -o game *.c 2>&-"), ["1", "", "", ""]);
    // This is also how a missing compiler fails on Windows.
    assert_eq!(scores("exit 1"), ["", "", "", ""]);
}

#[cfg(unix)]
#[test]
fn python_is_found_under_the_name_of_its_windows_launcher() {
    needs(&["python3"]);
    let desk = class(&[("a", &[("game.py", PYTHON)])]);
    let mut python = std::process::Command::new("python3");
    let python = said(python.args(["-c", "import sys; print(end=sys.executable)"])).text;
    desk.write("bin/py", format!("#!/bin/sh\nexec '{python}' \"$@\""));
    let runs = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(desk.path("bin/py"), runs).unwrap();
    let mut command = desk.command("grade class --out out --rubric rubric.toml");
    said(command.env("PATH", desk.path("bin"))).has(0, &[]);
    assert_eq!(score(&desk.rows()[0]), 1.0);
}
