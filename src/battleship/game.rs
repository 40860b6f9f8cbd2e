//! The `Game` class. This file holds the rules of a match, and neither reads nor writes.
//!
//! [`Game::play`], in `game/lines.rs`, is one face on those rules. The full-screen game is another.

mod lines;

use std::error::Error;
use std::fmt;

use rand_chacha::ChaCha8Rng;

use crate::battleship::ai::{Ai, Level};
use crate::battleship::board::{Board, BoardError, Shot};
use crate::battleship::hard::Expert;
use crate::battleship::map_printer::MapPrinter;
use crate::battleship::ship::Ship;
use crate::battleship::size::Size;

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The person still has ships to place.
    Placing,
    /// The two fire by turns.
    Firing,
    /// The enemy's fleet is sunk.
    Won,
    /// The person's fleet is sunk.
    Lost,
}

/// One shot, and what it did. It displays as a sentence for the person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    point: (usize, usize),
    shot: Shot,
    is_yours: bool,
}

impl Report {
    /// The x and y that were fired at.
    pub fn point(&self) -> (usize, usize) {
        self.point
    }

    /// What the shot did.
    pub fn shot(&self) -> &Shot {
        &self.shot
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (x, y) = self.point;
        let (who_fires, whose) = if self.is_yours {
            ("You fire", "Their")
        } else {
            ("The enemy fires", "Your")
        };
        write!(formatter, "{who_fires} at ({x},{y}). ")?;
        match &self.shot {
            Shot::Miss => write!(formatter, "Miss."),
            Shot::Hit => write!(formatter, "Hit!"),
            Shot::Sunk { name, .. } => write!(formatter, "Hit! {whose} {name} is sunk."),
        }
    }
}

/// Why a move could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameError {
    /// A board has refused it, and nothing has changed.
    Refused(BoardError),
    /// It belongs to another [`Phase`], and nothing has changed.
    WrongPhase,
    /// A ship is still afloat, but the `Ai` has chosen no point that is open. Only a faulty one does that.
    NoOpenPoint,
}

impl fmt::Display for GameError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            GameError::Refused(error) => write!(formatter, "{error}"),
            GameError::WrongPhase => write!(formatter, "it is not the time for that"),
            GameError::NoOpenPoint => {
                write!(formatter, "the computer has chosen no point that is open")
            }
        }
    }
}

impl Error for GameError {}

/// With this, `?` turns a board's error into the game's.
impl From<BoardError> for GameError {
    fn from(error: BoardError) -> GameError {
        GameError::Refused(error)
    }
}

/// The person's board, while the ships are being placed and afterwards.
#[derive(Clone, Debug)]
struct Placement {
    board: Board,
    /// The same board with the remaining ships added, so that there is always a way to finish.
    completed: Board,
}

/// One game of a person against the computer. A move in the wrong [`Phase`] changes nothing.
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
/// let printer = MapPrinter::new(false);
/// let mut game = Game::new(Size::new(8, 5), &fleet, Level::Easy, printer, &mut rng)?;
///
/// game.place(0, 0, true, &mut rng)?;
/// game.fire(3, 4, &mut rng)?;
/// assert_eq!(game.their_shots().len(), 1);
///
/// // The line game makes the same moves for typed commands.
/// let mut input = "4 4\nquit\n".as_bytes();
/// assert_eq!(game.play(&mut input, &mut Vec::new(), &mut rng)?, Ending::Quit);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    fleet: Vec<(String, usize)>,
    own: Placement,
    /// What `own` was before each placement.
    earlier: Vec<Placement>,
    enemy: Board,
    computer: Ai,
    /// This is told of the person's shots, so that the heat map comes from your own `Ai`.
    adviser: Ai,
    /// This is told of them too, since an `Ai` does not say which hits belong to sunk ships.
    expert: Expert,
    your_shots: Vec<Report>,
    their_shots: Vec<Report>,
    printer: MapPrinter,
}

impl Game {
    /// Hides the computer's ships. Both players get ships with the names and lengths in `fleet`.
    /// Only [`Game::play`] uses the `printer`.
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
        let board = Board::new(size);
        let lengths: Vec<usize> = fleet.iter().map(|(_, length)| *length).collect();
        Ok(Game {
            fleet: fleet.to_vec(),
            own: Placement { board, completed },
            earlier: Vec::new(),
            enemy,
            computer: Ai::new(level, size, &lengths),
            adviser: Ai::new(Level::Hard, size, &lengths),
            expert: Expert::new(size, &lengths),
            your_shots: Vec::new(),
            their_shots: Vec::new(),
            printer,
        })
    }

    /// The phase is worked out from the boards, so it can never disagree with them.
    pub fn phase(&self) -> Phase {
        if self.next_ship().is_some() {
            Phase::Placing
        } else if self.enemy.ships().all_sunk() {
            Phase::Won
        } else if self.own().ships().all_sunk() {
            Phase::Lost
        } else {
            Phase::Firing
        }
    }

    /// The person's board.
    pub fn own(&self) -> &Board {
        &self.own.board
    }

    /// The computer's board, with the ships that the person must not see yet.
    pub fn enemy(&self) -> &Board {
        &self.enemy
    }

    /// The person's shots, from the first one on.
    pub fn your_shots(&self) -> &[Report] {
        &self.your_shots
    }

    /// The computer's shots, from the first one on.
    pub fn their_shots(&self) -> &[Report] {
        &self.their_shots
    }

    /// Where the enemy's ships probably are, as `map[y][x]`.
    pub fn heat_map(&self) -> Vec<Vec<f64>> {
        self.adviser.heat_map()
    }

    /// Whether this point of the enemy's board is known, from the reports alone, to belong to a sunk ship.
    pub fn is_wreck(&self, x: usize, y: usize) -> bool {
        self.expert.is_wreck(x, y)
    }

    /// The name and length of the ship that is to be placed now.
    pub fn next_ship(&self) -> Option<&(String, usize)> {
        self.fleet.get(self.own().ships().all().len())
    }

    /// Whether [`Game::place`] would take this place, if it got this generator.
    pub fn fits(&self, x: usize, y: usize, is_horizontal: bool, rng: &ChaCha8Rng) -> bool {
        self.with_next_ship(x, y, is_horizontal, &mut rng.clone())
            .is_ok()
    }

    /// Places the next ship, but only if the remaining ones still fit, so that nobody gets stuck.
    ///
    /// # Errors
    ///
    /// Returns [`GameError::Refused`] with what the board says against the place, or else with
    /// [`BoardError::NoRoom`]. Once all ships are placed, it returns [`GameError::WrongPhase`].
    pub fn place(
        &mut self,
        x: usize,
        y: usize,
        is_horizontal: bool,
        rng: &mut ChaCha8Rng,
    ) -> Result<(), GameError> {
        // The search for room draws random numbers. If a refused place used some up,
        // the same seed would give another game. So the draws are made on a copy.
        let mut used_rng = rng.clone();
        let placement = self.with_next_ship(x, y, is_horizontal, &mut used_rng)?;
        self.earlier.push(self.own.clone());
        self.own = placement;
        *rng = used_rng;
        Ok(())
    }

    fn with_next_ship(
        &self,
        x: usize,
        y: usize,
        is_horizontal: bool,
        rng: &mut ChaCha8Rng,
    ) -> Result<Placement, GameError> {
        let (name, length) = self.next_ship().ok_or(GameError::WrongPhase)?;
        let mut board = self.own().clone();
        // `new` has accepted the name and the length, so only the place can be wrong.
        let Ok(ship) = Ship::new(name, x, y, *length, is_horizontal, board.size()) else {
            return Err(GameError::Refused(BoardError::OffBoard));
        };
        board.place(ship)?;

        let mut completed = board.clone();
        let remaining = &self.fleet[board.ships().all().len()..];
        completed.place_at_random(remaining, rng)?;
        Ok(Placement { board, completed })
    }

    /// Places all remaining ships at random.
    pub fn place_the_rest(&mut self) {
        if self.phase() == Phase::Placing {
            self.earlier.push(self.own.clone());
            self.own.board = self.own.completed.clone();
        }
    }

    /// Takes back the last placement. That is allowed until the first shot.
    pub fn take_back(&mut self) {
        if !self.your_shots.is_empty() {
            return;
        }
        if let Some(placement) = self.earlier.pop() {
            self.own = placement;
        }
    }

    /// Fires at the enemy. Unless that wins the game, the computer answers.
    ///
    /// # Errors
    ///
    /// Returns [`GameError::Refused`] for a point that is off the board or was fired at. That costs no turn.
    /// Before and after the firing, it returns [`GameError::WrongPhase`]. For a faulty `Ai`, it returns
    /// [`GameError::NoOpenPoint`] after the person's shot has counted.
    pub fn fire(&mut self, x: usize, y: usize, rng: &mut ChaCha8Rng) -> Result<(), GameError> {
        if self.phase() != Phase::Firing {
            return Err(GameError::WrongPhase);
        }
        let shot = self.enemy.shoot(x, y)?;
        self.adviser.record(x, y, &shot);
        self.expert.record(x, y, &shot);
        self.your_shots.push(Report {
            point: (x, y),
            shot,
            is_yours: true,
        });
        if self.phase() == Phase::Firing {
            self.answer(rng)?;
        }
        Ok(())
    }

    fn answer(&mut self, rng: &mut ChaCha8Rng) -> Result<(), GameError> {
        let (x, y) = self.computer.choose(rng).ok_or(GameError::NoOpenPoint)?;
        let shot = self.own.board.shoot(x, y).or(Err(GameError::NoOpenPoint))?;
        self.computer.record(x, y, &shot);
        self.their_shots.push(Report {
            point: (x, y),
            shot,
            is_yours: false,
        });
        Ok(())
    }
}
