//! The rules about a shot: it is asked for in order, it lands at its target, and the game goes on.

use ship_sinking::position::Position;
use ship_sinking::sea::Outcome;

use super::moment::{Finding, Moment, broken, holds};
use super::reports;
use crate::course::Property::{self, Aim, Loss, Outcomes, Win};
use crate::files::text;
use crate::whole_game::read::{is_mark, words};
use crate::whole_game::script::Plan;

pub const ENDS_EARLY: &str = "the program ends in the middle of the game";

/// A program that ends while the game is on breaks the rule that this turn is most about.
pub fn goes_on(moment: &Moment) -> Option<Finding> {
    let due = moment.due();
    let is_cut_short = moment.turn().is_cut_short;
    let has_lost_its_shot = is_cut_short && moment.target().is_some();
    if !moment.has_ended() || (moment.is_over() && !has_lost_its_shot) {
        return None;
    }
    if is_cut_short || moment.index == 0 || moment.game.record.bad_answers_in(moment.index) > 0 {
        return broken(Aim, ENDS_EARLY);
    }
    if moment.has_broken_down() {
        let is_sinking = matches!(due.outcome, Some(Outcome::Destroyed { .. }));
        return broken(if is_sinking { Outcomes } else { Aim }, ENDS_EARLY);
    }
    let is_a_miss = matches!(due.outcome, Some(Outcome::Miss | Outcome::Repeat));
    if is_a_miss || due.shots == moment.rules.misses {
        let shots = text::counted(due.shots, "shot");
        return broken(
            Loss,
            &format!(
                "the game ends after {shots}, of which {} missed",
                due.misses
            ),
        );
    }
    broken(Win, "the game ends with ships still afloat")
}

/// The target's cell must change. A program that never marks such a shot is judged by its report.
pub fn lands(moment: &Moment) -> Option<Finding> {
    let target = moment.target()?;
    if moment.is_over() || moment.due().outcome == Some(Outcome::Repeat) {
        return None;
    }
    if moment.game.has_landed(moment.index) {
        return holds(Aim);
    }
    let marks_such_shots = match moment.due().was_hit(target) {
        _ if moment.game.record.is_play_mode() => false,
        Some(true) => moment.ways.marks_hits,
        _ => moment.ways.marks_misses,
    };
    if marks_such_shots || stray_mark(moment).is_some() {
        astray(moment, Aim)
    } else if reports::names_the_ship(moment) {
        holds(Aim)
    } else {
        None
    }
}

/// The finding for a shot that has not landed at its target alone.
pub fn astray(moment: &Moment, property: Property) -> Option<Finding> {
    let target = moment.name_of(moment.target()?);
    let stray = stray_mark(moment).map(|cell| moment.name_of(cell));
    // After a bad answer, nobody knows which of the answers the program has taken for its shot.
    let seen = match (stray, moment.game.record.bad_answers_in(moment.index)) {
        (Some(stray), 0) => format!("a shot at {target} leaves a mark at {stray}"),
        (None, 0) => format!("a shot at {target} leaves no mark"),
        (Some(stray), _) => format!("a bad answer leads to a mark at {stray}"),
        (None, _) => format!("after a bad answer, the next valid shot leaves no mark at {target}"),
    };
    broken(property, &seen)
}

/// A cell that has got a mark in this turn, although it was not fired at.
pub fn stray_mark(moment: &Moment) -> Option<Position> {
    let sea = moment.sea()?;
    let mut changes = moment.game.turns[moment.index].changes.iter().copied();
    changes.find(|&cell| is_mark(sea.at(cell)) && moment.due().was_hit(cell).is_none())
}

/// A program may swap the prompts and the coordinates both. That shows only if it asks in English.
pub fn row_first(moment: &Moment) -> Option<Finding> {
    if moment.script().plan != Plan::Probe || moment.index != 1 {
        return None;
    }
    // For each of the two questions, whether it speaks of a row, and whether of a column.
    let mut asked = Vec::new();
    for question in [moment.game.question(1)?, moment.game.question(2)?] {
        asked.push((
            words::has_word(&question, &["row"]),
            words::has_word(&question, &["column", "col"]),
        ));
    }
    if asked != [(false, true), (true, false)] {
        return None;
    }
    broken(Aim, "the column is asked for first")
}
