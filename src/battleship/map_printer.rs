//! The `MapPrinter` class.

use crate::battleship::board::Board;
use crate::battleship::size::Size;

const SCREEN_WIDTH: usize = 80;
const GAP: &str = "    ";
/// The width of the row numbers. Each cell then takes two columns.
const MARGIN: usize = 2;

// A terminal's numbers for its colours.
const RED: u8 = 31;
const GREEN: u8 = 32;
const YELLOW: u8 = 33;
const CYAN: u8 = 36;

/// Draws boards as text. It prints nothing itself.
///
/// ```
/// use ship_sinking::battleship::board::Board;
/// use ship_sinking::battleship::map_printer::MapPrinter;
/// use ship_sinking::battleship::size::Size;
///
/// let board = Board::new(Size::new(5, 5));
/// let text = MapPrinter::new(false).maps(&board, &board);
/// assert!(text.contains(" 4 . . . . ."));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct MapPrinter {
    has_colour: bool,
}

impl MapPrinter {
    /// A printer with or without colour. Only a terminal understands colour.
    pub fn new(has_colour: bool) -> MapPrinter {
        MapPrinter { has_colour }
    }

    /// Both boards and a legend, with the enemy's ships hidden.
    pub fn maps(&self, own: &Board, enemy: &Board) -> String {
        self.both(own, enemy, false)
    }

    /// Both boards and a legend, with all ships shown.
    pub fn revealed(&self, own: &Board, enemy: &Board) -> String {
        self.both(own, enemy, true)
    }

    /// The enemy's board, with a digit for the heat of each cell that was not fired at.
    /// `heat` is `heat[y][x]`, as [`Ai::heat_map`](crate::battleship::ai::Ai::heat_map) gives it.
    pub fn heat_map(&self, enemy: &Board, heat: &[Vec<f64>]) -> String {
        let top = heat.iter().flatten().copied().fold(0.0, f64::max);
        let symbol = |x: usize, y: usize| {
            let here = heat.get(y).and_then(|row| row.get(x)).unwrap_or(&0.0);
            // Only the very best cells get a 9.
            match (9.001 * here / top) as u8 {
                0 => self.symbol(enemy, x, y, false),
                9 => self.paint('9', YELLOW),
                digit => digit.to_string(),
            }
        };
        let lines = grid("Where to fire", enemy.size(), &symbol).join("\n");
        format!("{lines}\n9 likeliest   1 less likely   . unlikely   x miss   * hit\n")
    }

    fn both(&self, own: &Board, enemy: &Board, reveal: bool) -> String {
        let left = grid("Your ships", own.size(), &|x, y| {
            self.symbol(own, x, y, true)
        });
        let right = grid("Enemy waters", enemy.size(), &|x, y| {
            self.symbol(enemy, x, y, reveal)
        });
        let width = MARGIN + 2 * own.size().width;

        let mut text = String::new();
        if own.size() == enemy.size() && 2 * width + GAP.len() <= SCREEN_WIDTH {
            for (left, right) in left.iter().zip(&right) {
                // Only the title is shorter than the width, and it has no colour to miscount.
                text += &format!("{left:width$}{GAP}{right}\n");
            }
        } else {
            text = format!("{}\n\n{}\n", left.join("\n"), right.join("\n"));
        }
        text + ". unexplored   x miss   * hit   A-Z a ship, by its initial\n"
    }

    fn symbol(&self, board: &Board, x: usize, y: usize, show_ships: bool) -> String {
        let is_hit = board.cell(x, y).is_some_and(|cell| cell.is_hit());
        let ships = board.ships();
        match ships.find(x, y).and_then(|index| ships.get(index)) {
            Some(_) if is_hit => self.paint('*', RED),
            None if is_hit => self.paint('x', CYAN),
            Some(ship) if show_ships => {
                // Other letters may be two columns wide.
                let initial = ship.name().chars().find(char::is_ascii_alphabetic);
                self.paint(initial.unwrap_or('S').to_ascii_uppercase(), GREEN)
            }
            _ => ".".to_string(),
        }
    }

    fn paint(&self, symbol: char, colour: u8) -> String {
        if self.has_colour {
            format!("\x1b[{colour}m{symbol}\x1b[0m")
        } else {
            symbol.to_string()
        }
    }
}

/// The lines of one map. A column number above 9 has its tens on a line of their own.
fn grid(title: &str, size: Size, symbol: &dyn Fn(usize, usize) -> String) -> Vec<String> {
    let line = |label: &str, cell: &dyn Fn(usize) -> String| {
        let cells: Vec<String> = (0..size.width).map(cell).collect();
        format!("{label:>MARGIN$} {}", cells.join(" "))
    };
    let mut lines = vec![title.to_string()];
    if size.width > 10 {
        let tens = |x: usize| {
            if x < 10 {
                " ".to_string()
            } else {
                (x / 10).to_string()
            }
        };
        lines.push(line("", &tens));
    }
    lines.push(line("", &|x| (x % 10).to_string()));
    for y in 0..size.height {
        lines.push(line(&y.to_string(), &|x| symbol(x, y)));
    }
    lines
}
