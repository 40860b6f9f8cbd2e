//! Judges the turn at which a game should end. An ending is the program's exit, and its last words.

use ship_sinking::game::Ending;

use super::seas::is_mark;
use super::turns::Moment;
use super::wording;
use crate::assignments::Property;
use crate::model::End;
use crate::transcript::report::{numbers, outline};
use crate::transcript::{Grid, SEA, WATER};

pub fn examine(moment: &mut Moment, ending: Ending) {
    let (property, when) = match ending {
        Ending::Won if moment.game.is_doubtful => return,
        Ending::Won => (Property::Win, "after the last ship is destroyed".into()),
        Ending::Lost => (
            Property::Loss,
            format!("after miss {}", moment.rules.miss_limit),
        ),
        Ending::Quit => (Property::Quit, "instead of quitting".into()),
    };
    if !moment.has_ended() || moment.has_broken_down() {
        moment.stop(property, &format!("the game goes on {when}"));
        return;
    }
    if moment.turn.is_cut_short {
        moment.stop(property, "the program ends before it is told to");
        return;
    }
    let (all, new) = last_words(moment);
    let fault = mix_up(moment, ending, &new);
    if let Some(summary) = fault {
        moment.stop(property, summary);
        return;
    }
    moment.find(property, None);
    counts(moment, ending, &all, &new);
    final_sea(moment, ending);
    if let (true, End::Exited(status)) = (moment.rules.is_our_handout, moment.game.run.end) {
        let summary = format!("the program exited with status {status}");
        moment.require(Property::ExitStatus, status == 0, &summary);
    }
}

/// The lines of the last reply, and those among them that no earlier reply had.
fn last_words<'a>(moment: &Moment<'a>) -> (Vec<&'a str>, Vec<&'a str>) {
    let mut all: Vec<&str> = moment.turn.reply.words().collect();
    if !moment.rules.is_our_handout && moment.game.run.end != End::Exited(0) {
        // Python's sys.exit("You lost") writes there.
        all.extend(moment.game.run.errors.lines().rev().take(3));
    }
    let earlier = moment.game.turns[..moment.index].iter();
    let earlier: Vec<String> = earlier
        .flat_map(|turn| turn.reply.words())
        .map(outline)
        .collect();
    let new = all
        .iter()
        .copied()
        .filter(|line| !earlier.contains(&outline(line)));
    let new = new.collect();
    (all, new)
}

/// Losing and quitting may share their words, but a win must have some of its own.
fn mix_up(moment: &mut Moment, ending: Ending, new: &[&str]) -> Option<&'static str> {
    if moment.rules.is_our_handout && wording::tells_other_ending(&moment.turn.reply, ending) {
        return Some("the last message is that of another ending");
    }
    let new: Vec<String> = new.iter().map(|line| outline(line)).collect();
    if ending != Ending::Won {
        moment.ways.farewells.push(new);
        return None;
    }
    let is_borrowed = |other: &Vec<String>| new.iter().all(|line| other.contains(line));
    (moment.ways.farewells.iter().any(is_borrowed)).then_some("nothing says that the game is won")
}

fn counts(moment: &mut Moment, ending: Ending, all: &[&str], new: &[&str]) {
    let due = &moment.turn.due;
    // "No shots" and "a single shot" are fine in a game's own words.
    if due.shots < 2 && !moment.rules.is_our_handout {
        return;
    }
    let [all, new] =
        [all, new].map(|lines| Vec::from_iter(lines.iter().flat_map(|line| numbers(line))));
    // A score line may give the number, unless the message gives one that is off by one.
    let is_told = |count: usize| {
        new.contains(&count)
            || (all.contains(&count) && !new.iter().any(|told| told.abs_diff(count) == 1))
    };
    let mut counts = vec![(due.shots, "shots")];
    counts.extend((ending == Ending::Lost).then_some((due.misses, "misses")));
    let wrong = counts.into_iter().find(|(count, _)| !is_told(*count));
    let fault =
        wrong.map(|(count, noun)| format!("the last message should give the {noun} as {count}"));
    moment.find(Property::ShotCount, fault);
}

fn final_sea(moment: &mut Moment, ending: Ending) {
    let (reply, is_ours) = (&moment.turn.reply, moment.rules.is_our_handout);
    if ending != Ending::Quit && !is_ours {
        return;
    }
    let shows_ships = |sea: &Grid| {
        let mut open = sea
            .positions()
            .filter(|&cell| moment.turn.due.was_hit(cell).is_none());
        match &moment.game.fleet {
            Some(fleet) => open.all(|cell| sea.at(cell) != WATER || fleet.ship_at(cell).is_none()),
            None => open.any(|cell| sea.at(cell) != WATER && !is_mark(sea.at(cell))),
        }
    };
    let is_last = reply
        .lines
        .iter()
        .rfind(|line| !line.is_empty())
        .is_some_and(|line| line == SEA);
    let has_message_first = is_last && reply.words().count() > usize::from(ending != Ending::Quit);
    let fault = match reply.sea() {
        None => Some("the game ends without showing the sea"),
        Some(_) if !reply.seas.iter().any(shows_ships) => Some("the last sea hides the ships"),
        Some(_) if is_ours && moment.index > 0 && reply.seas.len() > 1 => {
            Some("the sea shows twice at the end")
        }
        Some(_) if is_ours && has_message_first => Some("no message follows the last sea"),
        Some(_) => None,
    };
    moment.find(Property::FinalSea, fault.map(String::from));
    if let Some(sea) = reply.sea().filter(|_| is_ours && reply.seas.len() == 1) {
        moment.marks(sea);
    }
}
