//! In its own words, a game need only survive a bad answer, and let the next good shot land.

use super::moment::{Finding, Moment};
use super::turns;
use crate::assignments::Property::{BadAnswers, NoCrash};
use crate::model::Fault;

/// Judges a whole game of bad answers, from its `opening` on.
pub fn examine(opening: Moment) -> Vec<(Finding, Moment)> {
    let game = opening.game;
    let mut findings = Vec::new();
    let mut is_in_step = true;
    let mut possible_misses = 0;
    for index in 1..game.turns.len() {
        let moment = Moment { index, ..opening };
        // Each bad answer may have counted as a miss, and each two numbers as a shot.
        let bad = moment
            .turn()
            .planned
            .as_ref()
            .map_or(0, |planned| planned.bad_answers());
        possible_misses += bad + (moment.turn().exchanges.len().saturating_sub(bad) / 2).max(1);
        let may_be_lost = possible_misses >= moment.rules.misses || !is_in_step;

        if moment.has_broken_down() || (moment.has_ended() && !may_be_lost) {
            findings.push((Finding::Broken(NoCrash, Fault::EndsAtBadAnswer), moment));
            break;
        }
        findings.push((Finding::Holds(NoCrash), moment));
        if !is_in_step || moment.has_ended() {
            continue;
        }
        let stray = turns::stray_mark(&moment);
        is_in_step = stray.is_none() && game.has_landed(index);
        if game.record.script.topic == BadAnswers && (is_in_step || stray.is_some() || !may_be_lost)
        {
            let fault = Fault::AstrayAfterBadAnswer(stray.map(|cell| moment.spot(cell)));
            findings.push((Finding::unless(is_in_step, BadAnswers, fault), moment));
        }
    }
    findings
}
