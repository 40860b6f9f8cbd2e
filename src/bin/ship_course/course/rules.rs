//! A game's numbers. They reach the checks, the hints and the handout only as a [`Rules`] value.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use ship_sinking::game::{COLUMNS, MISS_LIMIT, ROWS, SHIPS, SIZE_CHANCES};

use crate::files::text;

const SIDES: RangeInclusive<usize> = 5..=20;
/// Each ship needs a letter.
const SHIP_COUNTS: RangeInclusive<usize> = 1..=26;
pub const SIZES: RangeInclusive<usize> = 2..=6;
/// The checks must be able to miss twice without losing.
const MISSES: RangeInclusive<usize> = 3..=100;

/// A rubric's `[rules]` table, in which each key is optional.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub rows: usize,
    pub columns: usize,
    pub ships: usize,
    /// The number of misses at which the game is lost.
    pub misses: usize,
    /// Each size of ship, with its chance in percent.
    pub sizes: BTreeMap<usize, u32>,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            rows: ROWS,
            columns: COLUMNS,
            ships: SHIPS,
            misses: MISS_LIMIT,
            sizes: SIZE_CHANCES.iter().copied().collect(),
        }
    }
}

impl Rules {
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    pub fn smallest_ship(&self) -> usize {
        self.sizes.keys().copied().min().unwrap_or(0)
    }

    pub fn largest_ship(&self) -> usize {
        self.sizes.keys().copied().max().unwrap_or(0)
    }

    pub fn last_letter(&self) -> char {
        ('A'..='Z').take(self.ships).last().unwrap_or('A')
    }

    /// Refuses numbers with which a correct game could not be played or judged.
    pub fn validated(mut self) -> Result<Rules> {
        self.sizes.retain(|_, chance| *chance > 0);
        let sum: u64 = self.sizes.values().map(|&chance| u64::from(chance)).sum();
        if sum != 100 {
            bail!("the chances in sizes add up to {sum}. Make them add up to 100.");
        }
        let sizes = *SIZES.start()..=self.rows.min(self.columns).min(*SIZES.end());
        for (name, value, range) in [
            ("rows", self.rows, SIDES),
            ("columns", self.columns, SIDES),
            ("ships", self.ships, SHIP_COUNTS),
            ("misses", self.misses, MISSES),
            ("the smallest size", self.smallest_ship(), SIZES),
            // A ship must fit both ways round.
            ("the largest size", self.largest_ship(), sizes),
        ] {
            if !range.contains(&value) {
                let (least, most) = range.into_inner();
                bail!("{name} is {value}. Give it a number from {least} to {most}.");
            }
        }
        if self.is_crowded() {
            bail!(
                "{} ships are too crowded on {} rows and {} columns: a correct game could find no place for the last one. \
                 Take fewer or smaller ships, or a larger sea.",
                self.ships,
                self.rows,
                self.columns
            );
        }
        let water = self.rows * self.columns - self.ships * self.largest_ship();
        if self.misses > water {
            bail!(
                "misses is {}, but a fleet may leave only {water} cells of water. Allow fewer misses, or take a larger sea.",
                self.misses
            );
        }
        Ok(self)
    }

    /// Builds many fleets as the handout says, and tells whether some ship was left with few places.
    fn is_crowded(&self) -> bool {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let places: BTreeMap<usize, Vec<Vec<usize>>> = self
            .sizes
            .keys()
            .map(|&size| (size, self.places(size)))
            .collect();
        let largest = &places[&self.largest_ship()];
        let fewest = (largest.len() / 4).min(6);
        // Each size is in this list once for each percent of its chance.
        let mut drawn = Vec::new();
        for (&size, &chance) in &self.sizes {
            drawn.extend(vec![size; chance as usize]);
        }
        for _ in 0..1_000 {
            let mut taken = vec![false; self.rows * self.columns];
            for _ in 0..self.ships {
                let free = largest
                    .iter()
                    .filter(|place| place.iter().all(|&cell| !taken[cell]));
                if free.take(fewest).count() < fewest {
                    return true;
                }
                let own = &places[&drawn[rng.random_range(0..drawn.len())]];
                for _ in 0..100_000 {
                    let place = own.choose(&mut rng).expect("each size fits the sea");
                    if place.iter().all(|&cell| !taken[cell]) {
                        for &cell in place {
                            taken[cell] = true;
                        }
                        break;
                    }
                }
            }
        }
        false
    }

    /// Each place for a ship of this size, as its cells, which are counted row after row.
    fn places(&self, size: usize) -> Vec<Vec<usize>> {
        let mut places = Vec::new();
        for start in 0..self.rows * self.columns {
            if start % self.columns + size <= self.columns {
                places.push((start..).take(size).collect());
            }
            if start / self.columns + size <= self.rows {
                places.push((start..).step_by(self.columns).take(size).collect());
            }
        }
        places
    }

    /// The keys of the table, as a rubric or a starter's manifest has them.
    pub fn to_toml(&self) -> String {
        let mut sizes = Vec::new();
        for (size, chance) in &self.sizes {
            sizes.push(format!("{size} = {chance}"));
        }
        format!(
            "rows = {}\ncolumns = {}\nships = {}\nmisses = {}\nsizes = {{ {} }}\n",
            self.rows,
            self.columns,
            self.ships,
            self.misses,
            sizes.join(", ")
        )
    }

    /// Puts these numbers into a handout, a rule or a hint that was written with the default ones.
    pub fn restate(&self, text: &str) -> String {
        let mut text = text.to_string();
        for (usual, own) in Rules::default().phrases().iter().zip(self.phrases()) {
            text = text.replace(usual, &own);
        }
        text
    }

    /// Every way in which our texts state a number of the game.
    fn phrases(&self) -> Vec<String> {
        let Rules {
            rows,
            columns,
            misses,
            ..
        } = self;
        let mut sizes = Vec::new();
        let mut chances = Vec::new();
        let mut draws = Vec::new();
        for (size, chance) in &self.sizes {
            let words = if draws.is_empty() {
                "with a chance of"
            } else {
                "with"
            };
            draws.push(format!("{size} {words} {chance}%"));
            sizes.push(size.to_string());
            chances.push(format!("{chance}%"));
        }
        let ending = match (misses % 10, misses / 10) {
            (_, 1) | (0 | 4.., _) => "th",
            (1, _) => "st",
            (2, _) => "nd",
            (3, _) => "rd",
        };
        vec![
            format!("{rows} rows and {columns} columns"),
            format!("is {rows} by {columns}"),
            text::counted(self.ships, "ship"),
            format!("from A to {}", self.last_letter()),
            format!("{misses}{ending} miss"),
            format!("after {} misses", misses - 1),
            format!("missed {} times", misses - 1),
            format!(
                "of {} to {} cells",
                self.smallest_ship(),
                self.largest_ship()
            ),
            format!(
                "{} have chances of {}",
                joined(&sizes, " and "),
                joined(&chances, " and ")
            ),
            joined(&draws, ", and "),
        ]
    }
}

/// The items with commas between them, and these words before the last.
fn joined(items: &[String], before_the_last: &str) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => first.join(", ") + before_the_last + last,
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(table: &str) -> Result<Rules> {
        toml::from_str::<Rules>(&table.replace(';', "\n"))?.validated()
    }

    #[test]
    fn the_ends_of_each_range_are_accepted() {
        for table in [
            "",
            "rows = 5; columns = 5; ships = 1; misses = 3; sizes = { 5 = 100 }",
            "rows = 5; columns = 5; ships = 2",
            "rows = 5; columns = 20; ships = 6",
            "rows = 20; columns = 20; ships = 26; misses = 100; sizes = { 2 = 50, 6 = 50 }",
            "rows = 7; columns = 13; ships = 4; misses = 7; sizes = { 2 = 10, 3 = 20, 4 = 30, 5 = 40 }",
        ] {
            let accepted = rules(table).expect(table);
            assert_eq!(rules(&accepted.to_toml()).unwrap(), accepted);
        }
    }

    #[test]
    fn a_bad_table_gets_its_cause_and_the_remedy() {
        for (table, words) in [
            (
                "colums = 9",
                "unknown field `colums`, expected one of `rows`",
            ),
            ("rows = 21", "rows is 21. Give it a number from 5 to 20."),
            ("ships = 0", "ships is 0. Give it a number from 1 to 26."),
            ("misses = 2", "from 3 to 100"),
            ("sizes = { 2 = 50, 3 = 40 }", "add up to 90. Make them"),
            ("sizes = { 1 = 50, 3 = 50 }", "the smallest size is 1."),
            (
                "rows = 5; sizes = { 6 = 100 }",
                "is 6. Give it a number from 2 to 5.",
            ),
            ("ships = 20", "too crowded"),
            ("misses = 70", "only 68 cells of water"),
        ] {
            let message = rules(table).unwrap_err().to_string();
            assert!(message.contains(words), "{message}");
        }
    }

    #[test]
    fn a_text_is_restated_in_other_numbers() {
        let own = rules("ships = 1; misses = 21; sizes = { 3 = 100, 4 = 0 }").unwrap();
        assert_eq!(
            own.restate(
                "8 ships; the 12th miss; 2 with a chance of 20%, 3 with 30%, and 4 with 50%."
            ),
            "1 ship; the 21st miss; 3 with a chance of 100%."
        );
    }
}
