//! The record of one game: what was typed, and what the program printed. Nothing in it is interpreted.

use std::ops::Range;

use super::script::{Answer, Move, Plan, Script};
use crate::model::{End, Failure};

pub struct Record {
    pub script: Script,
    /// How its author would start the program for this game.
    pub command: String,
    pub seed: Option<u32>,
    /// Whether the same answers would give the same game again, as far as is known.
    pub follows_seed: bool,
    /// Whether the mode's answer is the one with which this program hides its ships.
    pub is_hidden: bool,
    /// The first exchange is the start, at which nothing is typed.
    pub exchanges: Vec<Exchange>,
    /// The first turn is the opening, up to the first row prompt.
    pub turns: Vec<Turn>,
    pub end: End,
    /// The crash or the limit that has ended the program, if one has.
    pub breakdown: Option<Failure>,
    pub has_colour: bool,
    /// Whether it reads single keys or moves the cursor, so that lines of text do not tell all.
    pub steers_the_terminal: bool,
}

#[derive(Default)]
pub struct Exchange {
    /// `None` for the start, and for the end of input.
    pub typed: Option<String>,
    /// What would be typed to a program that takes its coordinates as the handout says.
    pub meant: Option<String>,
    /// Each question of the program's own that came next, with its answer. They are all a part of the reply.
    pub asides: Vec<(String, &'static str)>,
    pub reply: String,
    /// What was written to standard error meanwhile.
    pub errors: String,
}

#[derive(Default)]
pub struct Turn {
    /// `None` for the opening.
    pub planned: Option<Move>,
    pub exchanges: Range<usize>,
    /// Whether it only closes the game, after the script's own moves.
    pub is_extra: bool,
    /// Whether the program ended before it had taken all the answers.
    pub is_cut_short: bool,
    /// Whether the program asks for a coordinate after this turn.
    pub goes_on: bool,
    /// Whether the answer to some question had to be guessed, in this turn or an earlier one.
    pub is_guessed: bool,
}

impl Record {
    /// The record of a program that has just been started.
    pub fn new(script: Script, command: String, seed: Option<u32>) -> Record {
        Record {
            script,
            command,
            seed,
            follows_seed: false,
            is_hidden: false,
            exchanges: vec![Exchange::default()],
            turns: Vec::new(),
            end: End::Stopped,
            breakdown: None,
            has_colour: false,
            steers_the_terminal: false,
        }
    }

    pub fn mode_answer(&self) -> Option<&str> {
        self.exchanges.get(1)?.typed.as_deref()
    }

    pub fn is_play_mode(&self) -> bool {
        matches!(self.mode_answer(), Some("y" | "Y"))
    }

    /// Whether the program ended, in whatever way, during this turn.
    pub fn ends_in(&self, turn: usize) -> bool {
        turn + 1 == self.turns.len() && self.end != End::Stopped
    }

    pub fn ends_input_in(&self, turn: usize) -> bool {
        let last = self.turns[turn].exchanges.end - 1;
        last > 0 && self.exchanges[last].typed.is_none()
    }

    pub fn bad_answers_in(&self, turn: usize) -> usize {
        let answers = self.turns[turn]
            .planned
            .iter()
            .flat_map(|planned| &planned.answers);
        answers
            .filter(|answer| matches!(answer, Answer::Bad(_)))
            .count()
    }

    /// Whether this turn is the last move of the script's own, or else the opening of a script that needs none.
    pub fn finishes_its_script_in(&self, turn: usize) -> bool {
        let last = self.turns.iter().rposition(|turn| !turn.is_extra);
        last == Some(turn) && (turn > 0 || self.script.plan == Plan::NoShot)
    }

    /// All that was typed up to the end of this turn.
    pub fn typed_until(&self, turn: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for exchange in &self.exchanges[..self.turns[turn].exchanges.end] {
            lines.extend(exchange.typed.clone());
            lines.extend(exchange.asides.iter().map(|(_, answer)| answer.to_string()));
        }
        lines
    }

    /// What a terminal would show of this turn, from the line with its first prompt.
    pub fn log(&self, turn: usize) -> String {
        let span = self.turns[turn].exchanges.clone();
        let before = self.exchanges[..span.start]
            .last()
            .map_or("", |last| &last.reply);
        let start = before.trim_end().rfind('\n').map_or(0, |place| place + 1);
        before[start..].to_string() + &log(&self.exchanges[span])
    }

    pub fn whole_log(&self) -> String {
        log(&self.exchanges)
    }
}

fn log(exchanges: &[Exchange]) -> String {
    let mut log = String::new();
    for exchange in exchanges {
        if let Some(typed) = &exchange.typed {
            log += &format!("{typed}\n");
        }
        log += &exchange.reply;
    }
    log
}
