//! Part 9: a printer draws two boards side by side, and a heat map.
//!
//! `ship_course play --example part9_map_printer`, or `cargo run --example part9_map_printer`

use std::error::Error;

use ship_sinking::battleship::board::Board;
use ship_sinking::battleship::map_printer::MapPrinter;
use ship_sinking::battleship::ship::Ship;
use ship_sinking::battleship::size::Size;

fn main() -> Result<(), Box<dyn Error>> {
    let mut board = Board::new(Size::new(12, 3));
    board.place(Ship::new("Canoe", 1, 1, 3, true, board.size())?)?;
    board.shoot(2, 1)?;
    board.shoot(11, 0)?;

    let printer = MapPrinter::new(false);
    println!("{}", printer.maps(&board, &board));

    let mut heat = vec![vec![0.0; 12]; 3];
    heat[1][1] = 0.8;
    heat[0][2] = 0.3;
    print!("{}", printer.heat_map(&board, &heat));
    Ok(())
}
