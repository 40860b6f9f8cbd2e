//! Plays the Ship Sinking Game: `cargo run`, or `cargo run -- --seed 42`.

mod command_line;

use std::io;
use std::process::ExitCode;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::console;
use ship_sinking::game::{self, COLUMNS, Ending, MISS_LIMIT, ROWS, SHIPS};
use ship_sinking::sea::Sea;

use command_line::{Failure, Flags};

/// One ship for each letter.
const MOST_SHIPS: usize = 26;

fn main() -> ExitCode {
    let known = ["--seed", "--ships", "--misses"];
    command_line::start("ship_sinking_game", &help(), &known, run)
}

fn run(flags: &Flags) -> Result<(), Failure> {
    let seed = flags.seed()?;
    let ships = flags.count("--ships", MOST_SHIPS)?.unwrap_or(SHIPS);
    let miss_limit = flags.count("--misses", usize::MAX)?.unwrap_or(MISS_LIMIT);

    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut sea = Sea::new(ROWS, COLUMNS);
    if let Err(error) = game::build_fleet(&mut sea, ships, &mut rng) {
        let placed = sea.ships().len();
        return Err(Failure::Usage(format!(
            "{error}, after {placed} of {ships}. Use fewer --ships, or another --seed."
        )));
    }

    let mut input = console::keyboard();
    let mut output = io::stdout();
    let mode = game::welcome(&mut input, &mut output, ships, miss_limit)?;
    let ending = game::play(&mut input, &mut output, &mut sea, mode, miss_limit)?;

    if ending == Ending::Lost {
        let more = miss_limit.saturating_add(20);
        command_line::note(&format!("For an easier game, try --misses {more}."));
    }
    flags.note_replay(seed);
    Ok(())
}

fn help() -> String {
    format!(
        "Find and destroy the ships that the computer has hidden.

Usage: ship_sinking_game [--seed N] [--ships N] [--misses N]

  --seed N     the same N hides the same fleet (default: random)
  --ships N    how many ships; over 15 may not fit (default: {SHIPS})
  --misses N   how many misses lose the game (default: {MISS_LIMIT})
  --help       show this text
  --version    show the version

Type a row and then a column, or q to quit.
On the sea, . is unexplored, x is a miss and * is a hit."
    )
}
