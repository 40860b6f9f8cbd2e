//! The `Ai` class.

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::battleship::board::Shot;
use crate::battleship::hard::Expert;
use crate::battleship::size::Size;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// It fires at random.
    Easy,
    /// It follows up its hits, and searches with some plan, such as a checkerboard.
    Normal,
    /// It fires where a ship is most likely.
    Hard,
}

/// What the computer knows of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    /// It has not been fired at.
    Open,
    Miss,
    Hit,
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
    size: Size,
    /// One inner `Vec` for each row: `marks[y][x]`.
    marks: Vec<Vec<Mark>>,
    expert: Expert,
}

impl Ai {
    /// An opponent that has not fired yet, so every point of the board is open.
    /// Its expert gets the same size and lengths.
    pub fn new(level: Level, size: Size, lengths: &[usize]) -> Ai {
        Ai {
            level,
            size,
            marks: vec![vec![Mark::Open; size.width]; size.height],
            expert: Expert::new(size, lengths),
        }
    }

    /// An open point `(x, y)`, which is one with no shot recorded, or `None` only if no point is open.
    /// Every draw comes from `rng`. `Easy` gives each open point the same chance. `Hard` returns the
    /// expert's choice. `Normal` does not ask the expert: once it hits a ship of length L, it sinks it
    /// with at most 2L + 2 misses, and it sinks ships of 2, 3, 3, 4 and 5 cells on 10x10 in at most
    /// 65 shots on average.
    pub fn choose(&self, rng: &mut ChaCha8Rng) -> Option<(usize, usize)> {
        match self.level {
            Level::Easy => self.open_points().choose(rng).copied(),
            Level::Normal => self.promising_points().choose(rng).copied(),
            Level::Hard => self.expert.choose(rng),
        }
    }

    /// Remembers a miss, a hit or a sinking, so that its point is no longer open, and tells the
    /// expert, at every level. A point that is off the board or already recorded changes nothing.
    pub fn record(&mut self, x: usize, y: usize, shot: &Shot) {
        if self.has_mark(x, y, Mark::Open) {
            self.marks[y][x] = match shot {
                Shot::Miss => Mark::Miss,
                Shot::Hit | Shot::Sunk { .. } => Mark::Hit,
            };
            self.expert.record(x, y, shot);
        }
    }

    /// The expert's heat map, at every level. In `map[y][x]`, a higher number means that a ship is
    /// likelier, and a cell that was fired at has 0.
    pub fn heat_map(&self) -> Vec<Vec<f64>> {
        self.expert.heat_map()
    }

    fn open_points(&self) -> Vec<(usize, usize)> {
        let mut points = Vec::new();
        for y in 0..self.size.height {
            for x in 0..self.size.width {
                if self.marks[y][x] == Mark::Open {
                    points.push((x, y));
                }
            }
        }
        points
    }

    /// The open neighbours of hits, or else the open points of a checkerboard, or else all open points.
    fn promising_points(&self) -> Vec<(usize, usize)> {
        let mut points = self.open_points();
        if points.iter().any(|&(x, y)| self.is_beside_a_hit(x, y)) {
            points.retain(|&(x, y)| self.is_beside_a_hit(x, y));
        } else if points.iter().any(|&(x, y)| (x + y) % 2 == 0) {
            points.retain(|&(x, y)| (x + y) % 2 == 0);
        }
        points
    }

    fn is_beside_a_hit(&self, x: usize, y: usize) -> bool {
        self.has_mark(x + 1, y, Mark::Hit)
            || self.has_mark(x, y + 1, Mark::Hit)
            || (x > 0 && self.has_mark(x - 1, y, Mark::Hit))
            || (y > 0 && self.has_mark(x, y - 1, Mark::Hit))
    }

    fn has_mark(&self, x: usize, y: usize, mark: Mark) -> bool {
        self.size.contains(x, y) && self.marks[y][x] == mark
    }
}
