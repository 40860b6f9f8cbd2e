//! Judges the report of a shot, in whatever words.

use ship_sinking::sea::Outcome;

use super::turns::Moment;
use super::wording;
use crate::assignments::Property;
use crate::text;
use crate::transcript::report::{self, outline};

const MISS: &str = "a miss";

impl Moment<'_> {
    pub fn names_the_ship(&self) -> bool {
        let Some(Outcome::Hit { ship, .. } | Outcome::Destroyed { ship, .. }) =
            self.turn.due.outcome
        else {
            return false;
        };
        self.turn
            .reply
            .words()
            .any(|line| report::names_ship(line, ship))
    }

    pub fn counts(&mut self, outcome: Outcome) {
        let numbers: Vec<usize> = self.turn.reply.words().flat_map(report::numbers).collect();
        match outcome {
            // In its own words, a game may just say that the ship is gone.
            Outcome::Destroyed { .. } if !self.rules.is_our_handout => {}
            Outcome::Hit { ship, hits } | Outcome::Destroyed { ship, hits } => {
                let fault = match (self.names_the_ship(), numbers.contains(&hits)) {
                    (false, _) => Some(format!("a hit on ship {ship} does not name that ship")),
                    (_, false) => Some(format!(
                        "ship {ship} has {}, but the report does not say so",
                        text::counted(hits, "hit")
                    )),
                    _ => None,
                };
                self.find(Property::ShipHits, fault);
            }
            Outcome::Miss | Outcome::Repeat if self.rules.is_our_handout => {
                let misses = self.turn.due.misses;
                let fault = (!numbers.contains(&misses))
                    .then(|| format!("miss {misses} is not reported with that number"));
                self.find(Property::MissCount, fault);
            }
            _ => {}
        }
    }

    /// A miss, a hit and a ship's last hit must never read alike.
    pub fn reads_differently(&mut self, outcome: Outcome) {
        let kind = match outcome {
            _ if self.turn.due.ending.is_some() || self.game.fleet.is_none() => return,
            Outcome::Miss => MISS,
            Outcome::Repeat => return self.repeat_is_told(),
            _ if self.game.is_doubtful => return,
            Outcome::Hit { .. } => "a hit",
            Outcome::Destroyed { .. } => "a ship's last hit",
        };
        let lines = self.outlines();
        let twin = self
            .ways
            .reports
            .iter()
            .find(|(other, own)| *other != kind && *own == lines);
        let fault = match twin {
            _ if self.is_silent() => Some(format!("{kind} is not reported")),
            Some((other, _)) => Some(format!("{kind} reads just like {other}")),
            None if self.rules.is_our_handout
                && wording::tells_other_outcome(&self.turn.reply, outcome) =>
            {
                Some(format!("{kind} gets the text of another outcome"))
            }
            None => None,
        };
        if self.game.script.is_plain && !self.ways.reports.contains(&(kind, lines.clone())) {
            self.ways.reports.push((kind, lines));
        }
        // Only a ship's last hit completes the evidence.
        if fault.is_some() || matches!(outcome, Outcome::Destroyed { .. }) {
            self.find(Property::Outcomes, fault);
        }
    }

    /// Whether the reply has only lines that came before the first shot too, such as a prompt or a score.
    fn is_silent(&self) -> bool {
        let bare = |line: &str| line.replace(|sign: char| sign.is_ascii_digit(), "");
        let opening: Vec<String> = self.game.turns[0].reply.words().map(bare).collect();
        self.turn
            .reply
            .words()
            .all(|line| opening.contains(&bare(line)))
    }

    /// A game whose texts are all its own has paid for this one already.
    fn repeat_is_told(&mut self) {
        let is_like_a_miss = self.ways.reports.contains(&(MISS, self.outlines()));
        let is_missing = is_like_a_miss && wording::tells_a_miss(&self.turn.reply);
        self.require(
            Property::RepeatedShot,
            !is_missing,
            "a repeated shot is not told from a new one",
        );
    }

    fn outlines(&self) -> Vec<String> {
        self.turn.reply.words().map(outline).collect()
    }
}
