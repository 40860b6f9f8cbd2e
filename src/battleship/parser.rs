//! The `Parser` class.

use std::error::Error;
use std::fmt;

use crate::battleship::size::Size;

/// What a typed line asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// `3 4`, `3,4`, `(3,4)` or `fire 3 4`.
    Fire {
        /// The column.
        x: usize,
        /// The row.
        y: usize,
    },
    /// `3 4 h` or `3 4 v`.
    Place {
        /// The column of the ship's upper-left cell.
        x: usize,
        /// The row of that cell.
        y: usize,
        /// Whether the ship runs to the right.
        is_horizontal: bool,
    },
    /// `auto`: place the remaining ships.
    Auto,
    /// `map`: show both boards.
    Map,
    /// `ships`: list both fleets.
    Ships,
    /// `hint`: show where the enemy's ships probably are.
    Hint,
    /// `help`: list the commands.
    Help,
    /// `quit` or `q`.
    Quit,
}

/// Why a line is not a command. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseError {
    /// One number, where two are needed.
    HalfAPoint,
    /// A letter and a number, as in `B7`.
    LetterAndNumber,
    /// A point that is not on a board of this size.
    OffBoard(Size),
    /// Anything else.
    Unknown,
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ParseError::HalfAPoint => write!(formatter, "A point needs two numbers."),
            ParseError::LetterAndNumber => write!(formatter, "Columns have numbers, not letters."),
            ParseError::OffBoard(size) => {
                let (x, y) = (size.width.saturating_sub(1), size.height.saturating_sub(1));
                write!(
                    formatter,
                    "That is off the board: x is 0 to {x}, and y is 0 to {y}."
                )
            }
            ParseError::Unknown => write!(formatter, "That is not a command."),
        }
    }
}

impl Error for ParseError {}

/// Turns typed lines into commands, for a board of one size.
///
/// ```
/// use ship_sinking::battleship::parser::{Command, ParseError, Parser};
/// use ship_sinking::battleship::size::Size;
///
/// let parser = Parser::new(Size::new(15, 15));
/// assert_eq!(parser.parse("Fire (3, 4)"), Ok(Command::Fire { x: 3, y: 4 }));
/// assert_eq!(parser.parse("3"), Err(ParseError::HalfAPoint));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Parser {
    size: Size,
}

impl Parser {
    /// A parser that accepts only points on a board of this size.
    pub fn new(size: Size) -> Parser {
        Parser { size }
    }

    /// Reads a one-word command, a shot (`3 4` or `fire 3 4`) or a place (`3 4 h` or `3 4 v`).
    /// Letter case and extra spaces do not matter. Commas and round brackets count as spaces.
    /// A number is one or more digits, after at most one minus sign.
    ///
    /// # Errors
    ///
    /// Returns `OffBoard` for two numbers that are off the board, even negative or huge ones,
    /// `HalfAPoint` for one number, `LetterAndNumber` for `B7`, `b 12` and the like, and `Unknown`
    /// for anything else.
    pub fn parse(&self, line: &str) -> Result<Command, ParseError> {
        let line = line.to_lowercase().replace(['(', ')', ','], " ");
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            ["auto"] => Ok(Command::Auto),
            ["map"] => Ok(Command::Map),
            ["ships"] => Ok(Command::Ships),
            ["hint"] => Ok(Command::Hint),
            ["help"] => Ok(Command::Help),
            ["quit" | "q"] => Ok(Command::Quit),
            ["fire", ..] => self.shot(&words[1..]),
            [.., way @ ("h" | "v")] => {
                let (x, y) = self.point(&words[..words.len() - 1])?;
                let is_horizontal = way == "h";
                Ok(Command::Place {
                    x,
                    y,
                    is_horizontal,
                })
            }
            _ => self.shot(&words),
        }
    }

    fn shot(&self, words: &[&str]) -> Result<Command, ParseError> {
        let (x, y) = self.point(words)?;
        Ok(Command::Fire { x, y })
    }

    fn point(&self, words: &[&str]) -> Result<(usize, usize), ParseError> {
        match *words {
            [x, y] if is_number(x) && is_number(y) => match (x.parse(), y.parse()) {
                (Ok(x), Ok(y)) if self.size.contains(x, y) => Ok((x, y)),
                // A number that does not parse is negative or huge.
                _ => Err(ParseError::OffBoard(self.size)),
            },
            [only] if is_number(only) => Err(ParseError::HalfAPoint),
            _ if is_letter_and_number(&words.concat()) => Err(ParseError::LetterAndNumber),
            _ => Err(ParseError::Unknown),
        }
    }
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.chars().all(|letter| letter.is_ascii_digit())
}

fn is_letter_and_number(text: &str) -> bool {
    text.strip_prefix(char::is_alphabetic)
        .is_some_and(is_number)
}
