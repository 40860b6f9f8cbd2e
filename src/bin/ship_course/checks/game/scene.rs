//! Shows a student where a game went wrong, and how to see it again.

use ship_sinking::sea::Outcome;

use super::record::{self, Game};
use super::wording;
use crate::assignments::{Property, Rules};
use crate::checks::explain;
use crate::model::{Cause, Failure};
use crate::run::{End, Program};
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
    if property == Property::Flush {
        let command = command(program, game);
        let detail = format!(
            "The program waits while its prompt is still held back. To see it, run `{command}` in a terminal."
        );
        return Failure::new(summary, text::wrapped(&detail));
    }
    let span = game.turns[turn].exchanges.clone();
    let situation = text::wrapped(&situation(game, turn));
    let again = again(program, game, span.end);
    let log = brief(&game.log(span.clone()), property, rules);
    if game.ends_in(turn) && explain::has_broken_down(program, &game.run) {
        let detail =
            situation + &screen(&brief(&game.log(span), Property::NoCrash, rules)) + &again;
        return explain::failure(program, &game.run, summary, &detail, game.whole_log());
    }
    let reference = wording::reference_exchanges(game, rules);
    let expected = reference.map(|all| brief(&record::log(&all, span), property, rules));
    let difference = expected.map(|expected| explain::difference(&expected, &log));
    let difference = difference.filter(|difference| !difference.is_empty());
    let has_given_up = game.ends_in(turn) && game.run.end != End::Exited(0);
    let errors = has_given_up.then(|| explain::errors(&game.run));
    let shown = difference.clone().unwrap_or_else(|| screen(&log));
    Failure {
        cause: Cause::Mistake(difference.unwrap_or(summary.into())),
        log: game.whole_log(),
        ..Failure::new(
            summary,
            situation + &shown + &errors.unwrap_or_default() + &again,
        )
    }
}

/// A fault in the words is easier to see without the sea.
fn brief(log: &str, property: Property, rules: &Rules) -> String {
    use Property::*;
    match property {
        Sea | CheatMode | PlayMode | Aim | Marks | FinalSea => text::tidy(log),
        _ => text::tidy(&Reply::read(log, rules.columns).lines.join("\n")),
    }
}

fn screen(log: &str) -> String {
    if log.is_empty() {
        return "It has printed nothing.\n\n".into();
    }
    explain::excerpt("The screen shows:", log, MOST_LINES)
}

/// The failure for a fault of the fleets. `game` is a start that shows it, one of `count`.
pub fn in_fleets(
    program: &Program,
    rules: &Rules,
    game: &Game,
    count: usize,
    summary: &str,
) -> Failure {
    let Some(fleet) = game.whole_fleet(rules) else {
        let failure = in_turn(program, rules, game, 0, Property::Sea, summary);
        let detail = format!(
            "{}Other starts work, so you may need several tries.\n",
            failure.detail
        );
        return Failure { detail, ..failure };
    };
    let title = match count {
        1 => "This is the fleet:".into(),
        _ => format!("The checks looked at {count} fleets. This is one:"),
    };
    let sea = explain::excerpt(&title, &fleet.sea.text, MOST_LINES);
    let log = game.whole_log();
    Failure {
        log,
        ..Failure::new(summary, sea + &again(program, game, 2))
    }
}

/// The failure for a seed that has given two fleets.
pub fn with_two_fleets(program: &Program, game: &Game) -> Failure {
    let sentence = format!(
        "To see it, run `{}` twice, and compare the seas in cheat mode.",
        command(program, game)
    );
    Failure::new(
        "the same seed gives different fleets",
        text::wrapped(&sentence),
    )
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
    let mut words: Vec<String> = typed.map(|line| text::quoted(line)).collect();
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

/// The failure for a program that shows no sea, so that nothing else can be tried.
pub fn without_a_sea(program: &Program, rules: &Rules, game: &Game) -> Failure {
    let failure = in_turn(program, rules, game, 0, Property::Sea, silence(game));
    let advice = (failure.cause != Cause::Unwritten).then(|| first_steps(rules));
    Failure { advice, ..failure }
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

pub fn seeding_advice(rules: &Rules) -> &'static str {
    if rules.is_our_handout {
        "Each seed must give its own fleet. Seed your generator once, with the number after --seed."
    } else {
        "Each start must give a new fleet. Seed your generator once, and not with a fixed number. In C, call srand(time(NULL))."
    }
}

fn first_steps(rules: &Rules) -> String {
    let start = if rules.is_our_handout {
        "with two arguments, --seed and a number"
    } else {
        "without arguments"
    };
    format!(
        "Your program is started {start}. It must run its main, ask for the mode, read the answer, \
         and print the sea with each row behind its number. Nothing else can be checked before that works."
    )
}
