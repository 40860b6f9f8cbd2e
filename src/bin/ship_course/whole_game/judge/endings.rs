//! The rules about the turn at which a game should end, in whatever words.

use ship_sinking::game::Ending;

use super::moment::{Finding, Moment, broken, holds, require, unread};
use super::{seas, turns};
use crate::course::Property::{self, FinalSea, Loss, Quit, ShotCount, Win};
use crate::model::Puzzle;
use crate::whole_game::read::is_mark;
use crate::whole_game::read::words::{numbers, outline, without_numbers};

pub fn property(ending: Ending) -> Property {
    match ending {
        Ending::Won => Win,
        Ending::Lost => Loss,
        Ending::Quit => Quit,
    }
}

/// A game has ended when it asks for no more coordinates.
pub fn ends(moment: &Moment) -> Option<Finding> {
    let due = moment.due();
    let ending = due.ending?;
    let property = property(ending);
    if moment.turn().is_cut_short {
        return broken(property, turns::ENDS_EARLY);
    }
    if !moment.turn().goes_on && !moment.has_broken_down() {
        return holds(property);
    }
    // A sea that has lost its marks belongs to a new game, which the program may have begun unasked.
    let is_blank = moment
        .sea()
        .is_some_and(|sea| sea.changes_since(None).is_empty());
    if is_blank && due.shots > 0 && moment.ways.marks_misses {
        return unread(property, Puzzle::Question);
    }
    let end = match ending {
        Ending::Won => "the last ship is destroyed".into(),
        Ending::Lost => format!("miss {}", due.misses),
        Ending::Quit => "the player quits".into(),
    };
    broken(property, &format!("the game goes on after {end}"))
}

/// The lines of the last reply that no earlier reply of the game had.
fn message<'a>(moment: &Moment<'a>) -> Vec<&'a str> {
    let earlier = moment.game.turns[..moment.index].iter();
    let earlier: Vec<String> = earlier
        .flat_map(|seen| seen.reply.words())
        .map(outline)
        .collect();
    let lines = moment.reply().words();
    lines
        .filter(|line| !earlier.contains(&outline(line)))
        .collect()
}

fn ending_in<'a>(moments: &[Moment<'a>], ending: Ending) -> Vec<Moment<'a>> {
    let all = moments.iter().copied();
    all.filter(|moment| moment.due().ending == Some(ending))
        .collect()
}

/// Losing and quitting may share their words, but a win must have some of its own.
pub fn win_has_own_words<'a>(moments: &[Moment<'a>]) -> Option<(Finding, Moment<'a>)> {
    let mut farewells = Vec::new();
    for moment in [
        ending_in(moments, Ending::Lost),
        ending_in(moments, Ending::Quit),
    ]
    .concat()
    {
        farewells.extend(moment.reply().words().map(without_numbers));
    }
    for win in ending_in(moments, Ending::Won) {
        let mut lines = message(&win).into_iter();
        if lines.all(|line| farewells.contains(&without_numbers(line))) {
            return Some((broken(Win, "a win has no words of its own")?, win));
        }
    }
    None
}

/// Judges an ending whose lines hold these numbers.
fn counts(moment: &Moment, told: &[usize]) -> Option<Finding> {
    let due = moment.due();
    if due.ending? == Ending::Lost && !told.contains(&due.misses) {
        return broken(
            ShotCount,
            &format!(
                "the last message does not give the misses as {}",
                due.misses
            ),
        );
    }
    let seen = format!("the last message does not give the shots as {}", due.shots);
    require(told.contains(&due.shots), ShotCount, &seen)
}

fn numbers_of_the_message(moment: &Moment) -> Vec<usize> {
    message(moment).into_iter().flat_map(numbers).collect()
}

pub fn counts_in_the_message(moment: &Moment) -> Option<Finding> {
    moment.due().ending?;
    counts(moment, &numbers_of_the_message(moment))
}

/// In a game's own words, a score line may give the counts. "No shots" and "a single shot" are fine too.
pub fn counts_anywhere(moment: &Moment) -> Option<Finding> {
    if !moment.is_over() || (moment.due().shots < 2 && !is_off_by_one(moment)) {
        return None;
    }
    counts(
        moment,
        &Vec::from_iter(moment.reply().words().flat_map(numbers)),
    )
}

/// A score line may be right while the message is off by one. If each message of one ending looks so,
/// the number is either a wrong count or the number of the turn, and only a person can tell which.
pub fn counts_are_clear<'a>(moments: &[Moment<'a>]) -> Option<(Finding, Moment<'a>)> {
    for ending in [Ending::Won, Ending::Lost, Ending::Quit] {
        let own = ending_in(moments, ending);
        if own.len() > 1 && own.iter().all(is_off_by_one) {
            return Some((unread(ShotCount, Puzzle::Count)?, own[0]));
        }
    }
    None
}

/// Whether the last message has a number next to the count of shots, but not the count itself.
/// A 0 is ignored, since it is probably some other count.
fn is_off_by_one(moment: &Moment) -> bool {
    let shots = moment.due().shots;
    let told = numbers_of_the_message(moment);
    !told.contains(&shots)
        && told
            .iter()
            .any(|&number| number > 0 && number.abs_diff(shots) == 1)
}

/// Quitting fires no shot, so the last sea must have each mark of a sea in cheat mode before it.
pub fn sea_after_quitting(moment: &Moment) -> Option<Finding> {
    if moment.due().ending? != Ending::Quit {
        return None;
    }
    let (Some(before), Some(_)) = (moment.game.sea_before(moment.index), moment.sea()) else {
        return last_sea(moment);
    };
    for cell in before.changes_since(None) {
        if !moment.game.record.is_play_mode()
            && !moment.reply().seas.iter().any(|sea| is_mark(sea.at(cell)))
        {
            return broken(
                FinalSea,
                &format!("the last sea has lost the mark at {}", moment.name_of(cell)),
            );
        }
    }
    last_sea(moment)
}

pub fn last_sea(moment: &Moment) -> Option<Finding> {
    let mut seas = moment.reply().seas.iter();
    if seas.any(|sea| seas::shows_all_ships(moment, sea)) {
        holds(FinalSea)
    } else if moment.sea().is_some() {
        moment.without_a_sea(FinalSea, "the last sea hides ships")
    } else {
        moment.without_a_sea(FinalSea, "the game ends without showing the sea")
    }
}
