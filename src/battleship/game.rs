//! The `Game` class.

use std::io::{self, BufRead, Write};

use rand_chacha::ChaCha8Rng;

use crate::battleship::ai::{Ai, Level};
use crate::battleship::board::{Board, BoardError, Shot};
use crate::battleship::human::Human;
use crate::battleship::map_printer::MapPrinter;
use crate::battleship::parser::Command;
use crate::battleship::ship::Ship;
use crate::battleship::size::Size;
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

/// One game of a person against the computer.
///
/// ```
/// use rand::SeedableRng;
/// use rand_chacha::ChaCha8Rng;
/// use ship_sinking::battleship::ai::Level;
/// use ship_sinking::battleship::game::Game;
/// use ship_sinking::battleship::map_printer::MapPrinter;
/// use ship_sinking::battleship::size::Size;
/// use ship_sinking::ending::Ending;
///
/// let mut rng = ChaCha8Rng::seed_from_u64(42);
/// let fleet = [("Canoe".to_string(), 3)];
/// let game = Game::new(Size::new(8, 5), &fleet, Level::Easy, MapPrinter::new(false), &mut rng)?;
///
/// let mut input = "0 0 h\n3 4\nquit\n".as_bytes();
/// assert_eq!(game.play(&mut input, &mut Vec::new(), &mut rng)?, Ending::Quit);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    fleet: Vec<(String, usize)>,
    own: Board,
    /// The person's board with the remaining ships added, ready for `auto`.
    completed: Board,
    enemy: Board,
    human: Human,
    computer: Ai,
    /// It is told the results of the person's shots, and gives the hints.
    adviser: Ai,
    printer: MapPrinter,
    shots: usize,
}

impl Game {
    /// Hides the computer's ships. Both players get ships with the names and lengths in `fleet`.
    ///
    /// # Errors
    ///
    /// Returns [`BoardError::NoRoom`] if they do not fit on a board of this size.
    pub fn new(
        size: Size,
        fleet: &[(String, usize)],
        level: Level,
        printer: MapPrinter,
        rng: &mut ChaCha8Rng,
    ) -> Result<Game, BoardError> {
        let (mut enemy, mut completed) = (Board::new(size), Board::new(size));
        enemy.place_at_random(fleet, rng)?;
        completed.place_at_random(fleet, rng)?;
        let lengths: Vec<usize> = fleet.iter().map(|(_, length)| *length).collect();
        Ok(Game {
            fleet: fleet.to_vec(),
            own: Board::new(size),
            completed,
            enemy,
            human: Human::new(size),
            computer: Ai::new(level, size, &lengths),
            adviser: Ai::new(Level::Hard, size, &lengths),
            printer,
            shots: 0,
        })
    }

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
        let ending = if self.set_up(input, output, rng)? {
            self.battle(input, output, rng)?
        } else {
            Ending::Quit
        };

        let maps = self.printer.revealed(&self.own, &self.enemy);
        write!(output, "\n{maps}")?;
        let noun = if self.shots == 1 { "shot" } else { "shots" };
        let shots = format!("{} {noun}", self.shots);
        match ending {
            Ending::Won => writeln!(output, "You sank the enemy's fleet with {shots}: You won!")?,
            Ending::Lost => writeln!(output, "The enemy sank your fleet with {shots}: You lost!")?,
            Ending::Quit => writeln!(output, "You quit after {shots}.")?,
        }
        Ok(ending)
    }

    /// Returns false if the person quits.
    fn set_up(
        &mut self,
        input: &mut impl BufRead,
        output: &mut impl Write,
        rng: &mut ChaCha8Rng,
    ) -> io::Result<bool> {
        self.show(output, Command::Map)?;
        while let Some((name, length)) = self.fleet.get(self.own.ships().all().len()).cloned() {
            match self.human.ask_for_place(input, output, &name, length)? {
                Command::Quit => return Ok(false),
                Command::Auto => {
                    self.own = self.completed.clone();
                    self.show(output, Command::Map)?;
                }
                Command::Place {
                    x,
                    y,
                    is_horizontal,
                } => match self.place(&name, (x, y), length, is_horizontal, rng) {
                    Ok(()) => self.show(output, Command::Map)?,
                    Err(error) => {
                        writeln!(output, "{} Type another place, or auto.", refusal(error))?
                    }
                },
                other => self.show(output, other)?,
            }
        }
        Ok(true)
    }

    /// Accepts a place only if the remaining ships still fit, so that nobody gets stuck.
    fn place(
        &mut self,
        name: &str,
        (x, y): (usize, usize),
        length: usize,
        is_horizontal: bool,
        rng: &mut ChaCha8Rng,
    ) -> Result<(), BoardError> {
        let mut own = self.own.clone();
        let ship = Ship::new(name, x, y, length, is_horizontal, own.size());
        own.place(ship.or(Err(BoardError::OffBoard))?)?;

        // All this works on copies, so that a refused place changes nothing about the game.
        let (mut completed, mut used_rng) = (own.clone(), rng.clone());
        let remaining = &self.fleet[own.ships().all().len()..];
        completed.place_at_random(remaining, &mut used_rng)?;
        (self.own, self.completed, *rng) = (own, completed, used_rng);
        Ok(())
    }

    fn battle(
        &mut self,
        input: &mut impl BufRead,
        output: &mut impl Write,
        rng: &mut ChaCha8Rng,
    ) -> io::Result<Ending> {
        loop {
            let Some(yours) = self.persons_shot(input, output)? else {
                return Ok(Ending::Quit);
            };
            if self.enemy.ships().all_sunk() {
                writeln!(output, "{yours}")?;
                return Ok(Ending::Won);
            }
            let theirs = self.computers_shot(rng).map_err(io::Error::other)?;
            if self.own.ships().all_sunk() {
                writeln!(output, "{yours}\n{theirs}")?;
                return Ok(Ending::Lost);
            }
            // The reports come after the maps, where a small screen still shows them.
            self.show(output, Command::Map)?;
            writeln!(output, "{yours}\n{theirs}")?;
        }
    }

    /// Returns the report of the shot, or `None` if the person quits.
    fn persons_shot(
        &mut self,
        input: &mut impl BufRead,
        output: &mut impl Write,
    ) -> io::Result<Option<String>> {
        loop {
            match self.human.ask_for_shot(input, output)? {
                Command::Quit => return Ok(None),
                Command::Fire { x, y } => match self.enemy.shoot(x, y) {
                    Ok(shot) => {
                        self.shots += 1;
                        self.adviser.record(x, y, &shot);
                        return Ok(Some(format!(
                            "You fire at ({x},{y}). {}",
                            result(&shot, "Their")
                        )));
                    }
                    Err(error) => {
                        writeln!(output, "{} Type another point, or hint.", refusal(error))?
                    }
                },
                other => self.show(output, other)?,
            }
        }
    }

    /// Returns the report of the shot.
    fn computers_shot(&mut self, rng: &mut ChaCha8Rng) -> Result<String, BoardError> {
        let (x, y) = self.computer.choose(rng).ok_or(BoardError::AlreadyShot)?;
        let shot = self.own.shoot(x, y)?;
        self.computer.record(x, y, &shot);
        Ok(format!(
            "The enemy fires at ({x},{y}). {}",
            result(&shot, "Your")
        ))
    }

    /// Answers a command that only shows something.
    fn show(&self, output: &mut impl Write, command: Command) -> io::Result<()> {
        let text = match command {
            Command::Map => self.printer.maps(&self.own, &self.enemy),
            Command::Hint => self.printer.heat_map(&self.enemy, &self.adviser.heat_map()),
            Command::Ships => self.fleets(),
            _ => HELP.to_string(),
        };
        write!(output, "\n{text}")
    }

    fn fleets(&self) -> String {
        let mut text = String::from("Your ships:\n");
        for ship in self.own.ships().all() {
            let state = if ship.is_sunk() { ", sunk" } else { "" };
            text += &format!(
                "  {ship}, length {}, hits {}{state}\n",
                ship.length(),
                ship.hits()
            );
        }
        text += "The enemy's ships:\n";
        for ship in self.enemy.ships().all() {
            let state = if ship.is_sunk() { "sunk" } else { "afloat" };
            text += &format!("  {}, length {}, {state}\n", ship.name(), ship.length());
        }
        text
    }
}

fn result(shot: &Shot, whose: &str) -> String {
    match shot {
        Shot::Miss => "Miss.".to_string(),
        Shot::Hit => "Hit!".to_string(),
        Shot::Sunk { name, .. } => format!("Hit! {whose} {name} is sunk."),
    }
}

fn refusal(error: BoardError) -> &'static str {
    match error {
        BoardError::OffBoard => "The ship would stick out of the board.",
        BoardError::Overlap => "The ship would cross another.",
        BoardError::NoRoom => "That leaves no room for your other ships.",
        BoardError::AlreadyShot => "You have already fired there.",
    }
}
