//! The rules about the report of a shot, in whatever words.

use ship_sinking::sea::Outcome;

use super::moment::{Finding, Moment, broken, holds, require, unread};
use crate::course::Property::{MissCount, Outcomes, ShipHits};
use crate::files::text;
use crate::model::Puzzle;
use crate::whole_game::read::words::{self, outline, without_numbers};

// The three kinds of shot, as a student reads them.
pub const MISS: &str = "a miss";
pub const HIT: &str = "a hit";
pub const LAST_HIT: &str = "a ship's last hit";

/// The kind of this turn's shot, if that is sure.
pub fn kind_of_shot(moment: &Moment) -> Option<&'static str> {
    moment.game.fleet.as_ref()?;
    match moment.due().outcome? {
        _ if moment.is_doubtful || moment.has_broken_down() => None,
        Outcome::Repeat => None,
        Outcome::Miss => Some(MISS),
        Outcome::Hit { .. } => Some(HIT),
        Outcome::Destroyed { .. } => Some(LAST_HIT),
    }
}

/// The letter and the hits of the ship that this turn's shot has hit.
fn ship_hit(moment: &Moment) -> Option<(char, usize)> {
    match moment.due().outcome? {
        Outcome::Hit { ship, hits } | Outcome::Destroyed { ship, hits } => Some((ship, hits)),
        _ => None,
    }
}

pub fn names_the_ship(moment: &Moment) -> bool {
    let mut lines = moment.reply().words();
    ship_hit(moment).is_some_and(|(ship, _)| lines.any(|line| words::names_ship(line, ship)))
}

fn has_number(moment: &Moment, number: usize) -> bool {
    let mut lines = moment.reply().words();
    lines.any(|line| words::numbers(line).contains(&number))
}

/// In its own words, a game may just say that a ship is gone.
pub fn hit_before_the_last(moment: &Moment) -> Option<Finding> {
    if kind_of_shot(moment)? == LAST_HIT {
        None
    } else {
        every_hit(moment)
    }
}

pub fn every_hit(moment: &Moment) -> Option<Finding> {
    kind_of_shot(moment)?;
    let (ship, hits) = ship_hit(moment)?;
    if names_the_ship(moment) {
        let seen = format!(
            "ship {ship} has {}, but the report does not say so",
            text::counted(hits, "hit")
        );
        require(has_number(moment, hits), ShipHits, &seen)
    } else if moment.reply().words().any(|line| line.contains(ship)) {
        unread(ShipHits, Puzzle::Letter)
    } else {
        broken(
            ShipHits,
            &format!("a hit on ship {ship} does not name that ship"),
        )
    }
}

pub fn miss_count(moment: &Moment) -> Option<Finding> {
    let due = moment.due();
    if !matches!(due.outcome?, Outcome::Miss | Outcome::Repeat) || moment.has_broken_down() {
        return None;
    }
    let seen = format!(
        "the report of a miss does not give the misses so far as {}",
        due.misses
    );
    require(has_number(moment, due.misses), MissCount, &seen)
}

/// The report of one shot.
struct Report<'a> {
    moment: Moment<'a>,
    kind: &'static str,
    /// Its lines without their numbers. Lines that came before the first shot too, such as a prompt, are left out.
    lines: Vec<String>,
    outlines: Vec<String>,
}

impl<'a> Report<'a> {
    fn read(moment: Moment<'a>) -> Option<Report<'a>> {
        let kind = kind_of_shot(&moment)?;
        // The last shot's report may give way to the last message. With one ship, that is all there is to go by.
        if moment.is_over() && (kind == MISS || moment.game.fleet.as_ref()?.ships.len() > 1) {
            return None;
        }
        let opening = Vec::from_iter(moment.game.turns[0].reply.words().map(without_numbers));
        let mut lines: Vec<String> = moment.reply().words().map(without_numbers).collect();
        lines.retain(|line| !opening.contains(line));
        let outlines = moment.reply().words().map(outline).collect();
        Some(Report {
            moment,
            kind,
            lines,
            outlines,
        })
    }

    fn is_part_of(&self, other: &Report) -> bool {
        self.lines.iter().all(|line| other.lines.contains(line))
    }
}

/// A miss, a hit and a ship's last hit are each reported, and never read alike.
pub fn read_differently<'a>(moments: &[Moment<'a>]) -> Option<(Finding, Moment<'a>)> {
    let all: Vec<Report> = moments.iter().copied().filter_map(Report::read).collect();
    let mut doubtful = None;
    for report in &all {
        let others = Vec::from_iter(all.iter().filter(|other| other.kind != report.kind));
        let is_within = |other: &&Report| report.kind == MISS && report.is_part_of(other);
        let seen = if report.lines.is_empty() {
            "gets no report, only lines that the game also prints at its start".into()
        } else if let Some(twin) = others.iter().find(|other| other.lines == report.lines) {
            format!("reads just like {}", twin.kind)
        } else if !others.is_empty() && others.iter().all(is_within) {
            "has no words of its own, only lines that every hit has too".into()
        } else {
            // They differ in signs or single letters, or in what a miss lacks. A person must say whether that is enough.
            if others
                .iter()
                .any(|other| other.outlines == report.outlines || is_within(other))
            {
                doubtful = doubtful.or(Some(report.moment));
            }
            continue;
        };
        return Some((
            broken(Outcomes, &format!("{} {seen}", report.kind))?,
            report.moment,
        ));
    }
    if let Some(moment) = doubtful {
        return Some((unread(Outcomes, Puzzle::Words)?, moment));
    }
    let last_hit = all.iter().find(|report| report.kind == LAST_HIT)?;
    Some((holds(Outcomes)?, last_hit.moment))
}
