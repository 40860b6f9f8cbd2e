//! The one comparison that looks at every character.

use std::collections::HashSet;

use ship_sinking::game::SHIPS;

use super::facts::Fact;
use super::logs::Part;
use super::pieces::{KINDS_OF_TEXT, Kind, Piece};
use super::trial::{Difference, Trial};

/// Compares the texts of the trials. A number counts only if its own check has found it right.
/// `Ok(false)` means that too few texts were printed to earn the points.
pub fn compare<'a>(trials: &[&'a Trial], proven: &[Fact]) -> Result<bool, (&'a Trial, Difference)> {
    let mut seen = HashSet::new();
    for &trial in trials {
        let opening = (0, &trial.actual.parts[0], &trial.expected.parts[0]);
        for (part, actual, expected) in [opening]
            .into_iter()
            .chain(trial.turns())
            .chain(trial.close())
        {
            let differs = |summary| (trial, Difference { part, summary });
            for piece in actual
                .0
                .iter()
                .filter(|piece| !matches!(piece.kind, Kind::Sea | Kind::Blank))
            {
                if piece.kind == Kind::Unknown {
                    return Err(differs("a line is not in the handout"));
                }
                // A text in the wrong place is a matter for the check of its rule.
                let Some(model) = expected.find(piece.kind) else {
                    continue;
                };
                let is_excused =
                    !numbers_count(piece.kind, trial, proven) && outline(piece) == outline(model);
                if piece.text != model.text && !is_excused {
                    return Err(differs("a text differs from the handout"));
                }
                seen.insert(piece.kind);
            }
            if !has_right_gaps(actual) {
                return Err(differs("an empty line is missing, or too many"));
            }
        }
    }
    Ok(2 * seen.len() > KINDS_OF_TEXT)
}

/// With every other check passed, any difference at all is one of wording.
pub fn compare_whole(trial: &Trial) -> Option<Difference> {
    let (actual, expected) = (
        trial.actual.shown(&trial.input),
        trial.expected.shown(&trial.input),
    );
    let part = (0..actual.len().max(expected.len()))
        .find(|&part| actual.get(part) != expected.get(part))?;
    Some(Difference {
        part,
        summary: "the log differs",
    })
}

fn numbers_count(kind: Kind, trial: &Trial, proven: &[Fact]) -> bool {
    let has_all_ships = trial.fleet.ships.len() == SHIPS;
    match kind {
        Kind::Goal => has_all_ships && proven.contains(&Fact::Ending),
        Kind::Miss => proven.contains(&Fact::MissCount) && proven.contains(&Fact::Ending),
        Kind::HitCount => proven.contains(&Fact::HitCount),
        Kind::Won | Kind::Lost | Kind::Quit => has_all_ships && proven.contains(&Fact::ShotCount),
        _ => proven.contains(&Fact::Layout),
    }
}

/// The text without its numbers, its ship's letter, and what follows from those.
fn outline(piece: &Piece) -> String {
    let words = piece
        .text
        .split(' ')
        .filter(|word| word.chars().count() > 1);
    let text = words.collect::<Vec<_>>().join(" ").replace("were", "was");
    let text = text.replace(|letter: char| letter.is_ascii_digit() || letter == 's', "");
    text.split_whitespace().collect()
}

/// One empty line before each sea, and none elsewhere.
fn has_right_gaps(part: &Part) -> bool {
    let pairs = part
        .0
        .windows(2)
        .filter(|pair| pair[0].kind == Kind::Blank && pair[1].kind == Kind::Sea);
    let count = pairs.count();
    count == part.count(Kind::Sea) && count == part.count(Kind::Blank)
}
