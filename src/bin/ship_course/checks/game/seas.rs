//! Judges the seas of a turn: their layout, their marks, the ships that they show, and where a shot lands.

use ship_sinking::position::Position;
use ship_sinking::sea::{Mode, Outcome, Sea};

use super::scripts::Plan;
use super::turns::Moment;
use crate::assignments::{Property, Rules};
use crate::transcript::{Grid, WATER};

pub const HIDES_SHIPS: &str = "cheat mode hides ships";

impl Moment<'_> {
    pub fn layout(&mut self, sea: &Grid) {
        self.find(Property::Sea, layout_fault(sea, self.rules));
    }

    pub fn ships_shown(&mut self, sea: &Grid) {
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
            self.require(Property::CheatMode, is_shown, HIDES_SHIPS);
        }
    }

    /// Watches the target's cell. A program that never marks such a shot is judged by its report.
    pub fn lands(&mut self, target: Position) -> bool {
        let seas = self
            .turn
            .reply
            .sea()
            .zip(self.game.turns[self.index - 1].reply.sea());
        let changes = seas.map_or(Vec::new(), |(sea, before)| sea.changes_since(before));
        let is_stray = |cell: &&Position| {
            self.turn.due.was_hit(**cell).is_none()
                && seas.is_some_and(|(sea, _)| is_mark(sea.at(**cell)))
        };
        let stray = changes.iter().find(is_stray).map(|&cell| self.name(cell));
        // Play mode may mark a shot that cheat mode does not.
        let is_shown = !self.game.is_play_mode();
        let kind = usize::from(self.turn.due.was_hit(target) == Some(true));
        // A corner may be the first hit of all.
        let has_lost_its_sea =
            self.game.script.plan == Plan::FirstShots && seas.is_none() && self.ways.marks[0];
        if self.turn.due.outcome == Some(Outcome::Repeat) {
            return true;
        }
        if changes.contains(&target) {
            self.ways.marks[kind] |= is_shown;
        } else if stray.is_some() || (is_shown && (self.ways.marks[kind] || has_lost_its_sea)) {
            return self.stop(Property::Aim, &self.astray(target, stray));
        } else if !self.names_the_ship() {
            return true;
        }
        self.find(Property::Aim, None);
        true
    }

    /// `stray` names the cell that was marked instead.
    fn astray(&self, target: Position, stray: Option<String>) -> String {
        match (self.turn.has_bad_answer(), stray) {
            (true, Some(stray)) => format!("a bad answer leads to a shot at {stray}"),
            (true, None) => "after a bad answer, the next shot does not land as it should".into(),
            (false, Some(stray)) => format!("a shot at {} lands at {stray}", self.name(target)),
            (false, None) => format!("a shot at {} does not land", self.name(target)),
        }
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

    /// A cell, by the numbers on the program's own sea.
    fn name(&self, cell: Position) -> String {
        let first = self
            .game
            .first_sea()
            .map_or(0, |sea| sea.row_numbers.start.min(sea.column_numbers.start));
        format!("row {}, column {}", first + cell.row, first + cell.column)
    }
}

pub fn is_mark(sign: char) -> bool {
    matches!(sign, 'x' | 'X' | '*')
}

fn layout_fault(sea: &Grid, rules: &Rules) -> Option<String> {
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
