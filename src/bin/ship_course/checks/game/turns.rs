//! Examines one turn of a game. [`super::seas`], [`super::reports`] and [`super::endings`] look at its parts.

use ship_sinking::position::Position;
use ship_sinking::sea::Outcome;

use super::record::{Game, Turn};
use super::scripts::{Answer, Plan};
use super::{endings, wording};
use crate::assignments::{Property, Rules};
use crate::checks::breakdown;
use crate::run::{HAS_TERMINALS, Program};
use crate::transcript::last_line;
use crate::transcript::report;

/// Evidence for a property, or against it.
pub struct Finding {
    pub property: Property,
    pub fault: Option<Fault>,
}

pub struct Fault {
    pub summary: String,
    /// Whether the program and the rules have parted, so that the rest of the game says nothing.
    pub is_final: bool,
}

/// What the plain games so far have shown of a program's ways.
#[derive(Default)]
pub struct Ways {
    pub has_opening_sea: bool,
    /// Whether a miss, and whether a hit, has been seen to change the target's cell.
    pub marks: [bool; 2],
    /// The outlines of the lines of each kind of report.
    pub reports: Vec<(&'static str, Vec<String>)>,
    /// The outlines of the last words of a loss and of quitting.
    pub farewells: Vec<Vec<String>>,
}

/// One turn under examination.
pub struct Moment<'a> {
    pub program: &'a Program,
    pub rules: &'a Rules,
    pub game: &'a Game,
    pub index: usize,
    pub turn: &'a Turn,
    pub ways: &'a mut Ways,
    pub findings: Vec<Finding>,
}

impl<'a> Moment<'a> {
    pub fn examine(mut self) -> Vec<Finding> {
        let goes_on = match self.turn.target() {
            _ if self.index == 0 => self.opening(),
            Some(target) => self.bad_answers() && self.shot(target),
            None => self.bad_answers(),
        };
        if let Some(ending) = self.turn.due.ending.filter(|_| goes_on) {
            endings::examine(&mut self, ending);
        }
        self.findings
    }

    pub fn find(&mut self, property: Property, fault: Option<String>) {
        let fault = fault.map(|summary| Fault {
            summary,
            is_final: false,
        });
        self.findings.push(Finding { property, fault });
    }

    pub fn require(&mut self, property: Property, holds: bool, summary: &str) {
        self.find(property, (!holds).then(|| summary.into()));
    }

    /// Returns false, for the examination does not go on.
    pub fn stop(&mut self, property: Property, summary: &str) -> bool {
        let fault = Some(Fault {
            summary: summary.into(),
            is_final: true,
        });
        self.findings.push(Finding { property, fault });
        false
    }

    pub fn has_ended(&self) -> bool {
        self.game.ends_in(self.index)
    }

    pub fn has_broken_down(&self) -> bool {
        self.has_ended() && breakdown::has_happened(self.program, &self.game.run)
    }

    fn opening(&mut self) -> bool {
        if self.turn.due.ending.is_some() {
            return true;
        }
        let is_hidden = self.game.is_play_mode();
        let mode = if is_hidden {
            Property::PlayMode
        } else {
            Property::CheatMode
        };
        if self.rules.is_our_handout {
            let is_welcome = wording::is_welcome(&self.game.exchanges[0].reply, self.rules);
            self.require(
                Property::Welcome,
                is_welcome,
                "the greeting, the goal or the question is missing",
            );
        }
        match self.turn.reply.sea() {
            Some(sea) => {
                self.ways.has_opening_sea = true;
                self.layout(sea);
                self.ships_shown(sea);
            }
            None if self.ways.has_opening_sea => {
                return self.stop(mode, "no sea shows after this answer");
            }
            None => self.require(Property::Marks, false, "no sea shows before the first shot"),
        }
        !self.has_ended() || self.stop(Property::Aim, "the program ends before the first shot")
    }

    /// Under our handout, each bad answer gets a message and the same prompt again.
    fn bad_answers(&mut self) -> bool {
        let answers = self
            .turn
            .planned
            .iter()
            .flat_map(|planned| &planned.answers);
        let (exchanges, start) = (&self.game.exchanges, self.turn.exchanges.start);
        let row_prompt = last_line(&exchanges[start - 1].reply);
        let mut prompt = row_prompt;
        for (answer, exchange) in answers.zip(&exchanges[self.turn.exchanges.clone()]) {
            let reply = exchange.reply.trim();
            if !matches!(answer, Answer::Bad(_)) {
                prompt = last_line(reply);
            } else if self.rules.is_our_handout {
                if !prompt.ends_with(row_prompt)
                    && !row_prompt.is_empty()
                    && reply.ends_with(row_prompt)
                {
                    return self.stop(Property::Aim, "after a bad column, the row is asked for");
                }
                let has_message = !reply.trim_end_matches(prompt).trim().is_empty();
                self.require(
                    Property::Complaint,
                    has_message,
                    "a bad answer gets no message",
                );
            }
        }
        true
    }

    fn shot(&mut self, target: Position) -> bool {
        if let Some((property, summary)) = self.early_end() {
            return self.stop(property, &summary);
        }
        let is_last = self.turn.due.ending.is_some();
        if !is_last && !self.lands(target) {
            return false;
        }
        self.prompts();
        match self.turn.reply.sea() {
            Some(_) if is_last => {}
            Some(sea) => {
                self.marks(sea);
                self.ships_shown(sea);
            }
            None => self.require(Property::Marks, is_last, "no sea shows after a shot"),
        }
        if let Some(outcome) = self.turn.due.outcome.filter(|_| !self.has_broken_down()) {
            self.counts(outcome);
            self.reads_differently(outcome);
        }
        true
    }

    /// If the program has ended though the game is still on: the likeliest culprit.
    fn early_end(&self) -> Option<(Property, String)> {
        let due = &self.turn.due;
        if !self.has_ended() || (due.ending.is_some() && !self.turn.is_cut_short) {
            return None;
        }
        if self.turn.is_cut_short || self.turn.has_bad_answer() || self.has_broken_down() {
            let is_sinking =
                matches!(due.outcome, Some(Outcome::Destroyed { .. })) && !self.turn.is_cut_short;
            let property = if is_sinking && self.game.script.is_plain {
                Property::Outcomes
            } else {
                Property::Aim
            };
            return Some((
                property,
                "the program ends in the middle of the game".into(),
            ));
        }
        let is_miss = matches!(due.outcome, Some(Outcome::Miss | Outcome::Repeat));
        Some(if is_miss || due.shots == self.rules.miss_limit {
            let (shots, misses) = (due.shots, due.misses);
            (
                Property::Loss,
                format!("the game ends after {shots} shots, of which {misses} missed"),
            )
        } else {
            (
                Property::Win,
                "the game ends with ships still afloat".into(),
            )
        })
    }

    fn prompts(&mut self) {
        let (exchanges, span) = (&self.game.exchanges, &self.turn.exchanges);
        if span.len() != 2 || self.turn.has_bad_answer() {
            return;
        }
        let prompts = [span.start - 1, span.start].map(|index| last_line(&exchanges[index].reply));
        let asks_for = |prompt| {
            (
                report::has_word(prompt, &["row"]),
                report::has_word(prompt, &["column", "col"]),
            )
        };
        if self.game.script.plan == Plan::FirstShots
            && prompts.map(asks_for) == [(false, true), (true, false)]
        {
            self.require(Property::Aim, false, "the column is asked for first");
        }
        if self.rules.is_our_handout {
            let is_late = HAS_TERMINALS && (self.game.has_late_prompts || prompts.contains(&""));
            self.require(Property::Flush, !is_late, "a prompt does not show in time");
        }
    }
}
