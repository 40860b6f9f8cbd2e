//! Tries `read_target` with good, quitting and bad answers.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::sync::Mutex;

use ship_sinking::game;

use crate::harness::probing::{case, gives, shows, tries};

pub fn run() {
    try_answers(10, 10, &["3", "4"]);
    try_answers(10, 10, &["0 ", "  9"]);
    try_answers(10, 10, &["  9 ", "0 "]);

    // Good answers follow each q, so that a function that overlooks the q still ends.
    for quit in ["q", "Q"] {
        try_answers(10, 10, &[quit, "3", "4"]);
        try_answers(10, 10, &["5", quit, "4"]);
        try_answers(10, 10, &["x", quit, "3", "4"]);
        try_answers(10, 10, &["5", "x", quit, "4"]);
    }

    let words = ["ten", "", "   ", "3.5", "3x", "?", "qq"];
    // Cut down to 8, 32 or 64 bits, the last three would be 3.
    let numbers = [
        "10",
        "11",
        "-1",
        "259",
        "4294967299",
        "18446744073709551619",
    ];
    for bad in [&words[..], &numbers, &[&"9".repeat(40)]].concat() {
        try_answers(10, 10, &[bad, "5", "4"]);
        try_answers(10, 10, &["5", bad, "4"]);
    }
    try_answers(4, 7, &["4", "3", "7", "6"]);
    try_answers(7, 4, &["7", "6", "4", "3"]);
    many_bad_answers();

    // The input ends at each prompt in turn.
    for typed in ["", "5\n", "x\n", "5\nx\n"] {
        read_target(typed, 10, 10);
        read_target_flushes(typed);
    }
    read_target_reads_no_further();
    read_target_on_a_terminal();
}

fn try_answers(rows: usize, columns: usize, answers: &[&str]) {
    read_target(&(answers.join("\n") + "\n"), rows, columns);
}

fn read_target(typed: &str, rows: usize, columns: usize) {
    case("read_target", &[&typed, &rows, &columns]);
    tries("read_target");
    let mut input = typed.as_bytes();
    let mut output = Vec::new();
    let target = game::read_target(&mut input, &mut output, rows, columns).unwrap();
    let screen = String::from_utf8(output).unwrap();
    gives(target);
    shows(&screen);
    // `shows` ignores spaces at the end of a line, but a prompt needs its space.
    gives(screen.ends_with(": "));
}

fn many_bad_answers() {
    case("many_bad_answers", &[]);
    tries("read_target");
    let typed = "x\n".repeat(20) + "3\n" + &"x\n".repeat(20) + "4\n";
    let (mut input, mut output) = (typed.as_bytes(), Vec::new());
    let target = game::read_target(&mut input, &mut output, 10, 10).unwrap();
    let screen = String::from_utf8(output).unwrap();
    gives(target);
    shows(screen);
}

/// Like a terminal, a `BufWriter` holds text back until it is flushed.
fn read_target_flushes(typed: &str) {
    case("read_target_flushes", &[&typed]);
    tries("read_target");
    let mut output = BufWriter::new(Vec::new());
    game::read_target(&mut typed.as_bytes(), &mut output, 10, 10).unwrap();
    let is_flushed = output.buffer().is_empty();
    gives(is_flushed);
}

fn read_target_reads_no_further() {
    case("read_target_reads_no_further", &[]);
    tries("read_target");
    let mut input = "3\n4\n5\n".as_bytes();
    game::read_target(&mut input, &mut Vec::new(), 10, 10).unwrap();
    let unread = io::read_to_string(input).unwrap();
    gives(unread);
}

/// Catches a flush that comes only after the answer is read. This case is long to read, so it comes last.
fn read_target_on_a_terminal() {
    case("read_target_on_a_terminal", &[]);
    static SHOWN: Mutex<Vec<u8>> = Mutex::new(Vec::new());
    struct Screen;
    impl Write for Screen {
        fn write(&mut self, text: &[u8]) -> io::Result<usize> {
            SHOWN.lock().unwrap().write(text)
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    // Each key shows on the screen when it is read, as if it were typed just then.
    struct Keyboard(&'static [u8]);
    impl Read for Keyboard {
        fn read(&mut self, keys: &mut [u8]) -> io::Result<usize> {
            let count = self.0.read(&mut keys[..1])?;
            Screen.write(&keys[..count])
        }
    }
    tries("read_target");
    let mut input = BufReader::new(Keyboard(b"x\n3\nx\n4\n"));
    game::read_target(&mut input, &mut BufWriter::new(Screen), 10, 10).unwrap();
    let screen = String::from_utf8(SHOWN.lock().unwrap().clone()).unwrap();
    shows(screen);
}
