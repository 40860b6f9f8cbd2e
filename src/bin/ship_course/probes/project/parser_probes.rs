//! Each probe gives some lines to a `Parser` for one board, and writes down what it makes of them.

use ship_sinking::battleship::parser::{ParseError, Parser};
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{call, gives, shows};

fn new_text(size: Size) -> String {
    format!("Parser::new(Size::new({}, {}))", size.width, size.height)
}

fn parse_text(size: Size, line: &str) -> String {
    format!("let parser = {};\nparser.parse({line:?})", new_text(size))
}

fn parse_each(size: Size, lines: &[&str]) {
    for line in lines {
        call("Parser::parse", &parse_text(size, line));
        gives(Parser::new(size).parse(line));
    }
}

pub fn words(size: Size) {
    call("Parser::new", &new_text(size));
    Parser::new(size);
    parse_each(size, &["auto", "map", "ships", "hint", "help", "quit", "q"]);
}

pub fn shots(size: Size) {
    parse_each(size, &["3 4", "0 0", "3,4", "(3,4)", "(2, 1)"]);
    parse_each(size, &["fire 3 4", "fire(2,0)"]);
}

pub fn places(size: Size) {
    parse_each(size, &["3 4 h", "0 1 v", "3,4,v", "(2, 1) h"]);
}

pub fn spelling(size: Size) {
    for (line, plain) in [
        ("MAP", "map"),
        ("Q", "q"),
        ("  help ", "help"),
        ("Fire 3 4", "fire 3 4"),
        (" 3   4 ", "3 4"),
        ("3\t4", "3 4"),
        ("3 4 V", "3 4 v"),
    ] {
        call("Parser::parse", &parse_text(size, line));
        let parser = Parser::new(size);
        let command = parser.parse(line);
        // Other checks say which command the plain line is.
        if command.is_ok() && command == parser.parse(plain) {
            shows(format!("the same command as for {plain:?}"));
        } else {
            gives(command);
        }
    }
}

pub fn edges(size: Size) {
    // This point is far off any board, and its error then shows which size the parser has kept.
    call("Parser::parse", &parse_text(size, "100 100"));
    let far = Parser::new(size).parse("100 100");
    match far {
        Err(ParseError::OffBoard(_)) => shows("Err(OffBoard(..))"),
        _ => gives(far),
    }
    call("Parser::new or Parser::parse", &parse_text(size, "100 100"));
    gives(far);

    let (right, bottom) = (size.width - 1, size.height - 1);
    for (x, y) in [(right, bottom), (right + 1, 0), (0, bottom + 1)] {
        parse_each(size, &[&format!("{x} {y}"), &format!("{x} {y} h")]);
    }
    let huge = format!("1 {}", "9".repeat(40));
    parse_each(size, &["fire 100 0", "-1 2", "2 -1 v", &huge]);
}

pub fn errors(size: Size) {
    parse_each(size, &["3", "12", "fire 3", "3 h"]);
    parse_each(size, &["B7", "b 12", "fire B7", "B7 h"]);
    parse_each(size, &["", " ", "fire", "h", "hello", "map 3"]);
    parse_each(size, &["3 4 5", "3 4 x", "3.5 4", "a b", "7b", "3 x"]);
    parse_each(size, &["- 3", "--1 2", "+3 4", "fire 3 4 h"]);
    parse_each(size, &["é", "日本 語"]);
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    probe(Size::new(9, 6));
    probe(Size::new(5, 17));
}

/// The name of each probe's snapshot, and the function that runs it.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_parser_words", || run(words)),
        ("project_parser_shots", || run(shots)),
        ("project_parser_places", || run(places)),
        ("project_parser_spelling", || run(spelling)),
        ("project_parser_edges", || run(edges)),
        ("project_parser_errors", || run(errors)),
    ]
}
