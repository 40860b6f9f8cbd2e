//! Tries `welcome` with several answers and numbers, and the two constants that the game gives it.

use std::io::{BufWriter, Write};

use ship_sinking::game;

use crate::support::probing::{Screen, call, gives, keyboard, returns};

pub fn run() {
    call("SHIPS", "SHIPS");
    gives(game::SHIPS);
    call("MISS_LIMIT", "MISS_LIMIT");
    gives(game::MISS_LIMIT);

    try_welcome("y", 8, 12);
    try_welcome("Y", 5, 20);
    try_welcome("n", 1, 1);
    try_welcome("", 1, 3);
    try_welcome("you choose", 2, 1);
}

fn try_welcome(answer: &str, ships: usize, miss_limit: usize) {
    call(
        "welcome",
        &format!("welcome(input, output, {ships}, {miss_limit}), with the answer {answer:?}"),
    );
    // Like a terminal, this writer holds text back until it is flushed.
    let mut output = BufWriter::new(Screen);
    let mode = game::welcome(&mut keyboard(&[answer]), &mut output, ships, miss_limit);
    output.flush().unwrap();
    returns(mode);
}
