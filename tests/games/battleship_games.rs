//! The real `battleship` program: whole games, flags and bad input.

use crate::support;

use std::process::Command;

use crate::support::Run;

const SMALL: &str = "--seed 7 --size 6x5 --fleet Raft,Catalan:3";

fn run(flags: &str, input: &[u8]) -> Run {
    let mut game = Command::new(env!("CARGO_BIN_EXE_battleship"));
    support::run(game.args(flags.split_whitespace()), input)
}

fn play(snapshot: &str, flags: &str, input: &str) {
    let run = run(flags, input.as_bytes());
    let log = support::log(&run.output, input);
    assert!(log.lines().all(|line| line.chars().count() <= 80));
    support::compare(snapshot, &log, &run);
}

#[test]
fn won() {
    play(
        "battleship_won",
        &format!("{SMALL} --level easy"),
        "0 0 h\n5 2 v\n0 0\n0 4\n1 0\n1 3\n2 3\n3 3\n",
    );
}

#[test]
fn lost() {
    let shots: String = (0..30)
        .map(|cell| format!("{} {}\n", cell % 6, cell / 6))
        .collect();
    play(
        "battleship_lost",
        &format!("{SMALL} --level hard"),
        &format!("auto\n{shots}"),
    );
}

#[test]
fn quit_after_every_command() {
    play(
        "battleship_quit",
        "--seed 42",
        "HELP\n3 4 h\nauto\n7 7\nhint\nships\nquit\n",
    );
}

#[test]
fn bad_lines_say_what_to_type() {
    let places = "5 0 h\n6 0 v\n1 1\n1 h\n0 0 h\n1 0 v\nauto\n";
    let shots = "3\nB7\n6 0\n-1 2\n\nauto\n0 0\n(0,0)\nq\n";
    play("battleship_bad_lines", SMALL, &format!("{places}{shots}"));
}

#[test]
fn a_bad_line_costs_no_turn_and_changes_nothing() {
    let ending = |input: &[u8]| {
        let run = run(SMALL, input);
        assert_eq!(run.status, Some(0));
        run.output.rsplit_once("Your ships").unwrap().1.to_string()
    };
    let plain = ending(b"0 0 h\nauto\n1 1\n2 2\nq\n");
    assert!(plain.ends_with("You quit after 2 shots.\n"));
    let long = "9".repeat(5_000);
    for bad in [
        &b"\xff\xc3"[..],
        b"0 0 v",
        b"9 9",
        b"hint",
        b"\0",
        long.as_bytes(),
    ] {
        let input = [
            b"\xef\xbb\xbf0 0 h\r\n",
            bad,
            b"\nauto\n1 1\n1 1\n",
            bad,
            b"\n2 2",
        ]
        .concat();
        assert_eq!(ending(&input), plain);
    }
}

#[test]
fn a_place_that_leaves_no_room_for_the_rest_is_refused() {
    let run = run(
        "--seed 1 --size 6x5 --fleet Raft,A:6,B:6,C:6,D:6",
        b"1 1 v\n1 1 h\n",
    );
    assert_eq!(
        run.output.matches("no room for your other ships").count(),
        1
    );
}

#[test]
fn maps_fit_80_columns_and_have_no_colour_in_a_pipe() {
    for (size, side_by_side) in [
        ("15x15", true),
        ("18x5", true),
        ("19x30", false),
        ("30x30", false),
    ] {
        let output = run(&format!("--size {size}"), b"auto\nhint\n").output;
        let has_both = |line: &str| line.contains("Your ships") && line.contains("Enemy waters");
        assert_eq!(output.lines().any(has_both), side_by_side);
        assert!(output.lines().all(|line| line.len() <= 80) && !output.contains('\x1b'));
    }
}

#[test]
fn a_bad_flag_is_named_and_gives_status_2() {
    for (flags, cause) in [
        ("--size 4x10", "from 5 to 30"),
        ("--size 10x31", "from 5 to 30"),
        ("--level expert", "easy, normal or hard"),
        ("--fleet Catalan", "as in Catalan:4"),
        ("--fleet Catalan:0", "from 1 to 30"),
        ("--fleet Raft,,Raft", "name"),
        ("--fleet \x1b[2J:3", "\\u{1b}"),
        ("--fleet Raft --ships 2", "not both"),
        ("--size 5x5 --ships 10", "no room"),
        ("--size 5x6 --fleet A:7", "no room"),
        (
            "--size 6x6 --fleet A:4,A:4,A:4,A:4,A:4,A:4,A:4,A:4,A:4",
            "no room",
        ),
        ("--simulate 0", "--simulate"),
    ] {
        let run = run(flags, b"");
        assert_eq!((run.status, run.output.as_str()), (Some(2), ""), "{flags}");
        assert!(run.errors.contains(cause), "{}", run.errors);
    }
}

#[test]
fn a_simulation_ends_with_its_mean_and_median() {
    let run = run("--simulate 200 --size 10x10 --level hard --seed 1", b"");
    support::compare("battleship_simulation", &run.output, &run);
    // A full board needs a shot for every cell.
    let full = self::run("--simulate 3 --size 5x5 --fleet A:5,A:5,A:5,A:5,A:5", b"").output;
    assert!(full.ends_with("\nmean 25.00 shots, median 25, over 3 games\n"));
}

#[test]
fn each_level_is_as_strong_as_it_should_be() {
    for (level, expected) in [("easy", 95.4), ("normal", 61.0), ("hard", 44.1)] {
        let output = run(
            &format!("--simulate 150 --size 10x10 --seed 2 --level {level}"),
            b"",
        )
        .output;
        let last = output.lines().last().unwrap();
        let mean: f64 = last.split(' ').nth(1).unwrap().parse().unwrap();
        assert!((mean - expected).abs() < 3.0, "{level}: {mean}");
    }
}
