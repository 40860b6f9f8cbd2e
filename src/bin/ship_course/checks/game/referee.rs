//! Charges each fault to one property, so that one mistake costs once.

use std::collections::{HashMap, HashSet};

use ship_sinking::game::Ending;

use super::record::Game;
use super::turns::{Fault, Finding, Moment, Ways};
use super::{scene, wording};
use crate::assignments::Property::{self, *};
use crate::assignments::Rules;
use crate::checks::breakdown;
use crate::model::{Failure, Kind};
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
        if let Some(earlier) = self.excuse(game, turn, property) {
            return is_final.then(|| earlier.clone());
        }
        let failure = self.scene(game, turn, property, &summary);
        // In its own words, a game need only survive a bad answer, and let the next shot land.
        let is_astray = property == Aim && !game.ends_in(turn);
        if script.topic == NoCrash || (script.topic == BadAnswers && !is_astray) {
            return is_final.then_some(failure);
        }
        // A game that goes astray in its own way excuses no other. Nor does a mix-up that the player allows for.
        let is_general = match property {
            Aim => is_final && script.is_plain && script.topic != Aim,
            _ => script.is_plain || !is_final,
        };
        if is_general {
            self.charged.insert(property, failure.clone());
        }
        let culprit = if script.is_plain {
            property
        } else {
            script.topic
        };
        self.failures.entry(culprit).or_insert(failure.clone());
        is_final.then_some(failure)
    }

    /// An earlier failure that explains a fault, and has cost points already.
    fn excuse(&self, game: &Game, turn: usize, property: Property) -> Option<&Failure> {
        // Without the fleet, only the marks tell a miss. After a bad answer, only they tell a shot.
        let is_unsure = game.fleet.is_none() || game.script.topic == BadAnswers;
        let rests_on_marks = is_unsure && turn > 0 && property != FinalSea;
        let rests_on_quit =
            !game.script.is_plain && game.turns[turn].due.ending == Some(Ending::Quit);
        let suspects = [
            (property, true),
            (Marks, rests_on_marks),
            (Quit, rests_on_quit),
        ];
        let mut suspects = suspects.into_iter().filter(|(_, applies)| *applies);
        suspects.find_map(|(suspect, _)| self.charged.get(&suspect))
    }

    /// `in_step` is how many turns went by the rules. After those, a game may well be lost.
    fn watch_for_a_crash(&mut self, game: &Game, in_step: usize) {
        let last = game.turns.len() - 1;
        if !matches!(game.script.topic, BadAnswers | NoCrash) || last == 0 {
            return;
        }
        self.seen.insert(NoCrash);
        if breakdown::has_happened(self.program, &game.run)
            || (game.ends_in(last) && last == in_step)
        {
            let failure = self.scene(game, last, NoCrash, "a bad answer ends the program");
            self.failures.entry(NoCrash).or_insert(failure);
        }
    }

    /// Compares the texts, once all other properties are known. `is_coloured` tells of a run through a pipe.
    pub fn examine_wording(&mut self, is_coloured: bool) {
        let mut failures = Vec::new();
        for Examined { game, turns } in &self.games {
            if !game.script.is_plain && self.failures.contains_key(&game.script.topic) {
                continue;
            }
            let reference = wording::reference_exchanges(game, self.rules);
            let has_colour = is_coloured && game.has_colour;
            failures.extend(turns.iter().enumerate().find_map(|(turn, properties)| {
                let reference = reference
                    .as_deref()
                    .filter(|_| self.is_comparable(properties));
                let fault = wording::fault(game, turn, reference, self.rules);
                let summary =
                    fault.or(has_colour.then_some("the output has codes for colour or the like"))?;
                let culprit = if game.ends_input_in(turn) {
                    EndOfInput
                } else {
                    Wording
                };
                Some((culprit, self.scene(game, turn, Wording, summary)))
            }));
            // A game with a ship's last hit has printed most of the texts.
            if turns.concat().contains(&Outcomes) {
                self.seen.insert(Wording);
            }
        }
        // Wrong texts are wrong at the end of input too.
        let wording = failures.iter().position(|(culprit, _)| *culprit == Wording);
        self.failures
            .extend(failures.into_iter().nth(wording.unwrap_or(0)));
    }

    /// Whether no other check's mistake can change the texts of a turn that concerns these properties.
    fn is_comparable(&self, properties: &[Property]) -> bool {
        let is_about_texts = |property: &&Property| !matches!(property, Flush | ExitStatus);
        let mut own = properties.iter().filter(is_about_texts);
        let in_any_turn = [Sea, Aim, Loss, Outcomes];
        !own.any(|own| self.charged.contains_key(own))
            && !in_any_turn
                .iter()
                .any(|any| self.failures.contains_key(any))
    }

    fn scene(&self, game: &Game, turn: usize, property: Property, summary: &str) -> Failure {
        scene::in_turn(self.program, self.rules, game, turn, property, summary)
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
        let needs = [CheatMode, Marks, NotANumber, Shapes];
        let obstacle = own.map(|(_, failure)| failure);
        let obstacle = obstacle.or(self.obstacles.first().map(|(_, failure)| failure));
        let obstacle = obstacle.or(needs.iter().find_map(|need| self.failures.get(need)));
        let unseen = || {
            Failure::new(
                Kind::BrokeRule("no game got far enough to show it".into()),
                Vec::new(),
            )
        };
        Some(obstacle.map_or_else(unseen, Failure::consequence))
    }
}
