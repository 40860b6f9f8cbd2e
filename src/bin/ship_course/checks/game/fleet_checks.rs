//! The checks of a program's fleets.

use ship_sinking::game::SHIPS;
use ship_sinking::sea::Mode;

use super::examiner::{Examiner, Sighting};
use super::fleet::Fleet;
use super::survey::{Seeding, Survey};
use crate::checks::{Check, Failure};
use crate::text;

pub struct FleetCheck {
    pub check: Check,
    find_fault: fn(&Survey) -> Option<Fault<'_>>,
}

/// What is wrong, and the fleet that shows it.
type Fault<'a> = (String, &'a Sighting);

pub const FLEET_CHECKS: [FleetCheck; 8] = [
    FleetCheck {
        check: Check {
            name: "ship-count",
            points: 3.0,
            rule: "Every seed gives a fleet of 8 ships.",
            hint: "Count the rounds of your loop. Try again until a ship fits, and do not look at cells off the sea.",
        },
        find_fault: ship_count,
    },
    FleetCheck {
        check: Check {
            name: "letters",
            points: 3.0,
            rule: "The ships are lettered from A, without a gap.",
            hint: "Check that a ship fits before you create it: creating it uses up a letter.",
        },
        find_fault: letters,
    },
    FleetCheck {
        check: Check {
            name: "ship-shapes",
            points: 4.0,
            rule: "Each ship is a straight line of 2 to 4 cells, and no ships overlap.",
            hint: "Before you place a ship, check that every one of its cells is on the sea and free.",
        },
        find_fault: |survey| {
            first_fault(survey, |fleet| {
                Some(format!(
                    "ship {} is broken or has a wrong size",
                    fleet.misshapen()?
                ))
            })
        },
    },
    FleetCheck {
        check: Check {
            name: "orientations",
            points: 2.0,
            rule: "Ships lie both horizontally and vertically.",
            hint: "Draw the orientation on every try. An upper bound is often left out of a random range.",
        },
        find_fault: |survey| {
            never_seen(
                survey,
                format!("no ship is {}", survey.missing_orientation()?),
            )
        },
    },
    FleetCheck {
        check: Check {
            name: "edges",
            points: 3.0,
            rule: "Ships may lie flush with every edge.",
            hint: "Draw rows and columns from 0 to 9. A ship of size 4 from column 6 ends in column 9, and fits.",
        },
        find_fault: |survey| never_seen(survey, survey.missing_edge()?),
    },
    FleetCheck {
        check: Check {
            name: "ships-touch",
            points: 1.0,
            rule: "Ships may touch.",
            hint: "Check only the ship's own cells, not their neighbours.",
        },
        find_fault: |survey| {
            let touch =
                survey.fleets().any(Fleet::has_touching_ships) || survey.has_misshapen_ships();
            never_seen(survey, "no ships ever touch".into()).filter(|_| !touch)
        },
    },
    FleetCheck {
        check: Check {
            name: "size-chances",
            points: 4.0,
            rule: "Sizes 2, 3 and 4 have chances of 20%, 30% and 50%.",
            hint: "Draw one number from 0 to 99 for each ship, before the loop that looks for its place.",
        },
        find_fault: size_chances,
    },
    FleetCheck {
        check: Check {
            name: "seed",
            points: 2.0,
            rule: "The fleet is random, and the same seed gives the same fleet.",
            hint: "Create one generator from the number after --seed, and make every draw with it.",
        },
        find_fault: |survey| {
            let summary = match survey.seeding {
                Seeding::Follows => return None,
                Seeding::Changes => "the same seed gives different fleets",
                Seeding::Stuck => "different seeds give the same fleet",
            };
            Some((summary.into(), &survey.sightings[0]))
        },
    },
];

impl FleetCheck {
    /// The survey must have seen a fleet.
    pub fn judge(&self, survey: &Survey, examiner: &Examiner) -> Option<Failure> {
        let (summary, sighting) = (self.find_fault)(survey)?;
        let sea = sighting
            .fleet
            .as_ref()
            .map(|fleet| fleet.sea().render(Mode::Cheat));
        let detail = format!(
            "In {}, {summary}. Seed {} gives:\n\n{}\n",
            text::counted(survey.sightings.len(), "fleet"),
            sighting.seed,
            text::indented(&sea.unwrap_or("no ships".into())),
        );
        let failure = examiner.explain_sighting(sighting, &summary, &detail);
        // How a run ends after it has shown its fleet is a matter for other checks.
        Some(if sighting.fleet.is_some() {
            Failure {
                summary,
                detail: detail + &examiner.again(sighting.seed, "n\nq"),
                ..failure
            }
        } else {
            failure
        })
    }
}

fn first_fault(survey: &Survey, fault: impl Fn(&Fleet) -> Option<String>) -> Option<Fault<'_>> {
    let mut sightings = survey.sightings.iter();
    sightings.find_map(|sighting| Some((fault(sighting.fleet.as_ref()?)?, sighting)))
}

/// As [`first_fault`]. But where ships overlap, one may vanish now and then, which costs only there.
fn own_fault(survey: &Survey, fault: impl Fn(&Fleet) -> Option<String>) -> Option<Fault<'_>> {
    let is_common = 2 * survey.fleets().filter_map(&fault).count() > survey.sightings.len();
    first_fault(survey, fault).filter(|_| is_common || !survey.has_misshapen_ships())
}

fn never_seen(survey: &Survey, summary: String) -> Option<Fault<'_>> {
    survey
        .is_conclusive()
        .then(|| (summary, &survey.sightings[0]))
}

fn ship_count(survey: &Survey) -> Option<Fault<'_>> {
    if let Some(blank) = &survey.blank {
        return Some(("a seed gives no fleet".into(), blank));
    }
    own_fault(survey, |fleet| {
        let is_right = fleet.letters.len() == SHIPS || fleet.ships.len() == SHIPS;
        (!is_right).then(|| format!("a fleet has {}", text::counted(fleet.letters.len(), "ship")))
    })
}

fn letters(survey: &Survey) -> Option<Fault<'_>> {
    own_fault(survey, |fleet| {
        let has_no_gap = fleet
            .letters
            .iter()
            .zip('A'..)
            .all(|(letter, due)| *letter == due);
        // The pieces of a broken ship share a letter too.
        let are_shared = fleet.ships.len()
            >= fleet.letters.len()
                + if fleet.misshapen().is_some() {
                    SHIPS / 2
                } else {
                    1
                };
        let letters: String = fleet.letters.iter().collect();
        (!has_no_gap || are_shared).then(|| format!("a fleet has the letters {letters}"))
    })
}

fn size_chances(survey: &Survey) -> Option<Fault<'_>> {
    // Broken ships hide their sizes, and the same few fleets show no chances.
    let mistake = match survey.seeding {
        _ if survey.has_misshapen_ships() => return None,
        Seeding::Stuck => "a fleet that is not drawn at random",
        _ => survey.wrong_chances()?,
    };
    let counts = survey.size_counts();
    let [two, three, four] = counts.map(|count| 100 * count / counts.iter().sum::<usize>());
    let summary = format!("the shares are {two}%, {three}% and {four}%, as from {mistake}");
    Some((summary, &survey.sightings[0]))
}
