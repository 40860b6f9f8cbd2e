//! Holds a game to the reference's logs and fleets, if it makes the reference's random draws.

use std::io;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game::build_fleet;
use ship_sinking::sea::{Mode, Sea};
use ship_sinking::ship::Ship;

use super::record::Game;
use super::{Judgement, scene};
use crate::assignments::Rules;
use crate::checks::breakdown;
use crate::model::End;
use crate::model::{Evidence, Failure, Kind};
use crate::{reference, text};

const SNAPSHOT_SEED: u32 = 42;

pub fn snapshots(judgement: &Judgement, snapshots: &[&str]) -> io::Result<Option<Failure>> {
    for snapshot in snapshots {
        let expected = text::tidy(&reference::log(snapshot));
        let answers = expected
            .lines()
            .filter_map(|line| Some(line.split_once("):")?.1));
        let answers: Vec<&str> = answers
            .map(|answer| answer.strip_prefix(' ').unwrap_or(answer))
            .collect();
        let game = judgement
            .player
            .recite(SNAPSHOT_SEED, answers[0], &answers[1..])?;
        let actual = text::tidy(&game.whole_log());
        if actual != expected || game.run.end != End::Exited(0) {
            let summary = format!("the log differs from {snapshot}.snap");
            return Ok(Some(differs(
                judgement, &game, &summary, &expected, &actual,
            )));
        }
    }
    Ok(None)
}

pub fn fleets(judgement: &Judgement) -> Option<Failure> {
    judgement
        .census
        .looks
        .iter()
        .find_map(|game| fleet(judgement, game))
}

fn fleet(judgement: &Judgement, game: &Game) -> Option<Failure> {
    let expected = reference_sea(game.seed?, judgement.player.rules).render(Mode::Cheat);
    let shown = game.shown_fleet();
    let due = judgement.player.read(&expected);
    let is_equal = shown.as_ref().map(|fleet| &fleet.sea.cells) == due.sea().map(|sea| &sea.cells);
    let actual = shown.map_or(String::new(), |fleet| fleet.sea.text);
    (!is_equal).then(|| differs(judgement, game, "the fleet differs", &expected, &actual))
}

fn differs(
    judgement: &Judgement,
    game: &Game,
    summary: &str,
    expected: &str,
    actual: &str,
) -> Failure {
    let program = judgement.player.program;
    let differs = Failure::new(Kind::BrokeRule(summary.into()), Vec::new());
    let mut failure = breakdown::of(program, &game.run).unwrap_or(differs);
    failure.log = text::first_lines(actual, 2_000);
    failure.evidence.push(Evidence::Logs {
        expected: expected.into(),
        actual: failure.log.clone(),
    });
    failure.shown_by = Some(scene::again(program, game, game.exchanges.len()));
    failure
}

fn reference_sea(seed: u32, rules: &Rules) -> Sea {
    let mut drawn = Sea::new(rules.rows, rules.columns);
    let mut rng = ChaCha8Rng::seed_from_u64(seed.into());
    build_fleet(&mut drawn, rules.ships, &mut rng).expect("the fleet fits");
    // Other threads share the letter counter, so the ships get their letters anew.
    let mut sea = Sea::new(rules.rows, rules.columns);
    for (ship, letter) in drawn.ships().iter().zip('A'..) {
        let ship = Ship::with_letter(
            ship.row(),
            ship.column(),
            ship.orientation(),
            ship.size(),
            letter,
        );
        sea.place(ship).expect("it fitted before");
    }
    sea
}
