//! Tries `play` to each ending, and with each singular, and prints what happens.

use std::error::Error;
use std::io;

use ship_sinking::position::Orientation::Horizontal;
use ship_sinking::sea::{Mode, Sea, SeaError};
use ship_sinking::ship::Ship;
use ship_sinking::{console, game};

pub fn run() -> Result<(), Box<dyn Error>> {
    // The answers of each game: a row, a column, a row, a column, and so on.
    show(
        "Won, one miss from losing",
        Mode::Cheat,
        2,
        "0 0 0 1 0 2 1 0 1 1 1 2",
    )?;
    show("Lost by a repeated shot", Mode::Play, 1, "0 1 0 1")?;
    show("Quit", Mode::Play, 12, "1 0 1 q")?;
    show("Lost after two misses", Mode::Play, 2, "0 3 1 1 1 3")?;

    println!("The last words of games against one ship of one cell:");
    last_words(1, "0 0")?;
    last_words(1, "0 1")?;
    last_words(3, "0 1 0 1 q")?;

    println!("\nWith another writer as `output`, nothing may show here:");
    for typed in ["0 0 0 1 1 0 1 1 1 2", "0 3", "q"] {
        let lines = typed.replace(' ', "\n");
        game::play(
            &mut lines.as_bytes(),
            &mut io::sink(),
            &mut small_sea()?,
            Mode::Play,
            1,
        )?;
    }
    println!("(End of the silent part.)");
    Ok(())
}

fn small_sea() -> Result<Sea, SeaError> {
    let mut sea = Sea::new(2, 4);
    sea.place(Ship::with_letter(0, 0, Horizontal, 2, 'A'))?;
    sea.place(Ship::with_letter(1, 0, Horizontal, 3, 'B'))?;
    Ok(sea)
}

fn show(title: &str, mode: Mode, miss_limit: usize, typed: &str) -> Result<(), Box<dyn Error>> {
    let mut sea = small_sea()?;
    println!("{title}, in {mode:?} mode:");
    let answers: Vec<&str> = typed.split(' ').collect();
    let mut input = console::script(&answers);
    let ending = game::play(&mut input, &mut io::stdout(), &mut sea, mode, miss_limit)?;
    println!("=> {ending:?}, all destroyed: {}\n", sea.all_destroyed());
    Ok(())
}

fn last_words(miss_limit: usize, typed: &str) -> Result<(), Box<dyn Error>> {
    let mut sea = Sea::new(1, 2);
    sea.place(Ship::with_letter(0, 0, Horizontal, 1, 'A'))?;
    let (lines, mut output) = (typed.replace(' ', "\n"), Vec::new());
    game::play(
        &mut lines.as_bytes(),
        &mut output,
        &mut sea,
        Mode::Play,
        miss_limit,
    )?;
    let text = String::from_utf8(output)?;
    println!("{}", text.lines().last().unwrap_or_default());
    Ok(())
}
