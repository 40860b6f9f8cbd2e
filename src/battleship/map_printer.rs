//! The `MapPrinter` class.

use crate::battleship::board::Board;
use crate::battleship::colour;
use crate::battleship::size::Size;

const SCREEN_WIDTH: usize = 80;
const GAP: &str = "    ";
/// The width of the row numbers. Each cell then takes two columns.
const MARGIN: usize = 2;
const LEGEND: &str = ". unexplored   x miss   * hit   A-Z a ship, by its initial";
const HEAT_LEGEND: &str = "9 likeliest   1 less likely   . unlikely   x miss   * hit";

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
    /// A printer with or without colour. With colour, each cell's symbol or digit goes through
    /// `colour::paint`, and nothing else does.
    pub fn new(has_colour: bool) -> MapPrinter {
        MapPrinter { has_colour }
    }

    /// The maps "Your ships" and "Enemy waters", and the line `LEGEND`. They stand 4 spaces apart if
    /// their sizes are equal and fit 80 columns, or else one below the other with an empty line between.
    /// Each has column numbers (with a line of tens if over 10 wide) and row numbers 2 wide. A cell is
    /// a space and `*` (hit), `x` (miss), an own ship's initial (its name's first letter of A to Z, in
    /// upper case, or else `S`) or `.`, through `colour::paint` if there is colour.
    pub fn maps(&self, own: &Board, enemy: &Board) -> String {
        self.both(own, enemy, false)
    }

    /// The same text as from `maps`, but the enemy's ships are shown by their initials too.
    /// It ends with the line `LEGEND` and a newline.
    pub fn revealed(&self, own: &Board, enemy: &Board) -> String {
        self.both(own, enemy, true)
    }

    /// The enemy's map as `maps` draws it, with its ships hidden, but with the title "Where to fire"
    /// and the last line `HEAT_LEGEND`, which ends with a newline. Where `colour::heat_digit(heat, x, y)`
    /// gives a digit, the cell shows that digit, painted like any symbol. `heat` is read as `heat[y][x]`,
    /// and may be smaller than the board.
    pub fn heat_map(&self, enemy: &Board, heat: &[Vec<f64>]) -> String {
        let digit_or_symbol =
            |x, y| colour::heat_digit(heat, x, y).unwrap_or(symbol(enemy, x, y, false));
        let lines = self.grid("Where to fire", enemy.size(), digit_or_symbol);
        format!("{}\n{HEAT_LEGEND}\n", lines.join("\n"))
    }

    fn both(&self, own: &Board, enemy: &Board, reveal: bool) -> String {
        let left = self.grid("Your ships", own.size(), |x, y| symbol(own, x, y, true));
        let right = self.grid("Enemy waters", enemy.size(), |x, y| {
            symbol(enemy, x, y, reveal)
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
        format!("{text}{LEGEND}\n")
    }

    /// The lines of one map. A column number above 9 has its tens on a line of their own.
    fn grid(&self, title: &str, size: Size, symbol: impl Fn(usize, usize) -> char) -> Vec<String> {
        let mut lines = vec![title.to_string()];
        if size.width > 10 {
            lines.push(line("", size.width, tens));
        }
        lines.push(line("", size.width, |x| (x % 10).to_string()));
        for y in 0..size.height {
            lines.push(line(&y.to_string(), size.width, |x| {
                self.paint(symbol(x, y))
            }));
        }
        lines
    }

    fn paint(&self, symbol: char) -> String {
        if self.has_colour {
            colour::paint(symbol)
        } else {
            symbol.to_string()
        }
    }
}

fn symbol(board: &Board, x: usize, y: usize, show_ships: bool) -> char {
    let is_hit = board.cell(x, y).is_some_and(|cell| cell.is_hit());
    let ships = board.ships();
    match ships.find(x, y).and_then(|index| ships.get(index)) {
        Some(_) if is_hit => '*',
        None if is_hit => 'x',
        Some(ship) if show_ships => {
            // Other letters may be two columns wide.
            let initial = ship.name().chars().find(char::is_ascii_alphabetic);
            initial.unwrap_or('S').to_ascii_uppercase()
        }
        _ => '.',
    }
}

/// The label, and then the text for each column.
fn line(label: &str, width: usize, text: impl Fn(usize) -> String) -> String {
    let cells: Vec<String> = (0..width).map(text).collect();
    format!("{label:>MARGIN$} {}", cells.join(" "))
}

fn tens(x: usize) -> String {
    if x < 10 {
        " ".to_string()
    } else {
        (x / 10).to_string()
    }
}
