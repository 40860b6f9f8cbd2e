//! A synthetic testing `main`, unlike the reference: it counts its failures, and tries every place.

use rand::SeedableRng;
use ship_sinking::battleship::{descriptions::Descriptions, ship::Ship, size::Size};

fn main() {
    let mut failures = 0;
    let mut check = |holds: bool| failures += i32::from(!holds);
    let board = Size::new(5, 8);
    let make = |across| Ship::new("Catalan", 0, 1, 3, across, board).unwrap();
    for (across, wide, tall) in [(true, 3, 1), (false, 1, 3)] {
        for (x, y) in (0..100).map(|cell| (cell % 10, cell / 10)) {
            let mut ship = make(across);
            check(ship.has_point(x, y) == (x < wide && (1..=tall).contains(&y)));
            check(ship.set_x_position(x).is_ok() == (x + wide <= 5));
            check(ship.set_y_position(y).is_ok() == (y + tall <= 8));
            let (x, y) = (ship.x_position(), ship.y_position());
            check(x + wide <= 5 && ship.to_string() == format!("Catalan @ ({x},{y})"));
            check(ship.set_horizontal(!across).is_ok() == (x + tall <= 5 && y + wide <= 8));
        }
    }
    let mut ship = make(true);
    check(ship.set_name("").is_err() && ship.set_length(0).is_err() && ship.set_hits(4).is_err());
    for count in 1..6 {
        ship.hit();
        check(ship.hits() == count.min(3) && ship.is_sunk() == (count >= 3));
    }
    check(ship.set_length(1).is_err());
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(9);
    let mut ships =
        (0..500).map(|_| Ship::random(&mut Descriptions::new(), board, &mut rng).unwrap());
    check(ships.any(|ship| ship.is_horizontal() && ship.x_position() == 3));
    std::process::exit(failures.min(1));
}
