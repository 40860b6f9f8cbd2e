//! Tries `Cell` and `Sea`, also just off the edges, and prints what happens.

use ship_sinking::cell::Cell;
use ship_sinking::position::Orientation::{self, Horizontal, Vertical};
use ship_sinking::position::Position;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

pub fn run() {
    show_cell(3);
    show_sea(4, 6);
    show_edges(4, 6);
}

fn show_cell(index: usize) {
    let mut cell = Cell::new();
    println!("New cell: ship {:?}, hit {}", cell.ship(), cell.is_hit());
    cell.set_ship(Some(index));
    cell.set_hit(true);
    println!("Both set: ship {:?}, hit {}", cell.ship(), cell.is_hit());
    cell.set_ship(None);
    cell.set_hit(false);
    println!("Set back: ship {:?}, hit {}", cell.ship(), cell.is_hit());
}

fn show_sea(rows: usize, columns: usize) {
    let mut sea = Sea::new(rows, columns);
    println!("\nA sea of {} rows, {} columns:", sea.rows(), sea.columns());
    place(&mut sea, 1, 2, Horizontal, 3);
    place(&mut sea, 0, 3, Vertical, 2);
    place(&mut sea, rows - 1, 0, Vertical, 2);
    place(&mut sea, 0, columns - 1, Horizontal, 2);
    place(&mut sea, rows - 2, columns - 1, Vertical, 2);
    println!("A refused ship leaves no trace:\n{sea}");

    for (row, column) in [(1, 4), (2, 1), (rows - 1, columns - 1)] {
        let position = Position::new(row, column);
        let letter = sea.ship_at(position).map(Ship::letter);
        let free = sea.is_free(position);
        println!("Row {row}, column {column}: ship {letter:?}, free {free}");
    }

    println!("\nA part of A goes, and another ship takes its cell:");
    println!("{:?}", sea.remove_part(Position::new(1, 3)));
    println!("Its cell is now free: {}", sea.is_free(Position::new(1, 3)));
    place(&mut sea, 0, 3, Vertical, 2);
    println!("{sea}");
    println!("Removing ship 0: {:?}\n{sea}", sea.remove_ship(0));
    println!("Ships still listed: {}", sea.ships().len());
    for index in [3, 9] {
        println!("Removing ship {index}: {:?}", sea.remove_ship(index));
    }
}

fn show_edges(rows: usize, columns: usize) {
    let mut sea = Sea::new(rows, columns);
    for (row, column) in [(rows, 0), (0, columns)] {
        let outside = Position::new(row, column);
        println!("\nJust off the sea, at row {row}, column {column}:");
        println!("is_free gives {}", sea.is_free(outside));
        println!("ship_at gives {:?}", sea.ship_at(outside).map(Ship::letter));
        println!("remove_part gives {:?}", sea.remove_part(outside));
        place(&mut sea, row, column, Horizontal, 2);
        place(&mut sea, row, column, Vertical, 2);
    }
    println!("\nFlush with the edges, and then crossing:");
    place(&mut sea, rows - 1, columns - 3, Horizontal, 3);
    place(&mut sea, 0, columns - 2, Vertical, rows);
    place(&mut sea, rows - 1, columns - 3, Vertical, 1);
    println!(
        "Clearing open water: {:?}",
        sea.remove_part(Position::new(0, 0))
    );
    print!("{sea}");
}

fn place(sea: &mut Sea, row: usize, column: usize, way: Orientation, size: usize) {
    let ship = Ship::new(row, column, way, size);
    print!(
        "{}, size {size}, {way:?} from {row},{column}: ",
        ship.letter()
    );
    println!("{:?}", sea.place(ship));
}
