//! A dialogue with a running program: type one line, and collect the reply until it waits again.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::limits::{End, LONGEST_PAUSE, MOST_DIALOGUE};
use super::os::{Channel, Listener};
use super::process::Process;
use super::{Program, Run, blame_machine};

/// What a terminal takes for the end of input.
const CONTROL_D: &[u8] = b"\x04";
/// A program may read on after the end of its input, but not for ever.
const MOST_ENDS: usize = 20;

/// How a program's waiting for input is recognised. All its dialogues share this.
#[derive(Default)]
pub struct Habits {
    /// Whether the system has ever seen it wait. If so, nothing need be guessed.
    is_seen_waiting: bool,
    /// The last lines of replies after which it stayed quiet.
    prompts: HashSet<String>,
}

impl Habits {
    pub fn learn(&mut self, reply: &str) {
        self.prompts.insert(prompt_of(reply));
    }
}

/// A reply's last line, without the numbers that may change from turn to turn.
fn prompt_of(reply: &str) -> String {
    let last = reply.trim_end().lines().next_back().unwrap_or("");
    last.replace(|letter: char| letter.is_ascii_digit(), "")
}

pub struct Dialogue<'a> {
    program: &'a Program,
    process: Process<'a>,
    /// Both are `None` once the program has ended, and the keyboard also once its pipe is closed.
    listener: Option<Listener>,
    keyboard: Option<File>,
    is_terminal: bool,
    printed: usize,
    end: Option<End>,
}

impl<'a> Dialogue<'a> {
    /// Starts the program, and returns what it prints before it first waits.
    pub fn start(program: &'a Program, arguments: &[String]) -> io::Result<(Self, String)> {
        let (screen, keys) = Channel::console(program.reads_a_terminal)?;
        let mut command = program.command(arguments);
        command.stdin(keys.theirs.try_clone()?);
        command.stdout(screen.theirs);
        let mut dialogue = Dialogue {
            program,
            process: Process::start(&program.sandbox, command, screen.ours)?,
            is_terminal: io::IsTerminal::is_terminal(&keys.theirs),
            listener: Some(Listener::new(keys.theirs)),
            keyboard: Some(keys.ours),
            printed: 0,
            end: None,
        };
        let opening = dialogue.reply()?;
        Ok((dialogue, opening))
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// Types a line, and returns the reply.
    pub fn say(&mut self, line: &str) -> io::Result<String> {
        self.press(format!("{line}\n").as_bytes())
    }

    /// Ends the input, and returns all that the program still prints.
    pub fn end_input(&mut self) -> io::Result<String> {
        if !self.is_terminal {
            self.keyboard = None;
        }
        let mut reply = String::new();
        for _ in 0..MOST_ENDS {
            reply += &self.press(CONTROL_D)?;
        }
        Ok(reply)
    }

    /// Ends the program, if it still runs. The replies are not repeated in the run's output.
    pub fn finish(self) -> io::Result<Run> {
        drop((self.listener, self.keyboard));
        let run = self.process.finish(self.end.unwrap_or(End::Stopped));
        blame_machine(&run.errors, run.end)?;
        Ok(run)
    }

    fn press(&mut self, keys: &[u8]) -> io::Result<String> {
        if self.has_ended() {
            return Ok(String::new());
        }
        if let Some(keyboard) = &mut self.keyboard {
            keyboard.write_all(keys)?;
        }
        self.reply()
    }

    fn reply(&mut self) -> io::Result<String> {
        let program = self.program;
        let allowed = program.sandbox.patience.lock().unwrap().for_a_reply();
        let (listener, is_open) = (&mut self.listener, self.keyboard.is_some());
        let mut guess = Guess::new(self.printed == 0);
        self.end = self.process.watch(allowed, |process, quiet| {
            let mut habits = program.habits.lock().unwrap();
            let ask = |own: &mut Listener| own.is_waiting(&process.child, habits.is_seen_waiting);
            let seen = listener.as_mut().and_then(ask);
            habits.is_seen_waiting |= seen == Some(true);
            let may_guess = is_open && !habits.is_seen_waiting;
            seen.unwrap_or_else(|| {
                may_guess && guess.is_waiting(&mut habits, &process.streams.output, quiet)
            })
        })?;
        if self.has_ended() {
            self.process.kill();
            (self.listener, self.keyboard) = (None, None);
        }
        self.process.streams.catch_up(self.end.is_some());
        self.printed += self.process.streams.output.len();
        if self.process.streams.is_flooded() || self.printed > MOST_DIALOGUE {
            self.end = Some(End::TooMuchOutput);
        }
        let reply = self.process.streams.take_output();
        if let Some(end) = self.end {
            blame_machine(&reply, end)?;
        }
        Ok(reply)
    }
}

/// The portable way: a reply ends with a prompt that was seen before, or after a long quiet.
struct Guess {
    is_opening: bool,
    printed: usize,
    since: Instant,
}

impl Guess {
    fn new(is_opening: bool) -> Guess {
        Guess {
            is_opening,
            printed: 0,
            since: Instant::now(),
        }
    }

    fn is_waiting(&mut self, habits: &mut Habits, reply: &[u8], quiet: Duration) -> bool {
        if reply.len() != self.printed {
            (self.printed, self.since) = (reply.len(), Instant::now());
        }
        let prompt = prompt_of(&String::from_utf8_lossy(reply));
        // A program that is slow to start looks just like one without a prompt.
        let is_telling = !(self.is_opening && prompt.is_empty());
        let grace = Duration::from_millis(if prompt.is_empty() { 200 } else { 5 });
        if quiet > LONGEST_PAUSE {
            habits.prompts.extend(is_telling.then_some(prompt));
            return true;
        }
        is_telling && habits.prompts.contains(&prompt) && self.since.elapsed() > grace
    }
}
