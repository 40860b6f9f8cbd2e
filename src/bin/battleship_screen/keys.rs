//! Turns keys and clicks into changes of the state.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;

use super::layout::Areas;
use super::state::{Phase, State};

pub fn is_quit(event: &Event) -> bool {
    let Some(key) = event.as_key_press_event() else {
        return false;
    };
    // On a full screen, Ctrl-C arrives as a key like any other.
    let is_ctrl_c = key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
    is_ctrl_c || matches!(key.code, KeyCode::Char('q' | 'Q'))
}

pub fn handle(event: &Event, state: &mut State, window: Rect) {
    // While the window is too small to show the game, nothing must happen in it.
    let Some(areas) = Areas::new(window, state) else {
        return;
    };
    if let Some(key) = event.as_key_press_event() {
        press(key.code, state);
    } else if let Event::Mouse(mouse) = event {
        click(mouse, state, &areas);
    }
}

fn press(mut key: KeyCode, state: &mut State) {
    if let KeyCode::Char(letter) = &mut key {
        letter.make_ascii_lowercase();
    }
    let (x, y) = state.cursor;
    state.refusal = None;
    match (state.phase(), key) {
        (_, KeyCode::Left) => state.move_to((x.saturating_sub(1), y)),
        (_, KeyCode::Right) => state.move_to((x + 1, y)),
        (_, KeyCode::Up) => state.move_to((x, y.saturating_sub(1))),
        (_, KeyCode::Down) => state.move_to((x, y + 1)),
        (_, KeyCode::Char('u')) => state.undo(),
        (Phase::Placing, KeyCode::Char('r')) => state.is_horizontal = !state.is_horizontal,
        (Phase::Placing, KeyCode::Char('a')) => state.place_the_rest(),
        (Phase::Placing, KeyCode::Enter) => state.refusal = state.place().err(),
        (Phase::Firing, KeyCode::Enter) => state.refusal = state.fire().err(),
        (Phase::Firing, KeyCode::Char('h')) => state.shows_heat = !state.shows_heat,
        (Phase::Won | Phase::Lost, KeyCode::Char('r')) => state.refusal = state.rematch().err(),
        _ => {}
    }
}

/// A click on the board at hand does what Enter would do there.
fn click(mouse: &MouseEvent, state: &mut State, areas: &Areas) {
    let view = if state.phase() == Phase::Placing {
        &areas.own
    } else {
        &areas.enemy
    };
    if mouse.kind == MouseEventKind::Down(MouseButton::Left)
        && let Some(point) = view.point_at(mouse.column, mouse.row)
    {
        state.move_to(point);
        press(KeyCode::Enter, state);
    }
}
