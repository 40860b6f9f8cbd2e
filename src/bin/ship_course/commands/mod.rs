//! The commands that need more than one stage.

pub mod check;
pub mod grade;
mod grader;
pub mod gradescope;
pub mod play;
mod results;
mod watch;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::compile;

/// Prints a line. Unlike `println!`, it does not panic if nobody is reading.
pub fn say(text: &str) {
    // A console on Windows shows colours only once this has switched them on.
    let mut screen = anstream::AutoStream::always(io::stdout());
    let _ = writeln!(screen, "{}", text.trim_end());
}

/// As [`say`], with colours on a terminal.
fn say_in_colour(text: &str) {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if is_refused || !io::stdout().is_terminal() {
        return say(text);
    }
    let colours = [
        ("ok  ", 32),
        ("  + ", 31),
        ("  - ", 32),
        ("FAIL", 31),
        ("todo", 33),
        ("== ", 1),
    ];
    let paint = |line: &str| match colours.iter().find(|(start, _)| line.starts_with(start)) {
        Some((_, colour)) => format!("\x1b[{colour}m{line}\x1b[0m\n"),
        None => format!("{line}\n"),
    };
    say(&text.lines().map(paint).collect::<String>());
}

/// These paths, and every place that holds the reference or another student's scratch folder.
fn secrets(paths: &[&Path]) -> Vec<PathBuf> {
    let mut secrets: Vec<PathBuf> = paths.iter().map(PathBuf::from).collect();
    secrets.extend([env::temp_dir(), env!("CARGO_MANIFEST_DIR").into()]);
    secrets.extend(
        env::current_exe()
            .into_iter()
            .chain(compile::cache_folder()),
    );
    secrets.iter().flat_map(fs::canonicalize).collect()
}
