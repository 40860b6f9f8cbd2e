//! The rules about the turn at which a game should end, in whatever words.

use ship_sinking::game::Ending;

use super::moment::{Finding, Moment};
use super::seas;
use crate::assignments::Property::{self, FinalSea, Loss, Quit, ShotCount, Win};
use crate::whole_game::read::words::{numbers, outline, without_numbers};
use crate::model::{Fault, Puzzle};

pub fn property(ending: Ending) -> Property {
    match ending {
        Ending::Won => Win,
        Ending::Lost => Loss,
        Ending::Quit => Quit,
    }
}

/// A game has ended when it asks for no more coordinates.
pub fn ends(moment: &Moment) -> Option<Finding> {
    let ending = moment.due().ending?;
    let property = property(ending);
    if moment.turn().is_cut_short {
        return Some(Finding::Broken(property, Fault::EndsMidGame));
    }
    if !moment.turn().goes_on && !moment.has_broken_down() {
        return Some(Finding::Holds(property));
    }
    // A sea that has lost its marks belongs to a new game, which the program may have begun unasked.
    if moment.ways.marks_misses
        && moment.due().shots > 0
        && moment
            .sea()
            .is_some_and(|sea| sea.changes_since(None).is_empty())
    {
        return Some(Finding::Unread(property, Puzzle::Question));
    }
    let fault = match ending {
        Ending::Won => Fault::GoesOnAfterWin,
        Ending::Lost => Fault::GoesOnAfterMiss(moment.rules.misses),
        Ending::Quit => Fault::GoesOnAfterQuit,
    };
    Some(Finding::Broken(property, fault))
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

/// Losing and quitting may share their words, but a win must have some of its own.
pub fn win_has_own_words<'a>(moments: &[Moment<'a>]) -> Option<(Finding, Moment<'a>)> {
    let mut farewells = Vec::new();
    for moment in moments {
        if matches!(moment.due().ending, Some(Ending::Lost | Ending::Quit)) {
            farewells.extend(moment.reply().words().map(without_numbers));
        }
    }
    for win in moments
        .iter()
        .filter(|moment| moment.due().ending == Some(Ending::Won))
    {
        if message(win)
            .into_iter()
            .all(|line| farewells.contains(&without_numbers(line)))
        {
            return Some((Finding::Broken(Win, Fault::WinNotTold), *win));
        }
    }
    None
}

/// The fault of an ending whose lines hold only these numbers.
fn missing_count(moment: &Moment, told: &[usize]) -> Option<Fault> {
    let due = moment.due();
    if !told.contains(&due.shots) {
        return Some(Fault::ShotsNotCounted(due.shots));
    }
    if due.ending == Some(Ending::Lost) && !told.contains(&due.misses) {
        return Some(Fault::MissesNotCounted(due.misses));
    }
    None
}

fn numbers_of_the_message(moment: &Moment) -> Vec<usize> {
    message(moment).into_iter().flat_map(numbers).collect()
}

pub fn counts_in_the_message(moment: &Moment) -> Option<Finding> {
    moment.due().ending?;
    Some(Finding::of(
        ShotCount,
        missing_count(moment, &numbers_of_the_message(moment)),
    ))
}

/// In a game's own words, a score line may give the counts. "No shots" and "a single shot" are fine too.
pub fn counts_anywhere(moment: &Moment) -> Option<Finding> {
    if moment.due().ending.is_none() || moment.due().shots < 2 {
        return None;
    }
    let told: Vec<usize> = moment.reply().words().flat_map(numbers).collect();
    Some(Finding::of(ShotCount, missing_count(moment, &told)))
}

/// A score line may be right while the message is off by one. If each message of one ending looks so,
/// the number is either a wrong count or the number of the turn, and only a person can tell which.
pub fn counts_are_clear<'a>(moments: &[Moment<'a>]) -> Option<(Finding, Moment<'a>)> {
    for ending in [Ending::Won, Ending::Lost, Ending::Quit] {
        let mut own: Vec<&Moment> = moments.iter().collect();
        own.retain(|moment| moment.due().ending == Some(ending));
        if own.len() > 1 && own.iter().all(|moment| is_off_by_one(moment)) {
            return Some((Finding::Unread(ShotCount, Puzzle::Count), *own[0]));
        }
    }
    None
}

fn is_off_by_one(moment: &Moment) -> bool {
    let shots = moment.due().shots;
    let told = numbers_of_the_message(moment);
    !told.contains(&shots) && told.iter().any(|number| number.abs_diff(shots) == 1)
}

pub fn sea_after_quitting(moment: &Moment) -> Option<Finding> {
    (moment.due().ending? == Ending::Quit).then(|| last_sea(moment))
}

pub fn last_sea(moment: &Moment) -> Finding {
    let mut seas = moment.reply().seas.iter();
    if seas.any(|sea| seas::shows_all_ships(moment, sea)) {
        Finding::Holds(FinalSea)
    } else if moment.sea().is_some() {
        moment.without_a_sea(FinalSea, Fault::LastSeaHidesShips)
    } else {
        moment.without_a_sea(FinalSea, Fault::NoLastSea)
    }
}
