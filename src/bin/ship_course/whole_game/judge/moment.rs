//! One turn under examination, and what a rule can find there.

use ship_sinking::position::Position;
use ship_sinking::sea::Outcome;

use crate::assignments::Property;
use crate::whole_game::read::{Due, Game, Grid, Reply};
use crate::whole_game::record::Turn;
use crate::model::{Fault, Puzzle, Spot};
use crate::rules::Rules;

pub enum Finding {
    Holds(Property),
    Broken(Property, Fault),
    Unread(Property, Puzzle),
}

impl Finding {
    /// The property holds, unless there is a fault.
    pub fn of(property: Property, fault: Option<Fault>) -> Finding {
        match fault {
            Some(fault) => Finding::Broken(property, fault),
            None => Finding::Holds(property),
        }
    }

    /// The property holds if the condition does, and otherwise has this fault.
    pub fn unless(holds: bool, property: Property, fault: Fault) -> Finding {
        Finding::of(property, if holds { None } else { Some(fault) })
    }

    pub fn property(&self) -> Property {
        let (Finding::Holds(property)
        | Finding::Broken(property, _)
        | Finding::Unread(property, _)) = self;
        *property
    }
}

/// What a program does in any of its games, so that it can be missed where it does not.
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
    pub fn turn(&self) -> &'a Turn {
        &self.game.record.turns[self.index]
    }

    pub fn reply(&self) -> &'a Reply {
        &self.game.turns[self.index].reply
    }

    pub fn sea(&self) -> Option<&'a Grid> {
        self.reply().sea.as_ref()
    }

    pub fn due(&self) -> &'a Due {
        &self.game.turns[self.index].due
    }

    pub fn target(&self) -> Option<Position> {
        self.game.target(self.index)
    }

    pub fn has_bad_answer(&self) -> bool {
        self.turn()
            .planned
            .as_ref()
            .is_some_and(|planned| planned.bad_answers() > 0)
    }

    pub fn has_ended(&self) -> bool {
        self.game.record.ends_in(self.index)
    }

    pub fn has_broken_down(&self) -> bool {
        self.has_ended() && self.game.record.breakdown.is_some()
    }

    /// The finding for a sea that is missing here, unless the reply may have one in another form.
    pub fn without_a_sea(&self, property: Property, fault: Fault) -> Finding {
        if self
            .reply()
            .may_hide_a_sea(self.rules.rows * self.rules.columns)
        {
            return Finding::Unread(property, Puzzle::Sea);
        }
        Finding::Broken(property, fault)
    }

    /// A cell, by the numbers on the program's own sea.
    pub fn spot(&self, cell: Position) -> Spot {
        let first = self.game.first_sea().map_or(0, Grid::first_number);
        Spot {
            row: first + cell.row,
            column: first + cell.column,
        }
    }
}
