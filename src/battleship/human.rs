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
    /// A person who plays on a board of this size.
    pub fn new(size: Size) -> Human {
        Human {
            parser: Parser::new(size),
        }
    }

    /// Asks where this ship goes. The answer is any command but [`Command::Fire`].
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

    /// Asks for a shot. The answer is any command but [`Command::Place`] and [`Command::Auto`].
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
