//! Shows a student where a game went wrong, and how to see it again.

use ship_sinking::sea::Outcome;

use super::record::{self, Game};
use super::rules::{Property, Rules};
use super::wording;
use crate::checks::explain;
use crate::model::{Cause, Failure};
use crate::run::{End, Program, Run};
use crate::text;
use crate::transcript::Reply;

/// Enough for a sea with its prompts and its report.
const MOST_LINES: usize = 18;

/// The failure for a fault in one turn.
pub fn in_turn(
    program: &Program,
    rules: &Rules,
    game: &Game,
    turn: usize,
    property: Property,
    summary: &str,
) -> Failure {
    use Property::*;
    let span = game.turns[turn].exchanges.clone();
    let has_broken_down = game.ends_in(turn) && explain::has_broken_down(program, &game.run);
    let mut log = game.log(span.clone());
    let reference = wording::reference_exchanges(game, rules)
        .filter(|_| rules.is_our_handout && !has_broken_down);
    // A fault in the words is easier to see without the sea.
    let needs_sea = matches!(
        property,
        Sea | CheatMode | PlayMode | Aim | Marks | FinalSea
    ) && !has_broken_down;
    let brief = |log: String| {
        if needs_sea {
            log
        } else {
            Reply::read(&log, rules.columns).lines.join("\n")
        }
    };
    log = text::tidy(&brief(log));
    let expected = reference.map(|all| text::tidy(&brief(record::log(&all, span.clone()))));
    let expected = expected.filter(|expected| *expected != log && property != Flush);
    let is_compared = expected.is_some();
    let shown = match expected {
        _ if property == Flush => {
            "The program waits for an answer while its prompt is still held back.\n\n".into()
        }
        Some(expected) => explain::difference(&expected, &log),
        None if log.is_empty() => "It has printed nothing.\n\n".into(),
        None => explain::excerpt("The screen shows:", &log, MOST_LINES),
    };
    let detail = format!("{}{shown}", text::wrapped(&situation(game, turn)));
    let running = Run {
        output: String::new(),
        errors: String::new(),
        end: End::Stopped,
    };
    let run = if has_broken_down { &game.run } else { &running };
    let again = match property {
        Flush => text::wrapped(&format!(
            "To see it again, run `{}` in a terminal.",
            command(program, game)
        )),
        _ => again(program, game, span.end),
    };
    let mut failure = explain::failure(program, run, summary, &(detail + &again), game.whole_log());
    if is_compared {
        failure.cause = Cause::Mistake(shown);
    }
    failure
}

/// The failure for a fault of the fleets. `game` is a start that shows it, one of `count`.
pub fn in_fleets(
    program: &Program,
    rules: &Rules,
    game: &Game,
    count: usize,
    summary: &str,
) -> Failure {
    let Some(fleet) = game
        .shown_fleet()
        .filter(|fleet| !game.ends_in(0) || fleet.sea.size() == rules.size())
    else {
        let failure = in_turn(program, rules, game, 0, Property::Sea, summary);
        let detail = format!(
            "{}Other starts work, so you may need several tries.\n",
            failure.detail
        );
        return Failure { detail, ..failure };
    };
    let title = format!(
        "The checks looked at {}. This is one:",
        text::counted(count, "fleet")
    );
    let sea = explain::excerpt(&title, &fleet.sea.text, MOST_LINES);
    let log = game.whole_log();
    Failure {
        log,
        ..Failure::new(summary, sea + &again(program, game, 2))
    }
}

/// The failure for a seed that has given two fleets.
pub fn with_two_fleets(program: &Program, game: &Game, summary: &str) -> Failure {
    let sentence = format!(
        "To see it, run `{}` twice, and compare the seas in cheat mode.",
        command(program, game)
    );
    Failure::new(summary, text::wrapped(&sentence))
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
    let seed = game.seed.map(|seed| format!(" --seed {seed}"));
    format!("{}{}", program.shown, seed.unwrap_or_default())
}

/// How to repeat a game's first exchanges. Without a seed, the shots must be aimed anew.
pub fn again(program: &Program, game: &Game, exchanges: usize) -> String {
    let typed = game
        .exchanges
        .iter()
        .take(exchanges)
        .flat_map(|exchange| &exchange.typed);
    if !game.follows_seed {
        let (command, recipe) = (command(program, game), game.script.recipe);
        let sentence = match game.mode_answer() {
            None if game.exchanges.len() == 1 => format!("To see it again, run `{command}`."),
            None => format!("To see it again, run `{command}` and press Ctrl-D."),
            Some(mode) => format!(
                "To see it again, run `{command}`, answer `{mode}` for the mode, and {recipe}."
            ),
        };
        return text::wrapped(&sentence);
    }
    let quoted = |line: &String| shlex::try_quote(line).map_or(String::new(), String::from);
    let mut words: Vec<String> = typed.map(quoted).collect();
    if words.is_empty() && game.exchanges.len() == 1 {
        return format!("To see it again, run:\n\n    {}\n", command(program, game));
    }
    // A spare q keeps a program that goes on from the end of input, unless that is the point.
    let goes_on = exchanges < game.exchanges.len() || game.run.end == End::Stopped;
    let is_spared = goes_on && game.script.topic != Property::EndOfInput;
    words.extend(is_spared.then(|| "q".into()));
    let printf = match words.join(" ") {
        words if words.is_empty() => "printf ''".into(),
        words => format!("printf '%s\\n' {words}"),
    };
    format!(
        "To see it again, type these answers, or run:\n\n    {printf} | {}\n",
        command(program, game)
    )
}
