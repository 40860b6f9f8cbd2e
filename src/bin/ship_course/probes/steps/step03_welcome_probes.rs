//! Tries `welcome` with several answers and numbers, and the two constants that the game gives it.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::sync::Mutex;

use ship_sinking::game;

use crate::harness::probing::{case, gives, shows, tries};

pub fn run() {
    constants();
    try_welcome("y", 8, 12);
    try_welcome("Y", 5, 20);
    try_welcome("n", 1, 1);
    try_welcome("N", 21, 11);
    try_welcome("", 1, 3);
    try_welcome("you choose", 2, 1);
    // Here the input has ended.
    welcome("", 8, 12);
    welcome_reads_one_line();
    welcome_flushes();
    welcome_on_a_terminal();
}

fn constants() {
    case("constants", &[]);
    tries("SHIPS");
    gives(game::SHIPS);
    tries("MISS_LIMIT");
    gives(game::MISS_LIMIT);
}

fn try_welcome(answer: &str, ships: usize, miss_limit: usize) {
    welcome(&format!("{answer}\n"), ships, miss_limit);
}

fn welcome(typed: &str, ships: usize, miss_limit: usize) {
    case("welcome", &[&typed, &ships, &miss_limit]);
    tries("welcome");
    let (mut input, mut output) = (typed.as_bytes(), Vec::new());
    let mode = game::welcome(&mut input, &mut output, ships, miss_limit).unwrap();
    let screen = String::from_utf8(output).unwrap();
    shows(&screen);
    // `shows` ignores spaces at the end of a line, but the prompt needs its space.
    gives(screen.ends_with(": "));
    gives(mode);
}

fn welcome_reads_one_line() {
    case("welcome_reads_one_line", &[]);
    tries("welcome");
    let mut input = "y\n3\n".as_bytes();
    game::welcome(&mut input, &mut Vec::new(), 8, 12).unwrap();
    let unread = io::read_to_string(input).unwrap();
    gives(unread);
}

/// Like a terminal, a `BufWriter` holds text back until it is flushed.
fn welcome_flushes() {
    case("welcome_flushes", &[]);
    tries("welcome");
    let mut output = BufWriter::new(Vec::new());
    game::welcome(&mut "y\n".as_bytes(), &mut output, 8, 12).unwrap();
    let is_flushed = output.buffer().is_empty();
    gives(is_flushed);
}

/// Catches a flush that comes only after the answer is read. This case is long to read, so it comes last.
fn welcome_on_a_terminal() {
    case("welcome_on_a_terminal", &[]);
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
    tries("welcome");
    let mut input = BufReader::new(Keyboard(b"y\n"));
    game::welcome(&mut input, &mut BufWriter::new(Screen), 8, 12).unwrap();
    let screen = String::from_utf8(SHOWN.lock().unwrap().clone()).unwrap();
    shows(screen);
}
