//! Step 8: a bad answer only repeats its question, and `q` gives no target at all.
//!
//! `cargo run --example step08_target`

use std::io;

use ship_sinking::{console, game};

fn main() -> io::Result<()> {
    // To answer yourself, put `console::keyboard()` in place of the script.
    let mut input = console::script(&["3", "4", "ten", "9", "-1", "0", "5", "q"]);
    let mut output = io::stdout();
    let (rows, columns) = (game::ROWS, game::COLUMNS);
    // `while let` goes on for as long as the result is a `Some`.
    while let Some(target) = game::read_target(&mut input, &mut output, rows, columns)? {
        println!("Fire at row {}, column {}!\n", target.row, target.column);
    }
    println!("The player has quit.");
    Ok(())
}
