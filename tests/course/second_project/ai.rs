//! Synthetic: model-written as a beginner would, from the handouts alone.

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::battleship::board::Shot;
use crate::battleship::hard::Expert;
use crate::battleship::size::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Open,
    Miss,
    Hit,
    Sunk,
}

#[derive(Clone, Debug)]
pub struct Ai {
    level: Level,
    size: Size,
    marks: Vec<Mark>,
    afloat: Vec<usize>,
    expert: Expert,
}

impl Ai {
    pub fn new(level: Level, size: Size, lengths: &[usize]) -> Ai {
        Ai {
            level,
            size,
            marks: vec![Mark::Open; size.width * size.height],
            afloat: lengths.to_vec(),
            expert: Expert::new(size, lengths),
        }
    }

    pub fn choose(&self, rng: &mut ChaCha8Rng) -> Option<(usize, usize)> {
        if self.level == Level::Hard {
            return self.expert.choose(rng);
        }
        let mut open = Vec::new();
        for y in 0..self.size.height {
            for x in 0..self.size.width {
                if self.marks[y * self.size.width + x] == Mark::Open {
                    open.push((x, y));
                }
            }
        }
        if self.level == Level::Easy {
            return open.choose(rng).copied();
        }

        let mut best = Vec::new();
        let mut best_score = 0;
        for (x, y) in open {
            let score = self.score(x as i32, y as i32);
            if score > best_score {
                best_score = score;
                best.clear();
            }
            if score == best_score {
                best.push((x, y));
            }
        }
        best.choose(rng).copied()
    }

    fn mark(&self, x: i32, y: i32) -> Mark {
        if x < 0 || y < 0 || !self.size.contains(x as usize, y as usize) {
            return Mark::Miss;
        }
        self.marks[y as usize * self.size.width + x as usize]
    }

    fn run(&self, x: i32, y: i32, dx: i32, dy: i32, mark: Mark) -> i32 {
        let mut count = 0;
        while self.mark(x + dx * (count + 1), y + dy * (count + 1)) == mark {
            count += 1;
        }
        count
    }

    fn score(&self, x: i32, y: i32) -> i32 {
        let mut longest = 0;
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let hits = self.run(x, y, dx, dy, Mark::Hit);
            if hits > longest {
                longest = hits;
            }
        }
        let mut score = longest * 10000;
        for &length in &self.afloat {
            let length = length as i32;
            for (dx, dy) in [(1, 0), (0, 1)] {
                let before = self.run(x, y, -dx, -dy, Mark::Open).min(length - 1);
                let after = self.run(x, y, dx, dy, Mark::Open).min(length - 1);
                if before + after + 1 >= length {
                    score += before + after + 2 - length;
                }
            }
        }
        if longest == 0 && (x + y) % 2 == 0 {
            score *= 2;
        }
        score
    }

    fn sink(&mut self, x: i32, y: i32, length: i32) {
        for (dx, dy) in [(1, 0), (0, 1)] {
            let before = self.run(x, y, -dx, -dy, Mark::Hit);
            let after = self.run(x, y, dx, dy, Mark::Hit);
            if before + after + 1 == length {
                for i in -before..=after {
                    let index = (y + dy * i) as usize * self.size.width + (x + dx * i) as usize;
                    self.marks[index] = Mark::Sunk;
                }
                return;
            }
        }
    }

    pub fn record(&mut self, x: usize, y: usize, shot: &Shot) {
        if !self.size.contains(x, y) {
            return;
        }
        let index = y * self.size.width + x;
        if self.marks[index] != Mark::Open {
            return;
        }
        self.expert.record(x, y, shot);
        match shot {
            Shot::Miss => self.marks[index] = Mark::Miss,
            Shot::Hit => self.marks[index] = Mark::Hit,
            Shot::Sunk { length, .. } => {
                self.marks[index] = Mark::Sunk;
                self.sink(x as i32, y as i32, *length as i32);
                for i in 0..self.afloat.len() {
                    if self.afloat[i] == *length {
                        self.afloat.remove(i);
                        break;
                    }
                }
            }
        }
    }

    pub fn heat_map(&self) -> Vec<Vec<f64>> {
        self.expert.heat_map()
    }
}
