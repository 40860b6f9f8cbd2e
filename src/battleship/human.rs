//! The `Human` class.

use std::io::{self, BufRead, Write};

use crate::battleship::parser::{Command, Parser};
use crate::battleship::size::Size;
use crate::console;

/// Asks the person until the answer is a command that makes sense just now.
///
/// ```
/// use ship_sinking::battleship::human::Human;
/// use ship_sinking::battleship::parser::Command;
/// use ship_sinking::battleship::size::Size;
///
/// let human = Human::new(Size::new(15, 15));
/// let command = human.ask_for_shot(&mut "B7\n1 6\n".as_bytes(), &mut Vec::new())?;
/// assert_eq!(command, Command::Fire { x: 1, y: 6 });
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Human {
    parser: Parser,
}

impl Human {
    /// A person who plays on a board of this size. The parser gets the same size.
    pub fn new(size: Size) -> Human {
        Human {
            parser: Parser::new(size),
        }
    }

    /// Shows a prompt such as `Place your Raft, length 2 (x y h, x y v, or auto): `, reads a line
    /// with `console::ask`, and returns its command. For [`Command::Fire`] it writes the line
    /// `A ship also needs h or v.` instead, and for a line that does not parse, the parser's error.
    /// Then it writes the line `Type x, y and h (to the right) or v (down), such as 3 4 h. Or type help.`
    /// and asks again. Returns any error of `input` or `output`.
    pub fn ask_for_place(
        &self,
        input: &mut impl BufRead,
        output: &mut impl Write,
        name: &str,
        length: usize,
    ) -> io::Result<Command> {
        let prompt = format!("Place your {name}, length {length} (x y h, x y v, or auto): ");
        loop {
            match self.parser.parse(&console::ask(input, output, &prompt)?) {
                Ok(Command::Fire { .. }) => writeln!(output, "A ship also needs h or v.")?,
                Ok(command) => return Ok(command),
                Err(error) => writeln!(output, "{error}")?,
            }
            writeln!(
                output,
                "Type x, y and h (to the right) or v (down), such as 3 4 h. Or type help."
            )?;
        }
    }

    /// Shows the prompt `Your shot (x y, column first): `, reads a line with `console::ask`, and
    /// returns its command. For [`Command::Place`] and [`Command::Auto`] it writes the line
    /// `All your ships are placed.` instead, and for a line that does not parse, the parser's error.
    /// Then it writes the line `Type the column x and then the row y, such as 3 4. Or type help.`
    /// and asks again. Returns any error of `input` or `output`.
    pub fn ask_for_shot(
        &self,
        input: &mut impl BufRead,
        output: &mut impl Write,
    ) -> io::Result<Command> {
        let prompt = "Your shot (x y, column first): ";
        loop {
            match self.parser.parse(&console::ask(input, output, prompt)?) {
                Ok(Command::Place { .. } | Command::Auto) => {
                    writeln!(output, "All your ships are placed.")?
                }
                Ok(command) => return Ok(command),
                Err(error) => writeln!(output, "{error}")?,
            }
            writeln!(
                output,
                "Type the column x and then the row y, such as 3 4. Or type help."
            )?;
        }
    }
}
