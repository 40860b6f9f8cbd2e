//! Judges a whole game, in any language and in any words, in three steps.
//!
//! | Step | From | To |
//! |---|---|---|
//! | [`play`] | a running program and a [`script`] | a [`record`] |
//! | [`read`] | a record | the seas, the words, and how the game stands by the rules |
//! | [`judge`] | what was read | a finding for each rule: it holds, is broken, or is unread |

mod judge;
mod play;
mod read;
mod record;
mod replays;
mod script;

use std::collections::HashMap;
use std::io;

use crate::course::Property::{self, *};
use crate::course::{CHEAT_LOGS, PLAY_LOGS, Rules, Texts, WholeGame};
use crate::model::{Failure, Kind, Puzzle, Stop};
use crate::run::Program;
use judge::{Findings, evidence, fleets, seas, wording};
use play::{Player, SEEDS, learning, sampling};
use read::{Game, Sample, prompts};

/// The failure of each property that does not hold.
pub type Failures = HashMap<Property, Failure>;

/// Plays and judges the program. The same games are played whichever of its checks have points.
/// Only the comparisons with the reference's logs are left out unless they are `wanted`.
pub fn failures(
    program: &Program,
    rules: &Rules,
    game: &WholeGame,
    wanted: &[Property],
) -> Result<Failures, Stop> {
    let properties: Vec<Property> = game.checks.iter().map(|(property, _)| *property).collect();
    for prompt in prompts::of_the_handout() {
        program.expect_prompt(&prompt);
    }
    let mut player = Player::new(program, rules, game.texts);
    let opening = learning::learn_the_opening(&mut player)?;
    let mut games = opening.games;
    if games[0].first_sea().is_none() {
        return without_a_sea(&player, &games, &properties);
    }
    let turn = learning::learn_a_turn(&mut player)?;
    let mut failures = look_at_fleets(&mut player, &games, &properties)?;
    games.extend(turn.games);
    play_all(&mut player, &mut games)?;
    if let Some(failed) = games.iter().find_map(|game| game.failed_start.as_ref()) {
        failures
            .entry(ShipCount)
            .or_insert(evidence::in_a_failed_start(failed, "some"));
    }

    let findings = Findings::new(&games, &player.sample, game.texts);
    for &property in &properties {
        let failure = match property {
            _ if property.is_of_fleets() || property == Wording => None,
            PlaySnapshots | CheatSnapshots | ReferenceFleets if !wanted.contains(&property) => None,
            PlaySnapshots => replays::snapshots(&player, PLAY_LOGS)?,
            CheatSnapshots => replays::snapshots(&player, CHEAT_LOGS)?,
            ReferenceFleets if player.sample.sightings.is_empty() => failures.get(&Shapes).cloned(),
            ReferenceFleets => replays::fleets(&player),
            _ => findings.failure(property),
        };
        failures.extend(failure.map(|failure| (property, failure)));
    }
    if game.texts == Texts::Handout
        && let Some((payer, failure)) = wording::failure(&findings, is_coloured(&player, &games)?)
    {
        failures.entry(payer).or_insert(failure);
    }
    // No game can be won on ships that are all out of shape, or that cannot be told apart.
    if let Some(cause) = failures.get(&Shapes).or(failures.get(&Letters)).cloned() {
        for failure in failures.values_mut() {
            if failure.kind == Kind::Unread(Puzzle::NotReached) {
                *failure = cause.consequence();
            }
        }
    }
    // Only a game in its own words can be misunderstood, since our handout fixes every text.
    if game.texts == Texts::Own
        && let Some(puzzle) = misunderstanding(
            &games,
            &findings,
            rules,
            opening.is_unsure || turn.is_unsure,
        )
    {
        for failure in failures.values_mut() {
            failure.kind = Kind::Unread(puzzle);
        }
    }
    Ok(failures)
}

/// Without a sea, nothing but the welcome can be tried.
fn without_a_sea(
    player: &Player,
    games: &[Game],
    properties: &[Property],
) -> Result<Failures, Stop> {
    let record = &games[0].record;
    if player.program.is_a_command && record.end.is_not_started() {
        return Err(Stop::NotStarted(record.exchanges[0].errors.clone()));
    }
    let mut failure = evidence::without_a_sea(&games[0], player.rules);
    if record.steers_the_terminal && player.texts == Texts::Own {
        failure.kind = Kind::Unread(Puzzle::Terminal);
    }
    let has_welcome = Findings::new(games, &player.sample, player.texts)
        .sound()
        .contains(&Welcome);
    let mut failures = Failures::new();
    for &property in properties {
        match property {
            Welcome if has_welcome => None,
            Welcome | Sea => failures.insert(property, failure.clone()),
            _ => failures.insert(property, failure.consequence()),
        };
    }
    Ok(failures)
}

/// Samples fleets until their properties are settled, and tells the player which to play on.
/// The quick sample from a host may pass a property, but only real starts can fail it.
fn look_at_fleets(
    player: &mut Player,
    looks: &[Game],
    properties: &[Property],
) -> io::Result<Failures> {
    let mut open = properties.to_vec();
    open.retain(|property| property.is_of_fleets());
    let mut failures = Failures::new();
    let Some(first) = looks.iter().find(|game| game.shown_fleet().is_some()) else {
        let hidden = evidence::in_turn(&looks[0], 0, Kind::BrokeRule(seas::HIDES_SHIPS.into()));
        for property in open {
            failures.insert(property, hidden.consequence());
        }
        return Ok(failures);
    };
    let mut quick = sampling::in_a_host(player, &first.record.typed_until(0), |sample| {
        fleets::is_enough(sample, &open)
    })?;
    quick.take_if(|sample| sample.fleets().next().is_none());
    if let Some(sample) = &quick {
        open.retain(|&property| !fleets::holds(sample, property));
    }
    let as_many = quick.as_ref().map_or(0, |sample| sample.sightings.len());
    let sample = match quick {
        Some(sample) if open.is_empty() => sample,
        _ => sampling::by_starts(player, |sample| {
            let is_confirmed = open
                .iter()
                .all(|&property| !fleets::holds(sample, property));
            (is_confirmed || sample.sightings.len() >= as_many) && fleets::is_enough(sample, &open)
        })?,
    };
    for property in open {
        failures.extend(fleets::failure(&sample, property).map(|failure| (property, failure)));
    }
    let follows_seed = try_the_seed(player, &sample, first, &mut failures)?;
    player.study(sample, follows_seed);
    Ok(failures)
}

/// Whether the first game's seed, if it had one, has given the same fleet in the sample.
fn try_the_seed(
    player: &Player,
    sample: &Sample,
    first: &Game,
    failures: &mut Failures,
) -> io::Result<bool> {
    let Some(seed) = first.record.seed else {
        return Ok(false);
    };
    let cells = first.shown_fleet().map(|fleet| fleet.sea.cells);
    let sighting = sample
        .sightings
        .iter()
        .find(|sighting| sighting.seed == seed);
    if sighting.and_then(|sighting| Some(&sighting.fleet.as_ref()?.sea.cells)) == cells.as_ref() {
        return Ok(sample.waits == 0);
    }
    // Only a real start can show that it is the program's fault, and not the host's.
    let again = player.look(seed)?;
    if again.shown_fleet().map(|fleet| fleet.sea.cells) != cells {
        let mut failure = Failure::new(
            Kind::BrokeRule("the same seed gives different fleets".into()),
            Vec::new(),
        );
        failure.shown_by = Some(evidence::by_hand(
            &again.record,
            " twice, and compare the seas in cheat mode",
        ));
        failures.insert(Seed, failure);
    }
    Ok(false)
}

fn play_all(player: &mut Player, games: &mut Vec<Game>) -> io::Result<()> {
    let corners = player.play(&script::CORNERS, 0)?;
    let mut missed = (1..corners.turns.len())
        .take(4)
        .filter(|&turn| !corners.has_landed(turn));
    player.unreachable = missed.find_map(|turn| corners.target(turn));
    games.push(corners);

    let scripts = script::all(player.texts, player.rules);
    games.extend(player.play_many(scripts.len(), |number| {
        player.play(&scripts[number], number)
    })?);
    if player.texts == Texts::Handout {
        // These use only the bad answers that the program is known to refuse, so that each mistake costs once.
        for script in [script::asking_again, script::bad_columns] {
            let sound = Findings::new(games, &player.sample, player.texts).sound();
            games.push(player.play(&script(&sound, player.rules), 0)?);
        }
    }
    Ok(())
}

/// Colour is fine on a terminal, if it stays out of a pipe.
fn is_coloured(player: &Player, games: &[Game]) -> io::Result<bool> {
    if !games.iter().any(|game| game.record.has_colour) {
        return Ok(false);
    }
    let run = player
        .program
        .run(&player.arguments(SEEDS[0]), "n\n0\n0\nq\n")?;
    Ok(run.output.contains('\x1b'))
}

/// A reason to think that the program was not understood at all. Then none of its faults is sure.
fn misunderstanding(
    games: &[Game],
    findings: &Findings,
    rules: &Rules,
    is_unsure: bool,
) -> Option<Puzzle> {
    let has_wrong_size = games[0]
        .first_sea()
        .is_some_and(|sea| sea.size() != rules.size());
    // A program that ends or crashes at its first shots is simply unfinished.
    let takes_shots = games.iter().any(|game| game.turns.len() > 3);
    if games.iter().any(|game| game.record.steers_the_terminal) {
        Some(Puzzle::Terminal)
    } else if is_unsure {
        Some(Puzzle::Question)
    } else if takes_shots && !findings.has_held(Aim) {
        Some(Puzzle::Shots)
    } else if takes_shots && has_wrong_size && findings.is_charged(Aim) {
        Some(Puzzle::Sea)
    } else {
        None
    }
}
