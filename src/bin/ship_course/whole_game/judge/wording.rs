//! Compares a game's texts with our handout's. They come from the reference, playing the same game.

use std::collections::HashSet;
use std::sync::LazyLock;

use ship_sinking::game;
use ship_sinking::sea::Sea;
use ship_sinking::ship::Ship;

use super::evidence;
use super::findings::Findings;
use super::moment::Moment;
use crate::course::Property::{self, *};
use crate::course::{CHEAT_LOGS, PLAY_LOGS, Rules, reference};
use crate::model::{Evidence, Failure, Kind};
use crate::whole_game::read::{Game, Layout, Reply, SEA, prompts};

/// The words of the handout that change with a number.
const PLURALS: [(&str, &str); 5] = [
    ("ships", "ship"),
    ("misses", "miss"),
    ("times", "time"),
    ("shots", "shot"),
    ("were", "was"),
];

/// The patterns of all the handout's lines.
static PATTERNS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let mut patterns = HashSet::new();
    for name in PLAY_LOGS.iter().chain(CHEAT_LOGS) {
        for line in Reply::read(&reference::log(name), Layout::new(&Rules::default())).words() {
            let without_the_answer = line.split_inclusive("):").next().unwrap_or(line);
            patterns.insert(pattern(without_the_answer));
        }
    }
    patterns
});

/// A line without its numbers and its ship's letter, and in the singular.
fn pattern(line: &str) -> String {
    let words = line.split(' ').filter(|word| word.chars().count() > 1);
    let mut text = String::from_iter(words).replace(char::is_numeric, "");
    for (plural, singular) in PLURALS {
        text = text.replace(plural, singular);
    }
    text
}

/// The first wrong text, and the property that pays for it. `is_coloured` tells of a run through a pipe.
pub fn failure(findings: &Findings, is_coloured: bool) -> Option<(Property, Failure)> {
    let mut replies = None;
    let mut has_seen_a_hit = false;
    for (moment, properties) in &findings.in_step {
        let record = &moment.game.record;
        if !record.script.is_plain && findings.is_charged(record.script.topic) {
            continue;
        }
        if moment.index == 0 {
            replies = reference_replies(moment.game, moment.rules);
        }
        let mut due = replies.as_deref();
        if may_have_other_texts(findings, properties) {
            due = None;
        }
        if let Some(failure) = in_turn(moment, due) {
            // Plain games come first, so texts that are wrong everywhere never count against the end of input.
            let payer = if record.ends_input_in(moment.index) {
                EndOfInput
            } else {
                Wording
            };
            return Some((payer, failure));
        }
        if is_coloured && record.has_colour {
            return Some((
                Wording,
                wrong(
                    moment,
                    "the output has terminal codes, such as colours, even in a pipe",
                ),
            ));
        }
        has_seen_a_hit |= properties.contains(&ShipHits);
    }
    // A game with a hit has printed most of the texts.
    if has_seen_a_hit {
        None
    } else {
        Some((Wording, findings.not_tried(Wording)))
    }
}

/// Whether another check's mistake may change the texts of a turn that concerns these properties.
fn may_have_other_texts(findings: &Findings, properties: &[Property]) -> bool {
    let mut own = properties
        .iter()
        .filter(|own| !matches!(own, Flush | ExitStatus));
    let in_any_turn = [Property::Sea, Aim, Loss, Outcomes];
    own.any(|&own| findings.is_broken(own))
        || in_any_turn.into_iter().any(|any| findings.is_charged(any))
}

/// What the reference replies in the same game, if the game has a fleet that the handout allows.
fn reference_replies(game: &Game, rules: &Rules) -> Option<Vec<String>> {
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
    let exchanges = &game.record.exchanges;
    let meant = exchanges.iter().flat_map(|exchange| &exchange.meant);
    let typed: String = meant.map(|line| format!("{line}\n")).collect();
    let (mut input, mut output) = (typed.as_bytes(), Vec::new());
    let mode = game::welcome(&mut input, &mut output, rules.ships, rules.misses).ok()?;
    game::play(&mut input, &mut output, &mut sea, mode, rules.misses).ok()?;
    prompts::cut(&String::from_utf8_lossy(&output), exchanges.len())
}

fn wrong(moment: &Moment, seen: &str) -> Failure {
    evidence::in_turn(moment.game, moment.index, Kind::BrokeRule(seen.into()))
}

/// What is wrong with the texts of a turn. With the replies that are `due`, every character counts.
fn in_turn(moment: &Moment, due: Option<&[String]>) -> Option<Failure> {
    let (record, layout) = (&moment.game.record, moment.game.layout);
    let mut span = moment.turn().exchanges.clone();
    let ends_input = record.ends_input_in(moment.index);
    if ends_input {
        span.start = span.end - 1;
    }
    for index in span.clone() {
        let own = &record.exchanges[index].reply;
        if let Some(due) = due {
            if due[index] == *own {
                continue;
            }
            // Trailing spaces never count, and seas have a check of their own.
            let [expected, actual] =
                [&due[index], own].map(|text| Reply::read(text.trim_end(), layout).lines);
            if expected != actual {
                let mut failure = wrong(moment, "a text differs from the handout");
                failure.evidence = vec![Evidence::Difference { expected, actual }];
                return Some(failure);
            }
        }
        // After the end of input, no typed line ends the prompts' lines, so none of those lines would match the handout.
        let is_last = moment.has_ended() && index + 1 == span.end;
        if !ends_input && let Some(seen) = strange_text(own, is_last, layout) {
            return Some(wrong(moment, &seen));
        }
    }
    None
}

/// Finds a line that is not the handout's, whatever its numbers, or a wrong gap.
fn strange_text(text: &str, is_last: bool, layout: Layout) -> Option<String> {
    let reply = Reply::read(if is_last { text.trim_end() } else { text }, layout);
    let lines = &reply.lines;
    let gaps = lines
        .windows(2)
        .filter(|pair| pair[0].is_empty() && pair[1] == SEA)
        .count();
    let empty_lines = lines.iter().filter(|line| line.is_empty()).count();
    // A frame around the sea fails the rule about the sea, so it does not count here.
    let is_a_frame = |line: &str| {
        reply
            .seas
            .iter()
            .any(|sea| sea.text.lines().any(|own| own.trim() == line))
    };
    if text.trim().is_empty() {
        None
    } else if let Some(line) = reply
        .words()
        .find(|line| !PATTERNS.contains(&pattern(line)) && !is_a_frame(line))
    {
        Some(format!(
            "the line \"{}\" is not in the handout",
            crate::files::text::shortened(line, 60)
        ))
    } else if !is_last && !text.ends_with(' ') {
        Some("a prompt does not end in a colon and one space".into())
    } else if gaps != reply.seas.len() || gaps != empty_lines {
        Some("an empty line is missing, or there is one too many".into())
    } else {
        None
    }
}
