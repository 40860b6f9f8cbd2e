//! Times the moves of the level `hard`, on boards of growing area.
//!
//! `cargo bench --bench ai`

use std::time::Instant;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::ai::{Ai, Level};
use ship_sinking::battleship::board::Board;
use ship_sinking::battleship::descriptions::Descriptions;
use ship_sinking::battleship::size::Size;

fn main() {
    println!("board  ships   mean move   for each cell   slowest move");
    for (side, ships, games) in [
        (10, 5, 2_000),
        (15, 5, 500),
        (20, 5, 200),
        (30, 5, 100),
        (30, 100, 20),
    ] {
        let moves = milliseconds_of_moves(Size::new(side, side), ships, games);
        let mean = 1_000.0 * moves.iter().sum::<f64>() / moves.len() as f64;
        let each = mean / (side * side) as f64;
        let slowest = moves.into_iter().fold(0.0, f64::max);
        println!("{side}x{side} {ships:>6} {mean:>8.0} µs {each:>12.2} µs {slowest:>11.1} ms");
    }
}

fn milliseconds_of_moves(size: Size, ships: usize, games: usize) -> Vec<f64> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut descriptions = Descriptions::new();
    let fleet: Vec<_> = (0..ships).map(|_| descriptions.next_ship()).collect();
    let lengths: Vec<usize> = fleet.iter().map(|(_, length)| *length).collect();
    let mut moves = Vec::new();
    for _ in 0..games {
        let mut board = Board::new(size);
        board.place_at_random(&fleet, &mut rng).unwrap();
        let mut ai = Ai::new(Level::Hard, size, &lengths);
        while !board.ships().all_sunk() {
            let started = Instant::now();
            let (x, y) = ai.choose(&mut rng).unwrap();
            ai.record(x, y, &board.shoot(x, y).unwrap());
            moves.push(started.elapsed().as_secs_f64() * 1_000.0);
        }
    }
    moves
}
