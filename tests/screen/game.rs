//! The full-screen game's own files, on a window in memory.

// Flags are read and the real terminal is used only by the program itself.
#![allow(dead_code)]

#[path = "../../src/bin/command_line/mod.rs"]
mod command_line;
#[path = "../../src/bin/battleship_screen/draw.rs"]
mod draw;
#[path = "../../src/bin/battleship_screen/keys.rs"]
pub mod keys;
#[path = "../../src/bin/battleship_screen/layout.rs"]
mod layout;
#[path = "../../src/bin/command_line/settings.rs"]
mod settings;
#[path = "../../src/bin/battleship_screen/state.rs"]
pub mod state;
#[path = "../../src/bin/battleship_screen/symbols.rs"]
pub mod symbols;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ship_sinking::battleship::ai::{Ai, Level};
use ship_sinking::battleship::descriptions::Descriptions;
use ship_sinking::battleship::game::Phase;
use ship_sinking::battleship::size::Size;

use settings::Settings;
use state::State;

pub struct Game {
    pub state: State,
    pub window: Terminal<TestBackend>,
    pub has_colour: bool,
}

impl Game {
    /// A game against `hard` with the first standard ships, in a window of 80 by 24.
    pub fn new(seed: u64, width: usize, height: usize, ships: usize) -> Game {
        let mut descriptions = Descriptions::new();
        let settings = Settings {
            seed,
            size: Size::new(width, height),
            level: Level::Hard,
            fleet: (0..ships).map(|_| descriptions.next_ship()).collect(),
        };
        Game {
            state: State::new(settings).unwrap(),
            window: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            has_colour: true,
        }
    }

    pub fn send(&mut self, event: Event) {
        let window = self.window.backend().buffer().area;
        keys::handle(&event, &mut self.state, window);
    }

    /// Presses a key for each letter. `<`, `>`, `^` and `v` are the arrows, and `!` is Enter.
    pub fn press(&mut self, letters: &str) {
        for letter in letters.chars() {
            let key = match letter {
                '<' => KeyCode::Left,
                '>' => KeyCode::Right,
                '^' => KeyCode::Up,
                'v' => KeyCode::Down,
                '!' => KeyCode::Enter,
                other => KeyCode::Char(other),
            };
            self.send(Event::Key(key.into()));
        }
    }

    pub fn click(&mut self, column: u16, row: u16) {
        let (kind, modifiers) = (MouseEventKind::Down(MouseButton::Left), KeyModifiers::NONE);
        self.send(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers,
        }));
    }

    /// Fires at one of the points that the level `hard` likes best.
    pub fn fire_well(&mut self) {
        let point = self.best_point();
        self.state.move_to(point);
        self.press("!");
    }

    pub fn best_point(&self) -> (usize, usize) {
        let settings = self.state.settings();
        let lengths = Vec::from_iter(settings.fleet.iter().map(|(_, length)| *length));
        let mut adviser = Ai::new(Level::Hard, settings.size, &lengths);
        for report in self.state.game().your_shots() {
            let (x, y) = report.point();
            adviser.record(x, y, report.shot());
        }
        adviser
            .choose(&mut rand::SeedableRng::seed_from_u64(0))
            .unwrap()
    }

    pub fn phase(&self) -> Phase {
        self.state.game().phase()
    }

    pub fn draw(&mut self) {
        self.window
            .draw(|frame| draw::draw(frame, &self.state, self.has_colour))
            .unwrap();
    }

    /// The window as text.
    pub fn frame(&mut self) -> String {
        self.draw();
        let buffer = self.window.backend().buffer();
        let mut text = String::new();
        for row in buffer.content.chunks(usize::from(buffer.area.width).max(1)) {
            let line: String = row.iter().map(|cell| cell.symbol()).collect();
            text += &format!("{}\n", line.trim_end());
        }
        text
    }
}
