//! Tries `welcome` with several answers and numbers, and prints what happens.

use std::io::{self, BufWriter, Write};

use ship_sinking::{console, game};

pub fn run() -> io::Result<()> {
    greet("y", game::SHIPS, game::MISS_LIMIT)?;
    greet("Y", 5, 20)?;
    greet("n", 1, 1)?;
    greet("", 1, 3)?;
    greet("you choose", 2, 1)?;

    println!("With another writer as `output`, nothing may show here:");
    game::welcome(&mut "y\n".as_bytes(), &mut io::sink(), 8, 12)?;
    println!("(End of the silent part.)");
    Ok(())
}

fn greet(answer: &str, ships: usize, miss_limit: usize) -> io::Result<()> {
    let mut input = console::script(&[answer]);
    // Like a terminal, this writer holds text back until it is flushed.
    let mut output = BufWriter::new(io::stdout());
    let mode = game::welcome(&mut input, &mut output, ships, miss_limit)?;
    output.flush()?;
    println!("=> {mode:?} mode\n");
    Ok(())
}
