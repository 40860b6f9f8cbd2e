//! Tries `all_destroyed`, and then `play` to each ending, and with each singular.

use ship_sinking::game;
use ship_sinking::position::Orientation::Horizontal;
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Sea};
use ship_sinking::ship::Ship;

use crate::harness::probing::{Screen, call, gives, keyboard, returns, shows};

const SET_UP: &str = "On a 2 by 4 sea, with A on (0, 0) to (0, 1) and B on (1, 0) to (1, 2):";
const TINY_SET_UP: &str = "On a 1 by 2 sea, with a ship of one cell on (0, 0):";

pub fn run() {
    try_all_destroyed(&[(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]);
    try_all_destroyed(&[(1, 2), (1, 1), (1, 0), (0, 1), (0, 0)]);

    // The answers of each game are a row, a column, a row, a column, and so on.
    try_game(Mode::Play, 12, "1 0 1 q");
    // This game is won, one miss from losing.
    try_game(Mode::Cheat, 2, "0 0 0 1 0 2 1 0 1 1 1 2");
    try_game(Mode::Play, 2, "0 3 1 1 1 3");
    // This one is lost by a repeated shot.
    try_game(Mode::Play, 1, "0 1 0 1");

    try_last_words(1, "0 0");
    try_last_words(1, "0 1");
    try_last_words(3, "0 1 0 1 q");
}

fn small_sea() -> Sea {
    let mut sea = Sea::new(2, 4);
    sea.place(Ship::with_letter(0, 0, Horizontal, 2, 'A'))
        .unwrap();
    sea.place(Ship::with_letter(1, 0, Horizontal, 3, 'B'))
        .unwrap();
    sea
}

fn try_all_destroyed(targets: &[(usize, usize)]) {
    call(
        "Sea::all_destroyed",
        &format!("{SET_UP}\nsea.all_destroyed()"),
    );
    let mut sea = small_sea();
    gives(sea.all_destroyed());

    for (index, &(row, column)) in targets.iter().enumerate() {
        let shots = &targets[..=index];
        call(
            "Sea::all_destroyed",
            &format!("{SET_UP}\nAfter shots at {shots:?}:\nsea.all_destroyed()"),
        );
        sea.shoot(Position::new(row, column)).unwrap();
        gives(sea.all_destroyed());
    }
}

fn playing(mode: Mode, miss_limit: usize, typed: &str) -> String {
    format!("play(input, output, &mut sea, Mode::{mode:?}, {miss_limit})\nwith the answers {typed}")
}

fn try_game(mode: Mode, miss_limit: usize, typed: &str) {
    let text = format!("{SET_UP}\n{}", playing(mode, miss_limit, typed));
    call("play", &text);
    let mut sea = small_sea();
    let answers: Vec<&str> = typed.split(' ').collect();
    let mut input = keyboard(&answers);
    returns(game::play(
        &mut input,
        &mut Screen,
        &mut sea,
        mode,
        miss_limit,
    ));

    call("play", &format!("{text}\nand then sea.all_destroyed()"));
    gives(sea.all_destroyed());
}

fn try_last_words(miss_limit: usize, typed: &str) {
    let text = playing(Mode::Play, miss_limit, typed);
    call("play", &format!("{TINY_SET_UP}\nthe last line of {text}"));
    let mut sea = Sea::new(1, 2);
    sea.place(Ship::with_letter(0, 0, Horizontal, 1, 'A'))
        .unwrap();
    let lines = typed.replace(' ', "\n");
    let (mut input, mut output) = (lines.as_bytes(), Vec::new());
    game::play(&mut input, &mut output, &mut sea, Mode::Play, miss_limit).unwrap();
    let screen = String::from_utf8_lossy(&output);
    shows(screen.lines().last().unwrap_or_default());
}
