//! One turn under examination, and what a rule can find there.

use ship_sinking::position::Position;
use ship_sinking::sea::Outcome;

use crate::course::{Property, Rules};
use crate::model::{Kind, Puzzle};
use crate::whole_game::read::{Due, Game, Grid, Reply};
use crate::whole_game::record::Turn;
use crate::whole_game::script::Script;

/// What a rule has found about a property. A rule returns `None` at a moment that does not concern it.
pub struct Finding {
    pub property: Property,
    /// `None` if the rule holds.
    pub fault: Option<Kind>,
}

pub fn holds(property: Property) -> Option<Finding> {
    Some(Finding {
        property,
        fault: None,
    })
}

/// The rule is broken, and `seen` says how.
pub fn broken(property: Property, seen: &str) -> Option<Finding> {
    let fault = Some(Kind::BrokeRule(seen.into()));
    Some(Finding { property, fault })
}

pub fn unread(property: Property, puzzle: Puzzle) -> Option<Finding> {
    let fault = Some(Kind::Unread(puzzle));
    Some(Finding { property, fault })
}

/// The property holds if the condition does, and is otherwise broken.
pub fn require(condition: bool, property: Property, otherwise: &str) -> Option<Finding> {
    if condition {
        holds(property)
    } else {
        broken(property, otherwise)
    }
}

/// What a program does in at least one of its games. A rule can then notice a turn in which it fails to do so.
#[derive(Clone, Copy, Default)]
pub struct Ways {
    pub has_opening_sea: bool,
    pub marks_misses: bool,
    pub marks_hits: bool,
}

impl Ways {
    pub fn of(games: &[Game]) -> Ways {
        let mut ways = Ways::default();
        for game in games.iter().filter(|game| game.record.script.is_plain) {
            ways.has_opening_sea |= game.opening_sea().is_some();
            for (turn, seen) in game.turns.iter().enumerate() {
                // Play mode may mark a shot that cheat mode does not.
                if game.has_landed(turn) && !game.record.is_play_mode() && seen.due.ending.is_none()
                {
                    ways.marks_misses |= seen.due.outcome == Some(Outcome::Miss);
                    ways.marks_hits |= seen.due.outcome != Some(Outcome::Miss);
                }
            }
        }
        ways
    }
}

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub rules: &'a Rules,
    pub ways: Ways,
    pub game: &'a Game,
    /// Whether parts of ships may lie out of sight, so that nobody can know when one is destroyed.
    pub is_doubtful: bool,
    /// The number of the turn. The opening has 0.
    pub index: usize,
}

impl<'a> Moment<'a> {
    pub fn script(&self) -> &'a Script {
        &self.game.record.script
    }

    pub fn turn(&self) -> &'a Turn {
        &self.game.record.turns[self.index]
    }

    pub fn reply(&self) -> &'a Reply {
        &self.game.turns[self.index].reply
    }

    pub fn sea(&self) -> Option<&'a Grid> {
        self.reply().sea.as_ref()
    }

    /// How the game stands after this turn, by the rules.
    pub fn due(&self) -> &'a Due {
        &self.game.turns[self.index].due
    }

    pub fn is_over(&self) -> bool {
        self.due().ending.is_some()
    }

    pub fn target(&self) -> Option<Position> {
        self.game.target(self.index)
    }

    /// Whether the program has ended in this turn, rightly or not.
    pub fn has_ended(&self) -> bool {
        self.game.record.ends_in(self.index)
    }

    pub fn has_broken_down(&self) -> bool {
        self.has_ended() && self.game.record.breakdown.is_some()
    }

    /// The finding for a sea that is missing here, unless it may have come in another form, or before the last answer.
    pub fn without_a_sea(&self, property: Property, seen: &str) -> Option<Finding> {
        let screen = Reply::read(&self.game.record.log(self.index), self.game.layout);
        if self.reply().may_hide_a_sea(self.rules) {
            unread(property, Puzzle::Sea)
        } else if self.sea().is_none() && screen.sea.is_some() {
            unread(property, Puzzle::Question)
        } else {
            broken(property, seen)
        }
    }

    /// A cell, by the numbers on the program's own sea.
    pub fn name_of(&self, cell: Position) -> String {
        let first = self.game.first_sea().map_or(0, Grid::first_number);
        format!("row {}, column {}", first + cell.row, first + cell.column)
    }
}
