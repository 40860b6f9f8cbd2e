//! The cinema of `docs/tutorial/02-debugging.md`, with its bug. `docs/listings/examples.rs` runs it.

#[derive(Clone)]
struct Seat {
    guest: Option<usize>,
}

impl Seat {
    fn new() -> Seat {
        Seat { guest: None }
    }

    fn guest(&self) -> Option<usize> {
        self.guest
    }
}

struct Cinema {
    /// One inner `Vec` for each row: `seats[row][seat]`.
    seats: Vec<Vec<Seat>>,
}

impl Cinema {
    fn new(rows: usize, seats_in_a_row: usize) -> Cinema {
        Cinema {
            seats: vec![vec![Seat::new(); rows]; seats_in_a_row],
        }
    }

    fn is_taken(&self, row: usize, seat: usize) -> bool {
        self.seats[row][seat].guest().is_some()
    }
}

fn main() {
    let cinema = Cinema::new(3, 8);
    println!("Is seat 5 of row 1 taken? {}", cinema.is_taken(1, 5));
}

#[test]
fn a_cinema_need_not_be_square() {
    let cinema = Cinema::new(3, 8);
    assert!(!cinema.is_taken(1, 5));
}
