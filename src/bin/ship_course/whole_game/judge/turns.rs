//! The rules about a shot: it is asked for in order, it lands at its target, and the game goes on.

use ship_sinking::position::Position;
use ship_sinking::sea::Outcome;

use super::moment::{Finding, Moment};
use super::reports;
use crate::assignments::Property::{Aim, Loss, Outcomes, Win};
use crate::whole_game::read::{is_mark, words};
use crate::whole_game::script::Plan;
use crate::model::Fault;

/// If the program ends while the game is on, this charges the likeliest culprit.
pub fn goes_on(moment: &Moment) -> Option<Finding> {
    let due = moment.due();
    let is_cut_short = moment.turn().is_cut_short;
    if !moment.has_ended() || (due.ending.is_some() && !(is_cut_short && moment.target().is_some()))
    {
        return None;
    }
    let is_sinking = matches!(due.outcome, Some(Outcome::Destroyed { .. }));
    let is_miss = matches!(due.outcome, Some(Outcome::Miss | Outcome::Repeat));
    Some(if moment.has_broken_down() && is_sinking && !is_cut_short {
        Finding::Broken(Outcomes, Fault::EndsMidGame)
    } else if moment.has_broken_down()
        || is_cut_short
        || moment.has_bad_answer()
        || moment.index == 0
    {
        Finding::Broken(Aim, Fault::EndsMidGame)
    } else if is_miss || due.shots == moment.rules.misses {
        Finding::Broken(
            Loss,
            Fault::LostEarly {
                shots: due.shots,
                misses: due.misses,
            },
        )
    } else {
        Finding::Broken(Win, Fault::WonEarly)
    })
}

/// The target's cell must change. A program that never marks such a shot is judged by its report.
pub fn lands(moment: &Moment) -> Option<Finding> {
    let target = moment.target()?;
    let due = moment.due();
    if due.ending.is_some() || due.outcome == Some(Outcome::Repeat) {
        return None;
    }
    if moment.game.has_landed(moment.index) {
        return Some(Finding::Holds(Aim));
    }
    let stray = stray_mark(moment).map(|cell| moment.spot(cell));
    let ways = moment.ways;
    let is_marked_elsewhere = if due.was_hit(target) == Some(true) {
        ways.marks_hits
    } else {
        ways.marks_misses
    };
    if stray.is_none() && (!is_marked_elsewhere || moment.game.record.is_play_mode()) {
        return reports::names_the_ship(moment).then_some(Finding::Holds(Aim));
    }
    if moment.has_bad_answer() {
        return Some(Finding::Broken(Aim, Fault::AstrayAfterBadAnswer(stray)));
    }
    Some(Finding::Broken(
        Aim,
        Fault::Astray(moment.spot(target), stray),
    ))
}

/// A cell that has got a mark in this turn, although it was not fired at.
pub fn stray_mark(moment: &Moment) -> Option<Position> {
    let sea = moment.sea()?;
    let mut changes = moment.game.turns[moment.index].changes.iter().copied();
    changes.find(|&cell| is_mark(sea.at(cell)) && moment.due().was_hit(cell).is_none())
}

/// A program may swap the prompts and the coordinates both. That shows only if it asks in English.
pub fn row_first(moment: &Moment) -> Option<Finding> {
    if moment.game.record.script.plan != Plan::Probe || moment.index != 1 {
        return None;
    }
    let (first, second) = (moment.game.question(1)?, moment.game.question(2)?);
    let is_for_a_row = |question: &str| words::has_word(question, &["row"]);
    let is_for_a_column = |question: &str| words::has_word(question, &["column", "col"]);
    let is_swapped = is_for_a_column(&first)
        && !is_for_a_row(&first)
        && is_for_a_row(&second)
        && !is_for_a_column(&second);
    is_swapped.then_some(Finding::Broken(Aim, Fault::ColumnFirst))
}
