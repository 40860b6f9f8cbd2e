//! A dialogue with a running program: type one line, and collect the reply until it waits again.

use std::fs::File;
use std::io::{self, Write};

use super::habits::Guess;
use super::limits::MOST_DIALOGUE;
use super::os::{self, Listener};
use super::outcome::{Run, blame_machine};
use super::process::Process;
use super::program::Program;
use crate::model::End;

/// What a terminal takes for the end of input.
const CONTROL_D: &[u8] = b"\x04";
/// A program may read on after the end of its input, but not for ever.
const MOST_ENDS: usize = 20;

pub struct Dialogue<'a> {
    program: &'a Program,
    process: Process<'a>,
    /// The listener may hold the terminal open, so it is dropped as soon as the program has ended.
    listener: Option<Listener>,
    /// Dropping it closes the program's input, if that is a pipe.
    keyboard: Option<File>,
    /// The length of all replies so far.
    printed: usize,
    /// How much of its standard error has been handed out.
    errors_told: usize,
    end: Option<End>,
}

impl<'a> Dialogue<'a> {
    /// Starts the program, and returns what it prints before it first waits.
    pub fn start(program: &'a Program, arguments: &[String]) -> io::Result<(Self, String)> {
        let (screen, output_end) = os::screen()?;
        let (input_end, keyboard) = if os::HAS_TERMINALS {
            (output_end.try_clone()?, screen.try_clone()?)
        } else {
            os::pipe()?
        };
        let mut command = program.command(arguments);
        command.stdin(input_end.try_clone()?).stdout(output_end);
        let mut dialogue = Dialogue {
            program,
            process: program.sandbox.start(command, screen)?,
            listener: Some(Listener::new(input_end)),
            keyboard: Some(keyboard),
            printed: 0,
            errors_told: 0,
            end: None,
        };
        let opening = dialogue.reply()?;
        Ok((dialogue, opening))
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// Whether it has exited with status 0.
    pub fn has_exited_well(&self) -> bool {
        self.end == Some(End::Exited(0))
    }

    /// Whether it has set its terminal to pass on each key at once, without waiting for Enter.
    pub fn reads_single_keys(&self) -> bool {
        self.keyboard.as_ref().is_some_and(os::is_raw)
    }

    /// What it has written to standard error since this was last asked.
    pub fn new_errors(&mut self) -> String {
        let errors = &self.process.streams.errors;
        let new = errors.get(self.errors_told..).unwrap_or_default();
        self.errors_told = errors.len();
        String::from_utf8_lossy(new).into_owned()
    }

    /// Types a line, and returns the reply.
    pub fn say(&mut self, line: &str) -> io::Result<String> {
        self.press(format!("{line}\n").as_bytes())
    }

    /// Ends the input, and returns all that the program still prints.
    pub fn end_input(&mut self) -> io::Result<String> {
        if !os::HAS_TERMINALS {
            self.keyboard = None;
        }
        let mut reply = String::new();
        for _ in 0..MOST_ENDS {
            reply += &self.press(CONTROL_D)?;
        }
        Ok(reply)
    }

    /// Ends the program, if it still runs. The replies are not repeated in the run's output.
    pub fn finish(mut self) -> io::Result<Run> {
        self.listener = None;
        self.keyboard = None;
        self.process.finish(self.end)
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

    /// Watches the program until it waits for input or ends.
    fn wait(&mut self) -> io::Result<Option<End>> {
        let allowed = self.program.sandbox.patience.lock().unwrap().for_a_reply();
        let mut guess = Guess::new(self.printed == 0);
        self.process.watch(allowed, |process, quiet| {
            let mut habits = self.program.habits.lock().unwrap();
            // The system knows best, so it is asked first.
            if let Some(listener) = &mut self.listener
                && let Some(is_waiting) = listener.is_waiting(process.id(), habits.is_seen_waiting)
            {
                habits.is_seen_waiting |= is_waiting;
                return is_waiting;
            }
            let may_guess = self.keyboard.is_some() && !habits.is_seen_waiting;
            may_guess && guess.is_waiting(&mut habits, &process.streams.output, quiet)
        })
    }

    fn reply(&mut self) -> io::Result<String> {
        self.end = self.wait()?;
        if self.has_ended() {
            self.process.kill();
            self.listener = None;
            self.keyboard = None;
            self.process.streams.read_until_closed();
        } else {
            self.process.streams.read_what_is_there();
        }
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
