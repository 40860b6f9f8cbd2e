//! The finer points of our own handout, which a game in its own words is not held to.

use ship_sinking::game::Ending;
use ship_sinking::sea::{Mode, Outcome, Sea};

use super::moment::{Finding, Moment, broken, require};
use super::reports::{self, HIT, LAST_HIT, MISS};
use super::{endings, seas};
use crate::course::Property::{self, *};
use crate::model::End;
use crate::run::HAS_TERMINALS;
use crate::whole_game::read::prompts::last_line;
use crate::whole_game::read::words::{self, outline};
use crate::whole_game::read::{SEA, WATER};
use crate::whole_game::script::Answer;

const SHOTS: [(&str, &str); 3] = [
    (MISS, MISSED),
    (HIT, "A ship was hit!"),
    (LAST_HIT, "A ship was destroyed!"),
];
const MISSED: &str = "No ship was hit. That is miss";
const ENDINGS: [(Ending, &str); 3] = [
    (Ending::Won, "You won!"),
    (Ending::Lost, "You lost!"),
    (Ending::Quit, "Quitting early!"),
];
const SHOWS_TWICE: &str = "the sea shows twice in one turn";

fn says(moment: &Moment, text: &str) -> bool {
    moment.reply().words().any(|line| line.contains(text))
}

/// The opening has a greeting, a goal and a question, even if they are misspelt.
pub fn welcome(moment: &Moment) -> Option<Finding> {
    if moment.index > 0 || moment.is_over() {
        return None;
    }
    let opening = &moment.game.record.exchanges[0].reply;
    let lines = opening.lines().filter(|line| !line.trim().is_empty());
    let numbers = words::numbers(opening);
    let has_numbers =
        numbers.contains(&moment.rules.ships) && numbers.contains(&moment.rules.misses);
    let states_the_goal = has_numbers || words::has_word(opening, &["destroy", "miss"]);
    require(
        lines.count() >= 3 && states_the_goal,
        Welcome,
        "the greeting, the goal or the question is missing",
    )
}

/// The sea must be right, and set exactly as the reference sets it.
pub fn layout(moment: &Moment) -> Option<Finding> {
    // After the end of input, the prompt's line is still open, and the sea may start on it.
    if moment.game.record.ends_input_in(moment.index) {
        return None;
    }
    let finding = seas::layout(moment)?;
    if finding.fault.is_some() {
        return Some(finding);
    }
    let sea = moment.reply().seas.last()?;
    let mut cells = sea.cells.iter().flatten().copied();
    let mut ours = String::new();
    for sign in Sea::new(moment.rules.rows, moment.rules.columns)
        .render(Mode::Play)
        .chars()
    {
        ours.push(if sign == WATER { cells.next()? } else { sign });
    }
    require(
        sea.text == ours.trim_end(),
        Property::Sea,
        "the sea is not spaced and framed as in the handout",
    )
}

/// A bad answer gets a message, and then the same prompt again.
pub fn refusal(moment: &Moment) -> Option<Finding> {
    let exchanges = &moment.game.record.exchanges;
    let span = moment.turn().exchanges.clone();
    let answers = &moment.turn().planned.as_ref()?.answers;
    let row_prompt = last_line(&exchanges[span.start - 1].reply);
    let mut prompt = row_prompt;
    let mut is_silent = None;
    for (answer, exchange) in answers.iter().zip(&exchanges[span]) {
        let reply = exchange.reply.trim();
        if !matches!(answer, Answer::Bad(_)) {
            prompt = last_line(reply);
        } else if !prompt.ends_with(row_prompt) && reply.ends_with(row_prompt) {
            return broken(Aim, "after a bad column, the row is asked for");
        } else if is_silent != Some(true) {
            is_silent = Some(reply.trim_end_matches(prompt).trim().is_empty());
        }
    }
    require(!is_silent?, Complaint, "a bad answer gets no message")
}

/// After a bad column, the program must ask for the column again. If it asks for the row, the rest of the game cannot be judged.
pub fn same_prompt_again(moment: &Moment) -> Option<Finding> {
    refusal(moment).filter(|finding| finding.property == Aim)
}

pub fn prompts_in_time(moment: &Moment) -> Option<Finding> {
    let span = &moment.turn().exchanges;
    if moment.target().is_none() || span.len() != 2 {
        return None;
    }
    let mut before_each_answer = moment.game.record.exchanges[span.start - 1..span.end - 1].iter();
    let is_missing = before_each_answer.any(|exchange| exchange.reply.trim().is_empty());
    let is_late = HAS_TERMINALS && (moment.game.has_late_prompts || is_missing);
    require(
        !is_late,
        Flush,
        "a prompt does not show before the program waits for its answer",
    )
}

pub fn one_sea(moment: &Moment) -> Option<Finding> {
    if moment.index == 0 || moment.is_over() || moment.reply().seas.len() < 2 {
        return None;
    }
    broken(Marks, SHOWS_TWICE)
}

pub fn text_of_the_outcome(moment: &Moment) -> Option<Finding> {
    let shot = reports::kind_of_shot(moment)?;
    for (other, text) in SHOTS {
        if other != shot && says(moment, text) && !moment.is_over() {
            return broken(Outcomes, &format!("{shot} gets the text of {other}"));
        }
    }
    None
}

/// A repeated shot must not get the handout's text for a new miss. A game with other texts fails `wording` instead.
pub fn repeat_is_told(moment: &Moment) -> Option<Finding> {
    if moment.due().outcome? != Outcome::Repeat || moment.is_over() {
        return None;
    }
    let mut turns = moment.game.turns.iter();
    let miss = turns.find(|seen| seen.due.outcome == Some(Outcome::Miss))?;
    let is_like_a_miss = miss
        .reply
        .words()
        .map(outline)
        .eq(moment.reply().words().map(outline));
    require(
        !(is_like_a_miss && says(moment, MISSED)),
        RepeatedShot,
        "a repeated shot reads just like a new miss",
    )
}

pub fn text_of_the_ending(moment: &Moment) -> Option<Finding> {
    let ending = moment.due().ending?;
    let mut others = ENDINGS.into_iter().filter(|(other, _)| *other != ending);
    let (_, text) = others.find(|(_, text)| says(moment, text))?;
    broken(
        endings::property(ending),
        &format!("the game ends with \"{text}\""),
    )
}

/// Every ending shows the sea once, and then its message.
pub fn last_sea(moment: &Moment) -> Option<Finding> {
    let lines_of_a_report = if moment.due().ending? == Ending::Quit {
        0
    } else {
        1
    };
    let reply = moment.reply();
    let finding = endings::last_sea(moment)?;
    if finding.fault.is_some() {
        return Some(finding);
    }
    if moment.index > 0 && reply.seas.len() > 1 {
        return broken(FinalSea, SHOWS_TWICE);
    }
    // If the message is missing altogether, the rules about its numbers and words fail instead.
    let last_line = reply.lines.iter().rfind(|line| !line.is_empty())?;
    let comes_first = last_line == SEA && reply.words().count() > lines_of_a_report;
    require(!comes_first, FinalSea, "no message follows the last sea")
}

pub fn last_marks(moment: &Moment) -> Option<Finding> {
    match &moment.reply().seas[..] {
        [sea] if moment.is_over() => seas::marks_on(moment, sea, "x"),
        _ => None,
    }
}

pub fn exit_status(moment: &Moment) -> Option<Finding> {
    match moment.game.record.end {
        End::Exited(status) if moment.is_over() => require(
            status == 0,
            ExitStatus,
            &format!("the program exited with status {status}"),
        ),
        _ => None,
    }
}
