//! The flags that set up a game of Battleship, on whichever kind of screen it is played.

use std::env;
use std::io::{self, IsTerminal};

use ship_sinking::battleship::ai::Level;
use ship_sinking::battleship::board::BoardError;
use ship_sinking::battleship::descriptions::Descriptions;
use ship_sinking::battleship::size::Size;

use super::command_line::{Failure, Flags};

pub const FLAGS: [&str; 5] = ["--seed", "--size", "--ships", "--fleet", "--level"];

const SIDE: usize = 15;
const SHORTEST_SIDE: usize = 5;
const LONGEST_SIDE: usize = 30;
const SHIPS: usize = 5;
const MOST_SHIPS: usize = 100;
const LONGEST_NAME: usize = 20;

/// What the player has chosen, or else the defaults.
#[derive(Clone)]
pub struct Settings {
    pub seed: u64,
    pub size: Size,
    pub level: Level,
    pub fleet: Vec<(String, usize)>,
}

impl Settings {
    pub fn read(flags: &Flags) -> Result<Settings, Failure> {
        Ok(Settings {
            seed: flags.seed()?,
            size: flags
                .text("--size")
                .map_or(Ok(Size::new(SIDE, SIDE)), parse_size)?,
            level: flags
                .text("--level")
                .map_or(Ok(Level::Normal), parse_level)?,
            fleet: fleet(flags)?,
        })
    }

    /// What to tell a player whose fleet does not fit.
    pub fn no_room(&self, error: BoardError) -> Failure {
        let Size { width, height } = self.size;
        Failure::Usage(format!(
            "{error} on {width}x{height}. Use a larger --size, or fewer or shorter ships."
        ))
    }
}

/// Whether the output goes to a terminal that may be given colour.
pub fn wants_colour() -> bool {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let understands_colour = match env::var_os("TERM") {
        Some(terminal) => terminal != "dumb",
        // Windows Terminal sets this variable. The older console would print the codes as text.
        None => !cfg!(windows) || env::var_os("WT_SESSION").is_some(),
    };
    io::stdout().is_terminal() && understands_colour && !is_refused
}

fn parse_size(text: &str) -> Result<Size, Failure> {
    let side = |text: &str| {
        let side = text.parse().ok()?;
        (SHORTEST_SIDE..=LONGEST_SIDE)
            .contains(&side)
            .then_some(side)
    };
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    match (side(width), side(height)) {
        (Some(width), Some(height)) => Ok(Size::new(width, height)),
        _ => Err(Failure::Usage(format!(
            "--size takes a width and a height from {SHORTEST_SIDE} to {LONGEST_SIDE}, such as 12x8, not {text:?}."
        ))),
    }
}

fn parse_level(text: &str) -> Result<Level, Failure> {
    match text.to_ascii_lowercase().as_str() {
        "easy" => Ok(Level::Easy),
        "normal" => Ok(Level::Normal),
        "hard" => Ok(Level::Hard),
        _ => Err(Failure::Usage(format!(
            "--level takes easy, normal or hard, not {text:?}."
        ))),
    }
}

fn fleet(flags: &Flags) -> Result<Vec<(String, usize)>, Failure> {
    match (flags.count("--ships", MOST_SHIPS)?, flags.text("--fleet")) {
        (Some(_), Some(_)) => Err(Failure::Usage("Use --ships or --fleet, not both.".into())),
        (_, Some(list)) if list.split(',').count() > MOST_SHIPS => Err(Failure::Usage(format!(
            "--fleet takes at most {MOST_SHIPS} ships."
        ))),
        (_, Some(list)) => list.split(',').map(parse_ship).collect(),
        (count, None) => {
            let mut descriptions = Descriptions::new();
            Ok((0..count.unwrap_or(SHIPS))
                .map(|_| descriptions.next_ship())
                .collect())
        }
    }
}

/// Reads `Carrier`, or `Catalan:4`.
fn parse_ship(text: &str) -> Result<(String, usize), Failure> {
    let (name, length) = match text.split_once(':') {
        Some((name, length)) => (name.trim(), length.trim().parse().ok()),
        None => (text.trim(), Descriptions::new().length_of(text.trim())),
    };
    let is_plain = name
        .chars()
        .all(|letter| letter.is_alphanumeric() || " -_'.".contains(letter));
    if !is_plain || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(Failure::Usage(format!(
            "A ship's name has 1 to {LONGEST_NAME} letters or digits, unlike {name:?}."
        )));
    }
    match length {
        Some(length @ 1..=LONGEST_SIDE) => Ok((name.to_string(), length)),
        _ => Err(Failure::Usage(format!(
            "{text:?} needs a length from 1 to {LONGEST_SIDE}, as in {name}:4."
        ))),
    }
}

/// The part of `--help` that explains the flags. `more_flags` has the lines for a program's own.
pub fn help(more_flags: &str) -> String {
    format!(
        "  --seed N          the same N and moves give the same game (default: random)
  --size WxH        width and height, each {SHORTEST_SIDE} to {LONGEST_SIDE} (default: {SIDE}x{SIDE})
  --ships N         the first N standard ships, 1 to {MOST_SHIPS} (default: {SHIPS})
  --fleet LIST      standard ships and your own: Carrier,Canoe,Catalan:4
  --level NAME      easy, normal or hard (default: normal)
{more_flags}  --help            show this text
  --version         show the version

The standard ships: Destroyer 2, Submarine 3, Cruiser 3, Battleship 4,
Carrier 5, Dinghy 2, Rowboat 2, Canoe 3, Kayak 2, Raft 2, and so on again."
    )
}
