//! A cinema's till, with one bug for you to find. The comments are right, and the code is not.
//!
//! `cargo run --example find_the_bug` runs it, and `cargo test --example find_the_bug` its tests.

/// What one ticket costs.
const PRICE: usize = 8;

fn main() {
    sell(5, 40);
    sell(10, 70);
    sell(4, 30);
}

fn sell(tickets: usize, paid: usize) {
    let back = change(tickets, paid);
    println!("{tickets} tickets, {paid} paid, {back} back.");
}

/// What a guest gets back. The guest must have paid enough.
fn change(tickets: usize, paid: usize) -> usize {
    paid - cost(tickets)
}

/// What the tickets cost together. Every fourth ticket is free.
fn cost(tickets: usize) -> usize {
    (tickets - free_tickets(tickets)) * PRICE
}

fn free_tickets(tickets: usize) -> usize {
    tickets % 4
}

#[test]
fn one_of_five_tickets_is_free() {
    assert_eq!(cost(5), 4 * PRICE);
}

// Add your own tests here.
