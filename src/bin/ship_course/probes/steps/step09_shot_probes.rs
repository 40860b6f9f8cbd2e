//! Tries `shoot` with each kind of shot, and then `report` with each outcome.

use ship_sinking::game;
use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Outcome, Sea};
use ship_sinking::ship::Ship;

use crate::harness::probing::{Screen, call, gives, returns, shows};

const SET_UP: &str = "On a 3 by 5 sea, with C on (0, 1) to (0, 2) and F on (0, 3) to (2, 3):";

pub fn run() {
    try_shots(&[(2, 0), (0, 1), (0, 1), (1, 3), (0, 2), (2, 0), (2, 3)]);
    try_shots(&[(3, 0), (0, 5)]);

    try_report(Outcome::Miss, 3, 12);
    try_report(Outcome::Miss, 1, 1);
    try_report(Outcome::Repeat, 4, 30);
    try_report(Outcome::Repeat, 1, 1);
    try_report(Outcome::Hit { ship: 'F', hits: 2 }, 0, 12);
    try_report(Outcome::Hit { ship: 'C', hits: 1 }, 3, 12);
    try_report(Outcome::Destroyed { ship: 'C', hits: 2 }, 1, 12);
    try_report(Outcome::Destroyed { ship: 'F', hits: 3 }, 0, 2);
}

fn try_shots(targets: &[(usize, usize)]) {
    call("Sea::shoot", SET_UP);
    let mut sea = Sea::new(3, 5);
    sea.place(Ship::with_letter(0, 1, Horizontal, 2, 'C'))
        .unwrap();
    sea.place(Ship::with_letter(0, 3, Vertical, 3, 'F'))
        .unwrap();

    for (index, &(row, column)) in targets.iter().enumerate() {
        let mut text = format!("{SET_UP}\n");
        if index > 0 {
            text += &format!("After shots at {:?}:\n", &targets[..index]);
        }
        text += &format!("sea.shoot(Position::new({row}, {column}))");
        call("Sea::shoot", &text);
        gives(sea.shoot(Position::new(row, column)));

        call(
            "Sea::shoot",
            &format!("{text}\nand then hits() of each ship"),
        );
        let mut hits = Vec::new();
        for ship in sea.ships() {
            hits.push((ship.letter(), ship.hits()));
        }
        gives(hits);
        call(
            "Sea::shoot",
            &format!("{text}\nand then sea.render(Mode::Cheat)"),
        );
        shows(sea.render(Mode::Cheat));
    }
}

fn try_report(outcome: Outcome, misses: usize, miss_limit: usize) {
    call(
        "report",
        &format!("report(output, Outcome::{outcome:?}, {misses}, {miss_limit})"),
    );
    returns(game::report(&mut Screen, outcome, misses, miss_limit));
}
