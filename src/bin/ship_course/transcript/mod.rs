//! Pure functions that read what a program has printed, without knowing its words.

pub mod crash;
mod fleet;
mod grid;
pub mod report;

pub use fleet::{Fleet, Ship};
pub use grid::{Grid, WATER};

/// Stands for a whole sea among a reply's lines.
pub const SEA: &str = "(the sea)";

/// What a program printed between two answers.
pub struct Reply {
    pub seas: Vec<Grid>,
    /// Without trailing spaces, and with [`SEA`] in place of each sea. The last has no line end.
    pub lines: Vec<String>,
}

impl Reply {
    /// `text` must be [`plain`]. `columns` is how wide a sea should be.
    pub fn read(text: &str, columns: usize) -> Reply {
        let all: Vec<&str> = text.split('\n').map(str::trim_end).collect();
        let (mut seas, mut lines, mut next) = (Vec::new(), Vec::new(), 0);
        for (span, sea) in grid::find_all(&all, columns) {
            lines.extend(all[next..span.start].iter().map(|line| line.to_string()));
            // A report without a line end runs into the column numbers.
            let before = all[span.start].split(|letter: char| letter.is_ascii_digit());
            let words = before.take(1).filter(|start| start.trim().len() > 4);
            let words = words.filter(|start| start.contains(char::is_lowercase));
            lines.extend(words.map(|words| words.trim_end().to_string()));
            lines.push(SEA.into());
            seas.push(sea);
            next = span.end;
        }
        lines.extend(all[next..].iter().map(|line| line.to_string()));
        Reply { seas, lines }
    }

    /// The sea as the reply leaves it.
    pub fn sea(&self) -> Option<&Grid> {
        self.seas.last()
    }

    /// The lines that say something, without the seas.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let lines = self.lines.iter().map(|line| line.trim());
        lines.filter(|line| !line.is_empty() && *line != SEA)
    }
}

/// The text without what colours or clears a terminal, and with one kind of line end.
pub fn plain(text: &str) -> String {
    let text = anstream::adapter::strip_str(text.trim_start_matches('\u{feff}')).to_string();
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The last line that says something. Where the program waits, that is its prompt.
pub fn last_line(text: &str) -> &str {
    text.trim_end().lines().next_back().unwrap_or("").trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sea() -> String {
        let rows: String = (0..10).map(|row| format!("{row} ..........\n")).collect();
        format!("  0123456789\n{rows}")
    }

    #[test]
    fn a_reply_is_its_seas_and_the_lines_around_them() {
        let reply = Reply::read(&format!("Hit!  \n\n{0}Again:\n{0}Row: ", sea()), 10);
        assert_eq!(reply.seas.len(), 2);
        assert_eq!(reply.lines, ["Hit!", "", SEA, "Again:", SEA, "Row:"]);
        assert_eq!(Vec::from_iter(reply.words()), ["Hit!", "Again:", "Row:"]);
    }

    #[test]
    fn a_report_that_runs_into_the_sea_is_kept() {
        let reply = Reply::read(&format!("Splash!{}", sea()), 10);
        assert_eq!(reply.lines, ["Splash!", SEA, ""]);
    }

    #[test]
    fn colours_and_kinds_of_line_end_are_dropped() {
        assert_eq!(plain("\x1b[2J\x1b[1;31mHit\x1b[0m\r\nRow: "), "Hit\nRow: ");
        assert_eq!(last_line("Hit\n  Row:\n"), "Row:");
    }
}
