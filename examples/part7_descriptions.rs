//! Part 7: descriptions hand out names and lengths, and start again after the last.
//!
//! `ship_course play --example part7_descriptions`, or `cargo run --example part7_descriptions`

use ship_sinking::battleship::descriptions::Descriptions;

fn main() {
    let mut standard = Descriptions::new();
    println!("The first standard ship: {:?}", standard.next_ship());
    println!("A carrier's length: {:?}", standard.length_of("carrier"));

    let ships = [("Catalan".to_string(), 4), ("Buoy".to_string(), 1)];
    if let Some(mut own) = Descriptions::custom(&ships) {
        for _ in 0..3 {
            println!("Next: {:?}", own.next_ship());
        }
    }
}
