//! Step 3: the welcome reads from any input, so a script can answer in the player's place.
//!
//! `cargo run --example step03_welcome`

use std::io;

use ship_sinking::{console, game};

fn main() -> io::Result<()> {
    // To answer yourself, put `console::keyboard()` in place of the script.
    let mut input = console::script(&["y", "no, show me"]);
    let mut output = io::stdout();

    let mode = game::welcome(&mut input, &mut output, game::SHIPS, game::MISS_LIMIT)?;
    println!("That is {mode:?} mode.\n");

    let mode = game::welcome(&mut input, &mut output, 1, 3)?;
    println!("That is {mode:?} mode.");
    Ok(())
}
