//! `battleship --simulate`: how many shots the computer needs to sink a random fleet.

use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::ai::{Ai, Level};
use ship_sinking::battleship::board::Board;
use ship_sinking::battleship::game::GameError;
use ship_sinking::battleship::size::Size;

const MOST_BARS: usize = 18;
const LONGEST_BAR: usize = 50;

/// Returns a tally: `tally[n]` games needed `n` shots.
pub fn simulate(
    games: usize,
    size: Size,
    fleet: &[(String, usize)],
    level: Level,
    rng: &mut ChaCha8Rng,
) -> Result<Vec<usize>, GameError> {
    let lengths: Vec<usize> = fleet.iter().map(|(_, length)| *length).collect();
    let fresh_ai = Ai::new(level, size, &lengths);
    let mut tally = vec![0; size.width * size.height + 1];
    for _ in 0..games {
        let mut board = Board::new(size);
        board
            .place_at_random(fleet, rng)
            .map_err(GameError::Refused)?;
        let (mut ai, mut shots) = (fresh_ai.clone(), 0);
        while !board.ships().all_sunk() {
            let (x, y) = ai.choose(rng).ok_or(GameError::NoOpenPoint)?;
            let shot = board.shoot(x, y).or(Err(GameError::NoOpenPoint))?;
            ai.record(x, y, &shot);
            shots += 1;
        }
        tally[shots] += 1;
    }
    Ok(tally)
}

/// A histogram, the standard error, and last the mean and the median.
pub fn report(tally: &[usize]) -> String {
    let games: usize = tally.iter().sum();
    let mean = average(tally, |shots| shots);
    let variance = average(tally, |shots| (shots - mean).powi(2));
    let error = (variance / games as f64).sqrt();
    let mut so_far = 0;
    let median = tally.iter().position(|count| {
        so_far += count;
        2 * so_far >= games
    });
    format!(
        "{}standard error of the mean {error:.3}\nmean {mean:.2} shots, median {}, over {games} games\n",
        histogram(tally),
        median.unwrap_or(0)
    )
}

/// The average over all games of some value of their shots.
fn average(tally: &[usize], value: impl Fn(f64) -> f64) -> f64 {
    let mut sum = 0.0;
    for (shots, &games) in tally.iter().enumerate() {
        sum += games as f64 * value(shots as f64);
    }
    sum / tally.iter().sum::<usize>() as f64
}

fn histogram(tally: &[usize]) -> String {
    let fewest = tally.iter().position(|&games| games > 0).unwrap_or(0);
    let most = tally.iter().rposition(|&games| games > 0).unwrap_or(0);
    let span = (most - fewest + 1).div_ceil(MOST_BARS);
    let bars: Vec<usize> = tally[fewest..=most]
        .chunks(span)
        .map(|games| games.iter().sum())
        .collect();
    let tallest = bars.iter().copied().max().unwrap_or(1);

    let mut text = String::from("  shots      games\n");
    for (index, games) in bars.into_iter().enumerate() {
        let first = fewest + index * span;
        let last = most.min(first + span - 1);
        let bar = "#".repeat((games * LONGEST_BAR).div_ceil(tallest));
        text += format!("{first:>3}-{last:<3} {games:>10} {bar}").trim_end();
        text += "\n";
    }
    text
}
