//! The rules about the fleets, judged on a sample of them.

use ship_sinking::position::Orientation::{self, Horizontal, Vertical};

use super::{evidence, sizes};
use crate::assignments::Property::{self, *};
use crate::whole_game::read::{Fleet, Sample, Ship, Sighting};
use crate::model::{Edge, Failure, Fault, Kind, Puzzle};
use crate::rules::Rules;

/// This many fleets meet a fault that only some have.
const MANY: usize = 40;
/// This many show whether ships overlap, before any is played on.
pub const FEWEST: usize = 20;

/// Whether the sample gives no cause to doubt the property.
pub fn holds(sample: &Sample, property: Property) -> bool {
    fault(sample, property).is_none()
}

/// The sample must be one of real starts.
pub fn failure(sample: &Sample, property: Property) -> Option<Failure> {
    let (fault, sighting) = fault(sample, property)?;
    let is_sure = match fault {
        Fault::NeverLies { .. } | Fault::NeverReaches { .. } | Fault::NeverTouch => {
            has_enough_ships(sample)
        }
        // A generator that the clock seeds begins alike on starts that are close together.
        Fault::Shares(..) => sample.rules.ships > 1,
        _ => true,
    };
    let kind = if is_sure {
        Kind::BrokeRule(fault)
    } else {
        Kind::Unread(Puzzle::TooFewFleets)
    };
    evidence::in_fleets(sighting, sample.fleets().count(), sample.rules, kind)
}

/// Whether more fleets could change no verdict but by a freak, and there is one to play on.
pub fn is_enough(sample: &Sample, properties: &[Property]) -> bool {
    sample.sightings.len() >= FEWEST
        && properties
            .iter()
            .all(|&property| is_settled(sample, property))
        && (sample.fleets().any(|fleet| sample.is_sure(fleet))
            || sample.fleets().count() >= 4 * MANY)
}

fn is_settled(sample: &Sample, property: Property) -> bool {
    let are_many = sample.fleets().count() >= MANY;
    match property {
        Orientations | Edges | Touching => holds(sample, property) || has_enough_ships(sample),
        // A few fleets that are all alike may only be waiting for the clock.
        _ if sample.is_stuck() => false,
        SizeChances => {
            !holds(sample, property)
                || (are_many && (are_sizes_hidden(sample) || sizes::are_cleared(sample)))
        }
        Seed => true,
        // Where ships may hide, one fleet with a fault proves nothing.
        _ => are_many || (!holds(sample, property) && !sample.may_hide_ships()),
    }
}

/// What is wrong, and a start that shows it.
fn fault<'a>(sample: &'a Sample, property: Property) -> Option<(Fault, &'a Sighting)> {
    let Some((first, _)) = sample.new_fleets().next() else {
        return Some((Fault::NoFleet, sample.sightings.first()?));
    };
    let fault = match property {
        ShipCount => {
            return sample
                .blanks()
                .next()
                .map(|blank| (Fault::NoFleet, blank))
                .or_else(|| of_each(sample, count));
        }
        Letters => return of_each(sample, letters),
        Shapes => return first_fault(sample, shapes),
        Orientations => Fault::NeverLies {
            is_vertical: missing_way(sample)? == Vertical,
        },
        Edges => missing_edge(sample)?,
        Touching if sample.fleets().any(Fleet::has_touching_ships) => return None,
        Touching => Fault::NeverTouch,
        Seed if sample.waits > 0 => Fault::FollowsTheClock,
        _ if sample.is_stuck() => Fault::SameFleet,
        SizeChances if !are_sizes_hidden(sample) => sizes::fault(sample)?,
        _ => return None,
    };
    Some((
        if sample.is_stuck() {
            Fault::SameFleet
        } else {
            fault
        },
        first,
    ))
}

type FleetRule = fn(&Sample, &Fleet) -> Option<Fault>;

fn first_fault<'a>(sample: &'a Sample, rule: FleetRule) -> Option<(Fault, &'a Sighting)> {
    let mut fleets = sample.new_fleets();
    fleets.find_map(|(sighting, fleet)| Some((rule(sample, fleet)?, sighting)))
}

/// The first fleet that breaks the rule. But where a ship may vanish from sight, one right fleet clears the others.
fn of_each<'a>(sample: &'a Sample, rule: FleetRule) -> Option<(Fault, &'a Sighting)> {
    let mut usual = sample.fleets().filter(|fleet| sample.is_usual(fleet));
    if sample.may_hide_ships() && usual.any(|fleet| rule(sample, fleet).is_none()) {
        return None;
    }
    first_fault(sample, rule)
}

/// Ships that all share one letter cannot be told apart where they touch.
fn is_legible(fleet: &Fleet) -> bool {
    fleet.letters().len() > 1 || !fleet.has_touching_ships()
}

fn count(sample: &Sample, fleet: &Fleet) -> Option<Fault> {
    let letters = fleet.letters().len();
    let is_right = [letters, fleet.ships.len()].contains(&sample.rules.ships);
    (!is_right && is_legible(fleet)).then_some(Fault::ShipCount(letters))
}

fn letters(sample: &Sample, fleet: &Fleet) -> Option<Fault> {
    // A ship that was left out takes its letter with it, and has cost its points already.
    if fleet.ships.len() < sample.rules.ships
        && sample
            .fleets()
            .any(|other| other.ships.len() > fleet.ships.len())
    {
        return None;
    }
    let letters = fleet.letters();
    let is_right = letters.iter().copied().eq(('A'..).take(fleet.ships.len()));
    (!is_right).then(|| Fault::Letters(String::from_iter(letters)))
}

fn shapes(sample: &Sample, fleet: &Fleet) -> Option<Fault> {
    let ship = sample.misshapen(fleet)?;
    is_legible(fleet).then_some(Fault::Misshapen(ship.letter))
}

fn ships<'a>(sample: &'a Sample, way: Orientation) -> impl Iterator<Item = (&'a Fleet, &'a Ship)> {
    let all = sample
        .fleets()
        .flat_map(|fleet| fleet.ships.iter().map(move |ship| (fleet, ship)));
    all.filter(move |(_, ship)| ship.orientation() == Some(way))
}

fn missing_way(sample: &Sample) -> Option<Orientation> {
    let mut ways = [Horizontal, Vertical].into_iter();
    ways.find(|&way| ships(sample, way).all(|(fleet, ship)| fleet.sure_orientation(ship).is_none()))
}

/// An edge of the program's own sea that no ship of some orientation reaches.
fn missing_edge(sample: &Sample) -> Option<Fault> {
    for way in [Horizontal, Vertical] {
        for edge in [
            Edge::FirstRow,
            Edge::LastRow,
            Edge::FirstColumn,
            Edge::LastColumn,
        ] {
            // An orientation that never occurs has its own check.
            if !ships(sample, way).any(|(fleet, ship)| reaches(fleet, ship, edge))
                && missing_way(sample) != Some(way)
            {
                return Some(Fault::NeverReaches {
                    is_vertical: way == Vertical,
                    edge,
                });
            }
        }
    }
    None
}

fn reaches(fleet: &Fleet, ship: &Ship, edge: Edge) -> bool {
    let (rows, columns) = fleet.sea.size();
    ship.cells.iter().any(|cell| match edge {
        Edge::FirstRow => cell.row == 0,
        Edge::LastRow => cell.row + 1 == rows,
        Edge::FirstColumn => cell.column == 0,
        Edge::LastColumn => cell.column + 1 == columns,
    })
}

fn has_enough_ships(sample: &Sample) -> bool {
    sample
        .fleets()
        .map(|fleet| fleet.ships.len())
        .sum::<usize>()
        >= enough_ships(sample.rules)
}

/// So many ships would put 24 along the least likely edge. That any of the eight edges gets none
/// then has a chance below 1 in a billion.
fn enough_ships(rules: &Rules) -> usize {
    let along_a_row = rules.columns - rules.largest_ship() + 1;
    let along_a_column = rules.rows - rules.largest_ship() + 1;
    let places = rules.rows * along_a_row + rules.columns * along_a_column;
    24 * places / along_a_row.min(along_a_column)
}

/// Ships that are partly out of sight hide their sizes. So do many failed starts, since large ships fail more often.
fn are_sizes_hidden(sample: &Sample) -> bool {
    sample.may_hide_ships() || 4 * sample.blanks().count() > sample.sightings.len()
}
