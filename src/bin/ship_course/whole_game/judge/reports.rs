//! The rules about the report of a shot, in whatever words.

use ship_sinking::sea::Outcome;

use super::moment::{Finding, Moment};
use crate::assignments::Property::{MissCount, Outcomes, ShipHits};
use crate::whole_game::read::words::{self, outline, without_numbers};
use crate::model::{Fault, Puzzle, Shot};

pub fn names_the_ship(moment: &Moment) -> bool {
    let Some(Outcome::Hit { ship, .. } | Outcome::Destroyed { ship, .. }) = moment.due().outcome
    else {
        return false;
    };
    moment
        .reply()
        .words()
        .any(|line| words::names_ship(line, ship))
}

fn has_number(moment: &Moment, number: usize) -> bool {
    moment
        .reply()
        .words()
        .any(|line| words::numbers(line).contains(&number))
}

pub fn hit(moment: &Moment) -> Option<Finding> {
    let Outcome::Hit { ship, hits } = moment.due().outcome? else {
        return None;
    };
    letter_and_count(moment, ship, hits)
}

/// In its own words, a game may just say that the ship is gone. Our handout asks for more.
pub fn last_hit(moment: &Moment) -> Option<Finding> {
    let Outcome::Destroyed { ship, hits } = moment.due().outcome? else {
        return None;
    };
    letter_and_count(moment, ship, hits)
}

fn letter_and_count(moment: &Moment, ship: char, hits: usize) -> Option<Finding> {
    if moment.is_doubtful || moment.has_broken_down() {
        return None;
    }
    if !names_the_ship(moment) {
        return Some(Finding::Broken(ShipHits, Fault::ShipNotNamed(ship)));
    }
    Some(Finding::unless(
        has_number(moment, hits),
        ShipHits,
        Fault::HitsNotTold { ship, hits },
    ))
}

pub fn miss_count(moment: &Moment) -> Option<Finding> {
    let due = moment.due();
    if !matches!(due.outcome?, Outcome::Miss | Outcome::Repeat) || moment.has_broken_down() {
        return None;
    }
    Some(Finding::unless(
        has_number(moment, due.misses),
        MissCount,
        Fault::MissesNotTold(due.misses),
    ))
}

/// The report of one shot.
struct Report<'a> {
    moment: Moment<'a>,
    shot: Shot,
    /// How many cells of the ship are left after it.
    cells_left: usize,
    /// Its lines without their numbers. Lines that came before the first shot too, such as a prompt, are left out.
    lines: Vec<String>,
    outlines: Vec<String>,
}

impl<'a> Report<'a> {
    fn read(moment: Moment<'a>) -> Option<Report<'a>> {
        let fleet = moment.game.fleet.as_ref()?;
        let (shot, cells_left) = match moment.due().outcome? {
            _ if moment.is_doubtful || moment.has_broken_down() => return None,
            Outcome::Repeat => return None,
            Outcome::Miss => (Shot::Miss, 0),
            Outcome::Hit { hits, .. } => (
                Shot::Hit,
                fleet.ship_at(moment.target()?)?.cells.len() - hits,
            ),
            Outcome::Destroyed { .. } => (Shot::LastHit, 0),
        };
        // The last shot's report may give way to the last message. With one ship, that is all there is to go by.
        if moment.due().ending.is_some() && (shot == Shot::Miss || fleet.ships.len() > 1) {
            return None;
        }
        let opening: Vec<String> = moment.game.turns[0]
            .reply
            .words()
            .map(without_numbers)
            .collect();
        let mut lines: Vec<String> = moment.reply().words().map(without_numbers).collect();
        lines.retain(|line| !opening.contains(line));
        let outlines = moment.reply().words().map(outline).collect();
        Some(Report {
            moment,
            shot,
            cells_left,
            lines,
            outlines,
        })
    }
}

/// A miss, a hit and a ship's last hit are each reported, and never read alike.
pub fn read_differently<'a>(moments: &[Moment<'a>]) -> Option<(Finding, Moment<'a>)> {
    let reports: Vec<Report> = moments.iter().copied().filter_map(Report::read).collect();
    for report in &reports {
        if let Some(fault) = fault_of(report, &reports) {
            return Some((Finding::Broken(Outcomes, fault), report.moment));
        }
    }
    for report in &reports {
        if reports
            .iter()
            .any(|other| other.shot != report.shot && other.outlines == report.outlines)
        {
            // They differ, but only in signs or single letters. A person must say whether that is enough.
            return Some((Finding::Unread(Outcomes, Puzzle::Words), report.moment));
        }
    }
    let last_hit = reports.iter().find(|report| report.shot == Shot::LastHit)?;
    Some((Finding::Holds(Outcomes), last_hit.moment))
}

fn fault_of(report: &Report, all: &[Report]) -> Option<Fault> {
    if report.lines.is_empty() {
        return Some(Fault::NotReported(report.shot));
    }
    let hits: Vec<&Report> = all
        .iter()
        .filter(|other| other.shot != Shot::Miss)
        .collect();
    if report.shot == Shot::Miss
        && !hits.is_empty()
        && hits
            .iter()
            .all(|hit| report.lines.iter().all(|line| hit.lines.contains(line)))
    {
        return Some(Fault::MissWithoutOwnWords);
    }
    let twin = all
        .iter()
        .find(|other| other.shot != report.shot && other.lines == report.lines)?;
    if twin.shot == Shot::LastHit && report.shot == Shot::Hit {
        // The hits that are further from a ship's end tell whether the last hit's words come early, or never.
        let mut earlier = hits.iter().filter(|hit| hit.cells_left > 1).peekable();
        if earlier.peek().is_some() && earlier.all(|hit| hit.outlines != twin.outlines) {
            return Some(Fault::DestroyedEarly);
        }
    }
    Some(Fault::ReadsLike(report.shot, twin.shot))
}
