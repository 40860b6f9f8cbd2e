//! Holds every turn to the rules, and decides which check pays for each fault.
//!
//! The plain games are judged first, and there a fault costs the property that its rule is about. Every other
//! game is a variation, which differs from them in its topic alone, so there a fault costs the topic.
//!
//! One mistake costs once. So a fault is excused if the same property has been broken before, or one
//! without which this rule cannot be judged. An excused fault costs nothing, but is no evidence either.

use std::collections::{HashMap, HashSet};

use ship_sinking::game::Ending;

use super::books::{self, Rule};
use super::moment::{Finding, Moment, Ways};
use super::{bad_answers, evidence};
use crate::course::Property::{self, *};
use crate::course::Texts;
use crate::model::{Failure, Kind, Puzzle};
use crate::whole_game::read::{Game, Sample};
use crate::whole_game::script::Script;

/// A rule about this property was broken or unread at this moment.
#[derive(Clone)]
struct Fault<'a> {
    moment: Moment<'a>,
    property: Property,
    kind: Kind,
}

#[derive(Default)]
pub struct Findings<'a> {
    /// The properties that some turn has shown to hold.
    held: HashSet<Property>,
    /// The fault that each property pays for.
    charges: HashMap<Property, Fault<'a>>,
    /// The faults that would show in other games too, by the properties that their rules are about.
    excuses: HashMap<Property, Fault<'a>>,
    /// The faults that have cut games short, each paired with the script of its game.
    obstacles: Vec<(&'a Script, Fault<'a>)>,
    /// For each game whose fleet is known, whether parts of that fleet may lie out of sight.
    doubts: Vec<bool>,
    /// Each turn in which the program and the rules agreed, with the properties that it concerns.
    pub in_step: Vec<(Moment<'a>, Vec<Property>)>,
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
            if game.fleet.is_some() {
                findings.doubts.push(is_doubtful);
            }
            let opening = Moment {
                rules: sample.rules,
                ways,
                game,
                is_doubtful,
                index: 0,
            };
            match game.record.script.topic {
                BadAnswers | NoCrash => findings.examine_bad_answers(opening),
                _ => findings.examine_game(opening, book.rules),
            }
        }
        let mut plain: Vec<Moment> = findings.in_step.iter().map(|(moment, _)| *moment).collect();
        plain.retain(|moment| moment.script().is_plain);
        for compare in book.comparisons {
            if let Some((finding, moment)) = compare(&plain) {
                findings.weigh(finding, moment, false);
            }
        }
        findings
    }

    fn examine_game(&mut self, opening: Moment<'a>, rules: &[Rule]) {
        let script = opening.script();
        let mut has_evidence = false;
        for index in 0..opening.game.turns.len() {
            let moment = Moment { index, ..opening };
            // A closing turn with a guessed answer is not judged, since other games are played just to try quitting.
            if moment.turn().is_extra && moment.turn().is_guessed {
                return;
            }
            let mut properties = Vec::new();
            for rule in rules {
                let (Rule::Plain(test) | Rule::Gate(test)) = rule;
                let is_a_gate = matches!(rule, Rule::Gate(_));
                let Some(finding) = test(&moment) else {
                    continue;
                };
                properties.push(finding.property);
                match self.weigh(finding, moment, is_a_gate) {
                    None => has_evidence = true,
                    Some(fault) if is_a_gate => return self.obstacles.push((script, fault)),
                    Some(_) => {}
                }
            }
            self.in_step.push((moment, properties));
            if !script.is_plain && has_evidence && moment.game.record.finishes_its_script_in(index)
            {
                self.held.insert(script.topic);
            }
        }
    }

    fn examine_bad_answers(&mut self, opening: Moment<'a>) {
        for (finding, moment) in bad_answers::examine(opening) {
            let property = finding.property;
            // Only the marks tell where a shot has landed, and a game that is lost too early ends by itself.
            let excuse = match property {
                BadAnswers => self.excuses.get(&Marks).cloned(),
                _ if moment.has_broken_down() => None,
                _ => self.excuses.get(&Loss).cloned(),
            };
            let Some(fault) = Fault::of(finding, moment) else {
                self.held.insert(property);
                continue;
            };
            if excuse.is_none() {
                self.charge(property, fault.clone());
            }
            self.obstacles
                .push((moment.script(), excuse.unwrap_or(fault)));
        }
    }

    /// Takes note of a finding. Returns `None` if its rule holds, and else its fault or the earlier one that excuses it.
    fn weigh(
        &mut self,
        finding: Finding,
        moment: Moment<'a>,
        is_a_gate: bool,
    ) -> Option<Fault<'a>> {
        let script = moment.script();
        let property = finding.property;
        let Some(fault) = Fault::of(finding, moment) else {
            if script.is_plain {
                self.held.insert(property);
            }
            return None;
        };
        for needed in fault.needs() {
            if let Some(earlier) = self.excuses.get(&needed) {
                return Some(earlier.clone());
            }
        }
        if fault.would_show_elsewhere(is_a_gate) {
            self.excuses.insert(property, fault.clone());
        }
        let payer = if script.is_plain {
            property
        } else {
            script.topic
        };
        self.charge(payer, fault.clone());
        Some(fault)
    }

    /// A property pays for its first broken rule, or else for its first unread one.
    fn charge(&mut self, payer: Property, fault: Fault<'a>) {
        let first = self.charges.entry(payer).or_insert(fault.clone());
        if first.is_unread() && !fault.is_unread() {
            *first = fault;
        }
    }

    pub fn has_held(&self, property: Property) -> bool {
        self.held.contains(&property)
    }

    pub fn is_charged(&self, property: Property) -> bool {
        self.charges.contains_key(&property)
    }

    /// Whether a rule about it is broken in a way that would show in any game, whichever check has paid.
    pub fn is_broken(&self, property: Property) -> bool {
        self.excuses.contains_key(&property)
    }

    /// The properties that are known to hold.
    pub fn sound(&self) -> Vec<Property> {
        let held = self.held.iter().copied();
        held.filter(|property| !self.is_charged(*property))
            .collect()
    }

    /// A property passes only on evidence.
    pub fn failure(&self, property: Property) -> Option<Failure> {
        match self.charges.get(&property) {
            Some(fault) => Some(fault.failure()),
            None if self.has_held(property) => None,
            None => Some(self.not_tried(property)),
        }
    }

    /// A property that no game has shown fails for whatever was in the way, or else is unread.
    pub fn not_tried(&self, property: Property) -> Failure {
        match self.obstacle(property) {
            Some(fault) => fault.failure().consequence(),
            None => Failure::new(Kind::Unread(Puzzle::NotReached), Vec::new()),
        }
    }

    /// The fault that has kept the property from being tried.
    fn obstacle(&self, property: Property) -> Option<&Fault<'a>> {
        // These three can be tried only on a fleet whose ships are all in sight, since the shots must destroy whole ships.
        if matches!(property, Win | Outcomes | ShipHits) && !self.doubts.contains(&false) {
            if !self.doubts.is_empty() {
                // The cause is among the rules about the fleets.
                return None;
            } else if self.is_charged(CheatMode) {
                return self.charges.get(&CheatMode);
            }
        }
        let topic = if property == FinalSea { Quit } else { property };
        if let Some((_, fault)) = self
            .obstacles
            .iter()
            .find(|(script, _)| script.topic == topic)
        {
            return Some(fault);
        }
        // These are tried only with bad answers that the program is known to refuse.
        if matches!(property, AskAgain | BadColumn) && !self.sound().contains(&NotANumber) {
            return self.charges.get(&NotANumber).or(self.obstacle(NotANumber));
        }
        // A fault that has ended a variation concerns only that variation's topic, so only plain games count here.
        match self.obstacles.iter().find(|(script, _)| script.is_plain) {
            Some((_, fault)) => Some(fault),
            None => self.charges.get(&CheatMode).or(self.charges.get(&Marks)),
        }
    }
}

impl<'a> Fault<'a> {
    /// Returns `None` if the rule holds.
    fn of(finding: Finding, moment: Moment<'a>) -> Option<Fault<'a>> {
        let kind = match finding.fault? {
            // What follows a guess may be the guess's fault.
            Kind::BrokeRule(_) if moment.turn().is_guessed => Kind::Unread(Puzzle::Question),
            kind => kind,
        };
        Some(Fault {
            moment,
            property: finding.property,
            kind,
        })
    }

    fn is_unread(&self) -> bool {
        matches!(self.kind, Kind::Unread(_))
    }

    /// The properties that must work before this fault says anything new.
    fn needs(&self) -> Vec<Property> {
        let moment = self.moment;
        let mut needs = vec![self.property];
        // Where the fleet is hidden, only the marks tell a miss from a hit.
        if moment.game.fleet.is_none() && moment.index > 0 && self.property != FinalSea {
            needs.push(Marks);
        }
        // A variation quits only to come to an end.
        if !moment.script().is_plain && moment.due().ending == Some(Ending::Quit) {
            needs.push(Quit);
        }
        needs
    }

    fn would_show_elsewhere(&self, is_a_gate: bool) -> bool {
        let script = self.moment.script();
        // The first games find out how the program aims, and all later ones allow for that.
        let is_allowed_for = script.topic == Aim && self.property == Aim;
        // If a variation cannot go on, the cause is its own topic, which other games do not try.
        let is_a_stumble = !script.is_plain && is_a_gate;
        !(self.is_unread() || is_allowed_for || is_a_stumble)
    }

    fn failure(&self) -> Failure {
        let game = self.moment.game;
        if self.property == Flush {
            // The record has each prompt where it belongs, so its screen would show nothing wrong.
            let mut failure = Failure::new(self.kind.clone(), Vec::new());
            let how = " in a terminal: it waits while its prompt is still held back";
            failure.shown_by = Some(evidence::by_hand(&game.record, how));
            return failure;
        }
        evidence::in_turn(game, self.moment.index, self.kind.clone())
    }
}
