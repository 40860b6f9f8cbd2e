//! Part 4: a `Human` asks until it gets an answer that makes sense. The lines type themselves.
//!
//! `ship_course play --example part4_human`, or `cargo run --example part4_human`

use std::io;

use ship_sinking::battleship::human::Human;
use ship_sinking::battleship::size::Size;
use ship_sinking::console;

fn main() -> io::Result<()> {
    let human = Human::new(Size::new(8, 5));
    let mut input = console::script(&["3 4", "3 4 h", "B7", "auto", "1 2"]);
    let mut output = io::stdout();

    let place = human.ask_for_place(&mut input, &mut output, "Raft", 2)?;
    println!("=> {place:?}");
    let shot = human.ask_for_shot(&mut input, &mut output)?;
    println!("=> {shot:?}");
    Ok(())
}
