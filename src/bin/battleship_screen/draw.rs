//! Shows the state. It changes nothing, so a test can draw any game into memory.

use ratatui::Frame;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};
use ship_sinking::battleship::board::{Board, BoardError};
use ship_sinking::battleship::game::{GameError, Phase, Report};

use super::layout::{Areas, LEAST_HEIGHT, LEAST_WIDTH, View};
use super::state::{Point, State};
use super::symbols::{self, Symbols};

/// What is shown of one player.
struct Side<'a> {
    title: &'a str,
    board: &'a Board,
    symbols: Symbols,
    cursor: Option<Point>,
    last_shot: Option<Point>,
    shows_hits: bool,
}

pub fn draw(frame: &mut Frame, state: &State, has_colour: bool) {
    let Some(areas) = Areas::new(frame.area(), state) else {
        let line = format!(
            "This window is too small. It needs {LEAST_WIDTH} by {LEAST_HEIGHT} or more. q quits."
        );
        frame.render_widget(Paragraph::new(line).wrap(Wrap { trim: true }), frame.area());
        return;
    };
    let game = state.game();
    let own = Side {
        title: "Your ships",
        board: game.own(),
        symbols: symbols::own(state),
        cursor: (game.phase() == Phase::Placing).then_some(state.cursor()),
        last_shot: game.their_shots().last().map(Report::point),
        shows_hits: true,
    };
    let enemy = Side {
        title: "Enemy waters",
        board: game.enemy(),
        symbols: symbols::enemy(state),
        cursor: (game.phase() == Phase::Firing).then_some(state.cursor()),
        last_shot: game.your_shots().last().map(Report::point),
        shows_hits: false,
    };
    for (side, view) in [(own, areas.own), (enemy, areas.enemy)] {
        frame.render_widget(board(&side, &view, has_colour), view.board);
        frame.render_widget(fleet(&side, &view, state), view.fleet);
    }
    let mut text = Text::default();
    text.extend(reports(state).map(|report| Line::from(report).bold()));
    text.extend(legend_and_keys(state));
    frame.render_widget(text, areas.text);
}

fn board(side: &Side, view: &View, has_colour: bool) -> Text<'static> {
    let ships = side.board.ships().all();
    let afloat = ships.iter().filter(|ship| !ship.is_sunk()).count();
    let mut title = format!("{}: {afloat} afloat", side.title);
    if let Some((x, y)) = side.cursor {
        title += &format!("   ({x},{y})");
    }
    // Arrows tell on which sides the board goes on.
    let size = side.board.size();
    let mut numbers = format!("  {}", arrow('<', view.columns.start > 0));
    for x in view.columns.clone() {
        numbers += &format!(" {}", x % 10);
    }
    numbers += &format!(" {}", arrow('>', view.columns.end < size.width));
    let mut text = Text::from(vec![Line::from(title).bold(), Line::from(numbers)]);
    for y in view.rows.clone() {
        let margin = if y == view.rows.start {
            arrow('^', y > 0)
        } else {
            arrow('v', y + 1 == view.rows.end && y + 1 < size.height)
        };
        let mut line = Line::from(format!("{margin}{y:>2}"));
        for x in view.columns.clone() {
            line.push_span(gap(side, x, y));
            line.push_span(cell(side, x, y, has_colour));
        }
        line.push_span(gap(side, view.columns.end, y));
        text.push_line(line);
    }
    text
}

fn arrow(symbol: char, is_needed: bool) -> char {
    if is_needed { symbol } else { ' ' }
}

/// What stands to the left of a cell. Brackets mark the cursor and the last shot.
fn gap(side: &Side, x: usize, y: usize) -> &'static str {
    for (marked, before, after) in [(side.cursor, "[", "]"), (side.last_shot, "(", ")")] {
        if marked == Some((x, y)) {
            return before;
        } else if x > 0 && marked == Some((x - 1, y)) {
            return after;
        }
    }
    " "
}

/// The colours are the terminal's own, without white or yellow, so they suit light and dark backgrounds.
fn cell(side: &Side, x: usize, y: usize, has_colour: bool) -> Span<'static> {
    let symbol = side.symbols[y][x];
    let mut style = match symbol {
        _ if !has_colour => Style::new(),
        '*' | '!' => Style::new().fg(Color::Red).bold(),
        '#' => Style::new().fg(Color::Red),
        'x' => Style::new().fg(Color::Cyan),
        'A'..='Z' | '+' => Style::new().fg(Color::Green),
        '8' | '9' => Style::new().fg(Color::Magenta).bold(),
        _ => Style::new(),
    };
    if side.last_shot == Some((x, y)) {
        style = style.underlined();
    }
    if side.cursor == Some((x, y)) {
        style = style.reversed();
    }
    Span::styled(symbol.to_string(), style)
}

/// The ships by name, each with a symbol for each of its cells. Those afloat come first.
fn fleet(side: &Side, view: &View, state: &State) -> Text<'static> {
    let letters = symbols::letters(&state.settings().fleet);
    let mut ships: Vec<_> = side.board.ships().all().iter().zip(letters).collect();
    ships.sort_by_key(|(ship, _)| ship.is_sunk());
    let mut entries = Vec::new();
    let mut width = 1;
    for (ship, letter) in ships {
        let hits = if side.shows_hits { ship.hits() } else { 0 };
        let mut cells = "*".repeat(hits) + &letter.to_string().repeat(ship.length() - hits);
        if ship.is_sunk() {
            cells = "#".repeat(ship.length());
        }
        let entry = format!(" {} {cells} ", ship.name());
        width = width.max(entry.chars().count());
        entries.push(entry);
    }
    let in_a_line = (usize::from(view.fleet.width) / width).max(1);
    let room = in_a_line * usize::from(view.fleet.height);
    if entries.len() > room {
        let more = entries.split_off(room - 1).len();
        entries.push(format!(" {more} more"));
    }
    let mut text = Text::default();
    for line in entries.chunks(in_a_line) {
        let padded = line.iter().map(|entry| format!("{entry:width$}"));
        text.push_line(String::from_iter(padded));
    }
    text
}

/// Two lines, which usually report the last two shots.
fn reports(state: &State) -> [String; 2] {
    let game = state.game();
    let shots = match game.your_shots().len() {
        1 => "1 shot".to_string(),
        count => format!("{count} shots"),
    };
    let seed = state.settings().seed;
    let mut first = last_report(game.your_shots());
    let mut second = last_report(game.their_shots());
    if let Some((name, length)) = game.next_ship() {
        first = format!("Place your {name}, length {length}.");
    } else if game.your_shots().is_empty() {
        first = "Fire! Until you do, u still takes back a placement.".into();
    } else if game.phase() == Phase::Won {
        second = format!("You won, with {shots}! The seed was {seed}.");
    } else if game.phase() == Phase::Lost {
        first = second;
        second = format!("You lost, after {shots}. The seed was {seed}.");
    }
    match state.refusal() {
        Some(GameError::Refused(BoardError::AlreadyShot)) => {
            first = "You have already fired there.".into()
        }
        Some(GameError::Refused(BoardError::NoRoom)) => {
            second = "That leaves no room for all the ships.".into()
        }
        Some(error) => second = format!("That does not work: {error}."),
        None => {}
    }
    [first, second]
}

fn last_report(reports: &[Report]) -> String {
    reports.last().map(Report::to_string).unwrap_or_default()
}

fn legend_and_keys(state: &State) -> [&'static str; 2] {
    let marks = "x miss   * hit   # sunk   ( ) last shot   A-Z a ship";
    let firing = "arrows: move   Enter or click: fire   h: heat map   q: quit";
    let heat = "9 likeliest   1 less likely   x miss   * hit   # sunk";
    let placing = "arrows: move  r: turn  Enter: place  u: undo  a: place rest  q: quit";
    match state.game().phase() {
        Phase::Placing => [
            "+ fits   ! does not fit   A click places the ship too.",
            placing,
        ],
        Phase::Firing if state.shows_heat() => [heat, firing],
        Phase::Firing => [marks, firing],
        Phase::Won | Phase::Lost => [marks, "r: rematch   q: quit"],
    }
}
