//! One game in progress: types each move's answers, and keeps the record.

use std::io;
use std::sync::LazyLock;

use regex::Regex;

use super::manners::{Keys, Manners};
use crate::course::Rules;
use crate::run::breakdown;
use crate::run::{Dialogue, Program};
use crate::whole_game::read::{self, Due, Fleet, Grid, Reply, prompts};
use crate::whole_game::record::{Exchange, Record, Turn};
use crate::whole_game::script::{Answer, Move, Script};

/// An aside is a question of the program's own, such as "Press Enter". At most this many in a row are answered.
pub const MOST_ASIDES: usize = 3;
/// The most times that a target's number is typed. After a bad answer, a program may still ask for the
/// other coordinate, then pause, and then ask for both coordinates again.
const MOST_NUMBERS: usize = 5;

/// This moves the cursor anywhere but to the top of the screen.
static CURSOR_MOVE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1b\[([0-9]*[A-DF]|([2-9]|[0-9]{2})[0-9;]*[Hf])").unwrap());

pub struct RunningGame<'a> {
    program: &'a Program,
    rules: &'a Rules,
    manners: &'a Manners,
    dialogue: Dialogue<'a>,
    pub record: Record,
    pub fleet: Option<Fleet>,
    due: Due,
    /// The last exchange's reply, as far as it has come, and the last sea before this turn.
    reply: Reply,
    last_sea: Option<Grid>,
    /// The question at which each coordinate was typed.
    asked: Vec<String>,
    /// The turn in progress.
    turn: Turn,
}

impl<'a> RunningGame<'a> {
    pub fn start(
        program: &'a Program,
        rules: &'a Rules,
        manners: &'a Manners,
        script: Script,
        seed: Option<u32>,
    ) -> io::Result<RunningGame<'a>> {
        let (dialogue, opening) = Dialogue::start(program, &arguments(seed))?;
        let command = match seed {
            Some(seed) => format!("{} --seed {seed}", program.shown),
            None => program.shown.trim_end_matches(" --").into(),
        };
        let record = Record::new(script, command, seed);
        let mut game = RunningGame {
            program,
            rules,
            manners,
            dialogue,
            record,
            fleet: None,
            due: Due::default(),
            reply: Reply::read("", manners.layout),
            last_sea: None,
            asked: Vec::new(),
            turn: Turn::default(),
        };
        game.add(&opening);
        Ok(game)
    }

    /// Plays up to the first sea. Without a `mode`, it ends the input at that question.
    pub fn open(&mut self, mode: Option<&str>) -> io::Result<()> {
        let opening = self.manners.opening;
        for _ in 0..opening.before_the_mode {
            self.aside(opening.answer.unwrap_or(""))?;
        }
        self.turn.is_cut_short = self.has_ended();
        self.say(mode.map(String::from), mode.map(String::from))?;
        for _ in 0..MOST_ASIDES {
            if let (Some(answer), Some(_), None) = (opening.answer, mode, &self.reply.sea) {
                self.aside(answer)?;
                self.answer_known_asides()?;
            }
        }
        self.record.is_hidden = self.record.is_play_mode() && self.manners.revealing != "y";
        if !self.record.is_hidden {
            self.fleet = self.reply.sea.as_ref().and_then(Fleet::read);
        }
        self.close_turn(!self.has_ended());
        Ok(())
    }

    pub fn has_ended(&self) -> bool {
        self.dialogue.has_ended()
    }

    /// Makes the move, unless the game is over, by the rules or in the program.
    pub fn make(&mut self, planned: Move) -> io::Result<()> {
        if self.has_ended() || self.due.ending.is_some() {
            return Ok(());
        }
        let mut was_asked_for_a_column = false;
        for (index, &answer) in planned.answers.iter().enumerate() {
            self.turn.is_cut_short = self.has_ended();
            let question = prompts::question(&self.reply);
            was_asked_for_a_column = self.manners.is_for_a_column(&question);
            self.asked.push(question);
            self.type_answer(&planned, index)?;
            if answer == Answer::UntilItLands {
                self.repeat_until_it_lands(&planned, index)?;
            }
        }
        // If the last question was not for a column, a coordinate was refused, and the new question asks for it again.
        if self.due_after(&planned).ending.is_none() && was_asked_for_a_column {
            self.guess_past_a_pause()?;
        }
        self.due = self.due_after(&planned);
        let goes_on = if self.due.ending.is_none() || planned.answers.contains(&Answer::EndOfInput)
        {
            !self.has_ended()
        } else {
            self.leave(!planned.is_shot())?
        };
        self.turn.planned = Some(planned);
        self.close_turn(goes_on);
        Ok(())
    }

    /// Ends the game with a `q`, if it is still on.
    pub fn quit(&mut self) -> io::Result<()> {
        self.turn.is_extra = true;
        self.make(Move::quit())
    }

    /// Types a line that is no part of a move.
    pub fn type_line(&mut self, line: &str) -> io::Result<()> {
        if self.has_ended() {
            return Ok(());
        }
        self.say(Some(line.into()), Some(line.into()))?;
        self.close_turn(true);
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Record> {
        let run = self.dialogue.finish()?;
        self.record.end = run.end;
        if breakdown::has_happened(self.program, &run) {
            self.record.breakdown = breakdown::of(self.program, &run);
        }
        Ok(self.record)
    }

    /// How the game stands after this move, going by the reply so far.
    fn due_after(&self, planned: &Move) -> Due {
        let mut due = self.due.clone();
        let sea = self.reply.sea.as_ref();
        due.make(planned, self.fleet.as_ref(), sea, self.rules.misses);
        due
    }

    fn type_answer(&mut self, planned: &Move, index: usize) -> io::Result<()> {
        let (own, due) = (self.manners.size, self.rules.size());
        let size = (own.0.max(due.0), own.1.max(due.1));
        let typed = self.manners.keys.line(planned, index, size);
        self.say(typed, Keys::default().line(planned, index, size))
    }

    fn repeat_until_it_lands(&mut self, planned: &Move, index: usize) -> io::Result<()> {
        for _ in 1..MOST_NUMBERS {
            let sea = self.reply.sea.as_ref();
            if sea.is_some_and(|sea| !sea.changes_since(self.last_sea.as_ref()).is_empty()) {
                break;
            }
            self.type_answer(planned, index)?;
        }
        Ok(())
    }

    /// Some pauses come only now and then. A `y` ends them, and a prompt for a coordinate must survive it.
    fn guess_past_a_pause(&mut self) -> io::Result<()> {
        for _ in 0..MOST_ASIDES {
            let question = prompts::question(&self.reply);
            if self.has_ended() || self.manners.is_for_a_coordinate(&question) {
                break;
            }
            self.turn.is_guessed = true;
            self.aside("y")?;
            if prompts::question(&self.reply) == question {
                break;
            }
        }
        Ok(())
    }

    /// Answers the questions after the game's end. Returns whether the program asks for a coordinate instead.
    fn leave(&mut self, has_quit: bool) -> io::Result<bool> {
        if self.has_ended() || self.asked.contains(&prompts::question(&self.reply)) {
            return Ok(!self.has_ended());
        }
        // It may ask whether the player is sure, and then whether to play again.
        if has_quit && self.reply.sea.is_none() {
            self.aside("y")?;
        }
        for answer in ["n", "n", "no"] {
            self.aside(answer)?;
        }
        self.turn.is_guessed |= !self.dialogue.has_exited_well();
        Ok(!self.has_ended() && self.asked.contains(&prompts::question(&self.reply)))
    }

    fn say(&mut self, typed: Option<String>, meant: Option<String>) -> io::Result<()> {
        let printed = match &typed {
            _ if self.has_ended() => return Ok(()),
            Some(line) => self.dialogue.say(line)?,
            None => self.dialogue.end_input()?,
        };
        self.record.exchanges.push(Exchange {
            typed,
            meant,
            ..Exchange::default()
        });
        self.add(&printed);
        self.answer_known_asides()
    }

    fn answer_known_asides(&mut self) -> io::Result<()> {
        for _ in 0..MOST_ASIDES {
            match self.manners.answer_to(&prompts::question(&self.reply)) {
                Some(answer) => self.aside(answer)?,
                None => break,
            }
        }
        Ok(())
    }

    /// Answers a question that the rules do not know. What follows belongs to the same reply.
    fn aside(&mut self, answer: &'static str) -> io::Result<()> {
        if self.has_ended() {
            return Ok(());
        }
        let question = prompts::question(&self.reply);
        let printed = self.dialogue.say(answer)?;
        let last = self.record.exchanges.len() - 1;
        self.record.exchanges[last].asides.push((question, answer));
        self.add(&format!("{answer}\n{printed}"));
        Ok(())
    }

    fn add(&mut self, printed: &str) {
        let record = &mut self.record;
        record.has_colour |= printed.contains('\x1b');
        record.steers_the_terminal |=
            CURSOR_MOVE.is_match(printed) || self.dialogue.reads_single_keys();
        let last = record
            .exchanges
            .last_mut()
            .expect("the start is an exchange");
        last.reply += &read::plain(printed);
        last.errors += &read::plain(&self.dialogue.new_errors());
        self.reply = Reply::of(last, self.manners.layout);
    }

    fn close_turn(&mut self, goes_on: bool) {
        if self.reply.sea.is_some() {
            self.last_sea = self.reply.sea.clone();
        }
        let next = Turn {
            exchanges: self.record.exchanges.len()..0,
            is_guessed: self.turn.is_guessed,
            ..Turn::default()
        };
        self.turn.exchanges.end = self.record.exchanges.len();
        self.turn.goes_on = goes_on;
        self.record
            .turns
            .push(std::mem::replace(&mut self.turn, next));
    }
}

pub fn arguments(seed: Option<u32>) -> Vec<String> {
    match seed {
        Some(seed) => vec!["--seed".into(), seed.to_string()],
        None => Vec::new(),
    }
}
