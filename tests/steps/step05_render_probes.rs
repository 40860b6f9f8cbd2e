//! Tries `mark` and `render` in both modes, and prints what happens.

use ship_sinking::position::Orientation::{Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Sea, SeaError};
use ship_sinking::ship::Ship;

pub fn run() -> Result<(), SeaError> {
    show(5, 8)?;
    print!(
        "\nThe sea of the real game:\n{}",
        Sea::new(10, 10).render(Mode::Play)
    );
    Ok(())
}

fn show(rows: usize, columns: usize) -> Result<(), SeaError> {
    let mut sea = Sea::new(rows, columns);
    sea.place(Ship::with_letter(1, 2, Horizontal, 4, 'K'))?;
    sea.place(Ship::with_letter(rows - 2, columns - 1, Vertical, 2, 'B'))?;
    sea.mark(Position::new(1, 3))?;
    sea.mark(Position::new(rows - 1, 0))?;

    for mode in [Mode::Cheat, Mode::Play] {
        println!("{mode:?} mode, with one mark on a ship and one on water:");
        print!("{}", sea.render(mode));
        println!("(The line above ended in a newline.)\n");
    }
    println!("A mark is not yet a hit: K has {}.", sea.ships()[0].hits());
    for (row, column) in [(rows, 0), (0, columns)] {
        let result = sea.mark(Position::new(row, column));
        println!("A mark off the sea, at {row},{column}: {result:?}");
    }
    println!(
        "A second mark on the same cell: {:?}",
        sea.mark(Position::new(1, 3))
    );
    print!("{}", sea.render(Mode::Play));
    Ok(())
}
