//! Synthetic: model-written as a beginner would, from the handouts alone.

use std::io::{self, BufRead, Write};

use crate::battleship::parser::{Command, Parser};
use crate::battleship::size::Size;
use crate::console;

#[derive(Clone, Copy, Debug)]
pub struct Human {
    parser: Parser,
}

impl Human {
    pub fn new(size: Size) -> Human {
        Human {
            parser: Parser::new(size),
        }
    }

    pub fn ask_for_place(
        &self,
        input: &mut impl BufRead,
        output: &mut impl Write,
        name: &str,
        length: usize,
    ) -> io::Result<Command> {
        let prompt = format!(
            "Place your {}, length {} (x y h, x y v, or auto): ",
            name, length
        );
        loop {
            let line = console::ask(input, output, &prompt)?;
            match self.parser.parse(&line) {
                Ok(Command::Fire { .. }) => writeln!(output, "A ship also needs h or v.")?,
                Ok(command) => return Ok(command),
                Err(error) => writeln!(output, "{}", error)?,
            }
            writeln!(
                output,
                "Type x, y and h (to the right) or v (down), such as 3 4 h. Or type help."
            )?;
        }
    }

    pub fn ask_for_shot(
        &self,
        input: &mut impl BufRead,
        output: &mut impl Write,
    ) -> io::Result<Command> {
        loop {
            let line = console::ask(input, output, "Your shot (x y, column first): ")?;
            match self.parser.parse(&line) {
                Ok(Command::Place { .. } | Command::Auto) => {
                    writeln!(output, "All your ships are placed.")?
                }
                Ok(command) => return Ok(command),
                Err(error) => writeln!(output, "{}", error)?,
            }
            writeln!(
                output,
                "Type the column x and then the row y, such as 3 4. Or type help."
            )?;
        }
    }
}
