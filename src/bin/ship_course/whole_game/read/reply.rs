//! What a program printed between two answers: its seas, and the words around them.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::finder;
use super::grid::{Grid, Layout, WATER};
use crate::course::Rules;
use crate::whole_game::record::Exchange;

/// This stands for a whole sea among a reply's lines.
pub const SEA: &str = "(the sea)";
/// Only this many of the last lines on standard error count. Earlier lines are taken for debugging output.
const MOST_ERRORS: usize = 5;

pub struct Reply {
    pub seas: Vec<Grid>,
    /// The sea as the reply leaves it. Where each turn shows several views of it, this has what any of them shows.
    pub sea: Option<Grid>,
    /// The reply's lines without trailing spaces, and with [`SEA`] in place of each sea. The last line has no line end.
    pub lines: Vec<String>,
}

impl Reply {
    /// The text must be [`plain`].
    pub fn read(text: &str, layout: Layout) -> Reply {
        let all: Vec<&str> = text.split('\n').map(str::trim_end).collect();
        let mut seas = Vec::new();
        let mut lines = Vec::new();
        let mut next = 0;
        for found in finder::find_all(&all, layout) {
            lines.extend(
                all[next..found.span.start]
                    .iter()
                    .map(|line| line.to_string()),
            );
            lines.push(SEA.into());
            lines.extend(found.words);
            seas.push(found.sea);
            next = found.span.end;
        }
        lines.extend(all[next..].iter().map(|line| line.to_string()));
        let mut sea = seas.last().cloned();
        for view in seas.iter().rev().take(layout.seas).skip(1) {
            if let Some(sea) = &mut sea
                && sea.size() == view.size()
            {
                sea.overlay(view);
            }
        }
        Reply { seas, sea, lines }
    }

    pub fn of(exchange: &Exchange, layout: Layout) -> Reply {
        let mut reply = Reply::read(&exchange.reply, layout);
        if layout.has_words_in_errors {
            for line in exchange.errors.lines().rev().take(MOST_ERRORS) {
                reply.lines.insert(0, line.into());
            }
        }
        reply
    }

    /// The lines that say something, without the seas.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let lines = self.lines.iter().map(|line| line.trim());
        lines.filter(|line| !line.is_empty() && *line != SEA)
    }

    /// Whether its words have so many dots that they may be a sea in a layout that was not recognised.
    pub fn may_hide_a_sea(&self, rules: &Rules) -> bool {
        let dots = self.words().map(|line| line.matches(WATER).count());
        dots.sum::<usize>() >= rules.rows * rules.columns / 3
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

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::whole_game::read::Fleet;

    fn layout() -> Layout {
        Layout::new(&Rules::default())
    }

    fn sea() -> String {
        let rows: String = (0..10).map(|row| format!("{row} ..........\n")).collect();
        format!("  0123456789\n{rows}")
    }

    #[test]
    fn a_reply_is_its_seas_and_the_lines_around_them() {
        let reply = Reply::read(&format!("Hit!  \n\n{0}Again:\n{0}Row: ", sea()), layout());
        assert_eq!(reply.seas.len(), 2);
        assert_eq!(reply.lines, ["Hit!", "", SEA, "Again:", SEA, "Row:"]);
        assert_eq!(Vec::from_iter(reply.words()), ["Hit!", "Again:", "Row:"]);
    }

    #[test]
    fn a_report_that_runs_into_the_sea_is_kept() {
        let reply = Reply::read(&format!("Splash!{}", sea()), layout());
        assert_eq!(reply.lines, [SEA, "Splash!", ""]);
    }

    #[test]
    fn a_panel_beside_the_sea_counts_among_the_words() {
        let text = sea().replace("3 ..........", "3 ..x....AA.  | A: 2 hits");
        assert_eq!(Reply::read(&text, layout()).lines, [SEA, "| A: 2 hits", ""]);
    }

    #[test]
    fn a_label_between_the_numbers_and_the_rows_is_a_word_and_hides_neither() {
        let text = sea().replace("9\n0", "9   Hits: 1\nrow\n0");
        let reply = Reply::read(&text, layout());
        assert_eq!(reply.lines, [SEA, "Hits: 1", "row", ""]);
        assert_eq!(reply.sea.unwrap().column_numbers, 0..10);
    }

    #[test]
    fn the_views_that_each_turn_shows_make_one_sea() {
        let example = sea().replace("0 ..", "0 *x");
        let ships = sea().replace("1 ...", "1 AAA");
        let shots = sea().replace("1 .", "1 *");
        let two_seas = Layout {
            seas: 2,
            ..layout()
        };
        let reply = Reply::read(&[example, ships, shots].join("\n"), two_seas);
        let cells = reply.sea.unwrap().cells;
        assert_eq!(
            String::from_iter(cells[..2].concat()),
            "..........*AA......."
        );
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
            for sea in Reply::read(&plain(&String::from_iter(text)), layout()).seas {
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
    }
}
