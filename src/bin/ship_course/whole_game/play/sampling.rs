//! Looks at a program's fleets, start after start, until they say enough.

use std::time::Duration;
use std::{io, thread};

use super::player::{Player, SEEDS};
use crate::run::Dialogue;
use crate::whole_game::read::{self, Fleet, Reply, Sample};

/// The evidence is weighed after each batch of starts.
const BATCH: usize = 10;
/// A generator that is seeded by the clock may give one fleet for a whole second.
const CLOCK_TICK: Duration = Duration::from_millis(1010);
const MOST_WAITS: usize = 64;
const MOST_TIME_OUTS: usize = 20;

/// Starts the program as its author would.
pub fn by_starts<'a>(
    player: &Player<'a>,
    is_enough: impl Fn(&Sample) -> bool,
) -> io::Result<Sample<'a>> {
    let mut sample = Sample::new(player.rules);
    for seeds in SEEDS.chunks(BATCH) {
        if sample.waits > 0 || 2 * sample.repeats() > sample.sightings.len() {
            for &seed in seeds {
                if !sample.is_frozen() {
                    look_after_a_tick(player, seed, &mut sample)?;
                }
            }
        } else {
            let games = player.play_many(seeds.len(), |number| player.look(seeds[number]))?;
            for (&seed, game) in seeds.iter().zip(games) {
                sample.add_game(seed, game);
            }
        }
        if is_hopeless(&sample) || is_enough(&sample) {
            break;
        }
    }
    Ok(sample)
}

fn look_after_a_tick(player: &Player, seed: u32, sample: &mut Sample) -> io::Result<()> {
    thread::sleep(CLOCK_TICK);
    let repeats = sample.repeats();
    sample.add_game(seed, player.look(seed)?);
    if sample.repeats() > repeats {
        sample.vain_waits += 1;
    } else {
        sample.vain_waits = 0;
        sample.waits += 1;
    }
    Ok(())
}

/// Samples fleets the quick way, in a host that starts the game many times. `answers` lead up to the first sea.
/// Returns `None` if the program has no host, or if the host ends or skips a start.
pub fn in_a_host<'a>(
    player: &Player<'a>,
    answers: &[String],
    is_enough: impl Fn(&Sample) -> bool,
) -> io::Result<Option<Sample<'a>>> {
    let Some(host) = player.program.in_its_host() else {
        return Ok(None);
    };
    let (mut dialogue, _) = Dialogue::start(&host, answers)?;
    let mut sample = Sample::new(player.rules);
    for seeds in SEEDS.chunks(BATCH) {
        let starts: Vec<String> = seeds
            .iter()
            .map(|&seed| player.arguments(seed).join(" "))
            .collect();
        let reply = dialogue.say(&starts.join(","))?;
        if dialogue.has_ended() || reply.matches('\0').count() != seeds.len() {
            return Ok(None);
        }
        for (&seed, printed) in seeds.iter().zip(reply.split('\0')) {
            let reply = Reply::read(&read::plain(printed), player.manners.layout);
            sample.add(seed, reply.seas.iter().rev().find_map(Fleet::read), None);
        }
        if is_hopeless(&sample) || is_enough(&sample) {
            break;
        }
    }
    Ok(Some(sample))
}

fn is_hopeless(sample: &Sample) -> bool {
    let games = sample.sightings.iter().flat_map(|sighting| &sighting.game);
    let time_outs = games.filter(|game| game.record.end.is_time_out()).count();
    sample.blanks().count() >= BATCH + 4 * sample.fleets().count()
        || time_outs >= MOST_TIME_OUTS
        || sample.waits >= MOST_WAITS
        || sample.is_frozen()
        || (sample.is_stuck() && sample.sightings.len() > 2 * BATCH)
}
