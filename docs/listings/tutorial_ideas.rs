//! The small Rust examples that the tutorial quotes. None is a part of the game.

use std::fmt;
use std::io::{self, BufRead, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::console;

fn area(width: usize, height: usize) -> usize {
    width * height
}

#[test]
fn first_steps() {
    let side = 3;
    let mut total = 0;
    for floor in 0..4 {
        if floor != 2 && side > 0 {
            total += area(side, side);
        }
    }
    println!("{total} tiles, or {} a floor", total / 3);
    assert_eq!(total, 27);
}

struct Ticket {
    number: usize,
    rides: usize,
}

static NEXT_NUMBER: AtomicUsize = AtomicUsize::new(0);

impl Ticket {
    fn new(rides: usize) -> Ticket {
        Ticket {
            number: take_number(),
            rides,
        }
    }

    fn rides(&self) -> usize {
        self.rides
    }

    fn punch(&mut self) {
        self.rides -= 1;
    }
}

fn take_number() -> usize {
    NEXT_NUMBER.fetch_add(1, Ordering::Relaxed)
}

fn start_a_new_day() {
    NEXT_NUMBER.store(0, Ordering::Relaxed);
}

fn door(number: usize) -> char {
    let place = number % 3;
    char::from(b'a' + place as u8)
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
    start_a_new_day();
    assert_eq!(take_number(), 0);
    assert_eq!([0, 1, 2, 3, 256].map(door), ['a', 'b', 'c', 'a', 'b']);
}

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

    fn set_guest(&mut self, guest: Option<usize>) {
        self.guest = guest;
    }
}

fn announce_seat(seat: &Seat) {
    match seat.guest() {
        Some(index) => println!("Guest {index} sits here."),
        None => println!("This seat is free."),
    }
}

#[test]
fn a_value_that_may_be_missing() {
    let mut seat = Seat::new();
    assert!(seat.guest().is_none());
    seat.set_guest(Some(3));
    assert!(seat.guest() == Some(3));
    announce_seat(&seat);
}

#[derive(Debug, PartialEq)]
enum Refusal {
    NoSuchSeat,
    Taken,
}

struct Cinema {
    guests: Vec<String>,
    /// One inner `Vec` for each row: `seats[row][seat]`.
    seats: Vec<Vec<Seat>>,
}

impl Cinema {
    fn new(rows: usize, seats_in_a_row: usize) -> Cinema {
        Cinema {
            guests: Vec::new(),
            seats: vec![vec![Seat::new(); seats_in_a_row]; rows],
        }
    }

    fn has_seat(&self, row: usize, seat: usize) -> bool {
        row < self.seats.len() && seat < self.seats[row].len()
    }

    fn cancel(&mut self, row: usize, seat: usize) -> Result<(), Refusal> {
        if !self.has_seat(row, seat) {
            return Err(Refusal::NoSuchSeat);
        }
        self.seats[row][seat].set_guest(None);
        Ok(())
    }

    fn book(&mut self, row: usize, seat: usize, guest: String) -> Result<usize, Refusal> {
        if !self.has_seat(row, seat) {
            return Err(Refusal::NoSuchSeat);
        }
        if self.seats[row][seat].guest().is_some() {
            return Err(Refusal::Taken);
        }
        let index = self.guests.len();
        self.seats[row][seat].set_guest(Some(index));
        self.guests.push(guest);
        Ok(index)
    }

    fn name_at(&self, row: usize, seat: usize) -> &str {
        match self.seats[row][seat].guest() {
            Some(index) => &self.guests[index],
            None => "nobody",
        }
    }

    fn clear(&mut self) {
        for row in &mut self.seats {
            for seat in row {
                seat.set_guest(None);
            }
        }
    }
}

impl fmt::Display for Cinema {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for guest in &self.guests {
            write!(formatter, " {guest}")?;
        }
        writeln!(formatter)?;
        Ok(())
    }
}

#[test]
fn option_and_result() {
    let mut cinema = Cinema::new(3, 8);
    assert_eq!(cinema.book(2, 7, "Guest".into()), Ok(0));
    assert_eq!(cinema.book(2, 7, "Other".into()), Err(Refusal::Taken));
    assert_eq!(cinema.book(3, 0, "Other".into()), Err(Refusal::NoSuchSeat));
    assert_eq!(cinema.name_at(2, 7), "Guest");
    assert_eq!(cinema.cancel(0, 8), Err(Refusal::NoSuchSeat));
    assert_eq!(cinema.cancel(0, 7), Ok(()));
    cinema.clear();
    assert_eq!(cinema.name_at(2, 7), "nobody");
    assert_eq!(cinema.to_string(), " Guest\n");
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
    assert!(wants_milk(&mut " yes\n".as_bytes(), &mut output).unwrap());
}

fn wants_milk(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<bool> {
    let answer = console::ask(input, output, "Milk? ")?;
    Ok(answer.trim() == "yes")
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
    let mut output = Vec::new();
    assert_eq!(
        ask_age(&mut "old\n19\n".as_bytes(), &mut output).unwrap(),
        19
    );
}

fn ask_age(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<usize> {
    let prompt = format!("Age (0-{}): ", 130 - 1);
    let years = loop {
        let answer = console::ask(input, output, &prompt)?;
        match age(&answer) {
            Some(years) => break years,
            None => writeln!(output, "That is no age.")?,
        }
    };
    Ok(years)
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

/// The message of the panic that this code ends in.
fn panic_of<T>(code: fn() -> T) -> String {
    let Err(panic) = std::panic::catch_unwind(code) else {
        panic!("the code does not panic");
    };
    match panic.downcast_ref::<&str>() {
        Some(message) => message.to_string(),
        None => *panic.downcast::<String>().unwrap(),
    }
}

#[test]
#[cfg(debug_assertions)] // A release build does not panic on overflow.
fn the_tables_of_panics_quote_real_messages() {
    // `black_box` hides a value from the compiler, which would otherwise refuse the mistake.
    use std::hint::black_box;

    let messages = [
        panic_of(|| todo!()),
        panic_of(|| black_box(vec![0; 4])[4]),
        panic_of(|| black_box(Vec::<u8>::new())[0]),
        panic_of(|| black_box(0_usize) - 1),
        panic_of(|| black_box(255_u8) + 1),
        panic_of(|| black_box(None::<u8>).unwrap()),
        panic_of(|| "ten".parse::<usize>().unwrap()),
        panic_of(|| 1 / black_box(0)),
        panic_of(|| 1 % black_box(0)),
        panic_of(|| ChaCha8Rng::seed_from_u64(1).random_range(0..black_box(0))),
        panic_of(|| black_box(vec![0; 4])[..5].len()),
        panic_of(|| black_box("é")[..1].len()),
    ];
    let messages = messages.join("\n").replace('`', "");
    for page in [
        include_str!("../../docs/tutorial/02-debugging.md"),
        include_str!("../../docs/project/tests.md"),
    ] {
        let (_, table) = page.split_once("| The message has |").unwrap();
        for row in table.split("\n| `").skip(1) {
            let (words, _) = row.split_once('`').unwrap();
            assert!(messages.contains(words), "no panic says {words:?}");
        }
    }
}
