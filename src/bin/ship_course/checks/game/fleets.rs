//! Judges the fleets of a survey.

use ship_sinking::position::Orientation::{self, Horizontal, Vertical};
use ship_sinking::position::Position;

use super::sizes;
use super::survey::{Sighting, Survey, misshapen};
use crate::assignments::Property;
use crate::text;
use crate::transcript::{Fleet, Ship};

/// Enough fleets to meet a fault that only some have.
const MANY: usize = 40;
/// A ship lies at a given edge with a chance of 1 in 20 or more. That any of the eight edges is
/// missed by this many ships has a chance below 1 in a billion.
const ENOUGH_SHIPS: usize = 480;
const WAYS: [(Orientation, &str); 2] = [(Horizontal, "horizontal"), (Vertical, "vertical")];

const SAME_FLEET: &str = "the same fleet comes again and again";

/// What is wrong, and a start that shows it.
pub type Fault<'a> = (String, &'a Sighting);

/// The survey must have a start.
pub fn fault<'a>(survey: &'a Survey, property: Property) -> Option<Fault<'a>> {
    let example = survey.new_fleets().next();
    let example = example.map_or(&survey.sightings[0], |(sighting, _)| sighting);
    let summary = match property {
        Property::ShipCount => return ship_count(survey),
        Property::Letters => return own_fault(survey, |fleet| letters(survey, fleet)),
        Property::Shapes => return first_fault(survey, |fleet| shapes(survey, fleet)),
        _ if survey.fleets().next().is_none() => "no start shows a fleet".into(),
        Property::Orientations => format!("no ship is {}", missing_orientation(survey)?),
        Property::Edges => missing_edge(survey)?,
        Property::Touching => {
            let touch = survey.fleets().any(Fleet::has_touching_ships);
            (!touch).then_some("no ships ever touch")?.into()
        }
        Property::SizeChances => size_chances(survey)?,
        _ if survey.waits > 0 => "the fleet follows the clock, not the seed".into(),
        _ => survey.is_stuck().then_some(SAME_FLEET)?.into(),
    };
    Some((
        if survey.is_stuck() {
            SAME_FLEET.into()
        } else {
            summary
        },
        example,
    ))
}

/// Whether it is a property of all fleets together, not of each.
pub fn needs_variety(property: Property) -> bool {
    !matches!(
        property,
        Property::ShipCount | Property::Letters | Property::Shapes
    )
}

/// Whether more fleets could not change the verdict, or not but by a freak.
pub fn is_settled(survey: &Survey, property: Property) -> bool {
    let (has_fault, are_many) = (
        fault(survey, property).is_some(),
        survey.fleets().count() >= MANY,
    );
    match property {
        Property::Orientations | Property::Edges | Property::Touching => {
            let ships: usize = survey.fleets().map(|fleet| fleet.ships.len()).sum();
            !has_fault || ships >= ENOUGH_SHIPS
        }
        // A few fleets that are all alike may only be waiting for the clock.
        _ if survey.is_stuck() => false,
        Property::SizeChances => {
            has_fault || (are_many && (are_sizes_hidden(survey) || sizes::are_cleared(survey)))
        }
        Property::Seed => true,
        _ => has_fault || are_many,
    }
}

/// Whether there is a fleet on which every ship can be aimed at, or little hope of one.
pub fn has_fleet_to_play_on(survey: &Survey) -> bool {
    let is_clear =
        |fleet: &Fleet| !fleet.may_hide_cells() && fleet.ships.len() == survey.rules.ships;
    !survey.has_misshapen_ships()
        || survey.fleets().any(is_clear)
        || survey.fleets().count() >= 4 * MANY
}

fn first_fault<'a>(
    survey: &'a Survey,
    fault: impl Fn(&Fleet) -> Option<String>,
) -> Option<Fault<'a>> {
    let mut fleets = survey.new_fleets();
    fleets.find_map(|(sighting, fleet)| Some((fault(fleet)?, sighting)))
}

/// As [`first_fault`]. But where ships overlap, one may vanish now and then, which costs only there.
fn own_fault<'a>(
    survey: &'a Survey,
    fault: impl Fn(&Fleet) -> Option<String>,
) -> Option<Fault<'a>> {
    let is_common = || 2 * survey.fleets().filter_map(&fault).count() > survey.fleets().count();
    first_fault(survey, &fault).filter(|_| is_common() || !survey.has_misshapen_ships())
}

fn ship_count<'a>(survey: &'a Survey) -> Option<Fault<'a>> {
    if let Some(blank) = survey.blanks().next() {
        return Some(("some starts show no fleet".into(), blank));
    }
    own_fault(survey, |fleet| {
        let counts = [fleet.letters().len(), fleet.ships.len()];
        let summary = format!("a fleet has {}", text::counted(counts[0], "ship"));
        (is_legible(fleet) && !counts.contains(&survey.rules.ships)).then_some(summary)
    })
}

/// Ships that all share one letter cannot be told apart where they touch.
fn is_legible(fleet: &Fleet) -> bool {
    fleet.letters().len() > 1 || !fleet.has_touching_ships()
}

fn letters(survey: &Survey, fleet: &Fleet) -> Option<String> {
    let letters = fleet.letters();
    let has_no_gap = letters
        .iter()
        .zip('A'..)
        .all(|(letter, due)| *letter == due);
    // The pieces of a broken ship may share a letter too.
    let is_broken = misshapen(fleet, survey.rules).is_some();
    let are_shared = fleet.ships.len() > letters.len() + if is_broken { 3 } else { 0 };
    (!has_no_gap || are_shared)
        .then(|| format!("a fleet has the letters {}", String::from_iter(letters)))
}

fn shapes(survey: &Survey, fleet: &Fleet) -> Option<String> {
    let ship = misshapen(fleet, survey.rules).filter(|_| is_legible(fleet))?;
    Some(format!(
        "ship {} is broken or has a wrong size",
        ship.letter
    ))
}

fn ships<'a>(survey: &'a Survey, way: Orientation) -> impl Iterator<Item = (&'a Fleet, &'a Ship)> {
    let all = survey
        .fleets()
        .flat_map(|fleet| fleet.ships.iter().map(move |ship| (fleet, ship)));
    all.filter(move |(_, ship)| ship.orientation() == Some(way))
}

fn missing_orientation(survey: &Survey) -> Option<&'static str> {
    let is_seen =
        |way| ships(survey, way).any(|(fleet, ship)| fleet.sure_orientation(ship).is_some());
    let (_, name) = WAYS.into_iter().find(|(way, _)| !is_seen(*way))?;
    Some(name)
}

/// An edge that no ship of some orientation reaches. An orientation that never occurs has its own check.
fn missing_edge(survey: &Survey) -> Option<String> {
    let missing = missing_orientation(survey);
    let (rows, columns) = survey.rules.size();
    let row: fn(&Position) -> usize = |cell| cell.row;
    let column: fn(&Position) -> usize = |cell| cell.column;
    let edges = [
        ("row", row, 0),
        ("row", row, rows - 1),
        ("column", column, 0),
        ("column", column, columns - 1),
    ];
    for (way, name) in WAYS.into_iter().filter(|(_, name)| Some(*name) != missing) {
        for (line, coordinate, number) in edges {
            let mut cells = ships(survey, way).flat_map(|(_, ship)| &ship.cells);
            if !cells.any(|cell| coordinate(cell) == number) {
                return Some(format!("no {name} ship reaches {line} {number}"));
            }
        }
    }
    None
}

/// Broken ships hide their sizes. So do many failed starts, since large ships fail more often.
fn are_sizes_hidden(survey: &Survey) -> bool {
    survey.has_misshapen_ships() || 4 * survey.blanks().count() > survey.sightings.len()
}

fn size_chances(survey: &Survey) -> Option<String> {
    if survey.is_stuck() {
        return Some(SAME_FLEET.into());
    }
    let mistake = sizes::mistake(survey).filter(|_| !are_sizes_hidden(survey))?;
    let counts = sizes::counts(survey);
    let all = counts.iter().sum::<usize>().max(1);
    let shares: Vec<String> = counts
        .iter()
        .map(|count| format!("{}%", 100 * count / all))
        .collect();
    Some(format!(
        "the shares are {}, as from {mistake}",
        shares.join(", ")
    ))
}
