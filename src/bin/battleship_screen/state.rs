//! Where a game stands, and what the player can do to it. The rules are those of the library's classes.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::ai::{Ai, Level};
use ship_sinking::battleship::board::{Board, BoardError, Shot};
use ship_sinking::battleship::ship::Ship;

use super::settings::Settings;
use super::wrecks::{Point, Wrecks};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Placing,
    Firing,
    Won,
    Lost,
}

pub struct State {
    pub settings: Settings,
    pub own: Board,
    pub enemy: Board,
    pub cursor: Point,
    pub is_horizontal: bool,
    pub shows_heat: bool,
    pub your_shots: Vec<(Point, Shot)>,
    pub their_shots: Vec<(Point, Shot)>,
    /// Why the last thing that the player tried did not work.
    pub refusal: Option<BoardError>,
    pub wrecks: Wrecks,
    /// It is told the results of the player's shots, and gives the heat map.
    pub adviser: Ai,
    computer: Ai,
    /// The player's board with the remaining ships added, so that there is always a way to finish.
    completed: Board,
    /// The player's board and its completion as they were before each placement.
    earlier: Vec<(Board, Board)>,
    rng: ChaCha8Rng,
}

impl State {
    /// Makes the same draws as the line game, so that a seed gives the same fleets in both.
    pub fn new(settings: Settings) -> Result<State, BoardError> {
        let size = settings.size;
        let mut rng = ChaCha8Rng::seed_from_u64(settings.seed);
        let (mut enemy, mut completed) = (Board::new(size), Board::new(size));
        enemy.place_at_random(&settings.fleet, &mut rng)?;
        completed.place_at_random(&settings.fleet, &mut rng)?;
        let lengths: Vec<usize> = settings.fleet.iter().map(|(_, length)| *length).collect();
        Ok(State {
            own: Board::new(size),
            enemy,
            cursor: (0, 0),
            is_horizontal: true,
            shows_heat: false,
            your_shots: Vec::new(),
            their_shots: Vec::new(),
            refusal: None,
            wrecks: Wrecks::default(),
            adviser: Ai::new(Level::Hard, size, &lengths),
            computer: Ai::new(settings.level, size, &lengths),
            completed,
            earlier: Vec::new(),
            rng,
            settings,
        })
    }

    /// The phase is worked out from the boards, so it can never disagree with them.
    pub fn phase(&self) -> Phase {
        if self.next_ship().is_some() {
            Phase::Placing
        } else if self.enemy.ships().all_sunk() {
            Phase::Won
        } else if self.own.ships().all_sunk() {
            Phase::Lost
        } else {
            Phase::Firing
        }
    }

    /// The name and length of the ship that is to be placed now.
    pub fn next_ship(&self) -> Option<&(String, usize)> {
        self.settings.fleet.get(self.own.ships().all().len())
    }

    /// The player's board as it would be with this ship at the cursor.
    pub fn with_ship(&self, name: &str, length: usize) -> Result<Board, BoardError> {
        let (x, y) = self.cursor;
        let Ok(ship) = Ship::new(name, x, y, length, self.is_horizontal, self.own.size()) else {
            return Err(BoardError::OffBoard);
        };
        let mut board = self.own.clone();
        board.place(ship)?;
        Ok(board)
    }

    pub fn move_to(&mut self, (x, y): Point) {
        if self.settings.size.contains(x, y) {
            self.cursor = (x, y);
        }
    }

    /// Places the next ship at the cursor, but only if the ships after it still fit.
    pub fn place(&mut self) -> Result<(), BoardError> {
        let placed = self.own.ships().all().len();
        let (name, length) = &self.settings.fleet[placed];
        let own = self.with_ship(name, *length)?;
        let mut completed = own.clone();
        let remaining = &self.settings.fleet[placed + 1..];
        completed.place_at_random(remaining, &mut self.rng)?;
        self.remember();
        (self.own, self.completed) = (own, completed);
        // The cursor steps aside, so that the next ship does not hide this one.
        let (x, y) = self.cursor;
        let (right, below) = ((x + 1, y), (x, y + 1));
        self.move_to(if self.is_horizontal { below } else { right });
        Ok(())
    }

    pub fn place_the_rest(&mut self) {
        self.remember();
        self.own = self.completed.clone();
    }

    fn remember(&mut self) {
        self.earlier
            .push((self.own.clone(), self.completed.clone()));
    }

    /// Takes back the last placement. That is allowed until the first shot.
    pub fn undo(&mut self) {
        if self.your_shots.is_empty()
            && let Some(boards) = self.earlier.pop()
        {
            (self.own, self.completed) = boards;
        }
    }

    /// Fires at the cursor, and lets the computer answer. A shot that is refused costs no turn.
    pub fn fire(&mut self) -> Result<(), BoardError> {
        let (x, y) = self.cursor;
        let shot = self.enemy.shoot(x, y)?;
        self.adviser.record(x, y, &shot);
        self.wrecks.record((x, y), &shot);
        self.your_shots.push(((x, y), shot));

        if self.phase() == Phase::Firing
            && let Some((x, y)) = self.computer.choose(&mut self.rng)
        {
            let shot = self.own.shoot(x, y)?;
            self.computer.record(x, y, &shot);
            self.their_shots.push(((x, y), shot));
        }
        Ok(())
    }

    /// Starts a new game with another seed. On a crowded board that seed may find no room, and can be tried again.
    pub fn rematch(&mut self) -> Result<(), BoardError> {
        let mut settings = self.settings.clone();
        settings.seed = self.rng.random_range(1..1_000_000_000);
        *self = State::new(settings)?;
        Ok(())
    }
}
