//! What the screen adds to a `Game`: a cursor, and what the keys have chosen.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ratatui::crossterm::event::KeyCode;
use ship_sinking::battleship::board::BoardError;
use ship_sinking::battleship::game::{Game, GameError, Phase};
use ship_sinking::battleship::map_printer::MapPrinter;

use super::settings::Settings;

pub type Point = (usize, usize);

pub struct State {
    settings: Settings,
    game: Game,
    rng: ChaCha8Rng,
    cursor: Point,
    is_horizontal: bool,
    shows_heat: bool,
    /// Why the last key did not work.
    refusal: Option<GameError>,
}

impl State {
    pub fn new(settings: Settings) -> Result<State, BoardError> {
        let mut rng = ChaCha8Rng::seed_from_u64(settings.seed);
        let printer = MapPrinter::new(false);
        let game = Game::new(
            settings.size,
            &settings.fleet,
            settings.level,
            printer,
            &mut rng,
        )?;
        Ok(State {
            settings,
            game,
            rng,
            cursor: (0, 0),
            is_horizontal: true,
            shows_heat: false,
            refusal: None,
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn cursor(&self) -> Point {
        self.cursor
    }

    pub fn is_horizontal(&self) -> bool {
        self.is_horizontal
    }

    pub fn shows_heat(&self) -> bool {
        self.shows_heat && self.game.phase() == Phase::Firing
    }

    pub fn refusal(&self) -> Option<GameError> {
        self.refusal
    }

    /// Whether Enter would place the next ship.
    pub fn fits(&self) -> bool {
        let (x, y) = self.cursor;
        self.game.fits(x, y, self.is_horizontal, &self.rng)
    }

    pub fn move_to(&mut self, (x, y): Point) {
        if self.settings.size.contains(x, y) {
            self.cursor = (x, y);
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        let (x, y) = self.cursor;
        self.refusal = None;
        match (self.game.phase(), key) {
            (_, KeyCode::Left) => self.move_to((x.saturating_sub(1), y)),
            (_, KeyCode::Right) => self.move_to((x + 1, y)),
            (_, KeyCode::Up) => self.move_to((x, y.saturating_sub(1))),
            (_, KeyCode::Down) => self.move_to((x, y + 1)),
            (_, KeyCode::Char('u')) => self.game.take_back(),
            (Phase::Placing, KeyCode::Char('r')) => self.is_horizontal = !self.is_horizontal,
            (Phase::Placing, KeyCode::Char('a')) => self.game.place_the_rest(),
            (Phase::Placing, KeyCode::Enter) => self.place(),
            (Phase::Firing, KeyCode::Enter) => {
                self.refusal = self.game.fire(x, y, &mut self.rng).err()
            }
            (Phase::Firing, KeyCode::Char('h')) => self.shows_heat = !self.shows_heat,
            (Phase::Won | Phase::Lost, KeyCode::Char('r')) => self.rematch(),
            _ => {}
        }
    }

    fn place(&mut self) {
        let (x, y) = self.cursor;
        match self.game.place(x, y, self.is_horizontal, &mut self.rng) {
            // The cursor steps aside, so that the next ship does not hide this one.
            Ok(()) if self.is_horizontal => self.move_to((x, y + 1)),
            Ok(()) => self.move_to((x + 1, y)),
            Err(error) => self.refusal = Some(error),
        }
    }

    /// Starts a new game with another seed. On a crowded board that seed may find no room, and can be tried again.
    fn rematch(&mut self) {
        let mut settings = self.settings.clone();
        settings.seed = self.rng.random_range(1..1_000_000_000);
        match State::new(settings) {
            Ok(state) => *self = state,
            Err(error) => self.refusal = Some(GameError::Refused(error)),
        }
    }
}
