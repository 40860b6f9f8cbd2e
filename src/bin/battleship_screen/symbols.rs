//! The symbol that each cell shows. Every meaning has a symbol of its own, so the game needs no colour.

use ship_sinking::battleship::board::{Board, Shot};

use super::state::{Phase, State};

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
    let mut symbols = revealed(&state.own, state);
    if let Some((name, length)) = state.next_ship() {
        let fits = state.with_ship(name, *length).is_ok();
        let (mut x, mut y) = state.cursor;
        for _ in 0..*length {
            if state.settings.size.contains(x, y) {
                symbols[y][x] = if fits { '+' } else { '!' };
            }
            if state.is_horizontal { x += 1 } else { y += 1 }
        }
    }
    symbols
}

/// The enemy's board. Until the end, it is made from the reports of the shots, and so gives nothing away.
pub fn enemy(state: &State) -> Symbols {
    if matches!(state.phase(), Phase::Won | Phase::Lost) {
        return revealed(&state.enemy, state);
    }
    let size = state.settings.size;
    let mut symbols = if state.shows_heat && state.phase() == Phase::Firing {
        digits(&state.adviser.heat_map())
    } else {
        vec![vec!['.'; size.width]; size.height]
    };
    for (point, shot) in &state.your_shots {
        let (x, y) = *point;
        symbols[y][x] = match shot {
            Shot::Miss => 'x',
            _ if state.wrecks.has((x, y)) => '#',
            _ => '*',
        };
    }
    symbols
}

fn revealed(board: &Board, state: &State) -> Symbols {
    let letters = letters(&state.settings.fleet);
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

/// A digit for each point of a heat map. The hottest get a 9, and the coldest keep their dot.
fn digits(heat: &[Vec<f64>]) -> Symbols {
    let top = heat.iter().flatten().copied().fold(0.0, f64::max);
    // `as` rounds down, so a little is added for the points that are hottest but for a rounding error.
    let digit = |value: &f64| match (9.001 * value / top) as u32 {
        0 => '.',
        number => char::from_digit(number, 10).unwrap_or('9'),
    };
    let rows = heat.iter().map(|row| row.iter().map(digit).collect());
    rows.collect()
}
