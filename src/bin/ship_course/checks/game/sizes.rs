//! Tests the ships' sizes against the chances that known mistakes give.

use super::survey::Survey;
use crate::transcript::Fleet;

/// The chances of the three sizes, in percent, that known mistakes give.
const WRONG_CHANCES: [([f64; 3], &str); 11] = [
    ([33.3, 33.3, 33.3], "equal chances"),
    ([26.0, 32.0, 42.0], "a size that is drawn anew on every try"),
    ([50.0, 30.0, 20.0], "the chances in reverse order"),
    ([30.0, 20.0, 50.0], "the chances of sizes 2 and 3 swapped"),
    ([20.0, 50.0, 30.0], "the chances of sizes 3 and 4 swapped"),
    ([20.0, 40.0, 40.0], "a second draw for sizes 3 and 4"),
    ([20.0, 24.0, 56.0], "a second draw for sizes 3 and 4"),
    ([25.0, 25.0, 50.0], "quarters in place of percentages"),
    ([10.0, 30.0, 60.0], "a bound that is off by one"),
    ([10.0, 40.0, 50.0], "a bound that is off by one"),
    ([20.0, 15.0, 65.0], "bounds that do not add up"),
];
/// Right chances ever reach these odds for one alternative at most once in as many programs,
/// however often we look. For all eleven, that is once in 1.8 million.
const ODDS_TO_CONVICT: f64 = 20_000_000.0;
const ODDS_TO_ACQUIT: f64 = 500.0;
/// By the rule, 1 fleet in 250 has ships of one size only. So 10 of 40 are no accident.
const UNIFORM_FLEETS: (usize, usize) = (10, 40);

/// How many ships there are of each size.
pub fn counts(survey: &Survey) -> Vec<usize> {
    // A generator that is seeded by the clock begins alike on starts that are close together.
    // So each fleet's first ship is left out.
    let ships = || survey.fleets().flat_map(|fleet| &fleet.ships[1..]);
    let count = |size| ships().filter(|ship| ship.cells.len() == size).count();
    let sizes = survey.rules.size_chances.iter();
    sizes.map(|(size, _)| count(*size)).collect()
}

/// The mistake that the sizes prove, if any.
pub fn mistake(survey: &Survey) -> Option<&'static str> {
    let is_uniform = |fleet: &&Fleet| {
        let size = fleet.ships[0].cells.len();
        fleet.ships.len() > 4 && fleet.ships.iter().all(|ship| ship.cells.len() == size)
    };
    let (most, among) = UNIFORM_FLEETS;
    if survey.fleets().take(among).filter(is_uniform).count() >= most {
        return Some("one size for the whole fleet");
    }
    let (evidence, mistake) = evidence(survey).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (evidence >= ODDS_TO_CONVICT.ln()).then_some(mistake)
}

/// Whether the sizes rule out every known mistake.
pub fn are_cleared(survey: &Survey) -> bool {
    evidence(survey).all(|(evidence, _)| evidence <= -ODDS_TO_ACQUIT.ln())
}

/// For each mistake, the logarithm of how much likelier it makes these sizes than the rule does.
fn evidence(survey: &Survey) -> impl Iterator<Item = (f64, &'static str)> {
    let (counts, rule) = (counts(survey), survey.rules.size_chances);
    WRONG_CHANCES.iter().map(move |(wrong, mistake)| {
        let chances = wrong
            .iter()
            .zip(rule)
            .map(|(wrong, (_, right))| wrong / f64::from(*right));
        let each = chances
            .zip(&counts)
            .map(|(ratio, count)| *count as f64 * ratio.ln());
        (each.sum(), *mistake)
    })
}
