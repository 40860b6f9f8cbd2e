//! Gathers the evidence of where a game went wrong, and how to see it again.

use ship_sinking::sea::Outcome;

use super::record::{self, Game};
use super::wording;
use crate::assignments::{Property, Rules};
use crate::checks::breakdown;
use crate::model::{End, Evidence, Failure, Kind, Replay};
use crate::run::Program;
use crate::text;
use crate::transcript::Reply;

/// The failure for a fault in one turn.
pub fn in_turn(
    program: &Program,
    rules: &Rules,
    game: &Game,
    turn: usize,
    property: Property,
    summary: &str,
) -> Failure {
    let mut failure = Failure::new(Kind::BrokeRule(summary.into()), Vec::new());
    if property == Property::Flush {
        let how = " in a terminal: it waits while its prompt is still held back";
        failure.shown_by = Some(by_hand(program, game, how));
        return failure;
    }
    let span = game.turns[turn].exchanges.clone();
    let mut evidence = vec![Evidence::Situation(situation(game, turn))];
    if game.ends_in(turn) && breakdown::has_happened(program, &game.run) {
        failure = breakdown::of(program, &game.run).unwrap_or(failure);
        let log = brief(&game.log(span.clone()), Property::NoCrash, rules);
        evidence.push(Evidence::Screen(log));
    } else {
        let actual = brief(&game.log(span.clone()), property, rules);
        let reference = wording::reference_exchanges(game, rules);
        match reference.map(|all| brief(&record::log(&all, span.clone()), property, rules)) {
            Some(expected) if expected != actual => {
                evidence.push(Evidence::Logs { expected, actual })
            }
            _ => evidence.push(Evidence::Screen(actual)),
        }
        if game.ends_in(turn) && game.run.end != End::Exited(0) {
            evidence.push(breakdown::standard_error(&game.run));
        }
    }
    failure.evidence.extend(evidence);
    failure.shown_by = Some(again(program, game, span.end));
    failure.log = text::first_lines(&game.whole_log(), 2_000);
    failure
}

/// A fault in the words is easier to see without the sea.
fn brief(log: &str, property: Property, rules: &Rules) -> String {
    use Property::*;
    match property {
        Sea | CheatMode | PlayMode | Aim | Marks | FinalSea => text::tidy(log),
        _ => text::tidy(&Reply::read(log, rules.columns).lines.join("\n")),
    }
}

/// The failure for a fault of the fleets. `game` is a start that shows it, one `among` so many.
pub fn in_fleets(
    program: &Program,
    rules: &Rules,
    game: &Game,
    among: usize,
    summary: &str,
) -> Failure {
    let Some(fleet) = game.whole_fleet(rules) else {
        let mut failure = in_turn(program, rules, game, 0, Property::Sea, summary);
        let sentence = "Other starts work, so you may need several tries.";
        failure.evidence.push(Evidence::Situation(sentence.into()));
        return failure;
    };
    let sea = fleet.sea.text;
    let evidence = vec![Evidence::Fleet { sea, among }];
    let mut failure = Failure::new(Kind::BrokeRule(summary.into()), evidence);
    failure.shown_by = Some(again(program, game, 2));
    failure.log = game.whole_log();
    failure
}

/// The failure for a seed that has given two fleets.
pub fn with_two_fleets(program: &Program, game: &Game) -> Failure {
    let kind = Kind::BrokeRule("the same seed gives different fleets".into());
    let mut failure = Failure::new(kind, Vec::new());
    let how = " twice, and compare the seas in cheat mode";
    failure.shown_by = Some(by_hand(program, game, how));
    failure
}

fn situation(game: &Game, index: usize) -> String {
    let due = &game.turns[index].due;
    let shot = match due.outcome {
        _ if index == 0 => return "This is at the start of a game.".into(),
        _ if game.turns[index].target().is_none() => {
            return format!("This is after {}.", text::counted(due.shots, "shot"));
        }
        _ if game.turns[index].has_bad_answer() => {
            return "This turn has a bad answer, and then good ones.".into();
        }
        Some(Outcome::Miss) => format!(", which is miss {}", due.misses),
        Some(Outcome::Repeat) => ", at a cell that was fired at before".into(),
        Some(Outcome::Hit { ship, hits }) => format!(", which is hit {hits} on ship {ship}"),
        Some(Outcome::Destroyed { ship, .. }) => format!(", which destroys ship {ship}"),
        None => String::new(),
    };
    format!("This is shot {}{shot}.", due.shots)
}

fn command(program: &Program, game: &Game) -> String {
    match game.seed {
        Some(seed) => format!("{} --seed {seed}", program.shown),
        None => program.shown.trim_end_matches(" --").into(),
    }
}

fn by_hand(program: &Program, game: &Game, how: &str) -> Replay {
    Replay::ByHand {
        command: command(program, game),
        how: how.into(),
    }
}

/// How to repeat a game's first exchanges. Without a seed, the shots must be aimed anew.
pub fn again(program: &Program, game: &Game, exchanges: usize) -> Replay {
    if game.exchanges.len() == 1 {
        return by_hand(program, game, "");
    }
    if !game.follows_seed {
        let recipe = game.script.recipe;
        let how = match game.mode_answer() {
            Some(mode) => format!(", answer `{mode}` for the mode, and {recipe}"),
            None => " and press Ctrl-D".into(),
        };
        return by_hand(program, game, &how);
    }
    let first = game.exchanges.iter().take(exchanges);
    let mut lines: Vec<String> = first.flat_map(|exchange| exchange.typed.clone()).collect();
    // A spare q keeps a program that goes on from the end of input, unless that is the point.
    let goes_on = exchanges < game.exchanges.len() || game.run.end == End::Stopped;
    if goes_on && game.script.topic != Property::EndOfInput {
        lines.push("q".into());
    }
    let command = command(program, game);
    Replay::Answers { command, lines }
}

/// The failure for a program that shows no sea, so that nothing else can be tried.
pub fn without_a_sea(program: &Program, rules: &Rules, game: &Game) -> Failure {
    let mut failure = in_turn(program, rules, game, 0, Property::Sea, silence(game));
    if failure.kind != Kind::Unwritten {
        let has_seed = rules.is_our_handout;
        failure.evidence.push(Evidence::NoSea { has_seed });
    }
    failure
}

/// What a program does in place of showing a sea.
fn silence(game: &Game) -> &'static str {
    let is_silent = game.exchanges[0].reply.trim().is_empty();
    match (is_silent, game.ends_in(0)) {
        (true, true) if game.exchanges.len() == 1 => "the program ends without printing anything",
        (true, false) => "the program waits without asking anything",
        _ if game.turns[0].is_cut_short => "the program ends without waiting for an answer",
        (_, true) => "the program ends without showing a sea",
        (false, false) => "no sea shows after the mode is chosen",
    }
}
