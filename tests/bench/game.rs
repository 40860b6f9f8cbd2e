//! Times a whole game against an empty program, and measures memory on a 1 GB line.
//!
//! `cargo bench --bench game`

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

const GAME: &str = env!("CARGO_BIN_EXE_ship_sinking_game");
const ROUNDS: usize = 2_000;

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (source, empty) = (folder.join("empty.rs"), folder.join("empty"));
    fs::write(&source, "fn main() {}").unwrap();
    let mut rustc = Command::new("rustc");
    rustc.arg("-O").arg(&source).arg("-o").arg(&empty);
    assert!(rustc.status().unwrap().success());

    let log = include_str!("../snapshots/play_won.snap");
    let typed = log.lines().filter_map(|line| line.split_once("): "));
    let input: String = typed.map(|(_, answer)| format!("{answer}\n")).collect();

    // Taking turns gives both programs the same share of any other load.
    let (mut games, mut empties) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        games.push(milliseconds(Path::new(GAME), &input));
        empties.push(milliseconds(&empty, &input));
    }
    let (game, empty) = (median(games), median(empties));
    println!("a won game {game:.2} ms, an empty program {empty:.2} ms");
    println!("ratio {:.2} (medians of {ROUNDS} runs)", game / empty);

    let mut child = start(Path::new(GAME));
    let megabyte = vec![b'7'; 1_000_000];
    for _ in 0..1_000 {
        child.stdin.as_ref().unwrap().write_all(&megabyte).unwrap();
    }
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let peak = peak.unwrap_or("measured on Linux only").trim();
    println!("peak memory on a 1 GB line: {peak}");
    assert!(child.wait().unwrap().success());
}

fn start(program: &Path) -> Child {
    let mut command = Command::new(program);
    command.args(["--seed", "42"]).stdin(Stdio::piped());
    command.stdout(Stdio::null()).spawn().unwrap()
}

fn milliseconds(program: &Path, input: &str) -> f64 {
    let started = Instant::now();
    let mut child = start(program);
    // The empty program may be gone already.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    assert!(child.wait().unwrap().success());
    started.elapsed().as_secs_f64() * 1_000.0
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
