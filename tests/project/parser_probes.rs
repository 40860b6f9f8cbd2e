//! Each function gives some lines to a `Parser` for one board, and prints what it made of them.

use ship_sinking::battleship::parser::Parser;
use ship_sinking::battleship::size::Size;

fn parse_each(size: Size, lines: &[&str]) {
    let parser = Parser::new(size);
    for line in lines {
        print!("{line:?} is ");
        println!("{:?}", parser.parse(line));
    }
}

pub fn words(size: Size) {
    parse_each(size, &["auto", "map", "ships", "hint", "help", "quit", "q"]);
}

pub fn shots(size: Size) {
    parse_each(
        size,
        &[
            "3 4",
            "0 0",
            "3,4",
            "(3,4)",
            "(4, 1)",
            "fire 3 4",
            "fire(2,0)",
        ],
    );
}

pub fn places(size: Size) {
    parse_each(size, &["3 4 h", "0 1 v", "3,4,v", "(4, 1) h"]);
}

pub fn spelling(size: Size) {
    let parser = Parser::new(size);
    for (line, plain) in [
        ("MAP", "map"),
        ("Q", "q"),
        ("  help ", "help"),
        ("Fire 3 4", "fire 3 4"),
        (" 3   4 ", "3 4"),
        ("3\t4", "3 4"),
        ("3 4 V", "3 4 v"),
    ] {
        print!("{line:?} is the same command as {plain:?}: ");
        let command = parser.parse(line);
        println!("{}", command.is_ok() && command == parser.parse(plain));
    }
}

pub fn edges(size: Size) {
    let (right, bottom) = (size.width - 1, size.height - 1);
    for (x, y) in [(right, bottom), (right + 1, 0), (0, bottom + 1)] {
        parse_each(size, &[&format!("{x} {y}"), &format!("{x} {y} h")]);
    }
    parse_each(
        size,
        &[
            "-1 2",
            "2 -1 v",
            "fire 100 0",
            &format!("1 {}", "9".repeat(40)),
        ],
    );
}

pub fn errors(size: Size) {
    parse_each(
        size,
        &["3", "12", "fire 3", "3 h", "B7", "b 12", "fire B7", "B7 h"],
    );
    parse_each(
        size,
        &[
            "",
            " ",
            "fire",
            "h",
            "hello",
            "map 3",
            "3 4 5",
            "3 4 x",
            "3.5 4",
            "a b",
            "7b",
            "- 3",
            "--1 2",
            "+3 4",
            "3 x",
            "fire 3 4 h",
            "é",
            "日本 語",
        ],
    );
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    for (width, height) in [(9, 6), (5, 17)] {
        println!("On a board {width} wide and {height} high:");
        probe(Size::new(width, height));
        println!();
    }
}

/// The name of each probe's snapshot, and a function that prints its log.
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
