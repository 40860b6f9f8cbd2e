//! The face of a [`Game`] that asks line by line. It decides nothing, but passes each command on.

use std::io::{self, BufRead, Write};

use rand_chacha::ChaCha8Rng;

use super::{Game, GameError, Phase};
use crate::battleship::board::BoardError;
use crate::battleship::human::Human;
use crate::battleship::parser::Command;
use crate::ending::Ending;

const HELP: &str = "\
3 4 h    place a ship from column 3, row 4 to the right; 3 4 v places it down
auto     place all remaining ships
3 4      fire at column 3, row 4; so do 3,4 and (3,4) and fire 3 4
map      show both boards
ships    list both fleets
hint     show where the enemy's ships probably are
help     show this list
quit     end the game; so does q
";

impl Game {
    /// Lets the person place the ships, and plays until one fleet is sunk or the person quits.
    pub fn play(
        mut self,
        input: &mut impl BufRead,
        output: &mut impl Write,
        rng: &mut ChaCha8Rng,
    ) -> io::Result<Ending> {
        writeln!(
            output,
            "Welcome to Battleship! Sink the enemy's fleet before it sinks yours."
        )?;
        writeln!(
            output,
            "A point is x y: the column, then the row. Type help for all commands."
        )?;
        self.show_maps(output)?;
        let human = Human::new(self.own().size());
        let ending = loop {
            let command = match (self.phase(), self.next_ship()) {
                (Phase::Won, _) => break Ending::Won,
                (Phase::Lost, _) => break Ending::Lost,
                (_, Some((name, length))) => human.ask_for_place(input, output, name, *length)?,
                (_, None) => human.ask_for_shot(input, output)?,
            };
            match command {
                Command::Quit => break Ending::Quit,
                other => self.obey(output, other, rng)?,
            }
        };

        let maps = self.printer.revealed(self.own(), self.enemy());
        write!(output, "\n{maps}")?;
        let shots = match self.your_shots().len() {
            1 => "1 shot".to_string(),
            count => format!("{count} shots"),
        };
        match ending {
            Ending::Won => writeln!(output, "You sank the enemy's fleet with {shots}: You won!")?,
            Ending::Lost => writeln!(output, "The enemy sank your fleet with {shots}: You lost!")?,
            Ending::Quit => writeln!(output, "You quit after {shots}.")?,
        }
        Ok(ending)
    }

    fn obey(
        &mut self,
        output: &mut impl Write,
        command: Command,
        rng: &mut ChaCha8Rng,
    ) -> io::Result<()> {
        match command {
            Command::Auto => {
                self.place_the_rest();
                self.show_maps(output)
            }
            Command::Place {
                x,
                y,
                is_horizontal,
            } => match self.place(x, y, is_horizontal, rng) {
                Ok(()) => self.show_maps(output),
                Err(error) => writeln!(output, "{} Type another place, or auto.", refusal(error)?),
            },
            Command::Fire { x, y } => match self.fire(x, y, rng) {
                Ok(()) => self.show_the_turn(output),
                Err(error) => writeln!(output, "{} Type another point, or hint.", refusal(error)?),
            },
            Command::Map => self.show_maps(output),
            Command::Hint => {
                let map = self.printer.heat_map(self.enemy(), &self.heat_map());
                write!(output, "\n{map}")
            }
            Command::Ships => write!(output, "\n{}", self.fleets()),
            // This is `Help`, or a command that you have added to your own parser.
            _ => write!(output, "\n{HELP}"),
        }
    }

    /// The reports come after the maps, where a small screen still shows them.
    fn show_the_turn(&self, output: &mut impl Write) -> io::Result<()> {
        if self.phase() == Phase::Firing {
            self.show_maps(output)?;
        }
        if let Some(yours) = self.your_shots().last() {
            writeln!(output, "{yours}")?;
        }
        match self.their_shots().last() {
            Some(theirs) if self.phase() != Phase::Won => writeln!(output, "{theirs}"),
            _ => Ok(()),
        }
    }

    fn show_maps(&self, output: &mut impl Write) -> io::Result<()> {
        write!(output, "\n{}", self.printer.maps(self.own(), self.enemy()))
    }

    fn fleets(&self) -> String {
        let mut text = String::from("Your ships:\n");
        for ship in self.own().ships().all() {
            let state = if ship.is_sunk() { ", sunk" } else { "" };
            text += &format!(
                "  {ship}, length {}, hits {}{state}\n",
                ship.length(),
                ship.hits()
            );
        }
        text += "The enemy's ships:\n";
        for ship in self.enemy().ships().all() {
            let state = if ship.is_sunk() { "sunk" } else { "afloat" };
            text += &format!("  {}, length {}, {state}\n", ship.name(), ship.length());
        }
        text
    }
}

/// The words for a move that the person may try again. Any other error ends the game.
fn refusal(error: GameError) -> io::Result<&'static str> {
    let GameError::Refused(reason) = error else {
        return Err(io::Error::other(error));
    };
    Ok(match reason {
        BoardError::OffBoard => "The ship would stick out of the board.",
        BoardError::Overlap => "The ship would cross another.",
        BoardError::NoRoom => "That leaves no room for your other ships.",
        BoardError::AlreadyShot => "You have already fired there.",
    })
}
