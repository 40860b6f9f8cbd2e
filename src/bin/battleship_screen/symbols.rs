//! The symbol that each cell shows. Every meaning has a symbol of its own, so the game needs no colour.

use ship_sinking::battleship::board::{Board, Shot};
use ship_sinking::battleship::colour;
use ship_sinking::battleship::game::Phase;

use super::state::State;

/// One inner `Vec` for each row: `symbols[y][x]`.
pub type Symbols = Vec<Vec<char>>;

/// A letter for each ship: the first of its name that is still free, so that Cruiser and Carrier differ.
pub fn letters(fleet: &[(String, usize)]) -> Vec<char> {
    let mut letters = Vec::new();
    for (name, _) in fleet {
        // An X would look like a miss.
        let name = name.to_ascii_uppercase().replace('X', "");
        let mut choices = name.chars().chain('A'..='W');
        let free = choices.find(|letter| letter.is_ascii_uppercase() && !letters.contains(letter));
        letters.push(free.unwrap_or('S'));
    }
    letters
}

/// The player's board, with the ship that is being placed.
pub fn own(state: &State) -> Symbols {
    let mut symbols = revealed(state.game().own(), state);
    if let Some((_, length)) = state.game().next_ship() {
        let symbol = if state.fits() { '+' } else { '!' };
        let (mut x, mut y) = state.cursor();
        for _ in 0..*length {
            if state.settings().size.contains(x, y) {
                symbols[y][x] = symbol;
            }
            if state.is_horizontal() {
                x += 1
            } else {
                y += 1
            }
        }
    }
    symbols
}

/// The enemy's board. Until the end, it is made from the reports of the shots, and so gives nothing away.
pub fn enemy(state: &State) -> Symbols {
    let game = state.game();
    if matches!(game.phase(), Phase::Won | Phase::Lost) {
        return revealed(game.enemy(), state);
    }
    let size = state.settings().size;
    let mut symbols = vec![vec!['.'; size.width]; size.height];
    if state.shows_heat() {
        let heat = game.heat_map();
        for (y, row) in symbols.iter_mut().enumerate() {
            for (x, symbol) in row.iter_mut().enumerate() {
                *symbol = colour::heat_digit(&heat, x, y).unwrap_or('.');
            }
        }
    }
    for report in game.your_shots() {
        let (x, y) = report.point();
        symbols[y][x] = match report.shot() {
            Shot::Miss => 'x',
            _ if game.is_wreck(x, y) => '#',
            _ => '*',
        };
    }
    symbols
}

fn revealed(board: &Board, state: &State) -> Symbols {
    let letters = letters(&state.settings().fleet);
    let ships = board.ships().all();
    let mut symbols = Symbols::new();
    for y in 0..board.size().height {
        let cells = (0..board.size().width).filter_map(|x| board.cell(x, y));
        let row = cells.map(|cell| match cell.ship() {
            Some(index) if ships[index].is_sunk() => '#',
            Some(_) if cell.is_hit() => '*',
            Some(index) => letters[index],
            None if cell.is_hit() => 'x',
            None => '.',
        });
        symbols.push(row.collect());
    }
    symbols
}
