//! Plays Battleship against the computer: `cargo run --bin battleship`.

mod command_line;
// `#[path]` names the file of a module that lies in another folder.
#[path = "command_line/settings.rs"]
mod settings;
#[path = "command_line/simulation.rs"]
mod simulation;

use std::io::{self, Write};
use std::process::ExitCode;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::game::{Game, GameError};
use ship_sinking::battleship::map_printer::MapPrinter;
use ship_sinking::console;

use command_line::{Failure, Flags};
use settings::Settings;

const MOST_GAMES: usize = 1_000_000_000;

fn main() -> ExitCode {
    let mut known = settings::FLAGS.to_vec();
    known.push("--simulate");
    command_line::start("battleship", &help(), &known, run)
}

fn run(flags: &Flags) -> Result<(), Failure> {
    let settings = Settings::read(flags)?;
    let (size, fleet, level) = (settings.size, &settings.fleet, settings.level);
    let no_room = |error| settings.no_room(error);

    let mut rng = ChaCha8Rng::seed_from_u64(settings.seed);
    let mut output = io::stdout();
    if let Some(games) = flags.count("--simulate", MOST_GAMES)? {
        let tally = match simulation::simulate(games, size, fleet, level, &mut rng) {
            Ok(tally) => tally,
            Err(GameError::Refused(error)) => return Err(no_room(error)),
            Err(error) => return Err(io::Error::other(error).into()),
        };
        flags.note_replay(settings.seed);
        write!(output, "{}", simulation::report(&tally))?;
    } else {
        let printer = MapPrinter::new(settings::wants_colour());
        let game = Game::new(size, fleet, level, printer, &mut rng).map_err(no_room)?;
        game.play(&mut console::keyboard(), &mut output, &mut rng)?;
        flags.note_replay(settings.seed);
    }
    Ok(())
}

fn help() -> String {
    let simulate =
        "  --simulate GAMES  let the computer sink that many fleets, and count its shots\n";
    format!(
        "Sink the computer's fleet before it sinks yours.

Usage: battleship [--seed N] [--size WxH] [--ships N | --fleet LIST]
                  [--level NAME] [--simulate GAMES]

{}
In the game, type help for the commands.",
        settings::help(simulate)
    )
}
