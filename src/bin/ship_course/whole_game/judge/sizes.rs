//! Tests whether the ships' sizes fit the rule's chances.
//!
//! Imagine a gambler who does not know the rule, and bets on each ship's size by the sizes that came before it.
//! If the rule's chances are the true ones, the bets are fair. Then the chance that the stake *ever* grows
//! two million times is at most one in two million, however often we look (Ville's inequality).
//! If they are wrong in any way, the gambler learns that, and the stake grows without end.

use crate::whole_game::read::Sample;

const WINNINGS_TO_CONVICT: f64 = 2_000_000.0;
/// Chances that are nearer than this to the rule's may pass. With the default numbers, it is about 5 points.
const NEAR: f64 = 0.1;
/// Over n ships, luck moves the shares by about this, divided by the root of n.
const LUCK: f64 = 1.35;

/// What the sizes prove to be wrong, if anything.
pub fn fault(sample: &Sample) -> Option<String> {
    if are_hidden(sample) {
        return Some(
            "the sizes cannot be counted, because too few ships are fully visible and have an allowed size".into(),
        );
    }
    if is_drawn_once(sample) {
        return Some("in each fleet, all ships have the same size".into());
    }
    if winnings(&kindest_counts(sample), &chances(sample)) < WINNINGS_TO_CONVICT.ln() {
        return None;
    }
    let (seen, _) = count(sample);
    let all: usize = seen.iter().sum();
    let mut shares = Vec::new();
    for (size, count) in sample.rules.sizes.keys().zip(seen) {
        shares.push(format!(
            "{:.0}% have size {size}",
            100.0 * count as f64 / all as f64
        ));
    }
    Some(format!("among {all} of the ships, {}", shares.join(", ")))
}

/// Whether under a fifth of the ships show their sizes.
pub fn are_hidden(sample: &Sample) -> bool {
    let (seen, hidden) = count(sample);
    hidden > 4 * seen.iter().sum::<usize>()
}

/// Whether the shares are so near the rule's that more fleets would hardly convict.
pub fn are_cleared(sample: &Sample) -> bool {
    let counts = kindest_counts(sample);
    let all = counts.iter().sum::<usize>() as f64;
    // This is the Kullback-Leibler divergence, whose root measures how far apart two sets of chances are.
    let mut divergence = 0.0;
    for (&count, chance) in counts.iter().zip(chances(sample)) {
        let share = count.max(1) as f64 / all;
        divergence += share * (share / chance).ln();
    }
    counts.len() == 1 || divergence.abs().sqrt() + LUCK / all.sqrt() < NEAR
}

/// The logarithm of what the gambler has made of a stake of 1. The order of the ships makes no difference.
fn winnings(counts: &[usize], chances: &[f64]) -> f64 {
    let mut winnings = 0.0;
    let mut ships = 0;
    for (&count, chance) in counts.iter().zip(chances) {
        for earlier in 0..count {
            let bet = (earlier + 1) as f64 / (ships + counts.len()) as f64;
            winnings += (bet / chance).ln();
            ships += 1;
        }
    }
    winnings
}

/// How many ships there are of each size, and how many more whose sizes cannot be seen.
fn count(sample: &Sample) -> (Vec<usize>, usize) {
    // A generator that the clock seeds begins alike on starts that are close together,
    // so the first ship is left out, unless it is the only one.
    let skipped = if sample.rules.ships > 1 { 1 } else { 0 };
    let mut lengths = Vec::new();
    for fleet in sample.fleets() {
        let whole = fleet
            .ships
            .iter()
            .skip(skipped)
            .filter(|ship| sample.is_whole(fleet, ship));
        lengths.extend(whole.map(|ship| ship.cells.len()));
    }
    let sizes = sample.rules.sizes.keys();
    let seen = Vec::from_iter(sizes.map(|size| lengths.iter().filter(|own| *own == size).count()));
    let starts = sample.sightings.len() - sample.repeats();
    let hidden = (starts * (sample.rules.ships - skipped)).saturating_sub(seen.iter().sum());
    (seen, hidden)
}

/// Large ships cross others and fail to fit more often. So each hidden ship counts as the size that suits the rule best.
fn kindest_counts(sample: &Sample) -> Vec<usize> {
    let (mut counts, hidden) = count(sample);
    let chances = chances(sample);
    for _ in 0..hidden {
        let fullness = |index: &usize| (counts[*index] + 1) as f64 / chances[*index];
        let emptiest =
            (0..counts.len()).min_by(|one, other| fullness(one).total_cmp(&fullness(other)));
        counts[emptiest.unwrap_or(0)] += 1;
    }
    counts
}

/// Whether the program seems to draw one size for a whole fleet. Its sizes may still have the right shares.
/// A correct program would give such a sample less than once in a billion.
fn is_drawn_once(sample: &Sample) -> bool {
    let mut chance = 1.0;
    for fleet in sample.fleets() {
        let ships = &fleet.ships;
        if ships
            .iter()
            .any(|ship| ship.cells.len() != ships[0].cells.len())
        {
            return false;
        }
        chance *= chances(sample)
            .iter()
            .map(|each| each.powi(ships.len() as i32))
            .sum::<f64>();
    }
    chance < 1e-9
}

fn chances(sample: &Sample) -> Vec<f64> {
    let percents = sample.rules.sizes.values();
    percents
        .map(|&percent| f64::from(percent) / 100.0)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This follows every run of ships with its exact chance, and looks after each ship, which the judge does not.
    #[test]
    fn right_chances_convict_less_than_once_in_a_million() {
        const SHIPS: usize = 100;
        for chances in [[0.2, 0.3, 0.5], [0.01, 0.01, 0.98]] {
            // The chance of so many ships of the first and of the second size, without a conviction so far.
            let mut open = vec![vec![0.0; SHIPS + 2]; SHIPS + 2];
            open[0][0] = 1.0;
            let mut convicted = 0.0;
            for ships in 0..=SHIPS {
                for first in (0..=ships).rev() {
                    for second in (0..=ships - first).rev() {
                        let chance = std::mem::take(&mut open[first][second]);
                        if winnings(&[first, second, ships - first - second], &chances)
                            >= WINNINGS_TO_CONVICT.ln()
                        {
                            convicted += chance;
                        } else {
                            open[first + 1][second] += chance * chances[0];
                            open[first][second + 1] += chance * chances[1];
                            open[first][second] += chance * chances[2];
                        }
                    }
                }
            }
            assert!(0.0 < convicted && convicted < 0.5e-6, "{convicted}");
        }
    }
}
