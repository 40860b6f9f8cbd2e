//! The real program in a player's hands: flags, shortcuts and bad input.

use crate::support;

use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::Run;

const GAME: &str = env!("CARGO_BIN_EXE_ship_sinking_game");

fn run(flags: &str, input: &[u8]) -> Run {
    support::run(Command::new(GAME).args(flags.split_whitespace()), input)
}

fn output(input: &[u8]) -> String {
    let run = run("--seed 42", input);
    assert_eq!((run.status, run.errors.as_str()), (Some(0), ""));
    run.output
}

#[test]
fn a_bad_answer_repeats_one_prompt_and_costs_nothing() {
    let long = "0".repeat(1025);
    let very_long = "7".repeat(100_000);
    let texts = ["ten", "-1", "10", "259", "3.5", "", "3 10", "3,4,5", "٣"];
    let mut answers: Vec<&[u8]> = texts.iter().map(|text| text.as_bytes()).collect();
    answers.extend([long.as_bytes(), very_long.as_bytes(), b"\xc3", b"\0"]);
    answers.push(b"99999999999999999999");
    for bad in answers {
        let input = [b"y\n", bad, b"\n6\n", bad, b"\n1\nq\n"].concat();
        assert_eq!(output(&input), output(b"y\nx\n6\nx\n1\nq\n"), "{bad:?}");
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let plain = output(b"y\n6\n1\nq\n");
    assert_eq!(output(b"\xef\xbb\xbfy\r\n6\r\n1\r\nq\r\n"), plain);
    assert_eq!(output(b"y\n6\n1"), plain);
    assert_eq!(output(format!("y\n{:>1024}\r\n1", 6).as_bytes()), plain);
}

#[test]
fn the_end_of_input_is_q_at_every_remaining_prompt() {
    for typed in ["", "y\n", "y\n6\n", "y\n6\nx\n", "y\n6\n1\n"] {
        let with_q = format!("{typed}q\nq\n");
        assert_eq!(output(typed.as_bytes()), output(with_q.as_bytes()));
    }
}

#[test]
fn whole_words_and_both_coordinates_at_once_are_understood() {
    let expected = output(b"y\n6\n1\nq\n").replace("Column (0-9, q to quit): ", "");
    for both in ["6 1", "6,1", "6, 1", "  6   1 "] {
        assert_eq!(
            output(format!(" YeS \n{both}\nQuit\n").as_bytes()),
            expected
        );
    }
}

#[test]
fn flags_set_the_ships_and_the_misses() {
    let run = run("--seed=42 --ships 3 --misses=1", b"y\n0\n0\n");
    assert!(
        run.output
            .contains("Destroy 3 ships before you miss 1 time.")
    );
    assert!(run.output.contains(" C") && !run.output.contains(" D"));
    assert!(run.output.ends_with("You lost!\n"));
    assert!(run.errors.contains("--misses"));
}

#[test]
fn a_random_game_says_how_to_replay_it() {
    let first = run("", b"");
    let (_, flags) = first.errors.trim_end().split_once("use ").unwrap();
    assert_eq!(run(flags.trim_end_matches('.'), b"").output, first.output);
}

#[test]
fn a_bad_flag_is_named_and_gives_status_2() {
    for (flags, cause) in [
        ("--sead 1", "--sead"),
        ("--seed", "needs a value"),
        ("--seed -1", "\"-1\""),
        ("--ships 0", "from 1 to 26"),
        ("--ships 27", "from 1 to 26"),
        ("--misses 0", "--misses"),
        ("--ships 26 --seed 4", "no room"),
    ] {
        let run = run(flags, b"");
        assert_eq!((run.status, run.output.as_str()), (Some(2), ""), "{flags}");
        assert!(run.errors.contains(cause), "{}", run.errors);
    }
}

#[test]
fn help_and_version_do_not_start_a_game() {
    assert!(run("--help", b"").output.contains("Usage:"));
    let version = format!("ship_sinking_game {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(run("--version", b"").output, version);
}

#[test]
fn a_closed_output_pipe_ends_the_program_quietly() {
    let mut child = Command::new(GAME)
        .args(["--seed", "42"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let _ = child.stdin.take().unwrap().write_all(b"y\n6\n1\n");
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), end.stderr), (Some(0), Vec::new()));
}
