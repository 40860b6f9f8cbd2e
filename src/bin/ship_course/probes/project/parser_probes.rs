//! Each probe gives some lines to a `Parser` for one board, and writes down what it makes of them.

use ship_sinking::battleship::parser::{ParseError, Parser};
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{case, gives, tries};

fn parse_each(size: Size, lines: &[&str]) {
    for line in lines {
        parse_line(size, line);
    }
}

fn parse_line(size: Size, line: &str) {
    case("parse_line", &[&size, &line]);
    tries("Parser::new");
    let parser = Parser::new(size);
    tries("Parser::parse");
    gives(parser.parse(line));
}

pub fn words(size: Size) {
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
        same_command(size, line, plain);
    }
}

/// The two lines must give the same command. Other checks test which command `plain` gives.
fn same_command(size: Size, line: &str, plain: &str) {
    case("same_command", &[&size, &line, &plain]);
    tries("Parser::parse");
    let parser = Parser::new(size);
    gives(parser.parse(line).err());
    gives(parser.parse(line) == parser.parse(plain));
}

pub fn edges(size: Size) {
    far_point(size);
    let (right, bottom) = (size.width - 1, size.height - 1);
    for ending in ["", " h"] {
        parse_line(size, &format!("{right} {bottom}{ending}"));
        off_the_board(size, &format!("{} 0{ending}", size.width));
        off_the_board(size, &format!("0 {}{ending}", size.height));
    }
    let huge = format!("1 {}", "9".repeat(40));
    for line in ["fire 100 0", "-1 2", "2 -1 v", &huge] {
        off_the_board(size, line);
    }
}

/// This point is far off any board, and its error then shows which size the parser has kept.
fn far_point(size: Size) {
    case("far_point", &[&size]);
    use ParseError::OffBoard;
    tries("Parser::parse");
    let parser = Parser::new(size);
    let result = parser.parse("100 100");
    gives(matches!(result, Err(OffBoard(_))));
    tries("Parser::new or Parser::parse");
    gives(result);
}

#[allow(unused_imports)] // Three enums have an `OffBoard`, so the pasted case must say which it means.
fn off_the_board(size: Size, line: &str) {
    case("off_the_board", &[&size, &line]);
    use ParseError::OffBoard;
    tries("Parser::parse");
    let parser = Parser::new(size);
    let result = parser.parse(line);
    gives(result);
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
