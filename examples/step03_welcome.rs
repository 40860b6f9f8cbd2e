//! Step 3: the welcome, and the mode that each answer gives.
//!
//! `cargo run --example step03_welcome`

use std::io;

use ship_sinking::{console, game};

fn main() -> io::Result<()> {
    greet("y", game::SHIPS, game::MISS_LIMIT)?;
    greet("Y", 5, 20)?;
    greet("n", 1, 1)?;
    greet("", 1, 3)?;
    greet("you choose", 2, 1)
}

fn greet(answer: &str, ships: usize, miss_limit: usize) -> io::Result<()> {
    // `script` types the answer for us.
    let mut input = console::script(&[answer]);
    let mode = game::welcome(&mut input, &mut io::stdout(), ships, miss_limit)?;
    println!("=> {mode:?} mode\n");
    Ok(())
}
