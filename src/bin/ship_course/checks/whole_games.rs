//! Checks of a filled-in starter's whole game, whose generator is the reference's.

use std::io;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game::{self, COLUMNS, ROWS, SHIPS};
use ship_sinking::sea::{Mode, Sea};
use ship_sinking::ship::Ship;

use super::game::{self as judge, Game, Judgement};
use super::{Wanted, explain, is_wanted};
use crate::model::{Check, Failure, Verdict};
use crate::run::End;
use crate::{reference, text};

const PLAY: [&str; 4] = ["play_quit", "bad_answers", "play_lost", "play_won"];
const CHEAT: [&str; 3] = ["cheat_quit", "cheat_lost", "cheat_won"];
const SNAPSHOT_SEED: u32 = 42;

pub const CHECKS: [Check; 3] = [
    Check {
        name: "play-snapshots",
        points: 1.0,
        rule: "Games in play mode match their snapshots.",
        hint: "`cargo test --test whole_games` plays these games.",
    },
    Check {
        name: "cheat-snapshots",
        points: 1.0,
        rule: "Games in cheat mode match their snapshots.",
        hint: "`cargo test --test whole_games` plays these games.",
    },
    Check {
        name: "fleets",
        points: 2.0,
        rule: "Every seed gives the fleet that the handout's draws give.",
        hint: "Make exactly the draws in the handout's table, with the generator that is passed in.",
    },
];

pub fn snapshots() -> impl Iterator<Item = &'static str> {
    PLAY.into_iter().chain(CHEAT)
}

pub fn judge(judgement: &Judgement, wanted: Wanted) -> io::Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for (check, snapshots) in CHECKS.iter().zip([Some(&PLAY[..]), Some(&CHEAT[..]), None]) {
        let failure = match (judgement.obstacle(), snapshots) {
            _ if !is_wanted(check, wanted) => continue,
            (Some(obstacle), _) => Some(obstacle.consequence()),
            (None, Some(snapshots)) => replay(judgement, snapshots)?,
            (None, None) => judgement
                .census
                .looks
                .iter()
                .find_map(|game| fleet(judgement, game)),
        };
        verdicts.push(Verdict::new(check, failure));
    }
    Ok(verdicts)
}

fn replay(judgement: &Judgement, snapshots: &[&str]) -> io::Result<Option<Failure>> {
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

fn fleet(judgement: &Judgement, game: &Game) -> Option<Failure> {
    let expected = reference_sea(game.seed?).render(Mode::Cheat);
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
    let detail =
        explain::difference(expected, actual) + &judge::again(program, game, game.exchanges.len());
    explain::wrong_log(program, &game.run, summary, &detail, [expected, actual])
}

fn reference_sea(seed: u32) -> Sea {
    let mut drawn = Sea::new(ROWS, COLUMNS);
    let mut rng = ChaCha8Rng::seed_from_u64(seed.into());
    game::build_fleet(&mut drawn, SHIPS, &mut rng).expect("eight ships always fit");
    // Other threads share the letter counter, so the ships get their letters anew.
    let mut sea = Sea::new(ROWS, COLUMNS);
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
