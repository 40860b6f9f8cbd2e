//! Step 10: a whole game on a small sea, which is won one miss from losing.
//!
//! `cargo run --example step10_game`

use std::error::Error;
use std::io;

use ship_sinking::position::Orientation::Horizontal;
use ship_sinking::sea::{Mode, Sea};
use ship_sinking::ship::Ship;
use ship_sinking::{console, game};

fn main() -> Result<(), Box<dyn Error>> {
    let mut sea = Sea::new(2, 4);
    sea.place(Ship::new(0, 1, Horizontal, 2))?;

    // To play yourself, put `console::keyboard()` in place of the script.
    let mut input = console::script(&["1", "3", "0", "1", "0", "2"]);
    let miss_limit = 2;
    let ending = game::play(
        &mut input,
        &mut io::stdout(),
        &mut sea,
        Mode::Play,
        miss_limit,
    )?;
    println!("\nThe ending is {ending:?}.");
    Ok(())
}
