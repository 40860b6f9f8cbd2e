//! Part 8: a parser turns each line into a command, or into an error with a sentence for the player.
//!
//! `ship_course play --example part8_parser`, or `cargo run --example part8_parser`

use ship_sinking::battleship::parser::Parser;
use ship_sinking::battleship::size::Size;

fn main() {
    let parser = Parser::new(Size::new(8, 5));
    for line in ["Fire (3, 4)", "0 1 v", "Q", "4 7", "B7", "3"] {
        match parser.parse(line) {
            Ok(command) => println!("{line:12} {command:?}"),
            Err(error) => println!("{line:12} {error}"),
        }
    }
}
