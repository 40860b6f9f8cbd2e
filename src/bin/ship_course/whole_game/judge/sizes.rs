//! Tests the ships' sizes against the chances that the usual mistakes would give.

use crate::whole_game::read::{Fleet, Sample};
use crate::model::{Fault, WrongDraw};
use crate::rules::Rules;

/// Right chances ever reach such odds for one mistake at most once in as many programs, however often we look.
/// So the odds to convict are these, times the number of mistakes.
const ODDS_TO_CONVICT: f64 = 2_000_000.0;
const ODDS_TO_ACQUIT: f64 = 500.0;
/// A mistake that gains less evidence than this from each ship cannot be told from the rule.
const LEAST_DIFFERENCE: f64 = 0.008;
/// A mistake is named only if the sizes are at most this much less likely by it than by their own shares.
const ODDS_TO_NAME: f64 = 100.0;

/// The fault that the sizes prove, if any.
pub fn fault(sample: &Sample) -> Option<Fault> {
    let counts = counts(sample);
    let all: f64 = counts.iter().sum();
    let mut shares = Vec::new();
    for (&size, count) in sample.rules.sizes.keys().zip(&counts) {
        shares.push((size, (100.0 * count / all).round() as usize));
    }
    if is_drawn_once(sample) {
        return Some(Fault::Shares(shares, Some(WrongDraw::OncePerFleet)));
    }
    let rule = chances(sample.rules);
    let mistakes = mistakes(sample.rules);
    let weighed = mistakes
        .iter()
        .map(|(mistake, wrong)| (evidence(&counts, wrong, &rule), *mistake));
    // Of equal ones, this takes the first in the list.
    let (most, mistake) = weighed
        .rev()
        .max_by(|one, other| one.0.total_cmp(&other.0))?;
    if most < (ODDS_TO_CONVICT * mistakes.len() as f64).ln() {
        return None;
    }
    let fits = evidence(&counts, &as_chances(&counts), &rule) - most < ODDS_TO_NAME.ln();
    Some(Fault::Shares(shares, fits.then_some(mistake)))
}

/// Whether the sizes rule out every usual mistake.
pub fn are_cleared(sample: &Sample) -> bool {
    let (counts, rule) = (counts(sample), chances(sample.rules));
    mistakes(sample.rules)
        .iter()
        .all(|(_, wrong)| evidence(&counts, wrong, &rule) <= -ODDS_TO_ACQUIT.ln())
}

/// How many ships there are of each size.
fn counts(sample: &Sample) -> Vec<f64> {
    let mut counts = vec![0.0; sample.rules.sizes.len()];
    for fleet in sample.fleets() {
        // A generator that the clock seeds begins alike on starts that are close together,
        // so the first ship is left out, unless it is the only one.
        for ship in &fleet.ships[fleet.ships.len().min(2) - 1..] {
            if let Some(index) = sample
                .rules
                .sizes
                .keys()
                .position(|size| *size == ship.cells.len())
            {
                counts[index] += 1.0;
            }
        }
    }
    counts
}

/// Whether each fleet has ships of one size only, which chance would do less than once in a billion.
fn is_drawn_once(sample: &Sample) -> bool {
    let mut chance = 1.0;
    for Fleet { ships, .. } in sample.fleets() {
        if ships
            .iter()
            .any(|ship| ship.cells.len() != ships[0].cells.len())
        {
            return false;
        }
        chance *= chances(sample.rules)
            .iter()
            .map(|each| each.powi(ships.len() as i32))
            .sum::<f64>();
    }
    chance < 1e-9
}

/// The logarithm of how much likelier these counts are by the `wrong` chances than by the `right` ones.
fn evidence(counts: &[f64], wrong: &[f64], right: &[f64]) -> f64 {
    (0..counts.len())
        .map(|index| counts[index] * (wrong[index] / right[index]).ln())
        .sum()
}

fn chances(rules: &Rules) -> Vec<f64> {
    rules
        .sizes
        .values()
        .map(|&chance| f64::from(chance) / 100.0)
        .collect()
}

/// The weights as chances that add up to 1. None is 0, so that each has a logarithm.
fn as_chances(weights: &[f64]) -> Vec<f64> {
    let least = weights.iter().sum::<f64>() / 1_000.0;
    let sum: f64 = weights.iter().map(|weight| weight.max(least)).sum();
    weights
        .iter()
        .map(|weight| weight.max(least) / sum)
        .collect()
}

/// The usual mistakes, each with the chances that it makes of the rule's.
fn mistakes(rules: &Rules) -> Vec<(WrongDraw, Vec<f64>)> {
    let rule = chances(rules);
    let sizes: Vec<usize> = rules.sizes.keys().copied().collect();
    // Each further cell lets about four in five tries fit.
    let on_every_try = rule
        .iter()
        .zip(&sizes)
        .map(|(chance, &size)| chance * 0.81_f64.powi(size as i32));
    let mut mistakes = vec![
        (WrongDraw::Equal, vec![1.0; rule.len()]),
        (WrongDraw::OnEveryTry, on_every_try.collect()),
        (WrongDraw::Reversed, rule.iter().rev().copied().collect()),
        (WrongDraw::SecondDraw, by_second_draws(&rule, true)),
        (WrongDraw::SecondDraw, by_second_draws(&rule, false)),
        (
            WrongDraw::Quarters,
            rule.iter().map(|chance| (4.0 * chance).round()).collect(),
        ),
    ];
    for one in 0..rule.len() {
        for other in 0..rule.len() {
            let mut wrong = rule.clone();
            if other == one + 1 {
                wrong.swap(one, other);
                mistakes.push((WrongDraw::Swapped(sizes[one], sizes[other]), wrong));
                wrong = rule.clone();
            }
            wrong[one] -= 0.1;
            wrong[other] += 0.1;
            mistakes.push((WrongDraw::WrongBound, wrong));
        }
    }
    for (_, wrong) in &mut mistakes {
        *wrong = as_chances(wrong);
    }
    mistakes.retain(|(_, wrong)| evidence(wrong, wrong, &rule) >= LEAST_DIFFERENCE);
    mistakes
}

/// The chances if each `else if` draws anew, and compares with its own chance or with the sum so far.
fn by_second_draws(rule: &[f64], adds_up: bool) -> Vec<f64> {
    let mut chances = Vec::new();
    let mut left = 1.0;
    let mut bound = 0.0;
    for chance in &rule[..rule.len() - 1] {
        bound = if adds_up { bound + chance } else { *chance };
        chances.push(left * bound);
        left -= left * bound;
    }
    chances.push(left);
    chances
}
