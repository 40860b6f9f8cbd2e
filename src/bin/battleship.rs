//! Plays Battleship against the computer: `cargo run --bin battleship`.

mod command_line;
mod simulation;

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::ai::Level;
use ship_sinking::battleship::board::BoardError;
use ship_sinking::battleship::descriptions::Descriptions;
use ship_sinking::battleship::game::Game;
use ship_sinking::battleship::map_printer::MapPrinter;
use ship_sinking::battleship::size::Size;
use ship_sinking::console;

use command_line::{Failure, Flags};

const SIDE: usize = 15;
const SHORTEST_SIDE: usize = 5;
const LONGEST_SIDE: usize = 30;
const SHIPS: usize = 5;
const MOST_SHIPS: usize = 100;
const LONGEST_NAME: usize = 20;
const MOST_GAMES: usize = 1_000_000_000;

fn main() -> ExitCode {
    let known = [
        "--seed",
        "--size",
        "--ships",
        "--fleet",
        "--level",
        "--simulate",
    ];
    command_line::start("battleship", &help(), &known, run)
}

fn run(flags: &Flags) -> Result<(), Failure> {
    let seed = flags.seed()?;
    let size = flags
        .text("--size")
        .map_or(Ok(Size::new(SIDE, SIDE)), parse_size)?;
    let level = flags
        .text("--level")
        .map_or(Ok(Level::Normal), parse_level)?;
    let fleet = fleet(flags)?;
    let no_room = |error: BoardError| {
        let Size { width, height } = size;
        Failure::Usage(format!(
            "{error} on {width}x{height}. Use a larger --size, or fewer or shorter ships."
        ))
    };

    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut output = io::stdout();
    if let Some(games) = flags.count("--simulate", MOST_GAMES)? {
        let tally = simulation::simulate(games, size, &fleet, level, &mut rng).map_err(no_room)?;
        flags.note_replay(seed);
        write!(output, "{}", simulation::report(&tally))?;
    } else {
        let printer = MapPrinter::new(wants_colour());
        let game = Game::new(size, &fleet, level, printer, &mut rng).map_err(no_room)?;
        game.play(&mut console::keyboard(), &mut output, &mut rng)?;
        flags.note_replay(seed);
    }
    Ok(())
}

fn wants_colour() -> bool {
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

fn help() -> String {
    format!(
        "Sink the computer's fleet before it sinks yours.

Usage: battleship [--seed N] [--size WxH] [--ships N | --fleet LIST]
                  [--level NAME] [--simulate GAMES]

  --seed N          the same N and moves give the same game (default: random)
  --size WxH        width and height, each {SHORTEST_SIDE} to {LONGEST_SIDE} (default: {SIDE}x{SIDE})
  --ships N         the first N standard ships, 1 to {MOST_SHIPS} (default: {SHIPS})
  --fleet LIST      standard ships and your own: Carrier,Canoe,Catalan:4
  --level NAME      easy, normal or hard (default: normal)
  --simulate GAMES  let the computer sink that many fleets, and count its shots
  --help            show this text
  --version         show the version

The standard ships: Destroyer 2, Submarine 3, Cruiser 3, Battleship 4,
Carrier 5, Dinghy 2, Rowboat 2, Canoe 3, Kayak 2, Raft 2, and so on again.
In the game, type help for the commands."
    )
}
