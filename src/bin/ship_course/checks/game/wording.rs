//! All that knows our handout's texts. They come from the reference, playing the same game.

use std::collections::HashSet;
use std::io;
use std::sync::LazyLock;

use regex::Regex;
use ship_sinking::game::{self, Ending};
use ship_sinking::sea::{Outcome, Sea};
use ship_sinking::ship::Ship;

use super::record::{Exchange, Game};
use crate::assignments::{CHEAT_LOGS, PLAY_LOGS, Rules};
use crate::reference;
use crate::transcript::{Reply, SEA, report};

static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(Hide the ships\? \([^()]*\)|(Row|Column) \(0-[0-9]+, q to quit\)): ").unwrap()
});

/// Every line of the handout, as [`outline`] leaves it.
static TEXTS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let logs = PLAY_LOGS
        .iter()
        .chain(CHEAT_LOGS)
        .map(|name| reference::log(name));
    let replies = logs.map(|log| Reply::read(&log, game::COLUMNS));
    let without_answer = |line: &str| outline(line.split_inclusive("):").next().unwrap_or(line));
    replies
        .flat_map(|reply| Vec::from_iter(reply.words().map(without_answer)))
        .collect()
});

/// The three prompts.
pub fn prompts() -> Vec<String> {
    let log = reference::log("play_quit");
    let prompts = PROMPT.find_iter(&log).take(3);
    prompts.map(|prompt| prompt.as_str().into()).collect()
}

/// A line without its numbers, its ship's letter, and the plurals that follow from them.
fn outline(line: &str) -> String {
    let words = line.split(' ').filter(|word| word.chars().count() > 1);
    let text = words.collect::<String>().replace("were", "was");
    text.replace(|letter: char| letter.is_ascii_digit() || letter == 's', "")
}

/// Whether an opening has a greeting, a goal and a question, even misspelt.
pub fn is_welcome(opening: &str, rules: &Rules) -> bool {
    let lines = opening.lines().filter(|line| !line.trim().is_empty());
    let numbers = report::numbers(opening);
    let states_goal = numbers.contains(&rules.ships) && numbers.contains(&rules.miss_limit);
    lines.count() >= 3 && (states_goal || report::has_word(opening, &["destroy", "miss"]))
}

/// Whether a reply has the handout's text for a miss.
pub fn tells_a_miss(reply: &Reply) -> bool {
    reply
        .words()
        .any(|line| line.contains("No ship was hit. That is miss"))
}

/// Whether a reply has the handout's text for another outcome than this one.
pub fn tells_other_outcome(reply: &Reply, outcome: Outcome) -> bool {
    let has = |text| reply.words().any(|line| line == text);
    let told = [
        tells_a_miss(reply),
        has("A ship was hit!"),
        has("A ship was destroyed!"),
    ];
    match outcome {
        Outcome::Miss | Outcome::Repeat => told[1] || told[2],
        Outcome::Hit { .. } => told[0] || told[2],
        Outcome::Destroyed { .. } => told[0] || told[1],
    }
}

/// Whether a reply has the handout's text for another ending than this one.
pub fn tells_other_ending(reply: &Reply, ending: Ending) -> bool {
    let texts = [
        (Ending::Won, "You won!"),
        (Ending::Lost, "You lost!"),
        (Ending::Quit, "Quitting early!"),
    ];
    let mut others = texts.into_iter().filter(|(other, _)| *other != ending);
    others.any(|(_, text)| reply.words().any(|line| line.contains(text)))
}

/// The output up to each of its first prompts, and then the rest. `None` if it has too few.
fn cut_at_prompts(output: &str, count: usize) -> Option<Vec<&str>> {
    let ends = PROMPT
        .find_iter(output)
        .map(|prompt| prompt.end())
        .take(count);
    let cuts: Vec<usize> = [0].into_iter().chain(ends).chain([output.len()]).collect();
    (cuts.len() == count + 2).then(|| cuts.windows(2).map(|cut| &output[cut[0]..cut[1]]).collect())
}

/// A program that does not flush prints each prompt after its answer. This moves the prompts to
/// where they belong, so that the mistake costs once. Returns whether any had to be moved.
pub fn put_prompts_in_time(exchanges: &mut [Exchange]) -> bool {
    let output: String = exchanges
        .iter()
        .map(|exchange| exchange.reply.as_str())
        .collect();
    let replies = cut_at_prompts(&output, exchanges.len() - 1).unwrap_or_default();
    let (mut printed, mut due) = (0, 0);
    let is_late = exchanges.iter().zip(&replies).any(|(exchange, reply)| {
        (printed, due) = (printed + exchange.reply.len(), due + reply.len());
        printed + 1 < due
    });
    for (exchange, reply) in exchanges.iter_mut().zip(replies).filter(|_| is_late) {
        exchange.reply = reply.into();
    }
    is_late
}

/// The reference's side of the same game.
/// `None` unless our handout holds, and the sea and the fleet are ones that it allows.
pub fn reference_exchanges(game: &Game, rules: &Rules) -> Option<Vec<Exchange>> {
    let has_no_shot = game.turns.iter().all(|turn| turn.due.shots == 0);
    let closing = || has_no_shot.then(|| game.shown_fleet())?;
    let fleet = game.fleet.clone().or_else(closing)?;
    if !rules.is_our_handout || fleet.sea.size() != rules.size() || fleet.ships.len() != rules.ships
    {
        return None;
    }
    let mut sea = Sea::new(rules.rows, rules.columns);
    for ship in &fleet.ships {
        let (start, way) = (ship.cells[0], ship.orientation()?);
        let placed = Ship::with_letter(start.row, start.column, way, ship.cells.len(), ship.letter);
        sea.place(placed).ok()?;
    }
    let meant = game.exchanges.iter().flat_map(|exchange| &exchange.meant);
    let input: String = meant.map(|line| format!("{line}\n")).collect();
    let output = reference_output(&mut sea, input.as_bytes(), rules).ok()?;
    let replies = cut_at_prompts(&output, game.exchanges.len() - 1)?;
    let exchange = |(own, reply): (&Exchange, &str)| Exchange {
        typed: own.typed.clone(),
        meant: None,
        reply: reply.into(),
    };
    Some(game.exchanges.iter().zip(replies).map(exchange).collect())
}

fn reference_output(sea: &mut Sea, mut input: &[u8], rules: &Rules) -> io::Result<String> {
    let mut output = Vec::new();
    let mode = game::welcome(&mut input, &mut output, rules.ships, rules.miss_limit)?;
    game::play(&mut input, &mut output, sea, mode, rules.miss_limit)?;
    Ok(String::from_utf8_lossy(&output).into())
}

/// What is wrong with the texts of a turn. With the `reference`'s exchanges, every character counts.
pub fn fault(
    game: &Game,
    turn: usize,
    reference: Option<&[Exchange]>,
    rules: &Rules,
) -> Option<&'static str> {
    let span = game.turns[turn].exchanges.clone();
    let ends_input = game.ends_input_in(turn);
    span.clone()
        .skip(if ends_input { span.len() - 1 } else { 0 })
        .find_map(|index| {
            let (own, due) = (
                &game.exchanges[index].reply,
                reference.map(|all| &all[index].reply),
            );
            let is_last = game.ends_in(turn) && index + 1 == span.end;
            // After the end of input, no typed line ends the prompts' lines.
            let strange =
                (!ends_input && due != Some(own)).then(|| strange_text(own, is_last, rules));
            let differs = due.is_some_and(|due| due != own && !are_equal(own, due, rules));
            strange
                .flatten()
                .or(differs.then_some("a text differs from the handout"))
        })
}

/// Finds a line that is not the handout's, whatever its numbers, or a wrong gap.
fn strange_text(reply: &str, is_last: bool, rules: &Rules) -> Option<&'static str> {
    let read = Reply::read(
        if is_last { reply.trim_end() } else { reply },
        rules.columns,
    );
    let is_gap = |pair: &[String]| pair[0].is_empty() && pair[1] == SEA;
    let gaps = read.lines.windows(2).filter(|pair| is_gap(pair)).count();
    let empty_lines = read.lines.iter().filter(|line| line.is_empty()).count();
    if reply.trim().is_empty() {
        None
    } else if read.words().any(|line| !TEXTS.contains(&outline(line))) {
        Some("a line is not in the handout")
    } else if !is_last && !reply.ends_with(' ') {
        Some("a prompt does not end in a colon and one space")
    } else {
        (gaps != read.seas.len() || gaps != empty_lines)
            .then_some("an empty line is missing, or one too many")
    }
}

/// Whether two replies are the same, but for trailing spaces and for their seas.
fn are_equal(own: &str, expected: &str, rules: &Rules) -> bool {
    let lines = |reply: &str| Reply::read(reply.trim_end(), rules.columns).lines;
    lines(own) == lines(expected)
}
