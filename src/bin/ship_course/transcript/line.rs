//! What one line could be: a row of a sea, its column numbers, or a row with a panel beside it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::WATER;

/// With fewer rows or columns than the first, or more than the second, it is some other text.
pub const SMALLEST: usize = 5;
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
    fn start(&self, columns: usize) -> impl Iterator<Item = char> {
        let signs = self.signs.iter().copied();
        signs.filter(|sign| !FRAMES.contains(*sign)).take(columns)
    }

    pub fn dots(&self, columns: usize) -> usize {
        self.start(columns).filter(|&sign| sign == WATER).count()
    }

    /// Whether it has words where cells should be, or next to no cells beside rows that have dots.
    pub fn is_text(&self, columns: usize, has_dots: bool) -> bool {
        let is_foreign = |sign: &char| {
            sign.is_alphabetic() && !matches!(sign.to_ascii_lowercase(), 'a'..='h' | 'x')
        };
        let letters: BTreeSet<char> = self.start(columns).filter(is_foreign).collect();
        let is_own = |sign: &char| is_cell(*sign) || sign.is_ascii_lowercase();
        let cells = self.start(columns).filter(is_own).count();
        (letters.len() > 2 && self.dots(columns) < 4) || (has_dots && cells < 4)
    }
}

pub fn row(line: &str, columns: usize) -> Option<Row> {
    let (before, rest) = line.split_at(line.find(is_digit).unwrap_or(line.len()));
    let (number, after) = rest.split_at(rest.find(|sign| !is_digit(sign)).unwrap_or(rest.len()));
    let number = number.parse().ok().filter(|number| *number < LARGEST);
    // The number stands on one side of the cells, and a label or an arrow may stand with it.
    let signs = std::cmp::max_by_key(signs(before), signs(after), Vec::len);
    let is_row = number.is_some()
        || signs
            .iter()
            .all(|&sign| is_cell(sign) || FRAMES.contains(sign));
    (is_row && signs.len() >= SMALLEST && numbering(line).is_empty()).then(|| Row {
        number,
        signs: up_to_a_number(signs, columns),
        has_full_stop: after.starts_with(". "),
    })
}

fn signs(text: &str) -> Vec<char> {
    let is_sign = |sign: &char| !sign.is_whitespace() && !matches!(sign, '─'..='╿' | '\u{fe0f}');
    text.chars().filter(is_sign).take(200).collect()
}

/// A row's number may stand on its right too, or start a second view of that row, which may show more.
fn up_to_a_number(mut signs: Vec<char>, columns: usize) -> Vec<char> {
    let Some(digit) = signs.iter().skip(columns).position(|sign| is_digit(*sign)) else {
        return signs;
    };
    let mut second = signs.split_off(columns + digit);
    second.retain(|sign| !is_digit(*sign));
    if second.len() == signs.len() && second.contains(&WATER) {
        let open = signs
            .iter_mut()
            .zip(second)
            .filter(|(sign, _)| **sign == WATER);
        open.for_each(|(sign, other)| *sign = other);
    }
    signs
}

/// The words of a panel to the right of a row's cells.
pub fn panel(line: &str, columns: usize) -> Option<&str> {
    let (last, cell) = line.match_indices(is_cell).nth(columns - 1)?;
    let rest = line[last + cell.len()..].trim();
    let has_words = rest.contains(|sign: char| sign.is_alphabetic() && !is_cell(sign));
    (has_words || rest.contains(|sign: char| ('I'..='W').contains(&sign))).then_some(rest)
}

pub fn is_cell(sign: char) -> bool {
    sign.is_ascii_uppercase() || ".*x".contains(sign)
}

fn is_digit(sign: char) -> bool {
    sign.is_ascii_digit()
}

/// The numbers that count up from 0 or 1 in a line, if there are enough to number columns.
pub fn numbering(line: &str) -> Range<usize> {
    let numbers = line
        .split(|sign| !is_digit(sign))
        .filter(|digits| !digits.is_empty());
    let unpadded = |digits: &str| match digits.as_bytes() {
        [b'0', _] => digits[1..].to_string(),
        _ => digits.to_string(),
    };
    let digits: String = numbers.map(unpadded).collect();
    let (Some(start), first) = digits
        .find("01234")
        .map_or((digits.find("12345"), 1), |start| (Some(start), 0))
    else {
        return 0..0;
    };
    let (mut rest, mut next) = (&digits[start..], first);
    while let Some(after) = rest.strip_prefix(&next.to_string()) {
        (rest, next) = (after, next + 1);
    }
    first..next + usize::from((first, next) == (1, 10) && matches!(rest, "0" | "1"))
}
