//! Tries `all_destroyed`, and then `play` to each ending in each mode, and with counts of 1, which take the singular.

use std::io::BufWriter;

use ship_sinking::game;
use ship_sinking::position::Orientation::Horizontal;
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Sea};
use ship_sinking::ship::Ship;

use crate::harness::probing::{case, gives, shows, tries};

pub fn run() {
    none_destroyed();
    try_all_destroyed(&[(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]);
    try_all_destroyed(&[(1, 2), (1, 1), (1, 0), (0, 1), (0, 0)]);

    // The answers of each game are a row, a column, a row, a column, and so on.
    // A losing shot follows the first q, so that a game that overlooks the q still ends.
    try_game(Mode::Play, 1, "q 0 3");
    try_game(Mode::Play, 12, "1 0 1 q");
    // Bad answers cost no shot, and the end of the input quits.
    try_game(Mode::Cheat, 12, "x 2 0 4 3 0 0 0 1 0 3 1");
    // The first of these games is won without a miss, and the second is won when one more miss would lose it.
    try_game(Mode::Play, 1, "1 2 1 1 1 0 0 1 0 0");
    try_game(Mode::Cheat, 2, "0 0 0 1 0 2 1 0 1 1 1 2");
    // A hit does not wipe out the misses before it, and neither does a destroyed ship.
    try_game(Mode::Play, 2, "0 3 1 1 1 3");
    try_game(Mode::Cheat, 3, "0 2 0 0 0 1 1 3 0 2");
    // This game is lost by a repeated hit.
    try_game(Mode::Play, 1, "0 1 0 1");

    last_words(1, "0\n0\n");
    last_words(1, "0\n1\n");
    last_words(3, "0\n1\n0\n1\nq\n");
    play_flushes();
}

fn none_destroyed() {
    case("none_destroyed", &[]);
    tries("Sea::all_destroyed");
    let mut sea = Sea::new(2, 4);
    sea.place(Ship::with_letter(0, 0, Horizontal, 2, 'A'))
        .unwrap();
    sea.place(Ship::with_letter(1, 0, Horizontal, 3, 'B'))
        .unwrap();
    gives(sea.all_destroyed());
}

fn try_all_destroyed(targets: &[(usize, usize)]) {
    for last in 0..targets.len() {
        all_destroyed(targets[..=last].to_vec());
    }
}

fn all_destroyed(targets: Vec<(usize, usize)>) {
    case("all_destroyed", &[&targets]);
    tries("Sea::all_destroyed");
    let mut sea = Sea::new(2, 4);
    sea.place(Ship::with_letter(0, 0, Horizontal, 2, 'A'))
        .unwrap();
    sea.place(Ship::with_letter(1, 0, Horizontal, 3, 'B'))
        .unwrap();
    for (row, column) in targets {
        sea.shoot(Position::new(row, column)).unwrap();
    }
    gives(sea.all_destroyed());
}

fn try_game(mode: Mode, miss_limit: usize, answers: &str) {
    play(mode, miss_limit, &(answers.replace(' ', "\n") + "\n"));
}

fn play(mode: Mode, miss_limit: usize, typed: &str) {
    case("play", &[&mode, &miss_limit, &typed]);
    tries("play");
    let mut sea = Sea::new(2, 4);
    sea.place(Ship::with_letter(0, 0, Horizontal, 2, 'A'))
        .unwrap();
    sea.place(Ship::with_letter(1, 0, Horizontal, 3, 'B'))
        .unwrap();
    let mut input = typed.as_bytes();
    let mut output = Vec::new();
    let ending = game::play(&mut input, &mut output, &mut sea, mode, miss_limit);
    let screen = String::from_utf8(output).unwrap();
    shows(screen);
    gives(ending.unwrap());
    gives(sea.all_destroyed());
}

/// A ship of one cell lets a game end after `1 shot`. No real fleet has such a ship, so only the last line is compared.
fn last_words(miss_limit: usize, typed: &str) {
    case("last_words", &[&miss_limit, &typed]);
    tries("play");
    let mut sea = Sea::new(1, 2);
    sea.place(Ship::with_letter(0, 0, Horizontal, 1, 'A'))
        .unwrap();
    let (mut input, mut output) = (typed.as_bytes(), Vec::new());
    game::play(&mut input, &mut output, &mut sea, Mode::Play, miss_limit).unwrap();
    let screen = String::from_utf8(output).unwrap();
    let last = screen.lines().last().unwrap_or("");
    shows(last);
}

/// This catches a `play` that writes its own prompts and does not flush them.
fn play_flushes() {
    case("play_flushes", &[]);
    tries("play");
    let mut sea = Sea::new(1, 2);
    sea.place(Ship::with_letter(0, 0, Horizontal, 2, 'A'))
        .unwrap();
    let mut input = "0\nq\n".as_bytes();
    let mut output = BufWriter::new(Vec::new());
    game::play(&mut input, &mut output, &mut sea, Mode::Play, 1).unwrap();
    let flushed = String::from_utf8_lossy(output.get_ref());
    gives(flushed.contains("Column"));
}
