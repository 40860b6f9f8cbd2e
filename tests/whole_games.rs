//! Whole games on the fleet of seed 42, each compared with its expected log.
//!
//! To test another program, name its command in `SHIP_SINKING_COMMAND`.

mod support;

use std::env;
use std::path::Path;
use std::process::Command;

// Each shot is a row and a column.
const EVERY_SHIP: &str = "61 62 63  36 46 56  13 23 33 43  67 77 87 97  \
                          73 74 75 76  11 21 31 41  02 03 04  07 08 09";
const ELEVEN_MISSES: &str = "00 01 05 06 10 19 50 59 90 99 64";

fn game() -> Command {
    let Ok(other) = env::var(support::OTHER_PROGRAM) else {
        return Command::new(env!("CARGO_BIN_EXE_ship_sinking_game"));
    };
    if Path::new(&other).is_file() {
        return Command::new(Path::new(".").join(other));
    }
    let words = shlex::split(&other).unwrap_or_default();
    let (program, arguments) = words
        .split_first()
        .expect("SHIP_SINKING_COMMAND must hold a command, with every quote closed");
    let mut command = Command::new(program);
    command.args(arguments);
    command
}

fn shots(targets: &str) -> String {
    let digits = targets.chars().filter(char::is_ascii_digit);
    digits.map(|digit| format!("{digit}\n")).collect()
}

fn play(snapshot: &str, input: &str) {
    let run = support::run(game().args(["--seed", "42"]), input.as_bytes());
    support::compare(snapshot, &support::log(&run.output, input), &run);
}

#[test]
fn play_mode_won() {
    let input = format!("y\n{}{}", shots("00 99"), shots(EVERY_SHIP));
    play("play_won", &input);
}

#[test]
fn play_mode_lost() {
    let input = format!("Y\n{}{}", shots("61 62 63 36 36"), shots(ELEVEN_MISSES));
    play("play_lost", &input);
}

#[test]
fn play_mode_quit() {
    play("play_quit", &format!("y\n{}q\n", shots("61")));
}

#[test]
fn cheat_mode_won() {
    let input = format!("n\n{}{}", shots(ELEVEN_MISSES), shots(EVERY_SHIP));
    play("cheat_won", &input);
}

#[test]
fn cheat_mode_lost() {
    let input = format!("n\n{}{}", shots(ELEVEN_MISSES), shots("07 00"));
    play("cheat_lost", &input);
}

#[test]
fn cheat_mode_quit() {
    play("cheat_quit", &format!("\n{}5\nQ\n", shots("07 08 09 90")));
}

#[test]
fn bad_answers() {
    let row = "six\n\n-1\n10\n259\n3.5\n99999999999999999999\n  6\n";
    let column = "1x\n10\n1\n";
    play("bad_answers", &format!("y\n{row}{column}q\n"));
}
