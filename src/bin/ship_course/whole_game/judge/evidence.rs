//! Gathers the evidence of where a game went wrong, and how to see it again.

use ship_sinking::game::Ending;
use ship_sinking::sea::Outcome;

use crate::course::Property::EndOfInput;
use crate::course::Rules;
use crate::files::text;
use crate::model::{End, Evidence, Failure, Kind, Puzzle, Replay};
use crate::run::breakdown;
use crate::whole_game::read::{Game, Reply};
use crate::whole_game::record::Record;

/// A program that prints this many different lines and still waits may have a menu that was not understood.
const LINES_OF_A_MENU: usize = 4;

/// The failure of a rule in one turn, with that turn's screen. A crash there says more than the rule.
pub fn in_turn(game: &Game, turn: usize, kind: Kind) -> Failure {
    let record = &game.record;
    let mut failure = Failure::new(kind, Vec::new());
    if record.ends_in(turn) && record.end != End::Exited(0) {
        let errors = record.exchanges.last().map_or("", |last| &last.errors);
        match &record.breakdown {
            Some(breakdown) if !failure.is_unread() => failure = breakdown.clone(),
            _ => failure.evidence.push(breakdown::standard_error(errors)),
        }
    }
    failure.when = when(game, turn);
    failure
        .evidence
        .push(Evidence::Screen(text::tidy(&record.log(turn))));
    failure.shown_by = Some(again(record, turn));
    failure.log = text::first_lines(&record.whole_log(), 2_000);
    failure
}

/// The failure of a start that shows no fleet, while others do. `share` is such as `3 of 20`.
pub fn in_a_failed_start(game: &Game, share: &str) -> Failure {
    // A start that goes on, but shows no fleet, may only have one more question than the others.
    let kind = if game.record.ends_in(0) || game.opening_sea().is_some() {
        Kind::BrokeRule("some starts show no fleet".into())
    } else {
        Kind::Unread(Puzzle::Sea)
    };
    let mut failure = in_turn(game, 0, kind);
    failure.when += &format!(", on {share} starts");
    failure
}

/// The failure of a program that shows no sea, so that nothing else can be tried.
pub fn without_a_sea(game: &Game, rules: &Rules) -> Failure {
    let record = &game.record;
    let screen = Reply::read(&record.log(0), game.layout);
    let mut lines: Vec<&str> = screen.words().collect();
    lines.sort();
    lines.dedup();
    let may_be_a_sea = screen.sea.is_some() || screen.may_hide_a_sea(rules);
    let may_be_a_menu = !record.ends_in(0) && lines.len() >= LINES_OF_A_MENU;
    if (may_be_a_sea && record.breakdown.is_none()) || may_be_a_menu {
        return in_turn(game, 0, Kind::Unread(Puzzle::Sea));
    }
    let is_silent = record.exchanges[0].reply.trim().is_empty();
    let seen = match (record.ends_in(0), record.turns[0].is_cut_short, is_silent) {
        (true, true, true) => "the program ends without printing anything",
        (true, true, false) => "the program ends without waiting for an answer",
        (true, false, _) => "the program ends without showing a sea",
        (false, _, true) => "the program waits without asking anything",
        (false, _, false) => "no sea shows after the mode is chosen",
    };
    let mut failure = in_turn(game, 0, Kind::BrokeRule(seen.into()));
    let hint = "Nothing else can be checked until the program asks for the mode, reads the answer, and prints the sea.";
    failure.evidence.push(Evidence::Hint(hint.into()));
    failure
}

/// How the game stands in this turn, by the rules.
fn when(game: &Game, turn: usize) -> String {
    let due = &game.turns[turn].due;
    let Some(planned) = &game.record.turns[turn].planned else {
        return "at the start of a game".into();
    };
    let effect = match due.outcome {
        _ if game.record.ends_input_in(turn) => return "at the end of the input".into(),
        _ if !planned.is_shot() => {
            return format!(
                "where the player quits after {}",
                text::counted(due.shots, "shot")
            );
        }
        _ if game.record.bad_answers_in(turn) > 0 => return "in a turn with a bad answer".into(),
        _ if due.ending == Some(Ending::Won) => {
            format!(
                "destroys the last ship, after {} missed",
                text::counted(due.misses, "shot")
            )
        }
        Some(Outcome::Miss) => format!("is miss {}", due.misses),
        Some(Outcome::Repeat) => "repeats an earlier one".into(),
        Some(Outcome::Hit { ship, hits }) => format!("is hit {hits} on ship {ship}"),
        Some(Outcome::Destroyed { ship, .. }) => format!("destroys ship {ship}"),
        None => "may hit a hidden ship".into(),
    };
    format!("at shot {}, which {effect}", due.shots)
}

/// `how` is the end of a sentence that tells the student to run their program.
pub fn by_hand(record: &Record, how: &str) -> Replay {
    Replay::ByHand(format!("To see it again, run `{}`{how}.", record.command))
}

/// How to repeat a game up to the end of this turn. Without a seed, the shots must be aimed anew.
pub fn again(record: &Record, turn: usize) -> Replay {
    if record.exchanges.len() == 1 {
        return by_hand(record, "");
    }
    if !record.follows_seed {
        let how = match record.mode_answer() {
            Some(mode) if turn > 0 => {
                format!(", answer `{mode}` for the mode, and play up to a turn like this one")
            }
            Some(mode) => format!(", and answer `{mode}` for the mode"),
            None => " and press Ctrl-D".into(),
        };
        return by_hand(record, &how);
    }
    let mut lines = record.typed_until(turn);
    // A spare q keeps a program that goes on from the end of input, unless that is the point.
    if !record.ends_in(turn) && record.script.topic != EndOfInput {
        lines.push("q".into());
    }
    let command = record.command.clone();
    Replay::Answers { command, lines }
}
