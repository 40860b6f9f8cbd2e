//! The small programs with which the project's handouts explain Rust. None of them solves a part.

use std::fmt;
use std::io::{self, Write};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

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
    let mut locker = Locker { owner: None };
    locker.set_owner(Some(7));
    assert_eq!(locker.owner(), Some(7));
}

#[derive(Debug, PartialEq)]
enum OvenError {
    TooHot,
}

struct Oven {
    degrees: usize,
}

impl Oven {
    fn new(degrees: usize) -> Result<Oven, OvenError> {
        let mut oven = Oven { degrees: 0 };
        oven.set_degrees(degrees)?;
        Ok(oven)
    }

    fn set_degrees(&mut self, degrees: usize) -> Result<(), OvenError> {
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

#[test]
fn part3_lending() {
    let mut scores = vec![10, 20];
    scores.push(30);
    if let Some(score) = scores.get_mut(1) {
        *score += 5;
    }
    assert_eq!(scores.get(1), Some(&25));
    assert_eq!(scores.get(3), None);
    assert_eq!(scores.iter().position(|&score| score > 20), Some(1));
}

fn take_order(answer: Result<usize, String>, output: &mut impl Write) -> io::Result<usize> {
    match answer {
        Ok(0 | 13) => writeln!(output, "We do not sell that many.")?,
        Ok(count) => return Ok(count),
        Err(error) => writeln!(output, "{error}")?,
    }
    writeln!(output, "You get one.")?;
    Ok(1)
}

#[test]
fn part4_patterns() {
    let mut output = Vec::new();
    assert_eq!(take_order(Ok(13), &mut output).unwrap(), 1);
    assert_eq!(output, b"We do not sell that many.\nYou get one.\n");
}

#[test]
fn part5_choosing() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut numbers = vec![1, 2, 3, 4];
    numbers.retain(|&number| number % 2 == 0);
    let chosen: Option<usize> = numbers.choose(rng).copied();
    assert!(chosen == Some(2) || chosen == Some(4));
}

#[derive(Clone)]
struct Purse {
    coins: usize,
}

impl Purse {
    fn pay_all(&mut self, prices: &[usize]) -> Result<(), String> {
        let mut copy = self.clone();
        for &price in prices {
            copy.coins = copy.coins.checked_sub(price).ok_or("too dear")?;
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
    let borrowed: &str = "Tea";
    let owned: String = borrowed.to_string();
    let menu = [(owned, 3)].to_vec();
    let (name, price) = menu[0].clone();
    assert!(name.eq_ignore_ascii_case("TEA") && price == 3);
}

fn order(line: &str) -> Option<usize> {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        ["tea" | "coffee"] => Some(1),
        [count, "teas"] => count.parse().ok(),
        [.., "please"] => order(&words[..words.len() - 1].join(" ")),
        _ => None,
    }
}

#[test]
fn part8_slice_patterns() {
    let orders = ["tea", "3 teas please", "many teas", ""].map(order);
    assert_eq!(orders, [Some(1), Some(3), None, None]);
}

#[test]
fn part9_widths() {
    let width = 6;
    assert_eq!(format!("{:>2}|{:width$}|", 7, "tea"), " 7|tea   |");

    let mut text = String::new();
    for (left, right) in ["a", "b"].iter().zip(["c", "d"]) {
        text += &format!("{left} {right}\n");
    }
    assert_eq!(text, "a c\nb d\n");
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
