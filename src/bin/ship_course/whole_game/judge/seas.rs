//! The rules about the sea of a turn: its layout, its marks, and the ships that it shows.

use super::moment::{Finding, Moment, broken, holds, require, unread};
use crate::course::Property::{CheatMode, Marks, PlayMode, Sea};
use crate::model::Puzzle;
use crate::whole_game::read::{Grid, WATER, is_mark};

pub const HIDES_SHIPS: &str = "cheat mode hides ships";

/// A program that shows a sea after some answers for the mode must do so after each.
pub fn opening_sea(moment: &Moment) -> Option<Finding> {
    if moment.index > 0
        || moment.sea().is_some()
        || moment.is_over()
        || !moment.ways.has_opening_sea
    {
        return None;
    }
    let mode = if moment.game.record.is_play_mode() {
        PlayMode
    } else {
        CheatMode
    };
    moment.without_a_sea(mode, "no sea shows after the mode is chosen")
}

/// This is judged once in a game, on its first sea.
pub fn layout(moment: &Moment) -> Option<Finding> {
    let sea = moment.sea()?;
    if moment.game.sea_before(moment.index).is_some() {
        return None;
    }
    let (rows, columns) = sea.size();
    let mut lines = moment.reply().words();
    let has_numbers = lines.any(|line| line.matches(char::is_numeric).count() >= columns);
    if (rows, columns) != moment.rules.size() {
        broken(Sea, &format!("the sea is {rows} by {columns}"))
    } else if sea.row_numbers.len() != rows {
        broken(Sea, "the rows are not numbered")
    } else if sea.column_numbers.len() != columns && has_numbers {
        unread(Sea, Puzzle::Sea)
    } else if sea.column_numbers.len() != columns {
        broken(Sea, "the columns are not all numbered")
    } else if sea.row_numbers.start != sea.column_numbers.start {
        broken(Sea, "the rows and the columns are numbered differently")
    } else {
        require(
            sea.water == WATER,
            Sea,
            &format!("an unexplored cell shows as {}", sea.water),
        )
    }
}

/// While the game is on, play mode shows no ship, and cheat mode every one.
pub fn ships_by_mode(moment: &Moment) -> Option<Finding> {
    let sea = moment.sea()?;
    if moment.is_over() || (moment.index > 0 && !moment.turn().goes_on) {
        return None;
    }
    if moment.game.record.is_play_mode() {
        return require(
            !shows_a_ship(moment, sea),
            PlayMode,
            "play mode shows ships",
        );
    }
    require(shows_all_ships(moment, sea), CheatMode, HIDES_SHIPS)
}

fn shows_a_ship(moment: &Moment, sea: &Grid) -> bool {
    let mut taken = sea
        .positions()
        .filter(|&cell| sea.at(cell) != WATER && !is_mark(sea.at(cell)));
    taken.any(|cell| moment.due().was_hit(cell).is_none())
}

/// If the fleet is not known, any ship will do.
pub fn shows_all_ships(moment: &Moment, sea: &Grid) -> bool {
    match &moment.game.fleet {
        Some(fleet) => fleet
            .cells()
            .all(|cell| sea.at(cell) != WATER || moment.due().was_hit(cell).is_some()),
        None => shows_a_ship(moment, sea),
    }
}

pub fn marks_in_either_case(moment: &Moment) -> Option<Finding> {
    marks(moment, "xX")
}

pub fn small_marks(moment: &Moment) -> Option<Finding> {
    marks(moment, "x")
}

fn marks(moment: &Moment, signs_for_a_miss: &str) -> Option<Finding> {
    match (moment.sea(), moment.index) {
        _ if moment.is_over() => None,
        (None, 0) => moment.without_a_sea(Marks, "no sea shows before the first shot"),
        (None, _) => moment.without_a_sea(Marks, "no sea shows after a shot"),
        (Some(_), 0) => None,
        (Some(sea), _) => marks_on(moment, sea, signs_for_a_miss),
    }
}

/// Compares every cell with the shots so far.
pub fn marks_on(moment: &Moment, sea: &Grid, signs_for_a_miss: &str) -> Option<Finding> {
    let first_sea = moment.game.first_sea()?;
    for cell in sea.positions() {
        let sign = sea.at(cell);
        let (what, is_right) = match moment.due().was_hit(cell) {
            // Without the fleet or a mark, nobody knows what the shot did.
            Some(_) if sign == WATER && moment.game.fleet.is_none() => ("a shot", false),
            Some(true) => ("a hit", sign == '*'),
            Some(false) => ("a miss", signs_for_a_miss.contains(sign)),
            // A ship may have the letter X.
            None => (
                "a cell that was not fired at",
                !is_mark(sign) || first_sea.at(cell) == sign,
            ),
        };
        if !is_right {
            let sign = if sign == WATER { sea.water } else { sign };
            return broken(
                Marks,
                &format!("{what} shows as {sign}, at {}", moment.name_of(cell)),
            );
        }
    }
    holds(Marks)
}
