//! Tries `read_target` with good, bad and quitting answers, and prints what happens.

use std::io::{self, BufWriter, Write};

use ship_sinking::{console, game};

pub fn run() -> io::Result<()> {
    aim("Good answers", 10, 10, &["0 ", "  9"])?;
    let too_large = "99999999999999999999";
    let bad = [
        "ten", "", "-1", "10", "259", too_large, "3", "3.5", "qq", "4",
    ];
    aim("Bad answers repeat one prompt", 10, 10, &bad)?;
    aim("4 rows and 7 columns", 4, 7, &["4", "3", "7", "6"])?;
    aim("Quitting at the row", 10, 10, &["q"])?;
    aim("Quitting with a capital", 10, 10, &["Q"])?;
    aim("Quitting at the column", 10, 10, &["5", "q"])?;
    aim("Quitting after a bad column", 10, 10, &["5", "x", "Q"])?;

    println!("With another writer as `output`, nothing may show here:");
    game::read_target(
        &mut "x\n10\n1\nx\n10\n2\n".as_bytes(),
        &mut io::sink(),
        10,
        10,
    )?;
    println!("(End of the silent part.)");
    Ok(())
}

fn aim(title: &str, rows: usize, columns: usize, answers: &[&str]) -> io::Result<()> {
    println!("{title}:");
    let mut input = console::script(answers);
    let mut output = BufWriter::new(io::stdout());
    let target = game::read_target(&mut input, &mut output, rows, columns)?;
    output.flush()?;
    println!("=> {target:?}\n");
    Ok(())
}
