//! Holds a game to the reference's logs and fleets, if it makes the reference's random draws.

use std::io;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game::build_fleet;
use ship_sinking::sea::{Mode, Sea};
use ship_sinking::ship::Ship;

use super::judge::{evidence, fleets};
use super::play::Player;
use super::read::{Game, Reply};
use crate::course::{Rules, reference};
use crate::files::text;
use crate::model::{End, Evidence, Failure, Kind};

const SNAPSHOT_SEED: u32 = 42;

pub fn snapshots(player: &Player, names: &[&str]) -> io::Result<Option<Failure>> {
    for name in names {
        let expected = text::tidy(&reference::log(name));
        let mut answers = Vec::new();
        for (_, answer) in expected.lines().filter_map(|line| line.split_once("):")) {
            answers.push(answer.strip_prefix(' ').unwrap_or(answer));
        }
        let game = player.recite(SNAPSHOT_SEED, answers[0], &answers[1..])?;
        let actual = text::tidy(&game.record.whole_log());
        let seen = match game.record.end {
            End::Exited(0) if actual == expected => continue,
            End::Exited(status) if actual == expected => {
                format!("the program exited with status {status}")
            }
            _ => format!("the game {name} differs from its snapshot"),
        };
        return Ok(Some(differs(&game, &seen, &expected, &actual)));
    }
    Ok(None)
}

pub fn fleets(player: &Player) -> Option<Failure> {
    for sighting in player.sample.sightings.iter().take(fleets::FEWEST) {
        let game = sighting.game.as_ref()?;
        let expected = reference_sea(sighting.seed, player.rules).render(Mode::Cheat);
        let due = Reply::read(&expected, game.layout).sea;
        let shown = sighting.fleet.as_ref().map(|fleet| &fleet.sea);
        if shown.map(|sea| &sea.cells) != due.as_ref().map(|sea| &sea.cells) {
            return Some(differs(
                game,
                "the fleet differs from the model answer's for the same seed",
                &expected,
                shown.map_or("", |sea| &sea.text),
            ));
        }
    }
    None
}

fn differs(game: &Game, seen: &str, expected: &str, actual: &str) -> Failure {
    let record = &game.record;
    let mut failure = record
        .breakdown
        .clone()
        .unwrap_or(Failure::new(Kind::BrokeRule(seen.into()), Vec::new()));
    failure.log = text::first_lines(actual, 2_000);
    let [expected, actual] =
        [expected, &failure.log].map(|text| text.lines().map(String::from).collect());
    failure
        .evidence
        .push(Evidence::Difference { expected, actual });
    failure.shown_by = Some(evidence::again(record, record.turns.len() - 1));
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
