//! Step 5: one sea, as the player sees it in each mode.
//!
//! `cargo run --example step05_render`

use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Sea, SeaError};
use ship_sinking::ship::Ship;

fn main() -> Result<(), SeaError> {
    let mut sea = Sea::new(4, 8);
    sea.place(Ship::new(1, 2, Horizontal, 4))?;
    sea.place(Ship::new(2, 7, Vertical, 2))?;
    sea.mark(Position::new(1, 3))?;
    sea.mark(Position::new(3, 0))?;

    println!("Cheat mode shows the ships:");
    println!("{}", sea.render(Mode::Cheat));
    println!("Play mode shows only the marks:");
    print!("{}", sea.render(Mode::Play));
    Ok(())
}
