//! Text from students and instructors: decoding it, and keeping it text.

use encoding_rs::{Encoding, WINDOWS_1252};

/// Decodes a file as editors save it: UTF-8, UTF-16 with a byte-order mark, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let text = match (Encoding::for_bom(bytes), str::from_utf8(bytes)) {
        (Some((encoding, _)), _) => encoding.decode(bytes).0,
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => WINDOWS_1252.decode(bytes).0,
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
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

/// As [`printable`], and on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// Drops what never counts in a log: the kind of line end, and trailing spaces.
pub fn tidy(text: &str) -> String {
    let lines = text.trim_end().lines();
    lines.map(|line| format!("{}\n", line.trim_end())).collect()
}

/// Sets a quoted text off from the words around it.
pub fn indented(text: &str) -> String {
    let indent = |line: &str| format!("    {line}").trim_end().to_string() + "\n";
    text.lines().map(indent).collect()
}

/// A name such as `step-1` is never broken.
fn width() -> textwrap::Options<'static> {
    textwrap::Options::new(80).word_splitter(textwrap::WordSplitter::NoHyphenation)
}

/// A labelled sentence, broken to fit a terminal.
pub fn labelled(label: &str, sentence: &str) -> String {
    let options = width().subsequent_indent("      ");
    textwrap::fill(&format!("{label} {sentence}"), options) + "\n"
}

/// Puts each [`labelled`] sentence back on one line, for a page that breaks its own.
pub fn unwrapped(text: &str) -> String {
    let (mut joined, mut is_in_sentence) = (String::new(), false);
    for line in text.lines() {
        match line.strip_prefix("      ").filter(|_| is_in_sentence) {
            Some(rest) => joined += &format!(" {rest}"),
            None => {
                is_in_sentence = ["Rule: ", "Hint: ", "Edit "]
                    .iter()
                    .any(|label| line.starts_with(label));
                joined += &format!("\n{line}");
            }
        }
    }
    joined.trim_start_matches('\n').into()
}

/// The names and numbers in a piece of code.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    let pieces = code.split(|sign: char| !sign.is_alphanumeric() && sign != '_');
    pieces.filter(|word| !word.is_empty())
}

/// A count with its noun.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of a line that may be of any length.
pub fn shortened(line: &str, most: usize) -> String {
    match line.char_indices().nth(most) {
        Some((length, _)) => format!("{} ...", &line[..length]),
        None => line.into(),
    }
}

/// A sentence, broken to fit a terminal.
pub fn wrapped(sentence: &str) -> String {
    textwrap::fill(sentence, width()) + "\n"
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
