//! The small programs with which the project's handouts explain Rust. None of them solves a part.

use std::fmt;
use std::io::{self, BufRead, Write};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::console;

#[derive(Default)]
struct Locker {
    owner: Option<usize>,
}

impl Locker {
    fn owner(&self) -> Option<usize> {
        self.owner
    }

    fn set_owner(&mut self, owner: Option<usize>) {
        self.owner = owner;
    }
}

#[test]
fn part1_accessors_and_mutators() {
    let mut locker = Locker::default();
    assert_eq!(locker.owner(), None);
    locker.set_owner(Some(7));
    assert_eq!(locker.owner(), Some(7));
}

fn label(locker: &Locker) -> String {
    match locker.owner() {
        Some(number) => format!("student {number}"),
        None => String::from("free"),
    }
}

#[test]
fn part1_matching_an_option() {
    assert_eq!(label(&Locker { owner: Some(7) }), "student 7");
    assert_eq!(label(&Locker::default()), "free");
}

#[derive(Debug, PartialEq)]
enum OvenError {
    TooCold,
    TooHot,
}

struct Oven {
    degrees: usize,
}

impl Oven {
    fn new(degrees: usize) -> Result<Oven, OvenError> {
        let mut oven = Oven { degrees: 50 };
        oven.set_degrees(degrees)?;
        Ok(oven)
    }

    fn set_degrees(&mut self, degrees: usize) -> Result<(), OvenError> {
        if degrees < 50 {
            return Err(OvenError::TooCold);
        }
        if degrees > 250 {
            return Err(OvenError::TooHot);
        }
        self.degrees = degrees;
        Ok(())
    }
}

impl fmt::Display for Oven {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} degrees", self.degrees)
    }
}

#[test]
fn part2_results() {
    assert_eq!(Oven::new(180).unwrap().to_string(), "180 degrees");
    assert_eq!(Oven::new(251).err(), Some(OvenError::TooHot));
}

struct Pet {
    name: String,
}

impl Pet {
    fn name(&self) -> &str {
        &self.name
    }

    fn rename(&mut self, name: &str) {
        self.name = name.to_string();
    }
}

#[test]
fn part2_text() {
    let mut pet = Pet {
        name: String::new(),
    };
    pet.rename("Rex");
    assert_eq!(pet.name(), "Rex");
}

fn roll(rng: &mut ChaCha8Rng) -> (usize, bool) {
    let die = rng.random_range(1..=6);
    let is_heads = rng.random_bool(0.5);
    (die, is_heads)
}

#[test]
fn part2_drawing() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let (die, is_heads) = roll(rng);
    assert!((1..=6).contains(&die), "{die}, {is_heads}");
}

#[test]
fn part3_lending() {
    let mut scores = vec![10, 20];
    scores.push(30);
    assert_eq!(scores.len(), 3);
    assert_eq!(scores.get(1), Some(&20));
    assert_eq!(scores.get(3), None);

    if let Some(score) = scores.get_mut(1) {
        *score += 5;
    }
    assert_eq!(scores, [10, 25, 30]);
}

fn has_an_empty_word(words: &[String]) -> bool {
    for word in words {
        if word.is_empty() {
            return true;
        }
    }
    false
}

#[test]
fn part3_looping() {
    assert!(has_an_empty_word(&["tea".to_string(), String::new()]));
    assert!(!has_an_empty_word(&[]));
}

#[test]
fn part3_closures() {
    let words = ["tea", "coffee", "milk"];
    let limit = 3;
    assert!(words.iter().any(|word| word.len() > limit));
    assert!(!words.iter().all(|word| word.len() > limit));
    assert_eq!(words.iter().position(|word| word.len() > limit), Some(1));
}

enum Drink {
    Water,
    Milk,
    Tea { sugars: usize },
}

fn serve(order: Result<Drink, String>, output: &mut impl Write) -> io::Result<()> {
    match order {
        Ok(Drink::Tea { sugars: 0 }) => writeln!(output, "Here is your plain tea.")?,
        Ok(Drink::Tea { .. } | Drink::Milk) => writeln!(output, "We have run out.")?,
        Ok(_) => writeln!(output, "Here you are.")?,
        Err(error) => writeln!(output, "Sorry: {error}")?,
    }
    Ok(())
}

#[test]
fn part4_patterns() {
    let mut output = Vec::new();
    for drink in [Drink::Tea { sugars: 2 }, Drink::Milk, Drink::Water] {
        serve(Ok(drink), &mut output).unwrap();
    }
    assert_eq!(
        output,
        b"We have run out.\nWe have run out.\nHere you are.\n"
    );
}

fn ask_name(input: &mut impl BufRead, output: &mut impl Write, seat: usize) -> io::Result<String> {
    let prompt = format!("Who sits in seat {seat}? ");
    loop {
        let line = console::ask(input, output, &prompt)?;
        if !line.is_empty() {
            return Ok(line);
        }
        writeln!(output, "Please type a name.")?;
    }
}

#[test]
fn part4_asking_again() {
    let name = ask_name(&mut "\nAda\n".as_bytes(), &mut Vec::new(), 3);
    assert_eq!(name.unwrap(), "Ada");
}

#[test]
fn part5_grids() {
    let (seats, rows) = (4, 3);
    let mut is_taken = vec![vec![false; seats]; rows];
    is_taken[2][0] = true;
    assert_eq!(is_taken[2], [true, false, false, false]);
}

fn doubles(throws: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    for &(first, second) in throws {
        if first == second {
            found.push((first, second));
        }
    }
    found
}

#[test]
fn part5_choosing() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let candidates = doubles(&[(1, 1), (2, 5), (6, 6)]);
    let chosen: Option<(usize, usize)> = candidates.choose(rng).copied();
    assert!(chosen == Some((1, 1)) || chosen == Some((6, 6)));
}

#[derive(Debug, PartialEq)]
enum MealError {
    CannotBake,
}

fn preheat(degrees: usize) -> Result<Oven, MealError> {
    match Oven::new(degrees) {
        Ok(oven) => Ok(oven),
        Err(_) => Err(MealError::CannotBake),
    }
}

#[test]
fn part6_changing_an_error() {
    assert_eq!(preheat(180).unwrap().degrees, 180);
    assert_eq!(preheat(300).err(), Some(MealError::CannotBake));
}

#[derive(Clone)]
struct Purse {
    coins: usize,
}

impl Purse {
    fn pay_all(&mut self, prices: &[usize]) -> Result<(), String> {
        let mut copy = self.clone();
        for &price in prices {
            if price > copy.coins {
                return Err(String::from("That is too expensive."));
            }
            copy.coins -= price;
        }
        *self = copy;
        Ok(())
    }
}

#[test]
fn part6_all_or_nothing() {
    let mut purse = Purse { coins: 5 };
    assert!(purse.pay_all(&[3, 3]).is_err());
    assert_eq!(purse.coins, 5);
}

#[test]
fn part7_owning_text() {
    let drinks: [&str; 2] = ["Tea", "Milk"];
    let mut menu: Vec<String> = Vec::new();
    for drink in drinks {
        menu.push(drink.to_string());
    }
    let first: String = menu[0].clone();
    assert!(first.eq_ignore_ascii_case("TEA"));
}

fn bill(items: &[(String, usize)]) -> usize {
    let mut total = 0;
    for (name, price) in items {
        if name != "Water" {
            total += *price;
        }
    }
    total
}

#[test]
fn part7_borrowed_tuples() {
    assert_eq!(bill(&[("Tea".to_string(), 3), ("Water".to_string(), 1)]), 3);
}

fn cups(line: &str) -> Option<usize> {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        ["tea" | "coffee"] => Some(1),
        [count, "teas"] if count != "0" => count.parse::<usize>().ok(),
        [.., "all"] => Some(12),
        _ => None,
    }
}

#[test]
fn part8_slice_patterns() {
    let lines = ["tea", "3 teas", "0 teas", "many teas", "tea for all", ""];
    assert_eq!(
        lines.map(cups),
        [Some(1), Some(3), None, None, Some(12), None]
    );
}

#[test]
fn part8_letters() {
    assert_eq!("#tea".strip_prefix('#'), Some("tea"));
    assert_eq!("tea".strip_prefix('#').unwrap_or("none"), "none");
    assert!("tea".chars().all(|letter| letter.is_alphabetic()));

    let mut letters = "école".chars();
    assert_eq!(letters.next(), Some('é'));
    assert_eq!(letters.as_str(), "cole");
}

#[test]
fn part9_widths() {
    let width = 6;
    assert_eq!(format!("{:>2}|{:width$}|", 7, "tea"), " 7|tea   |");
}

#[test]
fn part9_two_lists() {
    let drinks = ["tea", "milk"];
    let prices = [3, 2];
    let mut text = String::new();
    for (drink, price) in drinks.iter().zip(&prices) {
        text += &format!("{drink} costs {price}\n");
    }
    assert_eq!(text, "tea costs 3\nmilk costs 2\n");
    assert_eq!(drinks.join(" or "), "tea or milk");
}

fn total(days: usize, cups_on: impl Fn(usize) -> usize) -> usize {
    let mut sum = 0;
    for day in 0..days {
        sum += cups_on(day);
    }
    sum
}

#[test]
fn part9_passing_a_closure() {
    assert_eq!(total(3, |day| day + 1), 6);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_highest_temperature_is_accepted() {
        let oven = Oven::new(250).unwrap();
        assert_eq!(oven.degrees, 250);
    }

    #[test]
    fn a_refusal_changes_nothing() {
        let mut oven = Oven::new(180).unwrap();
        assert_eq!(oven.set_degrees(251), Err(OvenError::TooHot));
        assert_eq!(oven.degrees, 180);
    }
}
