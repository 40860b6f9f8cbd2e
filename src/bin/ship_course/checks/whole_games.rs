//! Checks of a filled-in starter's whole game, whose generator is the reference's.

use std::io;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game::{self, COLUMNS, ROWS, SHIPS};
use ship_sinking::sea::{Mode, Sea};
use ship_sinking::ship::Ship;

use super::game::{Examiner, SEEDS, logs};
use super::{Check, Failure, Verdict, Wanted, explain, is_wanted};
use crate::run::End;
use crate::{reference, text};

const PLAY: [&str; 4] = ["play_quit", "bad_answers", "play_lost", "play_won"];
const CHEAT: [&str; 3] = ["cheat_quit", "cheat_lost", "cheat_won"];
const SNAPSHOT_SEED: u32 = 42;
const FLEETS: usize = 20;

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

pub fn judge(examiner: &mut Examiner, wanted: Wanted) -> io::Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for check in CHECKS.iter().filter(|check| is_wanted(check, wanted)) {
        let failure = match check.name {
            "play-snapshots" => replay(examiner, &PLAY)?,
            "cheat-snapshots" => replay(examiner, &CHEAT)?,
            _ => fleets(examiner)?,
        };
        verdicts.push(Verdict::new(check, failure));
    }
    Ok(verdicts)
}

fn replay(examiner: &mut Examiner, snapshots: &[&str]) -> io::Result<Option<Failure>> {
    for snapshot in snapshots {
        let expected = text::tidy(&reference::log(snapshot));
        let typed = expected.lines().filter_map(|line| line.split_once("):"));
        let input: String = typed
            .map(|(_, answer)| format!("{}\n", answer.strip_prefix(' ').unwrap_or(answer)))
            .collect();
        let run = examiner.run(SNAPSHOT_SEED, &input)?;
        let actual = text::tidy(&logs::Log::parse(&run.output).shown(&input).concat());
        if actual != expected || run.end != End::Exited(0) {
            let difference = explain::difference(&expected, &actual, run.end);
            let again = examiner.again(SNAPSHOT_SEED, &input);
            let summary = format!("the log differs from {snapshot}.snap");
            return Ok(Some(explain::failure(
                &run,
                &summary,
                &difference,
                &again,
                actual,
            )));
        }
    }
    Ok(None)
}

fn fleets(examiner: &mut Examiner) -> io::Result<Option<Failure>> {
    for &seed in &SEEDS[..FLEETS] {
        let sighting = examiner.look(seed)?;
        let expected = reference_sea(seed).render(Mode::Cheat);
        let actual = sighting
            .fleet
            .as_ref()
            .map_or(String::new(), |fleet| fleet.sea().render(Mode::Cheat));
        if actual != expected {
            let difference = explain::difference(&expected, &actual, sighting.run.end);
            return Ok(Some(examiner.explain_sighting(
                &sighting,
                "the fleet differs",
                &difference,
            )));
        }
    }
    Ok(None)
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
