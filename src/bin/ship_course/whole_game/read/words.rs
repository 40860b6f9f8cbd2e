//! What the lines of a report say, in whatever words.

/// Small counts may be spelt out.
const NUMBER_WORDS: [(usize, &str); 13] = [
    (0, "zero"),
    (1, "one once first"),
    (2, "two twice second"),
    (3, "three thrice third"),
    (4, "four fourth"),
    (5, "five"),
    (6, "six"),
    (7, "seven"),
    (8, "eight"),
    (9, "nine"),
    (10, "ten"),
    (11, "eleven"),
    (12, "twelve twelfth dozen"),
];

/// The numbers in a line, in order.
pub fn numbers(line: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    for word in line.split(|sign: char| !sign.is_alphanumeric()) {
        for (number, names) in NUMBER_WORDS {
            if names.split(' ').any(|name| name.eq_ignore_ascii_case(word)) {
                numbers.push(number);
            }
        }
        let digits = word.split(|sign: char| !sign.is_ascii_digit());
        numbers.extend(digits.flat_map(str::parse::<usize>));
    }
    numbers
}

/// Whether the line has this letter on its own, as in `Ship C`, `[c]` or `ShipCwas hit`.
pub fn names_ship(line: &str, letter: char) -> bool {
    for (start, found) in line.match_indices(|sign: char| sign.eq_ignore_ascii_case(&letter)) {
        let (before, after) = (&line[..start], &line[start + found.len()..]);
        let ends_a_word = before.ends_with(char::is_uppercase)
            || (before.ends_with(char::is_lowercase) && found.starts_with(char::is_lowercase));
        // Chinese and Japanese have no case, and no spaces between words.
        let goes_on =
            after.starts_with(char::is_lowercase) || after.starts_with(char::is_uppercase);
        // A capital in the middle of a word was put there on purpose.
        let stands_out =
            before.ends_with(char::is_lowercase) && found.starts_with(char::is_uppercase);
        if !letter.is_alphabetic() || stands_out || !(ends_a_word || goes_on) {
            return true;
        }
    }
    false
}

/// Whether the line has one of these words, in either case.
pub fn has_word(line: &str, words: &[&str]) -> bool {
    let mut own = line.split(|sign: char| !sign.is_alphabetic());
    own.any(|own| words.iter().any(|word| word.eq_ignore_ascii_case(own)))
}

pub fn is_picture(sign: char) -> bool {
    sign >= '☀'
}

/// The line without digits and spaces, for comparing lines whose numbers may differ.
pub fn without_numbers(line: &str) -> String {
    line.replace(|sign: char| sign.is_ascii_digit() || sign == ' ', "")
}

/// A line's words and pictures, without its numbers, lone letters and punctuation.
/// A lone x stays, since it may tick a box. Two lines read alike if their outlines are equal.
pub fn outline(line: &str) -> String {
    let words = line.split(|sign: char| !sign.is_alphabetic() && !is_picture(sign));
    let words: Vec<&str> = words
        .filter(|word| word.len() > 1 || word.eq_ignore_ascii_case("x"))
        .collect();
    if words.is_empty() {
        // Such a line may still be a report, like ~~~ for a miss.
        return line.replace(|sign: char| sign.is_alphanumeric() || sign == ' ', "");
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_digits_and_in_words() {
        assert_eq!(
            numbers("Ship B: 2/4, its 2nd hit, at (10,07)"),
            [2, 4, 2, 10, 7]
        );
        assert_eq!(numbers("Hit twice! Someone has One shot."), [2, 1]);
        assert!(numbers("99999999999999999999999").is_empty());
    }

    #[test]
    fn a_ships_letter_stands_alone() {
        for line in [
            "Ship C was hit",
            "[C]",
            "ShipC: 2",
            "ShipCwas hit1times",
            "C2",
            "ship c",
            "命中C号船",
        ] {
            assert!(names_ship(line, 'C'), "{line}");
        }
        for line in ["Column?", "DIRECT HIT", "much", "ABC"] {
            assert!(!names_ship(line, 'C'), "{line}");
        }
        assert!(names_ship("Ship c", 'c') && !names_ship("much", 'c'));
    }

    #[test]
    fn reports_read_alike_whatever_their_ship_and_numbers() {
        assert_eq!(
            outline("(3, 4): ship A [##--] 2 hits!"),
            outline("(0,9): ship H [###] 3 hits")
        );
        assert_ne!(outline("Hit 💥"), outline("Hit 🔥"));
        assert_ne!(outline("[X] hit [ ] miss"), outline("[ ] hit [X] miss"));
        assert_ne!(outline("命中"), outline("击沉"));
        assert!(has_word("It SANK.", &["sunk", "sank"]) && !has_word("arrow", &["row"]));
    }
}
