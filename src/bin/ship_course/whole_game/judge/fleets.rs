//! The rules about the fleets, judged on a sample of them.

use ship_sinking::position::Orientation::{self, Horizontal, Vertical};

use super::{evidence, sizes};
use crate::course::Property::{self, *};
use crate::files::text;
use crate::model::{Evidence, Failure, Kind, Puzzle};
use crate::whole_game::read::{Fleet, Sample, Sighting};

/// This many fleets are enough to find a fault that only some fleets have.
const MANY: usize = 40;
/// This many fleets are enough to show whether ships overlap, which must be known before a game is played.
pub const FEWEST: usize = 20;
const WAYS: [(Orientation, &str); 2] = [(Horizontal, "horizontal"), (Vertical, "vertical")];

/// Whether the sample gives no cause to doubt the property.
pub fn holds(sample: &Sample, property: Property) -> bool {
    fault(sample, property).is_none()
}

/// The sample must be one of real starts.
pub fn failure(sample: &Sample, property: Property) -> Option<Failure> {
    let (seen, sighting) = fault(sample, property)?;
    for &other in obstacles(sample, property) {
        if let Some(cause) = failure(sample, other) {
            return Some(cause.consequence());
        }
    }
    let game = sighting.game.as_ref()?;
    let Some(fleet) = &sighting.fleet else {
        let share = format!("{} of {}", sample.blanks().count(), sample.sightings.len());
        return Some(evidence::in_a_failed_start(game, &share));
    };
    let is_sure = match property {
        _ if sample.is_stuck() => true,
        Orientations | Edges | Touching => has_enough_ships(sample),
        // A generator that the clock seeds begins alike on starts that are close together.
        SizeChances => sample.rules.ships > 1,
        _ => true,
    };
    let kind = if property == ShipCount && may_yet_be_legible(sample) {
        Kind::Unread(Puzzle::Ships)
    } else if is_sure {
        Kind::BrokeRule(seen)
    } else {
        Kind::Unread(Puzzle::TooFewFleets)
    };
    let mut failure = Failure::new(kind, vec![Evidence::Screen(fleet.sea.text.clone())]);
    failure.when = format!(
        "one of the {} starts that were looked at",
        sample.sightings.len()
    );
    failure.shown_by = Some(evidence::again(&game.record, 0));
    failure.log = game.record.whole_log();
    Some(failure)
}

/// If the sample shows too little to try the property, these are the properties whose failure explains that.
fn obstacles(sample: &Sample, property: Property) -> &'static [Property] {
    match property {
        ShipCount => &[],
        _ if sample.fleets().next().is_none() => &[ShipCount],
        Shapes if !has_legible_fleet(sample) => &[Letters, ShipCount],
        SizeChances if sizes::are_hidden(sample) => &[Shapes, Letters, ShipCount],
        _ => &[],
    }
}

fn has_legible_fleet(sample: &Sample) -> bool {
    sample.fleets().any(|fleet| sample.is_legible(fleet))
}

/// Whether no fleet is legible, although one seems to have enough ships. Ships with one letter
/// seldom all lie apart, so that is no sign of a wrong count.
fn may_yet_be_legible(sample: &Sample) -> bool {
    let mut counts = sample.fleets().map(|fleet| fleet.ships.len());
    !has_legible_fleet(sample) && counts.any(|count| count >= sample.rules.ships)
}

/// Whether more fleets are very unlikely to change a verdict, and the sample has a fleet to play on.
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
        ShipCount | Shapes if may_yet_be_legible(sample) => false,
        SizeChances => !holds(sample, property) || (are_many && sizes::are_cleared(sample)),
        Seed => true,
        // Where ships may hide, one fleet with a fault proves nothing.
        _ => are_many || (!holds(sample, property) && !sample.may_hide_ships()),
    }
}

/// What is wrong, and a start that shows it. A start without a fleet is a fault by itself.
fn fault<'a>(sample: &'a Sample, property: Property) -> Option<(String, &'a Sighting)> {
    let Some((first, _)) = sample.new_fleets().next() else {
        return Some((String::new(), sample.sightings.first()?));
    };
    if property == ShipCount
        && let Some(blank) = sample.blanks().next()
    {
        return Some((String::new(), blank));
    }
    let seen = match property {
        ShipCount | Shapes if !has_legible_fleet(sample) => {
            "no fleet shows all of its ships apart from each other".into()
        }
        ShipCount => return of_each(sample, count),
        Letters => return of_each(sample, letters),
        Shapes => return first_fault(sample, shapes),
        Orientations => format!(
            "no ship is {}",
            WAYS.iter().find(|(way, _)| !occurs(sample, *way))?.1
        ),
        Edges => missing_edge(sample)?,
        Touching if sample.fleets().any(Fleet::has_touching_ships) => return None,
        Touching => "no ships ever touch".into(),
        Seed if sample.waits > 0 => "the fleet depends on the clock, and not on the seed".into(),
        _ if sample.is_stuck() => String::new(),
        SizeChances => sizes::fault(sample)?,
        _ => return None,
    };
    if sample.is_stuck() {
        return Some(("the same fleet comes again and again".into(), first));
    }
    Some((seen, first))
}

type FleetRule = fn(&Sample, &Fleet) -> Option<String>;

fn first_fault<'a>(sample: &'a Sample, rule: FleetRule) -> Option<(String, &'a Sighting)> {
    let mut fleets = sample.new_fleets();
    fleets.find_map(|(sighting, fleet)| Some((rule(sample, fleet)?, sighting)))
}

/// The first fleet that breaks the rule. But where a ship may vanish from sight, one right fleet clears the others.
fn of_each<'a>(sample: &'a Sample, rule: FleetRule) -> Option<(String, &'a Sighting)> {
    let mut usual = sample
        .fleets()
        .filter(|fleet| sample.is_usual(fleet) && sample.is_legible(fleet));
    if sample.may_hide_ships() && usual.any(|fleet| rule(sample, fleet).is_none()) {
        return None;
    }
    first_fault(sample, rule)
}

fn count(sample: &Sample, fleet: &Fleet) -> Option<String> {
    let counts = [fleet.letters().len(), fleet.ships.len()];
    if counts.contains(&sample.rules.ships) || !sample.is_legible(fleet) {
        return None;
    }
    Some(format!(
        "a fleet has {}",
        text::counted(fleet.ships.len(), "ship")
    ))
}

/// A missing ship may leave a gap in the letters. That fails the rule about the number of ships, and not this rule.
fn letters(sample: &Sample, fleet: &Fleet) -> Option<String> {
    let letters = fleet.letters();
    let due = Vec::from_iter(('A'..).take(sample.most_letters()));
    if letters.len() == fleet.ships.len() && letters.iter().all(|letter| due.contains(letter)) {
        return None;
    }
    Some(format!(
        "the ships of a fleet show as {}",
        String::from_iter(letters)
    ))
}

fn shapes(sample: &Sample, fleet: &Fleet) -> Option<String> {
    let ship = sample.misshapen(fleet)?;
    let (letter, size) = (ship.letter, ship.cells.len());
    if size > 1 && ship.orientation().is_none() {
        return Some(format!("ship {letter} is not one straight line"));
    }
    Some(format!(
        "ship {letter} shows with {}",
        text::counted(size, "cell")
    ))
}

fn occurs(sample: &Sample, way: Orientation) -> bool {
    sample.fleets().any(|fleet| {
        fleet
            .ships
            .iter()
            .any(|ship| fleet.sure_orientation(ship) == Some(way))
    })
}

/// An edge of the program's own sea that no ship of some orientation reaches.
fn missing_edge(sample: &Sample) -> Option<String> {
    let (rows, columns) = sample.fleets().next()?.sea.size();
    // An orientation that never occurs has its own check.
    for (way, name) in WAYS.into_iter().filter(|(way, _)| occurs(sample, *way)) {
        let ships = sample.fleets().flat_map(|fleet| &fleet.ships);
        let lying = ships.filter(|ship| ship.orientation() == Some(way));
        let cells = Vec::from_iter(lying.flat_map(|ship| &ship.cells));
        for (edge, is_reached) in [
            ("first row", cells.iter().any(|cell| cell.row == 0)),
            ("last row", cells.iter().any(|cell| cell.row + 1 >= rows)),
            ("first column", cells.iter().any(|cell| cell.column == 0)),
            (
                "last column",
                cells.iter().any(|cell| cell.column + 1 >= columns),
            ),
        ] {
            if !is_reached {
                return Some(format!("no {name} ship reaches the {edge}"));
            }
        }
    }
    None
}

/// Whether there are so many ships that 24 should lie along the least likely edge. That any of the eight
/// edges gets none then has a chance below 1 in a billion.
fn has_enough_ships(sample: &Sample) -> bool {
    let rules = sample.rules;
    let along_a_row = rules.columns - rules.largest_ship() + 1;
    let along_a_column = rules.rows - rules.largest_ship() + 1;
    let places = rules.rows * along_a_row + rules.columns * along_a_column;
    let ships: usize = sample.fleets().map(|fleet| fleet.ships.len()).sum();
    ships >= 24 * places / along_a_row.min(along_a_column)
}
