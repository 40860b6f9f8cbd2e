//! Step 8: reading a target from good, bad and quitting answers.
//!
//! `cargo run --example step08_target`

use std::io;

use ship_sinking::{console, game};

fn main() -> io::Result<()> {
    aim("Good answers", 10, 10, &["0", "  9"])?;
    let too_large = "99999999999999999999";
    let bad = [
        "ten", "", "-1", "10", "259", too_large, "3", "3.5", "qq", "4",
    ];
    aim("Bad answers repeat one prompt", 10, 10, &bad)?;
    aim("4 rows and 7 columns", 4, 7, &["4", "3", "7", "6"])?;
    aim("Quitting at the row", 10, 10, &["q"])?;
    aim("Quitting at the column", 10, 10, &["5", "x", "Q"])
}

fn aim(title: &str, rows: usize, columns: usize, answers: &[&str]) -> io::Result<()> {
    println!("{title}:");
    let mut input = console::script(answers);
    let target = game::read_target(&mut input, &mut io::stdout(), rows, columns)?;
    println!("=> {target:?}\n");
    Ok(())
}
