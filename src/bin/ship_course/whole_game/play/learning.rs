//! Learns a program's manners by trying what might fit, and keeping what works.
//!
//! A program that does just what the handout says fits the first try each time.

use std::io;

use super::manners::{Keys, Opening};
use super::player::Player;
use super::running_game::MOST_ASIDES;
use crate::whole_game::read::{Fleet, Game, prompts};
use crate::whole_game::script::{LOOK, ModeAnswer, PROBE, Script};

/// These get past a pause, a name, a question of yes or no, and a menu.
const OPENING_ANSWERS: [&str; 4] = ["", "y", "n", "1"];
const PAUSE_ANSWERS: [&str; 2] = ["", "y"];
const MOST_PAUSES: usize = 2;

/// The games that were played on the way, as far as they count.
pub struct Lesson {
    pub games: Vec<Game>,
    /// Whether the program has questions that nothing that was tried has got past.
    pub is_unsure: bool,
}

/// Finds the question for the mode, the answer that shows the ships, and the layout of the sea.
pub fn learn_the_opening(player: &mut Player) -> io::Result<Lesson> {
    let mut first = look_in_both_modes(player)?;
    player.can_start = !first[0].record.ends_in(0);
    let has_one_question = first[0].opening_sea().is_some();
    let mut is_unsure = false;
    // No other answer can help a program that crashes at its start, or that ends before any question.
    let start = &first[0].record;
    let has_asked = player.can_start || (start.breakdown.is_none() && !start.turns[0].is_cut_short);
    if has_asked && !is_one_revealing(&first) {
        let could_start = std::mem::replace(&mut player.can_start, false);
        // With one question only, a pause may still have swallowed a part of the answer.
        match try_openings(player, if has_one_question { 1 } else { MOST_ASIDES })? {
            Some((games, is_sure))
                if is_sure || !(has_one_question || quits_with_a_sea(&first[0])) =>
            {
                first = games;
                is_unsure = !is_sure;
                player.can_start = true;
            }
            _ => {
                player.manners.opening = Opening::default();
                player.can_start = could_start;
            }
        }
    }
    if let [hidden, shown] = &first[..]
        && !shows_a_fleet(hidden)
        && shows_a_fleet(shown)
    {
        player.manners.revealing = "y";
    }
    if let Some(sea) = first[0].first_sea() {
        let manners = &mut player.manners;
        manners.size = sea.size();
        manners.layout.columns = sea.size().1;
        manners.layout.water = Some(sea.water);
        manners.keys.first = sea.first_number();
    }
    Ok(Lesson {
        games: first,
        is_unsure,
    })
}

/// Returns the games of the first opening that tells the modes apart, or else of the first that shows a sea.
fn try_openings(player: &mut Player, most_before: usize) -> io::Result<Option<(Vec<Game>, bool)>> {
    let mut with_a_sea = None;
    for before_the_mode in 0..=most_before {
        for answer in OPENING_ANSWERS {
            let opening = Opening {
                before_the_mode,
                answer: Some(answer),
            };
            player.manners.opening = opening;
            let games = look_in_both_modes(player)?;
            if is_one_revealing(&games) {
                return Ok(Some((games, true)));
            }
            if with_a_sea.is_none() && games[0].opening_sea().is_some() {
                with_a_sea = Some((opening, games));
            }
        }
    }
    let Some((opening, games)) = with_a_sea else {
        return Ok(None);
    };
    player.manners.opening = opening;
    Ok(Some((games, false)))
}

fn look_in_both_modes(player: &Player) -> io::Result<Vec<Game>> {
    let mut games = vec![player.play(&LOOK, 0)?];
    if games[0].first_sea().is_some() {
        let mode = ModeAnswer::Typed("y");
        games.push(player.play(&Script { mode, ..LOOK }, 0)?);
    }
    Ok(games)
}

/// Whether both modes show a sea at once, and just one of them the ships.
fn is_one_revealing(games: &[Game]) -> bool {
    let have_seas = games.len() == 2 && games.iter().all(|game| game.opening_sea().is_some());
    have_seas && shows_a_fleet(&games[0]) != shows_a_fleet(&games[1])
}

fn shows_a_fleet(game: &Game) -> bool {
    game.opening_sea().and_then(Fleet::read).is_some()
}

/// Whether the mode and a `q` are all that it takes, though no sea shows between them.
fn quits_with_a_sea(game: &Game) -> bool {
    game.first_sea().is_some()
        && game.record.ends_in(1)
        && game.record.exchanges[2].asides.is_empty()
}

/// Fires two shots, to find the pauses of a turn, how coordinates are taken, and how they are asked for.
pub fn learn_a_turn(player: &mut Player) -> io::Result<Lesson> {
    let mut probe = player.play(&PROBE, 0)?;
    if keys(&probe).is_none()
        && let Some(with_pauses) = try_pauses(player, &probe)?
    {
        probe = with_pauses;
    }
    let keys = keys(&probe);
    let questions = [1, 2, 3, 4, 5].map(|exchange| probe.question(exchange).unwrap_or_default());
    let [
        first_row,
        first_column,
        second_row,
        second_column,
        third_row,
    ] = questions;
    // Without marks to go by, the questions still show that a turn takes two answers.
    let has_two_answers = second_row == third_row && first_column == second_column;
    let is_unsure = keys.is_none() && !has_two_answers && probe.record.turns.len() > 3;

    let manners = &mut player.manners;
    if let Some(seen) = probe.turns.get(1) {
        manners.layout.seas = seen.reply.seas.len().max(1);
    }
    if keys.is_some() && !probe.has_late_prompts {
        manners.row_question = prompts::common_end(&[first_row, second_row, third_row]);
        manners.column_question = prompts::common_end(&[first_column, second_column]);
    }
    // The answers that have ended the program will do so after any game.
    if probe.record.ends_in(3) && !probe.record.turns[3].is_guessed {
        let last = probe.record.exchanges.len() - 1;
        manners
            .asides
            .extend(probe.record.exchanges[last].asides.clone());
    }
    let mut games = Vec::new();
    if let Some(keys) = keys.filter(|keys| *keys != manners.keys) {
        // Later shots allow for a mix-up, so that it costs once. To go by the columns' numbers is none.
        manners.keys = keys;
        let by_the_columns = probe.first_sea().is_some_and(|sea| {
            sea.column_numbers.start == keys.first || sea.row_numbers.is_empty()
        });
        if keys.is_column_first || !by_the_columns {
            games.push(probe);
        }
    } else {
        games.push(probe);
    }
    Ok(Lesson { games, is_unsure })
}

/// Takes the questions at which the probe waited for pauses, until its shots land. Returns that probe.
fn try_pauses(player: &mut Player, first: &Game) -> io::Result<Option<Game>> {
    let mut tries = Vec::new();
    add_tries(&mut tries, &[], first);
    while let Some(pauses) = tries.pop() {
        player.manners.asides = pauses.clone();
        let probe = player.play(&PROBE, 0)?;
        if keys(&probe).is_some() {
            return Ok(Some(probe));
        }
        if pauses.len() < MOST_PAUSES {
            add_tries(&mut tries, &pauses, &probe);
        }
    }
    player.manners.asides.clear();
    Ok(None)
}

/// A pause may come before the first shot, or after each.
fn add_tries(
    tries: &mut Vec<Vec<(String, &'static str)>>,
    pauses: &[(String, &'static str)],
    probe: &Game,
) {
    for answer in PAUSE_ANSWERS {
        for question in [probe.question(3), probe.question(1)].into_iter().flatten() {
            let is_new = pauses.iter().all(|(known, _)| *known != question);
            let more = [pauses, &[(question, answer)]].concat();
            if is_new && !tries.contains(&more) {
                tries.insert(0, more);
            }
        }
    }
}

/// The keys by which the probe's second shot has changed one cell. By then, every kind of wait has come round.
fn keys(probe: &Game) -> Option<Keys> {
    let [landed] = probe.turns.get(2)?.changes[..] else {
        return None;
    };
    let typed = |exchange: usize| {
        probe
            .record
            .exchanges
            .get(exchange)?
            .typed
            .as_ref()?
            .parse()
            .ok()
    };
    Keys::from_a_shot((typed(4)?, typed(5)?), landed)
}
