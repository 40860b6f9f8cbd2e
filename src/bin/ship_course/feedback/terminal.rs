//! Printing that never panics, not even if nobody is reading.

use std::io::{self, IsTerminal, Write};

use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};

use super::lines::Lines;
use crate::files::text;

/// Prints a text. Control characters are spelled out, so that a file's name cannot steer the terminal.
pub fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{}", text::printable(text.trim_end()));
}

/// Prints a text on standard error.
pub fn say_aside(text: &str) {
    let _ = writeln!(io::stderr(), "{}", text::printable(text));
}

/// The number of columns, unless the output goes to a pipe or a file.
pub fn width() -> Option<usize> {
    if !io::stdout().is_terminal() {
        return None;
    }
    let (columns, _) = crossterm::terminal::size().unwrap_or((80, 24));
    Some(usize::from(columns).max(40))
}

/// Prints lines in their colours. `anstream` leaves those out for a pipe, and for `NO_COLOR`.
pub fn show(lines: &Lines) {
    let _ = anstream::stdout().write_all(lines.coloured().as_bytes());
}

/// Shows the lines in place of all that is on the screen. The cursor stays on the last, so that nothing scrolls.
pub fn replace_screen(lines: &Lines) {
    // While a terminal passes on each key, a new line does not go back to the left edge by itself.
    let text = lines.coloured().trim_end().replace('\n', "\r\n");
    let _ = crossterm::execute!(io::stdout(), MoveTo(0, 0), Clear(ClearType::All));
    let _ = anstream::stdout().write_all(text.as_bytes());
    let _ = io::stdout().flush();
}

/// Shows a count such as `3/40`, which the next output overwrites. A log file gets a line for every 25 instead.
pub fn count(done: usize, all: usize) {
    if io::stderr().is_terminal() {
        let text = if done < all {
            format!("{done}/{all}")
        } else {
            String::new()
        };
        let _ = write!(io::stderr(), "{text:12}\r");
    } else if done.is_multiple_of(25) {
        say_aside(&format!("{done}/{all}"));
    }
}
