//! Each function types some lines at a `Human` on one board, and prints what a terminal would show.

use std::io::{self, BufRead, BufWriter, Write};

use ship_sinking::battleship::human::Human;
use ship_sinking::battleship::parser::Command;
use ship_sinking::battleship::size::Size;
use ship_sinking::console;

fn ask_for_shot(size: Size, lines: &[&str]) {
    let answer = Human::new(size).ask_for_shot(&mut console::script(lines), &mut io::stdout());
    println!("  => {answer:?}");
}

fn ask_for_place(size: Size, (name, length): (&str, usize), lines: &[&str]) {
    let (mut input, mut output) = (console::script(lines), io::stdout());
    let answer = Human::new(size).ask_for_place(&mut input, &mut output, name, length);
    println!("  => {answer:?}");
}

/// The answer alone, whatever is written on the way.
fn answer(
    size: Size,
    is_a_shot: bool,
    input: &mut impl BufRead,
    output: &mut impl Write,
) -> io::Result<Command> {
    if is_a_shot {
        Human::new(size).ask_for_shot(input, output)
    } else {
        Human::new(size).ask_for_place(input, output, "Raft", 2)
    }
}

pub fn shot(size: Size) {
    let corner = format!("{} {}", size.width - 1, size.height - 1);
    for line in ["3 4", &corner, "map", "ships", "hint", "help", "quit"] {
        ask_for_shot(size, &[line]);
    }
}

pub fn place(size: Size) {
    let edge = format!("{} {} h", size.width - 1, size.height - 1);
    ask_for_place(size, ("Carrier", 5), &["1 0 v"]);
    for line in [&edge, "auto", "map", "ships", "hint", "help", "quit"] {
        ask_for_place(size, ("Old Raft", 2), &[line]);
    }
}

/// What a bad line is answered with, between the two prompts.
fn replies(size: Size, is_a_shot: bool, bad_lines: &[&str]) {
    let mut prompt = Vec::new();
    let _ = answer(size, is_a_shot, &mut "q\n".as_bytes(), &mut prompt);
    let prompt = String::from_utf8_lossy(&prompt);
    for line in bad_lines {
        println!("After {line:?}, and then q:");
        let (typed, mut output) = (format!("{line}\nq\n"), Vec::new());
        let answer = answer(size, is_a_shot, &mut typed.as_bytes(), &mut output);
        let output = String::from_utf8_lossy(&output);
        println!(
            "{}  => {answer:?}",
            output.replace(&*prompt, "(the prompt)\n")
        );
    }
}

pub fn bad_shots(size: Size) {
    let off = format!("{} 0", size.width);
    replies(
        size,
        true,
        &["3", &off, "", "1 2 h", "auto", "B7\nauto\nwhat"],
    );
}

pub fn bad_places(size: Size) {
    let off = format!("0 {} v", size.height);
    replies(size, false, &["3 h", &off, "", "1 2", "B7\n1 2\nwhat"]);
}

pub fn streams(size: Size) {
    for (name, is_a_shot) in [("ask_for_shot", true), ("ask_for_place", false)] {
        let mut input = &b"help\r\n\xff\nmap\nships"[..];
        for what in [
            "help",
            "a line that is not text, and map",
            "ships",
            "the end of input",
        ] {
            let answer = answer(size, is_a_shot, &mut input, &mut Vec::new());
            println!("{name} reads {what}: {answer:?}");
        }
        let patient = answer(
            size,
            is_a_shot,
            &mut ("?\n".repeat(200) + "map").as_bytes(),
            &mut Vec::new(),
        );
        println!("{name} reads 200 bad lines, and map: {patient:?}");

        let mut screen = BufWriter::new(Vec::new());
        let _ = answer(size, is_a_shot, &mut "map\n".as_bytes(), &mut screen);
        println!(
            "{name} flushes its prompt: {}",
            !screen.get_ref().is_empty()
        );

        // A slice is a writer that fails once it is full.
        let mut rooms = (0..150).step_by(10).map(|length| vec![0; length]);
        let passes_on = rooms.all(|mut room| {
            let typed = "?\n".repeat(9);
            answer(size, is_a_shot, &mut typed.as_bytes(), &mut &mut room[..]).is_err()
        });
        println!("{name} passes on an error of its output: {passes_on}");
    }
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    for (width, height) in [(9, 6), (5, 17)] {
        println!("On a board {width} wide and {height} high:");
        probe(Size::new(width, height));
        println!();
    }
}

/// The name of each probe's snapshot, and a function that prints its log.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_human_shot", || run(shot)),
        ("project_human_place", || run(place)),
        ("project_human_bad_shots", || run(bad_shots)),
        ("project_human_bad_places", || run(bad_places)),
        ("project_human_streams", || run(streams)),
    ]
}
