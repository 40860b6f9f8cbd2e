//! The `Ai` class.

mod chart;
mod heat;

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::battleship::board::Shot;
use crate::battleship::size::Size;
use chart::{Chart, Mark};

// The level `hard`. These numbers were found by trying, with `--simulate`.
/// How much a cell on the best net is preferred, while hunting and while finishing off a ship.
const NET_WHILE_HUNTING: f64 = 1.35;
const NET_WHILE_FINISHING: f64 = 1.1;
/// Finding a new ship is worth more than hitting a known one, which will sink soon anyway.
const NEW_SHIP: f64 = 2.0;
/// A longer ship is worth less for each further cell: it tends to turn up by itself.
const FURTHER_CELL: f64 = 0.6;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// It fires at random.
    Easy,
    /// It fires at a checkerboard, and at the neighbours of its hits.
    Normal,
    /// It fires where a ship is most likely.
    Hard,
}

/// Chooses the computer's shots. It never sees the board, so it cannot cheat.
///
/// ```
/// use rand::SeedableRng;
/// use rand_chacha::ChaCha8Rng;
/// use ship_sinking::battleship::ai::{Ai, Level};
/// use ship_sinking::battleship::board::Shot;
/// use ship_sinking::battleship::size::Size;
///
/// let mut ai = Ai::new(Level::Hard, Size::new(5, 5), &[3]);
/// ai.record(0, 0, &Shot::Hit);
/// ai.record(0, 1, &Shot::Miss);
/// let (_, y) = ai.choose(&mut ChaCha8Rng::seed_from_u64(1)).unwrap();
/// assert_eq!(y, 0);
/// ```
#[derive(Clone, Debug)]
pub struct Ai {
    level: Level,
    chart: Chart,
}

impl Ai {
    /// An opponent that knows the board's size and the ships' lengths, and has not fired yet.
    pub fn new(level: Level, size: Size, lengths: &[usize]) -> Ai {
        Ai {
            level,
            chart: Chart::new(size, lengths),
        }
    }

    /// A point that it has not fired at, or `None` if there is none.
    pub fn choose(&self, rng: &mut ChaCha8Rng) -> Option<(usize, usize)> {
        let open = self.chart.cells_with(Mark::Open);
        let best = match self.level {
            Level::Easy => open,
            Level::Normal => highest(open, |cell| self.normal_score(cell)),
            Level::Hard => {
                let scores = self.hard_scores(&open);
                highest(open, |cell| scores[cell])
            }
        };
        Some(self.point(*best.choose(rng)?))
    }

    /// Tells it what a shot did. A point off the board, or one that it knows, changes nothing.
    pub fn record(&mut self, x: usize, y: usize, shot: &Shot) {
        if self.mark(x, y) == Some(Mark::Open) {
            self.chart.record(y * self.chart.size.width + x, shot);
        }
    }

    /// Where ships probably are, as `map[y][x]`. A higher number is likelier, and a cell
    /// that was fired at has 0. This is the same at every level.
    pub fn heat_map(&self) -> Vec<Vec<f64>> {
        let Size { width, height } = self.chart.size;
        let heat = heat::heat(&self.chart, &|_| 1.0);
        let mut map = vec![vec![0.0; width]; height];
        for cell in self.chart.cells_with(Mark::Open) {
            map[cell / width][cell % width] = heat[cell];
        }
        map
    }

    fn normal_score(&self, cell: usize) -> f64 {
        let (x, y) = self.point(cell);
        // At the edge, 0 - 1 wraps round to a point far off the board.
        let neighbours = [
            (x + 1, y),
            (x, y + 1),
            (x.wrapping_sub(1), y),
            (x, y.wrapping_sub(1)),
        ];
        let is_hit = |(x, y)| matches!(self.mark(x, y), Some(Mark::Hit | Mark::Wreck));
        if neighbours.into_iter().any(is_hit) {
            2.0
        } else if (x + y) % 2 == 0 {
            1.0
        } else {
            0.0
        }
    }

    fn hard_scores(&self, open: &[usize]) -> Vec<f64> {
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

    fn mark(&self, x: usize, y: usize) -> Option<Mark> {
        let size = self.chart.size;
        size.contains(x, y)
            .then(|| self.chart.marks[y * size.width + x])
    }
}

/// The cells that share the highest score.
fn highest(mut cells: Vec<usize>, score: impl Fn(usize) -> f64) -> Vec<usize> {
    let top = cells.iter().map(|&cell| score(cell)).fold(0.0, f64::max);
    // Equal sums can differ in their last digits.
    cells.retain(|&cell| score(cell) >= top * 0.999_999);
    cells
}
