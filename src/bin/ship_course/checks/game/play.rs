//! Runs the play checks in order, and remembers what they found, so that one mistake costs once.

use std::io;
use std::rc::Rc;

use ship_sinking::game::{COLUMNS, ROWS};

use super::examiner::{Examiner, SEEDS};
use super::facts::Fact;
use super::fleet::Fleet;
use super::logs::Log;
use super::pieces::{Kind, Piece};
use super::play_checks::{Compare, PLAY_CHECKS, PlayCheck};
use super::scripts::{Moves, Script, cheat};
use super::survey::{Seeding, Survey};
use super::trial::{Difference, Trial};
use super::wording;
use crate::checks::{Failure, explain};
use crate::run::End;
use crate::text;

pub struct Referee<'a, 'b> {
    examiner: &'a mut Examiner<'b>,
    /// The fleets to play on, with their seeds.
    fleets: Vec<(u32, Fleet)>,
    may_drift: bool,
    /// Whether the program takes the column for the row. Then the scripts type them so.
    swapped: bool,
    passed: usize,
    failed: Vec<&'static str>,
    /// Facts that a check has found right, and those that one has found wrong.
    proven: Vec<Fact>,
    broken: Vec<Fact>,
    trials: Vec<Rc<Trial>>,
}

impl<'a, 'b> Referee<'a, 'b> {
    pub fn new(
        examiner: &'a mut Examiner<'b>,
        survey: &Survey,
        checks: &[&PlayCheck],
    ) -> io::Result<Self> {
        let seeds = survey.sightings.iter().map(|sighting| sighting.seed);
        let mut fleets: Vec<(u32, Fleet)> = seeds.zip(survey.fleets().cloned()).collect();
        let may_overlap = survey.has_misshapen_ships();
        fleets.sort_by_cached_key(|(_, fleet)| fleet.doubts(may_overlap));
        // A doubtful fleet is worse than playing on the best one twice.
        let best = fleets.first().map(|(_, fleet)| fleet.doubts(may_overlap));
        fleets.retain(|(_, fleet)| Some(fleet.doubts(may_overlap)) == best);

        let may_drift = survey.seeding == Seeding::Changes;
        let mut referee = Referee {
            examiner,
            fleets,
            may_drift,
            swapped: false,
            passed: 0,
            failed: if may_drift { vec!["seed"] } else { Vec::new() },
            proven: Vec::new(),
            broken: Vec::new(),
            trials: Vec::new(),
        };
        if referee.fleets.is_empty() {
            referee.fleets.push((SEEDS[0], stand_in()));
        } else if !checks.is_empty() {
            let scripts = checks.iter().flat_map(|check| check.scripts);
            let mut games: Vec<_> = scripts.map(|script| referee.game(script, false)).collect();
            games.sort();
            games.dedup();
            referee.examiner.prepare(games)?;
        }
        Ok(referee)
    }

    pub fn judge(&mut self, play: &PlayCheck) -> io::Result<Option<Failure>> {
        let failure = match play.compare {
            Compare::Only(facts) => self.compare(play, facts, false)?,
            Compare::Also(facts) => self.compare(play, facts, true)?,
            Compare::EndOfInput => self.end_of_input()?,
            Compare::SameAsSmall => self.capital_letters(play)?,
            Compare::Wording => self.wording(play)?,
            Compare::Terminal => self.terminal()?,
        };
        match &failure {
            None => self.passed += 1,
            Some(_) => self.failed.push(play.check.name),
        }
        if failure.is_some() && play.check.name == "row-then-column" {
            self.swapped = true;
            let trial = self.trial(&cheat(Moves::Lopsided))?;
            self.swapped = Fact::Outcomes.compare(&trial).is_ok();
        }
        Ok(failure)
    }

    fn compare(
        &mut self,
        play: &PlayCheck,
        own: &[Fact],
        with_proven: bool,
    ) -> io::Result<Option<Failure>> {
        let mut facts = own.to_vec();
        if with_proven {
            // What has cost points before is not charged again.
            facts.retain(|fact| !self.broken.contains(fact));
            facts.insert(0, Fact::Outcomes);
            facts.extend(self.trusted());
        }
        let trials = self.trials(play)?;
        let Some(first) = trials.first() else {
            return Ok(Some(Failure::new(
                "not tried, since it builds on a check that fails",
                "",
            )));
        };
        let mut found = 0;
        for (index, trial) in trials.iter().enumerate() {
            let mut differences = Vec::new();
            for &fact in facts.iter().chain((index == 0).then_some(&Fact::Outcomes)) {
                match fact.compare(trial) {
                    Ok(count) if facts.contains(&fact) => {
                        found += count + usize::from(trial.has_drifted)
                    }
                    Ok(_) => {}
                    Err(difference) => differences.push((fact, difference)),
                }
            }
            // Within a turn, the sea comes first.
            differences.sort_by_key(|(fact, difference)| (difference.part, *fact != Fact::Marks));
            if let Some((fact, difference)) = differences.first() {
                // A game that has gone astray says nothing about the other facts.
                let has_strayed = differences.iter().any(|(fact, _)| *fact == Fact::Outcomes);
                match (with_proven, has_strayed) {
                    (false, _) => self.broken.extend(own),
                    (true, false) => self.broken.push(*fact),
                    (true, true) => {}
                }
                return Ok(Some(trial.explain(difference, self.examiner)));
            }
        }
        if found == 0 {
            let difference = Difference {
                part: first.in_step + 1,
                summary: "no game gets far enough to show it",
            };
            return Ok(Some(first.explain(&difference, self.examiner)));
        }
        self.proven.extend(own);
        Ok(None)
    }

    /// The facts that are right as far as any check has seen.
    fn trusted(&self) -> Vec<Fact> {
        let mut facts = self.proven.clone();
        facts.retain(|fact| !self.broken.contains(fact));
        facts
    }

    fn game(&self, script: &Script, swapped: bool) -> (u32, String) {
        let (seed, fleet) = &self.fleets[script.fleet % self.fleets.len()];
        (*seed, script.input(fleet, swapped))
    }

    fn trials(&mut self, play: &PlayCheck) -> io::Result<Vec<Rc<Trial>>> {
        let scripts: Vec<_> = play
            .scripts
            .iter()
            .filter(|script| {
                !script
                    .after
                    .split(' ')
                    .any(|name| self.failed.contains(&name))
            })
            .collect();
        scripts
            .into_iter()
            .map(|script| self.trial(script))
            .collect()
    }

    fn trial(&mut self, script: &Script) -> io::Result<Rc<Trial>> {
        let ((seed, typed), (_, meant)) =
            (self.game(script, self.swapped), self.game(script, false));
        if let Some(trial) = self
            .trials
            .iter()
            .find(|trial| (trial.seed, &trial.input, &trial.meant) == (seed, &typed, &meant))
        {
            return Ok(trial.clone());
        }
        let run = self.examiner.run(seed, &typed)?;
        let (_, fleet) = &self.fleets[script.fleet % self.fleets.len()];
        let trial = Rc::new(Trial::new(seed, typed, meant, run, fleet, self.may_drift)?);
        self.trials.push(trial.clone());
        Ok(trial)
    }

    fn wording(&mut self, play: &PlayCheck) -> io::Result<Option<Failure>> {
        let trials = self.trials(play)?;
        let trials: Vec<&Trial> = trials.iter().map(Rc::as_ref).collect();
        let earlier = PLAY_CHECKS
            .iter()
            .position(|other| other.check.name == play.check.name);
        let is_flawless = Some(self.passed) == earlier
            && trials
                .iter()
                .all(|trial| trial.fleet.ships.len() == ship_sinking::game::SHIPS);
        let fault = match wording::compare(&trials, &self.trusted()) {
            Ok(false) => {
                return Ok(Some(Failure::new(
                    "not tried, since most texts are not printed yet",
                    "",
                )));
            }
            Ok(true) if is_flawless => self
                .trials
                .iter()
                .find_map(|trial| Some((trial.as_ref(), wording::compare_whole(trial)?))),
            Ok(true) => None,
            Err(fault) => Some(fault),
        };
        Ok(fault.map(|(trial, difference)| trial.explain(&difference, self.examiner)))
    }

    fn end_of_input(&mut self) -> io::Result<Option<Failure>> {
        for input in ["n\n", "n\n4\n", "y\n4\n4\n", "n\n10\n", ""] {
            let game = (self.fleets[0].0, input.to_string());
            let summary = "the end of input is not taken for q";
            if let Some(failure) = self.same_output(game, &format!("{input}q\nq\nq\n"), summary)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn capital_letters(&mut self, play: &PlayCheck) -> io::Result<Option<Failure>> {
        for script in play.scripts {
            let game = self.game(script, self.swapped);
            let small = game.1.to_lowercase();
            if let Some(failure) =
                self.same_output(game, &small, "a capital letter is not understood")?
            {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// The program is its own model here, so none of its other mistakes shows.
    fn same_output(
        &mut self,
        (seed, input): (u32, String),
        model: &str,
        summary: &str,
    ) -> io::Result<Option<Failure>> {
        let (run, model_run) = (
            self.examiner.run(seed, &input)?,
            self.examiner.run(seed, model)?,
        );
        let (log, model_log) = (Log::parse(&run.output), Log::parse(&model_run.output));
        if model_log.ending().is_none() && model_log.seas().count() < 2 {
            return Ok(Some(Failure::new("not tried, since no game ends yet", "")));
        }
        let texts = |log: &Log| -> Vec<String> {
            // Of a fleet that changes from run to run, only whether it shows can be compared.
            let text = |piece: &Piece| match piece.kind {
                Kind::Sea if self.may_drift => {
                    Some(piece.text.contains(char::is_uppercase).to_string())
                }
                kind if self.may_drift && kind.is_report() => None,
                Kind::Unknown => Some(piece.text.to_lowercase()),
                _ => Some(piece.text.clone()),
            };
            log.pieces().filter_map(text).collect()
        };
        if texts(&log) == texts(&model_log) && run.end == model_run.end {
            return Ok(None);
        }
        let actual = log.shown(&input).concat();
        let difference = explain::difference(&model_log.shown(&input).concat(), &actual, run.end);
        let again = self.examiner.again(seed, &input);
        Ok(Some(explain::failure(
            &run,
            summary,
            &difference,
            &again,
            actual,
        )))
    }

    fn terminal(&mut self) -> io::Result<Option<Failure>> {
        // The program's own prompts, however it spells them.
        let trial = self.trial(&cheat(Moves::Misses))?;
        let prompts = trial.actual.pieces().filter(|piece| piece.kind.is_prompt());
        let mut prompts: Vec<&str> = prompts.map(|piece| piece.text.trim()).collect();
        prompts.dedup();
        let talk: Vec<(&str, &str)> = prompts.into_iter().zip(["n", "4", "4", "q"]).collect();
        if talk.len() < 3 {
            return Ok(Some(Failure::new(
                "not tried, since the prompts are not printed yet",
                "",
            )));
        }
        let Some(run) = self.examiner.converse(trial.seed, &talk)? else {
            return Ok(None);
        };
        // On a terminal, chatter on standard error counts as output. It must cost nothing.
        let has_shown = matches!(run.end, End::Stopped | End::TooMuchOutput);
        let title = "The program waits for an answer, but the terminal ends like this:";
        let screen = explain::last_lines(title, &text::tidy(&run.output), 15);
        let command = self.examiner.command(trial.seed);
        let detail = format!("{screen}To see it again, run this in a terminal:\n\n    {command}\n");
        Ok((!has_shown).then(|| Failure::new("a prompt does not show in time", detail)))
    }
}

/// Some fleet, for the checks that need none of the program's.
fn stand_in() -> Fleet {
    let mut cells = vec![vec!['.'; COLUMNS]; ROWS];
    cells[0][..2].fill('A');
    let sea = Piece {
        kind: Kind::Sea,
        text: String::new(),
        cells,
    };
    Fleet::read(&sea).expect("it has a ship")
}
