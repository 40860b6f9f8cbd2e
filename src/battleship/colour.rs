//! Colour for the maps. This is given.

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
