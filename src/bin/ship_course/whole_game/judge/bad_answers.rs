//! In its own words, a game need only survive a bad answer, and let the next good shot land.

use super::moment::{Finding, Moment, holds, require};
use super::turns;
use crate::course::Property::{BadAnswers, NoCrash};

/// Judges a whole game of bad answers, from its `opening` on.
pub fn examine(opening: Moment) -> Vec<(Finding, Moment)> {
    let game = opening.game;
    let mut findings = Vec::new();
    let mut is_in_step = true;
    let mut possible_misses = 0;
    for index in 1..game.turns.len() {
        let moment = Moment { index, ..opening };
        let mut add = |finding: Option<Finding>| findings.extend(finding.zip(Some(moment)));
        // Each bad answer may have counted as a miss, and each two numbers as a shot.
        let bad = game.record.bad_answers_in(index);
        let numbers = moment.turn().exchanges.len().saturating_sub(bad);
        possible_misses += bad + (numbers / 2).max(1);
        let may_be_lost = possible_misses >= moment.rules.misses || !is_in_step;

        let survives = !moment.has_broken_down() && (may_be_lost || !moment.has_ended());
        add(require(survives, NoCrash, "a bad answer ends the program"));
        if !is_in_step || moment.has_ended() {
            continue;
        }
        let has_a_stray = turns::stray_mark(&moment).is_some();
        is_in_step = !has_a_stray && game.has_landed(index);
        if moment.script().topic != BadAnswers {
            continue;
        }
        if is_in_step {
            add(holds(BadAnswers));
        } else if has_a_stray || !may_be_lost {
            add(turns::astray(&moment, BadAnswers));
        }
    }
    findings
}
