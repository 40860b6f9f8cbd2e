//! Part 6: a board takes ships that do not overlap, and says what each shot did.
//!
//! `ship_course play --example part6_board`, or `cargo run --example part6_board`

use ship_sinking::battleship::board::Board;
use ship_sinking::battleship::ship::{Ship, ShipError};
use ship_sinking::battleship::size::Size;

fn main() -> Result<(), ShipError> {
    let mut board = Board::new(Size::new(8, 5));
    let raft = Ship::new("Raft", 3, 4, 2, true, board.size())?;
    let canoe = Ship::new("Canoe", 4, 2, 3, false, board.size())?;
    println!("The Raft: {:?}", board.place(raft));
    println!("The Canoe: {:?}", board.place(canoe));

    for (x, y) in [(4, 2), (3, 4), (3, 4), (4, 4), (4, 7)] {
        println!("({x},{y}): {:?}", board.shoot(x, y));
    }
    Ok(())
}
