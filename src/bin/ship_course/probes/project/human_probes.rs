//! Each probe types some lines at a `Human` on one board, and writes down what it answers.

use std::io::{self, BufRead, BufWriter, Write};

use ship_sinking::battleship::human::Human;
use ship_sinking::battleship::parser::Command;
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{Screen, call, gives, keyboard, returns, shows};

const SHOT: &str = "Human::ask_for_shot";
const PLACE: &str = "Human::ask_for_place";

fn new_text(size: Size) -> String {
    format!("Human::new(Size::new({}, {}))", size.width, size.height)
}

/// The text of a call of `ask`, below a comment.
fn ask_text(method: &str, size: Size, comment: &str) -> String {
    let asking = if method == SHOT {
        "ask_for_shot(input, output)"
    } else {
        "ask_for_place(input, output, \"Raft\", 2)"
    };
    format!("// {comment}\n{}.{asking}", new_text(size))
}

/// Calls one of the two methods, since most rules hold for both.
fn ask(
    method: &str,
    size: Size,
    input: &mut impl BufRead,
    output: &mut impl Write,
) -> io::Result<Command> {
    if method == SHOT {
        Human::new(size).ask_for_shot(input, output)
    } else {
        Human::new(size).ask_for_place(input, output, "Raft", 2)
    }
}

fn type_good_line(function: &str, method: &str, size: Size, line: &str) {
    call(
        function,
        &ask_text(method, size, &format!("The person types {line:?}.")),
    );
    returns(ask(method, size, &mut keyboard(&[line]), &mut Screen));
}

pub fn shot(size: Size) {
    call("Human::new", &new_text(size));
    Human::new(size);
    for line in ["3 4", "0 0", "map", "ships", "hint", "help", "quit"] {
        type_good_line(SHOT, SHOT, size, line);
    }
    // Other shots are accepted by now, so this one depends on the size that the parser was given.
    let corner = format!("{} {}", size.width - 1, size.height - 1);
    type_good_line("Human::new", SHOT, size, &corner);
}

pub fn place(size: Size) {
    let corner = format!("{} {} h", size.width - 1, size.height - 1);
    for line in [
        "1 0 v", &corner, "auto", "map", "ships", "hint", "help", "quit",
    ] {
        type_good_line(PLACE, PLACE, size, line);
    }
    let asking = "ask_for_place(input, output, \"Old Tub\", 5)";
    call(
        PLACE,
        &format!(
            "// The person types \"0 1 h\".\n{}.{asking}",
            new_text(size)
        ),
    );
    let mut input = keyboard(&["0 1 h"]);
    returns(Human::new(size).ask_for_place(&mut input, &mut Screen, "Old Tub", 5));
}

/// The prompt's words have a check of their own, so here it only matters where the prompt comes.
fn type_bad_lines(function: &str, method: &str, size: Size, lines: &[&str]) {
    let typed = lines.join("\", \"");
    let comment = format!("The person types \"{typed}\", and then \"q\".");
    call(function, &ask_text(method, size, &comment));
    let mut prompt = Vec::new();
    let _ = ask(method, size, &mut "q\n".as_bytes(), &mut prompt);
    let prompt = String::from_utf8_lossy(&prompt).to_string();

    let input = lines.join("\n") + "\nq\n";
    let mut output = Vec::new();
    let answer = ask(method, size, &mut input.as_bytes(), &mut output);
    let output = String::from_utf8_lossy(&output).replace(&prompt, "(the prompt)\n");
    shows(format!("{output}(It returns {answer:?}.)"));
}

pub fn bad_shots(size: Size) {
    for line in ["3", "", "1 2 h", "auto"] {
        type_bad_lines(SHOT, SHOT, size, &[line]);
    }
    type_bad_lines(SHOT, SHOT, size, &["B7", "auto", "what"]);
    let off = format!("{} 0", size.width);
    type_bad_lines("Human::ask_for_shot or Human::new", SHOT, size, &[&off]);
}

pub fn bad_places(size: Size) {
    for line in ["3 h", "", "1 2"] {
        type_bad_lines(PLACE, PLACE, size, &[line]);
    }
    type_bad_lines(PLACE, PLACE, size, &["B7", "1 2", "what"]);
    let off = format!("0 {} v", size.height);
    type_bad_lines("Human::ask_for_place or Human::new", PLACE, size, &[&off]);
}

pub fn streams(size: Size) {
    for method in [SHOT, PLACE] {
        // All four calls read from this, so none of them may take more than it needs.
        let mut input = &b"help\r\n\xff\nmap\nships"[..];
        for comment in [
            "The input starts with \"help\\r\\n\", as a line does on Windows.",
            "The same input goes on with a line that is not text, and \"map\".",
            "The same input ends with \"ships\", without a newline.",
            "The input has ended.",
        ] {
            call(method, &ask_text(method, size, comment));
            gives(ask(method, size, &mut input, &mut io::sink()));
        }

        call(
            method,
            &ask_text(
                method,
                size,
                "The person types 200 bad lines, and then \"map\".",
            ),
        );
        let typed = "?\n".repeat(200) + "map";
        gives(ask(method, size, &mut typed.as_bytes(), &mut io::sink()));

        call(
            method,
            &ask_text(
                method,
                size,
                "This output shows nothing until it is flushed.",
            ),
        );
        let mut screen = BufWriter::new(Vec::new());
        let _ = ask(method, size, &mut "map\n".as_bytes(), &mut screen);
        if screen.get_ref().is_empty() {
            shows("a prompt that is never flushed");
        } else {
            shows("a prompt that is flushed");
        }

        call(
            method,
            &ask_text(
                method,
                size,
                "The person types bad lines, and writing to the output fails.",
            ),
        );
        shows(answer_when_output_fails(method, size));
    }
}

fn answer_when_output_fails(method: &str, size: Size) -> String {
    let typed = "?\n".repeat(9);
    for length in (0..150).step_by(10) {
        // A slice is a writer that fails once it is full.
        let mut room = vec![0; length];
        if let Ok(command) = ask(method, size, &mut typed.as_bytes(), &mut &mut room[..]) {
            return format!("Ok({command:?})");
        }
    }
    "Err, with the output's error".to_string()
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    probe(Size::new(9, 6));
    probe(Size::new(5, 17));
}

/// The name of each probe's snapshot, and the function that runs it.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_human_shot", || run(shot)),
        ("project_human_place", || run(place)),
        ("project_human_bad_shots", || run(bad_shots)),
        ("project_human_bad_places", || run(bad_places)),
        ("project_human_streams", || run(streams)),
    ]
}
