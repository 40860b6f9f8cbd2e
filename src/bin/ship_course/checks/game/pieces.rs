//! Cuts a program's output into seas, prompts and messages, forgiving their wording and layout.
//!
//! Only the `wording` and `sea` checks look at the exact text. That is why a typo costs once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::run::without_colours;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Greeting,
    Goal,
    ModePrompt,
    RowPrompt,
    ColumnPrompt,
    Complaint,
    Repeat,
    Miss,
    HitCount,
    Hit,
    Destroyed,
    Won,
    Lost,
    Quit,
    Sea,
    Blank,
    Unknown,
}

use Kind::*;

/// Each kind of text: what it resembles, and words that give it away. The first such word decides.
const TEXTS: [(Kind, &str, &str); 14] = [
    (Greeting, "welcome to the ship sinking game!", "welcome"),
    (Goal, "destroy # ships before you miss # times.", "before"),
    (Repeat, "you have already fired there.", "already"),
    (
        Won,
        "you destroyed # ships with # shots: you won!",
        "won win congratulations",
    ),
    (
        Lost,
        "sorry, you have accumulated # misses out of # shots: you lost!",
        "lost lose accumulated",
    ),
    (Quit, "quitting early! # shots were used.", "quitting early"),
    (
        ModePrompt,
        "hide the ships? (y = play mode, n = cheat mode): ",
        "hide mode",
    ),
    (RowPrompt, "row (#-#, q to quit): ", "row"),
    (ColumnPrompt, "column (#-#, q to quit): ", "column col"),
    (
        Complaint,
        "please enter a whole number from # to #, or q.",
        "please invalid number",
    ),
    (
        Miss,
        "no ship was hit. that is miss # of #.",
        "miss missed misses no",
    ),
    (HitCount, "ship a has been hit # times.", "times time hits"),
    (Destroyed, "a ship was destroyed!", "destroyed sunk sank"),
    (Hit, "a ship was hit!", "hit"),
];
pub const KINDS_OF_TEXT: usize = TEXTS.len();

static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:[^:>?(]{1,60}\??\s*\([^():]*\)[\s:>?=-]*|[^:>?]{0,80}[:>?]+\s*)").unwrap()
});

impl Kind {
    pub fn is_prompt(self) -> bool {
        matches!(self, ModePrompt | RowPrompt | ColumnPrompt)
    }

    pub fn is_report(self) -> bool {
        matches!(self, Repeat | Miss | HitCount | Hit | Destroyed)
    }

    pub fn is_ending(self) -> bool {
        matches!(self, Won | Lost | Quit)
    }
}

#[derive(Clone)]
pub struct Piece {
    pub kind: Kind,
    pub text: String,
    /// A sea's cells, row by row.
    pub cells: Vec<Vec<char>>,
}

impl Piece {
    fn new(kind: Kind, text: &str) -> Piece {
        Piece {
            kind,
            text: text.to_string(),
            cells: Vec::new(),
        }
    }

    pub fn numbers(&self) -> Vec<&str> {
        let parts = self.text.split(|letter: char| !letter.is_ascii_digit());
        parts.filter(|part| !part.is_empty()).collect()
    }
}

pub fn cut(output: &str) -> Vec<Piece> {
    let plain = without_colours(output);
    let mut pieces = Vec::new();
    if plain != output {
        pieces.push(Piece::new(
            Unknown,
            "(terminal escapes, which are left out below)",
        ));
    }
    for line in plain.trim_start_matches('\u{feff}').trim_end().lines() {
        let mut rest = line.trim_end();
        while let Some(prompt) = PROMPT.find(rest).filter(|_| cells_of(rest).is_none()) {
            let kind = kind_of(prompt.as_str());
            let is_unknown_prompt =
                kind == Unknown && prompt.as_str().trim_end().ends_with([':', '>']);
            if !kind.is_prompt() && !is_unknown_prompt {
                break;
            }
            let words = prompt.as_str().trim_end();
            rest = &rest[words.len()..];
            // Trailing spaces never count: any number is as good as one, and so is a line's end.
            let space = if rest.is_empty() || rest.starts_with(' ') {
                " "
            } else {
                ""
            };
            pieces.push(Piece::new(kind, &format!("{words}{space}")));
            rest = if is_labels(rest) {
                &rest[space.len()..]
            } else {
                rest.trim_start()
            };
        }
        let is_grid = is_labels(rest) || (cells_of(rest).is_some() && rest.contains(' '));
        let kind = match rest {
            "" => Blank,
            _ if is_grid => Unknown,
            _ => kind_of(rest),
        };
        pieces.push(Piece::new(kind, rest));
    }
    join_seas(pieces)
}

/// The same few texts come again and again, and comparing them is slow.
fn kind_of(text: &str) -> Kind {
    const MOST_KNOWN: usize = 2_000;
    thread_local!(static KNOWN: RefCell<HashMap<String, Kind>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if known.len() > MOST_KNOWN {
            known.clear();
        }
        let start: String = text.chars().take(100).collect();
        *known.entry(start).or_insert_with_key(|text| classify(text))
    })
}

fn classify(text: &str) -> Kind {
    let lower = text.to_lowercase();
    let masked: String = lower
        .chars()
        .map(|letter| if letter.is_ascii_digit() { '#' } else { letter })
        .collect();
    let masked = masked.replace("##", "#");
    let likeness = TEXTS.iter().map(|(kind, sample, _)| {
        (
            strsim::normalized_damerau_levenshtein(sample, &masked),
            *kind,
        )
    });
    let (likeness, nearest) = likeness
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or((0.0, Unknown));
    let words: Vec<&str> = lower
        .split(|letter: char| !letter.is_alphabetic())
        .collect();
    let is_sentence = text.ends_with(['.', '!']);
    let by_word = TEXTS
        .iter()
        .filter(|(kind, ..)| !(is_sentence && kind.is_prompt()))
        .find(|(_, _, signs)| signs.split(' ').any(|sign| words.contains(&sign)));
    match by_word {
        _ if likeness >= 0.8 => nearest,
        Some((kind, ..)) => *kind,
        None if likeness >= 0.55 => nearest,
        None => Unknown,
    }
}

const SIDES: std::ops::RangeInclusive<usize> = 5..=15;

fn is_labels(line: &str) -> bool {
    let digits = line.chars().filter(char::is_ascii_digit).count();
    digits >= *SIDES.start()
        && line
            .chars()
            .all(|letter| letter.is_ascii_digit() || " \t|".contains(letter))
}

/// The cells of a line that looks like a row of the sea.
fn cells_of(line: &str) -> Option<Vec<char>> {
    let is_label = |letter: char| letter.is_ascii_digit() || letter == ':';
    let row = line.trim_start().trim_start_matches(is_label);
    let is_gap = |letter: char| letter.is_whitespace() || "|[]".contains(letter);
    let cells: Vec<char> = row
        .chars()
        .filter(|&letter| !is_gap(letter))
        .take(SIDES.end() + 1)
        .collect();
    if !SIDES.contains(&cells.len()) || is_labels(line) {
        return None;
    }
    let words = row.split(is_gap).filter(|word| !word.is_empty()).count();
    (words == cells.len() || words == 1 && !line.ends_with([':', '>', '?'])).then_some(cells)
}

/// Turns each run of equally long rows, with the column numbers above it, into one piece.
fn join_seas(lines: Vec<Piece>) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut rest = &lines[..];
    while let Some(first) = rest.first() {
        let width = cells_of(&first.text).map(|cells| cells.len());
        let rows = rest
            .iter()
            .map_while(|line| cells_of(&line.text).filter(|cells| Some(cells.len()) == width));
        let cells: Vec<Vec<char>> = rows.take(*SIDES.end()).collect();
        if cells.len() < *SIDES.start() {
            pieces.push(first.clone());
            rest = &rest[1..];
            continue;
        }
        let (rows, after) = rest.split_at(cells.len());
        let labels = pieces.pop_if(|line| is_labels(&line.text));
        let lines: Vec<&str> = labels
            .iter()
            .chain(rows)
            .map(|line| line.text.as_str())
            .collect();
        pieces.push(Piece {
            kind: Sea,
            text: lines.join("\n"),
            cells,
        });
        rest = after;
    }
    pieces
}
