//! Learns a program's manners by trying what might fit, and keeping what works.
//!
//! A program that does just what the handout says fits the first try each time.

use std::io;

use super::manners::{Keys, Opening};
use super::player::Player;
use super::running_game::MOST_ASIDES;
use crate::whole_game::read::{Fleet, Game, prompts};
use crate::whole_game::script::{LOOK, ModeAnswer, PROBE, Script};

/// These answers get past a pause, a name, a question of yes or no, and a menu.
const OPENING_ANSWERS: [&str; 4] = ["", "y", "n", "1"];
const PAUSE_ANSWERS: [&str; 2] = ["", "y"];
const MOST_PAUSES: usize = 2;

/// The games that were played on the way, as far as they count.
pub struct Lesson {
    pub games: Vec<Game>,
    /// Whether the program has a question that none of the tried answers has got past.
    pub is_unsure: bool,
}

/// Finds the question for the mode, the answer that shows the ships, and the layout of the sea.
pub fn learn_the_opening(player: &mut Player) -> io::Result<Lesson> {
    let mut lesson = Lesson {
        games: look_in_both_modes(player)?,
        is_unsure: false,
    };
    let start = &lesson.games[0].record;
    let can_start = !start.ends_in(0);
    // No other answer can help a program that crashes at its start, or that ends before any question.
    let is_hopeless = !can_start && (start.breakdown.is_some() || start.turns[0].is_cut_short);
    // While answers are only tried, a start that fails is not repeated.
    player.can_start = false;
    let mut better = None;
    if !is_hopeless && !tells_the_modes_apart(&lesson.games) {
        better = better_opening(player, &lesson.games[0])?;
    }
    player.can_start = can_start || better.is_some();
    player.manners.opening = Opening::default();
    if let Some((opening, games)) = better {
        player.manners.opening = opening;
        lesson = Lesson {
            is_unsure: !tells_the_modes_apart(&games),
            games,
        };
    }
    let first = &lesson.games;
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
    Ok(lesson)
}

/// The first opening that tells the modes apart, with its games. If there is none, and the `plain`
/// game has shown no sea, then the first that shows one will have to do.
fn better_opening(player: &mut Player, plain: &Game) -> io::Result<Option<(Opening, Vec<Game>)>> {
    let has_a_sea = plain.opening_sea().is_some();
    // Even if a sea has shown, a pause may have swallowed a part of the answer.
    let most_questions = if has_a_sea { 1 } else { MOST_ASIDES };
    let mut second_best = None;
    for before_the_mode in 0..=most_questions {
        for answer in OPENING_ANSWERS {
            let opening = Opening {
                before_the_mode,
                answer: Some(answer),
            };
            player.manners.opening = opening;
            let games = look_in_both_modes(player)?;
            if tells_the_modes_apart(&games) {
                return Ok(Some((opening, games)));
            }
            if second_best.is_none() && games[0].opening_sea().is_some() {
                second_best = Some((opening, games));
            }
        }
    }
    Ok(if has_a_sea || quits_with_a_sea(plain) {
        None
    } else {
        second_best
    })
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
fn tells_the_modes_apart(games: &[Game]) -> bool {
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
    let is_unsure = keys.is_none() && probe.record.turns.len() > 3 && !takes_two_answers(&probe);

    let manners = &mut player.manners;
    if let Some(seen) = probe.turns.get(1) {
        manners.layout.seas = seen.reply.seas.len().max(1);
    }
    if keys.is_some() && !probe.has_late_prompts {
        manners.row_question = prompts::common_end(&questions(&probe, &[1, 3, 5]));
        manners.column_question = prompts::common_end(&questions(&probe, &[2, 4]));
    }
    // The answers that have ended the program will do so after any game.
    if probe.record.ends_in(3) && !probe.record.turns[3].is_guessed {
        let last = probe.record.exchanges.len() - 1;
        manners
            .asides
            .extend(probe.record.exchanges[last].asides.clone());
    }
    // Later games type coordinates the way that this program takes them. So only this first game shows a mix-up
    // of rows and columns, and that mistake fails only one check.
    let first_keys = manners.keys;
    manners.keys = keys.unwrap_or(first_keys);
    let is_our_slip = manners.keys != first_keys && follows_its_columns(&probe, manners.keys);
    let games = if is_our_slip { Vec::new() } else { vec![probe] };
    Ok(Lesson { games, is_unsure })
}

fn questions(probe: &Game, exchanges: &[usize]) -> Vec<String> {
    let questions = exchanges.iter().map(|&exchange| probe.question(exchange));
    questions.map(Option::unwrap_or_default).collect()
}

/// Without marks to go by, the questions still show that a turn takes two answers.
fn takes_two_answers(probe: &Game) -> bool {
    questions(probe, &[2, 3]) == questions(probe, &[4, 5])
}

/// The probe goes by the rows' numbers. A program that goes by those of its columns has mixed nothing up.
fn follows_its_columns(probe: &Game, keys: Keys) -> bool {
    let Some(sea) = probe.first_sea() else {
        return false;
    };
    !keys.is_column_first && (sea.column_numbers.start == keys.first || sea.row_numbers.is_empty())
}

/// Treats one question after another as a pause, until the probe's shots land. Returns the game in which they do.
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

/// How the program takes coordinates, going by the one cell that the probe's second shot has changed.
/// The second shot is used because any pause in a turn has come up by then.
fn keys(probe: &Game) -> Option<Keys> {
    let [landed] = probe.turns.get(2)?.changes[..] else {
        return None;
    };
    let mut typed = Vec::new();
    for exchange in probe.record.exchanges.get(4..6)? {
        typed.push(exchange.typed.as_ref()?.parse().ok()?);
    }
    Keys::from_a_shot((typed[0], typed[1]), landed)
}
