//! What one line could be: a row of a sea, its column numbers, or a row with a panel beside it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::grid::{Layout, WATER, is_mark};

/// A sea has from `SMALLEST` to `LARGEST` rows and columns. Anything else is some other text.
pub const SMALLEST: usize = 4;
pub const LARGEST: usize = 30;
/// What may stand around cells. Some also stand for ships, where the letters run past Z.
pub const FRAMES: &str = "|[](){}<>,'\"";

/// A line that could be a row of a sea.
pub struct Row {
    pub number: Option<usize>,
    pub signs: Vec<char>,
    /// Whether its first sign may belong to its number, as in `3.`
    pub has_full_stop: bool,
}

impl Row {
    pub fn read(line: &str, columns: usize) -> Option<Row> {
        let (before, rest) = line.split_at(line.find(is_digit).unwrap_or(line.len()));
        let after = rest.trim_start_matches(is_digit);
        let number = rest[..rest.len() - after.len()].parse().ok();
        let number = number.filter(|number| *number < LARGEST);
        // The number stands on one side of the cells, and a label or an arrow may stand with it.
        let signs = std::cmp::max_by_key(signs(before), signs(after), Vec::len);
        let has_only_cells = signs
            .iter()
            .all(|&sign| is_cell(sign) || FRAMES.contains(sign));
        if signs.len() < SMALLEST || (number.is_none() && !has_only_cells) {
            return None;
        }
        if numbering(line, columns).len() >= columns {
            return None;
        }
        Some(Row {
            number,
            signs: up_to_a_number(signs, columns),
            has_full_stop: after.starts_with(". "),
        })
    }

    /// The signs that stand where its cells should be.
    fn cells(&self, columns: usize) -> impl Iterator<Item = char> {
        let signs = self.signs.iter().copied();
        signs.filter(|sign| !FRAMES.contains(*sign)).take(columns)
    }

    fn count(&self, columns: usize, is_counted: fn(char) -> bool) -> usize {
        self.cells(columns).filter(|&sign| is_counted(sign)).count()
    }

    /// Whether it has words or too few cells, compared with these rows beside it.
    pub fn is_text(&self, others: &[&Row], layout: Layout) -> bool {
        let columns = layout.columns;
        let mut has_small_ships = false;
        let mut have_dots = false;
        let mut are_longer = true;
        for row in others {
            has_small_ships |= row.count(columns, is_small_letter) > 0;
            have_dots |= row.count(columns, is_water) > 0;
            are_longer &=
                2 * row.count(columns, is_like_a_cell) > 3 * self.count(columns, is_like_a_cell);
        }
        let ships = 'A'..=layout.last_letter;
        let mut foreign_letters = BTreeSet::new();
        for sign in self.cells(columns) {
            let may_be_a_ship = ships.contains(&sign)
                || (has_small_ships && ships.contains(&sign.to_ascii_uppercase()));
            if sign.is_alphabetic() && !may_be_a_ship && !is_mark(sign) {
                foreign_letters.insert(sign);
            }
        }
        let has_words = foreign_letters.len() > 2 && self.count(columns, is_water) < SMALLEST;
        has_words || (have_dots && are_longer)
    }
}

fn signs(text: &str) -> Vec<char> {
    let signs = text
        .chars()
        .filter(|sign| !sign.is_whitespace() && !matches!(sign, '─'..='╿' | '\u{fe0f}'));
    signs.take(200).collect()
}

/// A row's number may stand on its right too, or start a second view of that row, which may show more.
fn up_to_a_number(mut signs: Vec<char>, columns: usize) -> Vec<char> {
    let Some(digit) = signs.iter().skip(columns).position(|sign| is_digit(*sign)) else {
        return signs;
    };
    let mut second = signs.split_off(columns + digit);
    second.retain(|sign| !is_digit(*sign));
    if second.len() <= signs.len() && second.len() >= columns && second.contains(&WATER) {
        for (sign, other) in signs.iter_mut().zip(second) {
            if *sign == WATER || is_mark(other) {
                *sign = other;
            }
        }
    }
    signs
}

/// The words of a panel to the right of a row's cells.
pub fn panel(line: &str, layout: Layout) -> Option<String> {
    let (last, cell) = line.match_indices(is_cell).nth(layout.columns - 1)?;
    let rest = line[last + cell.len()..].trim();
    // A second view of the row is no panel.
    let is_a_view =
        rest.matches(is_cell).count() >= layout.columns && !rest.contains(is_small_letter);
    (rest.matches(char::is_alphabetic).count() > 1 && !is_a_view || rest.contains(':'))
        .then(|| rest.into())
}

/// The words that share a line with the column numbers.
pub fn beside_the_numbers(line: &str) -> Option<String> {
    static NUMBERS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"([0-9][^\w\n]*){4,}").unwrap());
    let rest = NUMBERS.replace_all(line, " ");
    rest.contains(char::is_alphabetic)
        .then(|| rest.trim().into())
}

pub fn is_cell(sign: char) -> bool {
    sign.is_ascii_uppercase() || sign == WATER || is_mark(sign)
}

fn is_like_a_cell(sign: char) -> bool {
    is_cell(sign) || sign.is_ascii_lowercase()
}

fn is_water(sign: char) -> bool {
    sign == WATER
}

fn is_small_letter(sign: char) -> bool {
    sign.is_alphabetic() && !is_cell(sign)
}

fn is_digit(sign: char) -> bool {
    sign.is_ascii_digit()
}

/// The numbers that count up from 0 or 1 in a line, if there are enough to number columns.
pub fn numbering(line: &str, columns: usize) -> Range<usize> {
    let mut digits = String::new();
    for number in line.split(|sign| !is_digit(sign)) {
        let is_padded = number.len() == 2 && number.starts_with('0');
        digits += if is_padded { &number[1..] } else { number };
    }
    let (start, first) = match (digits.find("0123"), digits.find("1234")) {
        (Some(zero), Some(one)) if one < zero => (one, 1),
        (Some(zero), _) => (zero, 0),
        (None, Some(one)) => (one, 1),
        (None, None) => return 0..0,
    };
    let digits = &digits[start..];
    let whole = count_up(digits, first..LARGEST, |number| number.to_string());
    // The two digits of a number may stand one above the other, or only the last may be shown.
    let by_last_digit = count_up(digits, first..first + columns, |number| {
        (number % 10).to_string()
    });
    let by_first_digit = count_up(digits, first..first + columns, |number| {
        number.to_string()[..1].into()
    });
    first..first + whole.max(by_last_digit).max(by_first_digit)
}

/// How many of the numbers the digits start with, if each is spelt in this way.
fn count_up(mut digits: &str, numbers: Range<usize>, spelt: fn(usize) -> String) -> usize {
    let mut count = 0;
    for number in numbers {
        match digits.strip_prefix(&spelt(number)) {
            Some(rest) => digits = rest,
            None => break,
        }
        count += 1;
    }
    count
}
