//! The forms of code that are usually a beginner's mistake. They only choose a hint, and never fail a check.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::Suspect;

/// The first pattern that is found counts.
#[rustfmt::skip]
const PATTERNS: &[(Suspect, &str)] = &[
    (Suspect::LeavesTheLoop, r"for [^{]*\{\s*if [^{]*\{\s*return [^;]*;\s*\} else \{\s*(?<line>return)"),
    (Suspect::ChangesACopy, r"let mut \w+ = self\.[^;]*(\.clone\(\)|\]);"),
    (Suspect::SwapsTheAxes, r"self\.x\w* = y;|self\.y\w* = x;|set_x_position\(y\)|set_y_position\(x\)|\(y, x\)"),
    (Suspect::SwapsTheAxes, r"\brow: column\b|\bcolumn: row\b|new\(column, row\b"),
    (Suspect::SwapsTheAxes, r"\bx (in|=) [^;{]*0\.\.=?[\w.]*height\b|\by (in|=) [^;{]*0\.\.=?[\w.]*width\b"),
    (Suspect::RangeTooShort, r"0\.\.[\w.()]+ - 1\s*[){]|for _ in 1\.\.\w"),
    (Suspect::RangeTooLong, r"0\.\.=[\w.]*\b(len|size|length|rows|columns|width|height|ships)(\(\))?\s*[){]"),
    (Suspect::RemainderFirst, r"\w \+ \w+ % "),
    (Suspect::BracesInAText, r#"String::from\("[^"]*\{\w+\}|\{\w+\}[^"\n]*"\.to_string\(\)"#),
    (Suspect::OrInPlaceOfAnd, r"\b(row|x) < [\w.()]+ \|\| [\w.]*\b(column|y) < "),
    (Suspect::CapitalAfterLowercase, r#"lowercase\(\) == "[A-Z]"#),
];

static REGEXES: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let patterns = PATTERNS.iter();
    patterns
        .map(|(_, pattern)| Regex::new(pattern).unwrap())
        .collect()
});

/// Each suspect piece of the code, with the number of its line.
pub fn find(code: &str) -> Vec<(Suspect, usize)> {
    let mut found = Vec::new();
    for ((suspect, _), regex) in PATTERNS.iter().zip(REGEXES.iter()) {
        for piece in regex.captures_iter(code) {
            let start = piece.name("line").unwrap_or(piece.get_match()).start();
            let so_far = format!("{}.", &code[..start]);
            if !so_far.lines().last().unwrap_or("").contains("//") {
                found.push((suspect.clone(), so_far.lines().count()));
            }
        }
    }
    for (index, line) in code.lines().enumerate() {
        let words: Vec<&str> = line.split_whitespace().collect();
        if matches!(words[..], ["let", new, "=", old, "+" | "-", ..] if new == old) {
            found.push((Suspect::Shadows, index + 1));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{assignments, reference};

    #[test]
    fn each_form_is_found_on_its_line() {
        for (suspect, code) in [
            (
                Suspect::LeavesTheLoop,
                "for a in b { if a { return 1; } else {\nreturn 2; } }",
            ),
            (
                Suspect::ChangesACopy,
                "\nlet mut cell = self.cells[y][x].clone();",
            ),
            (Suspect::SwapsTheAxes, "\nself.x_position = y;"),
            (Suspect::SwapsTheAxes, "\nPosition::new(column, row)"),
            (Suspect::SwapsTheAxes, "\nfor x in 0..size.height {"),
            (
                Suspect::RangeTooShort,
                "\nrng.random_range(0..sea.rows() - 1)",
            ),
            (
                Suspect::RangeTooLong,
                "// 0..=size {\nfor step in 0..=ship.size() {",
            ),
            (Suspect::RemainderFirst, "\nself.next + 1 % count"),
            (Suspect::BracesInAText, "\nString::from(\"Your {name}\")"),
            (
                Suspect::OrInPlaceOfAnd,
                "\nrow < self.rows() || at.column < 3",
            ),
            (
                Suspect::CapitalAfterLowercase,
                "\nline.to_lowercase() == \"Y\"",
            ),
            (Suspect::Shadows, "\nlet misses = misses + 1;"),
        ] {
            assert_eq!(find(code), [(suspect, 2)], "{code}");
        }
    }

    #[test]
    fn nothing_in_the_model_answer_is_suspect() {
        for path in assignments::ALL.iter().flat_map(|one| one.editable()) {
            assert_eq!(find(&reference::text(path)), [], "{path}");
        }
    }
}
