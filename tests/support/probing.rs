//! What a probe writes down: which function it tries, the call, and the result.
//!
//! All of your code runs between a `call` and its last result. So whatever goes wrong there belongs to that call.

use std::collections::VecDeque;
use std::fmt::{Debug, Display};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::Mutex;

// Each line of a probe starts with one of these. Any other text comes from the code that it tries.
pub const TRY: &str = "@try ";
pub const CALL: &str = "@call ";
pub const RESULT: &str = "@gives ";

/// The line of the screen that has not ended yet.
static OPEN_LINE: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Says which function is tried next, and how. If one function can only be seen through
/// another, `function` names both, as in `Cell::set_hit or Cell::is_hit`.
pub fn call(function: &str, text: &str) {
    end_open_line();
    println!("{TRY}{function}");
    for line in text.lines() {
        println!("{CALL}{line}");
    }
}

/// Writes down a value, as `{:?}` shows it.
pub fn gives(value: impl Debug) {
    shows(format!("{value:?}"));
}

/// Writes down a text as it is. A newline at its end counts.
pub fn shows(text: impl Display) {
    end_open_line();
    for line in text.to_string().split('\n') {
        println!("{RESULT}{line}");
    }
}

/// Writes down what a function returns after it has talked.
pub fn returns(value: impl Debug) {
    shows(format!("(It returns {value:?}.)"));
}

/// Says that the probe has come to its end.
pub fn end() {
    call("nothing more", "");
}

fn end_open_line() {
    if !OPEN_LINE.lock().unwrap().is_empty() {
        put_on_the_screen(b" (and no newline)\n");
    }
}

fn put_on_the_screen(bytes: &[u8]) {
    let mut line = OPEN_LINE.lock().unwrap();
    for &byte in bytes {
        if byte == b'\n' {
            println!("{RESULT}{}", String::from_utf8_lossy(&line));
            line.clear();
        } else {
            line.push(byte);
        }
    }
}

/// The `output` for a function that talks. Each line that it gets is a line of the result.
pub struct Screen;

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        put_on_the_screen(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The `input` for a function that talks. Each line shows on the screen when it is read, as if it were typed.
pub fn keyboard(lines: &[&str]) -> Box<dyn BufRead> {
    let mut unread = VecDeque::new();
    for line in lines {
        unread.extend(format!("{line}\n").bytes());
    }
    Box::new(BufReader::new(Keyboard { unread }))
}

struct Keyboard {
    unread: VecDeque<u8>,
}

impl Read for Keyboard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // It gives one line at a time, so that each appears after its own prompt.
        let line_end = self.unread.iter().position(|&byte| byte == b'\n');
        let count = line_end.map_or(0, |end| end + 1).min(buffer.len());
        self.unread.read_exact(&mut buffer[..count])?;
        put_on_the_screen(&buffer[..count]);
        Ok(count)
    }
}
