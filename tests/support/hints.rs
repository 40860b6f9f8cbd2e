//! The hints that follow from what has happened, whichever function it has happened in.

pub const PRINTS: &str = "Use neither print! nor println!. To see a value while you work, use eprintln!. A function that talks writes to its parameter `output`.";
pub const READS_STDIN: &str = "Read from the parameter `input`, with console::ask. The answers are typed there, and not on stdin.";
pub const EXITS: &str =
    "Never call exit. Return a value, and let the caller decide what comes next.";
pub const TAKES_TOO_LONG: &str = "Look for a loop that never ends, or for work that is done again and again. Each round of a loop must change something.";
pub const CALLS_ITSELF: &str = "A function calls itself without end, or two call each other.";

/// The hint for a panic, by the words of its message and of its line of code.
pub fn for_panic(told: &str) -> Option<&'static str> {
    for (words, hint) in PANICS {
        if words.split('…').all(|piece| told.contains(piece)) {
            return Some(hint);
        }
    }
    None
}

/// The hint for a result that has the right words in the wrong form. `index` is that of its first wrong line.
pub fn for_form(due: &[String], own: &[String], index: usize) -> Option<&'static str> {
    let bare = |lines: &[String]| lines.concat().replace([' ', '\t'], "");
    if due.len() != own.len() && bare(due) == bare(own) {
        return Some(
            "Only a line break is missing or extra. writeln! ends its line by itself, and write! does not.",
        );
    }
    let (due, own) = (due.get(index)?, own.get(index)?);
    if due.replace(' ', "") == own.replace(' ', "") {
        Some("Only the spaces differ in this line.")
    } else if due.eq_ignore_ascii_case(own) {
        Some("Only capital and small letters differ in this line.")
    } else {
        None
    }
}

/// The first row that fits counts. In its words, `…` stands for any text.
const PANICS: &[(&str, &str)] = &[
    (
        "subtract with overflow",
        "A usize cannot go below 0. Compare the two numbers before you subtract, or add on the other side of the comparison instead.",
    ),
    (
        "with overflow",
        "The result is too large for its type. A u8 ends at 255, so count in a usize, and take the remainder with % before you convert.",
    ),
    (
        "the len is 0 ",
        "This list is empty, so it has no index at all. Look at its length first, or fill it with push or vec![value; count].",
    ),
    (
        "out of bounds…][",
        "An index runs from 0 to len - 1. Either this place is off the grid, so check first that both indexes are inside, or the grid lies the wrong way round. It is vec![vec![value; columns]; rows], and the row's index comes first.",
    ),
    (
        "out of bounds",
        "An index runs from 0 to len - 1. Check it before you use it, or call get, which gives None.",
    ),
    (
        "out of range for",
        "A slice must lie within its list. Look at the length first, and think of an empty list.",
    ),
    (
        "char boundary",
        "A text cannot be cut at any byte, since a letter such as é takes several. Go through it with .chars().",
    ),
    (
        "empty range",
        "There is nothing to draw from. 0..n is empty if n is 0, so check that first, or use 0..=n if n itself is allowed.",
    ),
    (
        "divisor of zero",
        "The number after % is 0 here. Deal with the empty case first.",
    ),
    (
        "divide by zero",
        "The number after / is 0 here. Deal with the empty case first.",
    ),
    (
        "Option::unwrap",
        "unwrap panics on None. If None may happen here, handle it with `match` or `if let`. If it should not, find out which wrong value has led to it.",
    ),
    (
        "Result::unwrap",
        "unwrap panics on an error. If this one may happen, handle it with `match`, or pass it on with `?`. If it should not, find out which wrong value has led to it.",
    ),
    (
        ".expect(",
        "expect panics on None or an error, and that can happen here. Handle it with `match`, or pass it on with `?`.",
    ),
];
