//! How likely each cell is to hold a ship.
//!
//! A **reading** is one way to explain the hits: a line for each sunk ship in doubt, and lines of
//! ships afloat through all other hits. The ships that a reading leaves over may lie on any
//! **free** line, one that has only open cells.

use super::chart::{Chart, Class, Line, Mark};

/// With many ships touching, there are too many readings to list.
const MOST_STEPS: usize = 20_000;

/// The lines of one class of ships, sorted by whether they have hits.
struct Lines {
    free: Vec<Line>,
    damaged: Vec<Line>,
}

/// For each cell, the chance of a ship. One on a free line counts `worth(length)` times.
pub fn heat(chart: &Chart, worth: &dyn Fn(usize) -> f64) -> Vec<f64> {
    let hits = chart.cells_with(Mark::Hit);
    let lines: Vec<Lines> = chart
        .afloat
        .iter()
        .map(|class| sort(chart, class, &hits))
        .collect();
    let mut search = Search {
        chart,
        lines: &lines,
        hits,
        taken: vec![false; chart.marks.len()],
        left: chart.afloat.iter().map(|class| class.count).collect(),
        heat: vec![0.0; chart.marks.len()],
        used: vec![0.0; lines.len()],
        steps_left: MOST_STEPS,
    };
    let total = search.lay_wrecks(0);
    if search.steps_left == 0 || total == 0.0 {
        return rough_heat(chart);
    }

    let mut heat: Vec<f64> = search.heat.iter().map(|weight| weight / total).collect();
    for (index, class) in chart.afloat.iter().enumerate() {
        let left_over = (class.count as f64 - search.used[index] / total).max(0.0);
        let each = worth(class.length) * left_over / lines[index].free.len() as f64;
        for line in &lines[index].free {
            line.cells().for_each(|cell| heat[cell] += each);
        }
    }
    heat
}

fn sort(chart: &Chart, class: &Class, hits: &[usize]) -> Lines {
    let (mut free, mut damaged) = (class.lines.clone(), Vec::new());
    if !hits.is_empty() {
        (free, damaged) = class
            .lines
            .iter()
            .partition(|&&line| chart.hits_on(line) == 0);
        // A ship with every cell hit would have been called sunk.
        damaged.retain(|&line| chart.hits_on(line) < class.length);
    }
    Lines { free, damaged }
}

/// Goes through all readings by backtracking. Each method returns the weight of those that it found.
struct Search<'a> {
    chart: &'a Chart,
    lines: &'a [Lines],
    hits: Vec<usize>,
    /// The cells that the reading so far covers, and the ships of each class that it leaves over.
    taken: Vec<bool>,
    left: Vec<usize>,
    /// Over all readings, the weight of a ship on each cell, and of a ship of each class on hits.
    heat: Vec<f64>,
    used: Vec<f64>,
    steps_left: usize,
}

impl Search<'_> {
    fn lay_wrecks(&mut self, laid: usize) -> f64 {
        let Some(lines) = self.chart.doubts.get(laid) else {
            return self.explain_hits(1.0);
        };
        let mut total = 0.0;
        for &line in lines {
            if self.take(line) {
                total += self.lay_wrecks(laid + 1);
                self.give_back(line);
            }
        }
        total
    }

    fn explain_hits(&mut self, weight: f64) -> f64 {
        let Some(&hit) = self.hits.iter().find(|&&hit| !self.taken[hit]) else {
            return weight;
        };
        let mut total = 0.0;
        for (index, lines) in self.lines.iter().enumerate() {
            // A ship on a hit gives up all of its free lines. That is why a reading in which
            // one ship explains two hits far outweighs one that needs two ships.
            // The 0.001 keeps a ship without free lines from dividing by zero.
            let chance = self.left[index] as f64 / (lines.free.len() as f64).max(0.001);
            for &line in &lines.damaged {
                if self.left[index] > 0 && line.covers(hit) && self.take(line) {
                    self.left[index] -= 1;
                    let found = self.explain_hits(weight * chance);
                    self.left[index] += 1;
                    self.give_back(line);

                    line.cells().for_each(|cell| self.heat[cell] += found);
                    self.used[index] += found;
                    total += found;
                }
            }
        }
        total
    }

    /// Adds the line to the reading, if it crosses no other.
    fn take(&mut self, line: Line) -> bool {
        if self.steps_left == 0 || line.cells().any(|cell| self.taken[cell]) {
            return false;
        }
        self.steps_left -= 1;
        line.cells().for_each(|cell| self.taken[cell] = true);
        true
    }

    fn give_back(&mut self, line: Line) {
        line.cells().for_each(|cell| self.taken[cell] = false);
    }
}

/// The heat without readings. Every possible line counts, and ten times more for each hit on it.
fn rough_heat(chart: &Chart) -> Vec<f64> {
    let mut heat = vec![0.0; chart.marks.len()];
    for class in &chart.afloat {
        for &line in &class.lines {
            let weight = class.count as f64 * 10_f64.powi(chart.hits_on(line) as i32);
            line.cells().for_each(|cell| heat[cell] += weight);
        }
    }
    heat
}
