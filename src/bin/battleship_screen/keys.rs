//! Turns the terminal's events into keys for the state.

use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Rect;
use ship_sinking::battleship::game::Phase;

use super::layout::Areas;
use super::state::State;

/// On a full screen, Ctrl-C and Ctrl-Z arrive as keys like any other.
pub fn is_ctrl(event: &Event, letter: char) -> bool {
    let key = event.as_key_press_event();
    key.is_some_and(|key| key.code.is_char(letter) && key.modifiers.contains(KeyModifiers::CONTROL))
}

pub fn is_quit(event: &Event) -> bool {
    is_ctrl(event, 'c') || pressed(event) == Some(KeyCode::Char('q'))
}

/// The key of this event, if it has one. A capital counts as its small letter, but Ctrl-A is no A.
fn pressed(event: &Event) -> Option<KeyCode> {
    let key = event.as_key_press_event()?;
    match key.code {
        KeyCode::Char(_) if key.modifiers.contains(KeyModifiers::CONTROL) => None,
        KeyCode::Char(letter) => Some(KeyCode::Char(letter.to_ascii_lowercase())),
        other => Some(other),
    }
}

pub fn handle(event: &Event, state: &mut State, window: Rect) {
    // While the window is too small to show the game, nothing must happen in it.
    let Some(areas) = Areas::new(window, state) else {
        return;
    };
    let view = if state.game().phase() == Phase::Placing {
        areas.own
    } else {
        areas.enemy
    };
    if let Some(key) = pressed(event) {
        state.press(key);
    } else if let Event::Mouse(mouse) = event
        && mouse.kind == MouseEventKind::Down(MouseButton::Left)
        && let Some(point) = view.point_at(mouse.column, mouse.row)
    {
        // A click on the board at hand does what Enter would do there.
        state.move_to(point);
        state.press(KeyCode::Enter);
    }
}
