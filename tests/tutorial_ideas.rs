//! The small Rust examples that the tutorial quotes. None is a part of the game.

use std::fmt;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU8, Ordering};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

struct Ticket {
    number: u8,
    rides: usize,
}

static NEXT_NUMBER: AtomicU8 = AtomicU8::new(0);

impl Ticket {
    fn new(rides: usize) -> Ticket {
        // Adds 1, and returns the value from before. After 255 comes 0.
        let number = NEXT_NUMBER.fetch_add(1, Ordering::Relaxed);
        Ticket { number, rides }
    }

    fn rides(&self) -> usize {
        self.rides
    }

    fn punch(&mut self) {
        self.rides -= 1;
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "ticket {}", self.number)
    }
}

#[test]
fn structs_and_the_atomic() {
    let mut ticket = Ticket::new(5);
    ticket.punch();
    assert_eq!(ticket.rides(), 4);
    assert_eq!(Ticket::new(1).to_string(), "ticket 1");

    NEXT_NUMBER.store(2, Ordering::Relaxed);
    let number = NEXT_NUMBER.load(Ordering::Relaxed);
    assert_eq!(char::from(b'a' + number), 'c');
}

#[derive(Debug, PartialEq)]
enum Refusal {
    NoSuchSeat,
    Taken,
}

fn book(seats: &mut [Vec<Option<u8>>], row: usize, seat: usize, guest: u8) -> Result<(), Refusal> {
    if row >= seats.len() || seat >= seats[row].len() {
        return Err(Refusal::NoSuchSeat);
    }
    match seats[row][seat] {
        Some(_) => return Err(Refusal::Taken),
        None => seats[row][seat] = Some(guest),
    }
    Ok(())
}

#[test]
fn option_and_result() {
    // 3 rows of 8 empty seats.
    let mut seats = vec![vec![None; 8]; 3];
    assert_eq!(book(&mut seats, 2, 7, 1), Ok(()));
    assert_eq!(book(&mut seats, 2, 7, 2), Err(Refusal::Taken));
    assert_eq!(book(&mut seats, 3, 0, 2), Err(Refusal::NoSuchSeat));
}

fn offer(output: &mut impl Write, cups: usize) -> io::Result<()> {
    let noun = if cups == 1 { "cup" } else { "cups" };
    writeln!(output, "{cups} {noun} of tea?")?;
    Ok(())
}

#[test]
fn writers() {
    let mut output = Vec::new();
    offer(&mut output, 1).unwrap();
    assert_eq!(output, b"1 cup of tea?\n");
}

#[test]
fn ranges() {
    let steps: Vec<usize> = (0..3).collect();
    assert_eq!(steps, [0, 1, 2]);
    assert!((0..3).all(|step| step < 3));
    assert!(!(0..=3).all(|step| step < 3));
}

#[test]
fn strings() {
    let mut text = String::new();
    for floor in 0..2 {
        text += &format!("{floor}:");
        text.push('#');
        text.push('\n');
    }
    assert_eq!(text, "0:#\n1:#\n");
}

fn rolls_until_six(rng: &mut ChaCha8Rng) -> usize {
    let mut rolls = 0;
    loop {
        rolls += 1;
        if rng.random_range(1..7) == 6 {
            return rolls;
        }
    }
}

#[test]
fn generators() {
    let rolls = |seed| rolls_until_six(&mut ChaCha8Rng::seed_from_u64(seed));
    assert_eq!(rolls(42), rolls(42));
    assert!((0..20).any(|seed| rolls(seed) != rolls(42)));
}

fn weather(percent: u32) -> &'static str {
    match percent {
        0..10 => "snow",
        10..40 => "rain",
        _ => "sun",
    }
}

#[test]
fn chances() {
    let rainy = (0..100).filter(|&percent| weather(percent) == "rain");
    assert_eq!(rainy.count(), 30);
}

fn age(answer: &str) -> Option<usize> {
    match answer.trim().parse::<usize>() {
        Ok(years) if years < 130 => Some(years),
        _ => None,
    }
}

#[test]
fn parsing() {
    assert_eq!([age(" 19 "), age("-1"), age("200")], [Some(19), None, None]);
}

enum Post {
    Nothing,
    Parcel { kilos: usize },
}

fn announce(post: Post) -> String {
    match post {
        Post::Nothing => "No post today.".to_string(),
        Post::Parcel { kilos } => format!("A parcel of {kilos} kg!"),
    }
}

#[test]
fn enums() {
    assert_eq!(announce(Post::Parcel { kilos: 2 }), "A parcel of 2 kg!");
    assert_eq!(announce(Post::Nothing), "No post today.");
}

#[test]
fn loops_with_a_value() {
    let mut coins = vec![2, 1, 2];
    let mut paid = 0;
    let verdict = loop {
        if paid >= 4 {
            break "enough";
        }
        let Some(coin) = coins.pop() else {
            break "out of coins";
        };
        paid += coin;
    };
    assert_eq!(verdict, "enough");
}
