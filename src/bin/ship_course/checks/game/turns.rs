//! Judges the opening and the shots of a game, turn by turn, without knowing the program's words.

use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Outcome, Sea};

use super::record::{Game, Turn};
use super::rules::{Property, Rules};
use super::scripts::{Answer, Plan};
use super::{endings, wording};
use crate::checks::explain;
use crate::run::{HAS_TERMINALS, Program};
use crate::text;
use crate::transcript::report::{self, outline};
use crate::transcript::{Grid, WATER, last_line};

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
        self.has_ended() && explain::has_broken_down(self.program, &self.game.run)
    }

    pub fn outlines(&self) -> Vec<String> {
        self.turn.reply.words().map(outline).collect()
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
        let is_welcome = wording::is_welcome(&self.game.exchanges[0].reply, self.rules);
        self.require(
            Property::Welcome,
            is_welcome,
            "the greeting, the goal or the question is missing",
        );
        match self.turn.reply.sea() {
            Some(sea) => {
                self.ways.has_opening_sea = true;
                self.find(Property::Sea, layout(sea, self.rules));
                self.ships_shown(sea);
            }
            None if self.ways.has_opening_sea => {
                return self.stop(mode, "no sea shows after this answer");
            }
            None => self.require(Property::Marks, false, "no sea shows before the first shot"),
        }
        !self.has_ended() || self.stop(Property::Aim, "the program ends before the first shot")
    }

    fn ships_shown(&mut self, sea: &Grid) {
        let mut open = sea
            .positions()
            .filter(|&cell| self.turn.due.was_hit(cell).is_none());
        let is_ship = |cell| {
            self.game
                .fleet
                .as_ref()
                .map(|fleet| fleet.ship_at(cell).is_some())
        };
        if self.game.is_play_mode() {
            let is_hidden = open.all(|cell| sea.at(cell) == WATER || is_mark(sea.at(cell)));
            self.require(Property::PlayMode, is_hidden, "play mode shows ships");
        } else {
            let is_shown = self.game.fleet.is_some()
                && open.all(|cell| sea.at(cell) != WATER || is_ship(cell) != Some(true));
            self.require(Property::CheatMode, is_shown, "cheat mode hides ships");
        }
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
        let is_loss = due.shots == self.rules.miss_limit
            || matches!(due.outcome, Some(Outcome::Miss | Outcome::Repeat));
        let is_sinking = matches!(due.outcome, Some(Outcome::Destroyed { .. }));
        let has_bad_answer = self.turn.has_bad_answer();
        Some(
            match (
                self.has_broken_down() || self.turn.is_cut_short || has_bad_answer,
                is_loss,
            ) {
                (true, _) if is_sinking && !self.turn.is_cut_short && !has_bad_answer => (
                    Property::Outcomes,
                    "the program ends as a ship is destroyed".into(),
                ),
                (true, _) => (
                    Property::Aim,
                    "the program ends in the middle of the game".into(),
                ),
                (false, true) => (
                    Property::Loss,
                    format!(
                        "the game ends at miss {} and shot {}",
                        due.misses, due.shots
                    ),
                ),
                (false, false) => (
                    Property::Win,
                    "the game ends with ships still afloat".into(),
                ),
            },
        )
    }

    /// Watches the target's cell. A program that never marks such a shot is judged by its report.
    fn lands(&mut self, target: Position) -> bool {
        let earlier = self.game.turns[..self.index].iter().rev();
        let before = earlier.take(1).find_map(|turn| turn.reply.sea());
        let changes = (self.turn.reply.sea().zip(before))
            .map_or(Vec::new(), |(sea, before)| sea.changes_since(before));
        let is_hit = self.turn.due.was_hit(target) == Some(true);
        let is_new_mark = |cell: &&Position| {
            self.turn.due.was_hit(**cell).is_none()
                && self
                    .turn
                    .reply
                    .sea()
                    .is_some_and(|sea| is_mark(sea.at(**cell)))
        };
        let is_known = self.game.fleet.is_some() || self.ways.marks == [true; 2];
        if self.turn.due.outcome == Some(Outcome::Repeat) {
            return true;
        } else if changes.contains(&target) {
            self.ways.marks[usize::from(is_hit)] |=
                self.game.fleet.is_some() || !self.game.is_play_mode();
        } else if let Some(other) = changes.iter().find(is_new_mark) {
            let summary = format!(
                "a shot at {} lands at {}",
                self.name(target),
                self.name(*other)
            );
            return self.stop(Property::Aim, &summary);
        } else if is_known && self.ways.marks[usize::from(is_hit)] && !self.game.is_play_mode() {
            let summary = if self.turn.has_bad_answer() {
                "after a bad answer, the next shot does not land as it should".into()
            } else {
                format!("a shot at {} does not land", self.name(target))
            };
            return self.stop(Property::Aim, &summary);
        } else if !self.names_the_ship() {
            return true;
        }
        self.find(Property::Aim, None);
        true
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
        if self.game.script.plan == Plan::FirstShot && prompts.map(asks_for) == [(false, true), (true, false)] {
            self.require(Property::Aim, false, "the column is asked for first");
        }
        let is_late = self.game.late_prompt.is_some() || prompts.contains(&"");
        self.require(
            Property::Flush,
            !is_late || !HAS_TERMINALS,
            "a prompt does not show in time",
        );
    }

    pub fn marks(&mut self, sea: &Grid) {
        let misses: &[char] = if self.rules.is_our_handout {
            &['x']
        } else {
            &['x', 'X']
        };
        let own = |cell| {
            self.game
                .fleet
                .as_ref()
                .map_or(WATER, |fleet| fleet.sea.at(cell))
        };
        let wrong = sea.positions().find_map(|cell| {
            let (sign, was_hit) = (sea.at(cell), self.turn.due.was_hit(cell));
            let due = match was_hit {
                Some(true) if sign != '*' => "a hit",
                Some(false) if !misses.contains(&sign) => "a miss",
                None if is_mark(sign) && sign != own(cell) => "a cell that was not fired at",
                _ => return None,
            };
            let sign = if sign == WATER { sea.water } else { sign };
            Some(format!("{due} shows as {sign}, at {}", self.name(cell)))
        });
        let is_repeated = self.rules.is_our_handout && self.turn.reply.seas.len() > 1;
        self.find(
            Property::Marks,
            wrong.or(is_repeated.then(|| "the sea shows twice in one turn".into())),
        );
    }

    fn names_the_ship(&self) -> bool {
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

    fn counts(&mut self, outcome: Outcome) {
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
    fn reads_differently(&mut self, outcome: Outcome) {
        let kind = match outcome {
            _ if self.turn.due.ending.is_some() || self.game.fleet.is_none() => return,
            Outcome::Miss => MISS,
            Outcome::Repeat => return self.repeat_is_told(),
            _ if self.game.is_doubtful => return,
            Outcome::Hit { .. } => "a hit",
            Outcome::Destroyed { .. } => "a ship's last hit",
        };
        let lines = self.outlines();
        let opening: Vec<String> = self.game.turns[0].reply.words().map(outline).collect();
        let twin = self
            .ways
            .reports
            .iter()
            .find(|(other, own)| *other != kind && *own == lines);
        let fault = match twin {
            _ if lines.iter().all(|line| opening.contains(line)) => {
                Some(format!("{kind} is not reported"))
            }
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

    /// A cell, by the numbers on the program's own sea.
    fn name(&self, cell: Position) -> String {
        let first = self
            .game
            .first_sea()
            .map_or(0, |sea| sea.row_numbers.start.min(sea.column_numbers.start));
        format!("row {}, column {}", first + cell.row, first + cell.column)
    }
}

const MISS: &str = "a miss";

pub fn is_mark(sign: char) -> bool {
    matches!(sign, 'x' | 'X' | '*')
}

fn layout(sea: &Grid, rules: &Rules) -> Option<String> {
    let (rows, columns) = sea.size();
    let mut cells = sea.cells.iter().flatten();
    let fill = |sign| {
        if sign == WATER {
            *cells.next().unwrap_or(&sign)
        } else {
            sign
        }
    };
    let ours: String = Sea::new(rows, columns)
        .render(Mode::Play)
        .chars()
        .map(fill)
        .collect();
    Some(if (rows, columns) != rules.size() {
        format!("the sea has {rows} rows and {columns} columns")
    } else if sea.row_numbers.len() != rows {
        "the rows are not numbered".into()
    } else if sea.column_numbers.len() != columns {
        "the columns are not all numbered".into()
    } else if sea.row_numbers.start != sea.column_numbers.start {
        "the rows and the columns are numbered differently".into()
    } else if sea.water != WATER {
        format!("an unexplored cell shows as {}", sea.water)
    } else if rules.is_our_handout && sea.text != ours.trim_end() {
        "the sea is not laid out as in the handout".into()
    } else {
        return None;
    })
}
