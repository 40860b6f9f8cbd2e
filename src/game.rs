//! The `ShipSinkingGame` class: the client, made of constants and free functions.
//!
//! All state travels as parameters: the sea, the generator, the input and the output.
//!
//! ```
//! use rand::SeedableRng;
//! use rand_chacha::ChaCha8Rng;
//! use ship_sinking::game::{self, Ending};
//! use ship_sinking::sea::{Mode, Sea};
//!
//! let mut sea = Sea::new(game::ROWS, game::COLUMNS);
//! game::build_fleet(&mut sea, game::SHIPS, &mut ChaCha8Rng::seed_from_u64(42))?;
//!
//! let mut input = "3\n4\nq\n".as_bytes();
//! let mut output = Vec::new();
//! let ending = game::play(&mut input, &mut output, &mut sea, Mode::Play, game::MISS_LIMIT)?;
//! assert_eq!(ending, Ending::Quit);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::{self, BufRead, Write};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::console;
use crate::position::{Orientation, Position};
use crate::sea::{Mode, Outcome, Sea, SeaError};
use crate::ship::Ship;

pub use crate::ending::Ending;

/// The rows of the sea.
pub const ROWS: usize = 10;
/// The columns of the sea.
pub const COLUMNS: usize = 10;
/// The ships in the fleet.
pub const SHIPS: usize = 8;
/// The misses that lose the game.
pub const MISS_LIMIT: usize = 12;
/// Each ship size, with its chance in percent.
pub const SIZE_CHANCES: &[(usize, u32)] = &[(2, 20), (3, 30), (4, 50)];

/// Greets the player and states the goal, in the handout's words, with the singular for a count of 1.
/// Then asks for the mode once with [`console::ask`], which flushes the prompt before it reads one line.
/// The prompt ends in a space. The answers `y` and `Y` give play mode. Any other answer gives
/// cheat mode, and so do an empty line and the end of the input.
///
/// You may also take `yes` for `y`, and ignore spaces. No check tries that.
pub fn welcome(
    input: &mut impl BufRead,
    output: &mut impl Write,
    ships: usize,
    miss_limit: usize,
) -> io::Result<Mode> {
    let ships = counted(ships, "ship", "ships");
    let times = counted(miss_limit, "time", "times");
    writeln!(output, "Welcome to the Ship Sinking Game!")?;
    writeln!(output, "Destroy {ships} before you miss {times}.")?;

    let prompt = "Hide the ships? (y = play mode, n = cheat mode): ";
    let answer = console::ask(input, output, prompt)?;
    match answer.trim().to_ascii_lowercase().as_str() {
        "y" | "yes" => Ok(Mode::Play),
        _ => Ok(Mode::Cheat),
    }
}

/// Whether a ship of `size` cells could lie here, from `start` to the right or down.
/// Each of its cells must be on the sea and free. It may touch other ships and the edges.
/// This builds no ship, since [`Ship::new`] would use up a letter.
pub fn fits(sea: &Sea, start: Position, orientation: Orientation, size: usize) -> bool {
    (0..size).all(|step| sea.is_free(start.moved(orientation, step)))
}

/// Draws a row, a column and an orientation, in that order, until a ship of this size fits.
/// Only then builds it with [`Ship::new`], places it, and returns its index.
///
/// The draws are `rng.random_range(0..rows)`, `rng.random_range(0..columns)` and
/// `rng.random_bool(0.5)`, where true is vertical. Every try makes all three.
///
/// # Errors
///
/// May return [`SeaError::NoRoom`] if the ship fits nowhere. No check tries that.
pub fn place_at_random(
    sea: &mut Sea,
    size: usize,
    rng: &mut ChaCha8Rng,
) -> Result<usize, SeaError> {
    if !has_room(sea, size) {
        return Err(SeaError::NoRoom);
    }
    loop {
        let row = rng.random_range(0..sea.rows());
        let column = rng.random_range(0..sea.columns());
        let orientation = if rng.random_bool(0.5) {
            Orientation::Vertical
        } else {
            Orientation::Horizontal
        };
        if fits(sea, Position::new(row, column), orientation, size) {
            return sea.place(Ship::new(row, column, orientation, size));
        }
    }
}

/// Tries every place in turn. Drawing here would change the fleet that a seed gives.
fn has_room(sea: &Sea, size: usize) -> bool {
    for row in 0..sea.rows() {
        for column in 0..sea.columns() {
            let start = Position::new(row, column);
            if fits(sea, start, Orientation::Horizontal, size)
                || fits(sea, start, Orientation::Vertical, size)
            {
                return true;
            }
        }
    }
    false
}

/// Draws a ship size by [`SIZE_CHANCES`], with exactly one `rng.random_range(0..100_u32)`:
/// below 20 is size 2, below 50 is size 3, and the rest is size 4.
pub fn draw_size(rng: &mut ChaCha8Rng) -> usize {
    let draw = rng.random_range(0..100_u32);
    let mut below = 0;
    for &(size, chance) in SIZE_CHANCES {
        below += chance;
        if draw < below {
            return size;
        }
    }
    // If the chances add up to less than 100, the last size takes the rest.
    SIZE_CHANCES[SIZE_CHANCES.len() - 1].0
}

/// Sets the letters back to A, then places this many ships with [`place_at_random`].
/// Each ship's size comes from one call of [`draw_size`], just before that ship is placed.
/// It makes no other draws.
///
/// # Errors
///
/// Passes on an error of [`place_at_random`].
pub fn build_fleet(sea: &mut Sea, ships: usize, rng: &mut ChaCha8Rng) -> Result<(), SeaError> {
    Ship::reset_letters();
    for _ in 0..ships {
        let size = draw_size(rng);
        place_at_random(sea, size, rng)?;
    }
    Ok(())
}

/// Asks for a row below `rows`, then for a column below `columns`, in the handout's words.
/// It uses [`console::ask`], which flushes each prompt before it reads one line.
/// Returns `None` if the player answers either prompt with `q` or `Q`, or if the input ends.
///
/// Spaces around a number are ignored. Anything but a whole number in range is a bad answer.
/// After each bad answer, it prints the handout's message and repeats only that prompt.
pub fn read_target(
    input: &mut impl BufRead,
    output: &mut impl Write,
    rows: usize,
    columns: usize,
) -> io::Result<Option<Position>> {
    let row = loop {
        let answer = console::ask(input, output, &prompt("Row", rows))?;
        if is_quit(&answer) {
            return Ok(None);
        }
        if let Some(target) = parse_both(&answer, rows, columns) {
            return Ok(Some(target));
        }
        match parse_coordinate(&answer, rows) {
            Some(row) => break row,
            None => complain(output, rows)?,
        }
    };
    loop {
        let answer = console::ask(input, output, &prompt("Column", columns))?;
        if is_quit(&answer) {
            return Ok(None);
        }
        match parse_coordinate(&answer, columns) {
            Some(column) => return Ok(Some(Position::new(row, column))),
            None => complain(output, columns)?,
        }
    }
}

fn prompt(name: &str, count: usize) -> String {
    format!("{name} (0-{}, q to quit): ", count.saturating_sub(1))
}

fn complain(output: &mut impl Write, count: usize) -> io::Result<()> {
    let last = count.saturating_sub(1);
    writeln!(
        output,
        "Please enter a whole number from 0 to {last}, or q."
    )
}

fn is_quit(answer: &str) -> bool {
    matches!(answer.trim().to_ascii_lowercase().as_str(), "q" | "quit")
}

fn parse_coordinate(answer: &str, count: usize) -> Option<usize> {
    let number: usize = answer.trim().parse().ok()?;
    if number < count { Some(number) } else { None }
}

/// A shortcut for players, beyond the assignment: `3 4` or `3,4` gives both coordinates.
fn parse_both(answer: &str, rows: usize, columns: usize) -> Option<Position> {
    let answer = answer.trim();
    let (row, column) = answer.split_once(',').or(answer.split_once(' '))?;
    let row = parse_coordinate(row, rows)?;
    let column = parse_coordinate(column, columns)?;
    Some(Position::new(row, column))
}

/// Tells the player what a shot did, in the handout's words. Every line ends in a newline.
///
/// A miss gets one line, and a repeated shot gets its own line and then that of a miss.
/// `misses` already includes this shot, if it missed. A hit gets a line with the ship's hits
/// (`1 time`, `2 times`), and then a line that says either hit or destroyed.
pub fn report(
    output: &mut impl Write,
    outcome: Outcome,
    misses: usize,
    miss_limit: usize,
) -> io::Result<()> {
    let miss = format!("No ship was hit. That is miss {misses} of {miss_limit}.");
    match outcome {
        Outcome::Miss => writeln!(output, "{miss}"),
        Outcome::Repeat => writeln!(output, "You have already fired there.\n{miss}"),
        Outcome::Hit { ship, hits } => {
            report_hits(output, ship, hits)?;
            writeln!(output, "A ship was hit!")
        }
        Outcome::Destroyed { ship, hits } => {
            report_hits(output, ship, hits)?;
            writeln!(output, "A ship was destroyed!")
        }
    }
}

fn report_hits(output: &mut impl Write, ship: char, hits: usize) -> io::Result<()> {
    let times = counted(hits, "time", "times");
    writeln!(output, "Ship {ship} has been hit {times}.")
}

/// Plays turns (show the sea, [`read_target`], shoot, [`report`]) until all ships are destroyed,
/// the misses reach `miss_limit`, or the player quits. Then shows the sea in cheat mode, prints
/// the handout's message, and returns the ending.
///
/// An empty line comes before each sea. A repeated shot is a shot and a miss. Quitting is no shot.
/// Numbers come from `sea` and `miss_limit`, not from the constants. Only 1 takes the singular.
pub fn play(
    input: &mut impl BufRead,
    output: &mut impl Write,
    sea: &mut Sea,
    mode: Mode,
    miss_limit: usize,
) -> io::Result<Ending> {
    let mut shots = 0;
    let mut misses = 0;
    let ending = loop {
        if sea.all_destroyed() {
            break Ending::Won;
        }
        if misses >= miss_limit {
            break Ending::Lost;
        }
        write!(output, "\n{}", sea.render(mode))?;
        let Some(target) = read_target(input, output, sea.rows(), sea.columns())? else {
            break Ending::Quit;
        };
        let outcome = sea.shoot(target).map_err(io::Error::other)?;
        shots += 1;
        if outcome == Outcome::Miss || outcome == Outcome::Repeat {
            misses += 1;
        }
        report(output, outcome, misses, miss_limit)?;
    };
    write!(output, "\n{}", sea.render(Mode::Cheat))?;
    let message = farewell(ending, sea.ships().len(), shots, misses);
    writeln!(output, "{message}")?;
    Ok(ending)
}

fn farewell(ending: Ending, ships: usize, shots: usize, misses: usize) -> String {
    let ships = counted(ships, "ship", "ships");
    let misses = counted(misses, "miss", "misses");
    let used = counted(shots, "shot was", "shots were");
    let shots = counted(shots, "shot", "shots");
    match ending {
        Ending::Won => format!("You destroyed {ships} with {shots}: You won!"),
        Ending::Lost => format!("Sorry, you have accumulated {misses} out of {shots}: You lost!"),
        Ending::Quit => format!("Quitting early! {used} used."),
    }
}

fn counted(count: usize, singular: &str, plural: &str) -> String {
    let noun = if count == 1 { singular } else { plural };
    format!("{count} {noun}")
}
