//! Tries `welcome` with several answers and numbers, and the two constants that the game gives it.

use ship_sinking::game;

use crate::harness::probing::{case, does, gives, shows, tries};

pub fn run() {
    constants();
    welcome("y\n", 8, 12);
    welcome("Y\n", 5, 20);
    welcome("n\n", 1, 1);
    welcome("\n", 1, 3);
    welcome("you choose\n", 2, 1);
}

fn constants() {
    case("constants", &[]);
    tries("SHIPS");
    gives(game::SHIPS);
    tries("MISS_LIMIT");
    gives(game::MISS_LIMIT);
}

fn welcome(typed: &str, ships: usize, miss_limit: usize) {
    case("welcome", &[&typed, &ships, &miss_limit]);
    tries("welcome");
    let (mut input, mut output) = (typed.as_bytes(), Vec::new());
    does(game::welcome(&mut input, &mut output, ships, miss_limit).unwrap());
    let screen = String::from_utf8(output).unwrap();
    shows(screen);
}
