//! Fills a crowded board, for `Board::place_at_random`. This is given.
//!
//! It backtracks: each cell in turn gets the start of a ship, or stays water.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::battleship::ship::Ship;
use crate::battleship::size::Size;

// An early bad choice is found out late, so many short searches beat one long one.
// The limits also make a fleet that cannot fit fail at once.
const SEARCHES: usize = 60;
const STEPS: usize = 3_000;

/// Ships with the names and lengths in `fleet`, in that order, that fit beside those that are `placed` already.
/// Returns `None` if no way is found.
pub fn arrange(
    size: Size,
    placed: &[Ship],
    fleet: &[(String, usize)],
    rng: &mut ChaCha8Rng,
) -> Option<Vec<Ship>> {
    let mut taken = vec![false; size.width * size.height];
    for ship in placed {
        for cell in cells(ship, size) {
            taken[cell] = true;
        }
    }
    let free = taken.iter().filter(|taken| !**taken).count();
    let needed = fleet
        .iter()
        .fold(0, |sum: usize, ship| sum.saturating_add(ship.1));
    let water = free.checked_sub(needed)?;

    for round in 0..SEARCHES {
        let mut search = Search {
            size,
            fleet,
            taken: taken.clone(),
            placed: vec![None; fleet.len()],
            // The first searches scatter the ships. Later ones pack them tightly, longest first.
            is_tight: round >= SEARCHES / 3,
            steps_left: STEPS,
        };
        if search.fill(0, water, rng) {
            return search.placed.into_iter().collect();
        }
    }
    None
}

struct Search<'a> {
    size: Size,
    fleet: &'a [(String, usize)],
    /// The cells are listed row after row.
    taken: Vec<bool>,
    placed: Vec<Option<Ship>>,
    is_tight: bool,
    steps_left: usize,
}

impl Search<'_> {
    /// Places the remaining ships from this cell on, leaving at most `water` cells empty.
    fn fill(&mut self, from: usize, water: usize, rng: &mut ChaCha8Rng) -> bool {
        let waiting = self.placed.iter().filter(|ship| ship.is_none()).count();
        if waiting == 0 {
            return true;
        }
        let next = (from..self.taken.len()).find(|&cell| !self.taken[cell]);
        let Some(cell) = next.filter(|_| self.steps_left > 0) else {
            return false;
        };
        self.steps_left -= 1;

        let water_first = !self.is_tight && rng.random_range(0..water + waiting) < water;
        if water_first && self.fill(cell + 1, water - 1, rng) {
            return true;
        }
        for (index, is_horizontal) in self.choices(rng) {
            let Some(ship) = self.ship_from(cell, index, is_horizontal) else {
                continue;
            };
            self.mark(&ship, true);
            self.placed[index] = Some(ship.clone());
            if self.fill(cell + 1, water, rng) {
                return true;
            }
            self.mark(&ship, false);
            self.placed[index] = None;
        }
        !water_first && water > 0 && self.fill(cell + 1, water - 1, rng)
    }

    /// One waiting ship of each length, both ways round.
    fn choices(&self, rng: &mut ChaCha8Rng) -> Vec<(usize, bool)> {
        let mut waiting: Vec<usize> = (0..self.fleet.len()).collect();
        waiting.retain(|&index| self.placed[index].is_none());
        waiting.sort_by_key(|&index| self.fleet[index].1);
        waiting.dedup_by_key(|index| self.fleet[*index].1);

        let mut choices: Vec<_> = waiting
            .iter()
            .flat_map(|&index| [(index, true), (index, false)])
            .collect();
        choices.shuffle(rng);
        if self.is_tight {
            choices.sort_by_key(|&(index, _)| Reverse(self.fleet[index].1));
        }
        choices
    }

    fn ship_from(&self, cell: usize, index: usize, is_horizontal: bool) -> Option<Ship> {
        let (name, length) = &self.fleet[index];
        let (x, y) = (cell % self.size.width, cell / self.size.width);
        let ship = Ship::new(name, x, y, *length, is_horizontal, self.size).ok()?;
        let is_free = cells(&ship, self.size)
            .iter()
            .all(|&cell| !self.taken[cell]);
        is_free.then_some(ship)
    }

    fn mark(&mut self, ship: &Ship, is_taken: bool) {
        for cell in cells(ship, self.size) {
            self.taken[cell] = is_taken;
        }
    }
}

fn cells(ship: &Ship, size: Size) -> Vec<usize> {
    let start = ship.y_position() * size.width + ship.x_position();
    let step = if ship.is_horizontal() { 1 } else { size.width };
    (start..).step_by(step).take(ship.length()).collect()
}
