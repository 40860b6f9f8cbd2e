//! The rules about the sea of a turn: its layout, its marks, and the ships that it shows.

use super::moment::{Finding, Moment};
use crate::assignments::Property::{CheatMode, Marks, PlayMode, Sea};
use crate::whole_game::read::{Grid, WATER, is_mark};
use crate::model::{Fault, Puzzle};

/// A program that shows a sea after some answers for the mode must do so after each.
pub fn opening_sea(moment: &Moment) -> Option<Finding> {
    let is_missing = moment.index == 0 && moment.sea().is_none() && moment.due().ending.is_none();
    if !is_missing || !moment.ways.has_opening_sea {
        return None;
    }
    let mode = if moment.game.record.is_play_mode() {
        PlayMode
    } else {
        CheatMode
    };
    Some(moment.without_a_sea(mode, Fault::NoSeaAfterTheMode))
}

/// This is judged once in a game, on its first sea.
pub fn layout(moment: &Moment) -> Option<Finding> {
    let sea = moment.sea()?;
    if !std::ptr::eq(sea, moment.game.first_sea()?) {
        return None;
    }
    let (rows, columns) = sea.size();
    let mut lines = moment.reply().words();
    let has_numbers = lines.any(|line| line.matches(char::is_numeric).count() >= columns);
    let fault = if (rows, columns) != moment.rules.size() {
        Fault::WrongSize { rows, columns }
    } else if sea.row_numbers.len() != rows {
        Fault::RowsNotNumbered
    } else if sea.column_numbers.len() != columns && has_numbers {
        return Some(Finding::Unread(Sea, Puzzle::Sea));
    } else if sea.column_numbers.len() != columns {
        Fault::ColumnsNotNumbered
    } else if sea.row_numbers.start != sea.column_numbers.start {
        Fault::NumberedDifferently
    } else if sea.water != WATER {
        Fault::WrongWater(sea.water)
    } else {
        return Some(Finding::Holds(Sea));
    };
    Some(Finding::Broken(Sea, fault))
}

/// While the game is on, play mode shows no ship, and cheat mode every one.
pub fn ships_by_mode(moment: &Moment) -> Option<Finding> {
    let sea = moment.sea()?;
    if moment.due().ending.is_some() || (moment.index > 0 && !moment.turn().goes_on) {
        return None;
    }
    if moment.game.record.is_play_mode() {
        return Some(Finding::unless(
            !shows_a_ship(moment, sea),
            PlayMode,
            Fault::ShowsShips,
        ));
    }
    Some(Finding::unless(
        shows_all_ships(moment, sea),
        CheatMode,
        Fault::HidesShips,
    ))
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
    if moment.due().ending.is_some() {
        return None;
    }
    match (moment.sea(), moment.index) {
        (None, 0) => Some(moment.without_a_sea(Marks, Fault::NoSeaBeforeTheFirstShot)),
        (None, _) => Some(moment.without_a_sea(Marks, Fault::NoSeaAfterAShot)),
        (Some(_), 0) => None,
        (Some(sea), _) => Some(Finding::of(
            Marks,
            wrong_mark(moment, sea, signs_for_a_miss),
        )),
    }
}

pub fn wrong_mark(moment: &Moment, sea: &Grid, signs_for_a_miss: &str) -> Option<Fault> {
    for cell in sea.positions() {
        let sign = sea.at(cell);
        let was_hit = moment.due().was_hit(cell);
        let is_right = match was_hit {
            Some(true) => sign == '*',
            Some(false) => signs_for_a_miss.contains(sign),
            // A ship may have the letter X.
            None => {
                !is_mark(sign)
                    || moment
                        .game
                        .first_sea()
                        .is_some_and(|first| first.at(cell) == sign)
            }
        };
        if !is_right {
            let sign = if sign == WATER { sea.water } else { sign };
            return Some(Fault::WrongMark {
                was_hit,
                sign,
                place: moment.spot(cell),
            });
        }
    }
    None
}
