//! Tries `shoot` with each kind of shot, and then `report` with each outcome.

use ship_sinking::game;
use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Outcome, Sea};
use ship_sinking::ship::Ship;

use crate::harness::probing::{case, does, gives, shows, tries};

pub fn run() {
    try_shots(&[(2, 0), (0, 1), (0, 1), (1, 3), (0, 2), (2, 0), (2, 3)]);
    // The longer ship is destroyed, and then fired at again.
    try_shots(&[(0, 3), (2, 4), (2, 3), (1, 3), (1, 3), (0, 3), (0, 2)]);
    try_shots(&[(3, 0), (0, 5)]);

    try_report(Outcome::Miss, 3, 12);
    try_report(Outcome::Miss, 1, 1);
    try_report(Outcome::Miss, 12, 12);
    try_report(Outcome::Repeat, 4, 30);
    try_report(Outcome::Repeat, 1, 1);
    try_report(Outcome::Hit { ship: 'F', hits: 2 }, 0, 12);
    try_report(Outcome::Hit { ship: 'C', hits: 1 }, 3, 12);
    try_report(Outcome::Hit { ship: 'H', hits: 3 }, 11, 12);
    try_report(Outcome::Destroyed { ship: 'C', hits: 2 }, 1, 12);
    try_report(Outcome::Destroyed { ship: 'F', hits: 3 }, 0, 2);
    try_report(Outcome::Destroyed { ship: 'A', hits: 4 }, 5, 12);
}

fn try_shots(targets: &[(usize, usize)]) {
    for last in 0..targets.len() {
        shoot(targets[..=last].to_vec());
    }
}

fn shoot(targets: Vec<(usize, usize)>) {
    case("shoot", &[&targets]);
    tries("Sea::shoot");
    let mut sea = Sea::new(3, 5);
    sea.place(Ship::with_letter(0, 1, Horizontal, 2, 'C'))
        .unwrap();
    sea.place(Ship::with_letter(0, 3, Vertical, 3, 'F'))
        .unwrap();
    let mut results = Vec::new();
    for (row, column) in targets {
        results.push(sea.shoot(Position::new(row, column)));
    }
    does(results.pop().unwrap());
    gives(Vec::from_iter(sea.ships().iter().map(Ship::hits)));
    shows(sea.render(Mode::Cheat));
}

fn try_report(outcome: Outcome, misses: usize, miss_limit: usize) {
    case("try_report", &[&outcome, &misses, &miss_limit]);
    tries("report");
    let mut output = Vec::new();
    game::report(&mut output, outcome, misses, miss_limit).unwrap();
    let screen = String::from_utf8(output).unwrap();
    shows(screen);
}
