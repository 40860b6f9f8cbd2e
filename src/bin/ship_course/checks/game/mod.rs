//! Judges a whole game, in any language, on the fleets that it made itself.
//!
//! The [`survey`] reads the fleets off cheat seas. [`scripts`] are written for them, and each
//! [`trial`] sets the program's log beside the reference's. Checks compare [`facts`] of those logs.

mod examiner;
mod facts;
mod fleet;
mod fleet_checks;
pub mod logs;
mod pieces;
mod play;
mod play_checks;
mod scripts;
mod survey;
mod trial;
mod wording;

use std::io;

pub use examiner::{Examiner, SEEDS};
pub use fleet_checks::FLEET_CHECKS;
pub use play_checks::PLAY_CHECKS;

use super::explain::NOT_WRITTEN;
use super::{Failure, Verdict, Wanted, is_wanted};
use crate::text;
use play::Referee;
use survey::Survey;

pub fn judge(examiner: &mut Examiner, wanted: Wanted) -> io::Result<Vec<Verdict>> {
    let fleet_checks: Vec<_> = FLEET_CHECKS
        .iter()
        .filter(|fleet| is_wanted(&fleet.check, wanted))
        .collect();
    let play_checks: Vec<_> = PLAY_CHECKS
        .iter()
        .filter(|play| is_wanted(&play.check, wanted))
        .collect();
    if fleet_checks.is_empty() && play_checks.is_empty() {
        return Ok(Vec::new());
    }
    let survey = Survey::make(examiner, !fleet_checks.is_empty())?;
    let mut no_fleet = survey.blank.as_ref().filter(|_| survey.sightings.is_empty()).map(|blank| {
        let start: Vec<&str> = blank.run.output.lines().take(30).collect();
        let start: String = start.join("\n").chars().take(2_000).collect();
        let detail = format!(
            "The checks read your fleet off the sea in cheat mode, and found none. The output starts:\n\n{}\n",
            text::indented(if start.is_empty() { "(nothing)" } else { &start })
        );
        examiner.explain_sighting(blank, "cheat mode shows no ships", &detail)
    });
    // The first check that this stops tells why. The others only point there.
    let mut stopped = || {
        let failure = no_fleet.clone()?;
        let summary = if failure.summary == NOT_WRITTEN {
            NOT_WRITTEN
        } else {
            "not tried, since no fleet can be seen"
        };
        no_fleet = Some(Failure::new(summary, ""));
        Some(failure)
    };

    let mut verdicts = Vec::new();
    let mut referee = Referee::new(examiner, &survey, &play_checks)?;
    for play in play_checks {
        let needs_no_fleet = ["welcome", "sea"].contains(&play.check.name);
        let failure = match if needs_no_fleet { None } else { stopped() } {
            None => referee.judge(play)?,
            stopped => stopped,
        };
        verdicts.push(Verdict::new(&play.check, failure));
    }
    for fleet in fleet_checks {
        let failure = stopped().or_else(|| fleet.judge(&survey, examiner));
        verdicts.push(Verdict::new(&fleet.check, failure));
    }
    Ok(verdicts)
}
