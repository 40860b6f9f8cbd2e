//! Reads and writes the text of one cell, allowing for what spreadsheets do to it.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use regex::Regex;

use crate::files::text;

/// In `1,000` and `12.125`, the sign may be a decimal point, or may stand for thousands.
static AMBIGUOUS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$").unwrap());
/// Matches `1000.5` and `1000,5`.
static UNGROUPED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[+-]?[0-9]*([.,][0-9]*)?$").unwrap());
/// Matches `1,000.5`.
static GROUPED_BY_COMMAS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[+-]?[0-9]{1,3}(,[0-9]{3})+(\.[0-9]*)?$").unwrap());
/// Matches `1.000,5`.
static GROUPED_BY_POINTS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[+-]?[0-9]{1,3}(\.[0-9]{3})+(,[0-9]*)?$").unwrap());

/// Reads a number as any country writes it. `most` is the largest that could be meant:
/// `1,000` is read as 1 if a thousand is too much, and is refused otherwise.
pub fn number(text: &str, most: f64) -> Result<f64> {
    let plain = text.replace(|sign: char| sign.is_whitespace() || "'’".contains(sign), "");
    let plain = plain.replace(['−', '–'], "-");
    if as_thousands(&plain).is_some_and(|number| number.abs() <= most) {
        bail!("{text:?} can be read in two ways. Write it without a thousands separator");
    }
    parse(&plain).with_context(|| format!("{text:?} is not a number"))
}

/// The larger of the two values that an ambiguous number may have.
fn as_thousands(text: &str) -> Option<f64> {
    if !AMBIGUOUS.is_match(text) {
        return None;
    }
    text.replace(['.', ','], "").parse().ok()
}

fn parse(text: &str) -> Option<f64> {
    if UNGROUPED.is_match(text) {
        text.replace(',', ".").parse().ok()
    } else if GROUPED_BY_COMMAS.is_match(text) {
        text.replace(',', "").parse().ok()
    } else if GROUPED_BY_POINTS.is_match(text) {
        text.replace('.', "").replace(',', ".").parse().ok()
    } else {
        None
    }
}

/// An id without what a spreadsheet may change: `004711`, `4,711` and `4711.0` are all `4711`.
pub fn id(text: &str) -> String {
    let text = text.trim().trim_start_matches('\'');
    match as_thousands(text).or(number(text, 0.0).ok()) {
        // An `f64` would lose the last digits of a longer number.
        Some(number) if number.fract() == 0.0 && number.abs() < 1e15 => number.to_string(),
        _ => text.to_lowercase(),
    }
}

/// Puts a `'` before text that a spreadsheet would run as a formula.
pub fn never_a_formula(text: &str) -> String {
    let mut safe = String::new();
    // Some spreadsheets start a new cell at each `;`.
    for part in text::one_line(text).split_inclusive(';') {
        let start = part.trim_start_matches([' ', '"']);
        if start.starts_with(['=', '+', '-', '@']) {
            safe.push('\'');
        }
        safe += part;
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_as_any_country_writes_it() {
        for (text, value) in [
            ("12,5", 12.5),
            ("+.5", 0.5),
            ("− 2", -2.0),
            ("12.125", 12.125),
            ("1.000,50", 1000.5),
            ("1,000.00", 1000.0),
            ("1\u{a0}000", 1000.0),
        ] {
            assert_eq!(number(text, 2000.0).unwrap(), value);
        }
        for text in ["", "-", "1,000", "5%", "nan", "1e3", "1.2.3", "3/4"] {
            assert!(number(text, 2000.0).is_err(), "{text}");
        }
    }

    #[test]
    fn an_id_survives_a_spreadsheet() {
        for text in ["4711", "004711", "4,711", "4711.0", "4.711,00", "'4711"] {
            assert_eq!(id(text), "4711");
        }
        assert_eq!(id("Ab-1"), "ab-1");
    }
}
