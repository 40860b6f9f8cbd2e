//! Prompting for one line, whatever the player types or pipes in.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};

const LONGEST_LINE: usize = 1024;
/// Some Windows programs put this invisible character before their text.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Shows the prompt, and returns the next line without its line end. Spaces are kept.
///
/// The end of input reads as `q`. A `�` stands for bytes that are not text, and for a line
/// of over 1,024 bytes. No prompt accepts that, so it counts as one bad answer.
///
/// ```
/// use ship_sinking::console;
///
/// let mut input = "7\n".as_bytes();
/// let mut output = Vec::new();
/// assert_eq!(console::ask(&mut input, &mut output, "Row: ")?, "7");
/// assert_eq!(console::ask(&mut input, &mut output, "Column: ")?, "q");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn ask(input: &mut impl BufRead, output: &mut impl Write, prompt: &str) -> io::Result<String> {
    write!(output, "{prompt}")?;
    // Output waits for a newline before it appears, and a prompt has none.
    output.flush()?;

    // Reading only so much keeps memory flat, however long the line is.
    let mut bytes = Vec::new();
    let enough = 2 * LONGEST_LINE;
    input.take(enough as u64).read_until(b'\n', &mut bytes)?;
    if bytes.len() == enough && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let line = text.trim_end_matches(['\r', '\n']);
    if text.is_empty() {
        Ok("q".to_string())
    } else if line.len() > LONGEST_LINE {
        Ok(char::REPLACEMENT_CHARACTER.to_string())
    } else {
        Ok(line.to_string())
    }
}

/// Standard input, which stays ended once it has ended.
/// A terminal would ask again after Ctrl-D.
pub fn keyboard() -> Box<dyn BufRead> {
    Box::new(BufReader::new(Keyboard { ended: false }))
}

struct Keyboard {
    ended: bool,
}

impl Read for Keyboard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ended {
            return Ok(0);
        }
        let count = io::stdin().read(buffer)?;
        self.ended = count == 0;
        Ok(count)
    }
}

/// Input that types these lines by itself, for the examples.
/// Each line is printed when it is read, as a terminal would show it.
pub fn script(lines: &[&str]) -> Box<dyn BufRead> {
    let mut unread = VecDeque::new();
    for line in lines {
        unread.extend(line.bytes());
        unread.push_back(b'\n');
    }
    Box::new(BufReader::new(Script { unread }))
}

struct Script {
    unread: VecDeque<u8>,
}

impl Read for Script {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // One line at a time, so that each appears after its own prompt.
        let line_end = self.unread.iter().position(|&byte| byte == b'\n');
        let count = line_end.map_or(0, |end| end + 1).min(buffer.len());
        self.unread.read_exact(&mut buffer[..count])?;
        io::stdout().write_all(&buffer[..count])?;
        Ok(count)
    }
}
