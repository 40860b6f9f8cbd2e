//! The level `hard` and its heat map. This is given: an `Ai` keeps an [`Expert`], and asks it.

mod chart;
mod heat;

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::battleship::board::Shot;
use crate::battleship::size::Size;
use chart::{Chart, Mark};

// These numbers were found by trying, with `--simulate`.
/// How much a cell on the best net is preferred, while hunting and while finishing off a ship.
const NET_WHILE_HUNTING: f64 = 1.35;
const NET_WHILE_FINISHING: f64 = 1.1;
/// Finding a new ship is worth more than hitting a known one, which will sink soon anyway.
const NEW_SHIP: f64 = 2.0;
/// A longer ship is worth less for each further cell: it tends to turn up by itself.
const FURTHER_CELL: f64 = 0.6;

/// Works out where ships probably are. It must be told of every shot.
#[derive(Clone, Debug)]
pub struct Expert {
    chart: Chart,
}

impl Expert {
    /// An expert that knows the board's size and the ships' lengths.
    pub fn new(size: Size, lengths: &[usize]) -> Expert {
        Expert {
            chart: Chart::new(size, lengths),
        }
    }

    /// One of the best points to fire at, or `None` if all have been fired at.
    pub fn choose(&self, rng: &mut ChaCha8Rng) -> Option<(usize, usize)> {
        let mut open = self.chart.cells_with(Mark::Open);
        let scores = self.scores(&open);
        let top = open.iter().map(|&cell| scores[cell]).fold(0.0, f64::max);
        // Equal sums can differ in their last digits.
        open.retain(|&cell| scores[cell] >= top * 0.999_999);
        Some(self.point(*open.choose(rng)?))
    }

    /// Tells it what a shot did. A point off the board, or one that it knows, changes nothing.
    pub fn record(&mut self, x: usize, y: usize, shot: &Shot) {
        let size = self.chart.size;
        if size.contains(x, y) && self.chart.marks[y * size.width + x] == Mark::Open {
            self.chart.record(y * size.width + x, shot);
        }
    }

    /// Whether the shots so far prove that this point belongs to a sunk ship.
    pub fn is_wreck(&self, x: usize, y: usize) -> bool {
        let size = self.chart.size;
        size.contains(x, y) && self.chart.is_wreck(y * size.width + x)
    }

    /// How likely a ship is on each cell, as `map[y][x]`. A cell that was fired at has 0.
    pub fn heat_map(&self) -> Vec<Vec<f64>> {
        let Size { width, height } = self.chart.size;
        let heat = heat::heat(&self.chart, &|_| 1.0);
        let mut map = vec![vec![0.0; width]; height];
        for cell in self.chart.cells_with(Mark::Open) {
            map[cell / width][cell % width] = heat[cell];
        }
        map
    }

    fn scores(&self, open: &[usize]) -> Vec<f64> {
        let shortest = self.chart.afloat.first().map_or(1, |class| class.length);
        let worth = |length: usize| NEW_SHIP * FURTHER_CELL.powi((length - shortest) as i32);
        let mut scores = heat::heat(&self.chart, &worth);

        // A net is every `shortest`th diagonal, rising or falling. No ship can slip through one,
        // so the net with the fewest cells left to try is the quickest way to find them all.
        let nets_of = |cell| {
            let (x, y) = self.point(cell);
            [
                (x + y) % shortest,
                shortest + (x + (shortest - 1) * y) % shortest,
            ]
        };
        let mut left_to_try = vec![0; 2 * shortest];
        for &cell in open.iter().filter(|&&cell| scores[cell] > 0.0) {
            nets_of(cell)
                .into_iter()
                .for_each(|net| left_to_try[net] += 1);
        }
        let fewest = left_to_try.iter().min();

        let is_finishing = self.chart.marks.contains(&Mark::Hit);
        let preference = if is_finishing {
            NET_WHILE_FINISHING
        } else {
            NET_WHILE_HUNTING
        };
        for &cell in open {
            if nets_of(cell)
                .iter()
                .any(|&net| left_to_try.get(net) == fewest)
            {
                scores[cell] *= preference;
            }
        }
        scores
    }

    fn point(&self, cell: usize) -> (usize, usize) {
        (cell % self.chart.size.width, cell / self.chart.size.width)
    }
}
