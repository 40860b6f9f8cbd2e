//! The finer points of our own handout, which a game in its own words is not held to.

use ship_sinking::game::Ending;
use ship_sinking::sea::{Mode, Outcome, Sea};

use super::moment::{Finding, Moment};
use super::{endings, seas};
use crate::assignments::Property::{self, *};
use crate::whole_game::read::prompts::last_line;
use crate::whole_game::read::words::{self, outline};
use crate::whole_game::read::{Reply, SEA, WATER};
use crate::whole_game::script::Answer;
use crate::model::{End, Fault, Shot};
use crate::run::HAS_TERMINALS;

const MISS: &str = "No ship was hit. That is miss";
const SHOTS: [(Shot, &str); 3] = [
    (Shot::Miss, MISS),
    (Shot::Hit, "A ship was hit!"),
    (Shot::LastHit, "A ship was destroyed!"),
];
const ENDINGS: [(Ending, &str); 3] = [
    (Ending::Won, "You won!"),
    (Ending::Lost, "You lost!"),
    (Ending::Quit, "Quitting early!"),
];

fn says(reply: &Reply, text: &str) -> bool {
    reply.words().any(|line| line.contains(text))
}

/// The opening has a greeting, a goal and a question, even if they are misspelt.
pub fn welcome(moment: &Moment) -> Option<Finding> {
    if moment.index > 0 || moment.due().ending.is_some() {
        return None;
    }
    let opening = &moment.game.record.exchanges[0].reply;
    let lines = opening.lines().filter(|line| !line.trim().is_empty());
    let numbers = words::numbers(opening);
    let has_numbers =
        numbers.contains(&moment.rules.ships) && numbers.contains(&moment.rules.misses);
    let states_the_goal = has_numbers || words::has_word(opening, &["destroy", "miss"]);
    Some(Finding::unless(
        lines.count() >= 3 && states_the_goal,
        Welcome,
        Fault::NoWelcome,
    ))
}

/// The sea must be right, and set exactly as the reference sets it.
pub fn layout(moment: &Moment) -> Option<Finding> {
    // After the end of input, the prompt's line is still open, and the sea may start on it.
    if moment.game.record.ends_input_in(moment.index) {
        return None;
    }
    let finding = seas::layout(moment)?;
    if !matches!(finding, Finding::Holds(_)) {
        return Some(finding);
    }
    let sea = moment.reply().seas.last()?;
    let mut cells = sea.cells.iter().flatten().copied();
    let mut ours = String::new();
    for sign in Sea::new(moment.rules.rows, moment.rules.columns)
        .render(Mode::Play)
        .chars()
    {
        ours.extend(if sign == WATER {
            cells.next()
        } else {
            Some(sign)
        });
    }
    Some(Finding::unless(
        sea.text == ours.trim_end(),
        Property::Sea,
        Fault::OtherLayout,
    ))
}

/// Each bad answer of the turn, as the prompt at which it was typed and the reply to it.
fn refusals<'a>(moment: &Moment<'a>) -> Vec<(&'a str, &'a str)> {
    let (Some(planned), span) = (&moment.turn().planned, moment.turn().exchanges.clone()) else {
        return Vec::new();
    };
    let exchanges = &moment.game.record.exchanges;
    let mut prompt = last_line(&exchanges[span.start - 1].reply);
    let mut refusals = Vec::new();
    for (answer, exchange) in planned.answers.iter().zip(&exchanges[span]) {
        if let Answer::Bad(_) = answer {
            refusals.push((prompt, exchange.reply.trim()));
        } else {
            prompt = last_line(&exchange.reply);
        }
    }
    refusals
}

pub fn same_prompt_again(moment: &Moment) -> Option<Finding> {
    for (prompt, reply) in refusals(moment) {
        let row_prompt =
            last_line(&moment.game.record.exchanges[moment.turn().exchanges.start - 1].reply);
        if !prompt.ends_with(row_prompt) && reply.ends_with(row_prompt) {
            return Some(Finding::Broken(Aim, Fault::RowAfterBadColumn));
        }
    }
    None
}

pub fn complaint(moment: &Moment) -> Option<Finding> {
    let is_silent = refusals(moment)
        .into_iter()
        .any(|(prompt, reply)| reply.trim_end_matches(prompt).trim().is_empty());
    moment
        .has_bad_answer()
        .then(|| Finding::unless(!is_silent, Complaint, Fault::NoComplaint))
}

pub fn prompts_in_time(moment: &Moment) -> Option<Finding> {
    moment.target()?;
    let span = &moment.turn().exchanges;
    if span.len() != 2 {
        return None;
    }
    let before_each_answer = &moment.game.record.exchanges[span.start - 1..span.end - 1];
    let is_missing = before_each_answer
        .iter()
        .any(|exchange| exchange.reply.trim().is_empty());
    let is_late = HAS_TERMINALS && (moment.game.has_late_prompts || is_missing);
    Some(Finding::unless(!is_late, Flush, Fault::LatePrompt))
}

pub fn one_sea(moment: &Moment) -> Option<Finding> {
    let is_repeated =
        moment.index > 0 && moment.due().ending.is_none() && moment.reply().seas.len() > 1;
    is_repeated.then_some(Finding::Broken(Marks, Fault::SeaShowsTwice))
}

pub fn text_of_the_outcome(moment: &Moment) -> Option<Finding> {
    let shot = match moment.due().outcome? {
        _ if moment.is_doubtful || moment.game.fleet.is_none() || moment.due().ending.is_some() => {
            return None;
        }
        Outcome::Repeat => return None,
        Outcome::Miss => Shot::Miss,
        Outcome::Hit { .. } => Shot::Hit,
        Outcome::Destroyed { .. } => Shot::LastHit,
    };
    let (other, _) = SHOTS
        .into_iter()
        .find(|(other, text)| *other != shot && says(moment.reply(), text))?;
    Some(Finding::Broken(Outcomes, Fault::ReadsLike(shot, other)))
}

/// A game whose texts are all its own has paid for that already.
pub fn repeat_is_told(moment: &Moment) -> Option<Finding> {
    if moment.due().outcome? != Outcome::Repeat || moment.due().ending.is_some() {
        return None;
    }
    let miss = moment
        .game
        .turns
        .iter()
        .find(|seen| seen.due.outcome == Some(Outcome::Miss))?;
    let is_like_a_miss = miss
        .reply
        .words()
        .map(outline)
        .eq(moment.reply().words().map(outline));
    Some(Finding::unless(
        !(is_like_a_miss && says(moment.reply(), MISS)),
        RepeatedShot,
        Fault::RepeatNotTold,
    ))
}

pub fn text_of_the_ending(moment: &Moment) -> Option<Finding> {
    let ending = moment.due().ending?;
    let is_other = ENDINGS
        .into_iter()
        .any(|(other, text)| other != ending && says(moment.reply(), text));
    is_other.then(|| Finding::Broken(endings::property(ending), Fault::OtherEnding))
}

/// Every ending shows the sea once, and then its message.
pub fn last_sea(moment: &Moment) -> Option<Finding> {
    let ending = moment.due().ending?;
    let reply = moment.reply();
    let is_sea_last = reply
        .lines
        .iter()
        .rfind(|line| !line.is_empty())
        .is_some_and(|line| line == SEA);
    let lines_of_a_report = if ending == Ending::Quit { 0 } else { 1 };
    Some(match endings::last_sea(moment) {
        Finding::Holds(_) if moment.index > 0 && reply.seas.len() > 1 => {
            Finding::Broken(FinalSea, Fault::SeaShowsTwice)
        }
        Finding::Holds(_) if is_sea_last && reply.words().count() > lines_of_a_report => {
            Finding::Broken(FinalSea, Fault::NoLastMessage)
        }
        finding => finding,
    })
}

pub fn last_marks(moment: &Moment) -> Option<Finding> {
    let ([sea], Some(_)) = (&moment.reply().seas[..], moment.due().ending) else {
        return None;
    };
    Some(Finding::of(Marks, seas::wrong_mark(moment, sea, "x")))
}

pub fn exit_status(moment: &Moment) -> Option<Finding> {
    let (Some(_), End::Exited(status)) = (moment.due().ending, moment.game.record.end) else {
        return None;
    };
    Some(Finding::unless(
        status == 0,
        ExitStatus,
        Fault::ExitStatus(status),
    ))
}
