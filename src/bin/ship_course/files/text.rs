//! Decodes text from students and instructors, and makes it safe to print.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Decodes a file as editors and spreadsheets save it.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = encoding_of(bytes).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding that a byte-order mark names, or else the likeliest one.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and words in plain ASCII tell it nothing.
    let words = bytes.split_inclusive(u8::is_ascii_whitespace);
    for word in words.filter(|word| !word.is_ascii()).take(1_000) {
        detector.feed(word, false);
    }
    detector.guess(None, Utf8Detection::Deny)
}

/// Spells out every character that would steer a terminal. Newlines and tabs stay.
pub fn printable(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (letter.is_control() && letter != '\n' && letter != '\t') {
            plain.extend(letter.escape_default());
        } else {
            plain.push(letter);
        }
    }
    plain
}

/// Makes a text printable, and puts it on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// Drops what never counts in a log: the kind of line end, and trailing spaces.
pub fn tidy(text: &str) -> String {
    let lines = text.trim_end().lines();
    lines.map(|line| format!("{}\n", line.trim_end())).collect()
}

/// The first lines of a text, none of them overlong.
pub fn first_lines(text: &str, most: usize) -> String {
    let lines = text.lines().take(most);
    lines.map(|line| shortened(line, 400) + "\n").collect()
}

/// The names and numbers in a piece of code.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|sign: char| !sign.is_alphanumeric() && sign != '_')
        .filter(|word| !word.is_empty())
}

/// Whether the text contains each piece of `words`. A `…` separates the pieces.
pub fn has_all(text: &str, words: &str) -> bool {
    words.split('…').all(|piece| text.contains(piece))
}

/// A count with its noun.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The start of a line that may be of any length.
pub fn shortened(line: &str, most: usize) -> String {
    match line.char_indices().nth(most) {
        Some((length, _)) => format!("{} ...", &line[..length]),
        None => line.into(),
    }
}

/// A word that is safe to paste into a shell.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or(String::new(), String::from)
}

/// The name that was most likely meant.
pub fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> &'a str {
    let nearest =
        names.min_by_key(|name| (!name.starts_with(typed), strsim::levenshtein(name, typed)));
    nearest.unwrap_or_default()
}
