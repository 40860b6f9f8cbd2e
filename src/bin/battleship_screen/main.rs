//! Plays Battleship on a full screen: `cargo run --features screen --bin battleship_screen`.
//!
//! The library's `Game` has the rules. [`state`] adds a cursor to it, [`keys`] passes each event on, and
//! [`draw`] shows it all. Only this file and [`terminal`] touch the terminal during a game.

// `#[path]` names the file of a module that the line game uses too.
#[path = "../command_line/mod.rs"]
mod command_line;
mod draw;
mod keys;
mod layout;
#[path = "../command_line/settings.rs"]
mod settings;
mod state;
mod symbols;
mod terminal;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use command_line::{Failure, Flags};
use settings::Settings;
use state::State;

fn main() -> ExitCode {
    let help = format!(
        "Sink the computer's fleet before it sinks yours, with the keys or the mouse.

Usage: battleship_screen [--seed N] [--size WxH] [--ships N | --fleet LIST]
                         [--level NAME]

{}",
        settings::help("")
    );
    command_line::start("battleship_screen", &help, &settings::FLAGS, run)
}

fn run(flags: &Flags) -> Result<(), Failure> {
    let settings = Settings::read(flags)?;
    let mut state = State::new(settings.clone()).map_err(|error| settings.no_room(error))?;
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        let message = "this game needs a terminal. Without one, play `battleship`.";
        return Err(Failure::Usage(message.into()));
    }
    let result = play(&mut state);
    terminal::give_back();
    flags.note_replay(state.settings().seed);
    Ok(result?)
}

fn play(state: &mut State) -> io::Result<()> {
    let has_colour = settings::wants_colour();
    terminal::give_back_at_any_end()?;
    let mut screen = terminal::take()?;
    loop {
        let window = screen
            .draw(|frame| draw::draw(frame, state, has_colour))?
            .area;
        let event = terminal::next_event()?;
        if keys::is_quit(&event) {
            return Ok(());
        } else if keys::is_ctrl(&event, 'z') {
            screen = terminal::suspend()?;
        } else {
            keys::handle(&event, state, window);
        }
    }
}
