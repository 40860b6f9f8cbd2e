//! How a cell looks: its colour, and its digit on a heat map. This is given.

// A terminal's numbers for its colours.
const RED: u8 = 31;
const GREEN: u8 = 32;
const YELLOW: u8 = 33;
const CYAN: u8 = 36;

/// A cell's symbol, with the codes that make a terminal show it in its colour, if it has one.
pub fn paint(symbol: char) -> String {
    let colour = match symbol {
        '*' => RED,
        'x' => CYAN,
        'A'..='Z' => GREEN,
        '9' => YELLOW,
        _ => return symbol.to_string(),
    };
    format!("\x1b[{colour}m{symbol}\x1b[0m")
}

/// The digit from 1 to 9 that shows this point of a heat map, or `None` if it is too cold for one.
pub fn heat_digit(heat: &[Vec<f64>], x: usize, y: usize) -> Option<char> {
    let top = heat.iter().flatten().copied().fold(0.0, f64::max);
    // Only the very best cells get a 9. With exactly 9, a rounding error could make that an 8.
    let digit = (9.001 * heat.get(y)?.get(x)? / top) as u32;
    char::from_digit(digit, 10).filter(|_| digit > 0)
}
