//! Holds every turn to the rules, and charges each fault to one property, so that one mistake costs once.

use std::collections::{HashMap, HashSet};

use ship_sinking::game::Ending;

use super::books::{self, Rule};
use super::moment::{Finding, Moment, Ways};
use super::{bad_answers, evidence, wording};
use crate::assignments::Property::{self, *};
use crate::assignments::Texts;
use crate::whole_game::read::{Game, Sample};
use crate::whole_game::script::Plan;
use crate::model::{Failure, Fault, Kind, Puzzle};

/// A rule that was broken or unread, and where.
#[derive(Clone)]
struct Charge<'a> {
    moment: Moment<'a>,
    property: Property,
    kind: Kind,
}

#[derive(Default)]
pub struct Findings<'a> {
    /// The properties that some turn has shown.
    held: HashSet<Property>,
    /// The first charge against each property. A broken rule takes the place of an unread one.
    charges: HashMap<Property, Charge<'a>>,
    /// The faults that have cost points somewhere, and so excuse the same in other games.
    paid: HashMap<Property, Charge<'a>>,
    /// What cut games short, by their topics.
    obstacles: Vec<(Property, Charge<'a>)>,
    /// Each turn in which the program and the rules agreed, and the properties that it concerns.
    in_step: Vec<(Moment<'a>, Vec<Property>)>,
}

impl<'a> Findings<'a> {
    /// The `sample` has the rules, and tells which fleets are sure.
    pub fn new(games: &'a [Game], sample: &Sample<'a>, texts: Texts) -> Findings<'a> {
        let book = books::for_texts(texts);
        let ways = Ways::of(games);
        let mut findings = Findings::default();
        let mut games: Vec<&Game> = games.iter().collect();
        games.sort_by_key(|game| !game.record.script.is_plain);
        for game in games {
            let is_doubtful = game
                .fleet
                .as_ref()
                .is_some_and(|fleet| !sample.is_sure(fleet));
            let opening = Moment {
                rules: sample.rules,
                ways,
                game,
                is_doubtful,
                index: 0,
            };
            match game.record.script.topic {
                BadAnswers | NoCrash => findings.examine_bad_answers(opening),
                _ => findings.examine(opening, book.rules),
            }
        }
        let mut plain: Vec<Moment> = findings.in_step.iter().map(|(moment, _)| *moment).collect();
        plain.retain(|moment| moment.game.record.script.is_plain);
        for compare in book.comparisons {
            if let Some((finding, moment)) = compare(&plain) {
                findings.weigh(finding, moment, false);
            }
        }
        findings
    }

    fn examine(&mut self, opening: Moment<'a>, rules: &[Rule]) {
        let (record, turns) = (&opening.game.record, opening.game.turns.len());
        for index in 0..turns {
            let moment = Moment { index, ..opening };
            // The games that are played to try quitting have told more than a guess at the close of this one.
            if moment.turn().is_extra && moment.turn().is_guessed {
                return;
            }
            if let Some(obstacle) = self.examine_turn(moment, rules) {
                self.obstacles.push((record.script.topic, obstacle));
                return;
            }
            // A game that only tries its topic has shown that once the script's own moves are through.
            let is_through = record.turns[index + 1..].iter().all(|turn| turn.is_extra);
            let is_own_move = index > 0 && !moment.turn().is_extra;
            let has_tried = is_own_move || record.script.plan == Plan::NoShot;
            if !record.script.is_plain && is_through && has_tried {
                self.held.insert(record.script.topic);
            }
        }
    }

    /// Returns what is to blame, if the program and the rules part in this turn.
    fn examine_turn(&mut self, moment: Moment<'a>, rules: &[Rule]) -> Option<Charge<'a>> {
        let mut properties = Vec::new();
        for rule in rules {
            let (Rule::Plain(test) | Rule::Gate(test)) = rule;
            let is_gate = matches!(rule, Rule::Gate(_));
            if let Some(finding) = test(&moment) {
                properties.push(finding.property());
                let charge = self.weigh(finding, moment, is_gate);
                if is_gate && charge.is_some() {
                    return charge;
                }
            }
        }
        self.in_step.push((moment, properties));
        None
    }

    fn examine_bad_answers(&mut self, opening: Moment<'a>) {
        for (finding, moment) in bad_answers::examine(opening) {
            // Only the marks tell where a shot has landed, and a game that is lost too early ends by itself.
            let is_excused = match finding.property() {
                BadAnswers => self.paid.contains_key(&Marks),
                _ => self.paid.contains_key(&Loss) && !moment.has_broken_down(),
            };
            let property = finding.property();
            match Charge::of(finding, moment) {
                Some(_) if is_excused => {}
                Some(charge) => self.charge(property, charge),
                None => _ = self.held.insert(property),
            }
        }
    }

    /// Unless the rule holds, returns the charge for it, or an earlier one that explains it.
    fn weigh(&mut self, finding: Finding, moment: Moment<'a>, is_gate: bool) -> Option<Charge<'a>> {
        let script = &moment.game.record.script;
        let property = finding.property();
        let Some(charge) = Charge::of(finding, moment) else {
            if script.is_plain {
                self.held.insert(property);
            }
            return None;
        };
        if let Some(earlier) = self.excuse(&charge) {
            return Some(earlier.clone());
        }
        // A game that goes astray in its own way excuses no other. Nor does a mix-up that later shots allow for.
        let is_general = match charge.property {
            Aim => is_gate && script.is_plain && script.topic != Aim,
            _ => script.is_plain || !is_gate,
        };
        if is_general && charge.is_broken() {
            self.paid.insert(charge.property, charge.clone());
        }
        self.charge(
            if script.is_plain {
                charge.property
            } else {
                script.topic
            },
            charge.clone(),
        );
        Some(charge)
    }

    fn charge(&mut self, culprit: Property, charge: Charge<'a>) {
        if self
            .charges
            .get(&culprit)
            .is_none_or(|first| !first.is_broken() && charge.is_broken())
        {
            self.charges.insert(culprit, charge);
        }
    }

    /// An earlier fault that explains this one, and has cost points already.
    fn excuse(&self, charge: &Charge) -> Option<&Charge<'a>> {
        let moment = charge.moment;
        let mut suspects = vec![charge.property];
        // Without the fleet, only the marks tell a miss.
        if moment.game.fleet.is_none() && moment.index > 0 && charge.property != FinalSea {
            suspects.push(Marks);
        }
        if !moment.game.record.script.is_plain && moment.due().ending == Some(Ending::Quit) {
            suspects.push(Quit);
        }
        suspects.iter().find_map(|suspect| self.paid.get(suspect))
    }

    /// Compares the texts with the handout's, once all else is known. `is_coloured` tells of a run through a pipe.
    pub fn compare_wording(&mut self, is_coloured: bool) {
        let mut reference = None;
        for (moment, properties) in self.in_step.clone() {
            let record = &moment.game.record;
            if !record.script.is_plain && self.charges.contains_key(&record.script.topic) {
                continue;
            }
            if moment.index == 0 {
                reference = wording::reference_exchanges(moment.game, moment.rules);
            }
            let reference = if self.may_change_texts(&properties) {
                None
            } else {
                reference.as_deref()
            };
            let mut fault = wording::fault(moment.game, moment.index, reference);
            if is_coloured && record.has_colour {
                fault = fault.or(Some(Fault::Colour));
            }
            if let Some(fault) = fault {
                // Plain games come first, so texts that are wrong everywhere never count against the end of input.
                let culprit = if record.ends_input_in(moment.index) {
                    EndOfInput
                } else {
                    Wording
                };
                self.charge(
                    culprit,
                    Charge {
                        moment,
                        property: Wording,
                        kind: Kind::BrokeRule(fault),
                    },
                );
                self.held.insert(Wording);
                return;
            }
            // A game with a hit has printed most of the texts.
            if properties.contains(&ShipHits) {
                self.held.insert(Wording);
            }
        }
    }

    /// Whether another check's mistake may change the texts of a turn that concerns these properties.
    fn may_change_texts(&self, properties: &[Property]) -> bool {
        let mut own = properties
            .iter()
            .filter(|own| !matches!(own, Flush | ExitStatus));
        let in_any_turn = [Sea, Aim, Loss, Outcomes];
        own.any(|own| self.paid.contains_key(own))
            || in_any_turn.iter().any(|any| self.charges.contains_key(any))
    }

    pub fn has_held(&self, property: Property) -> bool {
        self.held.contains(&property)
    }

    pub fn is_charged(&self, property: Property) -> bool {
        self.charges.contains_key(&property)
    }

    /// The properties that are known to hold.
    pub fn sound(&self) -> Vec<Property> {
        let held = self.held.iter().copied();
        held.filter(|property| !self.is_charged(*property))
            .collect()
    }

    /// A property passes only on evidence. Without any, it fails for whatever was in the way, or else is unread.
    pub fn failure(&self, property: Property) -> Option<Failure> {
        if let Some(charge) = self.charges.get(&property) {
            return Some(charge.failure());
        }
        if self.has_held(property) {
            return None;
        }
        let own = self.obstacles.iter().find(|(topic, _)| *topic == property);
        let mut obstacle = own.or(self.obstacles.first()).map(|(_, charge)| charge);
        for need in [CheatMode, Marks, NotANumber] {
            obstacle = obstacle.or(self.charges.get(&need));
        }
        Some(match obstacle {
            Some(charge) => charge.failure().consequence(),
            None => Failure::new(Kind::Unread(Puzzle::NotReached), Vec::new()),
        })
    }
}

impl<'a> Charge<'a> {
    /// Returns `None` if the rule holds.
    fn of(finding: Finding, moment: Moment<'a>) -> Option<Charge<'a>> {
        let (property, kind) = match finding {
            Finding::Holds(_) => return None,
            // What follows a guess may be the guess's fault.
            Finding::Broken(property, _) if moment.turn().is_guessed => {
                (property, Kind::Unread(Puzzle::Question))
            }
            Finding::Broken(property, fault) => (property, Kind::BrokeRule(fault)),
            Finding::Unread(property, puzzle) => (property, Kind::Unread(puzzle)),
        };
        Some(Charge {
            moment,
            property,
            kind,
        })
    }

    fn is_broken(&self) -> bool {
        matches!(self.kind, Kind::BrokeRule(_))
    }

    fn failure(&self) -> Failure {
        let moment = self.moment;
        evidence::in_turn(
            moment.game,
            moment.index,
            moment.rules,
            self.property,
            self.kind.clone(),
        )
    }
}
