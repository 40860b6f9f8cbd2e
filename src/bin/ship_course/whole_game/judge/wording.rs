//! Compares a game's texts with our handout's. They come from the reference, playing the same game.

use std::collections::HashSet;
use std::io;
use std::sync::LazyLock;

use ship_sinking::game;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

use crate::assignments::{CHEAT_LOGS, PLAY_LOGS};
use crate::whole_game::read::{Game, Layout, Reply, SEA, prompts};
use crate::whole_game::record::Exchange;
use crate::model::Fault;
use crate::reference;
use crate::rules::Rules;

/// Every line of the handout, as [`skeleton`] leaves it.
static TEXTS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let mut texts = HashSet::new();
    for name in PLAY_LOGS.iter().chain(CHEAT_LOGS) {
        for line in Reply::read(&reference::log(name), Layout::new(&Rules::default())).words() {
            let without_the_answer = line.split_inclusive("):").next().unwrap_or(line);
            texts.insert(skeleton(without_the_answer));
        }
    }
    texts
});

/// A line without its numbers, its ship's letter, and the plurals that follow from them.
fn skeleton(line: &str) -> String {
    let words = line.split(' ').filter(|word| word.chars().count() > 1);
    let text = words.collect::<String>().replace("were", "was");
    text.replace(|letter: char| letter.is_ascii_digit() || letter == 's', "")
}

/// The reference's side of the same game.
/// Returns `None` unless the game has a seed, and a sea and a fleet that the handout allows.
pub fn reference_exchanges(game: &Game, rules: &Rules) -> Option<Vec<Exchange>> {
    game.record.seed?;
    let fleet = game.fleet.clone().or_else(|| game.shown_fleet())?;
    if fleet.sea.size() != rules.size() || fleet.ships.len() != rules.ships {
        return None;
    }
    let mut sea = Sea::new(rules.rows, rules.columns);
    for ship in &fleet.ships {
        let (start, way) = (ship.cells[0], ship.orientation()?);
        let placed = Ship::with_letter(start.row, start.column, way, ship.cells.len(), ship.letter);
        sea.place(placed).ok()?;
    }
    let own = &game.record.exchanges;
    let meant = own.iter().flat_map(|exchange| &exchange.meant);
    let input: String = meant.map(|line| format!("{line}\n")).collect();
    let output = reference_output(&mut sea, input.as_bytes(), rules).ok()?;
    let mut exchanges = Vec::new();
    for (exchange, reply) in own.iter().zip(prompts::cut(&output, own.len())?) {
        exchanges.push(Exchange {
            typed: exchange.typed.clone(),
            reply: reply.into(),
            ..Exchange::default()
        });
    }
    Some(exchanges)
}

fn reference_output(sea: &mut Sea, mut input: &[u8], rules: &Rules) -> io::Result<String> {
    let mut output = Vec::new();
    let mode = game::welcome(&mut input, &mut output, rules.ships, rules.misses)?;
    game::play(&mut input, &mut output, sea, mode, rules.misses)?;
    Ok(String::from_utf8_lossy(&output).into())
}

/// What is wrong with the texts of a turn. With the `reference`'s exchanges, every character counts.
pub fn fault(game: &Game, turn: usize, reference: Option<&[Exchange]>) -> Option<Fault> {
    let record = &game.record;
    let mut span = record.turns[turn].exchanges.clone();
    let ends_input = record.ends_input_in(turn);
    if ends_input {
        span.start = span.end - 1;
    }
    for index in span.clone() {
        let own = &record.exchanges[index].reply;
        let due = reference.map(|exchanges| &exchanges[index].reply);
        if due == Some(own) {
            continue;
        }
        let is_last = record.ends_in(turn) && index + 1 == span.end;
        // After the end of input, no typed line ends the prompts' lines, so they are all strange.
        if !ends_input && let Some(fault) = strange_text(own, is_last, game.layout) {
            return Some(fault);
        }
        // Trailing spaces never count, and seas have a check of their own.
        let lines = |reply: &str| Reply::read(reply.trim_end(), game.layout).lines;
        if due.is_some_and(|due| lines(due) != lines(own)) {
            return Some(Fault::TextDiffers);
        }
    }
    None
}

/// Finds a line that is not the handout's, whatever its numbers, or a wrong gap.
fn strange_text(text: &str, is_last: bool, layout: Layout) -> Option<Fault> {
    let reply = Reply::read(if is_last { text.trim_end() } else { text }, layout);
    let gaps = reply
        .lines
        .windows(2)
        .filter(|pair| pair[0].is_empty() && pair[1] == SEA)
        .count();
    let empty_lines = reply.lines.iter().filter(|line| line.is_empty()).count();
    if text.trim().is_empty() {
        None
    } else if reply.words().any(|line| !TEXTS.contains(&skeleton(line))) {
        Some(Fault::StrangeLine)
    } else if !is_last && !text.ends_with(' ') {
        Some(Fault::PromptEnd)
    } else if gaps != reply.seas.len() || gaps != empty_lines {
        Some(Fault::EmptyLines)
    } else {
        None
    }
}
