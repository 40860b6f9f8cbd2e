//! Tries `read_target` with good, quitting and bad answers.

use std::io::{BufWriter, Write};

use ship_sinking::game;

use crate::harness::probing::{Screen, call, keyboard, returns};

pub fn run() {
    try_answers(10, 10, &["3", "4"]);
    try_answers(10, 10, &["0 ", "  9"]);

    try_answers(10, 10, &["q"]);
    try_answers(10, 10, &["Q"]);
    try_answers(10, 10, &["5", "q"]);

    let too_large = "99999999999999999999";
    try_answers(10, 10, &["ten", "", "-1", "10", "259", too_large, "3", "4"]);
    try_answers(10, 10, &["x", "3", "3.5", "qq", "10", "4"]);
    try_answers(4, 7, &["4", "3", "7", "6"]);
    try_answers(10, 10, &["5", "x", "Q"]);
}

fn try_answers(rows: usize, columns: usize, answers: &[&str]) {
    call(
        "read_target",
        &format!("read_target(input, output, {rows}, {columns}), with the answers\n{answers:?}"),
    );
    // Like a terminal, this writer holds text back until it is flushed.
    let mut output = BufWriter::new(Screen);
    let target = game::read_target(&mut keyboard(answers), &mut output, rows, columns);
    output.flush().unwrap();
    returns(target);
}
