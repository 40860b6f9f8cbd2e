//! Pure functions that read what a program has printed, without knowing its words.

pub mod crash;
mod fleet;
mod grid;
mod line;
pub mod report;

use std::sync::LazyLock;

use regex::{Captures, Regex};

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
            let panel = all[span.clone()]
                .iter()
                .flat_map(|row| line::panel(row, columns));
            lines.extend(panel.map(String::from));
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
/// A jump of the cursor to another line counts as a line end.
pub fn plain(text: &str) -> String {
    static JUMP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b\[([0-9]+);[0-9]+[Hf]").unwrap());
    let mut line = String::new();
    let text = JUMP.replace_all(text.trim_start_matches('\u{feff}'), |jump: &Captures| {
        let earlier = std::mem::replace(&mut line, jump[1].into());
        if earlier.is_empty() {
            ""
        } else if earlier == line {
            " "
        } else {
            "\n"
        }
    });
    let text = anstream::adapter::strip_str(&text).to_string();
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The last line that says something. Where the program waits, that is its prompt.
pub fn last_line(text: &str) -> &str {
    text.trim_end().lines().next_back().unwrap_or("").trim()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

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
    fn a_panel_beside_the_sea_counts_among_the_words() {
        let text = sea().replace("3 ..........", "3 ..x....AA.  | A: 2 hits");
        assert_eq!(Reply::read(&text, 10).lines, [SEA, "| A: 2 hits", ""]);
    }

    #[test]
    fn a_damaged_sea_is_a_rectangle_or_no_sea() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let signs: Vec<char> = "\n\n0159 .|[x*Aä─\u{1b}".chars().collect();
        let mut found = 0;
        for _ in 0..1_000 {
            let mut text: Vec<char> = sea().repeat(2).chars().collect();
            for _ in 0..rng.random_range(0..30) {
                let place = rng.random_range(0..text.len());
                text[place] = signs[rng.random_range(0..signs.len())];
            }
            for sea in Reply::read(&plain(&String::from_iter(text)), 10).seas {
                assert!(sea.cells.iter().all(|row| row.len() == sea.size().1));
                found += usize::from(Fleet::read(&sea).is_some());
            }
        }
        assert!(found > 100);
    }

    #[test]
    fn colours_and_kinds_of_line_end_are_dropped() {
        assert_eq!(plain("\x1b[2J\x1b[1;31mHit\x1b[0m\r\nRow: "), "Hit\nRow: ");
        assert_eq!(plain("\x1b[3;1H0\x1b[3;4H.\x1b[4;1H1"), "0 .\n1");
        assert_eq!(last_line("Hit\n  Row:\n"), "Row:");
    }
}
