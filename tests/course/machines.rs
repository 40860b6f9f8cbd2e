//! Other people's machines: other settings, and older or newer compilers.

use std::process::Command;

use crate::hand_ins::{Case, class};
use crate::tool::*;

/// Each of these alone changes where Cargo puts a library, or what it holds.
const CARGO_SETTINGS: &str = r#"
build.target = "wasm32-unknown-unknown"
build.build-dir = "elsewhere"
profile.release = { lto = true, panic = "abort" }
unstable.no-embed-metadata = true
"#;

const RUST_WITH_RAND: &[u8] = b"use rand::{RngExt, SeedableRng};
fn main() {
    rand_chacha::ChaCha8Rng::seed_from_u64(rand::random()).random_range(0..9);
    print!(WELCOME);
}";

#[test]
#[ignore = "it builds many programs"]
fn the_users_cargo_settings_do_not_spoil_the_dependencies() {
    let desk = class(&[("a", &[("main.rs", RUST_WITH_RAND)])]);
    desk.write(".cargo/config.toml", CARGO_SETTINGS);
    let mut command = desk.command("grade class --out out --rubric rubric.toml");
    command.env("SHIP_COURSE_CACHE", desk.path("cache"));
    // This lets a stable Cargo follow the setting for nightly.
    command.env("RUSTC_BOOTSTRAP", "1");
    said(&mut command).has(0, &[]);
    assert_eq!(score(&desk.rows()[0]), 1.0);
}

const OLD_C: &[Case] = &[
    (
        "own bool",
        &[(
            "game.c",
            b"#include <stdio.h>\ntypedef enum { false, true } bool; int main(void) { printf(WELCOME); }",
        )],
    ),
    (
        "missing header",
        &[("game.c", b"int main(void) { srand(1); printf(WELCOME); }")],
    ),
    (
        "wrong pointer",
        &[(
            "game.c",
            b"#include <stdio.h>\nint main(void) { int sea[2][2], **rows = sea; char none = NULL; \
             printf(WELCOME); }",
        )],
    ),
    (
        "empty prototype",
        &[(
            "game.c",
            b"#include <stdio.h>\nvoid go(); main() { go(1); } void go(int n) { printf(WELCOME); }",
        )],
    ),
];

#[test]
fn c_builds_whichever_standard_it_was_written_for() {
    needs(&["cc"]);
    let c23 = b"#include <stdio.h>\n#if __STDC_VERSION__ > 201710L\nint main(void) { \
     printf(WELCOME); }\n#endif";
    let desk = class(&[OLD_C, &[("c23", &[("game.c", c23)])]].concat());
    for (student, row) in desk.grade("class --rubric rubric.toml") {
        assert_eq!(row["score"], "1", "{}", desk.feedback(&student));
    }
}

#[cfg(unix)]
#[test]
fn java_8_is_said_to_be_too_old() {
    let desk = class(&[("a", &[("Game.java", b"class Game { void main() {} }")])]);
    let javac = "#!/bin/sh\necho '    java.specification.version = 1.8' >&2";
    desk.write("bin/javac", javac);
    let runs = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(desk.path("bin/javac"), runs).unwrap();
    let mut command = desk.command("grade class --out out --rubric rubric.toml");
    said(command.env("PATH", desk.path("bin"))).has(1, &["Java 8 or older. Use Java 17"]);
    assert_eq!(desk.rows()[0]["score"], "");
}

#[test]
fn java_is_told_to_print_utf_8() {
    needs(&["javac"]);
    let game = br#"class Game { public static void main(String[] a) {
        if ("UTF-8".equals(System.getProperty("stdout.encoding"))) System.out.print(WELCOME);
    } }"#;
    let desk = class(&[("a", &[("Game.java", game)])]);
    assert_eq!(desk.grade("class --rubric rubric.toml")["a"]["score"], "1");
}

/// Any Java compiles these, but only Java 25 starts all of them by itself.
const KINDS_OF_MAIN: &str = r#"
class Classic { public static void main(String[] a) { System.out.print("started " + a[0]); } }
class Instance { void main(String[] a) { System.out.print("started " + a[0]); } void main() {} }
class Bare { void main() { System.out.print("started 7"); } }
class Static { static void main() { System.out.print("started 7"); } }
class Heir extends Bare { private void main(String[] a) {} }
"#;

#[test]
fn the_host_for_many_starts_calls_every_kind_of_main() {
    needs(&["javac"]);
    let desk = Desk::new();
    let host = reference("src/bin/ship_course/compile/support/ManyStarts.java");
    desk.write("ManyStarts.java", host);
    desk.write("Games.java", KINDS_OF_MAIN);
    desk.write("requests", "7\n");
    let mut javac = Command::new("javac");
    javac.args(["-d", ".", "ManyStarts.java", "Games.java"]);
    said(javac.current_dir(desk.path(""))).has(0, &[]);
    for game in ["Classic", "Instance", "Bare", "Static", "Heir"] {
        let mut java = Command::new("java");
        java.args(["-cp", ".", "ship_course.ManyStarts", game]);
        java.stdin(std::fs::File::open(desk.path("requests")).unwrap());
        said(java.current_dir(desk.path(""))).has(0, &["started 7\0"]);
    }
}

/// Windows has Python print in a code page, unless it is told otherwise.
#[cfg(unix)]
#[test]
fn python_is_found_below_a_folder_with_an_accent() {
    needs(&["python3"]);
    let desk = class(&[("a", &[("game.py", b"print(end=WELCOME)")])]);
    said(
        Command::new("python3")
            .args(["-m", "venv", "--without-pip"])
            .arg(desk.path("José")),
    )
    .has(0, &[]);
    let mut command = desk.command("grade class --out out --rubric rubric.toml");
    command
        .env("PATH", desk.path("José/bin"))
        .env("PYTHONIOENCODING", "cp1252");
    said(&mut command).has(0, &[]);
    assert_eq!(desk.scores(), ["1"]);
}
