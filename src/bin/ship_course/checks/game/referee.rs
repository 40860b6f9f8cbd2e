//! Charges each fault to one property, so that one mistake costs once.

use std::collections::{HashMap, HashSet};

use ship_sinking::game::Ending;

use super::record::Game;
use super::rules::{Property, Rules};
use super::turns::{Fault, Finding, Moment, Ways};
use super::{scene, wording};
use crate::model::Failure;
use crate::run::Program;

pub struct Referee<'a> {
    program: &'a Program,
    rules: &'a Rules,
    ways: Ways,
    pub games: Vec<Examined>,
    /// The properties that some turn has shown, and the first failure of each that one has broken.
    seen: HashSet<Property>,
    failures: HashMap<Property, Failure>,
    /// Each property whose fault has cost points somewhere, and that failure.
    charged: HashMap<Property, Failure>,
    /// What cut games short, by their topics.
    obstacles: Vec<(Property, Failure)>,
}

pub struct Examined {
    pub game: Game,
    /// For each turn in which the program and the rules agreed, the properties that it concerns.
    turns: Vec<Vec<Property>>,
}

impl<'a> Referee<'a> {
    pub fn new(program: &'a Program, rules: &'a Rules) -> Referee<'a> {
        Referee {
            program,
            rules,
            ways: Ways::default(),
            games: Vec::new(),
            seen: HashSet::new(),
            failures: HashMap::new(),
            charged: HashMap::new(),
            obstacles: Vec::new(),
        }
    }

    /// Plain games must come first.
    pub fn examine(&mut self, game: Game) {
        let (mut turns, mut obstacle) = (Vec::new(), None);
        for (index, turn) in game.turns.iter().enumerate() {
            let (program, rules, ways) = (self.program, self.rules, &mut self.ways);
            let moment = Moment {
                program,
                rules,
                game: &game,
                index,
                turn,
                ways,
                findings: Vec::new(),
            };
            let findings = moment.examine();
            let properties = findings.iter().map(|finding| finding.property).collect();
            for finding in findings {
                obstacle = self.weigh(&game, index, finding).or(obstacle);
            }
            if obstacle.is_some() {
                break;
            }
            turns.push(properties);
        }
        let is_through = game.turns[turns.len()..].iter().all(|turn| turn.is_extra);
        if !game.script.is_plain && is_through && game.has_tried_its_topic() {
            self.seen.insert(game.script.topic);
        }
        self.watch_for_a_crash(&game, turns.len());
        self.obstacles
            .extend(obstacle.map(|failure| (game.script.topic, failure)));
        self.games.push(Examined { game, turns });
    }

    /// Returns the failure to blame, if the finding ends the game's examination.
    fn weigh(&mut self, game: &Game, turn: usize, finding: Finding) -> Option<Failure> {
        let (property, script) = (finding.property, game.script);
        let Some(Fault { summary, is_final }) = finding.fault else {
            self.seen.extend(script.is_plain.then_some(property));
            return None;
        };
        // Without the fleet, only the marks tell a miss. After a bad answer, only they tell a shot.
        let is_unsure = game.fleet.is_none() || self.is_tried_for_a_crash(game);
        let rests_on_marks = is_unsure && turn > 0 && property != Property::FinalSea;
        let marks = self
            .charged
            .get(&Property::Marks)
            .filter(|_| rests_on_marks);
        if let Some(earlier) = self.charged.get(&property).or(marks) {
            return is_final.then(|| earlier.clone());
        }
        let failure = scene::in_turn(self.program, self.rules, game, turn, property, &summary);
        let culprit = if script.is_plain {
            property
        } else {
            script.topic
        };
        // There, a bad answer need only be survived, and the next shot land.
        let is_astray = property == Property::Aim && !game.ends_in(turn);
        if self.is_tried_for_a_crash(game) && (culprit == Property::NoCrash || !is_astray) {
            return is_final.then_some(failure);
        }
        // A game that goes astray in its own way excuses no other. Nor does a mix-up that the player allows for.
        let is_general = if property == Property::Aim {
            is_final && script.is_plain && script.topic != Property::Aim
        } else {
            script.is_plain || !is_final
        };
        if is_general {
            self.charged.insert(property, failure.clone());
        }
        self.failures.entry(culprit).or_insert(failure.clone());
        is_final.then_some(failure)
    }

    fn is_tried_for_a_crash(&self, game: &Game) -> bool {
        matches!(game.script.topic, Property::BadAnswers | Property::NoCrash)
    }

    /// `in_step` is how many turns went by the rules. After those, a game may well be lost.
    fn watch_for_a_crash(&mut self, game: &Game, in_step: usize) {
        let last = game.turns.len() - 1;
        if !self.is_tried_for_a_crash(game) || last == 0 {
            return;
        }
        self.seen.insert(Property::NoCrash);
        let has_broken_down = crate::checks::explain::has_broken_down(self.program, &game.run);
        if has_broken_down || (game.ends_in(last) && last == in_step) {
            let summary = "a bad answer ends the program";
            let failure = scene::in_turn(
                self.program,
                self.rules,
                game,
                last,
                Property::NoCrash,
                summary,
            );
            self.failures.entry(Property::NoCrash).or_insert(failure);
        }
    }

    /// Compares the texts, once all other properties are known. `is_coloured` tells of a run through a pipe.
    pub fn examine_wording(&mut self, is_coloured: bool) {
        // These change numbers or prompts in the texts of any turn.
        let is_comparable = [Property::Sea, Property::Aim, Property::Loss]
            .iter()
            .all(|own| !self.failures.contains_key(own));
        for Examined { game, turns } in &self.games {
            let topic = game.script.topic;
            if !game.script.is_plain && self.failures.contains_key(&topic) {
                continue;
            }
            let reference =
                wording::reference_exchanges(game, self.rules).filter(|_| is_comparable);
            for (index, properties) in turns.iter().enumerate() {
                let is_excused = properties.iter().any(|own| {
                    *own != Property::Flush
                        && *own != Property::ExitStatus
                        && self.charged.contains_key(own)
                });
                let mut fault =
                    self.wording_fault(game, index, reference.as_deref().filter(|_| !is_excused));
                fault = fault.or((is_coloured && game.has_colour)
                    .then_some("the output has codes for colour or for clearing the screen"));
                let is_at_the_end =
                    topic == Property::EndOfInput && game.turns[index].due.ending.is_some();
                let culprit = if is_at_the_end {
                    topic
                } else {
                    Property::Wording
                };
                if let Some(summary) =
                    fault.filter(|_| !self.failures.contains_key(&Property::Wording))
                {
                    let failure = scene::in_turn(
                        self.program,
                        self.rules,
                        game,
                        index,
                        Property::Wording,
                        summary,
                    );
                    self.failures.entry(culprit).or_insert(failure);
                }
                // By the end of a game that was won or lost, most texts have been printed.
                if matches!(
                    game.turns[index].due.ending,
                    Some(Ending::Won | Ending::Lost)
                ) || game.turns[index].due.shots > 6
                {
                    self.seen.insert(Property::Wording);
                }
            }
        }
    }

    fn wording_fault(
        &self,
        game: &Game,
        turn: usize,
        reference: Option<&[super::record::Exchange]>,
    ) -> Option<&'static str> {
        game.turns[turn].exchanges.clone().find_map(|index| {
            let exchange = &game.exchanges[index];
            let is_last = game.ends_in(turn) && index + 1 == game.exchanges.len();
            // After the end of input, no typed line ends the prompts' lines.
            let is_typed = index == 0 || exchange.typed.is_some();
            let strange =
                wording::strange_text(&exchange.reply, is_last, self.rules).filter(|_| is_typed);
            let differs = |all: &[super::record::Exchange]| {
                !wording::are_equal(&exchange.reply, &all[index].reply, self.rules)
            };
            strange.or(reference
                .is_some_and(differs)
                .then_some("a text differs from the handout"))
        })
    }

    /// The properties that are known to hold.
    pub fn sound(&self) -> Vec<Property> {
        let seen = self.seen.iter().copied();
        seen.filter(|property| !self.failures.contains_key(property))
            .collect()
    }

    /// A property passes only on evidence. Without any, it fails for whatever was in the way.
    pub fn failure(&self, property: Property) -> Option<Failure> {
        if let Some(failure) = self.failures.get(&property) {
            return Some(failure.clone());
        }
        if self.seen.contains(&property) {
            return None;
        }
        let own = self.obstacles.iter().find(|(topic, _)| *topic == property);
        let needs = [
            Property::CheatMode,
            Property::Marks,
            Property::NotANumber,
            Property::Shapes,
        ];
        let obstacle = own.map(|(_, failure)| failure);
        let obstacle = obstacle.or(self.obstacles.first().map(|(_, failure)| failure));
        let obstacle = obstacle.or(needs.iter().find_map(|need| self.failures.get(need)));
        let unseen = || Failure::new("no game got far enough to show it", "");
        Some(obstacle.map_or_else(unseen, Failure::consequence))
    }
}
