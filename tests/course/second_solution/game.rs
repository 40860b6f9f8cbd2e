use std::io::{BufRead, Result, Write};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::console::ask;
use crate::position::{Orientation, Position};
use crate::sea::{Mode, Outcome, Sea, SeaError};
use crate::ship::Ship;
use crate::words::plural;

pub const ROWS: usize = 10;
pub const COLUMNS: usize = 10;
pub const SHIPS: usize = 8;
pub const MISS_LIMIT: usize = 12;

#[derive(Debug, PartialEq)]
pub enum Ending {
    Won,
    Lost,
    Quit,
}

pub fn welcome(
    input: &mut impl BufRead,
    out: &mut impl Write,
    ships: usize,
    limit: usize,
) -> Result<Mode> {
    let (ships, limit) = (plural(ships, "ship", "s"), plural(limit, "time", "s"));
    writeln!(
        out,
        "Welcome to the Ship Sinking Game!\nDestroy {ships} before you miss {limit}."
    )?;
    let answer = ask(
        input,
        out,
        "Hide the ships? (y = play mode, n = cheat mode): ",
    )?;
    Ok(if answer == "y" || answer == "Y" {
        Mode::Play
    } else {
        Mode::Cheat
    })
}

pub fn fits(sea: &Sea, start: Position, way: Orientation, size: usize) -> bool {
    size == 0 || sea.is_free(start) && fits(sea, start.moved(way, 1), way, size - 1)
}

pub fn place_at_random(
    sea: &mut Sea,
    size: usize,
    rng: &mut ChaCha8Rng,
) -> std::result::Result<usize, SeaError> {
    let at = Position::new(
        rng.random_range(0..sea.rows()),
        rng.random_range(0..sea.columns()),
    );
    let way = [Orientation::Horizontal, Orientation::Vertical][usize::from(rng.random_bool(0.5))];
    match fits(sea, at, way, size) {
        true => sea.place(Ship::new(at.row, at.column, way, size)),
        false => place_at_random(sea, size, rng),
    }
}

pub fn draw_size(rng: &mut ChaCha8Rng) -> usize {
    match rng.random_range(0..100_u32) {
        0..20 => 2,
        20..50 => 3,
        _ => 4,
    }
}

pub fn build_fleet(
    sea: &mut Sea,
    ships: usize,
    rng: &mut ChaCha8Rng,
) -> std::result::Result<(), SeaError> {
    Ship::reset_letters();
    (0..ships).try_for_each(|_| place_at_random(sea, draw_size(rng), rng).map(drop))
}

pub fn read_target(
    input: &mut impl BufRead,
    out: &mut impl Write,
    rows: usize,
    columns: usize,
) -> Result<Option<Position>> {
    let mut numbers = vec![];
    while let Some(&(name, last)) = [("Row", rows - 1), ("Column", columns - 1)].get(numbers.len())
    {
        let answer = ask(input, out, &format!("{name} (0-{last}, q to quit): "))?;
        match answer.trim().parse::<u8>().map(usize::from) {
            Ok(number) if number <= last => numbers.push(number),
            _ if answer.to_lowercase() == "q" => return Ok(None),
            _ => writeln!(out, "Please enter a whole number from 0 to {last}, or q.")?,
        }
    }
    Ok(Some(Position::new(numbers[0], numbers[1])))
}

pub fn report(out: &mut impl Write, outcome: Outcome, misses: usize, limit: usize) -> Result<()> {
    let (ship, hits, word) = match outcome {
        Outcome::Hit { ship, hits } => (ship, hits, "hit"),
        Outcome::Destroyed { ship, hits } => (ship, hits, "destroyed"),
        Outcome::Miss => {
            return writeln!(out, "No ship was hit. That is miss {misses} of {limit}.");
        }
        Outcome::Repeat => {
            writeln!(out, "You have already fired there.")?;
            return report(out, Outcome::Miss, misses, limit);
        }
    };
    writeln!(
        out,
        "Ship {ship} has been hit {}.\nA ship was {word}!",
        plural(hits, "time", "s")
    )
}

pub fn play(
    input: &mut impl BufRead,
    out: &mut impl Write,
    sea: &mut Sea,
    mode: Mode,
    limit: usize,
) -> Result<Ending> {
    let (mut hits, mut misses) = (0, 0);
    while misses < limit && !sea.all_destroyed() {
        write!(out, "\n{}", sea.render(mode))?;
        let Some(at) = read_target(input, out, sea.rows(), sea.columns())? else {
            break;
        };
        let outcome = sea.shoot(at).unwrap();
        *if matches!(outcome, Outcome::Miss | Outcome::Repeat) {
            &mut misses
        } else {
            &mut hits
        } += 1;
        report(out, outcome, misses, limit)?;
    }
    write!(out, "\n{}", sea.render(Mode::Cheat))?;
    let shots = plural(hits + misses, "shot", "s");
    if sea.all_destroyed() {
        writeln!(
            out,
            "You destroyed {} with {shots}: You won!",
            plural(sea.ships().len(), "ship", "s")
        )?;
        Ok(Ending::Won)
    } else if misses == limit {
        writeln!(
            out,
            "Sorry, you have accumulated {} out of {shots}: You lost!",
            plural(misses, "miss", "es")
        )?;
        Ok(Ending::Lost)
    } else {
        writeln!(
            out,
            "Quitting early! {shots} {} used.",
            if hits + misses == 1 { "was" } else { "were" }
        )?;
        Ok(Ending::Quit)
    }
}
