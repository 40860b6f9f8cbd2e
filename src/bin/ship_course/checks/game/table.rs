//! One game in progress: types each move's answers, and keeps the record.

use std::io;
use std::sync::LazyLock;

use regex::Regex;
use ship_sinking::game::Ending;

use super::player::Player;
use super::record::{Due, Exchange, Game, Turn};
use super::scripts::{Answer, Bad, Move, Script};
use super::wording;
use crate::run::Dialogue;
use crate::transcript::{self, Fleet, Grid, Reply, WATER};

/// A pause that lasts until the player goes on.
static ASKS_FOR_ENTER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)^[^a-z]*(press|hit)[^a-z]+(enter|return|any key)[^a-z]+(to (continue|start|begin|exit)|for the next)[a-z .!:>]*$";
    Regex::new(pattern).unwrap()
});
/// A game in its own words may ask for a name or the like, besides the mode.
const MOST_QUESTIONS: usize = 3;

pub struct Table<'a> {
    player: &'a Player<'a>,
    dialogue: Dialogue<'a>,
    seed: Option<u32>,
    exchanges: Vec<Exchange>,
    turns: Vec<Turn>,
    due: Due,
    last_sea: Option<Grid>,
    has_colour: bool,
    pub fleet: Option<Fleet>,
    questions: usize,
}

impl<'a> Table<'a> {
    /// Starts the program and answers the question for the mode, or else ends the input there.
    pub fn open(player: &'a Player, seed: u32, mode: Option<&str>) -> io::Result<Table<'a>> {
        let (dialogue, opening) = Dialogue::start(player.program, &player.arguments(seed))?;
        let mut table = Table {
            player,
            dialogue,
            seed: player.rules.is_our_handout.then_some(seed),
            exchanges: Vec::new(),
            turns: Vec::new(),
            due: Due::default(),
            last_sea: None,
            has_colour: false,
            fleet: None,
            questions: 1,
        };
        table.note(None, None, &opening)?;
        let is_cut_short = table.has_ended();
        table.say(mode.map(String::from), mode.map(String::from))?;
        while let Some(mode) = mode.filter(|_| table.asks_something_else()) {
            table.questions += 1;
            table.go_on(mode)?;
        }
        table.due.ending = mode.is_none().then_some(Ending::Quit);
        table.close_turn(None, is_cut_short);
        let shown = table.last_sea.as_ref().and_then(Fleet::read);
        // Play mode may give away just some of the ships.
        let hides = |mode: &str| mode.eq_ignore_ascii_case("y") && player.revealing.0 != "y";
        let is_whole =
            |fleet: &Fleet| !mode.is_none_or(hides) || fleet.ships.len() >= player.rules.ships;
        table.fleet = shown.filter(is_whole).or(player.known_fleet(seed));
        Ok(table)
    }

    pub fn has_ended(&self) -> bool {
        self.dialogue.has_ended()
    }

    /// Whether the game goes on, both by the rules and in the program.
    pub fn is_on(&self) -> bool {
        !self.has_ended() && self.due.ending.is_none()
    }

    pub fn make(&mut self, planned: Move) -> io::Result<()> {
        let is_cut_short = if planned.has_bad_answer() && !self.player.rules.is_our_handout {
            self.type_until_it_lands(&planned)?
        } else {
            self.type_all(&planned, &planned.answers)?
        };
        if planned.is_shot() {
            let (limit, looks_hit) = (self.player.rules.miss_limit, self.looks_hit(&planned));
            self.due
                .shoot(planned.target, self.fleet.as_ref(), looks_hit, limit);
        } else {
            (self.due.outcome, self.due.ending) = (None, Some(Ending::Quit));
        }
        // It may ask whether the player is sure, and then whether to play again.
        if !planned.is_shot() && self.offers_more() && self.reply().sea().is_none() {
            self.go_on("y")?;
        }
        if self.due.ending.is_some() && self.offers_more() {
            self.go_on("n")?;
        }
        self.close_turn(Some(planned), is_cut_short);
        Ok(())
    }

    /// Ends the game with a `q`, if it is still on.
    pub fn quit(&mut self) -> io::Result<()> {
        if self.is_on() {
            self.make(Move::quit())?;
            self.turns.last_mut().expect("one was made").is_extra = true;
        }
        Ok(())
    }

    /// Types a line that is no part of a move.
    pub fn type_line(&mut self, line: &str) -> io::Result<()> {
        self.say(Some(line.into()), Some(line.into()))
    }

    pub fn finish(mut self, script: Script) -> io::Result<Game> {
        let has_late_prompts = wording::put_prompts_in_time(&mut self.exchanges);
        if has_late_prompts {
            for turn in &mut self.turns {
                turn.reply = self
                    .player
                    .read(&self.exchanges[turn.exchanges.end - 1].reply);
            }
            // The first sea may have been held back too.
            let shown = self.turns[0].reply.sea().and_then(Fleet::read);
            self.fleet = self.fleet.or(shown.filter(|_| self.due.shots == 0));
        }
        Ok(Game {
            script,
            seed: self.seed,
            follows_seed: self.player.follows_seed,
            is_doubtful: self
                .fleet
                .as_ref()
                .is_some_and(|fleet| self.player.doubts(fleet).may_hide_cells),
            exchanges: self.exchanges,
            turns: self.turns,
            fleet: self.fleet,
            has_late_prompts,
            questions: self.questions,
            has_colour: self.has_colour,
            run: self.dialogue.finish()?,
            failed_start: None,
        })
    }

    /// Returns whether the program ended before the last answer.
    fn type_all(&mut self, planned: &Move, answers: &[Answer]) -> io::Result<bool> {
        let mut is_cut_short = false;
        for &answer in answers {
            is_cut_short = self.has_ended();
            let [typed, meant] = [self.player.keys, Keys::default()]
                .map(|keys| keys.line(answer, planned, self.player.longest_side()));
            self.say(typed, meant)?;
        }
        Ok(is_cut_short)
    }

    /// After a bad answer, a game may ask for it again, or for both coordinates, at once or after the column.
    fn type_until_it_lands(&mut self, planned: &Move) -> io::Result<bool> {
        let good = planned
            .answers
            .iter()
            .rposition(|answer| matches!(answer, Answer::Bad(_)));
        let answers = planned.answers[..good.map_or(0, |last| last + 1)].iter();
        for &answer in answers.chain(&[Answer::Row; 3]) {
            self.type_all(planned, &[answer])?;
            let has_changed = |(sea, last): (&Grid, &Grid)| !sea.changes_since(last).is_empty();
            if self.has_ended()
                || self
                    .reply()
                    .sea()
                    .zip(self.last_sea.as_ref())
                    .is_some_and(has_changed)
            {
                break;
            }
        }
        Ok(false)
    }

    /// Where the ships are hidden, the target's new mark tells. The losing miss need not show a sea.
    fn looks_hit(&self, planned: &Move) -> bool {
        let mark = || self.reply().sea().map(|sea| sea.at(planned.target));
        self.fleet.is_none()
            && matches!(mark(), Some('*' | WATER))
            && (mark() == Some('*') || !self.has_ended())
    }

    fn asks_something_else(&self) -> bool {
        let may_ask = !self.player.rules.is_our_handout && self.questions < MOST_QUESTIONS;
        may_ask && !self.has_ended() && self.reply().sea().is_none()
    }

    /// Whether a game in its own words waits with a question that is new.
    fn offers_more(&self) -> bool {
        let prompt = |exchange: &Exchange| {
            transcript::report::outline(transcript::last_line(&exchange.reply))
        };
        let (last, earlier) = self.exchanges.split_last().expect("it has started");
        let is_new = || {
            earlier[1..]
                .iter()
                .all(|exchange| prompt(exchange) != prompt(last))
        };
        !self.player.rules.is_our_handout && !self.has_ended() && is_new()
    }

    fn reply(&self) -> Reply {
        self.player
            .read(&self.exchanges[self.exchanges.len() - 1].reply)
    }

    fn say(&mut self, typed: Option<String>, meant: Option<String>) -> io::Result<()> {
        let reply = match &typed {
            _ if self.has_ended() => return Ok(()),
            Some(line) => self.dialogue.say(line)?,
            None => self.dialogue.end_input()?,
        };
        self.note(typed, meant, &reply)
    }

    fn note(
        &mut self,
        typed: Option<String>,
        meant: Option<String>,
        reply: &str,
    ) -> io::Result<()> {
        self.exchanges.push(Exchange {
            typed,
            meant,
            reply: String::new(),
        });
        self.add(reply);
        for _ in 0..MOST_QUESTIONS {
            let reply = &self.exchanges[self.exchanges.len() - 1].reply;
            if !self.has_ended() && ASKS_FOR_ENTER.is_match(transcript::last_line(reply)) {
                self.go_on("")?;
            }
        }
        Ok(())
    }

    /// Answers a question that the rules do not know. What follows belongs to the same reply.
    fn go_on(&mut self, line: &str) -> io::Result<()> {
        let more = self.dialogue.say(line)?;
        self.add(&format!("{line}\n{more}"));
        Ok(())
    }

    fn add(&mut self, printed: &str) {
        self.has_colour |= printed.contains('\x1b');
        let last = self.exchanges.len() - 1;
        self.exchanges[last].reply += &transcript::plain(printed);
    }

    fn close_turn(&mut self, planned: Option<Move>, is_cut_short: bool) {
        let reply = self.reply();
        self.last_sea = reply.sea().cloned().or(self.last_sea.take());
        let start = self.turns.last().map_or(0, |turn| turn.exchanges.end);
        self.turns.push(Turn {
            planned,
            exchanges: start..self.exchanges.len(),
            reply,
            is_extra: false,
            is_cut_short,
            due: self.due.clone(),
        });
    }
}

/// How a program takes its coordinates.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Keys {
    pub is_column_first: bool,
    /// The number of the first row and column.
    pub first: usize,
}

impl Keys {
    /// `None` is the end of input.
    fn line(self, answer: Answer, planned: &Move, side: usize) -> Option<String> {
        let is_row = (answer == Answer::Column) == self.is_column_first;
        let index = if is_row {
            planned.target.row
        } else {
            planned.target.column
        };
        let number = self.first + index;
        Some(match answer {
            Answer::Row | Answer::Column if planned.is_padded => format!("  {number} "),
            Answer::Row | Answer::Column => number.to_string(),
            Answer::Bad(Bad::Text(text)) | Answer::Quit(text) => text.into(),
            Answer::Bad(Bad::Suffixed(suffix)) => format!("{number}{suffix}"),
            Answer::Bad(Bad::Below) => (self.first as isize - 1).to_string(),
            Answer::Bad(Bad::Beyond(more)) => (self.first + side + more).to_string(),
            Answer::Bad(Bad::Wrapped(bits)) => (number as u128 + (1 << bits)).to_string(),
            Answer::EndOfInput => return None,
        })
    }
}
