//! Synthetic: model-written as a beginner would, from the handouts alone.

use std::error::Error;
use std::fmt;

use crate::battleship::size::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Fire {
        x: usize,
        y: usize,
    },
    Place {
        x: usize,
        y: usize,
        is_horizontal: bool,
    },
    Auto,
    Map,
    Ships,
    Hint,
    Help,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseError {
    HalfAPoint,
    LetterAndNumber,
    OffBoard(Size),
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

#[derive(Clone, Copy, Debug)]
pub struct Parser {
    size: Size,
}

impl Parser {
    pub fn new(size: Size) -> Parser {
        Parser { size }
    }

    pub fn parse(&self, line: &str) -> Result<Command, ParseError> {
        let line = line
            .to_lowercase()
            .replace(',', " ")
            .replace('(', " ")
            .replace(')', " ");
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [] => Err(ParseError::Unknown),
            ["auto"] => Ok(Command::Auto),
            ["map"] => Ok(Command::Map),
            ["ships"] => Ok(Command::Ships),
            ["hint"] => Ok(Command::Hint),
            ["help"] => Ok(Command::Help),
            ["quit" | "q"] => Ok(Command::Quit),
            ["fire", ..] => {
                let (x, y) = self.point(&words[1..])?;
                Ok(Command::Fire { x, y })
            }
            [.., "h" | "v"] => {
                let last = words.len() - 1;
                let (x, y) = self.point(&words[..last])?;
                Ok(Command::Place {
                    x,
                    y,
                    is_horizontal: words[last] == "h",
                })
            }
            _ => {
                let (x, y) = self.point(&words)?;
                Ok(Command::Fire { x, y })
            }
        }
    }

    fn point(&self, words: &[&str]) -> Result<(usize, usize), ParseError> {
        if words.len() == 2 && is_number(words[0]) && is_number(words[1]) {
            let x = words[0].parse::<usize>().unwrap_or(usize::MAX);
            let y = words[1].parse::<usize>().unwrap_or(usize::MAX);
            if self.size.contains(x, y) {
                return Ok((x, y));
            }
            return Err(ParseError::OffBoard(self.size));
        }
        if words.len() == 1 && is_number(words[0]) {
            return Err(ParseError::HalfAPoint);
        }
        let mut letters = 0;
        let mut rest = String::new();
        for c in words.concat().chars() {
            if c.is_alphabetic() && rest.is_empty() {
                letters += 1;
            } else {
                rest.push(c);
            }
        }
        if letters == 1 && is_number(&rest) {
            return Err(ParseError::LetterAndNumber);
        }
        Err(ParseError::Unknown)
    }
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    for c in digits.chars() {
        if !c.is_ascii_digit() {
            return false;
        }
    }
    digits.len() > 0
}
