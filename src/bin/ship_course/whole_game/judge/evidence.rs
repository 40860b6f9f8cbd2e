//! Gathers the evidence of where a game went wrong, and how to see it again.

use ship_sinking::game::Ending;
use ship_sinking::sea::Outcome;

use super::wording;
use crate::assignments::Property::{self, *};
use crate::run::breakdown;
use crate::whole_game::read::{Game, Reply, Sighting};
use crate::whole_game::record::{self, Record};
use crate::model::{Effect, End, Evidence, Failure, Fault, How, Kind, Puzzle, Replay, Situation};
use crate::rules::Rules;
use crate::text;

/// A program that prints this many different lines and still waits may have a menu that was not understood.
const LINES_OF_A_MENU: usize = 4;

/// The failure of a rule about this `property` in one turn.
pub fn in_turn(game: &Game, turn: usize, rules: &Rules, property: Property, kind: Kind) -> Failure {
    let record = &game.record;
    let mut failure = Failure::new(kind, Vec::new());
    if property == Flush {
        failure.shown_by = Some(by_hand(record, How::InATerminal));
        return failure;
    }
    let mut evidence = vec![Evidence::Situation(situation(game, turn))];
    let log = record.log(turn);
    match &record.breakdown {
        _ if failure.is_unread() => evidence.push(Evidence::Screen(text::tidy(&log))),
        Some(breakdown) if record.ends_in(turn) => {
            failure = breakdown.clone();
            evidence.push(Evidence::Screen(brief(&log, game, NoCrash)));
        }
        _ => {
            let actual = brief(&log, game, property);
            let span = record.turns[turn].exchanges.clone();
            let reference = wording::reference_exchanges(game, rules);
            match reference.map(|all| brief(&record::log(&all, span), game, property)) {
                Some(expected) if expected != actual => {
                    evidence.push(Evidence::Logs { expected, actual })
                }
                _ => evidence.push(Evidence::Screen(actual)),
            }
        }
    }
    if record.ends_in(turn)
        && record.end != End::Exited(0)
        && !failure.is_breakdown()
        && failure.kind != Kind::Unwritten
    {
        let errors = record.exchanges.last().map_or("", |last| &last.errors);
        evidence.push(breakdown::standard_error(errors));
    }
    failure.evidence.extend(evidence);
    failure.shown_by = Some(again(record, turn));
    failure.log = text::first_lines(&record.whole_log(), 2_000);
    failure
}

/// A fault in the words is easier to see without the sea.
fn brief(log: &str, game: &Game, property: Property) -> String {
    match property {
        Sea | CheatMode | PlayMode | Aim | Marks | FinalSea | BadAnswers => text::tidy(log),
        _ => text::tidy(&Reply::read(log, game.layout).lines.join("\n")),
    }
}

/// The failure of a rule about the fleets, which this start shows as one `among` so many.
pub fn in_fleets(sighting: &Sighting, among: usize, rules: &Rules, kind: Kind) -> Option<Failure> {
    let game = sighting.game.as_ref()?;
    let Some(fleet) = &sighting.fleet else {
        return Some(in_a_failed_start(game, rules));
    };
    let mut failure = Failure::new(
        kind,
        vec![Evidence::Fleet {
            sea: fleet.sea.text.clone(),
            among,
        }],
    );
    if failure.kind == Kind::BrokeRule(Fault::SameFleet) {
        failure.evidence.push(Evidence::SameFleet {
            has_seed: game.record.seed.is_some(),
        });
    }
    failure.shown_by = Some(again(&game.record, 0));
    failure.log = game.record.whole_log();
    Some(failure)
}

pub fn in_a_failed_start(game: &Game, rules: &Rules) -> Failure {
    // A start that goes on, but shows no fleet, may only have one more question than the others.
    let is_over = game.record.ends_in(0) || game.opening_sea().is_some();
    let kind = if is_over {
        Kind::BrokeRule(Fault::NoFleet)
    } else {
        Kind::Unread(Puzzle::Sea)
    };
    let mut failure = in_turn(game, 0, rules, Sea, kind);
    failure
        .evidence
        .push(Evidence::Situation(Situation::SomeStarts));
    failure
}

/// The failure of a program that shows no sea, so that nothing else can be tried.
pub fn without_a_sea(game: &Game, rules: &Rules) -> Failure {
    let record = &game.record;
    let is_silent = record.exchanges[0].reply.trim().is_empty();
    let log = record.log(0);
    let mut lines: Vec<&str> = log.lines().filter(|line| !line.trim().is_empty()).collect();
    lines.sort();
    lines.dedup();
    let kind = if Reply::read(&log, game.layout).may_hide_a_sea(rules.rows * rules.columns)
        && record.breakdown.is_none()
    {
        Kind::Unread(Puzzle::Sea)
    } else if record.ends_in(0) {
        Kind::BrokeRule(match record.turns[0].is_cut_short {
            true if is_silent => Fault::EndsSilently,
            true => Fault::EndsWithoutWaiting,
            false => Fault::EndsWithoutASea,
        })
    } else if lines.len() >= LINES_OF_A_MENU {
        Kind::Unread(Puzzle::Sea)
    } else if is_silent {
        Kind::BrokeRule(Fault::WaitsSilently)
    } else {
        Kind::BrokeRule(Fault::NoSeaAfterTheMode)
    };
    let mut failure = in_turn(game, 0, rules, Sea, kind);
    if failure.kind != Kind::Unwritten && !failure.is_unread() {
        failure.evidence.push(Evidence::NoSea {
            has_seed: record.seed.is_some(),
        });
    }
    failure
}

fn situation(game: &Game, turn: usize) -> Situation {
    let due = &game.turns[turn].due;
    let Some(planned) = &game.record.turns[turn].planned else {
        return Situation::Start;
    };
    let effect = match due.outcome {
        _ if !planned.is_shot() => return Situation::AfterShots(due.shots),
        _ if planned.bad_answers() > 0 => return Situation::BadAnswer,
        _ if due.ending == Some(Ending::Won) => Effect::Wins { misses: due.misses },
        Some(Outcome::Miss) => Effect::Miss(due.misses),
        Some(Outcome::Repeat) => Effect::Repeat,
        Some(Outcome::Hit { ship, hits }) => Effect::Hit { ship, hits },
        Some(Outcome::Destroyed { ship, .. }) => Effect::Destroys(ship),
        None => Effect::HiddenHit,
    };
    Situation::Shot(due.shots, effect)
}

pub fn by_hand(record: &Record, how: How) -> Replay {
    Replay::ByHand {
        command: record.command.clone(),
        how,
    }
}

/// How to repeat a game up to the end of this turn. Without a seed, the shots must be aimed anew.
pub fn again(record: &Record, turn: usize) -> Replay {
    if record.exchanges.len() == 1 {
        return by_hand(record, How::Plainly);
    }
    if !record.follows_seed {
        let how = match record.mode_answer() {
            Some(mode) => How::WithMode {
                mode: mode.into(),
                plays_on: turn > 0,
            },
            None => How::EndingTheInput,
        };
        return by_hand(record, how);
    }
    let mut lines = record.typed_until(turn);
    // A spare q keeps a program that goes on from the end of input, unless that is the point.
    if !record.ends_in(turn) && record.script.topic != EndOfInput {
        lines.push("q".into());
    }
    Replay::Answers {
        command: record.command.clone(),
        lines,
    }
}
